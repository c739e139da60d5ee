//! A cache from a move's text to the move, so that text which was parsed once is not parsed again.
//!
//! A transcript repeats a few lines over and over. A move's *entry* is its bytes from the end of
//! the move or the board before. When the scanner finds a move and nothing else in those bytes,
//! both go into a hash table. Reading a known entry then takes a few word loads, whatever the
//! wording. A step number is masked out of the key and compared with a counter instead. The digits
//! of a timestamp are masked out too, and need only be digits. Anything else goes to the scanner.

use std::ops::Range;

use super::counter::{Counter, StepRange};
use crate::kernel::{Move, Peg};
use crate::text::lines::line_ends;
use crate::transcript::record::{ParsedMove, Step};

/// The longest entry, in words of eight bytes.
const MOST_WORDS: usize = 16;
/// Entries are read in groups of this many, with one bounds check for all.
const GROUP: usize = 4;
/// The bytes that must follow an entry's start for it to be looked up.
pub const LOOKAHEAD_BYTES: usize = 8 * MOST_WORDS * GROUP + 8;
const SLOT_BITS: u32 = 10;
const SLOTS: usize = 1 << SLOT_BITS;
const MOST_TABLES: usize = 16;

/// How far some entries go.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Length {
    pub bytes: usize,
    pub lines: u64,
}

/// The entries seen so far, and their moves.
#[derive(Default)]
pub struct MoveCache {
    tables: Vec<HashTable>,
    /// The step numbers that the keys hold for.
    steps: Option<StepRange>,
}

/// What the entries in one table have in common: their size, and the places of their parts.
#[derive(PartialEq)]
struct Shape {
    size: Length,
    span: Range<usize>,
    step_digits: Range<usize>,
    /// The digits that may vary freely.
    masked: Vec<usize>,
}

/// A hash table of the entries that have one shape.
struct HashTable {
    shape: Shape,
    /// The byte that all of its entries end with, if they do. It rules the table out at a glance.
    last_byte: Option<u8>,
    /// The bits of each word that belong to the key.
    mask: Vec<u64>,
    /// Free slots hold a copy of the first entry, so that an equal key is always a hit.
    keys: Vec<u64>,
    moves: Box<[Move; SLOTS]>,
    is_taken: Box<[bool; SLOTS]>,
    taken: usize,
}

impl MoveCache {
    /// Keeps an entry's move, if the entry is of a kind that can be looked up. `span` is where the
    /// move stands in it.
    pub fn insert(&mut self, bytes: &[u8], span: Range<usize>, parsed: &ParsedMove, made: Move) {
        let (steps, digits) = match &parsed.step {
            None => (None, 0..0),
            Some(Step { number, span, .. }) => {
                match StepRange::new(*number, &bytes[span.clone()]) {
                    Some(steps) => (Some(steps), span.end - steps.digits..span.end),
                    None => return,
                }
            }
        };
        if steps != self.steps {
            *self = Self { tables: Vec::new(), steps };
        }
        let size = Length { bytes: bytes.len(), lines: line_ends(bytes) };
        let masked =
            parsed.unread.iter().cloned().flatten().filter(|&at| bytes[at].is_ascii_digit());
        let shape = Shape { size, span, step_digits: digits, masked: masked.collect() };
        if let Some(table) = self.tables.iter_mut().find(|table| table.shape == shape) {
            table.insert(bytes, made);
        } else if self.tables.len() < MOST_TABLES && size.bytes <= 8 * MOST_WORDS {
            self.tables.push_mut(HashTable::new(shape, bytes, made)).insert(bytes, made);
        }
    }

