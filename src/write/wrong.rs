//! Wrong answers with a known mistake, to test other checkers with.

use std::io::{self, Write};

use serde_json::{Value, json};

use super::form::Form;
use super::style::Style;
use crate::check::diagnosis::{DiagnosisKind, find_example};
use crate::check::{Options, Report, check};
use crate::kernel::{Disk, Goal, Move};
use crate::remedy::Obstacle;
use crate::solve::formula_minimum;
use crate::transcript::puzzle::{Placement, Setup, Stated, Target};
use crate::transcript::{DiskOrder, Reading};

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
        let style = if form.shows_disk() { Style::Sentence } else { Style::Arrow };
        let shows_kind = |moves: Vec<Move>| {
            let report = judge(&stated, &moves, style)?;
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
        write(&self.stated, &self.moves, &self.form, out)
    }
}

fn write(stated: &Stated, moves: &[Move], form: &Form, out: impl Write) -> io::Result<()> {
    let mut writer = form.writer(out, stated, moves.len().into());
    for &made in moves {
        writer.write(made, made.disk.unwrap_or(Disk::ABSENT))?;
    }
    writer.finish().map(drop)
}

/// The checker's report on the moves, in a wording that leaves it nothing to infer.
fn judge(Stated { puzzle, .. }: &Stated, moves: &[Move], style: Style) -> Option<Report> {
    let (stated, mut text) = (Stated::from(puzzle.clone()), Vec::new());
    write(&stated, moves, &Form { style, ..Form::default() }, &mut text).ok()?;
    let mut setup = Setup {
        start: Some(Placement::Stacks(puzzle.start().clone())),
        labels: stated.names,
        ..Setup::default()
    };
    match puzzle.goal() {
        Goal::Position(goal) => setup.goal = Some(Placement::Stacks(goal.clone())),
        _ => setup.to = Some(Target::Any),
    }
    let reading = Reading { disk_order: Some(DiskOrder::SmallestFirst), ..Reading::default() };
    check(&text[..], &Options { setup, reading, ..Options::default() }).ok()?.pop()
}
