//! The totals of many answers.

use std::collections::BTreeMap;
use std::fmt;

use super::outcome::Outcome;
use super::scorer::Scored;
use crate::grade::scheme::decimal;
use crate::render::report::counted;
use crate::transcript::printable;

const COLUMNS: [(&str, Outcome); 6] = [
    ("optimal", Outcome::Optimal),
    ("illegal", Outcome::Illegal),
    ("unsolved", Outcome::Unsolved),
    ("cut off", Outcome::CutOff),
    ("elided", Outcome::Elided),
    ("malformed", Outcome::Malformed),
];

/// Accuracy and the first failing move, by number of disks. It displays as a table.
#[derive(Debug, Default)]
pub struct Summary {
    by_disks: BTreeMap<u32, AnswerTally>,
    all: AnswerTally,
    errors: u64,
    first_error: Option<(u64, String)>,
    /// The sums of our score and reasoning-gym's over its items, and their number.
    gym: (f64, f64, u64),
}

#[derive(Debug, Default)]
struct AnswerTally {
    answers: u64,
    solved: u64,
    counts: [u64; COLUMNS.len()],
    /// The number of each illegal answer's first illegal move.
    failing_moves: Vec<u64>,
}

impl Summary {
    /// Counts one more answer.
    pub fn add(&mut self, scored: &Scored) {
        let Some(disks) = scored.disks else {
            self.errors += 1;
            self.first_error.get_or_insert((scored.line, scored.error.clone().unwrap_or_default()));
            return;
        };
        self.by_disks.entry(disks).or_default().add(scored);
        self.all.add(scored);
        if let Some(theirs) = scored.reasoning_gym_score {
            self.gym =
                (self.gym.0 + scored.score.unwrap_or(0.0), self.gym.1 + theirs, self.gym.2 + 1);
        }
    }
}

impl AnswerTally {
    fn add(&mut self, Scored { outcome, report, .. }: &Scored) {
        self.answers += 1;
        self.solved +=
            u64::from(matches!(outcome, Outcome::Optimal | Outcome::Suboptimal | Outcome::Solved));
        for (count, (_, counted)) in self.counts.iter_mut().zip(COLUMNS) {
            *count += u64::from(*outcome == counted);
        }
        if *outcome == Outcome::Illegal {
            self.failing_moves.push(report.moves + 1);
        }
    }

    fn write(&self, f: &mut fmt::Formatter<'_>, disks: &str) -> fmt::Result {
        let accuracy = decimal(self.solved as f64 / self.answers as f64, 100.0, 1);
        write!(f, "{disks:>5}  {:>7}  {accuracy:>7}%", self.answers)?;
        for (count, (heading, _)) in self.counts.iter().zip(COLUMNS) {
            write!(f, "  {count:>width$}", width = heading.len())?;
        }
        let mut moves = self.failing_moves.clone();
        moves.sort_unstable();
        match moves[..] {
            [] => writeln!(f, "  -"),
            [first, .., last] if first < last => {
                let median = (moves[(moves.len() - 1) / 2] + moves[moves.len() / 2]) as f64 / 2.0;
                writeln!(f, "  median {median}, {first} to {last}")
            }
            [only, ..] => writeln!(f, "  {only}"),
        }
    }
}

impl fmt::Display for Summary {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.by_disks.is_empty() {
            writeln!(f, "No answer was scored.")?;
        } else {
            let headings = COLUMNS.map(|(heading, _)| heading).join("  ");
            writeln!(f, "disks  answers  accuracy  {headings}  first failing move")?;
            self.by_disks
                .iter()
                .try_for_each(|(disks, tally)| tally.write(f, &disks.to_string()))?;
            self.all.write(f, "all")?;
        }
        if let (ours, theirs, items @ 1..) = self.gym {
            let [ours, theirs] = [ours, theirs].map(|sum| decimal(sum / items as f64, 1.0, 3));
            let items = counted(items, "reasoning-gym item");
            writeln!(f, "Mean score of {items}: {ours} here, {theirs} by its own scorer.")?;
        }
        match &self.first_error {
            Some((line, why)) => {
                let (errors, why) = (counted(self.errors, "line"), printable(why));
                writeln!(f, "{errors} could not be scored. The first is line {line}: {why}")
            }
            None => Ok(()),
        }
    }
}
