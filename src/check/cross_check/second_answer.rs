//! Looks for a second answer: a part of the text that gets the opposite result when read by itself.
//!
//! A walk-through may be followed by a list in another notation, whose lines pass for drawings or
//! totals. And a list in code may mean other moves than it shows.

use std::collections::BTreeSet;
use std::io::Cursor;
use std::ops::Range;

use super::{CrossCheck, is_prose, reason, refusal};
use crate::answer::FinalList;
use crate::check::attempt::Attempt;
use crate::check::input::Bytes;
use crate::check::open::{OPENING_BYTES, OpenInput};
use crate::check::options::Options;
use crate::check::plan;
use crate::findings::Fault;
use crate::kernel::Violation;
use crate::text::lines::{line_ends, line_ranges};
use crate::transcript::{Reason, RunNotes};

/// Fewer moves than this are read into other text by chance.
const FEWEST_MOVES: usize = 3;
/// How many parts are tried on either side of the moves.
const MOST_PARTS: usize = 6;

/// The refusal of a run whose verdict a second answer contradicts. `fails` says which that is.
pub fn find(run: &CrossCheck, fails: bool) -> Option<Fault> {
    let (input, reading) = (run.input, &run.input.options.reading);
    let is_told = reading.native || reading.lines.is_some() || !reading.patterns.is_empty();
    let is_whole = input.has_one_run() && input.opening.len() < OPENING_BYTES;
    if is_told || !is_whole {
        return None;
    }
    in_skipped_text(run, fails).or_else(|| in_final_list(run, fails))
}

/// The refusal for an answer in the text that was skipped before or after the moves.
fn in_skipped_text(run: &CrossCheck, fails: bool) -> Option<Fault> {
    let text = &run.input.opening;
    if run.notes.skipped_lines == 0 {
        return None;
    }
    let lines = Vec::from_iter(line_ranges(text, 0..text.len()));
    let start_of = |line| lines.get(line as usize - 1).map_or(text.len(), |it| it.start);
    let (first_move, last_move) = lines_of_moves(run)?;
    // The shortest part with an answer decides, since a longer one may start with a board.
    let (part, _) = (parts(run, &lines, first_move, last_move, fails).into_iter())
        .find_map(|part| {
            let other = read(run, &text[start_of(part.start)..start_of(part.end)])?;
            let passes = is_solution(run, &other);
            (passes || (!fails && is_another_try(run, &other))).then_some((part, passes))
        })
        .filter(|&(_, passes)| passes == fails)?;

    let cause = match fails {
        true => "the moves fail, but this starts other moves that are a solution",
        false => "the moves reach the goal, but this starts other moves that do not",
    };
    let own = match part.start < first_move {
        true => run.select_lines(part.end, u64::MAX),
        false => run.select_lines(1, part.start - 1),
    };
    let fault = refusal("second-answer", cause, run.excerpt(part.start));
    let fault = fault.remedy(run.select_lines(part.start, part.end - 1).when("to judge those"));
    Some(fault.remedy(own.when("to leave them out")))
}

/// The ranges of lines below the moves, and then above them, that may hold an answer.
fn parts(
    run: &CrossCheck,
    lines: &[Range<usize>],
    first_move: u64,
    last_move: u64,
    fails: bool,
) -> Vec<Range<u64>> {
    // A part may start at a line with words, and after a blank one.
    let is_blank = |line: &Range<usize>| run.input.opening[line.clone()].trim_ascii().is_empty();
    let paragraphs = lines.iter().zip(2..).filter(|(line, _)| is_blank(line)).map(|it| it.1);
    let prose = run.texts().iter().filter(|text| is_prose(text)).map(|text| text.excerpt.line);
    let cuts = BTreeSet::from_iter(paragraphs.chain(prose).chain([last_move.saturating_add(1)]));

    let below = cuts.iter().rev().take_while(|&&cut| cut > last_move).take(MOST_PARTS);
    // Above a solution, other moves are an example or a first try.
    let above = cuts.iter().take_while(|&&cut| fails && cut <= first_move).take(MOST_PARTS);
    let (quoted, end) = (quoted_lines(run), lines.len() as u64 + 1);
    let below = below.map(|&cut| cut..quoted.range(cut..).next().map_or(end, |&line| line));
    let above = above.map(|&cut| quoted.range(..cut).next_back().map_or(1, |line| line + 1)..cut);
    below.chain(above).collect()
}

