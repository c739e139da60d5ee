//! The built-in styles, each of which is a template.

use strum::{EnumString, IntoStaticStr, VariantArray};

use super::template::Template;
use crate::error::Error;

/// A way to write moves.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, EnumString, IntoStaticStr, VariantArray)]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
#[strum(serialize_all = "lowercase", ascii_case_insensitive)]
#[strum(parse_err_ty = Error, parse_err_fn = unknown_style)]
#[non_exhaustive]
pub enum Style {
    /// `A --> C`
    #[default]
    Arrow,
    /// `1. A --> C`
    Numbered,
    /// `Move disk 1 from A to C`
    Sentence,
    /// The count, then `1 3` lines
    Pairs,
    /// `[[1,0,2],...]`: disk, from and to, with pegs counted from 0
    Triples,
    /// An array of `{"disk":1,"from":"A","to":"C"}`
    Json,
}

impl Style {
    /// Every style.
    pub const ALL: &[Self] = Self::VARIANTS;

    /// The name that flags and manifests use.
    pub fn name(self) -> &'static str {
        self.into()
    }

    /// The template that writes this style.
    pub(super) fn template(self) -> Template {
        let (before, one_move, between, after) = match self {
            Self::Arrow => ("", "{from} --> {to}", "\n", None),
            Self::Numbered => ("", "{step}. {from} --> {to}", "\n", None),
            Self::Sentence => ("", "Move disk {disk} from {from} to {to}", "\n", None),
            Self::Pairs => ("{count}\n", "{from} {to}", "\n", None),
            Self::Triples => ("[", "[{disk},{from},{to}]", ",", Some("]\n")),
            Self::Json => {
                ("[", "\n{\"disk\":{disk},\"from\":\"{from}\",\"to\":\"{to}\"}", ",", Some("\n]\n"))
            }
        };
        let template: Template = one_move.parse().expect("each style's template is valid");
        template.framed([Some(before), Some(between), after].map(|text| text.map(String::from)))
    }

    /// What this style calls the pegs unless told otherwise.
    pub(crate) fn default_names(self, pegs: u16) -> Vec<String> {
        match self {
            Self::Triples => (0..pegs).map(|peg| peg.to_string()).collect(),
            _ if self == Self::Pairs || pegs > 26 => (1..=pegs).map(|n| n.to_string()).collect(),
            _ => ('A'..='Z').take(pegs.into()).map(String::from).collect(),
        }
    }
}

fn unknown_style(_: &str) -> Error {
    let names = Vec::from_iter(Style::ALL.iter().map(|style| style.name()));
    Error::Syntax(format!("the styles are {}", names.join(", ")))
}
