//! The finished body of an HTML, RTF or Word document: what someone who opens it would read.
//!
//! Each reader makes one pass over its format and writes to a [`body::Body`]. What was deleted,
//! hidden or struck out is left out, and so are comments, headers, footers and notes.

mod body;
mod format;
pub mod html;
pub mod rtf;
#[cfg(test)]
mod tests;
pub mod word;

use super::DocumentError::{self, Damaged, OverLimit, Unread};
use super::MAX_DOCUMENT_BYTES;

type Result<T> = std::result::Result<T, DocumentError>;
