//! The bytes of a submitted file, which are not read before they are needed.

use std::fmt;
use std::io::{self, ErrorKind, Read, Seek, SeekFrom};
use std::sync::{Arc, Mutex, PoisonError};

use zip::ZipArchive;

use crate::error::Error;
use crate::input::first_bytes;
use crate::spool::ReadSeek;
use crate::text::checksum;

/// A file in an archive must unpack to less than this.
const MAX_PACKED_BYTES: u64 = 2 << 30;

pub type Archive = ZipArchive<SharedFile>;
pub type Opener<T> = Arc<dyn Fn() -> io::Result<T> + Send + Sync>;
type OpenFile = Box<dyn ReadSeek + Send>;

/// Where a file's bytes are: in a file of their own, in a zip, or nowhere, for the given reason.
#[derive(Clone)]
pub enum Contents {
    File { size: u64, open: Opener<OpenFile> },
    Packed { size: u64, archive: Opener<Archive>, index: usize },
    Unreadable(String),
}

impl Contents {
    pub fn size(&self) -> u64 {
        match self {
            Self::File { size, .. } | Self::Packed { size, .. } => *size,
            Self::Unreadable(_) => 0,
        }
    }

    /// A checksum of its size and its first mebibyte.
    pub fn checksum(&self) -> u32 {
        let start = self.open(|file| first_bytes(file, 1 << 20));
        checksum(&start.unwrap_or_default()) ^ self.size() as u32
    }

    /// Opens it for `read`, unless it is too large or damaged.
    pub fn read<T>(
        &self,
        read: impl FnOnce(&mut dyn Read) -> Result<T, Error>,
    ) -> Result<T, Error> {
        if let Self::Packed { size, .. } = *self {
            if size >= MAX_PACKED_BYTES {
                let limit = format!("{} GiB or more", MAX_PACKED_BYTES >> 30);
                let why = format!("this unpacks to {limit}, which is the limit in an archive");
                return Err(io::Error::new(ErrorKind::QuotaExceeded, why).into());
            }
            // A zip's checksum shows damage only at the end of a file, and `read` may stop earlier.
            if self.open(|file| io::copy(&mut file.take(size + 1), &mut io::sink()))? > size {
                return Err(io::Error::other("this is larger than its archive says").into());
            }
        }
        self.open(|file| Ok(read(file)))?
    }

    fn open<T>(&self, read: impl FnOnce(&mut dyn Read) -> io::Result<T>) -> io::Result<T> {
        match self {
            Self::File { open, .. } => read(&mut open()?),
            Self::Packed { archive, index, .. } => read(&mut archive()?.by_index(*index)?),
            Self::Unreadable(why) => Err(io::Error::other(why.as_str())),
        }
    }

    /// Opens it as a zip. A file of its own is read in place, and any other is held in memory.
    pub fn open_as_zip(&self) -> io::Result<Archive> {
        let file = if let Self::File { open, .. } = self {
            open()?
        } else {
            let bytes = self.read(|file| Ok(first_bytes(file, self.size())?));
            Box::new(io::Cursor::new(bytes.map_err(io::Error::other)?))
        };
        Ok(ZipArchive::new(SharedFile { file: Arc::new(Mutex::new(file)), position: 0 })?)
    }
}

impl fmt::Debug for Contents {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} bytes", self.size())
    }
}

/// A file that each clone reads at a position of its own, so that threads can share an archive.
#[derive(Clone)]
pub struct SharedFile {
    file: Arc<Mutex<OpenFile>>,
    position: u64,
}

impl SharedFile {
    /// Does something to the file, as if no other clone had moved it.
    fn with<T>(&mut self, act: impl FnOnce(&mut OpenFile) -> io::Result<T>) -> io::Result<T> {
        let mut file = self.file.lock().unwrap_or_else(PoisonError::into_inner);
        file.seek(SeekFrom::Start(self.position))?;
        let result = act(&mut file)?;
        self.position = file.stream_position()?;
        Ok(result)
    }
}

impl Read for SharedFile {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.with(|file| file.read(buffer))
    }
}

impl Seek for SharedFile {
    fn seek(&mut self, to: SeekFrom) -> io::Result<u64> {
        self.with(|file| file.seek(to))
    }
}
