//! Reads ahead until the layout has been learned.

use std::collections::VecDeque;
use std::io::{self, Read};
use std::sync::Arc;

use super::buffer::Buffer;
use super::{Reader, idle_limit};
use crate::findings::Fault;
use crate::limits::MAX_IDLE_BYTES;
use crate::setup::{Comment, Setup};
use crate::transcript::layout::Layout;
use crate::transcript::learn::{Learned, Learner, SAMPLE_BYTES};
use crate::transcript::options::Reading;
use crate::transcript::record::Content;
use crate::transcript::region::cells;
use crate::transcript::scan::{Scanner, WINDOW_BYTES};

/// A header's labels count for learning if it is within this many records of the top.
const HEADER_REACH: usize = 4;

/// A text whose start has been sampled.
pub struct Opened<'a> {
    pub reader: Result<Reader<'a>, Box<Fault>>,
    /// Whether what has been seen of it is UTF-8.
    pub is_utf8: bool,
}

impl<'a> Reader<'a> {
    /// Learns the layout. `setup` is the puzzle as flags give it, if they do. `known` is the layout
    /// of a longer text by the same writer, for a text that is too short to learn from.
    pub fn open(
        text: Box<dyn Read + 'a>,
        reading: &Reading,
        setup: Option<&Setup>,
        known: Option<&Learned>,
    ) -> io::Result<Opened<'a>> {
        let mut buffer = Buffer::new(text, reading.lines.clone());
        buffer.fill(SAMPLE_BYTES + WINDOW_BYTES)?;
        // The buffer may end inside a character.
        let is_utf8 =
            str::from_utf8(buffer.unused()).err().is_none_or(|error| error.error_len().is_none());
        let setup = setup.cloned().or_else(|| first_header(buffer.unused())).unwrap_or_default();
        let whole = learn(&mut buffer, Learner::new(reading, &setup, known))?;
        let is_clean = whole.as_ref().is_ok_and(|learned| learned.profile.malformed.is_empty());
        let by_cell = if is_clean { None } else { learn_cells(buffer.unused(), reading, &setup) };
        let layouts = by_cell.map_or_else(|| whole.map(|learned| vec![(0, learned.into())]), Ok);
        let reader = layouts.map(|layouts| Self::new(buffer, layouts, reading.explain));
        Ok(Opened { reader, is_utf8 })
    }

    /// A reader for a second pass over the same text, with the same layout.
    pub fn again(self, text: Box<dyn Read + 'a>, reading: &Reading) -> Self {
        Self::new(Buffer::new(text, reading.lines.clone()), self.layouts, self.lists_skipped)
    }

    fn new(buffer: Buffer<'a>, layouts: Vec<(u64, Arc<Learned>)>, lists_skipped: bool) -> Self {
        Self { buffer, learned: layouts[0].1.clone(), layouts, lists_skipped, ..Self::default() }
    }
}

fn learn(buffer: &mut Buffer, mut learner: Learner) -> io::Result<Result<Learned, Box<Fault>>> {
    while !learner.next_sample(buffer.unused()) {
        if learner.position as u64 > MAX_IDLE_BYTES {
            if learner.has_moves() {
                break;
            }
            return Ok(Err(idle_limit().into()));
        }
        buffer.fill(learner.position + SAMPLE_BYTES + WINDOW_BYTES)?;
    }
    Ok(learner.finish(buffer.unused()))
}

/// A layout for each of a notebook's cells or a terminal's commands that has moves, if there are
/// several of those and each can be read. Their programs may differ, and so may their wordings.
fn learn_cells(text: &[u8], reading: &Reading, setup: &Setup) -> Option<Vec<(u64, Arc<Learned>)>> {
    let (cells, mut layouts) = (cells(text), Vec::new());
    for cell in cells.iter().filter(|_| cells.len() > 1) {
        let (mut learner, bytes) = (Learner::new(reading, setup, None), &text[cell.clone()]);
        learner.next_sample(bytes);
        if learner.has_moves() {
            let mut learned = learner.finish(bytes).ok()?;
            learned.profile.move_to(cell.start);
            layouts.push((cell.start as u64, learned.into()));
        }
    }
    if layouts.len() > 1 { Some(layouts) } else { None }
}

/// The header at the top of a text, whose labels the layout may need.
fn first_header(text: &[u8]) -> Option<Setup> {
    let (mut scanner, mut records, mut rest) = (Scanner::default(), VecDeque::new(), text);
    for _ in 0..HEADER_REACH {
        rest = &rest[scanner.step(&Layout::default(), rest, &mut records)..];
    }
    records.into_iter().find_map(|record| match record.content {
        Content::Comment(Comment::Header(setup)) => setup.ok(),
        _ => None,
    })
}
