//! XML, read from the top down. Names are matched without their prefixes.

use quick_xml::Reader;
use quick_xml::escape::{resolve_predefined_entity, unescape};
use quick_xml::events::{BytesStart, Event};

use super::{Damaged, OverLimit, Result};

/// Those who read an element call themselves for its children, so this bounds their stack.
const MAX_DEPTH: usize = 200;

/// A place in an XML document. It only moves forwards.
pub struct Xml<'a> {
    reader: Reader<&'a [u8]>,
    depth: usize,
}

pub struct XmlElement<'a> {
    tag: BytesStart<'a>,
    depth: usize,
}

impl<'a> Xml<'a> {
    /// Enters the root element, which must have this name.
    pub fn open(name: &str, source: &'a str) -> Result<(Self, XmlElement<'a>)> {
        let mut xml = Self { reader: Reader::from_str(source), depth: 0 };
        xml.reader.config_mut().expand_empty_elements = true;
        let root = xml.next_child(&XmlElement { tag: BytesStart::new(""), depth: 0 })?;
        Ok((xml, root.filter(|root| root.name() == name).ok_or(Damaged)?))
    }

    /// Enters the next child of `parent`, and skips what is left of the one before.
    pub fn next_child(&mut self, parent: &XmlElement) -> Result<Option<XmlElement<'a>>> {
        while self.depth >= parent.depth {
            if let Event::Start(tag) = self.next_event()?
                && self.depth == parent.depth + 1
            {
                return Ok(Some(XmlElement { tag, depth: self.depth }));
            }
        }
        Ok(None)
    }

    /// The text of the element that was just entered.
    pub fn text(&mut self) -> Result<String> {
        let mut text = String::new();
        loop {
            match self.next_event()? {
                Event::Text(piece) => text.push_str(&piece),
                Event::CData(piece) => text.push_str(&piece),
                Event::GeneralRef(name) => match name.resolve_char_ref() {
                    Ok(Some(character)) => text.push(character),
                    _ => text.push_str(resolve_predefined_entity(&name).ok_or(Damaged)?),
                },
                Event::Start(_) => return Err(Damaged),
                Event::End(_) => return Ok(text),
                _ => {}
            }
        }
    }

    fn next_event(&mut self) -> Result<Event<'a>> {
        let event = self.reader.read_event().map_err(|_| Damaged)?;
        match event {
            Event::Start(_) => self.depth += 1,
            Event::End(_) => self.depth = self.depth.checked_sub(1).ok_or(Damaged)?,
            Event::Eof => return Err(Damaged),
            _ => {}
        }
        if self.depth > MAX_DEPTH {
            Err(OverLimit(MAX_DEPTH, "nested elements"))
        } else {
            Ok(event)
        }
    }
}

impl XmlElement<'_> {
    pub fn name(&self) -> &str {
        self.tag.local_name().into_inner()
    }

    pub fn attribute(&self, name: &str) -> Option<String> {
        let mut attributes = self.tag.attributes();
        // The check for duplicates compares each attribute with all the others.
        let mut sound = attributes.with_checks(false).map_while(|it| it.ok());
        let found = sound.find(|attribute| attribute.key.local_name().into_inner() == name)?;
        Some(unescape(&found.value).ok()?.into_owned())
    }
}