    /// Puts the moves of the known entries at the start of `text` into `moves`, at most `most`.
    /// `each` is told where each entry starts, and where in it the move is.
    ///
    /// Unless it ends its line, the last known entry is left out: only the text after it shows that
    /// it is a whole move.
    pub fn read(
        &self,
        text: &[u8],
        last_step: Option<i64>,
        most: usize,
        moves: &mut Vec<Move>,
        mut each: impl FnMut(Length, &Range<usize>),
    ) -> Length {
        let (mut counter, left) = match (self.steps, last_step) {
            (None, None) => (None, usize::MAX),
            (Some(steps), Some(last)) => {
                steps.after(last).map_or((None, 0), |(counter, left)| (Some(counter), left))
            }
            _ => (None, 0),
        };
        let room = left.min(most + 1);
        moves.resize(room + GROUP - 1, Move::new(Peg(0), Peg(0)));
        let (mut length, mut last) = (Length::default(), Length::default());
        let (mut count, mut misses) = (0, 0);
        // Stay with a table while it fits, then try the others in turn.
        for table in self.tables.iter().cycle() {
            let fitted = table
                .read(&text[length.bytes..], counter.as_mut(), &mut moves[count..])
                .min(room - count);
            for _ in 0..fitted {
                each(length, &table.shape.span);
                length.bytes += table.shape.size.bytes;
                length.lines += table.shape.size.lines;
            }
            if fitted > 0 {
                count += fitted;
                (last, misses) = (table.shape.size, 0);
            }
            misses += 1;
            if misses == self.tables.len() {
                break;
            }
        }
        if count > most || (count > 0 && text[length.bytes - 1] != b'\n') {
            count -= 1;
            length = Length { bytes: length.bytes - last.bytes, lines: length.lines - last.lines };
        }
        moves.truncate(count);
        length
    }
}

impl HashTable {
    /// An empty table, whose first entry is to be this one.
    fn new(shape: Shape, bytes: &[u8], made: Move) -> Self {
        let words = [1, 2, 3, 4, 5, 6, 8].into_iter().find(|words| bytes.len() <= 8 * words);
        let mut mask = vec![0; words.unwrap_or(MOST_WORDS)];
        let is_in_key = |at: &usize| !shape.step_digits.contains(at) && !shape.masked.contains(at);
        for at in (0..bytes.len()).filter(is_in_key) {
            mask[at / 8] |= 0xff << (8 * (at % 8));
        }
        let last_byte = bytes.last().copied().filter(|_| is_in_key(&(bytes.len() - 1)));
        let keys = key_of(bytes, &mask).repeat(SLOTS);
        let (moves, is_taken) = (Box::new([made; SLOTS]), Box::new([false; SLOTS]));
        Self { shape, last_byte, mask, keys, moves, is_taken, taken: 0 }
    }

    /// Collisions go to the next slot, and half of the slots stay free.
    fn insert(&mut self, bytes: &[u8], made: Move) {
        self.last_byte = self.last_byte.filter(|last| bytes.last() == Some(last));
        let key = key_of(bytes, &self.mask);
        let place = |slot: usize| slot * key.len()..(slot + 1) * key.len();
        let mut slot = home(&key);
        while self.is_taken[slot] && self.keys[place(slot)] != key {
            slot = (slot + 1) % SLOTS;
        }
        if !self.is_taken[slot] && self.taken < SLOTS / 2 {
            self.keys[place(slot)].copy_from_slice(&key);
            (self.moves[slot], self.is_taken[slot]) = (made, true);
            self.taken += 1;
        }
    }

    /// Fills `moves` from this table's entries at the start of `text`, and says how many there are.
    #[inline(always)]
    fn read(&self, text: &[u8], counter: Option<&mut Counter>, moves: &mut [Move]) -> usize {
        let (Shape { size, masked, .. }, step_at) = (&self.shape, self.shape.step_digits.start);
        match counter {
            _ if self.last_byte.is_some_and(|last| text.get(size.bytes - 1) != Some(&last)) => 0,
            mut counter if !masked.is_empty() => self.read_with(text, moves, |entry| {
                masked.iter().all(|&at| entry[at].is_ascii_digit())
                    && counter.as_mut().is_none_or(|it| it.take(&entry[step_at..]))
            }),
            Some(counter) => {
                // A copy stays in registers.
                let mut local = *counter;
                let count = self.read_with(text, moves, |entry| local.take(&entry[step_at..]));
                *counter = local;
                count
            }
            None => self.read_with(text, moves, |_| true),
        }
    }

