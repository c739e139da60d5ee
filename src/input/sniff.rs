//! What a file is, going by its bytes.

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

/// Signatures that no text starts with.
const SIGNATURES: [(&[u8], Unsupported); 16] = [
    (b"%PDF-", Unsupported::Pdf),
    (b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1", Unsupported::OldOffice),
    (b"\x89PNG", Unsupported::Picture),
    (b"\xff\xd8\xff", Unsupported::Picture),
    (b"GIF87a", Unsupported::Picture),
    (b"GIF89a", Unsupported::Picture),
    (b"\x1a\x45\xdf\xa3", Unsupported::Picture), // a screen recording: WebM
    (b"\x7fELF", Unsupported::Program),
    (b"\xcf\xfa\xed\xfe", Unsupported::Program), // macOS
    (b"\xca\xfe\xba\xbe", Unsupported::Program), // Java, or macOS
    (b"\x1f\x8b", Unsupported::Archive),
    (b"\x28\xb5\x2f\xfd", Unsupported::Archive), // Zstandard
    (b"\xfd7zXZ\0", Unsupported::Archive),
    (b"7z\xbc\xaf", Unsupported::Archive),
    (b"Rar!\x1a\x07", Unsupported::Archive),
    (b"PK\x05\x06", Unsupported::Archive), // an empty zip
];

/// Signatures that could be words, and their offsets. They count only beside a NUL byte.
const WEAK_SIGNATURES: [(usize, &[u8], Unsupported); 9] = [
    (0, b"BM", Unsupported::Picture),
    (0, b"II*\0", Unsupported::Picture),
    (0, b"MM\0*", Unsupported::Picture),
    (8, b"WEBP", Unsupported::Picture),
    (4, b"ftyp", Unsupported::Picture), // a phone's photograph or video
    (0, b"MZ", Unsupported::Program),
    (0, b"\0asm", Unsupported::Program),
    (0, b"BZh", Unsupported::Archive),
    (257, b"ustar", Unsupported::Archive),
];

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
    let found = SIGNATURES.iter().find(|(signature, _)| head.starts_with(signature));
    found.map(|&(_, format)| format)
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
    } else if let Some(format) = binary_format(head) {
        InputKind::Unsupported(format)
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

fn binary_format(head: &[u8]) -> Option<Unsupported> {
    if !head.contains(&0) {
        return None;
    }
    for (offset, signature, format) in WEAK_SIGNATURES {
        if head.get(offset..).is_some_and(|rest| rest.starts_with(signature)) {
            return Some(format);
        }
    }
    if is_text_with_stray_nuls(head) {
        return None;
    }
    Some(Unsupported::Binary(utf16_label(head)))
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

/// The byte order in which most NULs are the high bytes of ASCII characters, if there is one.
fn utf16_label(head: &[u8]) -> Option<&'static str> {
    let nuls_from = |first| head.iter().skip(first).step_by(2).filter(|&&byte| byte == 0).count();
    let (even, odd) = (nuls_from(0), nuls_from(1));
    if odd > 4 * even {
        Some("utf-16le")
    } else if even > 4 * odd {
        Some("utf-16be")
    } else {
        None
    }
}

fn contains(bytes: &[u8], mark: &str) -> bool {
    memmem::find(bytes, mark.as_bytes()).is_some()
}
