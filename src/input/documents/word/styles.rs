//! The formatting that decides whether a run of text is seen, and as which characters.

use std::collections::BTreeMap;
use std::iter::successors;

use super::xml::{Xml, XmlElement};
use super::{Flaw, Font};

/// How many styles in a row can be based on each other. It also ends a circle of them.
const MAX_ANCESTORS: usize = 32;

/// What a style or a run says of itself. `None` leaves the matter to the level above.
#[derive(Clone, Copy, Default)]
pub struct WordFormat {
    hidden: Option<bool>,
    struck: Option<bool>,
    double_struck: Option<bool>,
    font: Option<Font>,
}

impl WordFormat {
    pub fn is_seen(self) -> bool {
        ![self.hidden, self.struck, self.double_struck].contains(&Some(true))
    }

    pub fn font(self) -> Font {
        self.font.unwrap_or_default()
    }

    /// This format, with what it leaves open taken from `base`.
    fn over(self, base: Self) -> Self {
        Self {
            hidden: self.hidden.or(base.hidden),
            struck: self.struck.or(base.struck),
            double_struck: self.double_struck.or(base.double_struck),
            font: self.font.or(base.font),
        }
    }

    /// A character style within a paragraph style. Where both hide or strike, they cancel out.
    fn toggling(self, paragraph: Self) -> Self {
        let toggle = |inner, outer| Some((inner == Some(true)) != (outer == Some(true)));
        Self {
            hidden: toggle(self.hidden, paragraph.hidden),
            struck: toggle(self.struck, paragraph.struck),
            ..self.over(paragraph)
        }
    }
}

/// The children of a `w:rPr`.
#[derive(Default)]
pub struct RunProperties {
    style: Option<String>,
    format: WordFormat,
    /// Only a paragraph's mark says so here. Deleted text is wrapped in an element instead.
    pub is_deleted: bool,
}

impl RunProperties {
    pub fn read(xml: &mut Xml) -> Result<Self, Flaw> {
        let mut run = Self::default();
        while let Some(property) = xml.next_child()? {
            match property.name() {
                "rStyle" => run.style = property.attribute("val"),
                "vanish" => run.format.hidden = Some(is_on(&property)),
                "strike" => run.format.struck = Some(is_on(&property)),
                "dstrike" => run.format.double_struck = Some(is_on(&property)),
                "rFonts" => {
                    let name = property.attribute("hAnsi").or_else(|| property.attribute("ascii"));
                    run.format.font = name.as_deref().map(Font::named);
                }
                "del" | "moveFrom" => run.is_deleted = true,
                _ => {}
            }
            xml.skip()?;
        }
        Ok(run)
    }
}

fn is_on(switch: &XmlElement) -> bool {
    !matches!(switch.attribute("val").as_deref(), Some("0" | "false" | "off"))
}

/// Each style's format, with what it inherits.
#[derive(Default)]
pub struct Styles {
    places: BTreeMap<String, usize>,
    formats: Vec<WordFormat>,
}

impl Styles {
    pub fn read(source: &str) -> Result<Self, Flaw> {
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
            line.map(|place| own[place]).fold(WordFormat::default(), WordFormat::over)
        };
        Ok(Self { formats: (0..own.len()).map(inherited).collect(), places })
    }

    pub fn format(&self, id: Option<&str>) -> WordFormat {
        let place = id.and_then(|id| self.places.get(id));
        place.map(|&place| self.formats[place]).unwrap_or_default()
    }

    /// The format of a run in a paragraph whose style has the format `paragraph`.
    pub fn format_of_run(&self, run: &RunProperties, paragraph: WordFormat) -> WordFormat {
        run.format.over(self.format(run.style.as_deref()).toggling(paragraph))
    }
}

/// A style's own format, and the style that it is based on.
fn read_style(xml: &mut Xml) -> Result<(WordFormat, Option<String>), Flaw> {
    let (mut format, mut parent) = (WordFormat::default(), None);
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
