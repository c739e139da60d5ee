//! XML, read from the top down. Names are matched without their prefixes.

use quick_xml::Reader;
use quick_xml::escape::{resolve_predefined_entity, unescape};
use quick_xml::events::{BytesStart, Event};

use super::{Damaged, OverLimit, Result};

/// Those who read an element call themselves for its children, so this bounds their stack.
const MAX_DEPTH: usize = 200;

/// A place in an XML document. After [`Xml::next_child`] has given an element, the place is inside
/// it, and the caller reads to its end: by `next_child` until there is none, `text` or `skip`.
pub struct Xml<'a> {
    reader: Reader<&'a [u8]>,
    depth: usize,
}

pub struct XmlElement<'a>(BytesStart<'a>);

impl<'a> Xml<'a> {
    /// The place just inside the root element, which must have this name.
    pub fn inside(root: &str, source: &'a str) -> Result<Self> {
        let mut reader = Reader::from_str(source);
        reader.config_mut().expand_empty_elements = true;
        let mut xml = Self { reader, depth: 0 };
        match xml.next_child()? {
            Some(element) if element.name() == root => Ok(xml),
            _ => Err(Damaged),
        }
    }

    /// Enters the current element's next child, or leaves the element if there is none.
    pub fn next_child(&mut self) -> Result<Option<XmlElement<'a>>> {
        loop {
            match self.next_event()? {
                Event::Start(start) => return Ok(Some(XmlElement(start))),
                Event::End(_) => return Ok(None),
                _ => {}
            }
        }
    }

    /// The next child, whose content is skipped.
    pub fn next_leaf(&mut self) -> Result<Option<XmlElement<'a>>> {
        self.next_child()?.map(|child| self.skip().and(Ok(child))).transpose()
    }

    /// Leaves the current element, and returns its text.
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

    /// Leaves the current element.
    pub fn skip(&mut self) -> Result<()> {
        while self.next_leaf()?.is_some() {}
        Ok(())
    }

    fn next_event(&mut self) -> Result<Event<'a>> {
        let event = self.reader.read_event().map_err(|_| Damaged)?;
        match event {
            Event::Start(_) if self.depth == MAX_DEPTH => {
                return Err(OverLimit(MAX_DEPTH, "nested elements"));
            }
            Event::Start(_) => self.depth += 1,
            Event::End(_) => self.depth = self.depth.checked_sub(1).ok_or(Damaged)?,
            Event::Eof => return Err(Damaged),
            _ => {}
        }
        Ok(event)
    }
}

impl XmlElement<'_> {
    pub fn name(&self) -> &str {
        self.0.local_name().into_inner()
    }

    pub fn attribute(&self, name: &str) -> Option<String> {
        let mut attributes = self.0.attributes();
        // The check for duplicates compares each attribute with all the others.
        let mut sound = attributes.with_checks(false).map_while(|it| it.ok());
        let found = sound.find(|attribute| attribute.key.local_name().into_inner() == name)?;
        Some(unescape(&found.value).ok()?.into_owned())
    }
}
