//! The body of an RTF document, with every tracked change accepted.

mod fonts;
mod token;

use std::mem;

use super::body::Body;
use super::format::Font;
use super::{Damaged, OverLimit, Result};
use fonts::Fonts;
use token::{RtfToken, token};

const MAX_DEPTH: usize = 100_000;

pub fn text(bytes: &[u8]) -> Result<String> {
    let mut reader = RtfReader::default();
    let mut rest = bytes.trim_ascii_start();
    loop {
        let next;
        (rest, next) = token(rest).map_err(|_| Damaged)?;
        reader.take(next);
        match reader.outer.len() {
            0 => break,
            1..=MAX_DEPTH => {}
            _ => return Err(OverLimit(MAX_DEPTH, "nested groups")),
        }
    }
    // WordPad ends a file with a NUL. Text out here means that a stray brace has cut the body short.
    let is_padding = |byte: &u8| byte.is_ascii_whitespace() || b"\0}".contains(byte);
    if rest.iter().all(is_padding) { Ok(reader.body.finish()) } else { Err(Damaged) }
}

/// What a group's text is for.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
enum Destination {
    #[default]
    Body,
    FontTable,
    FieldCode,
    /// One property of a shape: its name, and then its value.
    ShapeProperty,
    Skipped,
}

/// What holds up to the closing brace.
#[derive(Clone, Copy, Default)]
struct BraceGroup {
    destination: Destination,
    is_in_box: bool,
    format: RtfFormat,
    /// How many characters follow each `\u` for readers without Unicode, if not one.
    substitutes: Option<usize>,
}

/// What `\plain` resets.
#[derive(Clone, Copy, Default)]
struct RtfFormat {
    font: u16,
    deleted: bool,
    moved_away: bool,
    hidden: bool,
    struck: bool,
}

impl RtfFormat {
    fn is_seen(self) -> bool {
        !(self.deleted || self.moved_away || self.hidden || self.struck)
    }
}

#[derive(Default)]
struct RtfReader {
    group: BraceGroup,
    outer: Vec<BraceGroup>,
    fonts: Fonts,
    default_font: u16,
    /// The last token was `\*`.
    is_starred: bool,
    /// Text that is not yet decoded, since a character may span several tokens.
    bytes: Vec<u8>,
    /// The first half of a character that takes two `\u`.
    high_surrogate: Option<u16>,
    substitutes_left: usize,
    field_code: String,
    shape_property: String,
    body: Body,
}

impl RtfReader {
    fn take(&mut self, token: RtfToken) {
        if !matches!(token, RtfToken::Text(_) | RtfToken::Byte(_)) {
            self.decode_bytes();
        }
        if matches!(token, RtfToken::Open | RtfToken::Close) {
            self.substitutes_left = 0;
        }
        match token {
            RtfToken::Open => self.outer.push(self.group),
            RtfToken::Close => self.close_group(),
            _ if self.group.destination == Destination::Skipped => {}
            RtfToken::Text(text) => {
                let substitutes = text.len().min(self.substitutes_left);
                self.substitutes_left -= substitutes;
                match str::from_utf8(&text[substitutes..]) {
                    // No word processor writes raw UTF-8, but scripts do.
                    Ok(text) if !text.is_ascii() => {
                        self.decode_bytes();
                        self.write(text);
                    }
                    _ => self.bytes.extend(&text[substitutes..]),
                }
            }
            _ if self.substitutes_left > 0 => self.substitutes_left -= 1,
            RtfToken::Byte(byte) => self.bytes.push(byte),
            RtfToken::Control(word, number) => self.control(word, number),
            RtfToken::Binary => {}
        }
    }

    fn close_group(&mut self) {
        let closed = mem::replace(&mut self.group, self.outer.pop().unwrap_or_default());
        let ends_code = closed.destination == Destination::FieldCode
            && self.group.destination == Destination::Body;
        if ends_code && let Some(symbol) = field_symbol(&mem::take(&mut self.field_code)) {
            self.write(&symbol.to_string());
            // The rest of the field is its result, which is empty or the same symbol.
            self.group.destination = Destination::Skipped;
        }
    }

