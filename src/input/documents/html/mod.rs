//! The text that a browser would show.
//!
//! No tree is built: the standard's way of mending misnested tags takes quadratic time. Scripts
//! are not run. If a word processor saved its notes or deletions as ordinary text, they are read.

mod canvas;
mod css;
mod open;
mod tag;

use std::borrow::Cow;
use std::mem;

use html5gum::emitters::callback::{CallbackEmitter, CallbackEvent};
use html5gum::{Span, Tokenizer};

use super::body::Lines;
use super::format::{Font, Format};
use super::{OverLimit, Result};
use css::Sheet;
use open::{HtmlElement, OpenElements};
use tag::{Tag, TagRole};

pub fn text(bytes: &[u8]) -> Result<String> {
    let page = String::from_utf8_lossy(bytes);
    let page = canvas::with_title_marked(&page).map_or(page, Cow::Owned);
    let mut reader = HtmlReader::default();
    let mut emitter =
        CallbackEmitter::new(|event: CallbackEvent, _: Span<()>| reader.take(event).err());
    // The text of `<script>` and its kin is not markup.
    emitter.naively_switch_states(true);
    let error = Tokenizer::new_with_emitter(page.as_ref(), emitter).flatten().next();
    error.map_or(Ok(reader.lines.finish()), Err)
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
    fn take(&mut self, event: CallbackEvent) -> Result<()> {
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
            CallbackEvent::CloseStartTag { self_closing } => self.start(self_closing)?,
            CallbackEvent::EndTag { name } => self.end(&Tag::new(&text(name)).name),
            CallbackEvent::String { value } => self.write(&text(value))?,
            _ => {}
        }
        Ok(())
    }

    fn start(&mut self, is_self_closing: bool) -> Result<()> {
        let tag = mem::take(&mut self.tag);
        let (ended, containers) = tag::ended_by(&tag.name);
        if let Some(depth) = ended.iter().filter_map(|name| self.open.find(name, containers)).min()
        {
            self.close_from(depth);
        }
        let (own, parent) = (tag.style(), self.open.style());
        // Nothing inside hidden or struck text can undo that.
        let (hidden, struck) = (own.hidden.max(parent.hidden), own.struck.max(parent.struck));
        let style = Format { hidden, struck, ..own.over(parent) };
        if !style.is_hidden() {
            match (tag.name.as_str(), tag::role(&tag.name)) {
                ("br", _) => self.lines.end_line(),
                // 2³ is not 23.
                ("sup", _) if style.is_seen() => self.lines.push("^", None),
                (_, TagRole::Block) => self.lines.start_line(),
                (_, TagRole::Row) => self.lines.start_row(),
                (_, TagRole::Inline | TagRole::Cell) => {}
            }
        }
        if is_self_closing || tag::VOID.contains(&tag.name.as_str()) {
            return Ok(());
        }
        self.open.push(HtmlElement { name: tag.name, style })
    }

    fn end(&mut self, name: &str) {
        let is_shown = !self.open.style().is_hidden();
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
                _ if element.style.is_hidden() => {}
                TagRole::Inline => {}
                TagRole::Block => self.lines.start_line(),
                TagRole::Row => self.lines.end_row(),
                TagRole::Cell => self.lines.end_cell(),
            }
        }
    }

    fn write(&mut self, text: &str) -> Result<()> {
        if self.open.innermost().is_some_and(|element| element.name == "style") {
            return self.sheet.read(text);
        }
        let style = self.open.style();
        let (font, keeps_lines) = (style.font, style.keeps_lines == Some(true));
        if !style.is_seen() {
            if !style.is_hidden() && keeps_lines && text.contains('\n') {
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
