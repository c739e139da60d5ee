//! The body of a .docx file, with every tracked change accepted.
//!
//! The file is a zip of parts. Those with comments, headers, footers, notes and pictures are never
//! unpacked.

mod styles;
mod xml;

use std::io::Cursor;

use super::body::Body;
use super::format::{Font, TextFormat};
use super::{Damaged, MAX_DOCUMENT_BYTES, OverLimit, Result, Unread};
use crate::input::first_bytes;
use styles::{Properties, Styles};
use xml::{Xml, XmlElement};

type Package<'a> = zip::ZipArchive<Cursor<&'a [u8]>>;

pub fn text(bytes: &[u8]) -> Result<String> {
    let package = &mut Package::new(Cursor::new(bytes)).map_err(|_| Damaged)?;
    // Word on the web calls it `word/document2.xml`.
    let main = related_part(package, "", "/officeDocument")?.ok_or(Damaged)?;
    let styles = related_part(package, &main, "/styles")?;
    let styles = styles.map_or(Ok(None), |path| unpack(package, &path))?;
    let styles = styles.as_deref().map(Styles::read).transpose()?.unwrap_or_default();
    let document = unpack(package, &main)?.ok_or(Damaged)?;
    let (xml, root) = Xml::open("document", &document)?;
    let mut reader = WordReader { xml, styles, field_depth: 0, body: Body::default() };
    reader.children(&root, XmlScope::default())?;
    // A field's code that never ends would have swallowed the rest of the text.
    if reader.field_depth > 0 { Err(Damaged) } else { Ok(reader.body.finish()) }
}

/// The XML of the part at this path, if there is one.
fn unpack(package: &mut Package, path: &str) -> Result<Option<String>> {
    let Some(index) = package.index_for_name(path) else { return Ok(None) };
    let part = package.by_index(index).map_err(|_| Damaged)?;
    let bytes = first_bytes(part, MAX_DOCUMENT_BYTES as u64 + 1).map_err(|_| Damaged)?;
    if bytes.len() > MAX_DOCUMENT_BYTES {
        return Err(OverLimit(MAX_DOCUMENT_BYTES >> 20, "MiB of XML when unpacked"));
    }
    // A byte order mark makes this UTF-16, which the format also allows.
    let (xml, _, is_malformed) = encoding_rs::UTF_8.decode(&bytes);
    if is_malformed { Err(Damaged) } else { Ok(Some(xml.into_owned())) }
}

/// The path of the part that has this role for `source`, which is "" for the package itself.
fn related_part(package: &mut Package, source: &str, role: &str) -> Result<Option<String>> {
    let (folder, name) = source.split_at(source.rfind('/').map_or(0, |slash| slash + 1));
    let Some(list) = unpack(package, &format!("{folder}_rels/{name}.rels"))? else {
        return Ok(None);
    };
    let (mut xml, root) = Xml::open("Relationships", &list)?;
    while let Some(relation) = xml.next_child(&root)? {
        if relation.attribute("Type").is_some_and(|uri| uri.ends_with(role)) {
            let target = relation.attribute("Target").ok_or(Damaged)?;
            let relative = format!("{folder}{}", target.trim_start_matches("./"));
            return Ok(Some(target.strip_prefix('/').map_or(relative, String::from)));
        }
    }
    Ok(None)
}

/// What holds inside an element. Its first child, if that lists properties, can change it.
#[derive(Clone, Copy, Default)]
struct XmlScope {
    is_in_box: bool,
    paragraph_style: TextFormat,
    format: TextFormat,
    /// The paragraph's mark was deleted, so its text runs on into the next.
    runs_on: bool,
    /// The element is a deleted row or cell, or a hidden shape.
    is_gone: bool,
}

struct WordReader<'a> {
    xml: Xml<'a>,
    styles: Styles,
    /// A field has a code, which is not shown and may hold other fields, and then a result. This is
    /// 1 in a code, and one more for each field that is open inside it.
    field_depth: usize,
    body: Body,
}

impl WordReader<'_> {
    /// Reads what an element holds, and returns the scope as its properties left it.
    fn children(&mut self, parent: &XmlElement, mut scope: XmlScope) -> Result<XmlScope> {
        while !scope.is_gone
            && let Some(child) = self.xml.next_child(parent)?
        {
            self.element(&child, &mut scope)?;
        }
        Ok(scope)
    }

    fn element(&mut self, element: &XmlElement, scope: &mut XmlScope) -> Result<()> {
        let is_in_box = scope.is_in_box;
        match element.name() {
            "p" => {
                if !self.children(element, XmlScope { is_in_box, ..XmlScope::default() })?.runs_on {
                    self.body.lines(is_in_box).end_line();
                }
            }
            "tr" => {
                self.body.lines(is_in_box).start_row();
                self.children(element, *scope)?;
                self.body.lines(is_in_box).end_row();
            }
            "tc" => {
                if !self.children(element, *scope)?.is_gone {
                    self.body.lines(is_in_box).end_cell();
                }
            }
            "drawing" | "pict" | "object" => {
                let is_gone = !scope.format.is_seen();
                self.children(
                    element,
                    XmlScope { is_in_box: true, is_gone, ..XmlScope::default() },
                )?;
            }
            // The same content in several forms, the newest first.
            "AlternateContent" => {
                if let Some(newest) = self.xml.next_child(element)? {
                    self.children(&newest, *scope)?;
                }
            }

            "pPr" => {
                let paragraph = Properties::read(&mut self.xml, element)?;
                scope.paragraph_style = self.styles.format(&paragraph);
                (scope.format, scope.runs_on) = (scope.paragraph_style, paragraph.is_deleted);
            }
            "rPr" => {
                let run = Properties::read(&mut self.xml, element)?;
                scope.format = self.styles.format_of_run(&run, scope.paragraph_style);
            }
            "trPr" | "tcPr" => scope.is_gone = Properties::read(&mut self.xml, element)?.is_deleted,
            "docPr" => {
                scope.is_gone = matches!(element.attribute("hidden").as_deref(), Some("1" | "true"))
            }
            "fldChar" => match (element.attribute("fldCharType").as_deref(), self.field_depth) {
                (Some("begin"), _) => self.field_depth += 1,
                (Some("end"), 2..) | (_, 1) => self.field_depth -= 1,
                _ => {}
            },

            "t" => {
                let text = self.xml.text()?;
                self.write(&text, scope.format.font, scope);
            }
            "tab" | "ptab" => self.write("\t", None, scope),
            "noBreakHyphen" => self.write("-", None, scope),
            "br" | "cr" => self.body.lines(is_in_box).end_line(),
            "sym" | "symEx" => {
                let font = element.attribute("font").as_deref().map(Font::named);
                let code = u32::from_str_radix(&element.attribute("char").unwrap_or_default(), 16);
                let symbol = code.ok().and_then(char::from_u32).unwrap_or('\u{fffd}');
                self.write(&symbol.to_string(), font, scope);
            }
            // WordArt.
            "textpath" => {
                self.write(&element.attribute("string").unwrap_or_default(), None, scope);
                self.body.lines(is_in_box).start_line();
            }

            // `rt` is the small print that says how to pronounce a word.
            "del" | "moveFrom" | "rt" => {}
            "altChunk" | "subDoc" => return Err(Unread("part of its text is in another file")),
            _ => _ = self.children(element, *scope)?,
        }
        Ok(())
    }

    fn write(&mut self, text: &str, font: Option<Font>, scope: &XmlScope) {
        if scope.format.is_seen() && self.field_depth == 0 {
            self.body.lines(scope.is_in_box).push(text, font);
        }
    }
}
