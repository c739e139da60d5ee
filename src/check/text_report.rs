//! The report on one run of a text: the verdict on its moves, and what the rest of the text adds.

use super::cross_check::CrossCheck;
use super::execution::Exit;
use super::open::OpenInput;
use super::options::Options;
use super::plan::no_moves;
use super::playback::Playback;
use super::report::Report;
use super::{program_failure, verdict};
use crate::findings::FaultKind::{Ambiguous, MalformedMove, NoMoves};
use crate::findings::{Explanation, Fault, Note, NoteKind};
use crate::kernel::{Goal, Peg, Puzzle, Referee};
use crate::remedy::OptionName::{Encoding, From, Labels, To};
use crate::remedy::{Message, Remedy};
use crate::setup::PegName;
use crate::solve::minimum;
use crate::transcript::RunNotes;

/// The report on a run that has been read as far as it can be.
pub fn report(
    playback: Result<Playback, Box<Fault>>,
    notes: RunNotes,
    explanation: Option<Explanation>,
    input: &OpenInput,
) -> Report {
    let has_failed = input.ran.is_some_and(|ran| ran.execution.exit != Exit::SUCCESS);
    let mut report = match playback {
        Ok(playback) => judge(&playback, &notes, has_failed, input),
        Err(fault) => Report::unreadable(Some(*fault)),
    };
    report.assumptions.splice(..0, notes.assumptions);
    report.warnings.splice(..0, notes.warnings);
    report.skipped_lines = notes.skipped_lines;
    if report.has_no_moves() {
        report.assumptions.retain(|note| note.kind != NoteKind::InferredPuzzle);
    }
    if let Some(crash) = notes.crash.filter(|_| !has_failed) {
        program_failure::add_shown_crash(&mut report, &crash);
    }
    if let Some(ran) = input.ran {
        program_failure::add_execution(&mut report, ran, input.without_size.as_ref());
    }
    if report.verdict.reaches_goal() {
        // Read backwards, the moves would not have solved it.
        report.assumptions.retain(|note| note.kind != NoteKind::Direction);
    }
    report.passed = verdict::passes(&report, input.options);
    if let Some(ran) = input.ran {
        program_failure::add_source_findings(&mut report, ran);
    }
    report.explanation = explanation;
    add_origin(&mut report, input);
    report
}

/// The verdict on the moves, unless the cross-check withdraws it.
fn judge(playback: &Playback, notes: &RunNotes, has_failed: bool, input: &OpenInput) -> Report {
    let (attempt, names) = (&playback.attempt, playback.notation.labels.names());
    let (moves, is_solved) = (attempt.referee.moves(), attempt.referee.solved().is_some());
    // That there are no moves is then the program's doing, and not the reader's.
    let may_be_silent = has_failed || notes.crash.is_some() || input.has_larger_run;
    let fault = match &playback.fault {
        Some(fault) => Some(Fault { move_number: fault.line.map(|_| moves + 1), ..*fault.clone() }),
        None if is_solved && playback.goal_is_known => None,
        None if !is_solved && (moves > 0 || may_be_silent) => None,
        None if moves == 0 => {
            // A program's user has not seen what it printed instead.
            let first = input.ran.and(notes.context.texts.first()).map(|it| it.excerpt.clone());
            let no_moves = no_moves(notes.skipped_lines > 0).at(first);
            Some(notes.only_expected_output().unwrap_or(no_moves))
        }
        None => Some(unknown_goal(playback, &names)),
    };
    let is_wrong = attempt.illegal.is_some() || (fault.is_none() && !is_solved);
    let mut report = verdict::report(attempt, fault, names.clone(), input.options);
    if playback.boards.is_start_unseen {
        let message = "the start is not shown, so the first board is the one after the first move";
        report.assumptions.push(Note::new(NoteKind::UnseenFirstBoard, message));
    }
    if is_wrong && attempt.is_complete {
        report.assumptions.extend(assumed_peg(playback, &names, input.options));
    }
    if let Some(line) = playback.pictures.wrong {
        let message =
            format!("the board on line {line} is not the position that the moves lead to");
        report.warnings.push(Note::new(NoteKind::WrongBoard, message));
    }
    let run =
        CrossCheck { played: playback, learned: &playback.learned, notes, report: &report, input };
    if let Some(refusal) = run.refusal() {
        report.withdraw(refusal);
    }
    report
}