    /// Makes the length of a key a constant, so that the loops over its words unroll.
    #[inline(always)]
    fn read_with(
        &self,
        text: &[u8],
        moves: &mut [Move],
        has_right_digits: impl FnMut(&[u8]) -> bool,
    ) -> usize {
        match self.mask.len() {
            1 => self.read_words::<1>(text, moves, has_right_digits),
            2 => self.read_words::<2>(text, moves, has_right_digits),
            3 => self.read_words::<3>(text, moves, has_right_digits),
            4 => self.read_words::<4>(text, moves, has_right_digits),
            5 => self.read_words::<5>(text, moves, has_right_digits),
            6 => self.read_words::<6>(text, moves, has_right_digits),
            8 => self.read_words::<8>(text, moves, has_right_digits),
            _ => self.read_words::<MOST_WORDS>(text, moves, has_right_digits),
        }
    }

    #[inline(never)]
    fn read_words<const W: usize>(
        &self,
        text: &[u8],
        moves: &mut [Move],
        mut has_right_digits: impl FnMut(&[u8]) -> bool,
    ) -> usize {
        let mask: [u64; W] = std::array::from_fn(|word| self.mask[word]);
        let (keys, known) = (&self.keys.as_chunks::<W>().0[..SLOTS], &*self.moves);
        let (mut rest, length, mut count) = (text, self.shape.size.bytes.min(8 * W), 0);
        for group in moves.as_chunks_mut::<GROUP>().0 {
            let Some(entries) = rest.get(..8 * W * GROUP + 8) else { break };
            for (nth, made) in group.iter_mut().enumerate() {
                let entry = &entries[nth * length..][..8 * W + 8];
                let words = entry.as_chunks().0;
                let key: [u64; W] =
                    std::array::from_fn(|at| u64::from_le_bytes(words[at]) & mask[at]);
                let mut slot = home(&key);
                if keys[slot].iter().zip(key).fold(0, |bits, (a, b)| bits | (a ^ b)) != 0 {
                    if !self.is_taken[slot] {
                        return count + nth;
                    }
                    let Some(found) = self.probe(key, slot) else { return count + nth };
                    slot = found % SLOTS;
                }
                if !has_right_digits(entry) {
                    return count + nth;
                }
                *made = known[slot];
            }
            (rest, count) = (&rest[GROUP * length..], count + GROUP);
        }
        count
    }

    /// The slot of a key that is not in its home slot.
    #[cold]
    fn probe<const W: usize>(&self, key: [u64; W], home: usize) -> Option<usize> {
        let mut taken =
            (home + 1..).map(|slot| slot % SLOTS).take_while(|&slot| self.is_taken[slot]);
        taken.find(|&slot| self.keys.as_chunks().0[slot] == key)
    }
}

fn key_of(bytes: &[u8], mask: &[u64]) -> Vec<u64> {
    let mut padded = [0; LOOKAHEAD_BYTES];
    padded[..bytes.len()].copy_from_slice(bytes);
    let words = padded.as_chunks().0.iter().map(|&word| u64::from_le_bytes(word));
    words.zip(mask).map(|(word, mask)| word & mask).collect()
}

/// The slot where the search for a key starts.
#[inline(always)]
fn home(key: &[u64]) -> usize {
    let mixed = key.iter().fold(0, |mixed: u64, word| mixed.rotate_left(23) ^ word);
    (mixed.wrapping_mul(0x9e37_79b9_7f4a_7c15) >> (64 - SLOT_BITS)) as usize
}
