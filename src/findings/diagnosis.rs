//! A diagnosis, as a report holds it.

use std::iter::once;

use serde::{Deserialize, Serialize, Serializer};
use strum::IntoStaticStr;

use crate::remedy::Remedy;
use crate::text::printable;

/// The mistake that a wrong transcript is consistent with.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Diagnosis {
    /// Which mistake.
    pub kind: DiagnosisKind,
    /// What it is, and what to look at in the code.
    pub message: String,
    /// A textbook program with that mistake, if there is one.
    pub program: Option<PseudoCode>,
    /// A change to the program's own source, with which it passed at every size.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub edits: Vec<SourceEdit>,
    /// The options that give a program more room, if it had to be stopped.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub remedies: Vec<Remedy>,
    /// The other mistakes that fit as well, the likeliest first. JSON has their kinds and messages.
    #[serde(default, skip_serializing_if = "Vec::is_empty", serialize_with = "kinds_and_messages")]
    pub alternatives: Vec<Diagnosis>,
    /// What the program does wrong, in words that are the same for every size.
    #[serde(skip)]
    pub(crate) summary: String,
    /// The small sizes for which a program with this mistake cannot be right.
    #[serde(skip)]
    pub(crate) fails_for: Vec<u32>,
}

fn kinds_and_messages<S: Serializer>(all: &[Diagnosis], serializer: S) -> Result<S::Ok, S::Error> {
    let brief = |it: &Diagnosis| serde_json::json!({ "kind": it.kind, "message": it.message });
    serializer.collect_seq(all.iter().map(brief))
}

impl Diagnosis {
    pub(crate) fn new(kind: DiagnosisKind, message: String) -> Self {
        Self {
            kind,
            summary: message.clone(),
            message,
            program: None,
            edits: Vec::new(),
            remedies: Vec::new(),
            alternatives: Vec::new(),
            fails_for: Vec::new(),
        }
    }

    /// Whether the two blame the same mistake, though perhaps at different sizes.
    pub(crate) fn has_cause_of(&self, other: &Self) -> bool {
        use DiagnosisKind::{Endless, ExtraMoves, HardCoded, StoppedEarly, WrongDiskCount};
        let names_size =
            matches!(self.kind, Endless | ExtraMoves | HardCoded | StoppedEarly | WrongDiskCount);
        self.kind == other.kind && (names_size || self.summary == other.summary)
    }

    /// The first of these, with the others as its alternatives.
    pub(crate) fn first_of(all: Vec<Self>) -> Option<Self> {
        let mut all = all.into_iter();
        let first = all.next()?;
        Some(Self { alternatives: all.collect(), ..first })
    }
}

/// A textbook program that prints the transcript, with its mistake marked.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct PseudoCode {
    /// The faulty program. `(missing)` stands where a statement should be.
    pub lines: Vec<String>,
    /// What is wrong with it, in order, and at most once a line.
    pub wrong: Vec<WrongPiece>,
}

/// A piece of a line of [`PseudoCode`], and what to put in its place.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct WrongPiece {
    /// Its line, from 1.
    pub line: usize,
    /// The character that it starts at, from 1.
    pub column: usize,
    /// The piece.
    pub text: String,
    /// What is right. It is empty if the statement has to go.
    pub fix: String,
}

/// A line, cut where its wrong piece is.
pub(crate) struct UnderlinedLine<'a> {
    pub before: String,
    pub wrong: Option<&'a WrongPiece>,
    pub after: String,
}

impl PseudoCode {
    pub(crate) fn marked_lines(&self) -> Vec<UnderlinedLine<'_>> {
        let mark = |(line, number): (&String, usize)| {
            let wrong = self.wrong.iter().find(|piece| piece.line == number);
            let mut characters = line.chars();
            let start = wrong.map_or(usize::MAX, |piece| piece.column.saturating_sub(1));
            let before = characters.by_ref().take(start).collect();
            let after = characters.skip(wrong.map_or(0, |it| it.text.chars().count())).collect();
            UnderlinedLine { before, wrong, after }
        };
        self.lines.iter().zip(1..).map(mark).collect()
    }
}

impl WrongPiece {
    /// The fix in words.
    pub(crate) fn instruction(&self) -> String {
        if self.fix.is_empty() { "remove this".into() } else { format!("should be: {}", self.fix) }
    }
}

/// A change to one line of a source file.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct SourceEdit {
    /// The file's name.
    pub file: String,
    /// The line's number, from 1.
    pub line: u64,
    /// The whole line as it is.
    pub old: String,
    /// What replaces it: nothing, one line or several.
    pub new: String,
}

impl SourceEdit {
    /// The lines of a diff, each with its sign in front, and safe to print.
    pub(crate) fn diff(&self) -> Vec<String> {
        let lines = once(('-', self.old.as_str())).chain(self.new.lines().map(|it| ('+', it)));
        let shown = |(sign, line): (char, &str)| format!("{sign} {}", line.replace('\t', "    "));
        lines.map(shown).map(printable).collect()
    }
}

/// A kind of mistake. Where several fit equally well, the first listed here is reported.
// Each doc comment is what a teacher reads in the summary of a class.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[derive(IntoStaticStr, strum::EnumMessage)]
#[strum(serialize_all = "kebab-case")]
#[non_exhaustive]
pub enum DiagnosisKind {
    /// The puzzle is solved, but in more moves than it needs.
    ExtraMoves,
    /// The tower is built on another peg.
    WrongTarget,
    /// The moves are for another number of disks.
    WrongDiskCount,
    /// The moves are right, but the last ones are missing.
    StoppedEarly,
    /// Each move names its destination first.
    ReversedMoves,
    /// A recursive call has its pegs in the wrong order.
    SwappedArguments,
    /// The move is not printed between the two recursive calls.
    MisplacedPrint,
    /// The recursion ends too early or too late.
    BaseCase,
    /// The wrong number of disks is set aside.
    NaiveSplit,
    /// A peg is never used.
    UnusedPeg,
    /// The program stopped with an error, or did not build.
    Crashed,
    /// A recursive call is missing.
    MissingCall,
    /// A recursive call has the wrong number of disks.
    WrongCallSize,
    /// The wrong peg or disk is printed.
    WrongPrint,
    /// The program had to be stopped.
    Endless,
    /// The program prints the same for every size.
    HardCoded,
}

impl DiagnosisKind {
    /// The name used in reports.
    pub fn name(self) -> &'static str {
        self.into()
    }
}
