//! Checks an answer, and names how it ended.

use serde::Serialize;

use super::answer::Answer;
use super::list::{self, Triples};
use crate::check::{FaultKind, Options, Report, Verdict, check};
use crate::grade::unreadable;
use crate::text::printable;

/// How an answer ended. Failures of reasoning are kept apart from those of length and form.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Outcome {
    /// A shortest solution.
    Optimal,
    /// A longer solution.
    Suboptimal,
    /// A solution, where the minimum is beyond the search limit.
    Solved,
    /// Legal moves that end elsewhere.
    Unsolved,
    /// A move breaks a rule, before any cut or gap.
    Illegal,
    /// The response stops before its answer does.
    CutOff,
    /// The answer leaves moves out, and says so.
    Elided,
    /// The answer cannot be read as moves.
    Malformed,
    /// The line is at fault, not the model.
    Error,
}

/// The first thing to go wrong in the text names the outcome.
pub fn judge(
    answer: &Answer,
    hit_limit: bool,
    mut options: Options,
) -> Result<(Outcome, Report), String> {
    if let Some(doubt) = answer.doubt {
        let outcome = if hit_limit { Outcome::CutOff } else { Outcome::Malformed };
        return Ok((outcome, unreadable(FaultKind::Ambiguous, doubt)));
    }
    if let Some(triples) = Triples::parse(&list::without_comments(&answer.text)) {
        fix_triples(&mut options, &triples);
    }
    let run = |text: &str| report_on(text, &options);
    let report = run(&answer.text)?;
    let outcome = match report.verdict {
        Verdict::Optimal => return Ok((Outcome::Optimal, report)),
        Verdict::Suboptimal => return Ok((Outcome::Suboptimal, report)),
        Verdict::Solved => return Ok((Outcome::Solved, report)),
        Verdict::Unsolved => Outcome::Unsolved,
        Verdict::Illegal => Outcome::Illegal,
        Verdict::Unreadable => Outcome::Malformed,
    };
    // What follows a gap, or is only half written, says nothing of the model's reasoning.
    let up_to = |text: &str| match run(text)? {
        whole if is_surely_illegal(&whole) => Ok(whole),
        _ => run(&text[..text.rfind(['\n', ']', '}']).map_or(0, |end| end + 1)]),
    };
    let (excuse, before) = match (answer.before_gap(), answer.before_hint()) {
        (Some(text), _) => (Outcome::Elided, up_to(text)?),
        _ if answer.is_open || hit_limit => (Outcome::CutOff, up_to(&answer.text)?),
        _ if answer.trails_off => (Outcome::Elided, report.clone()),
        (_, Some(text)) => match up_to(text)? {
            before if before.moves == report.moves => (Outcome::Elided, before),
            _ => return Ok((outcome, report)),
        },
        (None, None) => return Ok((outcome, report)),
    };
    Ok(match before.verdict {
        Verdict::Illegal => (Outcome::Illegal, before),
        Verdict::Unsolved | Verdict::Unreadable => (excuse, Report { diagnosis: None, ..before }),
        // It went on after reaching the goal, so the part must not pass for the whole.
        _ if outcome == Outcome::Malformed => (excuse, report),
        _ => (outcome, report),
    })
}

/// Half a label can name no peg, or the wrong one of two. It can break no other rule.
fn is_surely_illegal(report: &Report) -> bool {
    let kind = report.fault.as_ref().map(|fault| fault.kind);
    let has_short_labels = report.puzzle.as_ref().is_some_and(|puzzle| puzzle.pegs < 10);
    report.verdict == Verdict::Illegal
        && has_short_labels
        && !matches!(kind, Some(FaultKind::UnknownPeg | FaultKind::SamePeg))
}

fn report_on(text: &str, options: &Options) -> Result<Report, String> {
    let code = text.trim_start().starts_with('[').then(|| list::without_comments(text));
    let triples = code.as_deref().and_then(Triples::parse);
    let is_own_pattern = list::PATTERN.parse().is_ok_and(|own| options.reading.patterns == [own]);
    let moves = match &triples {
        Some(triples) if is_own_pattern => &triples.lines,
        Some(triples) => &triples.items,
        None => code.as_deref().unwrap_or(text),
    };
    let reports = check(moves, options).map_err(|why| why.to_string())?;
    let worst = reports.into_iter().rev().max_by_key(Report::exit_code);
    let report = worst.ok_or("the answer has no run")?;
    Ok(match triples.and_then(|triples| triples.flaw) {
        Some(flaw) if report.verdict != Verdict::Illegal => {
            let why = format!(
                "the list goes on with `{}`, which is no [disk, from, to]",
                printable(flaw)
            );
            let Report { puzzle, moves, minimum, minimum_basis, .. } = report;
            Report {
                puzzle,
                moves,
                minimum,
                minimum_basis,
                ..unreadable(FaultKind::MalformedMove, why)
            }
        }
        _ => report,
    })
}

/// Triples are `[disk, from, to]`, with pegs from 0 unless something shows that they start at 1.
fn fix_triples(options: &mut Options, triples: &Triples) {
    let Options { setup, reading, .. } = options;
    if reading.patterns.is_empty() {
        reading.patterns.extend(list::PATTERN.parse());
    }
    let Ok(Some(pegs)) = setup.stated_pegs(&Default::default()) else { return };
    let names = |peg: u16| setup.mentioned().any(|label| label.parse() == Ok(peg));
    let uses = |peg: u16| triples.pegs.contains(&peg.into());
    let is_from_one = names(pegs) || (uses(pegs) && !uses(0));
    if setup.labels.is_empty() && (names(0) || !is_from_one) {
        setup.labels = (0..pegs).map(|peg| peg.to_string()).collect();
    }
}
