//! What the engine asks of `page/worker.js`.

use std::io::{self, Read, Seek, SeekFrom};

use serde::Deserialize;
use wasm_bindgen::prelude::{JsValue, wasm_bindgen};

#[wasm_bindgen]
extern "C" {
    /// Fills the start of the buffer from one of the request's files, and says how much that is.
    #[wasm_bindgen(catch, js_namespace = host)]
    fn read(index: usize, position: f64, buffer: &mut [u8]) -> Result<usize, JsValue>;

    /// Adds a file to the answer.
    #[wasm_bindgen(js_namespace = host)]
    pub fn deliver(name: &str, bytes: &[u8]);

    #[wasm_bindgen(js_namespace = host)]
    pub fn tell(progress: &str);
}

/// One of a request's files. It stays with the browser, and is read piece by piece.
#[derive(Clone, Copy, Deserialize)]
pub struct HostFile {
    index: usize,
    pub size: u64,
    #[serde(skip)]
    position: u64,
}

impl Read for HostFile {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let count = read(self.index, self.position as f64, buffer).map_err(|_| {
            io::Error::other("the browser cannot read the file: if it has changed, choose it again")
        })?;
        self.position += count as u64;
        Ok(count)
    }
}

impl Seek for HostFile {
    fn seek(&mut self, to: SeekFrom) -> io::Result<u64> {
        let position = match to {
            SeekFrom::Start(position) => Some(position),
            SeekFrom::End(offset) => self.size.checked_add_signed(offset),
            SeekFrom::Current(offset) => self.position.checked_add_signed(offset),
        };
        self.position = position.ok_or(io::ErrorKind::InvalidInput)?;
        Ok(self.position)
    }
}