    fn control(&mut self, word: &[u8], number: Option<i64>) {
        let is_starred = mem::take(&mut self.is_starred);
        let (is_on, number) = (number != Some(0), number.unwrap_or(0));
        let (group, font) = (&mut self.group, u16::try_from(number).unwrap_or(u16::MAX));
        match word {
            _ if is_outside_body(word, is_starred) => group.destination = Destination::Skipped,
            b"*" => self.is_starred = true,
            b"fonttbl" => group.destination = Destination::FontTable,
            b"fldinst" => group.destination = Destination::FieldCode,
            b"shp" | b"do" if !group.format.is_seen() => group.destination = Destination::Skipped,
            b"shptxt" | b"dptxbxtext" => self.start_text_box(),
            b"sp" => group.destination = Destination::ShapeProperty,
            b"sn" => self.shape_property.clear(),
            // WordArt, and the shapes that LibreOffice draws, have their text as a property.
            b"sv" if self.shape_property.trim() == "gtextUNICODE" => self.start_text_box(),
            b"sv" => group.destination = Destination::Skipped,

            b"ansicpg" => self.fonts.default_encoding = fonts::code_page(number),
            b"fcharset" => self.fonts.set_charset(group.format.font, number),
            b"deff" => (self.default_font, group.format.font) = (font, font),
            b"uc" => group.substitutes = usize::try_from(number).ok(),
            // The number is signed, and wraps round to a UTF-16 code unit.
            b"u" => self.take_code_unit(number as u16),

            b"plain" => group.format = RtfFormat { font: self.default_font, ..Default::default() },
            b"f" => group.format.font = font,
            b"deleted" => group.format.deleted = is_on,
            b"mvf" => group.format.moved_away = is_on,
            b"v" => group.format.hidden = is_on,
            b"strike" | b"striked" => group.format.struck = is_on,

            b"tab" => self.write("\t"),
            b"~" | b"emspace" | b"enspace" | b"qmspace" => self.write(" "),
            b"_" => self.write("-"),
            b"endash" => self.write("–"),
            b"emdash" => self.write("—"),
            b"bullet" => self.write("•"),
            b"lquote" => self.write("‘"),
            b"rquote" => self.write("’"),
            b"ldblquote" => self.write("“"),
            b"rdblquote" => self.write("”"),

            _ if group.destination == Destination::Body => self.lay_out(word),
            _ => {}
        }
    }

    fn start_text_box(&mut self) {
        (self.group.destination, self.group.is_in_box) = (Destination::Body, true);
        self.shape_property.clear();
        self.body.lines(true).start_line();
    }

    fn lay_out(&mut self, word: &[u8]) {
        let is_removed = self.group.format.deleted || self.group.format.moved_away;
        let lines = self.body.lines(self.group.is_in_box);
        match word {
            b"par" | b"line" | b"sect" | b"page" | b"column" if !is_removed => lines.end_line(),
            b"intbl" if !lines.is_in_row() => lines.start_row(),
            b"cell" | b"nestcell" => lines.end_cell(),
            b"row" | b"nestrow" => lines.end_row(),
            _ => {}
        }
    }

    fn take_code_unit(&mut self, unit: u16) {
        self.substitutes_left = self.group.substitutes.unwrap_or(1);
        if (0xD800..0xDC00).contains(&unit) {
            self.high_surrogate = Some(unit);
        } else {
            let units: Vec<_> = self.high_surrogate.take().into_iter().chain([unit]).collect();
            self.write(&String::from_utf16_lossy(&units));
        }
    }

    fn decode_bytes(&mut self) {
        if !self.bytes.is_empty() {
            let bytes = mem::take(&mut self.bytes);
            let encoding = self.fonts.encoding(self.group.format.font);
            self.write(&encoding.decode_without_bom_handling(&bytes).0);
        }
    }

    fn write(&mut self, text: &str) {
        let format = self.group.format;
        match self.group.destination {
            Destination::Body if format.is_seen() => {
                let font = self.fonts.symbols.get(&format.font).copied();
                self.body.lines(self.group.is_in_box).push(text, font);
            }
            Destination::ShapeProperty => self.shape_property.push_str(text),
            Destination::FontTable => self.fonts.set_name(format.font, text),
            Destination::FieldCode if format.is_seen() => self.field_code.push_str(text),
            _ => {}
        }
    }
}

/// Whether a group that starts with this word is no part of the body. `is_starred` says that `\*`
/// came first, which tells a reader to skip the group unless it knows the word.
fn is_outside_body(word: &[u8], is_starred: bool) -> bool {
    match word {
        // Text boxes, equations, field codes and the ends of nested rows.
        b"shpinst" | b"shptxt" | b"do" | b"dptxbxtext" | b"moMath" | b"moMathPara" | b"fldinst"
        | b"nesttableprops" | b"cs" => false,
        // Tables of definitions.
        b"colortbl" | b"stylesheet" | b"info" | b"filetbl" | b"revtbl" | b"listtable"
        | b"listoverridetable" => true,
        // The margins, and entries for an index.
        b"header" | b"headerl" | b"headerr" | b"headerf" | b"footer" | b"footerl" | b"footerr"
        | b"footerf" | b"footnote" | b"annotation" | b"xe" | b"tc" => true,
        // Pictures.
        b"pict" | b"NeXTGraphic" | b"nonshppict" | b"mmathPict" => true,
        // Copies for older readers, a list's bullets and numbers among them.
        b"shprslt" | b"nonesttables" | b"listtext" | b"pntext" => true,
        // The properties of a part of an equation, such as `\moMathParaPr`.
        [b'm', .., b'P', b'r'] => true,
        _ => is_starred,
    }
}

/// The character that a field such as `SYMBOL 224 \f "Wingdings" \s 11` shows.
fn field_symbol(code: &str) -> Option<char> {
    let mut words = code.trim_start().strip_prefix("SYMBOL ")?.split_whitespace();
    let character = char::from_u32(words.next()?.parse().ok()?)?;
    Some(Font::named(code.split('"').nth(1).unwrap_or_default()).draws(character))
}
