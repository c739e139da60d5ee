//! Streams a transcript's moves, run by run.

mod buffer;
mod counter;
mod fast;
mod open;
mod repeats;
mod run;

use std::collections::VecDeque;
use std::io;
use std::ops::Range;

use buffer::Buffer;
use fast::{FastPath, UnitPlace};
use run::Run;
pub use run::{RunEnd, RunNotes, SkippedLine};

use super::FaultKind;
use super::layout::{Doubt, Layout, Reason, Role, Wording};
use super::learn::Profile;
use super::note::{Note, NoteKind};
use super::puzzle::{Comment, PuzzleError, Setup};
use super::refusal::{Excerpt, Refusal, line_ends};
use super::scan::{Board, Claim, Content, Record, Scanner, WINDOW_BYTES};
use crate::limits::MAX_IDLE_BYTES;

/// What a run is made of.
#[derive(Clone, Debug)]
pub enum Item {
    Move(Claim),
    Board(Board),
    Refusal(Refusal),
}

/// What stands before a move, where that may mean that it is no move of this run.
#[derive(Clone, Debug, Default)]
pub struct Context {
    /// Unknown words on its own line, as before an example or in a heading.
    pub lead: Option<Excerpt>,
    /// A line of words since the last move, as before an answer is given again.
    pub after_words: bool,
}

/// A header and its line.
pub type Header = (Result<Setup, PuzzleError>, Excerpt);

/// Reads a transcript by a layout that is frozen when it is opened.
pub struct Reader<'a> {
    buffer: Buffer<'a>,
    layout: Layout,
    /// What the moves in the sample have in common.
    pub profile: Profile,
    is_cued: bool,
    scanner: Scanner,
    /// The last scan's records. Their bytes stay in the buffer until all have been taken.
    records: VecDeque<Record>,
    scanned: usize,
    run: Run,
    header: Option<Header>,
    /// The text before the next move on its line, and whether it is surely a prompt.
    lead: Option<(Excerpt, bool)>,
    /// What stood before the last item.
    pub context: Context,
    /// Whether the user said that another run follows this one.
    pub expects_more: bool,
    /// The bytes of the last item.
    span: Range<usize>,
    /// The offset and the scanner's state after the last move.
    after_move: (u64, Scanner),
    fast: FastPath,
    gave_up: bool,
}

fn idle_limit() -> Refusal {
    let mib = MAX_IDLE_BYTES >> 20;
    let message = format!(
        "no move in {mib} MiB of text, which is the limit: is the program stuck in a loop?"
    );
    Refusal::new(FaultKind::Limit, message)
}

