//! Streams a transcript's moves, run by run.

mod boundary;
mod buffer;
mod cache;
mod context;
mod counter;
mod fast;
mod move_lines;
mod notes;
mod open;
mod records;
mod run;
mod skipped;

use std::collections::VecDeque;
use std::io;
use std::mem::take;
use std::ops::Range;
use std::sync::Arc;

use buffer::Buffer;
pub use context::{OtherText, TextKind};
use fast::FastPath;
pub use move_lines::MoveLines;
pub use notes::{Crash, RunNotes};
pub use open::Opened;
pub use run::Listed;
use run::{Certainty, RunState};

use super::board::{Board, LastBoard};
use super::learn::{Learned, Profile};
use super::record::{Content, ParsedMove, Record};
use super::refusal::Malformed;
use super::scan::{Scanner, Unfinished};
use crate::findings::{Fault, FaultKind};
use crate::limits::MAX_IDLE_BYTES;
use crate::remedy::{Message, OptionName};
use crate::setup::{PuzzleError, Setup};
use crate::text::Excerpt;
use crate::text::lines::line_ends;

/// What a run is made of.
#[derive(Clone, Debug)]
pub enum Item {
    Move(ParsedMove),
    /// A board, where the boards give the moves.
    Board(Board),
    /// A board beside the moves.
    Picture(Board),
    Refusal(Box<Fault>),
}

/// A header and its line.
pub type Header = (Result<Setup, PuzzleError>, Excerpt);

/// Why there is no further item in a run.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum RunEnd {
    /// The next record belongs to another run.
    Boundary,
    EndOfText,
    /// There has been too much text without a move.
    Idle,
}

/// Reads a transcript by a layout that is learned when it is opened.
#[derive(Default)]
pub struct Reader<'a> {
    buffer: Buffer<'a>,
    /// The layout in use. It is one of `layouts`.
    learned: Arc<Learned>,
    /// Each layout, and the offset from which it holds. Most texts have one.
    layouts: Vec<(u64, Arc<Learned>)>,
    lists_skipped: bool,
    scanner: Scanner,
    /// The last scan's records. Their bytes stay in the buffer until all have been taken.
    records: VecDeque<Record>,
    scanned: usize,
    run: RunState,
    header: Option<Header>,
    /// Whether words stand before the next move on its line.
    has_prefix: bool,
    /// Those words, unless they are known to be a prompt.
    title: Option<Excerpt>,
    /// The bytes of the last item.
    span: Range<usize>,
    /// Whether the last scan gave one record, and left the scanner's state as it was.
    is_lone_record: bool,
    /// Where the text without a move began. A board that is the same as the last is no move.
    idle_since: u64,
    last_board: LastBoard,
    fast: FastPath,
    /// Set once the run's last item has been given.
    end: Option<RunEnd>,
    /// If this is set, it takes the text of the moves that are played.
    pub move_lines: Option<MoveLines>,
}

fn idle_limit() -> Fault {
    let mib = MAX_IDLE_BYTES >> 20;
    let message = format!(
        "no move in {mib} MiB of text, which is the limit: is the program stuck in a loop?"
    );
    Fault::new(FaultKind::Limit, message)
}

