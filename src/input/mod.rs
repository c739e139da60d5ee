//! Bytes to text. Nothing here knows of Hanoi, or needs a clock, a thread or a file.
//!
//! Plain text and gzip are streamed. A document is read whole, within [`MAX_DOCUMENT_BYTES`], and
//! reduced to the text that it shows. A file's kind comes from its bytes, never from its name.

#[cfg(feature = "documents")]
mod documents;
mod error;
pub mod extension;
mod gzip;
mod notebook;
mod sniff;
#[cfg(test)]
mod tests;

use std::io::{self, Cursor, Read};

use encoding_rs::Encoding;
use encoding_rs_io::DecodeReaderBytesBuilder;

use error::DocumentError;
pub use error::InputError;
use gzip::Gunzip;
pub use sniff::Document;

/// How much of a stream is looked at to tell its kind.
const HEAD_BYTES: usize = 4096;
/// The largest file that is held in memory, and the largest part of one that is unpacked.
const MAX_DOCUMENT_BYTES: usize = 32 << 20;

/// The text in `bytes` as UTF-8, and the kind of document that it was extracted from, if any.
///
/// A byte order mark decides the encoding, and otherwise `encoding` does. With neither, the bytes
/// of plain text pass through unchanged, valid or not.
pub fn decode<'a>(
    bytes: impl Read + 'a,
    encoding: Option<&'static Encoding>,
) -> Result<(Box<dyn Read + 'a>, Option<Document>), InputError> {
    let bytes = gunzip(Peeked::new(bytes)?)?;
    sniff::check_signature(&bytes.head)?;
    let (document, bytes) = if bytes.head.starts_with(sniff::ZIP) {
        let archive = bytes.whole(sniff::ZIP_NAME)?;
        (sniff::zipped(&archive)?, archive)
    } else {
        let text = transcode(bytes, encoding)?;
        match sniff::document(&text.head)? {
            Some(document) => (document, text.whole(document.name())?),
            None => return Ok((Box::new(text.stream()), None)),
        }
    };
    let text = extract(document, &bytes).map_err(|error| error.for_kind(document.name()))?;
    Ok((Box::new(Cursor::new(text)), Some(document)))
}

/// The start of a stream, or all of it if it has no more than `most` bytes.
pub fn first_bytes(stream: impl Read, most: u64) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    stream.take(most).read_to_end(&mut bytes)?;
    Ok(bytes)
}

/// Takes off up to two layers of gzip: a download sometimes adds one of its own.
fn gunzip(mut bytes: Peeked<'_>) -> Result<Peeked<'_>, InputError> {
    if bytes.head.starts_with(gzip::MAGIC) {
        bytes = Peeked::new(Gunzip::new(bytes.stream()))?;
    }
    if bytes.head.starts_with(gzip::MAGIC) {
        // Held whole for the sake of the limit: empty blocks could go on for ever and yield nothing.
        let inner = bytes.whole("a gzip file inside another")?;
        bytes = Peeked::new(Gunzip::new(Cursor::new(inner)))?;
    }
    Ok(bytes)
}

fn transcode<'a>(bytes: Peeked<'a>, encoding: Option<&'static Encoding>) -> io::Result<Peeked<'a>> {
    Peeked::new(
        DecodeReaderBytesBuilder::new()
            .encoding(encoding)
            // Passing through would let the given encoding outrank a UTF-8 mark.
            .utf8_passthru(encoding.is_none())
            .strip_bom(true)
            .bom_override(true)
            .build(bytes.stream()),
    )
}

fn extract(document: Document, bytes: &[u8]) -> Result<String, DocumentError> {
    match document {
        Document::Notebook => notebook::outputs(bytes),
        #[cfg(feature = "documents")]
        Document::Html => documents::html::text(bytes),
        #[cfg(feature = "documents")]
        Document::Rtf => documents::rtf::text(bytes),
        #[cfg(feature = "documents")]
        Document::Word => documents::word::text(bytes),
        #[cfg(not(feature = "documents"))]
        _ => Err(DocumentError::Unread("a build without the `documents` feature cannot read it")),
    }
}

/// A stream whose beginning can be looked at.
struct Peeked<'a> {
    head: Vec<u8>,
    rest: Box<dyn Read + 'a>,
}

impl<'a> Peeked<'a> {
    fn new(mut stream: impl Read + 'a) -> io::Result<Self> {
        let mut head = Vec::with_capacity(HEAD_BYTES);
        stream.by_ref().take(HEAD_BYTES as u64).read_to_end(&mut head)?;
        // Reading on after the end would make a terminal wait for a second Ctrl-D.
        let ended = head.len() < HEAD_BYTES;
        Ok(Self { head, rest: if ended { Box::new(io::empty()) } else { Box::new(stream) } })
    }

    fn stream(self) -> impl Read + 'a {
        Cursor::new(self.head).chain(self.rest)
    }

    /// All of the stream. If it is too long, the refusal calls it `name`.
    fn whole(self, name: &str) -> Result<Vec<u8>, InputError> {
        let bytes = first_bytes(self.stream(), MAX_DOCUMENT_BYTES as u64 + 1)?;
        if bytes.len() > MAX_DOCUMENT_BYTES {
            return Err(DocumentError::OverLimit(MAX_DOCUMENT_BYTES >> 20, "MiB").for_kind(name));
        }
        Ok(bytes)
    }
}
