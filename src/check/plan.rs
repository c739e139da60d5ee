//! Finds each run's puzzle: from the options, from its header, or from a survey of its moves.

use std::io;

use num_traits::ToPrimitive;

use super::attempt::Attempt;
use super::notation::{DiskNumbers, Notation};
use super::open::{OpenInput, damage};
use super::playback::{Playback, Result, SizeSource};
use crate::findings::FaultKind::{Ambiguous, ExtraRun, Limit, MissingRun, NoMoves};
use crate::findings::{Fault, Note, NoteKind};
use crate::kernel::MAX_PEGS;
use crate::limits::{MAX_DISKS_PLAYED, MAX_RUNS};
use crate::remedy::OptionName::{Disks, LargestFirst, Pattern, SmallestFirst};
use crate::setup::{Resolved, Setup};
use crate::solve::minimum;
use crate::transcript::{Header, Listed, Reader, RunNotes};

/// Reads up to the next run's first move, and sets up its playback.
pub fn start(input: &mut OpenInput, notes: &mut RunNotes) -> io::Result<Result<Playback>> {
    let (index, listed) = (input.runs, listed(input));
    input.runs += 1;
    if let Some(refusal) = input.refusal.take() {
        // One report is enough, however many sizes are listed.
        input.sizes.truncate(1);
        return Ok(Err(refusal.into()));
    }
    if index == MAX_RUNS && input.reader.take().is_some() {
        let cause = format!("there are more than {MAX_RUNS} runs, which is the limit");
        return Ok(Err(Fault::new(Limit, cause).into()));
    }
    let header = match input.reader.as_mut().map(|reader| reader.start_run(listed)).transpose() {
        Ok(header) => header.flatten(),
        Err(error) => return Ok(Err(damage(error)?.into())),
    };
    let Some(reader) = &input.reader else {
        let (runs, number, disks) = (input.sizes.len(), index + 1, input.sizes[index]);
        let cause =
            format!("{runs} sizes are listed, but no run {number} (with {disks} disks) was found");
        return Ok(Err(Fault::new(MissingRun, cause).into()));
    };
    Ok(Planner { input, reader, index, notes }.playback(header))
}

/// What the list of sizes says about where the next run ends.
fn listed(input: &OpenInput) -> Listed {
    let (Some(reader), Some(&disks)) = (&input.reader, input.sizes.get(input.runs)) else {
        return Listed::No;
    };
    if input.runs + 1 == input.sizes.len() {
        return Listed::Last;
    }
    if reader.board_size().is_some() {
        return Listed::NotLast { minimum: None };
    }
    // A search is cached, so the verdict does not pay for it again.
    let fewest = |disks| {
        let resolved =
            input.options.setup.resolve(disks, &reader.profile().label_counts, false).ok()?;
        minimum(&resolved.puzzle, input.options.budget)?.moves.to_u64()
    };
    // The runs are cut by count if the text is one block of just as many moves as all sizes take.
    let is_one_block = *input.is_one_block.get_or_init(|| {
        let take_off = |left: u64, &disks| left.checked_sub(fewest(disks).filter(|&it| it > 0)?);
        let moves = reader.profile().moves_without_break();
        moves.and_then(|moves| input.sizes.iter().try_fold(moves as u64, take_off)) == Some(0)
    });
    match fewest(disks) {
        Some(moves) if is_one_block => Listed::Counted(moves),
        minimum => Listed::NotLast { minimum },
    }
}

/// The refusal of an input without moves, which may have other text.
pub fn no_moves(has_text: bool) -> Fault {
    if !has_text {
        return Fault::new(NoMoves, "there are no moves: the input is empty, or all `#` comments");
    }
    Fault::new(NoMoves, "no line reads as a move")
        .suggest(Pattern, "to describe a move's line with {from} and {to}")
}

/// The run with this index, whose reader stands before its first move.
struct Planner<'a> {
    input: &'a OpenInput<'a>,
    reader: &'a Reader<'a>,
    index: usize,
    notes: &'a mut RunNotes,
}

