use std::io::{ErrorKind, Write};

use flate2::Compression;
use flate2::write::GzEncoder;
use serde_json::{Value, json};

use super::*;
use crate::remedy::{OptionName, Remedy};

const MOVES: &str = "A --> B\nA --> C\nB --> C\n";

fn read(bytes: impl Read, encoding: Option<&'static Encoding>) -> Result<Vec<u8>, InputError> {
    let mut text = Vec::new();
    decode(bytes, encoding)?.0.read_to_end(&mut text)?;
    Ok(text)
}

fn text(bytes: impl AsRef<[u8]>) -> String {
    String::from_utf8(read(bytes.as_ref(), None).unwrap()).unwrap()
}

/// The lines that are not blank, without the white space round them.
pub fn lines(bytes: impl AsRef<[u8]>) -> Vec<String> {
    text(bytes).lines().map(str::trim).filter(|line| !line.is_empty()).map(String::from).collect()
}

/// Runs a file of cases, whose form `tests/documents/README.md` describes. `pack` makes a document.
pub fn run_cases(name: &str, kind: Document, pack: impl Fn(&str) -> Vec<u8>) {
    let path = format!("{}/tests/documents/{name}.txt", env!("CARGO_MANIFEST_DIR"));
    let (cases, mut header) = (std::fs::read_to_string(path).unwrap(), "");
    for case in cases.trim_end().split("\n\n") {
        if case.starts_with("# ") {
            header = case;
            continue;
        }
        let field = |key| {
            header.lines().find_map(|line| Some(line.strip_prefix(key)?.replace("CASE", case)))
        };
        let bytes = pack(&field("frame: ").unwrap_or(case.into()));
        if let Some(message) = field("refused: ") {
            assert!(unsupported(bytes).contains(&message), "{case}");
            continue;
        }
        assert_eq!(decode(&bytes[..], None).unwrap().1, Some(kind), "{case}");
        let (actual, expected) = match field("text: ") {
            Some(expected) => (json!(text(bytes)), expected),
            None => (json!(lines(bytes)), field("lines: ").unwrap()),
        };
        assert_eq!(actual, expected.parse::<Value>().unwrap(), "{case}");
    }
}

pub fn unsupported(bytes: impl AsRef<[u8]>) -> String {
    match read(bytes.as_ref(), None) {
        Err(InputError::Unsupported(message)) => message.to_string(),
        other => panic!("not refused as unsupported: {other:?}"),
    }
}

pub fn limit(bytes: impl Read) -> String {
    match decode(bytes, None).map(drop) {
        Err(InputError::Limit(message)) => message.to_string(),
        other => panic!("not refused for a limit: {other:?}"),
    }
}

fn gzip(bytes: impl AsRef<[u8]>) -> Vec<u8> {
    let mut encoder = GzEncoder::new(Vec::new(), Compression::fast());
    encoder.write_all(bytes.as_ref()).unwrap();
    encoder.finish().unwrap()
}

fn utf16(text: &str) -> Vec<u8> {
    text.encode_utf16().flat_map(u16::to_le_bytes).collect()
}

#[test]
fn plain_text_is_unchanged_on_either_side_of_the_head() {
    let long = MOVES.repeat(1000);
    for length in [0, 1, 2, 3, HEAD_BYTES - 1, HEAD_BYTES, HEAD_BYTES + 1, long.len()] {
        assert_eq!(text(&long[..length]), long[..length]);
    }
    let gbk = b"\xb4\xd3A\xd2\xc6\xb5\xbdC\n";
    assert_eq!(read(&gbk[..], None).unwrap(), gbk);
    assert_eq!(read(&gbk[..], Some(encoding_rs::GBK)).unwrap(), "从A移到C\n".as_bytes());
}

#[test]
fn an_endless_stream_is_streamed() {
    let mut start = [0; 3 * HEAD_BYTES];
    decode(io::repeat(b'x'), None).unwrap().0.read_exact(&mut start).unwrap();
    assert_eq!(start, [b'x'; 3 * HEAD_BYTES]);
}

#[test]
fn a_byte_order_mark_outranks_the_given_encoding() {
    let marked = format!("\u{feff}{MOVES}");
    for bytes in [utf16(&marked), marked.into_bytes()] {
        assert_eq!(text(&bytes), MOVES);
        assert_eq!(read(&bytes[..], Some(encoding_rs::UTF_16BE)).unwrap(), MOVES.as_bytes());
    }
}

#[test]
fn the_remedy_for_unmarked_utf16_works() {
    for text in [MOVES, "1 3\n", "A → C\n", "把1号盘从A移到C\n", "диск 1: A - C\n"] {
        let big_endian: Vec<_> = text.encode_utf16().flat_map(u16::to_be_bytes).collect();
        for (bytes, label) in [(utf16(text), "utf-16le"), (big_endian, "utf-16be")] {
            let Err(InputError::Unsupported(message)) = read(&bytes[..], None) else {
                panic!("{text} was read")
            };
            let case = "if it is text in an encoding such as utf-16le";
            assert_eq!(message.remedies, [Remedy::give(OptionName::Encoding).when(case)]);
            let encoding = Encoding::for_label(label.as_bytes());
            assert_eq!(read(&bytes[..], encoding).unwrap(), text.as_bytes());
        }
    }
}

