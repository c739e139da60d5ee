//! Reads ahead until the layout has been learned.

use std::collections::VecDeque;
use std::io::{self, Read};

use super::buffer::Buffer;
use super::fast::FastPath;
use super::run::RunState;
use super::suspicion::WeakSpots;
use super::{Reader, idle_limit};
use crate::limits::MAX_IDLE_BYTES;
use crate::transcript::layout::Layout;
use crate::transcript::learn::{Frozen, Learner, SAMPLE_BYTES};
use crate::transcript::options::Reading;
use crate::transcript::puzzle::{Comment, Setup};
use crate::transcript::refusal::Refusal;
use crate::transcript::scan::{Content, ScanState, Scanner, WINDOW_BYTES};

/// A header's labels count for learning if it is within this many records of the top.
const HEADER_REACH: usize = 4;

/// A text whose start has been studied.
pub struct Opened<'a> {
    pub reader: Result<Reader<'a>, Refusal>,
    /// Whether what has been seen of it is UTF-8.
    pub is_utf8: bool,
}

impl<'a> Reader<'a> {
    /// Learns the layout. `setup` is the puzzle as flags give it, if they do.
    pub fn open(
        text: Box<dyn Read + 'a>,
        reading: &Reading,
        setup: Option<&Setup>,
    ) -> io::Result<Opened<'a>> {
        let mut buffer = Buffer::new(text);
        buffer.fill(SAMPLE_BYTES + WINDOW_BYTES)?;
        // The buffer may end inside a character.
        let is_utf8 =
            str::from_utf8(buffer.unused()).err().is_none_or(|error| error.error_len().is_none());
        let frozen = match setup {
            Some(setup) => learn(&mut buffer, reading, setup)?,
            None => {
                let header = first_header(buffer.unused()).unwrap_or_default();
                learn(&mut buffer, reading, &header)?
            }
        };
        Ok(Opened {
            reader: frozen.map(|frozen| Self::new(buffer, frozen, reading.explain)),
            is_utf8,
        })
    }

    /// A reader for a second pass over the same text, with the same layout.
    pub fn again(self, text: Box<dyn Read + 'a>) -> Self {
        Self::new(Buffer::new(text), self.frozen, self.lists_skipped)
    }

    fn new(buffer: Buffer<'a>, frozen: Frozen, lists_skipped: bool) -> Self {
        Self {
            buffer,
            frozen,
            lists_skipped,
            scanner: Scanner::default(),
            records: VecDeque::new(),
            scanned: 0,
            run: RunState::default(),
            spots: WeakSpots::default(),
            header: None,
            lead: None,
            span: 0..0,
            after_move: (0, ScanState::default()),
            idle_since: 0,
            last_board: Default::default(),
            fast: FastPath::default(),
            halt: None,
        }
    }
}

fn learn(
    buffer: &mut Buffer,
    reading: &Reading,
    setup: &Setup,
) -> io::Result<Result<Frozen, Refusal>> {
    let mut learner = Learner::new(reading, setup);
    while !learner.study(buffer.unused()) {
        if learner.position as u64 > MAX_IDLE_BYTES {
            if learner.has_moves() {
                break;
            }
            return Ok(Err(idle_limit()));
        }
        buffer.fill(learner.position + SAMPLE_BYTES + WINDOW_BYTES)?;
    }
    Ok(learner.freeze(buffer.unused()))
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
