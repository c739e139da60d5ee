//! Rewrites a transcript in another style.

use std::io::{self, BufReader, BufWriter, Read, Seek, SeekFrom, Write};

use super::form::Form;
use super::style::Style;
use crate::check::{Checker, Input, Options, Report, Verdict};
use crate::error::Error;
use crate::findings::NoteKind;
use crate::kernel::{Move, Peg, Puzzle};
use crate::setup::Stated;

/// Why a transcript was not converted.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum ConvertError {
    /// The options or the form do not fit, or the input cannot be read.
    #[error(transparent)]
    Check(#[from] Error),
    /// A run is illegal or unreadable. This is its report.
    #[error("the transcript is {}", .0.verdict.name())]
    Rejected(Box<Report>),
    /// The scratch space or the output failed.
    #[error(transparent)]
    Write(#[from] io::Error),
}

/// Rewrites a transcript. Several runs always get headers.
///
/// A part of a wrong answer could pass for a right one, so nothing is written until every move has
/// been judged. Meanwhile the moves wait in `scratch`, at four bytes each.
///
/// ```
/// use std::io::Cursor;
///
/// use hanoi_check::Options;
/// use hanoi_check::write::{Form, convert};
///
/// let (options, mut text) = (Options::default(), Vec::new());
/// convert("1 2\n1 3\n2 3\n", &options, &Form::default(), Cursor::new(Vec::new()), &mut text)?;
/// assert_eq!(text, b"A --> B\nA --> C\nB --> C\n");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn convert<'a>(
    input: impl Into<Input<'a>>,
    options: &'a Options,
    form: &Form,
    mut scratch: impl Read + Write + Seek,
    mut out: impl Write,
) -> Result<(), ConvertError> {
    let start = scratch.stream_position()?;
    let (mut checker, mut runs) = (Checker::new(input.into(), options)?, Vec::new());
    let mut waiting = BufWriter::new(&mut scratch);
    while let Some(mut run) = checker.next_run().map_err(Error::Io)? {
        while let moves @ [_, ..] = run.next_moves().map_err(Error::Io)? {
            moves.iter().try_for_each(|&made| waiting.write_all(&pack(made)))?;
        }
        runs.push(LegalRun::new(run.finish()?, options, form.style)?);
    }
    waiting.into_inner().map_err(io::Error::from)?.seek(SeekFrom::Start(start))?;
    runs.iter().try_for_each(|run| form.validate(&run.stated))?;

    let mut waiting = BufReader::new(scratch);
    for run in &runs {
        let form =
            Form { header: form.header || run.needs_header || runs.len() > 1, ..form.clone() };
        let moves = (0..run.moves).map(|_| unpack(&mut waiting));
        form.write_legal(&run.stated, &run.moves.into(), moves, &mut out)?;
    }
    Ok(())
}

/// A run whose moves are waiting to be written.
struct LegalRun {
    stated: Stated,
    moves: u64,
    /// Whether leaving out its header would change the puzzle.
    needs_header: bool,
}

impl LegalRun {
    fn new(report: Report, options: &Options, style: Style) -> Result<Self, ConvertError> {
        let is_legal = !matches!(report.verdict, Verdict::Illegal | Verdict::Unreadable);
        let puzzle = match &report.scene {
            Some(scene) if is_legal => scene.puzzle.clone(),
            _ => return Err(ConvertError::Rejected(Box::new(report))),
        };
        let had_header = report.assumptions.iter().any(|note| note.kind == NoteKind::HeaderPuzzle);
        let is_usual = Puzzle::classic(puzzle.disks(), puzzle.pegs()).as_ref() == Ok(&puzzle);
        let needs_header = had_header && !(is_usual && report.verdict == Verdict::Optimal);
        let names = match &options.setup.labels[..] {
            [] => style.default_names(puzzle.pegs()),
            labels => labels.to_vec(),
        };
        Ok(Self { stated: Stated { puzzle, names }, moves: report.moves, needs_header })
    }
}

fn pack(made: Move) -> [u8; 4] {
    (u32::from(made.from.0) << 16 | u32::from(made.to.0)).to_le_bytes()
}

fn unpack(waiting: &mut impl Read) -> io::Result<Move> {
    let mut bytes = [0; 4];
    waiting.read_exact(&mut bytes)?;
    let word = u32::from_le_bytes(bytes);
    Ok(Move::new(Peg((word >> 16) as u16), Peg(word as u16)))
}
