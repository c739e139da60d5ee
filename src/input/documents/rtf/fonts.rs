//! An RTF document's fonts, each of which can have a code page of its own.

use std::collections::BTreeMap;

use encoding_rs::{Encoding, WINDOWS_1252};

use super::Font;

#[derive(Default)]
pub struct Fonts {
    /// The fonts that draw arrows, by their numbers.
    pub symbols: BTreeMap<u16, Font>,
    encodings: BTreeMap<u16, Option<&'static Encoding>>,
    /// For fonts that name none.
    pub default_encoding: Option<&'static Encoding>,
}

impl Fonts {
    /// Takes note of a font's `\fcharset`.
    pub fn set_charset(&mut self, number: u16, charset: i64) {
        let page = match charset {
            0 => 1252,
            77 => 10000,
            128 => 932,
            129 => 949,
            134 => 936,
            136 => 950,
            161 => 1253,
            162 => 1254,
            163 => 1258,
            177 => 1255,
            178 => 1256,
            186 => 1257,
            204 => 1251,
            222 => 874,
            238 => 1250,
            _ => 0,
        };
        self.encodings.insert(number, code_page(page));
    }

    /// Takes note of a font's name, which ends at a semicolon.
    pub fn set_name(&mut self, number: u16, text: &str) {
        let font = Font::named(text.split(';').next().unwrap_or(text));
        if font != Font::Ordinary {
            self.symbols.insert(number, font);
            // This code page keeps the arrows' places as they are.
            self.encodings.insert(number, Some(WINDOWS_1252));
        }
    }

    pub fn encoding(&self, number: u16) -> &'static Encoding {
        let own = self.encodings.get(&number).copied().flatten();
        own.or(self.default_encoding).unwrap_or(WINDOWS_1252)
    }
}

pub fn code_page(number: i64) -> Option<&'static Encoding> {
    match number {
        932 => Some(encoding_rs::SHIFT_JIS),
        936 => Some(encoding_rs::GBK),
        950 => Some(encoding_rs::BIG5),
        10000 => Some(encoding_rs::MACINTOSH),
        65001 => Some(encoding_rs::UTF_8),
        _ => Encoding::for_label(format!("windows-{number}").as_bytes()),
    }
}
