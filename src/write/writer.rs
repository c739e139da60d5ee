//! The writer, which streams moves by a template.

use std::io::{self, Write};

use super::template::Template;
use crate::kernel::{Disk, Move};
use crate::placeholders::{Field, Piece};

/// Text is passed on in pieces of at least this size, so the output needs no buffer of its own.
const FLUSH_BYTES: usize = 64 << 10;

/// A template with the pegs' names filled in, so that writing a move is a few copies.
#[derive(Debug)]
pub struct Spelling {
    /// Each placeholder, with the text before it. A peg's has that text and the name, for each peg.
    fields: Vec<(Field, Vec<String>)>,
    /// The text after the last placeholder.
    end: String,
    /// Each move begins with the text between two moves, which is this long.
    separator_bytes: usize,
}

impl Spelling {
    pub fn new(template: &Template, names: &[String]) -> Self {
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
        Self { fields, end: text, separator_bytes: template.between.len() }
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
}

/// A name as it is written after an opening quote, so that it cannot close that.
fn escaped(name: &str, quote: Option<char>) -> String {
    let Some(quote) = quote else { return name.into() };
    name.replace('\\', r"\\").replace(quote, &format!("\\{quote}"))
}

/// The text of consecutive moves. It lacks their step numbers, so it can be written many times.
#[derive(Debug, Default)]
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

/// Writes a transcript. It is complete only after [`Writer::finish`].
#[derive(Debug)]
pub struct Writer<W> {
    out: W,
    pub spelling: Spelling,
    /// Moves that were given one by one, and have not been numbered yet.
    recent: Block,
    /// Text that is ready for `out`.
    ready: Vec<u8>,
    closing: String,
    /// The next step's number in decimal digits, which can be of any length.
    pub step: Vec<u8>,
    has_moves: bool,
}

impl<W: Write> Writer<W> {
    /// `opening` is written before the moves, and `closing` after them.
    pub fn new(out: W, spelling: Spelling, (opening, closing): (String, String)) -> Self {
        let (recent, ready) = (Block::default(), opening.into_bytes());
        Self { out, spelling, recent, ready, closing, step: "1".into(), has_moves: false }
    }

    /// Adds a move, made by `disk`.
    #[inline]
    pub fn write(&mut self, made: Move, disk: Disk) -> io::Result<()> {
        self.spelling.append(made, disk, &mut self.recent);
        if self.recent.text.len() >= FLUSH_BYTES { self.paste_recent() } else { Ok(()) }
    }

    /// Adds a block's moves, and numbers them.
    pub fn paste(&mut self, block: &Block) -> io::Result<()> {
        self.paste_recent()?;
        let mut copied = if self.has_moves { 0 } else { self.spelling.separator_bytes };
        self.has_moves = true;
        for places in block.steps.chunks((block.steps.len() / block.moves).max(1)) {
            for &at in places {
                self.ready.extend_from_slice(&block.text[copied..at]);
                self.ready.extend_from_slice(&self.step);
                copied = at;
            }
            increment(&mut self.step);
        }
        let rest = &block.text[copied..];
        if self.ready.len() + rest.len() < FLUSH_BYTES {
            self.ready.extend_from_slice(rest);
            return Ok(());
        }
        self.out.write_all(&self.ready)?;
        self.ready.clear();
        self.out.write_all(rest)
    }

    fn paste_recent(&mut self) -> io::Result<()> {
        let recent = std::mem::take(&mut self.recent);
        if recent.moves > 0 { self.paste(&recent) } else { Ok(()) }
    }

    /// Ends the transcript, and flushes the output.
    pub fn finish(mut self) -> io::Result<()> {
        self.paste_recent()?;
        self.out.write_all(&[&self.ready, self.closing.as_bytes()].concat())?;
        self.out.flush()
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
