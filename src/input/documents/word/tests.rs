use std::io::{Cursor, Write};

use zip::write::SimpleFileOptions;
use zip::{CompressionMethod, ZipWriter};

use crate::input::tests::{kind, limit, lines, text, unsupported};

const MOVES: [&str; 2] = ["A --> B", "A --> C"];

const STYLES: &str = r#"<w:styles>
    <w:style w:styleId="Child"><w:basedOn w:val="Secret"/></w:style>
    <w:style w:styleId="Secret"><w:basedOn w:val="Child"/><w:rPr><w:vanish/></w:rPr></w:style>
</w:styles>"#;

/// A document with this body, and with other parts that hold text.
fn docx_with(body: &str, picture: &[u8], method: CompressionMethod) -> Vec<u8> {
    let relation = |role, target| {
        format!(
            r#"<Relationships><Relationship Type="…/{role}" Target="{target}"/></Relationships>"#
        )
    };
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    for (name, content) in [
        ("_rels/.rels", relation("officeDocument", "/word/document2.xml").as_bytes()),
        ("word/_rels/document2.xml.rels", relation("styles", "styles.xml").as_bytes()),
        (
            "word/document2.xml",
            format!("<w:document><w:body>{body}</w:body></w:document>").as_bytes(),
        ),
        ("word/styles.xml", STYLES.as_bytes()),
        ("word/comments.xml", paragraph("C --> A").as_bytes()),
        ("word/footer1.xml", paragraph("C --> A").as_bytes()),
        ("word/media/image1.png", picture),
    ] {
        zip.start_file(name, SimpleFileOptions::default().compression_method(method)).unwrap();
        zip.write_all(content).unwrap();
    }
    zip.finish().unwrap().into_inner()
}

fn docx(body: &str) -> Vec<u8> {
    docx_with(body, &[], CompressionMethod::Deflated)
}

fn run(text: &str) -> String {
    formatted("", text)
}

fn formatted(properties: &str, text: &str) -> String {
    format!("<w:r><w:rPr>{properties}</w:rPr><w:t>{text}</w:t></w:r>")
}

fn paragraph(text: &str) -> String {
    format!("<w:p>{}</w:p>", run(text))
}

