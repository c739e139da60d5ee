//! What a start tag means for the text inside it.

use super::css::{self, Sheet};
use super::{Font, TextFormat};

/// The elements that never have content, or an end tag.
pub const VOID: [&str; 13] = [
    "area", "base", "br", "col", "embed", "hr", "img", "input", "link", "meta", "source", "track",
    "wbr",
];

/// How an element lays out its text.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum TagRole {
    Inline,
    Block,
    Row,
    Cell,
}

pub fn role(name: &str) -> TagRole {
    match name {
        "table" | "tr" => TagRole::Row,
        "td" | "th" => TagRole::Cell,
        "address" | "article" | "aside" | "blockquote" | "caption" | "center" | "dd"
        | "details" | "div" | "dl" | "dt" | "fieldset" | "figcaption" | "figure" | "footer"
        | "form" | "h1" | "h2" | "h3" | "h4" | "h5" | "h6" | "header" | "hr" | "li" | "main"
        | "nav" | "ol" | "option" | "p" | "pre" | "section" | "summary" | "textarea" | "ul"
        | "xmp" => TagRole::Block,
        _ => TagRole::Inline,
    }
}

/// End tags may be left out. This gives the elements that such a start tag ends, and the
/// containers beyond which it does not look for them.
pub fn ended_by(name: &str) -> (&'static [&'static str], &'static [&'static str]) {
    match name {
        "li" => (&["li", "p"], &["ol", "ul", "table"]),
        "dd" | "dt" => (&["dd", "dt", "p"], &["dl", "table"]),
        "td" | "th" => (&["td", "th"], &["table"]),
        "tr" => (&["tr", "td", "th"], &["table"]),
        "tbody" | "tfoot" => (&["thead", "tbody", "tr"], &["table"]),
        _ if role(name) != TagRole::Inline => (&["p"], &["table"]),
        _ => (&[], &[]),
    }
}

/// A start tag, with the few attributes that matter.
#[derive(Default)]
pub struct Tag {
    pub name: String,
    /// In the order of the cascade: each outranks those before.
    by_attributes: TextFormat,
    by_class: TextFormat,
    by_id: TextFormat,
    inline: TextFormat,
}

impl Tag {
    pub fn new(name: &str) -> Self {
        // No name that matters is longer, and each class is looked up together with the name.
        Self { name: name.chars().take(64).collect(), ..Self::default() }
    }

    pub fn set_attribute(&mut self, attribute: &str, value: &str, sheet: &Sheet) {
        let format_of = |selector: String| sheet.format(&self.name, &selector);
        match attribute {
            "hidden" => self.by_attributes.hidden = Some(true),
            "face" => self.by_attributes.font = Some(Font::named(value)),
            "class" => {
                let own = value.split_ascii_whitespace().map(|it| format_of(format!(".{it}")));
                self.by_class = own.fold(self.by_class, |earlier, later| later.over(earlier));
            }
            "id" => self.by_id = format_of(format!("#{value}")),
            "style" => self.inline = css::parse(value),
            _ => {}
        }
    }

    pub fn format(&self) -> TextFormat {
        let mut format = self.inline.over(self.by_id).over(self.by_class).over(self.by_attributes);
        match self.name.as_str() {
            "annotation" | "datalist" | "iframe" | "noembed" | "noscript" | "rt" | "script"
            | "style" | "template" | "title" => format.hidden = Some(true),
            "del" | "s" | "strike" => format.struck = Some(true),
            "pre" | "textarea" | "xmp" => format.keeps_lines = Some(true),
            _ => {}
        }
        format
    }
}