#[test]
fn stray_nuls_are_text() {
    let padded = format!("{:\0<64}", "A --> B\n");
    for line in ["Move disk 1\0 from A to C\n", "A->C\n\0", "1\0 3\0\n", "A → C\0\n", &padded] {
        for printed in [line.to_owned(), line.repeat(1000)] {
            assert_eq!(text(&printed), printed);
        }
    }
}

#[test]
fn nuls_among_other_bytes_are_binary() {
    let utf32: Vec<_> = MOVES.chars().flat_map(|letter| u32::from(letter).to_le_bytes()).collect();
    for bytes in [&[0; 100][..], b"A --> C\n\0\0\x01\x02", b"A --> C\n\0\0\xc3\x28", &utf32] {
        assert!(unsupported(bytes).contains("binary data"), "{bytes:?}");
    }
}

#[test]
fn text_that_looks_like_something_else_is_text() {
    let markup = ["<A> --> <B>\n", "<P> --> <Q>\n", "<answer>", "A --> B<br />", r#"{"cells": 3}"#];
    for start in ["MZ", "BM", "P1\n", "PK ", "true"].into_iter().chain(markup) {
        assert_eq!(text(format!("{start}{MOVES}")), format!("{start}{MOVES}"));
    }
}

#[test]
fn other_files_are_refused_with_advice() {
    let padded = |magic: &[u8]| [magic, &[0; 64]].concat();
    // A zip file's outline, whose entry holds a Word file and whose directory starts at byte 17.
    let zip_naming = |entry: &str| {
        let directory = format!("{entry}PK\x05\x06{}\x11\0\0\0\0\0", "\0".repeat(12));
        format!("PK\x03\x04word/document{directory}").into_bytes()
    };
    let tar = [&b"moves.txt"[..], &[0; 248], b"ustar\x0000", &[0; 247]].concat();
    for (bytes, advice) in [
        (padded(b"\x89PNG\r\n\x1a\n"), "a picture"),
        (padded(b"\xff\xd8\xff\xe0"), "a picture"),
        (b"%PDF-1.4\nA --> C\n".to_vec(), "a PDF"),
        (padded(b"\x7fELF"), "run it"),
        (padded(b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1"), ".docx"),
        (padded(b"PK\x03\x04"), "cut short"),
        (padded(b"MZ"), "run it"),
        (padded(b"BM"), "a picture"),
        (zip_naming("moves.txt"), "unpack it"),
        (zip_naming("xl/workbook.xml"), "as CSV"),
        (zip_naming("ppt/presentation.xml"), ".docx"),
        (gzip(tar), "unpack it"),
        (gzip(gzip(gzip(MOVES))), "unpack it"),
    ] {
        let message = unsupported(bytes);
        assert!(message.contains(advice), "{message}");
    }
}

#[test]
fn gzip_is_unpacked() {
    assert_eq!(text(gzip(MOVES)), MOVES);
    assert_eq!(text(gzip(gzip(MOVES))), MOVES);
    assert_eq!(text([gzip(MOVES), gzip(MOVES)].concat()), MOVES.repeat(2));
    assert_eq!(text([gzip(MOVES), vec![0; 10_000]].concat()), MOVES);
    assert_eq!(text(gzip(utf16(&format!("\u{feff}{MOVES}")))), MOVES);
}

#[test]
fn damaged_gzip_never_ends_cleanly() {
    let packed = gzip(MOVES.repeat(1000));
    let mut wrong_checksum = packed.clone();
    wrong_checksum[packed.len() - 6] ^= 1;
    let cut = (gzip::MAGIC.len()..packed.len()).map(|length| &packed[..length]);
    let followed = [&packed[..], b"\0\0A --> C"].concat();
    let endless_zeros = [packed.clone(), vec![0; 2 << 20]].concat();
    for bytes in cut.chain([&wrong_checksum[..], &followed, &endless_zeros]) {
        let Err(InputError::Io(error)) = read(bytes, None) else { panic!("{bytes:?} was read") };
        assert_eq!(error.kind(), ErrorKind::InvalidData);
        assert!(error.to_string().contains("damaged or cut short"));
    }
    let (mut stream, _) = decode(&wrong_checksum[..], None).unwrap();
    for _ in 0..2 {
        assert!(stream.read_to_end(&mut Vec::new()).is_err());
    }
}

#[test]
fn a_notebook_gives_its_outputs_only() {
    run_cases("notebook", Document::Notebook, |json| json.into());
    assert_eq!(decode(MOVES.as_bytes(), None).unwrap().1, None);
}

#[test]
fn an_endless_document_is_refused() {
    for start in ["<html>", r"{\rtf1", r#"{"nbformat""#, "PK\x03\x04"] {
        assert!(limit(start.as_bytes().chain(io::repeat(b' '))).contains("32 MiB"));
    }
}

#[cfg(not(feature = "documents"))]
#[test]
fn a_build_without_documents_says_so() {
    assert!(unsupported("<p>A --&gt; C</p>").contains("`documents` feature"));
}
