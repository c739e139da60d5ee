//! Finds each run's puzzle: from flags, from its header, or from the survey.

use super::attempt::Attempt;
use super::fault::no_moves;
use super::notation::Notation;
use super::options::Options;
use super::survey::Survey;

use crate::kernel::MAX_PEGS;
use crate::limits::MAX_DISKS_PLAYED;
use crate::transcript::note::{Note, NoteKind};
use crate::transcript::puzzle::{Resolved, Setup};
use crate::transcript::{Excerpt, FaultKind, Header, Reader, Refusal, RunNotes};

/// What is known about the runs before they are played.
pub struct Plan<'a> {
    pub options: &'a Options,
    /// Each run's number of disks, if flags give them.
    pub sizes: Vec<u32>,
    pub surveys: Vec<Survey>,
}

fn ambiguous(message: impl ToString) -> Refusal {
    Refusal::new(FaultKind::Ambiguous, message.to_string())
}

impl Plan<'_> {
    /// Sets up the attempt of the run with this index.
    pub fn start(
        &self,
        reader: &Reader,
        index: usize,
        header: Option<Header>,
        notes: &mut RunNotes,
    ) -> Result<Attempt, Refusal> {
        let resolved = match (self.options.given(), header) {
            (None, Some((setup, excerpt))) => {
                let unusable =
                    |why| ambiguous(format!("{why}: mend the header, or override it with -n"));
                let resolved = setup
                    .map_err(unusable)
                    .and_then(|setup| self.resolve(reader, &setup, 0, index, notes));
                let message = format!(
                    "the puzzle is the one that the header on line {} states",
                    excerpt.line
                );
                notes.assumptions.push(Note::new(NoteKind::HeaderPuzzle, message));
                resolved.map_err(|refusal| refusal.at(excerpt))?
            }
            (_, header) => {
                let resolved = self.resolve(reader, &self.options.setup, index, index, notes)?;
                if let Some((setup, Excerpt { line, .. })) = header {
                    let stated = setup.ok().and_then(|setup| {
                        self.resolve(reader, &setup, 0, index, &mut RunNotes::default()).ok()
                    });
                    if stated.is_none_or(|stated| stated.puzzle != resolved.puzzle) {
                        let message = format!(
                            "the header on line {line} states another puzzle, and was ignored"
                        );
                        notes.warnings.push(Note::new(NoteKind::HeaderIgnored, message));
                    }
                }
                resolved
            }
        };
        let Resolved { puzzle, labels, goal_is_known, assumptions } = resolved;
        notes.assumptions.extend(assumptions);
        let (order, names_disks) = (self.options.reading.disk_order, reader.board_size().is_none());
        if order.is_none()
            && names_disks
            && puzzle.start().tower_peg().is_some()
            && reader.profile.looks_largest_first()
        {
            return Err(ambiguous(
                "the highest-numbered disk moves first and most, as if the disks were numbered from the largest: \
                 pass --largest-first if they are, or --smallest-first if not",
            ));
        }
        let notation = Notation::new(labels, &reader.profile, order, puzzle.disks());
        if notation.first_disk == 0 && names_disks {
            notes
                .assumptions
                .push(Note::new(NoteKind::DisksFromZero, "the disks are numbered from 0"));
        }
        Ok(Attempt::new(puzzle, goal_is_known, notation, self.options.max_moves))
    }

    /// The puzzle of the run with index `run`, whose size is the setup's with index `nth`.
    fn resolve(
        &self,
        reader: &Reader,
        setup: &Setup,
        nth: usize,
        run: usize,
        notes: &mut RunNotes,
    ) -> Result<Resolved, Refusal> {
        let (sizes, mut setup) = (setup.sizes(), setup.clone());
        let survey = self.surveys.get(run).filter(|_| sizes.is_empty());
        let disks = match (sizes.get(nth), survey) {
            (Some(&disks), _) => disks,
            (None, Some(survey)) => {
                setup.pegs =
                    setup.pegs.or(reader.board_size().and_then(|size| size.try_into().ok()));
                survey.disks(&setup)
            }
            (None, None) if sizes.is_empty() => {
                return Err(ambiguous(
                    "the first run has a header and this one has none: add one, or give the sizes with -n",
                ));
            }
            (None, None) => {
                let message = format!(
                    "another run starts here, and -n gives the size of only {}: list one size a run, as in -n 3,4",
                    sizes.len()
                );
                let refusal = Refusal::new(FaultKind::ExtraRun, message);
                return Err(Refusal { excerpt: reader.upcoming(), ..refusal });
            }
        };
        if disks > MAX_DISKS_PLAYED || setup.pegs > Some(MAX_PEGS) {
            let message = format!(
                "this puzzle is past the limit of {MAX_DISKS_PLAYED} disks and {MAX_PEGS} pegs: if it is not meant to be, give its size with -n"
            );
            return Err(Refusal::new(FaultKind::Limit, message));
        }
        let census = survey.map_or(&reader.profile.census, |survey| &survey.census);
        let mut resolved =
            setup.resolve(disks, census, self.options.for_many).map_err(|error| {
                // Flags cannot be blamed for not fitting labels that are not there.
                let is_empty = reader.wordings().is_empty() && self.options.given().is_some();
                if is_empty { no_moves(true) } else { ambiguous(error) }
            })?;
        if survey.is_some() {
            let pegs = resolved.puzzle.pegs();
            let message = format!(
                "the moves suggest {disks} disk{} on {pegs} pegs; state them with -n and -k",
                if disks == 1 { "" } else { "s" }
            );
            notes.assumptions.push(Note::new(NoteKind::InferredPuzzle, message));
            // No moves suggest no disks, and that must not pass for a solved puzzle.
            resolved.goal_is_known &= disks > 0;
        }
        Ok(resolved)
    }
}
