//! Wrong answers with a known mistake, to test other checkers with.

use std::io::{self, Write};

use serde_json::{Value, json};

use super::form::Form;
use super::mistake::{Mistake, MistakeKind};
use super::planting::plant;
use super::writer::Writer;
use crate::check::diagnosis::find_example;
use crate::check::{Report, Verdict, check_moves};
use crate::error::Error;
use crate::findings::FaultKind;
use crate::kernel::{Disk, Move};
use crate::placeholders::Field;
use crate::setup::Stated;
use crate::solve::{Budget, Solution, Strategy};

/// The longest solution that is made wrong: 16 disks on three pegs.
const MOST_RIGHT_MOVES: usize = 1 << 16;
/// A faulty program may print this many times as much.
const MOST_EXCESS: usize = 16;

/// An answer with a named mistake.
///
/// ```
/// use hanoi_check::Puzzle;
/// use hanoi_check::write::{Form, WrongAnswer};
///
/// let wrong = WrongAnswer::new(Puzzle::classic(3, 3)?.into(), "wrong-target".parse()?, Form::default())?;
/// assert_eq!(wrong.expected()["verdict"], "unsolved");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct WrongAnswer {
    stated: Stated,
    form: Form,
    pub(crate) mistake: Mistake,
    moves: Vec<Move>,
    report: Report,
}

impl WrongAnswer {
    /// Makes moves with the mistake, and checks that it is the one that they are rejected for.
    ///
    /// # Errors
    ///
    /// If the solution is too long, or the mistake cannot show in this puzzle and form.
    pub fn new(stated: Stated, mistake: Mistake, form: Form) -> Result<Self, Error> {
        let (puzzle, template) = (&stated.puzzle, form.template());
        let solution = Solution::new(puzzle, Strategy::default(), Budget::DEFAULT)?;
        if *solution.total() > MOST_RIGHT_MOVES.into() {
            let cause =
                format!("a mistake is made only in a solution of up to {MOST_RIGHT_MOVES} moves");
            return Err(Error::Limit(cause.into()));
        }
        let solution = Vec::from_iter(solution);
        let with_report = |moves: Vec<Move>| {
            let has_disks = template.has(Field::Disk);
            let shown = |made: &Move| Move { disk: made.disk.filter(|_| has_disks), ..*made };
            let report = check_moves(puzzle, moves.iter().map(shown));
            shows(mistake, &report).then_some((moves, report))
        };
        let found = match mistake.0 {
            MistakeKind::Bug(kind) => {
                find_example(puzzle, &stated.names, kind, MOST_EXCESS * solution.len(), with_report)
            }
            MistakeKind::Planted(Some(FaultKind::EmptyPeg | FaultKind::WrongDisk), _)
                if !template.has(Field::From) =>
            {
                None
            }
            MistakeKind::Planted(fault, place) => {
                plant(&stated, &solution, fault, place).and_then(with_report)
            }
        };
        let advice = match mistake.fault() {
            Some(FaultKind::WrongDisk) => {
                "write each move's disk and both its pegs, as the style sentence does"
            }
            Some(FaultKind::ForbiddenRoute) => "take the adjacent or the cyclic rules",
            _ => "take a tower of more disks or on more pegs, under the classic rules",
        };
        let (moves, report) = found.ok_or_else(|| {
            Error::NotInPuzzle(format!("`{mistake}` does not show in this puzzle: {advice}"))
        })?;
        Ok(Self { stated, form, mistake, moves, report })
    }

    /// What any checker has to find: the mistake, the verdict, the legal moves and the fault.
    pub fn expected(&self) -> Value {
        let Report { verdict, moves, fault, .. } = &self.report;
        let (verdict, kind) = match self.is_malformed() {
            true => (Verdict::Unreadable, Some(FaultKind::MalformedMove)),
            false => (*verdict, fault.as_ref().map(|fault| fault.kind)),
        };
        let fault = fault.as_ref().map(|fault| json!({ "kind": kind, "move": fault.move_number }));
        let mistake = self.mistake.to_string();
        json!({ "mistake": mistake, "verdict": verdict, "moves": moves, "fault": fault })
    }

    /// Writes the moves.
    pub fn write(&self, out: impl Write) -> io::Result<()> {
        let mut names = self.form.renamed(&self.stated).names;
        names.push(if self.is_malformed() { String::new() } else { unused_name(&names) });
        let frame = self.form.frame(&self.stated, &self.moves.len().into());
        let moves = self.moves.iter().map(|&made| Ok((made, made.disk.unwrap_or(Disk::ABSENT))));
        Writer::new(&self.form.template(), &names, frame).write_moves(moves, out)
    }

    fn is_malformed(&self) -> bool {
        self.mistake.fault() == Some(FaultKind::MalformedMove)
    }
}

/// Whether the report rejects the moves for this mistake.
fn shows(mistake: Mistake, report: &Report) -> bool {
    let found = report.fault.as_ref().map(|fault| fault.kind);
    match mistake.0 {
        MistakeKind::Bug(kind) => report.exit_code() == 1 && report.is_diagnosed(kind),
        MistakeKind::Planted(None, _) => report.verdict == Verdict::Suboptimal,
        MistakeKind::Planted(Some(FaultKind::MalformedMove), _) => {
            found == Some(FaultKind::UnknownPeg)
        }
        MistakeKind::Planted(fault, _) => found == fault,
    }
}

/// A name like the pegs' own, but none of theirs: the next number, or else the first free letter.
fn unused_name(names: &[String]) -> String {
    let numbers: Option<Vec<u32>> = names.iter().map(|name| name.parse().ok()).collect();
    if let Some(largest) = numbers.and_then(|numbers| numbers.into_iter().max()) {
        return (u64::from(largest) + 1).to_string();
    }
    let is_free = |letter: &String| !names.iter().any(|name| name.eq_ignore_ascii_case(letter));
    ('D'..='Z').map(String::from).find(is_free).unwrap_or_else(|| "nowhere".into())
}