/// The refusal for the text's last list, taken as a model's reply would be.
fn in_final_list(run: &CrossCheck, fails: bool) -> Option<Fault> {
    let text = str::from_utf8(&run.input.opening).ok().filter(|text| text.contains('['))?;
    // Only an assignment or a comment can take a move out of a list.
    if !fails && memchr::memchr3(b'=', b'#', b'/', text.as_bytes()).is_none() {
        return None;
    }
    let FinalList { span, items, change } = FinalList::in_text(text)?;
    let [first, last] = [span.start, span.end].map(|at| line_ends(&text.as_bytes()[..at]) + 1);
    let holds_moves = (first..=last).contains(run.played.attempt.lines.first().unwrap_or(&0));
    let solves = || read(run, items.as_bytes()).map(|other| is_solution(run, &other));
    let cause = match change {
        _ if quoted_lines(run).contains(&first) => return None,
        Some(change) if !fails => format!("the moves reach the goal, but {change}"),
        None if fails && solves()? => "the moves fail, but this list is a solution".into(),
        None if !fails && holds_moves && items != text[span.clone()] && !solves()? => {
            "the moves reach the goal, but not without those in this list's comments".into()
        }
        _ => return None,
    };
    let mut fault = refusal("final-list", cause, run.excerpt(first));
    // The lines of a sum of names hold no move.
    if fails && text[span].starts_with('[') {
        fault = fault.remedy(run.select_lines(first, last).when("to judge that alone"));
    }
    Some(fault.remedy(run.select_lines(1, u64::MAX).when("to judge every move as written")))
}

/// The lines that are known not to be the writer's answer, such as a test's expected text.
fn quoted_lines(run: &CrossCheck) -> BTreeSet<u64> {
    let reasons = [Reason::Quotation, Reason::Rejection, Reason::Crash].map(Some);
    let quoted = run.texts().iter().filter(|text| reasons.contains(&reason(text)));
    quoted.map(|text| text.excerpt.line).collect()
}

/// The first move's line, and a line that no move comes after.
fn lines_of_moves(run: &CrossCheck) -> Option<(u64, u64)> {
    let parsed_moves = &run.played.parsed_moves;
    let last =
        parsed_moves.last().filter(|(index, ..)| index + 1 == run.move_count()).map(|it| it.2);
    let closing = run.texts().iter().find(|text| text.after_moves >= run.move_count());
    let last = last.or_else(|| closing.map(|text| text.excerpt.line - 1));
    Some((parsed_moves.first()?.2, last.unwrap_or(u64::MAX)))
}

/// The moves that this text gives by itself, if they are enough to be an answer.
fn read(run: &CrossCheck, part: &[u8]) -> Option<Attempt> {
    // Most closing lines are too short to be worth reading.
    if run.report.minimum >= Some(part.len().into()) {
        return None;
    }
    let options =
        Options { encoding: None, ..run.input.options.clone().disks(run.puzzle().disks()) };
    let mut input =
        OpenInput::new(Bytes::Seekable(Box::new(Cursor::new(part))), &options, None, None).ok()?;
    let mut playback = plan::start(&mut input, &mut RunNotes::default()).ok()?.ok()?;
    let reader = input.reader.as_mut()?;
    while playback.play_batch(reader, true).is_ok() && !playback.batch.is_empty() {}
    while playback.count_batch(reader).ok()? {}
    let is_judged = playback.fault.is_none() || playback.attempt.illegal.is_some();
    (is_judged && playback.attempt.first_moves.len() >= FEWEST_MOVES).then_some(playback.attempt)
}

fn is_solution(run: &CrossCheck, other: &Attempt) -> bool {
    let is_fewest = run.report.minimum == Some(other.move_count.into());
    let is_solved = other.illegal.is_none() && other.referee.solved().is_some();
    is_solved && (is_fewest || run.input.options.accept_longer)
}

/// Whether the other moves are on the same pegs and nearly as many, but not the run's own again.
fn is_another_try(run: &CrossCheck, other: &Attempt) -> bool {
    let routes =
        |it: &Attempt| Vec::from_iter(it.first_moves.iter().map(|made| (made.from, made.to)));
    !matches!(other.illegal, Some((_, Violation::UnknownPeg(_))))
        && 2 * other.move_count > run.move_count() as u64
        && routes(other) != routes(&run.played.attempt)
}
