//! The properties of a Word document's styles, paragraphs, runs of text, rows and cells.

use std::collections::BTreeMap;
use std::iter::successors;

use super::xml::{Xml, XmlElement};
use super::{Font, Result, TextFormat};

/// How many styles in a row can be based on each other. It also ends a circle of them.
const MAX_ANCESTORS: usize = 32;

/// What the children of a `w:style`, `w:pPr`, `w:rPr`, `w:trPr` or `w:tcPr` say.
#[derive(Default)]
pub struct Properties {
    /// The style that it has, or is based on.
    pub style: Option<String>,
    pub format: TextFormat,
    /// This is for a row, a cell or a paragraph's mark. Deleted text is wrapped in an element.
    pub is_deleted: bool,
}

impl Properties {
    pub fn read(xml: &mut Xml, list: &XmlElement) -> Result<Self> {
        let mut all = Self::default();
        while let Some(property) = xml.next_child(list)? {
            let is_on =
                || !matches!(property.attribute("val").as_deref(), Some("0" | "false" | "off"));
            match property.name() {
                "rPr" => all = Self { style: all.style, ..Self::read(xml, &property)? },
                "rStyle" | "pStyle" | "basedOn" => all.style = property.attribute("val"),
                "vanish" => all.format.hidden = Some(is_on()),
                "strike" => all.format.struck = Some(is_on()),
                "dstrike" => all.format.double_struck = Some(is_on()),
                "rFonts" => {
                    let name = property.attribute("hAnsi").or_else(|| property.attribute("ascii"));
                    all.format.font = name.as_deref().map(Font::named);
                }
                "del" | "moveFrom" | "cellDel" => all.is_deleted = true,
                _ => {}
            }
        }
        Ok(all)
    }
}

/// Each style's format by its id, with what it inherits.
#[derive(Default)]
pub struct Styles(BTreeMap<String, TextFormat>);

impl Styles {
    pub fn read(source: &str) -> Result<Self> {
        let (mut xml, root) = Xml::open("styles", source)?;
        let (mut places, mut own) = (BTreeMap::new(), Vec::new());
        while let Some(style) = xml.next_child(&root)? {
            let Some(id) = style.attribute("styleId") else { continue };
            places.insert(id, own.len());
            own.push(Properties::read(&mut xml, &style)?);
        }
        let parents = Vec::from_iter(own.iter().map(|it| places.get(it.style.as_ref()?).copied()));
        let inherited = |(id, style): (String, usize)| {
            let line = successors(Some(style), |&child| parents[child]).take(MAX_ANCESTORS);
            (id, line.map(|place| own[place].format).fold(TextFormat::default(), TextFormat::over))
        };
        Ok(Self(places.into_iter().map(inherited).collect()))
    }

    /// The format of the style that these properties name.
    pub fn format(&self, properties: &Properties) -> TextFormat {
        properties.style.as_ref().and_then(|id| self.0.get(id)).copied().unwrap_or_default()
    }

    /// The format of a run in a paragraph whose style has the format `paragraph`.
    pub fn format_of_run(&self, run: &Properties, paragraph: TextFormat) -> TextFormat {
        let style = self.format(run);
        // Where both the run's style and the paragraph's hide or strike, they cancel out.
        let toggle = |inner, outer| Some((inner == Some(true)) != (outer == Some(true)));
        let hidden = toggle(style.hidden, paragraph.hidden);
        let struck = toggle(style.struck, paragraph.struck);
        run.format.over(TextFormat { hidden, struck, ..style.over(paragraph) })
    }
}
