//! Runs that go wrong at once, because their first lines may be no moves at all.
//!
//! These are refused even if no reading is a solution, since the fault that would be named is then
//! not the writer's.

use super::search::{Meaning, Search};
use super::{reason, refusal};
use crate::check::playback::SizeSource;
use crate::check::report::Verdict;
use crate::findings::{Fault, FaultKind};
use crate::remedy::OptionName::{Disks, Lines};
use crate::text::Name;
use crate::transcript::{OtherText, Reason, TextKind};

/// This many lines of one kind are the way that the program writes, and no stray lines.
const FEWEST_FOR_A_HABIT: usize = 3;

impl Search<'_> {
    /// The refusal of a few numbered moves beside another run. Step numbers that start again make
    /// a run even of a mere example.
    pub fn numbered_example(&self) -> Option<Fault> {
        let (run, (_, first, line)) = (self.run, self.run.played.parsed_moves.first()?);
        let is_fragment =
            run.move_count() == 1 || Some(run.move_count()) < self.candidates[0].fewest;
        let has_no_size = run.played.size == SizeSource::Moves && run.notes.crash.is_none();
        if run.input.has_one_run() || first.step.is_none() || !is_fragment || !has_no_size {
            return None;
        }
        let cause =
            "these few moves may be an example or a part of the answer, and no run of their own";
        let fault = refusal("numbered-example", cause, run.excerpt(*line));
        let fault = fault.suggest(Lines, "to select the answer");
        Some(fault.suggest(Disks, "to list one size a run, as in 3,4"))
    }

    /// An illegal move among the first few may be the doing of a line that is no move.
    pub fn fails_by_first_line(&self) -> Option<Fault> {
        let (run, legal) = (self.run, self.run.report.moves);
        let (learned, pegs) = (run.learned, run.puzzle().pegs());
        if run.report.verdict != Verdict::Illegal || legal >= pegs.into() {
            return None;
        }
        let wordings = &learned.layout.wordings;
        let is_typed = self.starts_with_other_numbers();
        let sets_first_off = |text: &OtherText| match text.kind {
            TextKind::Title | TextKind::Remark => text.after_moves == 0,
            TextKind::Line { .. } => text.after_moves == 1,
            TextKind::Blank => false,
        };
        if is_typed || run.texts().iter().any(|text| sets_first_off(text) && !run.recurs(text)) {
            let rest = self.part(1..self.moves.len());
            let played = self.play(run.puzzle(), &rest.moves, Meaning::AsRead).moves();
            if played >= legal.max(2) {
                return Some(self.refuse("they start well", rest.difference, None));
            }
        }

        let stays = run.report.fault.as_ref()?.kind == FaultKind::SamePeg && legal == 0;
        let is_habit = learned.profile.moves_in_place >= FEWEST_FOR_A_HABIT
            && learned.profile.label_counts.entries().len() <= pegs.into()
            && run.played.size == SizeSource::Stated
            && run.puzzle().disks() != 2
            && wordings.iter().all(|wording| wording.has_only_two_like_pegs());
        let is_undirected = !learned.is_cued || !wordings.iter().any(|it| it.leads_somewhere());
        let numbers = run.opening_texts().filter(|text| reason(text) == Some(Reason::Number));
        let follows_numbers = legal == 0
            && learned.layout.has_bare_numbers()
            && numbers.count() >= FEWEST_FOR_A_HABIT;
        let cause = if follows_numbers || (stays && is_undirected && !is_habit) {
            "the very first move is impossible, so these lines may show positions"
        } else if learned.may_be_no_moves {
            "these lines may tell of calls, or of several disks at once"
        } else {
            return None;
        };
        let cause = format!("{cause}: print a line for each single move");
        let remedy = run.with_pattern(None).when("if each is one");
        let excerpt = run.report.fault.as_ref()?.excerpt.clone();
        (!learned.layout.is_given())
            .then(|| refusal("may-be-no-moves", cause, excerpt).remedy(remedy))
    }

    /// Whether the first move is bare numbers that no board allows, or those of the disks and pegs.
    pub fn starts_with_other_numbers(&self) -> bool {
        let (run, puzzle) = (self.run, self.run.puzzle());
        let Some((_, first, _)) = run.played.parsed_moves.first() else { return false };
        let Some(fault) = &run.report.fault else { return false };
        let is =
            |name: Option<&Name>, number: u32| name.is_some_and(|it| it.key.parse() == Ok(number));
        let is_size =
            is(first.source(), puzzle.disks()) && is(first.to.name(), puzzle.pegs().into());
        let is_impossible = matches!(fault.kind, FaultKind::SamePeg | FaultKind::UnknownPeg);
        run.report.moves == 0 && run.learned.layout.has_bare_numbers() && (is_size || is_impossible)
    }
}
