//! What a report can say besides its verdict: faults, diagnoses, assumptions and warnings.

mod diagnosis;
mod explanation;
mod fault;
mod note;

pub use diagnosis::{Diagnosis, DiagnosisKind, PseudoCode, SourceEdit, WrongPiece};
pub use explanation::{Explanation, Skipped};
pub use fault::{Fault, FaultKind};
pub use note::{Note, NoteKind};
