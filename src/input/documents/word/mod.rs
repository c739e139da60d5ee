//! The body of a .docx file, with every tracked change accepted.
//!
//! Comments, headers, footers and notes are parts of their own, which are not opened.

mod package;
mod styles;
mod xml;

use super::body::Body;
use super::format::{Font, Format};
use super::{Damaged, MAX_DOCUMENT_BYTES, OverLimit, Result, Unread};
use styles::{RunProperties, Styles};
use xml::{Xml, XmlElement};

pub fn text(bytes: &[u8]) -> Result<String> {
    let (document, styles) = package::parts(bytes)?;
    let mut reader = WordReader {
        xml: Xml::inside("document", &document)?,
        styles: styles.as_deref().map(Styles::read).transpose()?.unwrap_or_default(),
        fields: Fields::default(),
        body: Body::default(),
    };
    reader.children(XmlScope::default())?;
    // A field's code that never ends would have swallowed the rest of the text.
    if reader.fields.is_in_code() { Err(Damaged) } else { Ok(reader.body.finish()) }
}

/// What holds inside an element. Its first child, if that lists properties, can change it.
#[derive(Clone, Copy, Default)]
struct XmlScope {
    is_in_box: bool,
    paragraph_style: Format,
    format: Format,
    /// The paragraph's mark was deleted, so its text runs on into the next.
    runs_on: bool,
    /// The element is a deleted row or cell, or a hidden shape.
    is_gone: bool,
}

struct WordReader<'a> {
    xml: Xml<'a>,
    styles: Styles,
    fields: Fields,
    body: Body,
}

impl WordReader<'_> {
    /// Reads to the end of the current element, and returns the scope as its properties left it.
    fn children(&mut self, mut scope: XmlScope) -> Result<XmlScope> {
        while let Some(child) = self.xml.next_child()? {
            if scope.is_gone {
                self.xml.skip()?;
            } else {
                self.element(&child, &mut scope)?;
            }
        }
        Ok(scope)
    }

    fn element(&mut self, element: &XmlElement, scope: &mut XmlScope) -> Result<()> {
        let is_in_box = scope.is_in_box;
        match element.name() {
            "p" => {
                if !self.children(XmlScope { is_in_box, ..XmlScope::default() })?.runs_on {
                    self.body.lines(is_in_box).end_line();
                }
            }
            "tr" => {
                self.body.lines(is_in_box).start_row();
                self.children(*scope)?;
                self.body.lines(is_in_box).end_row();
            }
            "tc" => {
                if !self.children(*scope)?.is_gone {
                    self.body.lines(is_in_box).end_cell();
                }
            }
            "t" => {
                let text = self.xml.text()?;
                self.write(&text, scope.format.font, scope);
            }
            "pPr" => self.paragraph_properties(scope)?,
            "rPr" => {
                let run = RunProperties::read(&mut self.xml)?;
                scope.format = self.styles.format_of_run(&run, scope.paragraph_style);
            }
            "trPr" | "tcPr" => {
                while let Some(property) = self.xml.next_leaf()? {
                    scope.is_gone |= matches!(property.name(), "del" | "cellDel");
                }
            }
            "drawing" | "pict" | "object" => {
                let is_gone = !scope.format.is_seen();
                self.children(XmlScope { is_in_box: true, is_gone, ..XmlScope::default() })?;
            }
            // The same content in several forms, the newest first.
            "AlternateContent" => {
                if self.xml.next_child()?.is_some() {
                    self.children(*scope)?;
                    self.xml.skip()?;
                }
            }
            // `rt` is the small print that says how to pronounce a word.
            "del" | "moveFrom" | "rt" => self.xml.skip()?,
            "altChunk" | "subDoc" => {
                return Err(Unread("part of its text is in another file"));
            }
            _ => {
                self.mark(element, scope);
                self.children(*scope)?;
            }
        }
        Ok(())
    }

    /// Acts on an element that has its meaning in its name and attributes, if this is one.
    fn mark(&mut self, element: &XmlElement, scope: &mut XmlScope) {
        match element.name() {
            "tab" | "ptab" => self.write("\t", None, scope),
            "noBreakHyphen" => self.write("-", None, scope),
            "br" | "cr" => self.body.lines(scope.is_in_box).end_line(),
            "sym" | "symEx" => {
                let font = element.attribute("font").as_deref().map(Font::named);
                let code =
                    element.attribute("char").and_then(|hex| u32::from_str_radix(&hex, 16).ok());
                let symbol = code.and_then(char::from_u32).unwrap_or(char::REPLACEMENT_CHARACTER);
                self.write(&symbol.to_string(), font, scope);
            }
            // WordArt.
            "textpath" => {
                self.write(&element.attribute("string").unwrap_or_default(), None, scope);
                self.body.lines(scope.is_in_box).start_line();
            }
            "fldChar" => self.fields.pass(element.attribute("fldCharType").as_deref()),
            "docPr" => {
                scope.is_gone =
                    matches!(element.attribute("hidden").as_deref(), Some("1" | "true"));
            }
            _ => {}
        }
    }

    fn paragraph_properties(&mut self, scope: &mut XmlScope) -> Result<()> {
        while let Some(property) = self.xml.next_child()? {
            match property.name() {
                "rPr" => scope.runs_on = RunProperties::read(&mut self.xml)?.is_deleted,
                "pStyle" => {
                    scope.paragraph_style =
                        self.styles.format(property.attribute("val").as_deref());
                    scope.format = scope.paragraph_style;
                    self.xml.skip()?;
                }
                _ => self.xml.skip()?,
            }
        }
        Ok(())
    }

    fn write(&mut self, text: &str, font: Option<Font>, scope: &XmlScope) {
        if scope.format.is_seen() && !self.fields.is_in_code() {
            self.body.lines(scope.is_in_box).push(text, font);
        }
    }
}

/// The open fields. Each has a code, which is not shown and may hold other fields, and then a result.
#[derive(Default)]
struct Fields {
    open: usize,
    /// The depth of the outermost field whose code has not ended.
    code_depth: Option<usize>,
}

impl Fields {
    fn pass(&mut self, mark: Option<&str>) {
        if mark == Some("begin") {
            self.open += 1;
            self.code_depth.get_or_insert(self.open);
            return;
        }
        if self.code_depth == Some(self.open) {
            self.code_depth = None;
        }
        if mark == Some("end") {
            self.open = self.open.saturating_sub(1);
        }
    }

    fn is_in_code(&self) -> bool {
        self.code_depth.is_some()
    }
}