impl Planner<'_> {
    fn assume(&mut self, kind: NoteKind, message: String) {
        self.notes.assumptions.push(Note::new(kind, message));
    }

    fn playback(mut self, header: Option<Header>) -> Result<Playback> {
        let (options, reader) = (self.input.options, self.reader);
        let (mut resolved, size) = match (options.given(), header) {
            (None, Some(header)) => self.by_header(header)?,
            (_, header) => self.by_options(header)?,
        };
        let (disks, pegs) = (resolved.puzzle.disks(), resolved.puzzle.pegs());
        if size != SizeSource::Stated {
            let tower = format!("{disks} disk{}", if disks == 1 { "" } else { "s" });
            let message = match size {
                SizeSource::Text { line, .. } => {
                    format!("line {line} states {tower}, and the moves suggest {pegs} pegs")
                }
                _ => format!("the moves suggest {tower} on {pegs} pegs"),
            };
            self.assume(NoteKind::InferredPuzzle, message);
            // No moves suggest no disks, and that must not pass for a solved puzzle.
            resolved.goal_is_known &= disks > 0;
        }
        self.notes.assumptions.append(&mut resolved.assumptions);

        let (order, profile) = (options.reading.disk_order, reader.profile());
        let is_tower = resolved.puzzle.start().tower_peg().is_some();
        if order.is_none() && is_tower && profile.looks_largest_first() {
            let cause = "the highest-numbered disk moves first and most, as if the disks were \
                         numbered from the largest";
            let fault = Fault::new(Ambiguous, cause).suggest(LargestFirst, "if they are");
            return Err(fault.suggest(SmallestFirst, "if not").into());
        }
        let numbers = DiskNumbers::new(profile, order, disks);
        if numbers.first == 0 && reader.board_size().is_none() {
            self.assume(NoteKind::DisksFromZero, "the disks are numbered from 0".into());
        }
        let first_line = reader.upcoming().filter(|_| self.index > 0).map_or(1, |it| it.line);
        Ok(Playback {
            attempt: Attempt::new(resolved.puzzle, numbers, options.max_moves),
            notation: Notation { labels: resolved.labels, numbers },
            learned: reader.learned().clone(),
            size,
            goal_is_known: resolved.goal_is_known,
            defaults: resolved.defaults,
            lines: first_line..=u64::MAX,
            parsed_moves: Vec::new(),
            other_start: None,
            fault: None,
            pictures: Default::default(),
            boards: Default::default(),
            batch: Vec::new(),
        })
    }

    fn by_header(&mut self, (setup, excerpt): Header) -> Result<(Resolved, SizeSource)> {
        let line = excerpt.line;
        let message = format!("the puzzle is the one that the header on line {line} states");
        self.assume(NoteKind::HeaderPuzzle, message);
        let setup = setup.map_err(|why| {
            Fault::new(Ambiguous, format!("{why}: mend the header"))
                .suggest(Disks, "to override it")
                .into()
        });
        let planned = setup.and_then(|setup| self.resolve(&setup, setup.sizes().first()));
        planned.map_err(|refusal| refusal.at(excerpt).into())
    }

    fn by_options(&mut self, header: Option<Header>) -> Result<(Resolved, SizeSource)> {
        let (sizes, listed) = (&self.input.sizes, self.input.sizes.len());
        if (1..=self.index).contains(&listed) {
            let cause = format!("another run starts here, and sizes are listed for only {listed}");
            let fault = Fault::new(ExtraRun, cause).at(self.reader.upcoming());
            return Err(fault.suggest(Disks, "to list one size a run, as in 3,4").into());
        }
        let (resolved, size) = self.resolve(&self.input.options.setup, sizes.get(self.index))?;
        if let Some((setup, excerpt)) = header {
            let stated = setup.ok().and_then(|it| self.resolve(&it, it.sizes().first()).ok());
            if stated.is_none_or(|(stated, _)| stated.puzzle != resolved.puzzle) {
                let line = excerpt.line;
                let message =
                    format!("the header on line {line} states another puzzle, and was ignored");
                self.notes.warnings.push(Note::new(NoteKind::HeaderIgnored, message));
            }
        }
        Ok((resolved, size))
    }

    /// The setup's puzzle with this many disks, or else with as many as the run's survey suggests.
    fn resolve(&self, setup: &Setup, disks: Option<&u32>) -> Result<(Resolved, SizeSource)> {
        let (options, reader, mut setup) = (self.input.options, self.reader, setup.clone());
        let (disks, size, label_counts) = match (disks, self.input.surveys.get(self.index)) {
            (Some(&disks), _) => (disks, SizeSource::Stated, &reader.profile().label_counts),
            (None, Some(survey)) => {
                setup.pegs = setup.pegs.or(reader.board_size().and_then(|it| it.try_into().ok()));
                let (inferred, label_counts) = (survey.disks(&setup), &survey.label_counts);
                match reader.stated_size(inferred, survey.moves) {
                    Some((disks, line)) => {
                        (disks, SizeSource::Text { line, inferred }, label_counts)
                    }
                    None => (inferred, SizeSource::Moves, label_counts),
                }
            }
            (None, None) => {
                let cause = "the first run has a header and this one has none: add one";
                return Err(Fault::new(Ambiguous, cause)
                    .suggest(Disks, "to list the sizes")
                    .into());
            }
        };
        if disks > MAX_DISKS_PLAYED || setup.pegs > Some(MAX_PEGS) {
            let limit = format!("{MAX_DISKS_PLAYED} disks and {MAX_PEGS} pegs");
            let fault = Fault::new(Limit, format!("this puzzle is past the limit of {limit}"));
            return Err(fault.suggest(Disks, "if it is not meant to be").into());
        }
        match setup.resolve(disks, label_counts, options.for_many) {
            Ok(resolved) => Ok((resolved, size)),
            // Options cannot be blamed for not fitting labels that are not there.
            Err(_)
                if reader.learned().layout.patterns().is_empty() && options.given().is_some() =>
            {
                Err(no_moves(true).into())
            }
            Err(error) => Err(Fault::new(Ambiguous, error).into()),
        }
    }
}
