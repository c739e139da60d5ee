//! The table of counts for ever taller towers.

use std::fmt::{self, Display};
use std::io::{self, Write};

use serde::Serialize;

use crate::error::Error;
use crate::kernel::{Goal, Position, Puzzle, Rules};
use crate::limits::MAX_DISKS_PLAYED;
use crate::solve::{Basis, Budget, Call, Strategy, minimum};

/// Columns are aligned up to this many digits.
const WIDEST_COLUMN: usize = 40;

/// For each of some puzzles, and each number of disks up to its own: the fewest moves.
///
/// ```
/// use hanoi_check::render::CountTable;
/// use hanoi_check::{Budget, Puzzle};
///
/// let table = CountTable::new(&[Puzzle::classic(3, 3)?, Puzzle::classic(3, 4)?], Budget::DEFAULT)?;
/// assert!(table.to_string().ends_with("    3       7       5\n"));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug)]
pub struct CountTable(Vec<Vec<CountRow>>);

/// Counts are in decimal, since they outgrow 64 bits.
#[derive(Debug, Serialize)]
struct CountRow {
    disks: u32,
    pegs: u16,
    rules: &'static str,
    /// How many of the largest disks are carried. A search has none, and no naive count.
    split: Option<u32>,
    minimum: Option<String>,
    minimum_basis: Option<Basis>,
    naive: Option<String>,
}

impl CountTable {
    /// Where no formula is known, each size is searched, as far as the budget goes.
    ///
    /// # Errors
    ///
    /// If there are too many disks, or a puzzle is not to move a tower.
    pub fn new(puzzles: &[Puzzle], budget: Budget) -> Result<Self, Error> {
        puzzles.iter().map(|puzzle| rows(puzzle, budget)).collect::<Result<_, _>>().map(Self)
    }

    /// Whether a count in it is only the best known.
    pub fn has_conjectures(&self) -> bool {
        self.0.iter().flatten().any(|row| row.minimum_basis == Some(Basis::BestKnown))
    }

    /// Writes a CSV row for each puzzle and size.
    pub fn csv(&self, mut out: impl Write) -> io::Result<()> {
        let mut text = csv::Writer::from_writer(Vec::new());
        self.0.iter().flatten().try_for_each(|row| text.serialize(row))?;
        out.write_all(&text.into_inner().map_err(csv::IntoInnerError::into_error)?)
    }

    /// Writes a line of JSON for each.
    pub fn json(&self, mut out: impl Write) -> io::Result<()> {
        self.0.iter().flatten().try_for_each(|row| writeln!(out, "{}", serde_json::to_string(row)?))
    }
}

fn rows(puzzle: &Puzzle, budget: Budget) -> Result<Vec<CountRow>, Error> {
    if puzzle.disks() > MAX_DISKS_PLAYED {
        return Err(Error::Limit(
            format!("the limit for a table is {MAX_DISKS_PLAYED} disks").into(),
        ));
    }
    let (pegs, rules) = (puzzle.pegs(), puzzle.rules());
    let has_formula = Call::solving(puzzle).is_some();
    let classic = Puzzle::new(puzzle.start().clone(), puzzle.goal().clone(), Rules::Classic).ok();
    let tallest = Call::solving(puzzle).or_else(|| Call::solving(&classic?));
    let tallest = tallest.ok_or(Error::NotInPuzzle("a table needs a tower to move".into()))?;
    let (source, target) = (tallest.source(), tallest.target());
    let searched = |disks| {
        let tower = |peg| Position::tower(disks, pegs, peg).ok();
        let goal =
            puzzle.goal().position().and(tower(target)).map_or(Goal::AnyOtherTower, Goal::Position);
        minimum(&Puzzle::new(tower(source)?, goal, rules).ok()?, budget)
    };
    let mut is_within_budget = true;
    let row = |disks| {
        let call = |strategy| Call::tower(disks, pegs, source, target).under(strategy, rules);
        let best = has_formula.then(|| call(Strategy::FrameStewart));
        let fewest = match &best {
            Some(best) => Some((best.moves(), Basis::of_tower(disks as usize, pegs))),
            None if is_within_budget => searched(disks).map(|it| (it.moves, it.basis)),
            None => None,
        };
        is_within_budget = fewest.is_some();
        let (minimum, minimum_basis) = fewest.map(|(it, basis)| (it.to_string(), basis)).unzip();
        let split = best.map(|best| best.split());
        let naive = has_formula.then(|| call(Strategy::Naive).moves().to_string());
        CountRow { disks, pegs, rules: rules.name(), split, minimum, minimum_basis, naive }
    };
    Ok((1..=tallest.height()).map(row).collect())
}

/// One puzzle has its split and its naive count too. Several have a column each.
impl Display for CountTable {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let first = self.0.first().map_or(&[][..], Vec::as_slice);
        let column = |title: &str, rows: &[CountRow], cell: fn(&CountRow) -> Option<String>| {
            let cells =
                (0..first.len()).map(|at| rows.get(at).and_then(cell).unwrap_or("-".into()));
            let cells = Vec::from_iter([title.into()].into_iter().chain(cells));
            // The basis comes last, and is not aligned.
            let widest = cells.iter().map(String::len).max().filter(|_| title != "basis");
            (widest.unwrap_or(0).min(WIDEST_COLUMN), cells)
        };
        let mut columns = vec![column("disks", first, |row| Some(row.disks.to_string()))];
        for rows in self.0.iter().filter(|_| self.0.len() > 1) {
            let title = match rows.first() {
                Some(CountRow { pegs, rules: "classic", .. }) => format!("{pegs} pegs"),
                Some(CountRow { pegs, rules, .. }) => format!("{pegs} pegs, {rules}"),
                None => continue,
            };
            columns.push(column(&title, rows, |row| {
                let sign = if row.minimum_basis == Some(Basis::BestKnown) { "*" } else { "" };
                Some(format!("{sign}{}", row.minimum.as_ref()?))
            }));
        }
        if let [rows] = &self.0[..] {
            columns.push(column("split", rows, |row| Some(row.split?.to_string())));
            columns.push(column("minimum", rows, |row| row.minimum.clone()));
            columns.push(column("naive", rows, |row| row.naive.clone()));
            columns.push(column("basis", rows, |row| Some(row.minimum_basis?.name().into())));
        }
        (0..=first.len()).try_for_each(|at| {
            let cells = columns.iter().map(|(width, cells)| format!("{:>width$}", cells[at]));
            writeln!(f, "{}", Vec::from_iter(cells).join("  "))
        })
    }
}