impl Reader<'_> {
    /// The layout that the text is read by.
    pub fn learned(&self) -> &Arc<Learned> {
        &self.learned
    }

    /// What the moves in the sample have in common.
    pub fn profile(&self) -> &Profile {
        &self.learned.profile
    }

    /// How many piles each board has, if the boards give the moves.
    pub fn board_size(&self) -> Option<usize> {
        let layout = &self.learned.layout;
        if layout.is_boards() { Some(layout.boards.as_ref()?.pegs()) } else { None }
    }

    /// How many bytes of text have been read.
    pub fn offset(&self) -> u64 {
        self.buffer.offset
    }

    /// Reads up to the run's first item, and gives its header.
    pub fn start_run(&mut self, listed: Listed) -> io::Result<Option<Header>> {
        self.fast = FastPath::default();
        self.run.listed = listed;
        self.skip_to_item()?;
        Ok(self.header.clone())
    }

    /// The run's next item, or `None` at its end.
    pub fn next(&mut self) -> io::Result<Option<Item>> {
        self.fast.is_cacheable = false;
        if self.end.is_some() {
            return Ok(None);
        }
        self.end = self.skip_to_item()?;
        if let Some(end) = self.end {
            return Ok(self.last_refusal(end).map(|fault| Item::Refusal(fault.into())));
        }
        let Some(Record { content, span }) = self.records.pop_front() else { return Ok(None) };
        self.span = span;
        Ok(match content {
            Content::Move(parsed) => Some(self.count_move(Item::Move(parsed))),
            Content::Board(board) if self.learned.layout.is_boards() => {
                Some(self.count_move(Item::Board(board)))
            }
            Content::Board(board) => Some(Item::Picture(board)),
            Content::Malformed(why, rule) => {
                Some(Item::Refusal(self.refusal(why, rule).at(self.excerpt()).into()))
            }
            Content::Comment(_) | Content::Prefix { .. } | Content::Skipped(_) => None,
        })
    }

    /// The last item's line.
    pub fn excerpt(&self) -> Excerpt {
        self.buffer.excerpt(self.span.clone())
    }

    /// Says that the last item gave a legal move.
    pub fn keep_line(&mut self) {
        if let Some(lines) = &mut self.move_lines {
            self.buffer.keep(self.span.clone(), self.buffer.line_at(self.span.start), lines);
        }
    }

    /// The line of the item that comes next, if it has been seen.
    pub fn upcoming(&self) -> Option<Excerpt> {
        self.records.front().map(|record| self.buffer.excerpt(record.span.clone()))
    }

    /// The number of the last item's line.
    pub fn line(&self) -> u64 {
        self.buffer.line_at(self.span.start)
    }

    /// The number of disks that the text above the moves states, and its line. Of several, the
    /// `inferred` one counts. A lone number after a prompt may also be the count of the `moves`.
    pub fn stated_size(&self, inferred: u32, moves: u64) -> Option<(u32, u64)> {
        let (sizes, disks) = (&self.run.statements.sizes, i64::from(inferred));
        let confirming = sizes.iter().find(|(size, _)| size.is_exact && size.disks == disks);
        let other = sizes.iter().rfind(|(size, _)| size.is_exact || size.disks > disks);
        let (size, excerpt) = confirming.or(other).map(|(size, line)| (size.disks, line))?;
        let is_count = u64::try_from(size) == Ok(moves) && excerpt.quote().parse() == Ok(size);
        if is_count || size < 1 { None } else { Some((size.try_into().ok()?, excerpt.line)) }
    }

    /// The refusal of a run that has ended at a line after which it may as well go on.
    pub fn unclear_end(&self, is_solved: bool) -> Option<Fault> {
        let is_unclear = match self.run.boundary? {
            Certainty::Possible => !self.run.expects_more(),
            Certainty::Likely => self.run.listed == Listed::Last && !is_solved,
            Certainty::Certain => false,
        };
        let next_move = self.upcoming().filter(|_| is_unclear)?;
        let message = Message::new("this either starts another run or goes on with this one")
            .suggest(OptionName::Disks, "to list one size a run, as in 3,4")
            .suggest(OptionName::Ignore, "to skip the title or total before it")
            .suggest(OptionName::Pattern, "to skip the step numbers with {_}");
        Some(Fault::new(FaultKind::Ambiguous, message).at(next_move).by("run-may-go-on"))
    }

    /// Whether the run has been read to its end, and another is to be read after it.
    pub fn has_next_run(&self) -> bool {
        let is_sure = self.run.boundary > Some(Certainty::Possible);
        self.end == Some(RunEnd::Boundary) && (is_sure || self.run.expects_more())
    }

    /// Leaves the run. Its totals are checked if it was read to its end; `disks` is its size.
    pub fn finish_run(&mut self, disks: Option<u32>) -> RunNotes {
        if matches!(self.end, Some(RunEnd::Boundary | RunEnd::EndOfText)) {
            self.run.check_totals(disks, &self.learned);
        }
        let RunState { statements, upcoming, notes, was_asked, .. } = take(&mut self.run);
        (self.run.statements, self.run.was_asked, self.header) = (upcoming, was_asked, None);
        let has_next = self.end.take() == Some(RunEnd::Boundary);
        let ending_rule = notes.ending_rule.filter(|_| has_next);
        RunNotes { crash: statements.crash, ending_rule, ..notes }
    }

    fn refusal(&self, why: Malformed, rule: &'static str) -> Fault {
        why.refusal(rule, &self.learned.layout)
    }

    /// Why the run cannot end as it does, if it cannot.
    fn last_refusal(&mut self, end: RunEnd) -> Option<Fault> {
        // A last line that is not the total may be the start of a move: `1` after `1 3`.
        if let Some((half_a_move, true)) = self.run.since_move.lone_number.take()
            && self.learned.layout.has_bare_numbers()
            && !self.run.has_right_total()
        {
            return Some(self.refusal(Malformed::Incomplete, "half-a-move").at(*half_a_move));
        }
        if end != RunEnd::EndOfText {
            return (end == RunEnd::Idle).then(idle_limit);
        }
        self.run.reach_end_of_text();
        match self.scanner.unfinished(&self.learned.layout, &self.last_board)? {
            // A program may die in the middle of a board.
            Unfinished::Board if self.run.statements.crash.is_some() => None,
            Unfinished::Board => Some(self.refusal(Malformed::PartOfBoard, "last-board")),
            Unfinished::Quotation(end) => {
                let cause = "the text ends inside a comment, which may hide moves";
                let cause = format!("{cause}: close it with {end}");
                Some(Fault::new(FaultKind::MalformedMove, cause).by("open-comment"))
            }
        }
    }

    /// Counts the last item as a move. Gives it back, or the refusal of a line before it.
    fn count_move(&mut self, item: Item) -> Item {
        let follows_move = !take(&mut self.has_prefix) && self.run.is_right_after_move();
        let (title, mut step) = (self.title.take(), None);
        if self.run.moves == 0 {
            self.run.notes.assume_layout(&self.learned, self.run.moves_left(), title.as_ref());
        }
        if let Item::Move(parsed) = &item {
            self.add_context(parsed, title);
            self.fast.is_cacheable = follows_move && self.is_lone_record;
            step = parsed.step.as_ref();
        }
        let line = || self.buffer.line_at(self.span.start);
        let unskippable = self.run.add_move(step, line);
        if let Item::Move(ParsedMove { has_broken_disk: true, .. }) = item {
            self.run.notes.warn_of_broken_disk(line());
        }
        if !matches!(&item, Item::Board(board) if self.last_board.is_repeated_by(board)) {
            self.idle_since = self.buffer.offset + self.scanned as u64;
        }
        let Some((line, rule)) = unskippable else { return item };
        Item::Refusal(self.refusal(Malformed::OtherWording, rule).at(*line).into())
    }

    /// Keeps what stands above a move and beside it, before the move is counted.
    fn add_context(&mut self, parsed: &ParsedMove, title: Option<Excerpt>) {
        let (text, moves) = (self.buffer.unused(), self.run.moves);
        let (context, excerpt) =
            (&mut self.run.notes.context, || self.buffer.excerpt(self.span.clone()));
        if moves > 0 && self.span.start > 0 {
            match line_ends(&text[..self.span.start]) {
                0 => {}
                1 => context.add(moves, TextKind::Blank, b"one blank line", excerpt),
                _ => context.add(moves, TextKind::Blank, b"blank lines", excerpt),
            }
        }
        if let Some(title) = title {
            context.add(moves, TextKind::Title, title.quote().as_bytes(), || title.clone());
        }
        if parsed.has_remark {
            context.add(moves, TextKind::Remark, b"remark", excerpt);
        }
    }
}
