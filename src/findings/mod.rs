//! What a report can say besides its verdict: faults, diagnoses, assumptions and warnings.

mod diagnosis;
mod fault_kind;
mod note;
mod pseudo_code;

pub use diagnosis::{Diagnosis, DiagnosisKind, SourceEdit};
pub use fault_kind::FaultKind;
pub use note::{Note, NoteKind};
pub use pseudo_code::{PseudoCode, WrongPiece};
