//! Statistics of the sample, as a candidate layout reads it.

use std::mem::{replace, take};
use std::ops::Range;

use super::row::FEWEST_TO_TRUST;
use super::sample::Sample;
use super::table::is_shuffled;
use crate::setup::LabelCounts;
use crate::transcript::board::{Board, moved_disk};
use crate::transcript::layout::Layout;
use crate::transcript::record::{Content, ParsedMove, Record};
use crate::transcript::refusal::Malformed;
use crate::transcript::skipped::{Reason, Skipped, Title};

/// Disk 0 is a mistake unless at least one in this many moves has it.
const RAREST_DISK_ZERO: usize = 8;

/// The labels and numbers in the sample's moves, and what is wrong with the rest.
#[derive(Clone, Debug, Default)]
pub struct Profile {
    pub label_counts: LabelCounts,
    /// The disk of each move that states or shows one, in order.
    pub disks: Vec<i64>,
    /// How many moves go from a peg to itself.
    pub moves_in_place: usize,
    /// Whether the sample is the whole transcript.
    pub is_whole: bool,
    /// Whether a total follows each move, and so ends nothing.
    pub has_running_total: bool,
    /// Whether the moves are a solver's atoms, `move(a,c,2) move(a,b,1)`, which come in any order.
    pub has_shuffled_steps: bool,
    /// Whether boards often come twice, as when one is printed before each move and one after.
    pub has_doubled_boards: bool,
    /// A line that stands once before the first move and comes again, always before a move from the
    /// same peg. A line from within the recursion would come before moves from all pegs.
    pub title: Option<Title>,
    /// The offset at which the number of disks is first asked for, if that is before the first move.
    pub preamble_end: u64,
    /// Whether anything among the moves could separate two runs.
    has_break: bool,
    /// How many moves it has or, if boards give the moves, how many boards.
    pub(super) moves: usize,
    /// Each line that can be neither read nor skipped, with the rule that says so and its bytes.
    pub(in crate::transcript) malformed: Vec<(Malformed, &'static str, Range<usize>)>,
    /// The bytes that were scanned.
    pub(super) scanned: Range<usize>,
}

impl Profile {
    pub(super) fn new(layout: &Layout, sample: &Sample) -> Self {
        let is_whole = sample.range == (0..sample.text.len());
        let mut profile = Self { is_whole, has_break: layout.is_boards(), ..Self::default() };
        let (mut titles, mut last_total, mut last_board) = (Titles::default(), None, None);
        let (mut steps, mut last_step, mut doubles) = (Vec::new(), None, 0);
        let (mut was_asked, mut follows_move) = (false, false);
        let end = sample.scan(layout, |Record { content, span }| {
            let (asks, goes_with_move) = match &content {
                Content::Skipped(skipped) => (skipped.asks_for_size, skipped.reason.shows_move()),
                Content::Prefix { is_prompt } => (*is_prompt, false),
                other => (false, matches!(other, Content::Move(_) | Content::Board(_))),
            };
            follows_move &= goes_with_move;
            if asks && !replace(&mut was_asked, true) && profile.moves == 0 {
                profile.preamble_end = span.start as u64;
                profile.malformed.clear();
            }
            match content {
                Content::Move(parsed) => {
                    let step = parsed.step.as_ref().map(|step| step.number);
                    let goes_on = follows_move && (step.is_none() || step > last_step);
                    profile.has_break |= profile.moves > 0 && !goes_on;
                    (follows_move, last_step) = (true, step);
                    steps.extend(step);
                    profile.add_move(&parsed);
                    let leaves_start = parsed.source().is_some()
                        && parsed.source() == profile.label_counts.first_source();
                    titles.before_move(profile.moves == 1, leaves_start);
                }
                Content::Board(board) if layout.is_boards() => {
                    profile.add_board(last_board.as_ref(), &board);
                    let is_start = board.piles.iter().skip(1).all(|pile| pile.disks.is_empty());
                    titles.before_move(profile.moves == 1, is_start);
                    doubles += usize::from(last_board.as_ref() == Some(&board));
                    last_board = Some(board);
                }
                Content::Malformed(why, rule) => profile.malformed.push((why, rule, span)),
                Content::Skipped(Skipped { reason, count, title, .. }) => {
                    titles.pending.extend(title);
                    if let (Reason::Total, Some(total)) = (reason, count) {
                        let one_earlier = (total - 1, profile.moves.wrapping_sub(1));
                        profile.has_running_total |= total > 1 && last_total == Some(one_earlier);
                        last_total = Some((total, profile.moves));
                    }
                }
                Content::Board(_) | Content::Prefix { .. } | Content::Comment(_) => {}
            }
        });
        profile.has_shuffled_steps = is_whole && layout.has_atoms() && is_shuffled(steps);
        profile.has_doubled_boards = doubles > 1 && 4 * doubles >= profile.moves;
        let title = titles.candidates.into_iter().find(|&(_, repeats)| repeats);
        Self { scanned: sample.range.start..end, title: title.map(|(title, _)| title), ..profile }
    }

