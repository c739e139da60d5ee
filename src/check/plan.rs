//! Finds each run's puzzle: from flags, from its header, or from a first pass over its moves.

use std::cell::OnceCell;

use num_traits::ToPrimitive;

use super::fault::no_moves;
use super::notation::{DiskNumbers, Notation};
use super::options::Options;
use super::survey::Survey;
use super::text_attempt::{SizeSource, TextAttempt};
use crate::findings::{FaultKind, Note, NoteKind};
use crate::kernel::MAX_PEGS;
use crate::limits::MAX_DISKS_PLAYED;
use crate::remedy::{Obstacle, OptionName, Remedy};
use crate::setup::{Resolved, Setup};
use crate::solve::formula_minimum;
use crate::transcript::{Header, Listed, Reader, Refusal, RunNotes};

/// What is known about the runs before they are played.
pub struct Plan<'a> {
    pub options: &'a Options,
    /// Each run's number of disks, if flags give them.
    pub sizes: Vec<u32>,
    pub surveys: Vec<Survey>,
    /// Whether the runs have to be told apart by their counts. Each run asks.
    pub is_unparted: OnceCell<bool>,
}

/// A run's puzzle.
struct Planned {
    resolved: Resolved,
    size: SizeSource,
}

impl Plan<'_> {
    /// What the list of sizes says about the run with this index.
    pub fn listed(&self, index: usize, reader: &Reader) -> Listed {
        match self.sizes.get(index..) {
            None | Some([]) => Listed::No,
            Some([_]) => Listed::Last,
            Some([..]) if reader.board_size().is_some() => Listed::NotLast { minimum: None },
            Some(&[disks, ..]) => {
                let is_unparted = *self.is_unparted.get_or_init(|| self.has_just_the_moves(reader));
                match self.minimum(disks, reader) {
                    Some(moves) if is_unparted => Listed::Counted(moves),
                    minimum => Listed::NotLast { minimum },
                }
            }
        }
    }

    /// The fewest moves for a listed size, if a formula gives that.
    fn minimum(&self, disks: u32, reader: &Reader) -> Option<u64> {
        let resolved = self.options.setup.resolve(disks, &reader.profile().census, false).ok()?;
        formula_minimum(&resolved.puzzle)?.moves.to_u64()
    }

    /// Whether the text is one stretch of just as many moves as all the sizes take.
    fn has_just_the_moves(&self, reader: &Reader) -> bool {
        let Some(moves) = reader.profile().unparted_moves() else { return false };
        let take_off = |left: u64, &disks| match self.minimum(disks, reader)? {
            0 => None,
            fewest => left.checked_sub(fewest),
        };
        self.sizes.iter().try_fold(moves as u64, take_off) == Some(0)
    }

    /// Sets up the attempt of the run with this index.
    pub fn start(
        &self,
        reader: &Reader,
        index: usize,
        header: Option<Header>,
        is_program: bool,
        notes: &mut RunNotes,
    ) -> Result<TextAttempt, Refusal> {
        let Planned { resolved, size } = match (self.options.given(), header) {
            (None, Some(header)) => self.by_header(reader, index, header, notes)?,
            (_, header) => self.by_flags(reader, index, header, notes)?,
        };
        let Resolved { puzzle, labels, goal_is_known, defaults, assumptions } = resolved;
        let (disks, pegs) = (puzzle.disks(), puzzle.pegs());
        let plural = if disks == 1 { "" } else { "s" };
        let inference = match size {
            SizeSource::Stated => None,
            SizeSource::Text { line, .. } => Some(format!(
                "line {line} states {disks} disk{plural}, and the moves suggest {pegs} pegs"
            )),
            SizeSource::Moves => {
                Some(format!("the moves suggest {disks} disk{plural} on {pegs} pegs"))
            }
        };
        notes.assumptions.extend(inference.map(|it| Note::new(NoteKind::InferredPuzzle, it)));
        notes.assumptions.extend(assumptions);

        let (order, profile) = (self.options.reading.disk_order, reader.profile());
        if order.is_none() && puzzle.start().tower_peg().is_some() && profile.looks_largest_first()
        {
            let cause = "the highest-numbered disk moves first and most, as if the disks were numbered from the largest";
            let obstacle = Obstacle::new(cause)
                .remedy(Remedy::give(OptionName::LargestFirst).when("if they are"))
                .remedy(Remedy::give(OptionName::SmallestFirst).when("if not"));
            return Err(Refusal::new(FaultKind::Ambiguous, obstacle));
        }
        let notation = Notation { labels, numbers: DiskNumbers::new(profile, order, disks) };
        if notation.numbers.first == 0 && reader.board_size().is_none() {
            notes
                .assumptions
                .push(Note::new(NoteKind::DisksFromZero, "the disks are numbered from 0"));
        }
        let mut attempt =
            TextAttempt::new(puzzle, notation, reader.frozen(), self.options.max_moves);
        // No moves suggest no disks, and that must not pass for a solved puzzle.
        attempt.goal_is_known = goal_is_known && (size == SizeSource::Stated || disks > 0);
        (attempt.size, attempt.defaults) = (size, defaults);
        if let Some(first) = reader.upcoming().filter(|_| index > 0 && !is_program) {
            (attempt.lines, attempt.is_whole_input) = (first.line..=u64::MAX, false);
        }
        attempt.expects_next_run = index + 1 < self.sizes.len() && !is_program;
        Ok(attempt)
    }

    fn by_header(
        &self,
        reader: &Reader,
        index: usize,
        (setup, excerpt): Header,
        notes: &mut RunNotes,
    ) -> Result<Planned, Refusal> {
        let message =
            format!("the puzzle is the one that the header on line {} states", excerpt.line);
        notes.assumptions.push(Note::new(NoteKind::HeaderPuzzle, message));
        let planned = match setup {
            Ok(setup) => self.resolve(reader, &setup, 0, index),
            Err(why) => {
                let obstacle = Obstacle::new(format!("{why}: mend the header"));
                let remedy = Remedy::give(OptionName::Disks).when("to override it");
                Err(Refusal::new(FaultKind::Ambiguous, obstacle.remedy(remedy)))
            }
        };
        planned.map_err(|refusal| refusal.at(excerpt))
    }

    fn by_flags(
        &self,
        reader: &Reader,
        index: usize,
        header: Option<Header>,
        notes: &mut RunNotes,
    ) -> Result<Planned, Refusal> {
        let planned = self.resolve(reader, &self.options.setup, index, index)?;
        if let Some((setup, excerpt)) = header {
            let stated = setup.ok().and_then(|setup| self.resolve(reader, &setup, 0, index).ok());
            if stated.is_none_or(|stated| stated.resolved.puzzle != planned.resolved.puzzle) {
                let message = format!(
                    "the header on line {} states another puzzle, and was ignored",
                    excerpt.line
                );
                notes.warnings.push(Note::new(NoteKind::HeaderIgnored, message));
            }
        }
        Ok(planned)
    }

    /// The puzzle of the run with index `run`, whose size is the setup's with index `nth`.
    fn resolve(
        &self,
        reader: &Reader,
        setup: &Setup,
        nth: usize,
        run: usize,
    ) -> Result<Planned, Refusal> {
        let (sizes, mut setup) = (setup.sizes(), setup.clone());
        let give_sizes = |case| Remedy::give(OptionName::Disks).when(case);
        let mut size = SizeSource::Stated;
        let (disks, census) = match (sizes.get(nth), self.surveys.get(run)) {
            (Some(&disks), _) => (disks, &reader.profile().census),
            (None, _) if !sizes.is_empty() => {
                let cause = format!(
                    "another run starts here, and sizes are listed for only {}",
                    sizes.len()
                );
                let obstacle =
                    Obstacle::new(cause).remedy(give_sizes("to list one size a run, as in 3,4"));
                return Err(Refusal::new(FaultKind::ExtraRun, obstacle).at(reader.upcoming()));
            }
            (None, Some(survey)) => {
                let on_boards = reader.board_size().and_then(|size| size.try_into().ok());
                setup.pegs = setup.pegs.or(on_boards);
                let inferred = survey.disks(&setup);
                let stated = reader.stated_size(inferred, survey.moves);
                size = stated
                    .map_or(SizeSource::Moves, |(_, line)| SizeSource::Text { line, inferred });
                (stated.map_or(inferred, |(disks, _)| disks), &survey.census)
            }
            (None, None) => {
                let obstacle =
                    Obstacle::new("the first run has a header and this one has none: add one");
                return Err(Refusal::new(
                    FaultKind::Ambiguous,
                    obstacle.remedy(give_sizes("to list the sizes")),
                ));
            }
        };
        if disks > MAX_DISKS_PLAYED || setup.pegs > Some(MAX_PEGS) {
            let cause = format!(
                "this puzzle is past the limit of {MAX_DISKS_PLAYED} disks and {MAX_PEGS} pegs"
            );
            let obstacle = Obstacle::new(cause).remedy(give_sizes("if it is not meant to be"));
            return Err(Refusal::new(FaultKind::Limit, obstacle));
        }
        match setup.resolve(disks, census, self.options.for_many) {
            Ok(resolved) => Ok(Planned { resolved, size }),
            // Flags cannot be blamed for not fitting labels that are not there.
            Err(_) if reader.wordings().is_empty() && self.options.given().is_some() => {
                Err(no_moves(true))
            }
            Err(error) => Err(Refusal::new(FaultKind::Ambiguous, error)),
        }
    }
}