fn field_mark(kind: &str) -> String {
    format!(r#"<w:r><w:fldChar w:fldCharType="{kind}"/></w:r>"#)
}

fn text_box(text: &str) -> String {
    let content = format!("<w:txbxContent>{}</w:txbxContent>", paragraph(text));
    format!(
        "<mc:AlternateContent><mc:Choice><w:drawing><wp:posOffset>7</wp:posOffset>{content}</w:drawing>\
         </mc:Choice><mc:Fallback><w:pict>{content}</w:pict></mc:Fallback></mc:AlternateContent>"
    )
}

#[test]
fn a_paragraph_or_a_row_is_a_line() {
    let first = r#"<w:p><w:pPr><w:tabs><w:tab w:pos="1"/></w:tabs></w:pPr><w:r><w:t>A</w:t><w:tab/>
        <w:noBreakHyphen/><w:t>&gt;&#66;</w:t><w:br/><w:t>C</w:t></w:r></w:p>"#;
    let row = |from, to| {
        format!("<w:tr><w:tc>{}<w:p/></w:tc><w:tc>{}</w:tc></w:tr>", paragraph(from), paragraph(to))
    };
    let document = docx(&format!("{first}<w:tbl>{}{}</w:tbl>", row("", "C"), row("B", "C")));
    assert_eq!(text(&document), "A\t->B\nC\n\tC\nB\tC\n");
    assert_eq!(kind(&document), Some("a Word document"));
}

#[test]
fn only_the_finished_body_is_read() {
    let (stray, [begin, separate, end]) =
        (run("C --> A"), ["begin", "separate", "end"].map(field_mark));
    for unseen in [
        "<w:del><w:r><w:delText>C --> A</w:delText><w:br/></w:r></w:del>".into(),
        format!("<w:moveFrom>{stray}</w:moveFrom>"),
        formatted("<w:vanish/>", "C --> A"),
        formatted(r#"<w:strike w:val="true"/>"#, "C --> A"),
        formatted("<w:dstrike/>", "C --> A"),
        formatted(r#"<w:rStyle w:val="Child"/>"#, "C --> A"),
        format!("{begin}<w:r><w:instrText>C --> A</w:instrText></w:r>{end}"),
        format!("{begin}{begin}{separate}{stray}{end}{stray}{separate}{end}"),
        format!("<w:r><w:rPr><w:vanish/></w:rPr>{}</w:r>", text_box("C --> A")),
        format!(r#"<w:drawing><wp:docPr hidden="1"/>{}</w:drawing>"#, paragraph("C --> A")),
    ] {
        let body =
            format!("<w:p>{}{unseen}{}</w:p>{}", run("A --"), run("> B"), paragraph("A --> C"));
        assert_eq!(lines(docx(&body)), MOVES, "{unseen}");
    }
    for unseen in [
        format!(
            r#"<w:p><w:pPr><w:pStyle w:val="Secret"/></w:pPr>{stray}<w:r><w:t>C</w:t></w:r></w:p>"#
        ),
        format!(
            "<w:tbl><w:tr><w:trPr><w:del/></w:trPr><w:tc><w:p>{stray}</w:p></w:tc></w:tr></w:tbl>"
        ),
    ] {
        let body = paragraph("A --> B") + &unseen + &paragraph("A --> C");
        assert_eq!(lines(docx(&body)), MOVES, "{unseen}");
    }
}

#[test]
fn what_only_looks_unfinished_is_read() {
    let (seen, [begin, separate, end]) =
        (run("A --> C"), ["begin", "separate", "end"].map(field_mark));
    let secret = r#"<w:pPr><w:pStyle w:val="Secret"/></w:pPr>"#;
    for content in [
        format!("<w:ins>{seen}</w:ins>"),
        format!("<w:moveTo><w:hyperlink>{seen}</w:hyperlink></w:moveTo>"),
        format!("{begin}{separate}{seen}{end}"),
        format!("<w:pPr><w:rPr><w:vanish/></w:rPr></w:pPr>{seen}"),
        format!("<w:pPr><w:rPr><w:del/></w:rPr></w:pPr>{}</w:p><w:p>{}", run("A --"), run("> C")),
        formatted("<w:rPrChange><w:rPr><w:vanish/></w:rPr></w:rPrChange>", "A --> C"),
        secret.to_owned() + &formatted(r#"<w:vanish w:val="0"/>"#, "A --> C"),
        secret.to_owned() + &formatted(r#"<w:rStyle w:val="Secret"/>"#, "A --> C"),
    ] {
        assert_eq!(lines(docx(&format!("<w:p>{content}</w:p>"))), ["A --> C"], "{content}");
    }
}

#[test]
fn a_text_box_is_read_once_and_breaks_no_line() {
    for content in [
        format!("<w:r>{}</w:r>{}", text_box("A --> B"), run("A --> C")),
        format!(r#"<w:pict><v:textpath string="A --&gt; B"/></w:pict>{}"#, run("A --> C")),
        format!("{}<w:r>{}</w:r>{}", run("A --"), text_box("A --> C"), run("> B")),
    ] {
        assert_eq!(lines(docx(&format!("<w:p>{content}</w:p>"))), MOVES);
    }
}

#[test]
fn every_way_to_write_an_arrow_is_read() {
    for arrow in [
        r#"<w:r><w:sym w:font="Wingdings" w:char="F0E0"/></w:r>"#.into(),
        r#"<w:r><w:sym w:font="Symbol" w:char="00AE"/></w:r>"#.into(),
        r#"<w:r><w16se:symEx w16se:font="Segoe UI Emoji" w16se:char="2192"/></w:r>"#.into(),
        formatted(r#"<w:rFonts w:ascii="Wingdings" w:hAnsi="Wingdings"/>"#, "à"),
        "<m:oMath><m:r><m:t>→</m:t></m:r></m:oMath>".into(),
    ] {
        let body = format!("<w:p>{}{arrow}{}</w:p>", run("à A"), run("C"));
        assert_eq!(lines(docx(&body)), ["à A→C"], "{arrow}");
    }
}

#[test]
fn a_screenshot_is_no_obstacle() {
    let document = docx_with(&paragraph("A --> C"), &vec![7; 5 << 20], CompressionMethod::Stored);
    assert_eq!(lines(document), ["A --> C"]);
}

#[test]
fn a_document_is_never_read_in_part() {
    let mut altered = docx_with(&paragraph("A --> B"), &[], CompressionMethod::Stored);
    let target = memchr::memmem::find(&altered, b"B</w:t>").unwrap();
    altered[target] = b'C';
    for broken in [
        altered,
        docx(&(paragraph("A --> B") + "<w:p><w:r><w:t>A --> C</w:t><!--")),
        docx(&(field_mark("begin") + &paragraph("A --> C"))),
        docx(&paragraph("A &arrow; C")),
    ] {
        assert!(unsupported(broken).contains("Word document, but damaged"));
    }
    assert!(unsupported(docx("<w:altChunk/>")).contains("another file"));
}

#[test]
fn too_much_xml_is_refused() {
    assert!(limit(&docx(&"<w:tbl><w:tr><w:tc>".repeat(100))[..]).contains("200 nested elements"));
    assert!(limit(&docx(&" ".repeat(32 << 20))[..]).contains("32 MiB of XML"));
}
