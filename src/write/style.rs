//! The built-in styles, each of which is a template.

use std::str::FromStr;

use super::template::Template;
use crate::remedy::Obstacle;

/// A way to write moves.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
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
    pub const ALL: &[Self] =
        &[Self::Arrow, Self::Numbered, Self::Sentence, Self::Pairs, Self::Triples, Self::Json];

    /// The name that flags and manifests use.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Arrow => "arrow",
            Self::Numbered => "numbered",
            Self::Sentence => "sentence",
            Self::Pairs => "pairs",
            Self::Triples => "triples",
            Self::Json => "json",
        }
    }

    /// What it looks like, for a list to choose from.
    pub const fn description(self) -> &'static str {
        match self {
            Self::Arrow => "`A --> C`",
            Self::Numbered => "`1. A --> C`",
            Self::Sentence => "`Move disk 1 from A to C`",
            Self::Pairs => "The count, then `1 3` lines",
            Self::Triples => "`[[1,0,2],...]`: disk, from and to, with pegs counted from 0",
            Self::Json => r#"An array of `{"disk":1,"from":"A","to":"C"}`"#,
        }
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
        template.framed(Some(before.into()), Some(between.into()), after.map(Into::into))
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

impl FromStr for Style {
    type Err = Obstacle;

    fn from_str(name: &str) -> Result<Self, Obstacle> {
        let found = Self::ALL.iter().find(|style| style.name().eq_ignore_ascii_case(name.trim()));
        found.copied().ok_or_else(|| {
            let names: Vec<_> = Self::ALL.iter().map(|style| style.name()).collect();
            format!("the styles are {}", names.join(", ")).into()
        })
    }
}
