//! What a file is, going by its bytes.

use infer::MatcherType;
use memchr::memmem;

use super::error::{DocumentError, InputError};
use crate::remedy::{Message, OptionName, Remedy};

/// A kind of file that holds text among other things.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Document {
    Html,
    Notebook,
    Rtf,
    Word,
}

impl Document {
    /// Its name, with an article: "a Word document".
    pub const fn name(self) -> &'static str {
        match self {
            Self::Html => "an HTML page",
            Self::Notebook => "a Jupyter notebook",
            Self::Rtf => "an RTF document",
            Self::Word => "a Word document",
        }
    }
}

pub const ZIP: &[u8] = b"PK\x03\x04";
pub const ZIP_NAME: &str = "a zip archive or Word document";

// The kinds of file that are not read, each with what to do instead.
const ARCHIVE: &str = "an archive: unpack it and give the file with the moves";
const BINARY: &str = "binary data (it has NUL bytes): save the moves as plain text";
const OLD_OFFICE: &str =
    "an old or encrypted Office file: save it as .docx without a password, as CSV or as plain text";
const OTHER_DOCUMENT: &str =
    "a kind of document that is not read: save it as .docx or as plain text";
const PDF: &str = "a PDF, whose text cannot be extracted reliably: save the moves as plain text";
const PICTURE: &str =
    "a picture: send the program's output to a text file, as in `./program > moves.txt`";
const PROGRAM: &str = "a program: run it and save what it prints, as in `./program > moves.txt`";

/// The entry of a zip file that gives away its format.
const ZIP_ENTRIES: [(&str, Result<Document, &str>); 6] = [
    ("word/document", Ok(Document::Word)),
    ("xl/workbook", Err("a spreadsheet: save the sheet as CSV")),
    ("ppt/presentation", Err(OTHER_DOCUMENT)),
    ("META-INF/manifest.xml", Err(OTHER_DOCUMENT)), // OpenDocument
    ("Index/Document.iwa", Err(OTHER_DOCUMENT)),    // Pages
    ("META-INF/MANIFEST.MF", Err(PROGRAM)),
];

/// Keys of which a notebook shows at least one early on, whichever program saved it.
const NOTEBOOK_KEYS: [&str; 3] = [r#""cell_type""#, r#""nbformat""#, r#""kernelspec""#];

/// Marks of HTML. Pegs called `<A>` or `<P>`, and a model's `<answer>`, are not among them.
const HTML_MARKS: &str = "<!doctype html|<html|<body|<br>|<br/|<br |<div|<li>|<pre>|<pre |<table|</code>|</li>|</p>|</span>";

fn unsupported(kind: &str) -> InputError {
    InputError::Unsupported(format!("this is {kind}").into())
}

/// Fails if a file's first bytes prove a format that is not read, whatever encoding was asked for.
pub fn check_signature(head: &[u8]) -> Result<(), InputError> {
    let Some(kind) = infer::get(head).filter(|_| !head.starts_with(ZIP)) else { return Ok(()) };
    Err(unsupported(match (kind.extension(), kind.matcher_type()) {
        ("pdf", _) => PDF,
        // Some signatures, such as `BM`, are also how a text may start.
        (extension, _) if extension == "rtf" || !head.contains(&0) => return Ok(()),
        (_, MatcherType::Doc) => OLD_OFFICE,
        (_, MatcherType::Image | MatcherType::Video) => PICTURE,
        (_, MatcherType::App) => PROGRAM,
        (_, MatcherType::Archive) => ARCHIVE,
        _ => return Ok(()),
    }))
}

/// The kind of document that a whole zip file is.
pub fn zipped(archive: &[u8]) -> Result<Document, InputError> {
    // Only the directory at the end is searched, since an entry may itself be a Word file.
    let end = memmem::rfind(archive, b"PK\x05\x06");
    let offset = end.and_then(|end| archive.get(end + 16..)?.first_chunk());
    let offset = u32::from_le_bytes(*offset.ok_or(DocumentError::Damaged.for_kind(ZIP_NAME))?);
    // Zip64 keeps the offset elsewhere, and has an impossible one here.
    let directory = archive.get(offset as usize..).unwrap_or(archive);
    let found = ZIP_ENTRIES.iter().find(|(name, _)| contains(directory, name));
    found.map_or(Err(ARCHIVE), |&(_, format)| format).map_err(unsupported)
}

/// The kind of document that begins with this decoded text. `None` is plain text.
pub fn document(head: &[u8]) -> Result<Option<Document>, InputError> {
    let start = head.trim_ascii_start();
    // RTF comes first, since it can hold a picture's raw bytes.
    if start.starts_with(br"{\rtf") {
        Ok(Some(Document::Rtf))
    } else if head.contains(&0) && !is_text_with_stray_nuls(head) {
        let remedy = Remedy::give(OptionName::Encoding)
            .when("if it is text in an encoding such as utf-16le");
        Err(InputError::Unsupported(Message::new(format!("this is {BINARY}")).remedy(remedy)))
    } else if start.starts_with(b"{") && NOTEBOOK_KEYS.iter().any(|key| contains(head, key)) {
        Ok(Some(Document::Notebook))
    } else if start.starts_with(b"<") || contains(head, "&gt;") {
        let lower = head.to_ascii_lowercase();
        Ok(HTML_MARKS.split('|').any(|mark| contains(&lower, mark)).then_some(Document::Html))
    } else {
        Ok(None)
    }
}

/// Whether this is text such as a C program prints when it writes a string's terminator too. The
/// reader takes such NULs for spaces.
fn is_text_with_stray_nuls(head: &[u8]) -> bool {
    // The head may end in the middle of a character.
    let is_utf8 = str::from_utf8(head).err().is_none_or(|error| error.error_len().is_none());
    let is_printed =
        |byte: &u8| !byte.is_ascii_control() || b"\0\x07\x08\t\n\x0c\r\x1b".contains(byte);
    // UTF-16 and UTF-32 have NULs between nearly all their letters.
    let pieces = head.split(|&byte| byte == 0).filter(|piece| !piece.is_empty());
    let (lone, longer): (Vec<_>, Vec<_>) = pieces.partition(|piece| piece.len() == 1);
    is_utf8 && head.iter().all(is_printed) && lone.len() < 4 * longer.len()
}

fn contains(bytes: &[u8], mark: &str) -> bool {
    memmem::find(bytes, mark.as_bytes()).is_some()
}
