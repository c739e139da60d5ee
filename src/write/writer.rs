//! The writer, which streams moves by a template.

use std::borrow::Borrow;
use std::io::{self, Write};
use std::iter;

use super::template::Template;
use crate::kernel::{Disk, Move};
use crate::placeholders::{Field, Piece};

/// Text is passed on in pieces of at least this size, so the output needs no buffer of its own.
const FLUSH_BYTES: usize = 64 << 10;

/// A template with the pegs' names filled in, so that writing a move is a few copies.
pub struct Writer {
    /// Each placeholder, with the text before it. A peg's has that text and the name, for each peg.
    fields: Vec<(Field, Vec<String>)>,
    /// The text after the last placeholder.
    end: String,
    /// Each move begins with the text between two moves, which is this long.
    separator_bytes: usize,
    /// The text before all the moves, and the text after them.
    frame: (String, String),
}

impl Writer {
    pub fn new(template: &Template, names: &[String], frame: (String, String)) -> Self {
        let (mut fields, mut text) = (Vec::new(), template.between.clone());
        let mut quote = None;
        for piece in &template.pieces {
            match *piece {
                Piece::Text(ref more) => {
                    text += more;
                    quote = more.chars().next_back().filter(|last| matches!(last, '\'' | '"'));
                    continue;
                }
                Piece::Placeholder(field @ (Field::From | Field::To)) => {
                    let with_name = |name: &String| format!("{text}{}", escaped(name, quote));
                    fields.push((field, names.iter().map(with_name).collect()));
                }
                Piece::Placeholder(field) => fields.push((field, vec![text])),
            }
            (text, quote) = (String::new(), None);
        }
        Self { fields, end: text, separator_bytes: template.between.len(), frame }
    }

    pub fn has_step(&self) -> bool {
        self.fields.iter().any(|(field, _)| *field == Field::Step)
    }

    /// The most bytes that a move of one of `disks` disks takes, without a step number.
    pub fn longest_move(&self, disks: u32) -> usize {
        let longest = |(field, texts): &(Field, Vec<String>)| {
            let digits = if *field == Field::Disk { disks.to_string().len() } else { 0 };
            texts.iter().map(String::len).max().unwrap_or(0) + digits
        };
        self.fields.iter().map(longest).sum::<usize>() + self.end.len()
    }

    /// Adds a move to a block. Its pegs must have names.
    #[inline]
    pub fn append(&self, made: Move, disk: Disk, block: &mut Block) {
        for (field, texts) in &self.fields {
            let index = match field {
                Field::From => made.from.index(),
                Field::To => made.to.index(),
                Field::Disk | Field::Step => 0,
            };
            block.text.extend_from_slice(texts[index].as_bytes());
            match field {
                Field::Disk => push_decimal(disk.number(), &mut block.text),
                Field::Step => block.steps.push(block.text.len()),
                Field::From | Field::To => {}
            }
        }
        block.text.extend_from_slice(self.end.as_bytes());
        block.moves += 1;
    }

    /// Writes a transcript of these moves, each with the disk that it takes.
    pub fn write_moves(
        &self,
        mut moves: impl Iterator<Item = io::Result<(Move, Disk)>>,
        out: impl Write,
    ) -> io::Result<()> {
        let mut next_block = || {
            let mut block = Block::default();
            for made in &mut moves {
                let (made, disk) = made?;
                self.append(made, disk, &mut block);
                if block.text.len() >= FLUSH_BYTES {
                    break;
                }
            }
            Ok((block.moves > 0).then_some(block))
        };
        self.write_blocks(iter::from_fn(|| next_block().transpose()), "1".into(), out)
    }

    /// Writes a transcript of these blocks, and numbers their moves from `step`. That is in decimal
    /// digits, and can be of any length.
    pub fn write_blocks(
        &self,
        blocks: impl Iterator<Item = io::Result<impl Borrow<Block>>>,
        mut step: Vec<u8>,
        mut out: impl Write,
    ) -> io::Result<()> {
        let (opening, closing) = &self.frame;
        let mut ready = opening.clone().into_bytes();
        for (index, block) in blocks.enumerate() {
            let block = block?;
            let Block { text, steps, moves } = block.borrow();
            let mut copied = if index == 0 { self.separator_bytes } else { 0 };
            for places in steps.chunks((steps.len() / moves).max(1)) {
                for &at in places {
                    ready.extend_from_slice(&text[copied..at]);
                    ready.extend_from_slice(&step);
                    copied = at;
                }
                increment(&mut step);
            }
            if ready.len() + text.len() - copied < FLUSH_BYTES {
                ready.extend_from_slice(&text[copied..]);
            } else {
                out.write_all(&ready)?;
                out.write_all(&text[copied..])?;
                ready.clear();
            }
        }
        ready.extend_from_slice(closing.as_bytes());
        out.write_all(&ready).and_then(|()| out.flush())
    }
}

/// A name as it is written after an opening quote, so that it cannot close that.
fn escaped(name: &str, quote: Option<char>) -> String {
    let Some(quote) = quote else { return name.into() };
    name.replace('\\', r"\\").replace(quote, &format!("\\{quote}"))
}

/// The text of consecutive moves. It lacks their step numbers, so it can be written many times.
#[derive(Default)]
pub struct Block {
    text: Vec<u8>,
    /// Where in the text a step number belongs. Each move has equally many.
    steps: Vec<usize>,
    pub moves: usize,
}

impl Block {
    pub fn append(&mut self, other: &Self) {
        self.steps.extend(other.steps.iter().map(|at| self.text.len() + at));
        self.text.extend_from_slice(&other.text);
        self.moves += other.moves;
    }

    /// How much memory it takes.
    pub fn bytes(&self) -> usize {
        self.text.capacity() + self.steps.capacity() * size_of::<usize>()
    }
}

fn push_decimal(number: u32, text: &mut Vec<u8>) {
    if number >= 10 {
        push_decimal(number / 10, text);
    }
    text.push(b'0' + (number % 10) as u8);
}

/// Adds one to a number in decimal digits.
fn increment(digits: &mut Vec<u8>) {
    for digit in digits.iter_mut().rev() {
        if *digit < b'9' {
            *digit += 1;
            return;
        }
        *digit = b'0';
    }
    digits.insert(0, b'1');
}