impl Reader<'_> {
    /// The shapes of the moves, as `--pattern` takes them.
    pub fn wordings(&self) -> Vec<String> {
        self.layout.wordings.iter().map(ToString::to_string).collect()
    }

    /// How many piles each board has, if the transcript is one of boards.
    pub fn board_size(&self) -> Option<usize> {
        self.layout
            .wordings
            .first()
            .filter(|_| self.layout.is_boards())
            .map(|wording| wording.parts.len())
    }

    /// How many bytes of text have been read.
    pub fn offset(&self) -> u64 {
        self.buffer.offset
    }

    /// Reads up to the run's first move, and gives its header.
    pub fn start_run(&mut self) -> io::Result<Option<Header>> {
        self.fast = FastPath::default();
        self.skip_asides()?;
        Ok(self.header.clone())
    }

    /// The run's next item, or `None` at its end.
    pub fn next(&mut self) -> io::Result<Option<Item>> {
        self.fast.unit = None;
        if !self.skip_asides()? {
            let refusal = match self.run.half_move_at_end() {
                Some(excerpt) => Some(Refusal::of_doubt(Doubt::Alike, &self.layout, excerpt)),
                None if self.is_idle() && !std::mem::replace(&mut self.gave_up, true) => {
                    Some(idle_limit())
                }
                None => None,
            };
            return Ok(refusal.map(Item::Refusal));
        }
        let Some(Record { content, span }) = self.records.pop_front() else { return Ok(None) };
        let was_plain = self.run.is_plain() && self.lead.is_none();
        self.span = span;
        let item = match content {
            Content::Move(claim) => Item::Move(claim),
            Content::Board(board) => Item::Board(board),
            Content::Doubt(doubt) => return Ok(Some(self.refuse(doubt, self.excerpt()))),
            _ => return Ok(None),
        };
        let lead = self.lead.take();
        self.note_first_move(lead.as_ref().map(|(excerpt, _)| excerpt));
        let after_words = std::mem::take(&mut self.run.after_words) || lead.is_some();
        self.context = Context {
            lead: lead
                .filter(|(_, is_prompt)| !is_prompt && !self.layout.given)
                .map(|(excerpt, _)| excerpt),
            after_words,
        };
        let step = if let Item::Move(claim) = &item { claim.step.as_ref() } else { None };
        let unsure = self.run.add_move(step, || self.buffer.line_at(self.span.start));
        let (offset, state) = std::mem::replace(
            &mut self.after_move,
            (self.buffer.offset + self.scanned as u64, self.scanner),
        );
        if was_plain
            && self.records.is_empty()
            && (offset, state) == (self.buffer.offset, self.scanner)
        {
            self.fast.unit =
                Some(UnitPlace { step: step.map(|step| (step.number, step.span.clone())) });
        }
        Ok(Some(unsure.map_or(item, |excerpt| self.refuse(Doubt::AmongMoves, excerpt))))
    }

    /// The last item's line.
    pub fn excerpt(&self) -> Excerpt {
        self.buffer.excerpt(self.span.clone())
    }

    /// The line of the item that comes next, if it has been seen.
    pub fn upcoming(&self) -> Option<Excerpt> {
        self.records.front().map(|record| self.buffer.excerpt(record.span.clone()))
    }

    /// The number of the last item's line.
    pub fn line(&self) -> u64 {
        self.buffer.line_at(self.span.start)
    }

    /// Leaves the run. Its totals are checked if it was read to its end; `disks` is its size.
    pub fn finish_run(&mut self, disks: Option<u32>, was_read: bool) -> (RunNotes, RunEnd) {
        if was_read && !self.gave_up {
            self.run.check_totals(disks, self.layout.is_boards());
        }
        let end =
            self.run.end.filter(|_| was_read && !self.records.is_empty()).unwrap_or(RunEnd::Input);
        let next = self.run.next();
        self.header = None;
        (std::mem::replace(&mut self.run, next).notes, end)
    }

    fn refuse(&self, doubt: Doubt, excerpt: Excerpt) -> Item {
        Item::Refusal(Refusal::of_doubt(doubt, &self.layout, excerpt))
    }

    fn note_first_move(&mut self, lead: Option<&Excerpt>) {
        if self.run.moves > 0 || self.layout.given {
            return;
        }
        let assumptions = &mut self.run.notes.assumptions;
        if let Some(Excerpt { line, text, marked }) = lead {
            let message = format!(
                "`{}` on line {line} is a prompt or a title, and a move follows it",
                &text[marked.clone()]
            );
            assumptions.push(Note::new(NoteKind::GluedPrompt, message));
        }
        if self.layout.wordings.iter().any(Wording::has_unread_disk) {
            assumptions.push(Note::new(
                NoteKind::UncheckedDisks,
                "the disks have names rather than numbers, and those are not checked",
            ));
        }
        if !self.is_cued
            && self
                .layout
                .wordings
                .iter()
                .any(|wording| wording.is_sentence() && wording.has(Role::From))
        {
            assumptions.push(Note::new(
                NoteKind::Direction,
                "each move goes from its first peg to its second",
            ));
        }
    }

    fn is_idle(&self) -> bool {
        self.buffer.offset.saturating_sub(self.after_move.0) > MAX_IDLE_BYTES
    }

    /// Lets go of the bytes of records that have all been taken.
    fn release(&mut self) {
        let lines = line_ends(&self.buffer.unused()[..self.scanned]);
        self.buffer.advance(std::mem::take(&mut self.scanned), lines);
        self.span = 0..0;
    }

    /// Takes everything up to the next item, and says whether that belongs to this run.
    fn skip_asides(&mut self) -> io::Result<bool> {
        loop {
            while self.records.is_empty() {
                self.release();
                self.buffer.fill(WINDOW_BYTES)?;
                if self.buffer.unused().is_empty() || self.is_idle() {
                    return Ok(false);
                }
                self.scanned =
                    self.scanner.step(&self.layout, self.buffer.unused(), &mut self.records);
            }
            let (Record { content, span }, run) = (&self.records[0], &mut self.run);
            let (line, excerpt) =
                (|| self.buffer.line_at(span.start), || self.buffer.excerpt(span.clone()));
            match content {
                Content::Comment(Comment::Header(_)) if run.moves > 0 || self.header.is_some() => {
                    run.end = Some(RunEnd::Certain);
                    return Ok(false);
                }
                Content::Comment(Comment::Header(setup)) => {
                    self.header = Some(((**setup).clone(), excerpt()))
                }
                Content::Comment(Comment::Total(total)) => run.total(*total, line()),
                Content::Comment(Comment::Remark) => {}
                // A run without moves shows only in its total.
                Content::Aside { aside, .. }
                    if aside.reason == Reason::Total(0) && run.end == Some(RunEnd::Certain) =>
                {
                    return Ok(false);
                }
                Content::Aside { aside, asks, title } => {
                    run.skip(*aside, *asks, line(), excerpt);
                    run.end_softly(
                        title.is_some() && *title == self.profile.title,
                        self.expects_more,
                    );
                }
                Content::Lead { asks } => {
                    run.pause(*asks);
                    // Bare numbers after a prompt may be what was typed at it.
                    self.lead = Some((
                        excerpt(),
                        *asks && !self.layout.wordings.iter().any(Wording::is_bare_numbers),
                    ));
                }
                Content::Move(Claim { step: Some(step), .. }) if run.is_restarted_by(step) => {
                    run.end.get_or_insert(RunEnd::Likely);
                    return Ok(false);
                }
                Content::Move(_) | Content::Board(_) | Content::Doubt(_) => {
                    return Ok(run.end.is_none());
                }
            }
            self.records.pop_front();
        }
    }
}
