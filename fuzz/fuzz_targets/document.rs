//! Any bytes as a file: HTML, RTF, a notebook, a zip file or gzip. `seeds/document` has valid ones.
#![no_main]

use std::io::{Cursor, Write};

use hanoi_check::{Options, check};
use zip::write::SimpleFileOptions;
use zip::{CompressionMethod, ZipWriter};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let file = if bytes.starts_with(b"<w:") { docx(bytes) } else { bytes.to_vec() };
    let mut options = Options::default().disks(2);
    // The time goes to the documents, not to learning a wording.
    options.reading.native = true;
    assert!(!check(&file[..], &options).expect("bytes in memory can always be read").is_empty());
});

/// Packs a Word document's body and, after a `|`, its styles. A change to the packed file would
/// only ever break its checksum.
fn docx(xml: &[u8]) -> Vec<u8> {
    let relation = |role, target| {
        format!(r#"<Relationships><R Type="/{role}" Target="{target}"/></Relationships>"#)
    };
    let relations = [relation("officeDocument", "word/document.xml"), relation("styles", "s.xml")];
    let contents = relations.iter().map(String::as_bytes).chain(xml.split(|&byte| byte == b'|'));
    let names = ["_rels/.rels", "word/_rels/document.xml.rels", "word/document.xml", "word/s.xml"];

    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    let stored = SimpleFileOptions::default().compression_method(CompressionMethod::Stored);
    for (name, content) in names.into_iter().zip(contents) {
        zip.start_file(name, stored).unwrap();
        zip.write_all(content).unwrap();
    }
    zip.finish().unwrap().into_inner()
}
