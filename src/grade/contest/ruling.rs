//! What the judge decides.

use crate::remedy::Obstacle;

/// What the judge decides, with the reason.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Ruling {
    /// The output is a solution, and short enough.
    Accepted(String),
    /// Accepted for this share of the points.
    Partial(f64, String),
    /// The moves are illegal, do not reach the goal, or are too many.
    WrongAnswer(String),
    /// The output is not in the problem's format.
    WrongFormat(String),
    /// The jury's files or options are at fault, or this program is, so the contestant has not been
    /// judged.
    JuryFailure(Obstacle),
}
