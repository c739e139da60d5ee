//! What a file is, going by its bytes.

use infer::MatcherType;
use memchr::memmem;

use super::unsupported::Unsupported;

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

pub enum InputKind {
    PlainText,
    Document(Document),
    Unsupported(Unsupported),
}

pub const ZIP: &[u8] = b"PK\x03\x04";

/// The entry of a zip file that gives away its format.
const ZIP_ENTRIES: [(&str, Result<Document, Unsupported>); 6] = [
    ("word/document", Ok(Document::Word)),
    ("xl/workbook", Err(Unsupported::Spreadsheet)),
    ("ppt/presentation", Err(Unsupported::OtherDocument)),
    ("META-INF/manifest.xml", Err(Unsupported::OtherDocument)), // OpenDocument
    ("Index/Document.iwa", Err(Unsupported::OtherDocument)),    // Pages
    ("META-INF/MANIFEST.MF", Err(Unsupported::Program)),
];

/// Keys of which a notebook shows at least one early on, whichever program saved it.
const NOTEBOOK_KEYS: [&str; 3] = [r#""cell_type""#, r#""nbformat""#, r#""kernelspec""#];

/// Marks of HTML. Pegs called `<A>` or `<P>`, and a model's `<answer>`, are not among them.
const HTML_MARKS: [&str; 15] = [
    "<!doctype html",
    "<html",
    "<body",
    "<br>",
    "<br/",
    "<br ",
    "<div",
    "<li>",
    "<pre>",
    "<pre ",
    "<table",
    "</code>",
    "</li>",
    "</p>",
    "</span>",
];

/// The format that these first bytes of a file prove, whatever encoding was asked for.
pub fn by_signature(head: &[u8]) -> Option<Unsupported> {
    let kind = infer::get(head).filter(|_| !head.starts_with(ZIP))?;
    match (kind.extension(), kind.matcher_type()) {
        ("pdf", _) => Some(Unsupported::Pdf),
        // Some signatures, such as `BM`, are also how a text may start.
        _ if !head.contains(&0) => None,
        ("rtf", _) | (_, MatcherType::Text) => None,
        (_, MatcherType::Doc) => Some(Unsupported::OldOffice),
        (_, MatcherType::Image | MatcherType::Video) => Some(Unsupported::Picture),
        (_, MatcherType::App) => Some(Unsupported::Program),
        (_, MatcherType::Archive) => Some(Unsupported::Archive),
        _ => None,
    }
}

/// The kind of document that a whole zip file is.
pub fn zipped(archive: &[u8]) -> Result<Document, Unsupported> {
    // Only the directory at the end is searched, since an entry may itself be a Word file.
    let end = memmem::rfind(archive, b"PK\x05\x06").ok_or(Unsupported::DamagedZip)?;
    let offset = archive.get(end + 16..).and_then(<[u8]>::first_chunk);
    let offset = u32::from_le_bytes(*offset.ok_or(Unsupported::DamagedZip)?);
    // Zip64 keeps the offset elsewhere, and has an impossible one here.
    let directory = archive.get(offset as usize..).unwrap_or(archive);
    let found = ZIP_ENTRIES.iter().find(|(name, _)| contains(directory, name));
    found.map_or(Err(Unsupported::Archive), |&(_, format)| format)
}

/// The kind of file that begins with this decoded text.
pub fn kind(head: &[u8]) -> InputKind {
    // RTF comes first, since it can hold a picture's raw bytes.
    if head.trim_ascii_start().starts_with(br"{\rtf") {
        InputKind::Document(Document::Rtf)
    } else if head.contains(&0) && !is_text_with_stray_nuls(head) {
        InputKind::Unsupported(Unsupported::Binary)
    } else if is_notebook(head) {
        InputKind::Document(Document::Notebook)
    } else if is_html(head) {
        InputKind::Document(Document::Html)
    } else {
        InputKind::PlainText
    }
}

fn is_notebook(head: &[u8]) -> bool {
    head.trim_ascii_start().starts_with(b"{") && NOTEBOOK_KEYS.iter().any(|key| contains(head, key))
}

fn is_html(head: &[u8]) -> bool {
    if !head.trim_ascii_start().starts_with(b"<") && !contains(head, "&gt;") {
        return false;
    }
    let lower = head.to_ascii_lowercase();
    HTML_MARKS.iter().any(|mark| contains(&lower, mark))
}

/// Whether this is text such as a C program prints when it writes a string's terminator too.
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
