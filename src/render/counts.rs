//! The table of counts for ever taller towers.

use std::fmt::{self, Display};

use crate::kernel::Puzzle;
use crate::limits::MAX_DISKS_PLAYED;
use crate::remedy::Obstacle;
use crate::solve::{Basis, Call, Strategy};

const TITLES: [&str; 4] = ["disks", "split", "minimum", "naive"];
/// Columns are aligned up to this many digits.
const WIDEST_COLUMN: usize = 40;

/// For each number of disks up to the puzzle's: the best split, the minimum and the naive count.
///
/// # Errors
///
/// If there are too many disks, or no formula covers the puzzle.
pub fn count_table(puzzle: &Puzzle) -> Result<impl Display, Obstacle> {
    if puzzle.disks() > MAX_DISKS_PLAYED {
        return Err(format!("the limit for a table is {MAX_DISKS_PLAYED} disks").into());
    }
    let tallest = Call::solving(puzzle)
        .ok_or("a table needs a tower to move, and on more than three pegs the classic rules")?;
    Ok(fmt::from_fn(move |f| write_table(f, puzzle, &tallest)))
}

fn write_table(f: &mut fmt::Formatter<'_>, puzzle: &Puzzle, tallest: &Call) -> fmt::Result {
    let row = |disks| {
        let [best, naive] = [Strategy::FrameStewart, Strategy::Naive].map(|strategy| {
            let call = Call::tower(disks, puzzle.pegs(), tallest.source(), tallest.target());
            call.under(strategy, puzzle.rules())
        });
        [disks.into(), best.split().into(), best.moves(), naive.moves()].map(|it| it.to_string())
    };
    let last = row(tallest.height());
    let width = |column: usize| TITLES[column].len().max(last[column].len()).min(WIDEST_COLUMN);
    let mut write_row = |cells: [&str; 4], basis: &str| {
        for (column, cell) in cells.into_iter().enumerate() {
            write!(f, "{cell:>0$}  ", width(column))?;
        }
        writeln!(f, "{basis}")
    };
    write_row(TITLES, "basis")?;
    for disks in 1..=tallest.height() {
        let basis = Basis::of_tower(disks as usize, puzzle.pegs());
        write_row(row(disks).each_ref().map(String::as_str), basis.name())?;
    }
    Ok(())
}
