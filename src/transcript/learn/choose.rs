//! Chooses the table that holds the moves, and any others that belong with it.

use std::cmp::Reverse;
use std::collections::BTreeSet;
use std::ops::Range;

use super::learned::Learned;
use super::move_table::MoveTable;
use super::row::{FEWEST_TO_TRUST, Row, are_in_brackets};
use super::sample::Sample;
use super::table::Table;
use super::variants::{belong_together, comments_on, echoes};
use crate::text::{Dialect, Kind, Sense, Token, Tokens};
use crate::transcript::layout::{Layout, Role, Spacing, Wording};
use crate::transcript::record::Content;
use crate::transcript::rules::heuristics::{has_linked_slots, prompt_end, why_no_move};
use crate::transcript::rules::{LINE_RULES, LineFacts, whole_line};
use crate::transcript::skipped::{Reason, Skipped};

/// What a row adds to its table's score, by how plainly it is a move...
const CUED: usize = 4;
const WORDED: usize = 2;
const BARE_NUMBERS: usize = 1;
/// ...times this, by what else it may be.
const WITH_SOURCE: usize = 11;
const WITHOUT_SOURCE: usize = 10;
const LIKE_SKIPPED_TEXT: usize = 2;

/// Pegs with two digits need a board of at least this many.
const PEGS_WITH_TWO_DIGITS: u16 = 10;

/// The layout whose moves are the likeliest table among these rows, if any table is one of moves.
pub fn candidate(
    sample: &Sample,
    dialect: &Dialect,
    rows: &[Row],
    spans_lines: bool,
) -> Option<Learned> {
    let all_tables = Table::largest(rows, sample.base.peg_count);
    let choice = Choice::new(&all_tables)?;
    let (main, mut wordings) = (&choice.tables[0], choice.wordings());
    let is_triple =
        wordings[0].closed && wordings[0].is_bare_numbers() && wordings[0].has(Role::Disk);
    let mut spacing = Spacing::OneALine;
    if spans_lines {
        spacing = Spacing::AcrossLines;
        // A bracket on a line of its own has been passed by the time that the move is looked for.
        wordings.iter_mut().for_each(|wording| wording.opened = false);
    } else if main.table.rows.iter().any(|row| row.is_piece) {
        spacing = Spacing::ManyALine;
    }
    let (dialect, goes_round) = (dialect.clone(), goes_round(main));
    let (ambiguity, skips) = (choice.ambiguity(), choice.skips);
    let mut layout =
        Layout { wordings, skips, spacing, goes_round, dialect, ..sample.base.clone() };
    layout.pegs.extend(choice.tables.iter().flat_map(MoveTable::labels));
    let mut candidate = Learned {
        is_cued: main.is_cued,
        is_disk_cued: choice.tables.iter().any(|table| table.is_disk_cued),
        may_be_no_moves: recurring_skip(main.table).is_some(),
        ambiguity,
        ..Learned::new(sample, layout)
    };
    candidate.profile.label_counts.prefers_zero = is_triple;
    Some(candidate)
}

/// The tables of moves, the main one first, and the shapes of the lines that are skipped.
struct Choice<'a> {
    tables: Vec<MoveTable<'a>>,
    skips: Vec<(Wording, Skipped)>,
}

impl<'a> Choice<'a> {
    fn new(tables: &'a [Table]) -> Option<Self> {
        let (mut contenders, mut skips, mut others) = (Vec::new(), Vec::new(), Vec::new());
        for table in tables {
            if let Some(moves) = MoveTable::new(table).filter(|moves| !is_damaged(moves)) {
                let heading = Skipped::new("heading", Reason::Heading);
                skips.extend(table.heading.map(|row| (Wording::fixed(row), heading)));
                contenders.push(moves);
            } else if let Some(skipped) = recurring_skip(table) {
                skips.push(skipped);
            } else {
                others.push(table);
            }
        }
        // Of equals, the shorter wording wins, and then the earlier table.
        let rank = |(at, it): (usize, &MoveTable)| {
            Some((score(it)?, Reverse(it.table.first.len()), Reverse(at)))
        };
        let (.., Reverse(main)) = contenders.iter().enumerate().filter_map(rank).max()?;
        let mut choice = Self { tables: vec![contenders.remove(main)], skips };
        contenders.into_iter().for_each(|moves| choice.consider(moves));
        others.into_iter().for_each(|table| choice.consider_comment(table));
        choice.settle_disks();
        Some(choice)
    }

    fn wordings(&self) -> Vec<Wording> {
        self.tables.iter().map(MoveTable::wording).collect()
    }

