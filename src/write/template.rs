//! Moves in the user's own format.

use std::str::FromStr;

use crate::kernel::{Disk, Move};
use crate::placeholders::filled;
use crate::remedy::Obstacle;
use crate::setup::Stated;

/// A move's text, to the letter, and what stands round the moves.
///
/// ```
/// use hanoi_check::write::{Form, Template, transcript};
/// use hanoi_check::{Move, Peg, Puzzle};
///
/// let mut template: Template = r#"["{from}", "{to}"]"#.parse()?;
/// (template.before, template.between, template.after) = ("[".into(), ", ".into(), Some("]".into()));
/// let (mut form, mut text) = (Form::default(), Vec::new());
/// form.template = Some(template);
/// transcript(&Puzzle::classic(1, 3)?.into(), &[Move::new(Peg(0), Peg(2))], &form, &mut text)?;
/// assert_eq!(text, br#"[["A", "C"]]"#);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Template {
    pieces: Vec<TemplatePiece>,
    /// The text before the first move. Here and in `after`, `{n}`, `{k}` and `{count}` are the
    /// numbers of disks, pegs and moves.
    pub before: String,
    /// The text between two moves; by default a line end.
    pub between: String,
    /// The text after the last move; by default a line end, if there are moves.
    pub after: Option<String>,
}

/// A part of a move's text.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum TemplatePiece {
    Text(String),
    From,
    To,
    Disk,
    Step,
}

/// Splits a move's text at its placeholders. A brace that is not round a word is text.
pub(crate) fn pieces(mut rest: &str) -> Result<Vec<TemplatePiece>, String> {
    let (mut pieces, mut text) = (Vec::new(), String::new());
    while let Some((before, after)) = rest.split_once('{') {
        text += before;
        let word = after
            .split_once('}')
            .filter(|(word, _)| word.chars().all(|c| c.is_ascii_alphabetic() || c == '_'));
        let (piece, tail) = match word {
            Some(("from", tail)) => (TemplatePiece::From, tail),
            Some(("to", tail)) => (TemplatePiece::To, tail),
            Some(("disk", tail)) => (TemplatePiece::Disk, tail),
            Some(("step", tail)) => (TemplatePiece::Step, tail),
            None | Some(("", _)) => {
                (text, rest) = (text + "{", after);
                continue;
            }
            Some(_) => return Err("the placeholders are {from}, {to}, {disk} and {step}".into()),
        };
        pieces.extend([TemplatePiece::Text(std::mem::take(&mut text)), piece]);
        rest = tail;
    }
    pieces.push(TemplatePiece::Text(text + rest));
    pieces.retain(|piece| !matches!(piece, TemplatePiece::Text(text) if text.is_empty()));
    Ok(pieces)
}

impl FromStr for Template {
    type Err = Obstacle;

    fn from_str(text: &str) -> Result<Self, Obstacle> {
        let pieces = pieces(text)?;
        let has = |piece| pieces.contains(&piece);
        if !has(TemplatePiece::To) || !(has(TemplatePiece::From) || has(TemplatePiece::Disk)) {
            return Err(
                "a template needs {to}, and {from} or {disk}, or its moves cannot be read back"
                    .into(),
            );
        }
        Ok(Self { pieces, before: String::new(), between: "\n".into(), after: None })
    }
}

impl Template {
    /// The same with those of the parts that are given.
    pub(crate) fn framed(
        self,
        before: Option<String>,
        between: Option<String>,
        after: Option<String>,
    ) -> Self {
        let (before, between) = (before.unwrap_or(self.before), between.unwrap_or(self.between));
        Self { pieces: self.pieces, before, between, after }
    }

    pub(super) fn shows_disk(&self) -> bool {
        self.pieces.contains(&TemplatePiece::Disk)
    }

