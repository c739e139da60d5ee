//! The formats of a Word document's styles, and of a run of text.

use std::collections::BTreeMap;
use std::iter::successors;

use super::xml::Xml;
use super::{Font, Format, Result};

/// How many styles in a row can be based on each other. It also ends a circle of them.
const MAX_ANCESTORS: usize = 32;

/// The children of a `w:rPr`.
#[derive(Default)]
pub struct RunProperties {
    style: Option<String>,
    format: Format,
    /// Only a paragraph's mark says so here. Deleted text is wrapped in an element instead.
    pub is_deleted: bool,
}

impl RunProperties {
    pub fn read(xml: &mut Xml) -> Result<Self> {
        let mut run = Self::default();
        while let Some(property) = xml.next_leaf()? {
            let value = property.attribute("val");
            let is_on = !matches!(value.as_deref(), Some("0" | "false" | "off"));
            match property.name() {
                "rStyle" => run.style = value,
                "vanish" => run.format.hidden = Some(is_on),
                "strike" => run.format.struck = Some(is_on),
                "dstrike" => run.format.double_struck = Some(is_on),
                "rFonts" => {
                    let name = property.attribute("hAnsi").or_else(|| property.attribute("ascii"));
                    run.format.font = name.as_deref().map(Font::named);
                }
                "del" | "moveFrom" => run.is_deleted = true,
                _ => {}
            }
        }
        Ok(run)
    }
}

/// Each style's format, with what it inherits.
#[derive(Default)]
pub struct Styles {
    places: BTreeMap<String, usize>,
    formats: Vec<Format>,
}

impl Styles {
    pub fn read(source: &str) -> Result<Self> {
        let (mut places, mut own, mut parents) = (BTreeMap::new(), Vec::new(), Vec::new());
        let mut xml = Xml::inside("styles", source)?;
        while let Some(style) = xml.next_child()? {
            let (format, parent) = read_style(&mut xml)?;
            if let Some(id) = style.attribute("styleId") {
                places.insert(id, own.len());
                own.push(format);
                parents.push(parent);
            }
        }
        let parents: Vec<_> = parents.into_iter().map(|id| places.get(&id?).copied()).collect();
        let inherited = |style| {
            let line = successors(Some(style), |&child| parents[child]).take(MAX_ANCESTORS);
            line.map(|place| own[place]).fold(Format::default(), Format::over)
        };
        Ok(Self { formats: (0..own.len()).map(inherited).collect(), places })
    }

    pub fn format(&self, id: Option<&str>) -> Format {
        let place = id.and_then(|id| self.places.get(id));
        place.map(|&place| self.formats[place]).unwrap_or_default()
    }

    /// The format of a run in a paragraph whose style has the format `paragraph`.
    pub fn format_of_run(&self, run: &RunProperties, paragraph: Format) -> Format {
        let style = self.format(run.style.as_deref());
        // Where both the run's style and the paragraph's hide or strike, they cancel out.
        let toggle = |inner, outer| Some((inner == Some(true)) != (outer == Some(true)));
        let (hidden, struck) =
            (toggle(style.hidden, paragraph.hidden), toggle(style.struck, paragraph.struck));
        run.format.over(Format { hidden, struck, ..style.over(paragraph) })
    }
}

/// A style's own format, and the style that it is based on.
fn read_style(xml: &mut Xml) -> Result<(Format, Option<String>)> {
    let (mut format, mut parent) = (Format::default(), None);
    while let Some(child) = xml.next_child()? {
        match child.name() {
            "rPr" => format = RunProperties::read(xml)?.format,
            "basedOn" => {
                parent = child.attribute("val");
                xml.skip()?;
            }
            _ => xml.skip()?,
        }
    }
    Ok((format, parent))
}
