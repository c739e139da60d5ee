//! An RTF document's fonts, each of which can have a code page of its own.

use std::collections::BTreeMap;

use encoding_rs::{Encoding, WINDOWS_1252};

use super::Font;

/// The code page for each value of `\fcharset`.
const CHARSETS: [(i64, i64); 15] = [
    (0, 1252),
    (77, 10000),
    (128, 932),
    (129, 949),
    (134, 936),
    (136, 950),
    (161, 1253),
    (162, 1254),
    (163, 1258),
    (177, 1255),
    (178, 1256),
    (186, 1257),
    (204, 1251),
    (222, 874),
    (238, 1250),
];

#[derive(Default)]
pub struct Fonts {
    table: BTreeMap<u16, DeclaredFont>,
    /// For fonts that name none.
    default_encoding: Option<&'static Encoding>,
}

#[derive(Clone, Copy, Default)]
struct DeclaredFont {
    font: Font,
    encoding: Option<&'static Encoding>,
}

impl Fonts {
    pub fn set_default_code_page(&mut self, page: i64) {
        self.default_encoding = encoding(page);
    }

    pub fn set_charset(&mut self, number: u16, charset: i64) {
        let found = CHARSETS.iter().find(|&&(known, _)| known == charset);
        self.table.entry(number).or_default().encoding =
            found.and_then(|&(_, page)| encoding(page));
    }

    /// Takes note of a font's name, which ends at a semicolon.
    pub fn set_name(&mut self, number: u16, text: &str) {
        let font = Font::named(text.split(';').next().unwrap_or(text));
        if font != Font::Ordinary {
            // This code page keeps the arrows' places as they are.
            self.table.insert(number, DeclaredFont { font, encoding: Some(WINDOWS_1252) });
        }
    }

    pub fn font(&self, number: u16) -> Font {
        self.table.get(&number).map_or(Font::Ordinary, |entry| entry.font)
    }

    pub fn encoding(&self, number: u16) -> &'static Encoding {
        let own = self.table.get(&number).and_then(|entry| entry.encoding);
        own.or(self.default_encoding).unwrap_or(WINDOWS_1252)
    }
}

fn encoding(code_page: i64) -> Option<&'static Encoding> {
    match code_page {
        932 => Some(encoding_rs::SHIFT_JIS),
        936 => Some(encoding_rs::GBK),
        950 => Some(encoding_rs::BIG5),
        10000 => Some(encoding_rs::MACINTOSH),
        65001 => Some(encoding_rs::UTF_8),
        _ => Encoding::for_label(format!("windows-{code_page}").as_bytes()),
    }
}
