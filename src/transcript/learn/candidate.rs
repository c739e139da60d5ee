//! A layout that is being considered, and how it compares with others.

use super::choose::{Rivalry, TableChoice};
use super::frozen::Frozen;
use super::move_table::MoveTable;
use super::profile::{DoubtfulLine, Profile};
use super::sample::Sample;
use super::table::Row;
use crate::text::{Dialect, Sense};
use crate::transcript::layout::{Layout, MoveSource, Role, Spacing, Wording, Wordings};

/// A layout, and what it makes of the sample.
#[derive(Clone)]
pub struct Candidate {
    pub layout: Layout,
    pub profile: Profile,
    /// The name of the strategy that found it.
    pub strategy: &'static str,
    /// Whether words, arrows or a heading say which peg is which.
    pub is_cued: bool,
    /// The same for which number is the disk.
    pub is_disk_cued: bool,
    /// Whether the moves' own words say that they are calls, sub-goals or the like.
    pub is_like_aside: bool,
    pub rivalry: Option<Rivalry>,
}

impl Candidate {
    pub fn new(sample: &Sample, layout: Layout) -> Self {
        let profile = Profile::new(&layout, sample);
        Self {
            layout,
            profile,
            strategy: "",
            is_cued: true,
            is_disk_cued: true,
            is_like_aside: false,
            rivalry: None,
        }
    }

    /// What the layout of another text by the same writer makes of the sample.
    pub fn like(sample: &Sample, known: &Frozen) -> Self {
        let Frozen { is_cued, is_disk_cued, .. } = *known;
        let mut candidate = Self::new(sample, known.layout.clone());
        // A few moves do not show all the pegs, and so not which is which.
        let (census, theirs) = (&mut candidate.profile.census, &known.profile.census);
        if census.entries().iter().all(|(name, _)| theirs.contains(&name.key)) {
            census.prefers_zero = theirs.prefers_zero;
            census.starts_with_source |= census.entries().is_empty() && theirs.starts_with_source;
            for (name, _) in theirs.entries() {
                census.count(name);
            }
        }
        Self { strategy: "as-in-larger-run", is_cued, is_disk_cued, ..candidate }
    }

    /// The layout whose moves are the likeliest table among these rows, if any is one of moves.
    pub fn of_rows(
        sample: &Sample,
        dialect: &Dialect,
        rows: &[Row],
        spans_lines: bool,
    ) -> Option<Self> {
        let choice = TableChoice::new(rows, sample.pegs)?;
        let main = choice.main();
        let spacing = if spans_lines {
            Spacing::AcrossLines
        } else if main.table.rows.iter().any(|row| row.is_piece) {
            Spacing::ManyALine
        } else {
            Spacing::OneALine
        };
        let mut shapes: Vec<_> = choice.tables.iter().map(MoveTable::wording).collect();
        // A bracket on a line of its own has been passed by the time that the move is looked for.
        for shape in &mut shapes {
            shape.opened &= !spans_lines;
        }
        let is_triple =
            shapes[0].closed && shapes[0].is_bare_numbers() && shapes[0].has(Role::Disk);
        let wordings = Wordings {
            shapes,
            asides: choice.asides.clone(),
            spacing,
            goes_round: goes_round(main),
        };
        let mut layout = Layout {
            form: MoveSource::Learned(wordings),
            dialect: dialect.clone(),
            ..sample.base.clone()
        };
        for label in choice.tables.iter().flat_map(MoveTable::labels) {
            layout.pegs.insert(label);
        }

        let mut candidate = Self {
            is_cued: main.is_cued,
            is_disk_cued: choice.tables.iter().any(|table| table.is_disk_cued),
            is_like_aside: choice.is_like_aside,
            rivalry: choice.rivalry(),
            ..Self::new(sample, layout)
        };
        candidate.profile.census.prefers_zero = is_triple;
        Some(candidate)
    }

    /// The one order on candidates: greater is better. A move counts for two, and a line in doubt
    /// takes one off. A board counts for one, so that boards give the moves only where there is
    /// next to no other account of them. A trace of calls counts for less still.
    pub fn merit(&self) -> i64 {
        let Profile { moves, doubts, .. } = &self.profile;
        let read = match self.layout.form {
            MoveSource::Boards => moves.saturating_sub(1),
            _ if self.is_like_aside && self.layout.boards.is_some() => moves / 2,
            _ => 2 * moves,
        };
        read as i64 - doubts.len() as i64
    }

    /// The wording of most moves. Boards have none.
    pub fn main_wording(&self) -> Option<&Wording> {
        self.layout.shapes().first()
    }

    /// Whether its moves are bare slots that nothing vouches for, as a drawing's rows would give.
    pub fn may_be_drawing(&self) -> bool {
        let is_bare = matches!(self.layout.form, MoveSource::Learned(_))
            && self.main_wording().is_some_and(Wording::is_bare);
        is_bare && !self.is_cued && (self.rivalry.is_some() || !self.profile.doubts.is_empty())
    }

    /// The first line in doubt, if there are so many that the layout itself is. No verdict may rest
    /// on such a layout, not even one on the moves before that line.
    pub fn spoiling_doubt(&self) -> Option<&DoubtfulLine> {
        let Profile { moves, doubts, .. } = &self.profile;
        let is_spoilt = match self.layout.form {
            MoveSource::Native | MoveSource::Given(_) => false,
            _ if self.is_cued => doubts.len() >= *moves,
            _ => 3 * doubts.len() > *moves,
        };
        if is_spoilt { doubts.first() } else { None }
    }
}

/// `1 left`, `2 right`, `1 left`: a disk that goes left twice running does not go to a peg so called.
fn goes_round(table: &MoveTable) -> bool {
    let (None, Some(disks), Some(ways)) =
        (table.column(Role::From), table.column(Role::Disk), table.column(Role::To))
    else {
        return false;
    };
    let of_first_disk =
        disks.cells.iter().zip(&ways.cells).filter(|(disk, _)| disk.text == disks.cells[0].text);
    let its_ways: Vec<_> = of_first_disk.map(|(_, way)| &way.text).collect();
    ways.cells.iter().all(|way| way.means(Sense::LEFT | Sense::RIGHT))
        && matches!(its_ways[..], [first, second, ..] if first == second)
}
