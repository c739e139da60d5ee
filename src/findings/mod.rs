//! What a report can say besides its verdict: the kinds of fault, assumptions and warnings.

mod fault_kind;
mod note;

pub use fault_kind::FaultKind;
pub use note::{Note, NoteKind};
