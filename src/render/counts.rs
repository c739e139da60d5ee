//! The table of counts for ever taller towers.

use std::fmt::{self, Display};
use std::io::{self, Write};

use serde::Serialize;

use crate::kernel::{Goal, Position, Puzzle, Rules};
use crate::limits::MAX_DISKS_PLAYED;
use crate::remedy::Obstacle;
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
    pub fn new(puzzles: &[Puzzle], budget: Budget) -> Result<Self, Obstacle> {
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

fn rows(puzzle: &Puzzle, budget: Budget) -> Result<Vec<CountRow>, Obstacle> {
    if puzzle.disks() > MAX_DISKS_PLAYED {
        return Err(format!("the limit for a table is {MAX_DISKS_PLAYED} disks").into());
    }
    let (pegs, rules) = (puzzle.pegs(), puzzle.rules());
    let by_formula = Call::solving(puzzle);
    let as_classic =
        Puzzle::new(puzzle.start().clone(), puzzle.goal().clone(), Rules::Classic).ok();
    let tallest = by_formula
        .clone()
        .or_else(|| Call::solving(&as_classic?))
        .ok_or("a table needs a tower to move")?;
    let searched = |disks| {
        let tower = |peg| Position::tower(disks, pegs, peg).ok();
        let goal = if let Goal::Position(_) = puzzle.goal() {
            Goal::Position(tower(tallest.target())?)
        } else {
            Goal::AnyOtherTower
        };
        minimum(&Puzzle::new(tower(tallest.source())?, goal, rules).ok()?, budget)
    };
    let (mut rows, mut is_within_budget) = (Vec::new(), true);
    for disks in 1..=tallest.height() {
        let mut row = CountRow {
            disks,
            pegs,
            rules: rules.name(),
            split: None,
            minimum: None,
            minimum_basis: None,
            naive: None,
        };
        if by_formula.is_some() {
            let [best, naive] = [Strategy::FrameStewart, Strategy::Naive].map(|strategy| {
                Call::tower(disks, pegs, tallest.source(), tallest.target()).under(strategy, rules)
            });
            (row.split, row.naive) = (Some(best.split()), Some(naive.moves().to_string()));
            (row.minimum, row.minimum_basis) =
                (Some(best.moves().to_string()), Some(Basis::of_tower(disks as usize, pegs)));
        } else if is_within_budget {
            (row.minimum, row.minimum_basis) =
                searched(disks).map(|it| (it.moves.to_string(), it.basis)).unzip();
            is_within_budget = row.minimum.is_some();
        }
        rows.push(row);
    }
    Ok(rows)
}

/// One puzzle has its split and its naive count too. Several have a column each.
impl Display for CountTable {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let or_dash = |cell: Option<String>| cell.unwrap_or("-".into());
        let column =
            |title: &str, rows: &[CountRow], cell: &dyn Fn(&CountRow) -> Option<String>| {
                Vec::from_iter(
                    [title.into()].into_iter().chain(rows.iter().map(|row| or_dash(cell(row)))),
                )
            };
        let first = self.0.first().map_or(&[][..], Vec::as_slice);
        let mut columns = vec![column("disks", first, &|row| Some(row.disks.to_string()))];
        if let [only] = &self.0[..] {
            columns.push(column("split", only, &|row| row.split.map(|split| split.to_string())));
            columns.push(column("minimum", only, &|row| row.minimum.clone()));
            columns.push(column("naive", only, &|row| row.naive.clone()));
            let bases =
                column("basis", only, &|row| row.minimum_basis.map(|basis| basis.name().into()));
            return write_columns(f, &columns, &bases);
        }
        for rows in &self.0 {
            let title = match rows.first() {
                Some(CountRow { pegs, rules: "classic", .. }) => format!("{pegs} pegs"),
                Some(CountRow { pegs, rules, .. }) => format!("{pegs} pegs, {rules}"),
                None => continue,
            };
            let sign =
                |row: &CountRow| if row.minimum_basis == Some(Basis::BestKnown) { "*" } else { "" };
            columns.push(column(&title, rows, &|row| {
                Some(format!("{}{}", sign(row), row.minimum.as_ref()?))
            }));
        }
        write_columns(f, &columns, &[])
    }
}

/// The `remarks`, if any, are a last column that is not aligned.
fn write_columns(
    f: &mut fmt::Formatter<'_>,
    columns: &[Vec<String>],
    remarks: &[String],
) -> fmt::Result {
    let width =
        |cells: &Vec<String>| cells.iter().map(String::len).max().unwrap_or(0).min(WIDEST_COLUMN);
    let widths: Vec<_> = columns.iter().map(width).collect();
    for row in 0..columns[0].len() {
        let cell = |(cells, &width): (&Vec<String>, _)| {
            format!("{:>width$}", cells.get(row).map_or("-", String::as_str))
        };
        let cells = columns.iter().zip(&widths).map(cell).chain(remarks.get(row).cloned());
        writeln!(f, "{}", Vec::from_iter(cells).join("  "))?;
    }
    Ok(())
}
