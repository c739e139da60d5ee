//! The rules by which a skipped line ends a run. A header, step numbers that start again and the
//! count for a listed size end one too; they need no table.

use crate::transcript::aside::{Aside, Reason};
use crate::transcript::rule::{self, Rule};

const NEXT_COUNT: &str = "next-count";

/// How sure it is that the next move belongs to another run.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Certainty {
    /// Only a list of sizes makes this a boundary.
    Possible,
    /// It can also be the end of one part of a solution.
    Likely,
    Certain,
}

/// The end of a run, and the name of the rule that found it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Boundary {
    pub certainty: Certainty,
    pub rule: &'static str,
}

impl Boundary {
    pub const HEADER: Self = Self { certainty: Certainty::Certain, rule: "header" };
    pub const STEPS_RESTART: Self = Self { certainty: Certainty::Likely, rule: "steps-restart" };
    pub const COUNTED_OUT: Self = Self { certainty: Certainty::Certain, rule: "counted-out" };

    /// Whether its line is this run's total, should no run follow.
    pub fn may_be_closing_total(self) -> bool {
        self.rule == NEXT_COUNT
    }

    /// The boundary that a line makes, if any.
    pub fn at(facts: &BoundaryFacts) -> Option<Self> {
        let rule = rule::first(BOUNDARY_RULES, |applies| applies(facts))?;
        Some(Self { certainty: rule.outcome, rule: rule.name })
    }
}

/// A skipped line, and the run so far.
pub struct BoundaryFacts<'a> {
    pub line: &'a Aside,
    pub has_moves: bool,
    /// Whether a total stands after the last move.
    pub is_totalled: bool,
    /// Whether that total is the number of moves.
    pub total_is_right: bool,
    /// Whether a total follows each move, and so ends nothing.
    pub has_running_total: bool,
    /// Whether there have been as many moves as were announced before the first.
    pub made_announced_moves: bool,
    /// Whether the number of disks has been asked for before.
    pub was_asked: bool,
    /// Whether the line is the first run's title again, but for its number.
    pub repeats_title: bool,
    /// Whether the user listed the size of a further run.
    pub expects_more: bool,
    /// Whether there have been as many moves as the listed size takes, with no line among them.
    pub made_listed_moves: bool,
}

type BoundaryRule = Rule<fn(&BoundaryFacts) -> bool, Certainty>;

pub static BOUNDARY_RULES: &[BoundaryRule] = &[
    Rule {
        name: "asks-again",
        example: "How many disks?\nA -> C\nHow many disks?\nA -> B\nA -> C\nB -> C",
        applies: |run| {
            run.line.asks_for_size && run.has_moves && (run.was_asked || run.is_totalled)
        },
        outcome: Certainty::Certain,
    },
    Rule {
        name: "asks-after-no-moves",
        example: "Total: 0\nHow many disks?\nA -> B\nA -> C\nB -> C",
        applies: |run| run.line.asks_for_size && !run.has_moves && run.made_announced_moves,
        outcome: Certainty::Certain,
    },
    Rule {
        name: "next-command",
        example: "A -> C\n$ python towers.py\nA -> B\nA -> C\nB -> C",
        applies: |run| run.has_moves && run.line.reason == Reason::Command,
        outcome: Certainty::Likely,
    },
    Rule {
        name: "pause-after-total",
        example: "A -> C\nTotal: 1\n-----\nA -> B\nA -> C\nB -> C",
        applies: |run| run.is_totalled && !run.has_running_total && is_pause(run.line),
        outcome: Certainty::Likely,
    },
    Rule {
        name: NEXT_COUNT,
        example: "1\n1 3\n3\n1 2\n1 3\n2 3",
        applies: |run| {
            run.has_moves
                && run.made_announced_moves
                && !run.has_running_total
                && run.line.count.is_some()
        },
        outcome: Certainty::Likely,
    },
    Rule {
        name: "next-case",
        example: "Case 1\nA -> C\nCase 2\nA -> B\nA -> C\nB -> C",
        applies: |run| {
            run.repeats_title && run.line.title.as_ref().is_some_and(|title| title.is_plain)
        },
        outcome: Certainty::Likely,
    },
    Rule {
        name: "next-title",
        example: "Phase 1\nA -> C\nPhase 2\nA -> B\nA -> C\nB -> C",
        applies: |run| run.repeats_title,
        outcome: Certainty::Possible,
    },
    Rule {
        name: "total-before-listed-run",
        example: "A -> B\nB -> C\nTotal: 2\nA -> B\nA -> C\nB -> C",
        applies: |run| run.expects_more && run.total_is_right && !run.has_running_total,
        outcome: Certainty::Possible,
    },
    Rule {
        name: "line-before-listed-run",
        example: "A -> C\nAnd again\nA -> B\nA -> C\nB -> C",
        applies: |run| {
            let is_total = run.line.reason == Reason::Total && !run.has_running_total;
            run.made_listed_moves && (is_total || run.line.reason.is_interruption())
        },
        outcome: Certainty::Possible,
    },
];

/// Whether the line is of a kind that stands between runs.
fn is_pause(line: &Aside) -> bool {
    match line.reason {
        Reason::Divider | Reason::Prompt | Reason::Banner | Reason::SubGoal | Reason::Heading => {
            true
        }
        Reason::Text => line.ends_as_prompt,
        _ => false,
    }
}
