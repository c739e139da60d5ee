//! The styles, and how each spells one move.

use std::str::FromStr;

use serde::Deserialize;

use crate::kernel::{Disk, Move};
use crate::remedy::Obstacle;

/// A way to write moves.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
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

    /// What this style calls the pegs unless told otherwise.
    pub(crate) fn default_names(self, pegs: u16) -> Vec<String> {
        match self {
            Self::Triples => (0..pegs).map(|peg| peg.to_string()).collect(),
            _ if self == Self::Pairs || pegs > 26 => (1..=pegs).map(|n| n.to_string()).collect(),
            _ => ('A'..='Z').take(pegs.into()).map(String::from).collect(),
        }
    }

    /// Whether the pegs can have other names. Pairs and triples always number them.
    pub(super) const fn takes_labels(self) -> bool {
        !matches!(self, Self::Pairs | Self::Triples)
    }

    /// What stands between two moves.
    pub(super) const fn separator(self) -> &'static [u8] {
        match self {
            Self::Triples | Self::Json => b",",
            _ => b"",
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

/// A style with its pegs' names filled in, so that a move is a few copies.
#[derive(Clone, Debug)]
pub struct Spelling {
    style: Style,
    /// What comes before the disk's number, in the styles that give it.
    before_disk: Option<&'static str>,
    from: Vec<String>,
    to: Vec<String>,
}

impl Spelling {
    pub fn new(style: Style, names: &[String]) -> Self {
        let names = match style {
            Style::Json => names.iter().map(|name| serde_json::json!(name).to_string()).collect(),
            _ if style.takes_labels() => names.to_vec(),
            _ => style.default_names(names.len() as u16),
        };
        let (before_disk, before_from, before_to, end) = match style {
            Style::Arrow => (None, "", " --> ", "\n"),
            Style::Numbered => (None, ". ", " --> ", "\n"),
            Style::Sentence => (Some("Move disk "), " from ", " to ", "\n"),
            Style::Pairs => (None, "", " ", "\n"),
            Style::Triples => (Some("["), ",", ",", "]"),
            Style::Json => (Some("\n{\"disk\":"), ",\"from\":", ",\"to\":", "}"),
        };
        Self {
            style,
            before_disk,
            from: names.iter().map(|name| format!("{before_from}{name}{before_to}")).collect(),
            to: names.iter().map(|name| format!("{name}{end}")).collect(),
        }
    }

    pub const fn style(&self) -> Style {
        self.style
    }

    /// The most bytes that a move of one of `disks` disks takes, without a step number.
    pub fn longest_move(&self, disks: u32) -> usize {
        let longest = |texts: &[String]| texts.iter().map(String::len).max().unwrap_or(0);
        let disk = self.before_disk.map_or(0, |before| before.len() + disks.to_string().len());
        self.style.separator().len() + disk + longest(&self.from) + longest(&self.to)
    }

    /// Appends the move, without its step number or separator.
    #[inline]
    pub fn spell(&self, made: Move, disk: Disk, text: &mut Vec<u8>) {
        if let Some(before_disk) = self.before_disk {
            text.extend_from_slice(before_disk.as_bytes());
            push_decimal(disk.number(), text);
        }
        text.extend_from_slice(self.from[made.from.index()].as_bytes());
        text.extend_from_slice(self.to[made.to.index()].as_bytes());
    }
}

pub fn push_decimal(number: u32, text: &mut Vec<u8>) {
    if number >= 10 {
        push_decimal(number / 10, text);
    }
    text.push(b'0' + (number % 10) as u8);
}
