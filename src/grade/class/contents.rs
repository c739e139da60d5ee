//! Where a file's bytes are, and how to get at them.

use std::fmt;
use std::io::{self, Read, Seek, SeekFrom};
use std::sync::{Arc, Mutex, PoisonError};

use zip::ZipArchive;

use crate::check::Error;
use crate::grade::checksum;
use crate::spool::ReadSeek;

/// A file in an archive must unpack to less than this.
const MAX_PACKED_BYTES: u64 = 2 << 30;

type OpenFile = Box<dyn ReadSeek + Send>;

/// The bytes of a file that was handed in. They are not read before they are needed.
#[derive(Clone)]
pub enum Contents {
    File {
        size: u64,
        open: Arc<dyn Fn() -> io::Result<OpenFile> + Send + Sync>,
    },
    Packed {
        size: u64,
        archive: ZipArchive<SharedFile>,
        index: usize,
    },
    /// There is nothing to read, for this reason.
    Unreadable(String),
}

impl Contents {
    pub fn lazy<R: ReadSeek + Send + 'static>(
        size: u64,
        open: impl Fn() -> io::Result<R> + Send + Sync + 'static,
    ) -> Self {
        Self::File { size, open: Arc::new(move || Ok(Box::new(open()?))) }
    }

    pub fn empty_folder() -> Self {
        Self::Unreadable("this folder has no file in it".into())
    }

    pub fn size(&self) -> u64 {
        match self {
            Self::File { size, .. } | Self::Packed { size, .. } => *size,
            Self::Unreadable(_) => 0,
        }
    }

    pub fn why_unreadable(&self) -> Option<&str> {
        if let Self::Unreadable(why) = self { Some(why) } else { None }
    }

    /// All of it. The caller has seen to its size.
    pub fn bytes(&self) -> Result<Vec<u8>, Error> {
        self.read(|file| Ok(start(file, self.size())?))
    }

    /// A checksum of its size and its first mebibyte.
    pub fn checksum(&self) -> u32 {
        let bytes = match self {
            Self::File { open, .. } => open().and_then(|file| start(file, 1 << 20)).ok(),
            Self::Packed { archive, index, .. } => {
                archive.clone().by_index(*index).ok().and_then(|file| start(file, 1 << 20).ok())
            }
            Self::Unreadable(_) => None,
        };
        checksum(&bytes.unwrap_or_default()) ^ self.size() as u32
    }

    /// Why it is too large to be read, if it is.
    pub fn excess(&self) -> Option<String> {
        if !matches!(self, Self::Packed { size: MAX_PACKED_BYTES.., .. }) {
            return None;
        }
        let limit = MAX_PACKED_BYTES >> 30;
        Some(format!("this unpacks to {limit} GiB or more, which is the limit in an archive"))
    }

    /// Gives the bytes to `reader`, as a stream.
    pub fn read<T>(
        &self,
        reader: impl FnOnce(Box<dyn Read + '_>) -> Result<T, Error>,
    ) -> Result<T, Error> {
        if let Some(why) = self.excess() {
            return Err(io::Error::other(why).into());
        }
        match self {
            Self::File { open, .. } => reader(open()?),
            Self::Unreadable(why) => Err(io::Error::other(why.as_str()).into()),
            Self::Packed { size, archive, index } => {
                let mut archive = archive.clone();
                // Only at its end does the checksum show damage, and a check may stop before that.
                let trial = archive.by_index(*index).map_err(io::Error::from)?;
                if io::copy(&mut trial.take(size + 1), &mut io::sink())? > *size {
                    return Err(io::Error::other("this is larger than its archive says").into());
                }
                reader(Box::new(archive.by_index(*index).map_err(io::Error::from)?))
            }
        }
    }
}

fn start(file: impl Read, most: u64) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    file.take(most).read_to_end(&mut bytes)?;
    Ok(bytes)
}

impl fmt::Debug for Contents {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Contents").field("size", &self.size()).finish_non_exhaustive()
    }
}

/// A file that each clone reads at a position of its own, so that threads can share an archive.
#[derive(Clone)]
pub struct SharedFile {
    file: Arc<Mutex<OpenFile>>,
    position: u64,
}

impl SharedFile {
    pub fn new(file: OpenFile) -> Self {
        Self { file: Arc::new(Mutex::new(file)), position: 0 }
    }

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
