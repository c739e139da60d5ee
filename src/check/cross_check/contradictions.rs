//! Text that contradicts the solution which its moves make.

use super::{CrossCheck, is_prose, reason, refusal};
use crate::check::program_failure;
use crate::findings::Fault;
use crate::kernel::{Move, Peg};
use crate::remedy::{OptionName, Remedy};
use crate::transcript::{
    NamedRoute, OtherText, Reason, SkippedText, TextKind, Wording, is_end_of_input,
};

/// The first contradiction, if the run's moves reach the goal.
pub fn find(run: &CrossCheck) -> Option<Fault> {
    if !run.report.verdict.reaches_goal() {
        return None;
    }
    wrong_detail(run)
        .or_else(|| crash(run))
        .or_else(|| example_heading(run))
        .or_else(|| only_a_title(run))
        .or_else(|| run.texts().iter().enumerate().find_map(|(at, text)| in_text(run, at, text)))
}

/// What the moves' own lines and boards get wrong.
fn wrong_detail(run: &CrossCheck) -> Option<Fault> {
    let layout = &run.learned.layout;
    let learned = if layout.is_given() { &[][..] } else { &layout.wordings };
    let (rule, cause, line) = if let Some(line) = run.played.pictures.wrong {
        let cause = "this reads as a board that they do not lead to: mend it, or leave it out";
        ("wrong-board", cause, line)
    } else if let Some(line) = run.notes.broken_disk {
        let cause = "a missing value or a placeholder stands for the disk: print the disk's number";
        ("broken-disk", cause, line)
    } else if learned.iter().any(Wording::has_peg_for_disk) {
        let cause = "a peg's label stands for the disk: print the disk's number";
        ("broken-disk", cause, *run.played.attempt.lines.first()?)
    } else if learned.iter().any(Wording::is_denial) {
        let cause = "their own words say that they are not made: print the moves that are";
        ("denied-moves", cause, *run.played.attempt.lines.first()?)
    } else {
        return None;
    };
    Some(refusal(rule, format!("the moves reach the goal, but {cause}"), run.excerpt(line)))
}

/// A crash, unless the program had only run out of input after its last move.
fn crash(run: &CrossCheck) -> Option<Fault> {
    let shown = run.notes.crash.as_ref();
    let error = match run.input.ran.and_then(program_failure::crash_of) {
        Some(error) => error,
        None => format!("the program stopped with an error: {}", shown?.excerpt.quote()),
    };
    let has_asked = run.notes.ends_at_prompt && shown.is_none_or(|crash| !crash.is_rejection);
    if run.move_count() > 0 && (has_asked || is_end_of_input(&error)) {
        return None;
    }
    let cause = format!(
        "the moves reach the goal, but {error}; mend that first, since output may be missing"
    );
    Some(refusal("crash", cause, shown.map(|crash| crash.excerpt.clone())))
}

/// The last words before the moves, if they call those an example or what is expected.
fn example_heading(run: &CrossCheck) -> Option<Fault> {
    let has_words = |text: &&OtherText| match text.kind {
        TextKind::Line { reason, .. } => {
            matches!(reason, Reason::Text | Reason::Banner | Reason::SubGoal | Reason::Command)
        }
        kind => kind == TextKind::Title,
    };
    let heading = run.opening_texts().filter(has_words).last()?;
    if !run.parse(heading).introduces_example() || reason(heading) == Some(Reason::Command) {
        return None;
    }
    let cause = "this calls the moves an example or the expected output, so they may not be the \
                 answer";
    let remedy = if heading.kind == TextKind::Title { as_pattern(run) } else { ignore(heading) };
    let fault = refusal("example-heading", cause, heading.excerpt.clone());
    Some(fault.remedy(remedy.when("if they are")))
}

/// A single move that may as well state the task, where no larger run shows what the moves look like.
fn only_a_title(run: &CrossCheck) -> Option<Fault> {
    let [line] = run.played.attempt.lines[..] else { return None };
    let (layout, excerpt) = (&run.learned.layout, run.excerpt(line));
    let is_known_move = layout.is_given() || run.input.has_larger_run;
    if is_known_move || !SkippedText::new(layout, excerpt.quote()).states_task() {
        return None;
    }
    let cause = "this is either the only move or a statement of the task";
    Some(refusal("title-or-move", cause, excerpt).remedy(as_pattern(run).when("if it is a move")))
}