    /// All readings of the first table that has more than one, and the bytes of its first row.
    fn ambiguity(&self) -> Option<(Vec<Vec<Wording>>, Range<usize>)> {
        let mut others = self.tables.iter().map(MoveTable::other_wordings).enumerate();
        let (at, others) = others.find(|(_, others)| !others.is_empty())?;
        let mut readings = vec![self.wordings(); others.len() + 1];
        for (reading, other) in readings[1..].iter_mut().zip(others) {
            reading[at] = other;
        }
        Some((readings, self.tables[at].table.first.span()))
    }

    /// Takes another table for more moves, or for lines to skip, or leaves it to the scanner.
    fn consider(&mut self, mut moves: MoveTable<'a>) {
        let (main, table) = (&self.tables[0], moves.table);
        // The other disks' rows show that a 1 in each of the main table's is the disk.
        let settles_disk = main.possible_disk.is_some() && belong_together(main, &moves);
        let covers = |wording: &Wording| {
            let start = start_in(wording, table.first);
            start.is_some_and(|start| start == 0 || wording.is_sentence() || table.rows.len() == 1)
        };
        if let Some(skipped) = recurring_skip(table) {
            self.skips.push(skipped);
        } else if !settles_disk && self.wordings().iter().any(covers) {
            // The scanner finds these rows by a wording that it already has.
        } else if echoes(main, &moves) {
            let closed = are_in_brackets(&table.rows);
            let shape = Wording { opened: closed, closed, ..Wording::shape_of(table.first) };
            self.skips.push((shape, Skipped::new("echo", Reason::Echo)));
        } else if self.tables.iter().any(|it| belong_together(it, &moves)) && !is_skipped(&moves) {
            number_like(&mut moves, main);
            self.tables.push(moves);
        } else if !moves.is_cued {
            self.consider_comment(table);
        }
    }

    /// Skips a table's rows if they comment on each move, and the line rules would not skip them.
    fn consider_comment(&mut self, table: &Table) {
        let (main, row) = (&self.tables[0], table.first);
        if !comments_on(main, table) || !row.has(Kind::Word) || has_linked_slots(row) {
            return;
        }
        let content = LineFacts::new(&layout_with(main), row).decide(LINE_RULES);
        let is_known = matches!(content, Some(Content::Skipped(it)) if !it.may_be_move);
        if !is_known && self.wordings().iter().all(|wording| start_in(wording, row).is_none()) {
            let skipped = Skipped::new("remark-on-each-move", Reason::Text);
            self.skips.push((Wording::shape_of(row), skipped));
        }
    }

    /// A number that is fixed in each wording, but differs between them, is the disk.
    fn settle_disks(&mut self) {
        let numbers = self.tables.iter().filter_map(|it| Some(it.possible_disk?.numbers[0]));
        let differ = BTreeSet::from_iter(numbers).len() > 1;
        if differ || self.tables.iter().any(|table| table.column(Role::Disk).is_some()) {
            for table in &mut self.tables {
                if let Some(disk) = table.possible_disk.take() {
                    table.roles[disk.at] = Some(Role::Disk);
                }
            }
        }
    }
}

/// How likely a table is to be the moves, if it can be.
fn score(moves: &MoveTable) -> Option<usize> {
    let is_worded = moves.table.first.iter().any(|token| token.kind != Kind::Number);
    let clarity = match (moves.is_cued, is_worded) {
        (true, _) => CUED,
        (false, true) => WORDED,
        (false, false) => BARE_NUMBERS,
    };
    let is_like_skipped = recurring_skip(moves.table).is_some() || is_skipped(moves);
    let likelihood = match moves.column(Role::From) {
        _ if is_like_skipped && moves.rows() < FEWEST_TO_TRUST => return None,
        _ if is_like_skipped => LIKE_SKIPPED_TEXT,
        Some(_) => WITH_SOURCE,
        None => WITHOUT_SOURCE,
    };
    Some(moves.rows() * clarity * likelihood)
}

