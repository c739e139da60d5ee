//! A summary in words and columns.

use std::fmt;

use super::figures::{Figures, Spread};
use super::{GroupFigures, Summary};
use crate::grade::model::Outcome;
use crate::grade::scheme::decimal;
use crate::render::report::counted;
use crate::text::printable;

pub const HEADINGS: [&str; 11] = [
    "disks",
    "answers",
    "accuracy",
    "95% interval",
    "passed",
    "wrong",
    "no answer",
    "cut off",
    "elided",
    "could not be read",
    "first failing move",
];

fn percent(share: f64) -> String {
    decimal(share, 100.0, 1)
}

/// A row's cells, under [`HEADINGS`].
pub fn cells(figures: &Figures) -> [String; 11] {
    // Rounded outwards, the interval still holds the accuracy.
    let [low, high] = [(100.0 * figures.interval[0]).floor(), (100.0 * figures.interval[1]).ceil()];
    let failing = match figures.first_failing_move {
        None => "-".into(),
        Some(Spread { least, most, .. }) if least == most => least.to_string(),
        Some(Spread { least, median, most }) => format!("median {median}, {least} to {most}"),
    };
    [
        figures.disks.map_or("all".into(), |disks| disks.to_string()),
        figures.answers.to_string(),
        format!("{}%", percent(figures.accuracy)),
        format!("{low}-{high}%"),
        figures.passed.to_string(),
        figures.wrong.to_string(),
        figures.count(Outcome::NoAnswer).to_string(),
        figures.count(Outcome::CutOff).to_string(),
        figures.count(Outcome::Elided).to_string(),
        figures.count(Outcome::Malformed).to_string(),
        failing,
    ]
}

impl GroupFigures<'_> {
    /// Says so if the figures mix puzzles that are not equally hard.
    pub fn pooling(&self) -> Vec<String> {
        let pegs = Vec::from_iter(self.all.pegs.iter().map(u16::to_string));
        let rules = Vec::from_iter(self.all.rules.iter().map(|&rules| rules.to_owned()));
        let mixed =
            [("pegs", pegs), ("rules", rules)].into_iter().filter(|(_, values)| values.len() > 1);
        let remark = |(field, values): (&str, Vec<String>)| {
            format!(
                "These figures pool puzzles with {} {field}: to part them, pass --by {field}.",
                values.join(" or ")
            )
        };
        mixed.map(remark).collect()
    }

    /// Sentences on what the columns leave out.
    pub fn remarks(&self) -> Vec<String> {
        let (all, mut remarks) = (&self.all, Vec::new());
        if !all.pass_at.is_empty() {
            let each =
                all.pass_at.iter().map(|(k, &share)| format!("pass@{k} is {}%", percent(share)));
            remarks.push(format!("Over the tasks, {}.", Vec::from_iter(each).join(", ")));
        } else {
            let (once, tasks) = (all.tasks_tried_once, counted(all.tasks, "task"));
            remarks.push(format!("pass@k is left out, since {once} of {tasks} had only one try."));
        }
        remarks.extend(self.pooling());
        let shortest = all.count(Outcome::Optimal);
        let solved = shortest + all.count(Outcome::Suboptimal) + all.count(Outcome::Solved);
        if all.passed <= shortest && shortest < solved {
            let longer = counted(solved - shortest, "answer");
            remarks.push(format!("{longer} reached the goal, but not in the known minimum: to count those, pass --require solved."));
        }
        remarks
    }
}

impl Summary {
    /// Sentences on reasoning-gym's items, and on the lines at fault.
    pub(super) fn remarks(&self) -> Vec<String> {
        let mut remarks = Vec::new();
        if self.groups.is_empty() {
            let why = if self.line_errors.count + self.provider_errors.count == 0 {
                ": the input is empty"
            } else {
                ""
            };
            remarks.push(format!("No answer was scored{why}."));
        }
        if let Some(means) = self.gym.means() {
            let [ours, theirs] = means.map(|mean| decimal(mean, 1.0, 3));
            let items = counted(self.gym.items, "reasoning-gym item");
            remarks
                .push(format!("Mean score of {items}: {ours} here, {theirs} by its own scorer."));
            if self.gym.untagged > 0 {
                let untagged = counted(self.gym.untagged, "response");
                remarks.push(format!(
                    "{untagged} had no <answer> tag, for which its own scorer gives 0."
                ));
            }
        }
        for (errors, what) in [
            (&self.line_errors, "could not be scored"),
            (&self.provider_errors, "failed at the provider"),
        ] {
            if let Some((line, why)) = &errors.first {
                let (lines, why) = (counted(errors.count, "line"), printable(why));
                remarks.push(format!(
                    "{lines} {what}, which accuracy leaves out. The first is line {line}: {why}"
                ));
            }
        }
        remarks
    }
}

impl fmt::Display for Summary {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (index, group) in self.figures().iter().enumerate() {
            if !group.by.is_empty() {
                writeln!(f, "{}{}", if index > 0 { "\n" } else { "" }, printable(group.name))?;
            }
            writeln!(f, "{}", HEADINGS.join("  "))?;
            for [numbers @ .., failing] in group.sizes.iter().chain([&group.all]).map(cells) {
                for (cell, heading) in numbers.iter().zip(HEADINGS) {
                    write!(f, "{cell:>0$}  ", heading.len())?;
                }
                writeln!(f, "{failing}")?;
            }
            group.remarks().iter().try_for_each(|remark| writeln!(f, "{remark}"))?;
        }
        self.remarks().iter().try_for_each(|remark| writeln!(f, "{remark}"))
    }
}
