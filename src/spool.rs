//! A temporary buffer for bytes that are read a second time.

use std::io::{Read, Seek};

/// Both traits as one, for a trait object.
pub trait ReadSeek: Read + Seek {}
impl<T: Read + Seek> ReadSeek for T {}

/// Memory at first, and then a temporary file.
#[cfg(not(target_family = "wasm"))]
pub type Spool = tempfile::SpooledTempFile;

/// Memory alone, since there are no files.
#[cfg(target_family = "wasm")]
pub type Spool = std::io::Cursor<Vec<u8>>;

#[cfg(not(target_family = "wasm"))]
pub fn spool() -> Spool {
    const MOST_BYTES_IN_MEMORY: usize = 1 << 20;
    Spool::new(MOST_BYTES_IN_MEMORY)
}

#[cfg(target_family = "wasm")]
pub fn spool() -> Spool {
    Spool::default()
}
