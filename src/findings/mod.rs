//! What a report can say besides its verdict: faults, diagnoses, assumptions and warnings.

mod diagnosis;
mod explanation;
mod fault;
mod note;
mod pseudo_code;

pub use diagnosis::{Diagnosis, DiagnosisKind, SourceEdit};
pub use explanation::{Explanation, Skipped};
pub use fault::{Fault, FaultKind};
pub use note::{Note, NoteKind};
pub use pseudo_code::{PseudoCode, WrongPiece};
