//! The rules by which a skipped line ends a run. A header, step numbers that start again and the
//! count for a listed size end one too; they need no table.

use super::run::Certainty::{self, Certain, Likely, Possible};
use super::run::{Boundary, Listed, NEXT_COUNT, RunState};
use crate::transcript::aside::{Aside, Reason};
use crate::transcript::learn::Profile;
use crate::transcript::rule::Rule;

/// A test of the run so far, the line, and the sample's statistics.
type Test = fn(&RunState, &Aside, &Profile) -> bool;

static BOUNDARY_RULES: &[Rule<Test, Certainty>] = &[
    Rule {
        name: "asks-again",
        example: "How many disks?\nA -> C\nHow many disks?\nA -> B\nA -> C\nB -> C",
        applies: |run, line, _| {
            line.asks_for_size && run.moves > 0 && (run.was_asked || has_total(run))
        },
        outcome: Certain,
    },
    Rule {
        name: "asks-after-no-moves",
        example: "Total: 0\nHow many disks?\nA -> B\nA -> C\nB -> C",
        applies: |run, line, _| line.asks_for_size && run.moves == 0 && made_announced_moves(run),
        outcome: Certain,
    },
    Rule {
        name: "next-command",
        example: "A -> C\n$ python towers.py\nA -> B\nA -> C\nB -> C",
        applies: |run, line, _| run.moves > 0 && line.reason == Reason::Command,
        outcome: Likely,
    },
    Rule {
        name: "pause-after-total",
        example: "A -> C\nTotal: 1\n-----\nA -> B\nA -> C\nB -> C",
        applies: |run, line, sample| has_total(run) && !sample.has_running_total && is_pause(line),
        outcome: Likely,
    },
    Rule {
        name: NEXT_COUNT,
        example: "1\n1 3\n3\n1 2\n1 3\n2 3",
        applies: |run, line, sample| {
            let is_count = line.count.is_some() && !sample.has_running_total;
            is_count && run.moves > 0 && made_announced_moves(run)
        },
        outcome: Likely,
    },
    Rule {
        name: "next-case",
        example: "Case 1\nA -> C\nCase 2\nA -> B\nA -> C\nB -> C",
        applies: |run, line, sample| {
            let is_plain = line.title.as_ref().is_some_and(|title| title.is_plain);
            run.moves > 0 && is_plain && line.title == sample.title
        },
        outcome: Likely,
    },
    Rule {
        name: "next-title",
        example: "Phase 1\nA -> C\nPhase 2\nA -> B\nA -> C\nB -> C",
        applies: |run, line, sample| {
            run.moves > 0 && line.title.is_some() && line.title == sample.title
        },
        outcome: Possible,
    },
    Rule {
        name: "total-before-listed-run",
        example: "A -> B\nB -> C\nTotal: 2\nA -> B\nA -> C\nB -> C",
        applies: |run, _, sample| {
            run.expects_more() && run.has_right_total() && !sample.has_running_total
        },
        outcome: Possible,
    },
    Rule {
        name: "line-before-listed-run",
        example: "A -> C\nAnd again\nA -> B\nA -> C\nB -> C",
        applies: |run, line, sample| {
            let is_complete = run.listed == Listed::NotLast { minimum: Some(run.moves) };
            let is_total = line.reason == Reason::Total && !sample.has_running_total;
            let is_break = is_total || line.reason.is_interruption();
            run.moves > 0 && is_complete && !run.was_interrupted && is_break
        },
        outcome: Possible,
    },
];

impl RunState {
    /// Ends the run if a rule says that this line does.
    pub fn try_boundary(&mut self, line: &Aside, sample: &Profile) {
        if let Some(rule) = BOUNDARY_RULES.iter().find(|rule| (rule.applies)(self, line, sample)) {
            self.end(Boundary { certainty: rule.outcome, rule: rule.name });
        }
    }
}

/// Whether a total stands after the last move. A lone number has to be the right one.
fn has_total(run: &RunState) -> bool {
    run.has_right_total() || (run.statements.closing.is_some() && run.gap.lone_number.is_none())
}

/// Whether there have been as many moves as were announced before the first.
fn made_announced_moves(run: &RunState) -> bool {
    run.statements.announced.is_some_and(|count| count.is(run.moves) && !count.may_be_input)
}

/// Whether the line is of a kind that stands between runs.
fn is_pause(line: &Aside) -> bool {
    match line.reason {
        Reason::Text => line.ends_as_prompt,
        reason => reason.is_interruption() || reason == Reason::Heading,
    }
}

#[cfg(test)]
#[test]
fn each_rule_ends_the_first_run_of_its_example() {
    for rule in BOUNDARY_RULES {
        let found = [vec![], vec![2], vec![1, 2]].map(|sizes| {
            let mut options = crate::Options::default();
            (options.setup.disks, options.reading.explain) = (sizes, true);
            crate::check(rule.example, &options).unwrap().remove(0).explanation.unwrap().ending_rule
        });
        assert!(found.contains(&Some(rule.name.into())), "{}: {found:?}", rule.name);
    }
}
