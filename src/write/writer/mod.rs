//! Writing moves in each of the styles, as a stream.

mod spelled;
#[cfg(test)]
mod tests;

use std::io::{self, Write};

use num_bigint::BigUint;

pub use self::spelled::Spelled;
use super::style::{Spelling, Style};
use super::template::FittedTemplate;
use crate::kernel::{Disk, Move};

/// Text is passed on in pieces of at least this size, so the output needs no buffer of its own.
const PIECE_BYTES: usize = 64 << 10;

/// What surrounds the moves.
#[derive(Clone, Debug)]
pub struct Framing {
    /// A first line, such as `# hanoi 1 disks=3 pegs=3 from=A to=C`, without its line end.
    pub header: Option<String>,
    /// How many moves will be written. Only [`Style::Pairs`] needs it.
    pub count: BigUint,
    /// The number of the first move. Only [`Style::Numbered`] and templates need it.
    pub first_step: BigUint,
    /// Whether to end with the number of moves written.
    pub total: bool,
}

#[cfg(test)]
impl Framing {
    /// Nothing but `count` moves, numbered from 1.
    pub fn bare(count: impl Into<BigUint>) -> Self {
        Self { header: None, count: count.into(), first_step: 1u8.into(), total: false }
    }
}

/// Writes a transcript move by move. It is complete only after [`Writer::finish`].
#[derive(Debug)]
pub struct Writer<W> {
    out: W,
    pending: Vec<u8>,
    spelling: Spelling,
    /// If there is one, it spells the moves instead.
    template: Option<FittedTemplate>,
    framing: Framing,
    /// The next step's number in decimal digits, which can be of any length.
    step: Vec<u8>,
    written: u64,
}

impl<W: Write> Writer<W> {
    /// Begins a transcript. `names` has a name for each peg; a style that has no
    /// [labels](Style::takes_labels) only counts them.
    pub fn new(out: W, style: Style, names: &[String], framing: Framing) -> Self {
        Self {
            out,
            pending: opening(style, &framing).into_bytes(),
            spelling: Spelling::new(style, names),
            template: None,
            step: framing.first_step.to_string().into_bytes(),
            framing,
            written: 0,
        }
    }

    /// The same writer, before its first move, with a template in place of a style of lines.
    pub fn with_template(mut self, template: FittedTemplate) -> Self {
        self.pending.extend(template.before.as_bytes());
        Self { template: Some(template), ..self }
    }

    /// Adds a move, made by `disk`.
    ///
    /// # Panics
    ///
    /// If the move uses a peg that has no name.
    #[inline]
    pub fn write(&mut self, made: Move, disk: Disk) -> io::Result<()> {
        let style = self.spelling.style();
        if self.written > 0 {
            let between = self.template.as_ref().map(|template| template.between.as_bytes());
            self.pending.extend_from_slice(between.unwrap_or(style.separator()));
        }
        if let Some(template) = &self.template {
            template.spell(made, disk, &self.step, &mut self.pending);
        } else {
            if style == Style::Numbered {
                self.pending.extend_from_slice(&self.step);
            }
            self.spelling.spell(made, disk, &mut self.pending);
        }
        increment(&mut self.step);
        self.written += 1;
        self.pass_on_if_full()
    }

    /// The most bytes that a move of one of `disks` disks takes, without a step number.
    pub fn longest_move(&self, disks: u32) -> usize {
        self.spelling.longest_move(disks)
    }

    /// Ends the transcript, and flushes and returns the output.
    pub fn finish(mut self) -> io::Result<W> {
        self.pending.extend(self.template.iter().flat_map(|template| template.after.as_bytes()));
        let closing = closing(self.spelling.style(), &self.framing, self.written);
        self.pending.extend_from_slice(closing.as_bytes());
        self.pass_on()?;
        self.out.flush()?;
        Ok(self.out)
    }

    fn pass_on_if_full(&mut self) -> io::Result<()> {
        if self.pending.len() >= PIECE_BYTES { self.pass_on() } else { Ok(()) }
    }

    fn pass_on(&mut self) -> io::Result<()> {
        self.out.write_all(&self.pending)?;
        self.pending.clear();
        Ok(())
    }
}

fn opening(style: Style, framing: &Framing) -> String {
    let line = framing.header.as_ref().map(|header| format!("{header}\n")).unwrap_or_default();
    match (style, &framing.header) {
        (Style::Arrow | Style::Numbered | Style::Sentence, _) => line,
        (Style::Pairs, _) => format!("{line}{}\n", framing.count),
        (Style::Triples, _) => format!("{line}["),
        (Style::Json, Some(header)) => {
            format!("{{\"header\":{},\n\"moves\":[", serde_json::Value::from(header.as_str()))
        }
        (Style::Json, None) if framing.total => "{\"moves\":[".to_owned(),
        (Style::Json, None) => "[".to_owned(),
    }
}

fn closing(style: Style, framing: &Framing, total: u64) -> String {
    let line = if framing.total { format!("# total moves: {total}\n") } else { String::new() };
    match style {
        Style::Arrow | Style::Numbered | Style::Sentence | Style::Pairs => line,
        Style::Triples => format!("]\n{line}"),
        Style::Json if framing.total => format!("\n],\n\"total\":{total}}}\n"),
        Style::Json if framing.header.is_some() => "\n]}\n".to_owned(),
        Style::Json => "\n]\n".to_owned(),
    }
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
