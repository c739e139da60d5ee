//! The sheets that a teacher may edit after they are written. An edited one is never replaced.

use std::fs;
use std::path::{Path, PathBuf};

use crate::cli::exit::Failure;
use crate::cli::output::write_file;
use crate::grade::checksum;

/// A sheet, and the hidden file beside it that has its checksum.
pub struct OutputSheet {
    pub path: PathBuf,
    /// Whether the user chose this file, and so agreed to replace one that was not written here.
    pub is_chosen: bool,
}

impl OutputSheet {
    fn record(&self) -> PathBuf {
        let name = self.path.file_name().unwrap_or_default().display();
        self.path.with_file_name(format!(".{name}.hanoi"))
    }

    /// Refuses if writing it would lose somebody's work.
    pub fn protect(&self) -> Result<(), Failure> {
        let Some(bytes) = read(&self.path).filter(|bytes| !bytes.is_empty()) else { return Ok(()) };
        if read(&self.record()).map_or(self.is_chosen, |noted| noted == stamp(&bytes).as_bytes()) {
            return Ok(());
        }
        Err(Failure::new(format_args!(
            "{} has been edited, or was not written by hanoi: move it, or choose another output. \
             A mark that you changed belongs in the roster, as an `override`",
            self.path.display()
        )))
    }

    pub fn write(&self, bytes: &[u8]) -> Result<(), Failure> {
        write_file(&self.path, &[], |out| out.write_all(bytes))?;
        write_file(&self.record(), &[], |out| out.write_all(stamp(bytes).as_bytes()))
    }
}

fn read(path: &Path) -> Option<Vec<u8>> {
    path.is_file().then(|| fs::read(path).ok())?
}

fn stamp(bytes: &[u8]) -> String {
    format!("{} {:08x}\n", bytes.len(), checksum(bytes))
}
