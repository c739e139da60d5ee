//! A summary as a table, with remarks under it.

use std::fmt;

use super::figures::Figures;
use super::{Group, GymTally, Summary};
use crate::grade::model::Outcome;
use crate::grade::scheme::decimal;
use crate::remedy::{Message, OptionName, Remedy};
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
    let [low, high] = figures.interval().map(|share| 100.0 * share);
    let failing = match figures.first_failing_move() {
        None => "-".into(),
        Some((least, _, most)) if least == most => least.to_string(),
        Some((least, median, most)) => format!("median {median}, {least} to {most}"),
    };
    [
        figures.disks.map_or("all".into(), |disks| disks.to_string()),
        figures.answers.to_string(),
        format!("{}%", percent(figures.accuracy())),
        // Rounded outwards, the interval still holds the accuracy.
        format!("{}-{}%", low.floor(), high.ceil()),
        figures.passed.to_string(),
        figures.wrong.to_string(),
        figures.count(Outcome::NoAnswer).to_string(),
        figures.count(Outcome::CutOff).to_string(),
        figures.count(Outcome::Elided).to_string(),
        figures.count(Outcome::Malformed).to_string(),
        failing,
    ]
}

impl Group {
    pub fn rows(&self) -> impl Iterator<Item = [String; 11]> {
        self.sizes.iter().chain([&self.all]).map(cells)
    }

    /// Warns if the figures mix puzzles that are not equally hard.
    pub fn pooling(&self) -> impl Iterator<Item = Message> + use<> {
        let pegs = Vec::from_iter(self.all.pegs.iter().map(u16::to_string));
        let rules = Vec::from_iter(self.all.rules.iter().map(|&rules| rules.to_owned()));
        let mixed = [("pegs", pegs), ("rules", rules)].into_iter().filter(|it| it.1.len() > 1);
        mixed.map(|(field, values)| {
            let cause = format!("These figures pool puzzles with {} {field}", values.join(" or "));
            Message::new(cause).remedy(Remedy::set(OptionName::By, field).when("to separate them"))
        })
    }

    /// Sentences on what the columns leave out, without their full stops.
    pub fn remarks(&self) -> Vec<Message> {
        let (all, chances) = (&self.all, self.all.pass_at());
        let pass_at = if chances.is_empty() {
            let once = all.tasks.values().filter(|&&(trials, _)| trials == 1).count();
            let tasks = counted(all.tasks.len(), "task");
            format!("pass@k is left out, since {once} of {tasks} had only one try")
        } else {
            let each = chances.iter().map(|(k, &it)| format!("pass@{k} is {}%", percent(it)));
            format!("Over the tasks, {}", Vec::from_iter(each).join(", "))
        };
        let mut remarks = Vec::from_iter([pass_at.into()].into_iter().chain(self.pooling()));
        let longer = all.count(Outcome::Suboptimal) + all.count(Outcome::Solved);
        if longer > 0 && all.passed <= all.count(Outcome::Optimal) {
            let longer = counted(longer, "answer");
            let cause = format!("{longer} reached the goal, but not in the known minimum");
            let remedy = Remedy::set(OptionName::Require, "solved").when("to count those");
            remarks.push(Message::new(cause).remedy(remedy));
        }
        remarks
    }
}

impl Summary {
    /// The table, with advice in the flags of `hanoi score`. As it is displayed, it has none.
    pub fn with_flags(&self) -> String {
        self.table(Message::with_flags)
    }

    fn table(&self, word: fn(&Message) -> String) -> String {
        let mut lines = Vec::new();
        for group in self.groups.values() {
            if !group.by.is_empty() {
                let gap = if lines.is_empty() { "" } else { "\n" };
                lines.push(format!("{gap}{}", printable(&group.name)));
            }
            lines.push(HEADINGS.join("  "));
            for [numbers @ .., failing] in group.rows() {
                let padded = |(cell, heading): (_, &str)| format!("{cell:>0$}  ", heading.len());
                lines.push(String::from_iter(numbers.iter().zip(HEADINGS).map(padded)) + &failing);
            }
            lines.extend(group.remarks().iter().map(|remark| word(remark) + "."));
        }
        lines.into_iter().chain(self.remarks()).map(|line| line + "\n").collect()
    }

    /// Sentences on reasoning-gym's items, and on the lines that were not scored.
    pub(super) fn remarks(&self) -> Vec<String> {
        let mut remarks = Vec::new();
        if self.groups.is_empty() {
            let is_empty = self.errors.iter().all(|errors| errors.count == 0);
            let why = if is_empty { ": the input is empty" } else { "" };
            remarks.push(format!("No answer was scored{why}."));
        }
        let GymTally { items, untagged, ours, theirs } = self.gym;
        if items > 0 {
            let [ours, theirs] = [ours, theirs].map(|sum| decimal(sum / items as f64, 1.0, 3));
            let items = counted(items, "reasoning-gym item");
            let means = format!("{ours} here, {theirs} by its own scorer");
            remarks.push(format!("Mean score of {items}: {means}."));
        }
        if untagged > 0 {
            let some = counted(untagged, "response");
            remarks.push(format!("{some} had no <answer> tag, for which its own scorer gives 0."));
        }
        let causes = ["could not be scored", "failed at the provider"];
        for (errors, what) in self.errors.iter().zip(causes) {
            let Some((line, why)) = &errors.first else { continue };
            let (lines, why) = (counted(errors.count, "line"), printable(why));
            remarks.push(format!(
                "{lines} {what}, which accuracy leaves out. The first is line {line}: {why}"
            ));
        }
        remarks
    }
}

impl fmt::Display for Summary {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.table(Message::to_string))
    }
}
