//! Moves that are spelled once and written many times.

use std::io::{self, Write};

use super::{PIECE_BYTES, Style, Writer, increment};
use crate::kernel::{Disk, Move};

/// Consecutive moves in one writer's spelling: each with its separator, none with a step number.
#[derive(Clone, Debug, Default)]
pub struct Spelled {
    text: Vec<u8>,
    moves: u64,
}

impl Spelled {
    /// Adds the other's moves.
    pub fn append(&mut self, other: &Self) {
        self.text.extend_from_slice(&other.text);
        self.moves += other.moves;
    }

    /// How many moves it holds.
    pub fn moves(&self) -> u64 {
        self.moves
    }

    /// How much memory its text takes.
    pub fn bytes(&self) -> usize {
        self.text.capacity()
    }
}

impl<W: Write> Writer<W> {
    /// Spells a move without writing it.
    pub fn spell(&self, made: Move, disk: Disk) -> Spelled {
        let mut text = self.spelling.style().separator().to_vec();
        self.spelling.spell(made, disk, &mut text);
        Spelled { text, moves: 1 }
    }

    /// Adds the moves, just as [`Writer::write`] would have.
    pub fn paste(&mut self, spelled: &Spelled) -> io::Result<()> {
        let style = self.spelling.style();
        let mut text = &spelled.text[..];
        if self.written == 0 {
            text = text.strip_prefix(style.separator()).unwrap_or(text);
        }
        self.written += spelled.moves;
        if style == Style::Numbered {
            for line in text.split_inclusive(|&byte| byte == b'\n') {
                self.pending.extend_from_slice(&self.step);
                self.pending.extend_from_slice(line);
                increment(&mut self.step);
            }
        } else if text.len() >= PIECE_BYTES {
            self.pass_on()?;
            self.out.write_all(text)?;
        } else {
            self.pending.extend_from_slice(text);
        }
        self.pass_on_if_full()
    }
}
