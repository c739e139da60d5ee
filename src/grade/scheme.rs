//! From a report to a score between 0 and 1.

use num_bigint::BigUint;
use num_traits::ToPrimitive;
use serde::Deserialize;

use crate::check::{Report, Verdict};
use crate::error::Error;

/// What each verdict is worth. An optimal solution is always worth 1.
#[derive(Clone, Copy, Debug, Default)]
#[non_exhaustive]
pub struct Scheme {
    /// A fixed score for a longer solution, instead of minimum / moves.
    pub suboptimal: Option<f64>,
    /// The score of legal moves that do not reach the goal.
    pub unsolved: f64,
    /// The score of an attempt with an illegal move.
    pub illegal: f64,
    /// What a failed attempt gains for covering the whole distance to the goal.
    pub progress: f64,
    /// How a student's score follows from those of several sizes.
    pub combine: Combine,
    /// What a student's score of 1 is worth.
    pub points: Option<f64>,
}

/// How the scores of several sizes become one. If any is unknown, so is the result.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Combine {
    /// The lowest.
    #[default]
    Worst,
    /// Their mean.
    Mean,
}

impl Combine {
    /// The score for all of these, of which there is at least one.
    pub(crate) fn of(self, scores: impl Iterator<Item = Option<f64>>) -> Option<f64> {
        let scores: Vec<f64> = scores.collect::<Option<_>>()?;
        match self {
            Self::Worst => scores.into_iter().reduce(f64::min),
            Self::Mean => Some(scores.iter().sum::<f64>() / scores.len() as f64),
        }
    }
}

impl Scheme {
    /// A value for [`Scheme::points`], as it is typed.
    pub fn read_points(text: &str) -> Result<f64, Error> {
        let points = text.parse().ok().filter(|&points| points > 0.0 && points <= 1e9);
        points
            .ok_or_else(|| Error::Syntax("give a number above 0, such as 10, as the points".into()))
    }

    /// The run's score. `None` where only a person can tell.
    pub fn score(&self, report: &Report) -> Option<f64> {
        let failed = |base: f64| (base + self.progress * progress(report).unwrap_or(0.0)).min(1.0);
        match report.verdict {
            Verdict::Optimal => Some(1.0),
            Verdict::Suboptimal => {
                self.suboptimal.or_else(|| ratio(report.minimum.as_ref()?, &report.moves.into()))
            }
            Verdict::Solved => (report.exit_code() != 2).then_some(1.0),
            Verdict::Unsolved => Some(failed(self.unsolved)),
            Verdict::Illegal => Some(failed(self.illegal)),
            Verdict::Unreadable => None,
        }
    }
}

/// The share of the distance to the goal that the legal moves covered.
fn progress(report: &Report) -> Option<f64> {
    let (whole, left) = (report.minimum.as_ref()?, report.moves_to_goal.as_ref()?);
    ratio(&(whole - left.min(whole)), whole)
}

fn ratio(part: &BigUint, whole: &BigUint) -> Option<f64> {
    Some(part.to_f64()? / whole.to_f64()?).filter(|ratio| ratio.is_finite())
}

/// `score` of `full`, to `places` decimals. What falls short of `full` never rounds up to it.
pub fn rounded(score: f64, full: f64, places: u8) -> f64 {
    let unit = 10_f64.powi(places.into());
    let units = score * full * unit;
    let rounds_to_full = score < 1.0 && units.round() >= full * unit;
    (if rounds_to_full { units.floor() } else { units.round() }) / unit
}

/// The same as text, without trailing zeros.
pub fn decimal(score: f64, full: f64, places: u8) -> String {
    rounded(score, full, places).to_string()
}

pub fn percent(score: f64) -> String {
    decimal(score, 100.0, 0) + "%"
}