    fn add_move(&mut self, parsed: &ParsedMove) {
        let (from, to) = (parsed.source(), parsed.to.name());
        self.label_counts.starts_with_source |= self.moves == 0 && from.is_some();
        self.moves += 1;
        for name in from.into_iter().chain(to) {
            self.label_counts.count(name);
        }
        self.moves_in_place += usize::from(from.zip(to).is_some_and(|(a, b)| a.key == b.key));
        self.disks.extend(parsed.disk);
    }

    fn add_board(&mut self, before: Option<&Board>, board: &Board) {
        self.moves += 1;
        for name in board.piles.iter().filter_map(|pile| pile.caption.as_ref()) {
            self.label_counts.count(name);
        }
        if let Some(before) = before
            && board.has_own_numbers()
        {
            self.disks.extend(moved_disk(before, board));
        }
    }

    /// Whether it leaves nothing for another wording to explain.
    pub fn is_clean(&self) -> bool {
        self.malformed.is_empty() && self.moves >= FEWEST_TO_TRUST
    }

    /// Makes it the profile of a part of a text, which starts at this offset.
    pub fn move_to(&mut self, offset: usize) {
        (self.is_whole, self.has_shuffled_steps) = (false, false);
        self.preamble_end += offset as u64;
    }

    /// The number of moves, if the text has been seen whole and nothing in it could separate two runs.
    pub fn moves_without_break(&self) -> Option<usize> {
        let is_one_run = self.is_whole && self.moves > 0 && !self.has_break;
        (is_one_run && self.malformed.is_empty()).then_some(self.moves)
    }

    /// Whether the highest number moves first and most, or every other time, as the smallest disk does.
    pub fn looks_largest_first(&self) -> bool {
        let uses =
            |wanted: Option<&i64>| self.disks.iter().filter(|&disk| Some(disk) == wanted).count();
        let (least, most) = (self.disks.iter().min(), self.disks.iter().max());
        let takes_turns = self.disks.len() > 3
            && self.disks.iter().skip(1).step_by(2).all(|disk| Some(disk) == most);
        (self.disks.first() == most || takes_turns) && uses(most) > uses(least)
    }

    /// Whether there is a disk 0, other than by mistake.
    pub fn has_disk_zero(&self) -> bool {
        let zeros = self.disks.iter().filter(|&&disk| disk == 0).count();
        self.disks.first() == Some(&0) || (zeros > 1 && RAREST_DISK_ZERO * zeros > self.disks.len())
    }
}

/// The lines that may be the title of each run.
#[derive(Default)]
struct Titles {
    /// Those since the last move.
    pending: Vec<Title>,
    /// Those before the first move, and whether each has come again.
    candidates: Vec<(Title, bool)>,
}

impl Titles {
    fn before_move(&mut self, is_first: bool, leaves_start: bool) {
        let pending = take(&mut self.pending);
        for title in &pending {
            match self.candidates.iter().position(|(known, _)| known == title) {
                None if is_first && pending.iter().filter(|other| *other == title).count() == 1 => {
                    self.candidates.push((title.clone(), false));
                }
                Some(at) if leaves_start => self.candidates[at].1 = true,
                Some(at) => drop(self.candidates.remove(at)),
                None => {}
            }
        }
    }
}