/// Whether the text with this index reports an error, or may be one more move.
fn in_text(run: &CrossCheck, index: usize, text: &OtherText) -> Option<Fault> {
    if !is_prose(text) {
        return None;
    }
    // A trace of many lines is looked at once.
    if run.recurs(text) && run.texts()[..index].iter().rev().any(|it| it.words == text.words) {
        return None;
    }
    let is_closing = text.after_moves >= run.move_count();
    let parsed = run.parse(text);
    let is_error = match text.after_moves {
        0 => parsed.reports_bad_move(),
        // After a further prompt, an error is about the input.
        _ if is_closing && follows_closing_prompt(run, index) => false,
        _ => parsed.reports_error() || (is_closing && parsed.denies_solution()),
    };
    if !is_error {
        return stray_route(run, text, parsed.route()?);
    }
    let cause = "the moves reach the goal, but this reports an error";
    let remedy = ignore(text).when("if it is not about them");
    Some(refusal("error-line", cause, text.excerpt.clone()).remedy(remedy))
}

fn follows_closing_prompt(run: &CrossCheck, index: usize) -> bool {
    let mut closing =
        run.texts()[..index].iter().rev().take_while(|it| it.after_moves >= run.move_count());
    run.notes.ends_at_prompt && closing.any(|text| reason(text) == Some(Reason::Prompt))
}

/// The refusal of a skipped route that may be one more move. It is none if it states the task or a
/// plan, or describes the moves next to it.
fn stray_route(run: &CrossCheck, text: &OtherText, route: NamedRoute) -> Option<Fault> {
    let attempt = &run.played.attempt;
    if !route.is_directed || run.recurs(text) || run.learned.layout.is_boards() {
        return None;
    }
    // A label that is not on the board belongs to other words.
    let peg = |label: &Option<_>| match label.as_deref() {
        Some(label) => run.played.notation.labels.find(label).map(Some),
        None => Some(None),
    };
    let (from, to) = (peg(&route.from)?, peg(&route.to)?);
    let (start, goal) = (attempt.first_moves.first()?.from, attempt.last_legal?.to);
    let may_be_several = route.disks != Some(1) || run.puzzle().disks() == 1;
    let states_task = from.is_none_or(|peg| peg == start) && to.is_none_or(|peg| peg == goal);
    let states_plan = from.zip(to).is_none_or(|(from, to)| from != goal && to != start);
    let is_sub_goal = may_be_several && states_plan && reason(text) == Some(Reason::SubGoal);
    let is_harmless = match text.after_moves {
        0 => states_task || is_sub_goal,
        moves if moves >= run.move_count() => states_task && may_be_several,
        _ => false,
    };

    let transfer = Transfer { from, to, disks: route.disks, pegs: run.puzzle().pegs() };
    let (before, after) =
        attempt.first_moves.split_at_checked(text.after_moves).unwrap_or_default();
    let mut neighbours = before.last().into_iter().chain(after.first());
    let is_echo = route.disks <= Some(run.puzzle().disks().into())
        && neighbours.any(|made| (Some(made.from), Some(made.to)) == (from, to));
    let describes_moves =
        is_echo || transfer.is_made_by(after.iter()) || transfer.is_made_by(before.iter().rev());
    let is_banner = text.after_moves == 0 && reason(text) == Some(Reason::Banner);
    if is_harmless || (describes_moves && !is_banner) {
        return None;
    }
    let cause = "the moves reach the goal, but this may be one more";
    let mut fault = refusal("stray-route", cause, text.excerpt.clone());
    if from.and(to).is_some() {
        fault = fault.remedy(run.with_pattern(Some(route.pattern)).when("if it is a move"));
    }
    Some(fault.remedy(ignore(text).when("if it is no move")))
}

/// Some disks that go from one peg to another. Whatever is not known fits anything.
struct Transfer {
    from: Option<Peg>,
    to: Option<Peg>,
    disks: Option<i64>,
    pegs: u16,
}

impl Transfer {
    /// Whether some first ones of these moves come to this, and change no other peg's height.
    fn is_made_by<'a>(&self, mut moves: impl Iterator<Item = &'a Move>) -> bool {
        let mut gains = vec![0_i64; self.pegs.into()];
        moves.any(|made| {
            gains[made.from.index()] -= 1;
            gains[made.to.index()] += 1;
            let disks = gains[self.to.unwrap_or(made.to).index()];
            disks > 0
                && self.disks.is_none_or(|stated| stated == disks)
                && self.from.is_none_or(|from| gains[from.index()] == -disks)
                && gains.iter().filter(|&&gain| gain != 0).count() == 2
        })
    }
}

fn ignore(text: &OtherText) -> Remedy {
    Remedy::set(OptionName::Ignore, text.excerpt.quote())
}

/// The patterns under which any words may stand before a move.
fn as_pattern(run: &CrossCheck) -> Remedy {
    let patterns = run.learned.layout.patterns();
    let with_title = patterns.iter().map(|pattern| format!("{{_}} {pattern}"));
    Remedy::set_each(OptionName::Pattern, with_title.collect())
}
