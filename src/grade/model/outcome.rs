//! Checks an answer, and names how it ended.

use serde::Serialize;
use strum::IntoStaticStr;

use super::question::Question;
use super::reply::Finish;
use crate::answer::Answer;
use crate::check::{Fault, FaultKind, Report, Verdict};
use crate::grade::unreadable;

/// How an answer ended. Failures of reasoning are kept apart from those of length and form.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, IntoStaticStr)]
#[serde(into = "&str")]
#[strum(serialize_all = "kebab-case")]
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
    pub fn name(self) -> &'static str {
        self.into()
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

const CUT_OFF: &str = "the reply is cut off";

/// The answer's outcome, and its report. The first thing to go wrong in the text decides.
pub fn judge(
    answer: &Answer,
    finish: &Finish,
    question: &Question,
) -> Result<(Outcome, Report), String> {
    use FaultKind::{Ambiguous, MalformedMove, NoMoves};
    use Outcome::*;

    let is_cut = *finish == Finish::CutOff || answer.is_open;
    let may_be_cut = is_cut || answer.lacks_closing_tag;
    let refused = |outcome, kind, why: &str| Ok((outcome, unreadable(kind, why)));
    let without_moves = || match may_be_cut {
        true => refused(CutOff, NoMoves, "the reply is cut off before any move"),
        false => refused(NoAnswer, NoMoves, "the reply's answer has no moves"),
    };
    let is_unsettled = answer.ambiguity.is_some() || answer.retraction.is_some();
    match (finish, &answer.ambiguity) {
        (Finish::Refused, _) => return refused(NoAnswer, NoMoves, "the model declined"),
        (Finish::CutOff, _) if is_unsettled => return refused(CutOff, Ambiguous, CUT_OFF),
        (_, Some(why)) => return refused(Malformed, Ambiguous, why),
        _ if answer.end() == 0 && answer.error.is_none() => return without_moves(),
        _ => {}
    }
    let whole = question.check(answer, answer.end())?;
    let (outcome, moves, length) = (Outcome::of(whole.verdict), whole.moves, answer.length as u64);
    let withdrawn = |outcome, kind, why: &str| {
        let mut report = Report { passed: false, ..whole.clone() };
        report.withdraw(Fault::new(kind, why));
        Ok((outcome, report))
    };
    if matches!(outcome, Optimal | Suboptimal | Solved) {
        return match (&answer.error, &answer.retraction) {
            _ if is_cut => withdrawn(CutOff, Ambiguous, CUT_OFF),
            (Some(why), _) => withdrawn(Malformed, MalformedMove, why),
            (_, Some(words)) => {
                withdrawn(NoAnswer, Ambiguous, &format!("the reply takes its answer back: {words}"))
            }
            _ if moves < length && !answer.are_rows => {
                let why =
                    format!("the answer seems to have {length} moves, but only {moves} were read");
                withdrawn(Malformed, MalformedMove, &why)
            }
            _ => Ok((outcome, whole)),
        };
    }
    if answer.is_vague || (length == 0 && answer.error.is_none() && moves == 0) {
        return without_moves();
    }

    // What follows a gap, or is only half written, says nothing of the model's reasoning.
    let before = |end: usize| {
        let report =
            if end == answer.end() { whole.clone() } else { question.check(answer, end)? };
        if !answer.steps.is_empty() || is_surely_illegal(&report) {
            return Ok(report);
        }
        let whole_lines = answer.text[..end].rfind(['\n', ']', '}']).map_or(0, |at| at + 1);
        question.check(answer, whole_lines)
    };
    let (if_legal, part) = match (answer.gap, answer.hint, &answer.error) {
        (Some(gap), ..) => (Elided, before(gap)?),
        _ if may_be_cut => (CutOff, before(answer.end())?),
        _ if answer.trails_off => (Elided, whole.clone()),
        _ if outcome == Illegal => return Ok((outcome, whole)),
        // Words such as "continue" leave moves out only if no legal move follows them.
        (_, Some(hint), _) if before(hint)?.moves == moves => (Elided, before(hint)?),
        (.., Some(why)) => return withdrawn(Malformed, MalformedMove, why),
        _ => return Ok((outcome, whole)),
    };
    Ok(match part.verdict {
        Verdict::Illegal => (Illegal, part),
        Verdict::Unsolved | Verdict::Unreadable => (if_legal, Report { diagnosis: None, ..part }),
        // It went on after reaching the goal, so the part must not pass for the whole.
        _ if outcome == Malformed => (if_legal, whole),
        _ => (outcome, whole),
    })
}

/// Whether the move is illegal even if its last label is cut short. Half a label can name no peg,
/// or the wrong one of two, but can break no other rule.
fn is_surely_illegal(report: &Report) -> bool {
    let kind = report.fault.as_ref().map(|fault| fault.kind);
    let has_short_labels = report.puzzle.as_ref().is_some_and(|puzzle| puzzle.pegs < 10);
    report.verdict == Verdict::Illegal
        && has_short_labels
        && !matches!(kind, Some(FaultKind::UnknownPeg | FaultKind::SamePeg))
}
