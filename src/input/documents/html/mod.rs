//! The text that a browser would show.
//!
//! No tree is built: the standard's way of mending misnested tags takes quadratic time. Scripts
//! are not run. If a word processor saved its notes or deletions as ordinary text, they are read.

mod canvas;
mod css;
mod tag;

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::mem;

use html5gum::emitters::callback::{CallbackEmitter, CallbackEvent};
use html5gum::{Span, Tokenizer};

use super::body::PlainText;
use super::format::{Font, TextFormat};
use super::{OverLimit, Result};
use css::Sheet;
use tag::{Tag, TagRole};

const MAX_DEPTH: usize = 100_000;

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
    /// Each open element's name, and its format with what it inherits.
    open: Vec<(String, TextFormat)>,
    /// For each name, the depths at which it is open, so that `open` is never searched.
    depths: BTreeMap<String, Vec<usize>>,
    lines: PlainText,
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
            CallbackEvent::CloseStartTag { self_closing } => self.start(self_closing),
            CallbackEvent::EndTag { name } => self.end(&Tag::new(&text(name)).name),
            CallbackEvent::String { value } => match self.open.last() {
                Some((name, _)) if name == "style" => self.sheet.read(&text(value))?,
                _ => self.write(&text(value)),
            },
            _ => {}
        }
        if self.open.len() > MAX_DEPTH {
            Err(OverLimit(MAX_DEPTH, "nested elements"))
        } else {
            Ok(())
        }
    }

    /// The format that text has here.
    fn format(&self) -> TextFormat {
        self.open.last().map(|&(_, format)| format).unwrap_or_default()
    }

    /// The depth of the innermost element with this name, unless one of the `containers` is inside it.
    fn find(&self, name: &str, containers: &[&str]) -> Option<usize> {
        let depth_of = |name: &str| self.depths.get(name)?.last().copied();
        depth_of(name).filter(|&depth| containers.iter().all(|name| depth_of(name) <= Some(depth)))
    }

    fn start(&mut self, is_self_closing: bool) {
        let tag = mem::take(&mut self.tag);
        let (ended, containers) = tag::ended_by(&tag.name);
        if let Some(depth) = ended.iter().filter_map(|name| self.find(name, containers)).min() {
            self.close_from(depth, true);
        }
        let (own, parent) = (tag.format(), self.format());
        // Nothing inside hidden or struck text can undo that.
        let (hidden, struck) = (own.hidden.max(parent.hidden), own.struck.max(parent.struck));
        let format = TextFormat { hidden, struck, ..own.over(parent) };
        match (tag.name.as_str(), tag::role(&tag.name)) {
            _ if format.is_hidden() => {}
            ("br", _) => self.lines.end_line(),
            // 2³ is not 23.
            ("sup", _) if format.is_seen() => self.lines.push("^", None),
            (_, TagRole::Block) => self.lines.start_line(),
            (_, TagRole::Row) => self.lines.start_row(),
            (_, TagRole::Inline | TagRole::Cell) => {}
        }
        if !is_self_closing && !tag::VOID.contains(&tag.name.as_str()) {
            self.depths.entry(tag.name.clone()).or_default().push(self.open.len());
            self.open.push((tag.name, format));
        }
    }

    fn end(&mut self, name: &str) {
        let role = tag::role(name);
        // In `<b><p>one</b> line</p>`, the line goes on.
        let ends_lines = role != TagRole::Inline || matches!(name, "thead" | "tbody" | "tfoot");
        match self.find(name, &["table"]) {
            Some(depth) => self.close_from(depth, ends_lines),
            None if self.format().is_hidden() => {}
            None if role == TagRole::Block => self.lines.start_line(),
            None if name == "br" => self.lines.end_line(),
            None => {}
        }
    }

    /// Closes the element at this depth, and all those inside it.
    fn close_from(&mut self, depth: usize, ends_lines: bool) {
        for (name, format) in self.open.drain(depth..).rev() {
            match tag::role(&name) {
                _ if format.is_hidden() || !ends_lines => {}
                TagRole::Inline => {}
                TagRole::Block => self.lines.start_line(),
                TagRole::Row => self.lines.end_row(),
                TagRole::Cell => self.lines.end_cell(),
            }
            match self.depths.get_mut(&name) {
                Some(depths) if depths.len() > 1 => _ = depths.pop(),
                _ => _ = self.depths.remove(&name),
            }
        }
    }

    fn write(&mut self, text: &str) {
        let format = self.format();
        let keeps_lines = format.keeps_lines == Some(true);
        if format.is_seen() && keeps_lines {
            self.lines.push(text, format.font);
        } else if format.is_seen() {
            for (index, word) in text.split(|it: char| it.is_ascii_whitespace()).enumerate() {
                if index > 0 {
                    self.lines.separate_words();
                }
                self.lines.push(word, format.font);
            }
        } else if !format.is_hidden() && keeps_lines && text.contains('\n') {
            self.lines.start_line();
        }
    }
}
