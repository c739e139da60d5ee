//! The text that a browser would show.
//!
//! No tree is built: the standard's way of mending misnested tags takes quadratic time.

mod canvas;
mod css;
mod open;
mod tag;
#[cfg(test)]
mod tests;

use std::borrow::Cow;
use std::mem;

use html5gum::emitters::callback::{CallbackEmitter, CallbackEvent};
use html5gum::{Span, Tokenizer};

use super::Flaw;
use super::body::Lines;
use super::font::Font;
use css::{CssStyle, Sheet};
use open::{HtmlElement, OpenElements};
use tag::{Tag, TagRole};

pub fn text(bytes: &[u8]) -> Result<String, Flaw> {
    let page = String::from_utf8_lossy(bytes);
    let page = canvas::with_title_marked(&page).map_or(page, Cow::Owned);
    let mut reader = HtmlReader::default();
    let mut emitter =
        CallbackEmitter::new(|event: CallbackEvent, _: Span<()>| reader.take(event).err());
    // The text of `<script>` and its kin is not markup.
    emitter.naively_switch_states(true);
    let first_flaw = Tokenizer::new_with_emitter(page.as_ref(), emitter).flatten().next();
    match first_flaw {
        Some(flaw) => Err(flaw),
        None => Ok(reader.lines.finish()),
    }
}

#[derive(Default)]
struct HtmlReader {
    sheet: Sheet,
    /// The start tag and the attribute that are being read.
    tag: Tag,
    attribute: String,
    open: OpenElements,
    lines: Lines,
}

impl HtmlReader {
    fn take(&mut self, event: CallbackEvent) -> Result<(), Flaw> {
        let text = String::from_utf8_lossy;
        match event {
            CallbackEvent::OpenStartTag { name } => self.tag = Tag::new(&text(name)),
            CallbackEvent::AttributeName { name } => {
                self.attribute = text(name).into_owned();
                // An empty value has no event of its own.
                self.tag.set_attribute(&self.attribute, "", &self.sheet);
            }
            CallbackEvent::AttributeValue { value } => {
                self.tag.set_attribute(&self.attribute, &text(value), &self.sheet);
            }
            CallbackEvent::CloseStartTag { self_closing } => {
                let tag = mem::take(&mut self.tag);
                self.start(tag, self_closing)?;
            }
            CallbackEvent::EndTag { name } => self.end(&Tag::new(&text(name)).name),
            CallbackEvent::String { value } => self.write(&text(value))?,
            _ => {}
        }
        Ok(())
    }

    fn start(&mut self, tag: Tag, is_self_closing: bool) -> Result<(), Flaw> {
        let (ended, containers) = tag::ended_by(&tag.name);
        if let Some(depth) = ended.iter().filter_map(|name| self.open.find(name, containers)).min()
        {
            self.close_from(depth);
        }
        let style = inherit(tag.style(), self.open.style());
        if style.hidden != Some(true) {
            match (tag.name.as_str(), tag::role(&tag.name)) {
                ("br", _) => self.lines.end_line(),
                // 2³ is not 23.
                ("sup", _) if style.struck != Some(true) => self.lines.push("^", Font::Ordinary),
                (_, TagRole::Block) => self.lines.start_line(),
                (_, TagRole::Row) => self.lines.start_row(),
                (_, TagRole::Inline | TagRole::Cell) => {}
            }
        }
        if is_self_closing || tag::is_void(&tag.name) {
            return Ok(());
        }
        self.open.push(HtmlElement { name: tag.name, style })
    }

    fn end(&mut self, name: &str) {
        let is_shown = self.open.style().hidden != Some(true);
        match (self.open.find(name, &["table"]), tag::role(name)) {
            // In `<b><p>one</b> line</p>`, the line goes on.
            (Some(depth), TagRole::Inline) if !matches!(name, "thead" | "tbody" | "tfoot") => {
                while self.open.pop_from(depth).is_some() {}
            }
            (Some(depth), _) => self.close_from(depth),
            (None, TagRole::Block) if is_shown => self.lines.start_line(),
            (None, _) if is_shown && name == "br" => self.lines.end_line(),
            (None, _) => {}
        }
    }

    fn close_from(&mut self, depth: usize) {
        while let Some(element) = self.open.pop_from(depth) {
            match tag::role(&element.name) {
                _ if element.style.hidden == Some(true) => {}
                TagRole::Inline => {}
                TagRole::Block => self.lines.start_line(),
                TagRole::Row => self.lines.end_row(),
                TagRole::Cell => self.lines.end_cell(),
            }
        }
    }

    fn write(&mut self, text: &str) -> Result<(), Flaw> {
        if self.open.innermost().is_some_and(|element| element.name == "style") {
            return self.sheet.read(text);
        }
        let style = self.open.style();
        let (font, keeps_lines) = (style.font.unwrap_or_default(), style.keeps_lines == Some(true));
        if style.hidden == Some(true) {
            return Ok(());
        }
        if style.struck == Some(true) {
            if keeps_lines && text.contains('\n') {
                self.lines.start_line();
            }
        } else if keeps_lines {
            self.lines.push(text, font);
        } else {
            for (index, word) in text.split(|it: char| it.is_ascii_whitespace()).enumerate() {
                if index > 0 {
                    self.lines.separate_words();
                }
                self.lines.push(word, font);
            }
        }
        Ok(())
    }
}

/// An element's style inside its parent. Nothing inside hidden or struck text can undo that.
fn inherit(own: CssStyle, parent: CssStyle) -> CssStyle {
    CssStyle {
        hidden: own.hidden.max(parent.hidden),
        struck: own.struck.max(parent.struck),
        ..own.over(parent)
    }
}