fn unknown_goal(playback: &Playback, names: &[String]) -> Fault {
    let end = playback.attempt.position().tower_peg().map_or("", |peg| &names[peg.index()]);
    let labels = names.join(",");
    let cause = format!(
        "the tower ends on {end}, but the labels {labels} do not say which peg is the goal"
    );
    Fault::new(Ambiguous, cause)
        .remedy(Remedy::set(To, end).when("if it is that one"))
        .suggest(Labels, "to list the pegs in order")
}

/// The note on a run that fails only because its start or its goal was assumed. The verdict stays
/// as it is, and the note says which options would accept the moves.
fn assumed_peg(playback: &Playback, names: &[String], options: &Options) -> Option<Note> {
    let (attempt, puzzle) = (&playback.attempt, playback.attempt.puzzle());
    let (goal, name) = (puzzle.goal().tower_peg(), |peg: Peg| &names[peg.index()]);
    // Other people's labels may differ, so a class's options name pegs by position.
    let value = |peg| match options.for_many || name(peg).eq_ignore_ascii_case("any") {
        true => PegName::place_of(peg).to_string(),
        false => name(peg).clone(),
    };
    if playback.fault.is_none() && playback.defaults.goal && attempt.position() != puzzle.start() {
        let (end, goal) = (attempt.position().tower_peg()?, name(goal?));
        let (solution, reached) = (describe(&attempt.referee, options)?, name(end));
        let cause = format!("{solution} to {reached}, but the goal {goal} was only assumed");
        let remedy = Remedy::set(To, value(end)).when(format!("to accept {reached}"));
        return Some(Note::new(NoteKind::DefaultGoal, Message::new(cause).remedy(remedy)));
    }
    let other = playback.other_start.as_ref().filter(|other| other.solved().is_some())?;
    let (from, to) = (other.puzzle().start().tower_peg()?, other.position().tower_peg()?);
    let mut remedy = Remedy::set(From, value(from)).when("to accept it");
    if playback.defaults.goal {
        remedy = remedy.and(To, value(to));
    } else if *puzzle.goal() != Goal::AnyOtherTower && goal != Some(to) {
        return None;
    }
    let solution = describe(other, options)?;
    let [from, to, start] = [from, to, puzzle.start().tower_peg()?].map(name);
    let cause = format!("{solution} from {from} to {to}, but the start {start} was only assumed");
    Some(Note::new(NoteKind::DefaultStart, Message::new(cause).remedy(remedy)))
}

/// How good the referee's moves are, as a way to where they ended.
fn describe(referee: &Referee, options: &Options) -> Option<&'static str> {
    let (puzzle, end) = (referee.puzzle(), Goal::Position(referee.position().clone()));
    let achieved = Puzzle::new(puzzle.start().clone(), end, puzzle.rules()).ok()?;
    let fewest = minimum(&achieved, options.budget);
    let is_perfect = fewest.is_some_and(|fewest| fewest.moves == referee.moves().into());
    Some(if is_perfect { "this is a perfect solution" } else { "this is a legal solution" })
}

/// Adds what the user has to know of how the text was obtained, and which rule refused it.
fn add_origin(report: &mut Report, input: &OpenInput) {
    if let Some(document) = input.document.filter(|_| report.names_lines()) {
        let message =
            format!("lines are counted in the text that was extracted from {}", document.name());
        report.assumptions.push(Note::new(NoteKind::ExtractedText, message));
    }
    let Some(fault) = &mut report.fault else { return };
    if input.needs_encoding && matches!(fault.kind, NoMoves | MalformedMove | Ambiguous) {
        *fault = fault.clone().suggest(Encoding, "since the text is not UTF-8");
    }
    if let Some(rule) = fault.rule.filter(|_| input.options.reading.explain) {
        let no_layout = Explanation { strategy: "none".into(), ..Explanation::default() };
        report.explanation.get_or_insert(no_layout).refusing_rule = Some(rule.into());
    }
}
