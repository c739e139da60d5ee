//! Runs the cases in `tests/documents`, and has those that a plain file cannot hold.

use std::io::{Cursor, Write};

use zip::write::SimpleFileOptions;
use zip::{CompressionMethod, ZipWriter};

use crate::input::Document;
use crate::input::tests::{limit, lines, run_cases, unsupported};

const STYLES: &str = r#"<w:styles>
    <w:style w:styleId="Child"><w:basedOn w:val="Secret"/></w:style>
    <w:style w:styleId="Secret"><w:basedOn w:val="Child"/><w:rPr><w:vanish/></w:rPr></w:style>
</w:styles>"#;
const PARAGRAPH: &str = "<w:p><w:r><w:t>A --> B</w:t></w:r></w:p>";

fn rtf(body: &str) -> String {
    let fonts = r"{\f0 Arial;}{\f1\fnil\fcharset2{\*\panose 05}Wingdings;}\f2\fcharset134 SimSun;";
    format!(r"{{\rtf1\ansi\ansicpg1251\deff0{{\fonttbl{fonts}}}{body}}}")
}

/// A document with this body, a picture of this size, and other parts that hold text.
fn docx(body: &str, picture_bytes: usize, method: CompressionMethod) -> Vec<u8> {
    let relation =
        |role, to| format!(r#"<Relationships><R Type="…/{role}" Target="{to}"/></Relationships>"#);
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    for (name, content) in [
        ("_rels/.rels", relation("officeDocument", "/word/document2.xml")),
        ("word/_rels/document2.xml.rels", relation("styles", "styles.xml")),
        ("word/document2.xml", format!("<w:document><w:body>{body}</w:body></w:document>")),
        ("word/styles.xml", STYLES.into()),
        ("word/comments.xml", PARAGRAPH.into()),
        ("word/footer1.xml", PARAGRAPH.into()),
        ("word/media/image1.png", "7".repeat(picture_bytes)),
    ] {
        zip.start_file(name, SimpleFileOptions::default().compression_method(method)).unwrap();
        zip.write_all(content.as_bytes()).unwrap();
    }
    zip.finish().unwrap().into_inner()
}

fn word(body: &str) -> Vec<u8> {
    docx(body, 0, CompressionMethod::Deflated)
}

#[test]
fn each_document_gives_the_text_that_it_shows() {
    run_cases("html", Document::Html, |page| page.into());
    run_cases("rtf", Document::Rtf, |body| rtf(body).into());
    run_cases("word", Document::Word, word);
}

#[test]
fn binary_data_is_no_obstacle() {
    assert_eq!(lines(rtf("A --> {\\pict\\bin5 }}\0\x01{}B")), ["A --> B"]);
    // WordPad ends lines with CR LF, and a file with a NUL.
    assert_eq!(lines(rtf("A -\r\n-> B\\par\r\n") + "\r\n\0"), ["A --> B"]);
    assert_eq!(lines(docx(PARAGRAPH, 5 << 20, CompressionMethod::Stored)), ["A --> B"]);
}

#[test]
fn a_word_document_must_fit_its_checksum() {
    let mut altered = docx(PARAGRAPH, 0, CompressionMethod::Stored);
    let target = memchr::memmem::find(&altered, b"B</w:t>").unwrap();
    altered[target] = b'C';
    assert!(unsupported(altered).contains("Word document, but damaged"));
}

#[test]
fn a_document_is_read_up_to_its_limits() {
    let groups = |depth| rtf(&format!("{}A --> C{}", "{".repeat(depth), "}".repeat(depth)));
    let long_line = ["A --> B"; 2000].join(", ");
    assert_eq!(lines(format!("<div>{long_line}</div>")), [long_line]);
    assert_eq!(lines("<div><b><table><td><pre>".repeat(5000) + "A --> C"), ["A --> C"]);
    assert_eq!(lines(groups(99_999)), ["A --> C"]);
    for (bytes, message) in [
        ("<div>".repeat(100_001).into(), "100000 nested elements"),
        (format!("<html><style>{}</style>", " ".repeat(5 << 20)).into(), "4 MiB of style sheets"),
        (groups(100_000).into(), "100000 nested groups"),
        (word(&"<w:tbl><w:tr><w:tc>".repeat(100)), "200 nested elements"),
        (word(&" ".repeat(32 << 20)), "32 MiB of XML"),
    ] {
        assert!(limit(&bytes[..]).contains(message), "{message}");
    }
}
