//! The finished body of an HTML, RTF or Word document: what someone who opens it would read.
//!
//! Each reader makes one pass over its format and writes to a [`body::Body`]. What was deleted,
//! hidden or struck out is left out, and so are comments, headers, footers and notes.

mod body;
mod font;
pub mod html;
pub mod rtf;
pub mod word;

use super::{Flaw, MAX_DOCUMENT_BYTES};
