//! Checks an answer, and names how it ended.

use serde::Serialize;

use super::answer::Answer;
use super::question::Question;
use super::reply::Finish;
use crate::check::{Fault, FaultKind, Report, Verdict, check};
use crate::grade::unreadable;

/// How an answer ended. Failures of reasoning are kept apart from those of length and form.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(into = "&str")]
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
    /// The model gave no moves: it declined, gave up, or sent nothing.
    NoAnswer,
    /// The response stops before its answer does.
    CutOff,
    /// The answer leaves moves out, and says so.
    Elided,
    /// There are moves, but they cannot be read, or it is not clear which of them are meant.
    Malformed,
    /// The line or the provider is at fault, not the model.
    Error,
}

impl Outcome {
    /// The name that scores use.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Optimal => "optimal",
            Self::Suboptimal => "suboptimal",
            Self::Solved => "solved",
            Self::Unsolved => "unsolved",
            Self::Illegal => "illegal",
            Self::NoAnswer => "no-answer",
            Self::CutOff => "cut-off",
            Self::Elided => "elided",
            Self::Malformed => "malformed",
            Self::Error => "error",
        }
    }

    fn of(verdict: Verdict) -> Self {
        match verdict {
            Verdict::Optimal => Self::Optimal,
            Verdict::Suboptimal => Self::Suboptimal,
            Verdict::Solved => Self::Solved,
            Verdict::Unsolved => Self::Unsolved,
            Verdict::Illegal => Self::Illegal,
            Verdict::Unreadable => Self::Malformed,
        }
    }
}

impl From<Outcome> for &str {
    fn from(outcome: Outcome) -> Self {
        outcome.name()
    }
}

const CUT_OFF: &str = "the reply is cut off";

/// The first thing to go wrong in the text names the outcome.
pub fn judge(
    answer: &Answer,
    finish: &Finish,
    question: &Question,
) -> Result<(Outcome, Report), String> {
    let is_cut = *finish == Finish::CutOff || answer.is_open;
    let refused = |outcome, kind, why: &str| Ok((outcome, unreadable(kind, why)));
    let without_moves = || match is_cut || answer.lacks_closing_tag {
        true => {
            refused(Outcome::CutOff, FaultKind::NoMoves, "the reply is cut off before any move")
        }
        false => refused(Outcome::NoAnswer, FaultKind::NoMoves, "the reply's answer has no moves"),
    };
    match (&answer.ambiguity, &answer.retraction) {
        _ if *finish == Finish::Refused => {
            return refused(Outcome::NoAnswer, FaultKind::NoMoves, "the model declined");
        }
        (Some(_), _) | (_, Some(_)) if *finish == Finish::CutOff => {
            return refused(Outcome::CutOff, FaultKind::Ambiguous, CUT_OFF);
        }
        (Some(doubt), _) => return refused(Outcome::Malformed, FaultKind::Ambiguous, doubt),
        _ if answer.end() == 0 && answer.error.is_none() => return without_moves(),
        _ => {}
    }
    let whole = report_up_to(answer.end(), answer, question)?;
    let outcome = Outcome::of(whole.verdict);
    let withdrawn = |outcome, mut report: Report, kind, why: String| {
        report.withdraw(Fault::new(kind, why));
        Ok((outcome, Report { passed: false, ..report }))
    };
    let flaw = answer.error.clone();
    if matches!(outcome, Outcome::Optimal | Outcome::Suboptimal | Outcome::Solved) {
        let has_skipped = !answer.are_rows && whole.moves < answer.length as u64;
        return match (flaw, &answer.retraction) {
            _ if is_cut => withdrawn(Outcome::CutOff, whole, FaultKind::Ambiguous, CUT_OFF.into()),
            (Some(flaw), _) => withdrawn(Outcome::Malformed, whole, FaultKind::MalformedMove, flaw),
            (None, Some(words)) => {
                let why = format!("the reply takes its answer back: {words}");
                withdrawn(Outcome::NoAnswer, whole, FaultKind::Ambiguous, why)
            }
            (None, None) if has_skipped => {
                let why = format!(
                    "the answer seems to have {} moves, but only {} were read",
                    answer.length, whole.moves
                );
                withdrawn(Outcome::Malformed, whole, FaultKind::MalformedMove, why)
            }
            (None, None) => Ok((outcome, whole)),
        };
    }
    if answer.is_vague || (answer.length == 0 && answer.error.is_none() && whole.moves == 0) {
        return without_moves();
    }

    // What follows a gap, or is only half written, says nothing of the model's reasoning.
    let before = |end: usize| {
        let report =
            if end == answer.end() { whole.clone() } else { report_up_to(end, answer, question)? };
        if !answer.steps.is_empty() || is_surely_illegal(&report) {
            return Ok(report);
        }
        let whole_lines = answer.text[..end].rfind(['\n', ']', '}']).map_or(0, |at| at + 1);
        report_up_to(whole_lines, answer, question)
    };
    let (excuse, before) = match (answer.gap, answer.hint) {
        (Some(gap), _) => (Outcome::Elided, before(gap)?),
        _ if is_cut || answer.lacks_closing_tag => (Outcome::CutOff, before(answer.end())?),
        _ if answer.trails_off => (Outcome::Elided, whole.clone()),
        (_, Some(hint)) if outcome != Outcome::Illegal && before(hint)?.moves == whole.moves => {
            (Outcome::Elided, before(hint)?)
        }
        _ => match flaw {
            Some(flaw) if outcome != Outcome::Illegal => {
                return withdrawn(Outcome::Malformed, whole, FaultKind::MalformedMove, flaw);
            }
            _ => return Ok((outcome, whole)),
        },
    };
    Ok(match before.verdict {
        Verdict::Illegal => (Outcome::Illegal, before),
        Verdict::Unsolved | Verdict::Unreadable => (excuse, Report { diagnosis: None, ..before }),
        // It went on after reaching the goal, so the part must not pass for the whole.
        _ if outcome == Outcome::Malformed => (excuse, whole),
        _ => (outcome, whole),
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

/// The report on the answer's steps, or else on its text, up to this index.
fn report_up_to(end: usize, answer: &Answer, question: &Question) -> Result<Report, String> {
    if answer.text.is_empty() {
        return Ok(match question.numbered_as(&answer.steps) {
            Ok(stated) => question.check(stated, &answer.steps[..end]),
            Err(why) => unreadable(FaultKind::Ambiguous, why),
        });
    }
    let reports = check(&answer.text[..end], &question.options).map_err(|why| why.to_string())?;
    let worst = reports.into_iter().rev().max_by_key(Report::exit_code);
    worst.ok_or_else(|| "the answer has no run".into())
}