    /// Refuses placeholders that would run together, so that two moves could have one text.
    pub(super) fn validate(&self, Stated { puzzle, names }: &Stated) -> Result<(), Obstacle> {
        let has_one_length = |piece: &TemplatePiece| match piece {
            TemplatePiece::Text(_) => true,
            TemplatePiece::From | TemplatePiece::To => {
                names.iter().all(|name| name.len() == names[0].len())
            }
            TemplatePiece::Disk => puzzle.disks() < 10,
            TemplatePiece::Step => false,
        };
        let mut stretches = self.pieces.split(|piece| matches!(piece, TemplatePiece::Text(_)));
        let has_digits = names.iter().any(|name| name.contains(|c: char| c.is_ascii_digit()));
        let runs_together = |stretch: &[TemplatePiece]| {
            let uneven: Vec<_> = stretch.iter().filter(|piece| !has_one_length(piece)).collect();
            let are_alike =
                |pair: &[&TemplatePiece]| has_digits || pair[0].is_number() == pair[1].is_number();
            uneven.windows(2).any(are_alike)
        };
        if stretches.any(runs_together) {
            return Err(
                "two of the template's placeholders would run together: put a sign between them"
                    .into(),
            );
        }
        Ok(())
    }

    /// The template for one puzzle and so many moves.
    pub(super) fn fitted(&self, Stated { puzzle, names }: &Stated, count: &str) -> FittedTemplate {
        let values = [
            ("{n}", puzzle.disks().to_string()),
            ("{k}", puzzle.pegs().to_string()),
            ("{count}", count.into()),
        ];
        let labels = |at: usize| {
            let is_peg = matches!(self.pieces[at], TemplatePiece::From | TemplatePiece::To);
            let names = if is_peg { &names[..] } else { &[] };
            // An apostrophe is the only sign in a label that can break the text round it.
            let is_quoted = matches!(&self.pieces[..at], [.., TemplatePiece::Text(text)] if text.ends_with('\''));
            let apostrophe = if is_quoted { r"\'" } else { "'" };
            names.iter().map(|name| name.replace('\'', apostrophe)).collect()
        };
        let line_end = if count == "0" { "" } else { "\n" };
        FittedTemplate {
            pieces: self.pieces.iter().cloned().zip((0..).map(labels)).collect(),
            before: filled(&self.before, &values),
            between: self.between.clone(),
            after: filled(self.after.as_deref().unwrap_or(line_end), &values),
        }
    }
}

impl TemplatePiece {
    fn is_number(&self) -> bool {
        matches!(self, Self::Disk | Self::Step)
    }
}

/// A template with all filled in that is the same for every move.
#[derive(Clone, Debug)]
pub struct FittedTemplate {
    /// A peg's piece has each peg's label with it.
    pieces: Vec<(TemplatePiece, Vec<String>)>,
    pub before: String,
    pub between: String,
    pub after: String,
}

impl FittedTemplate {
    /// Appends a move. `step` is its number in decimal digits.
    pub fn spell(&self, made: Move, disk: Disk, step: &[u8], text: &mut Vec<u8>) {
        for (piece, labels) in &self.pieces {
            match piece {
                TemplatePiece::Text(words) => text.extend(words.as_bytes()),
                TemplatePiece::From => text.extend(labels[made.from.index()].as_bytes()),
                TemplatePiece::To => text.extend(labels[made.to.index()].as_bytes()),
                TemplatePiece::Disk => super::style::push_decimal(disk.number(), text),
                TemplatePiece::Step => text.extend(step),
            }
        }
    }

    /// The most bytes that a move of one of `disks` disks takes, without a step number.
    pub fn longest_move(&self, disks: u32) -> usize {
        let longest = |(piece, labels): &(TemplatePiece, Vec<String>)| match piece {
            TemplatePiece::Text(words) => words.len(),
            TemplatePiece::Disk => disks.to_string().len(),
            _ => labels.iter().map(String::len).max().unwrap_or(0),
        };
        self.between.len() + self.pieces.iter().map(longest).sum::<usize>()
    }
}