/// Whether the rows are broken moves, or moves that ran into each other, and not a wording.
fn is_damaged(moves: &MoveTable) -> bool {
    let (table, row, targets) = (moves.table, moves.table.first, moves.column(Role::To));
    let leads = |token: &Token, sense| token.is_arrow() || token.is_word(sense);
    // A few rows that stop short, or that span a list's items.
    let starts_item = |it: &Token| {
        it.follows_closing_bracket() && it.gap.contains([',', ';']) && it.follows_opening_bracket()
    };
    let stops_short = row.last().is_some_and(|last| leads(last, Sense::FROM | Sense::TO));
    let is_broken =
        moves.rows() < FEWEST_TO_TRUST && (stops_short || row[1..].iter().any(starts_item));
    // `A->CA->B` is not one move from A to B.
    let has_numbered_pegs = targets.is_some_and(|to| to.kind == Kind::Number);
    let hides_move = row.array_windows().any(|[before, word, after]| {
        let is_unknown = word.kind == Kind::Word && word.text.is_ascii() && word.sense.is_empty();
        let is_glued = is_unknown || (has_numbered_pegs && word.is_two_pegs());
        leads(before, Sense::TO) && is_glued && leads(after, Sense::TO)
    });
    // `1 31 23 2`: on one line, a move's target has run into what starts the next.
    let glued = targets.map_or(0, |to| to.cells.iter().filter(|cell| cell.is_two_pegs()).count());
    let has_few_pegs = table.pegs.is_none_or(|pegs| pegs < PEGS_WITH_TWO_DIGITS);
    is_broken || hides_move || (table.rows[0].is_piece && has_few_pegs && 2 * glued > moves.rows())
}

/// What a table's rows are, if there are several and their own words say that they are no moves.
fn recurring_skip(table: &Table) -> Option<(Wording, Skipped)> {
    let row = table.first;
    // `Solve 2: A -> B`, but not `hanoi: move disk 2 from A to B`.
    let lists_arguments = row.says(Sense::SIZE) && row.says(Sense::SPARE | Sense::VIA);
    // A prompt for the size speaks of the task, and the first move follows it on its line.
    let after_prompt = &row[prompt_end(row).unwrap_or(0)..];
    let is_about_task =
        (after_prompt.says(Sense::TASK) || lists_arguments) && !row.says(Sense::DISK);
    let reason = why_no_move(row).or(is_about_task.then_some(Reason::Banner))?;
    // A title before each run has to keep what it says about that run.
    let is_title = reason == Reason::SubGoal && !row.has(Kind::Label) && !has_linked_slots(row);
    let skipped = Skipped::new("recurring-aside", reason);
    (table.rows.len() > 1 && !is_title).then(|| (Wording::shape_of(row), skipped))
}

/// Whether the rows would be skipped if they stood alone: as totals, banners or prompts.
fn is_skipped(moves: &MoveTable) -> bool {
    let row = moves.table.first;
    let first_peg = moves.column(Role::From).or(moves.column(Role::To)).map_or(0, |peg| peg.at);
    let after_prompt = &row[prompt_end(&row[..=first_peg]).unwrap_or(0)..];
    // `{"source": "A", "target": "C"}` is no legend.
    let is_object = moves.table.rows[0].closed && row[0].gap.contains('{');
    let content = whole_line(&LineFacts::new(&layout_with(moves), after_prompt));
    let Some(Content::Skipped(Skipped { reason, .. })) = content else { return false };
    reason != Reason::Text && !(reason == Reason::Banner && is_object)
}

/// Where `main` has the disk, a few rows of another wording have it too, even if they count up.
fn number_like(moves: &mut MoveTable, main: &MoveTable) {
    let (ours, theirs) = (&moves.table.columns, &main.table.columns);
    let disk = theirs.iter().zip(ours).find(|(it, _)| main.roles[it.at] == Some(Role::Disk));
    if let Some((_, column)) = disk.filter(|_| ours.len() == theirs.len())
        && moves.column(Role::Disk).is_none()
        && moves.roles[column.at] == Some(Role::Step)
    {
        moves.roles[column.at] = Some(Role::Disk);
    }
}

/// `1 left`, `2 right`, `1 left`: a disk that goes left twice running does not go to a peg so called.
fn goes_round(moves: &MoveTable) -> bool {
    let columns = [Role::From, Role::Disk, Role::To].map(|role| moves.column(role));
    let [None, Some(disks), Some(ways)] = columns else { return false };
    let again = (1..moves.rows()).find(|&row| disks.cells[row].text == disks.cells[0].text);
    ways.cells.iter().all(|way| way.means(Sense::LEFT | Sense::RIGHT))
        && again.is_some_and(|row| ways.cells[row].text == ways.cells[0].text)
}

/// Where the wording occurs in a row.
fn start_in(wording: &Wording, row: &[Token]) -> Option<usize> {
    let row = [row, &[Token::BLANK]].concat();
    (0..row.len()).find(|&at| wording.match_at(&row, at).is_some())
}

/// A layout that knows the table's labels and no wording.
fn layout_with(moves: &MoveTable) -> Layout {
    Layout { pegs: moves.labels().collect(), ..Layout::default() }
}
