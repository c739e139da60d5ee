//! Wrong answers with a known mistake, to test other checkers with.

use std::io::{self, Write};

use serde_json::{Value, json};

use super::form::Form;
use crate::check::diagnosis::{DiagnosisKind, find_example};
use crate::check::{Report, check_moves};
use crate::kernel::{Disk, Move};
use crate::remedy::Obstacle;
use crate::setup::Stated;
use crate::solve::formula_minimum;

/// The longest solution that is made wrong: 16 disks on three pegs.
const MOST_RIGHT_MOVES: usize = 1 << 16;
/// A faulty program may print this many times as much.
const MOST_EXCESS: usize = 16;

/// What a program with a named mistake prints.
///
/// ```
/// use hanoi_check::write::{Form, WrongAnswer};
/// use hanoi_check::{Puzzle, Verdict};
///
/// let wrong = WrongAnswer::new(Puzzle::classic(3, 3)?.into(), "wrong-target".parse()?, Form::default())?;
/// assert_eq!(wrong.report().verdict, Verdict::Unsolved);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct WrongAnswer {
    stated: Stated,
    form: Form,
    kind: DiagnosisKind,
    moves: Vec<Move>,
    report: Report,
}

impl WrongAnswer {
    /// Finds moves that fail, and whose diagnosis is this kind. The form counts, since a wrong disk
    /// only shows where disks are written.
    pub fn new(stated: Stated, kind: DiagnosisKind, form: Form) -> Result<Self, Obstacle> {
        let fewest = formula_minimum(&stated.puzzle).and_then(|it| usize::try_from(it.moves).ok());
        let Some(fewest) = fewest.filter(|&fewest| fewest <= MOST_RIGHT_MOVES) else {
            return Err(format!(
                "a mistake is made only in a tower's solution of up to {MOST_RIGHT_MOVES} moves"
            )
            .into());
        };
        let shows_kind = |moves: Vec<Move>| {
            let shown =
                |made: &Move| Move { disk: made.disk.filter(|_| form.shows_disk()), ..*made };
            let report = check_moves(&stated.puzzle, moves.iter().map(shown));
            (report.exit_code() == 1 && report.is_diagnosed(kind)).then_some((moves, report))
        };
        let found =
            find_example(&stated.puzzle, &stated.names, kind, MOST_EXCESS * fewest, shows_kind);
        let (moves, report) = found.ok_or_else(|| {
            let name = kind.name();
            format!("`{name}` does not show in this puzzle: take a tower of more disks or on more pegs, under the classic rules")
        })?;
        Ok(Self { stated, form, kind, moves, report })
    }

    /// The report on the moves.
    pub fn report(&self) -> &Report {
        &self.report
    }

    /// What any checker has to find: the mistake, the verdict, the legal moves and the fault.
    pub fn expected(&self) -> Value {
        let Report { verdict, moves, fault, .. } = &self.report;
        let fault = fault.as_ref().map(|it| json!({ "kind": it.kind, "move": it.move_number }));
        json!({ "mistake": self.kind, "verdict": verdict, "moves": moves, "fault": fault })
    }

    /// Writes the moves.
    pub fn write(&self, out: impl Write) -> io::Result<()> {
        let mut writer = self.form.writer(out, &self.stated, self.moves.len().into());
        for &made in &self.moves {
            writer.write(made, made.disk.unwrap_or(Disk::ABSENT))?;
        }
        writer.finish().map(drop)
    }
}
