//! The rules by which a skipped line ends a run. A header, step numbers that start again and the
//! count for a listed size end one too; they need no table.

use super::run::Certainty::{self, Certain, Likely, Possible};
use super::run::{Listed, NEXT_COUNT, RunState};
use crate::transcript::learn::Profile;
use crate::transcript::rule::{Rule, rule};
use crate::transcript::skipped::{Reason, Skipped};

/// A test of the run so far, the line, and the sample's statistics.
type Test = fn(&RunState, &Skipped, &Profile) -> bool;

/// In each example, a run of two disks follows.
static BOUNDARY_RULES: &[Rule<Test, Certainty>] = &[
    rule("asks-again", "Enter n:\n1 3\nEnter n:", Certain, |run, line, _| {
        line.asks_for_size && run.moves > 0 && (run.was_asked || has_total(run))
    }),
    rule("asks-after-no-moves", "Total: 0\nEnter n:", Certain, |run, line, _| {
        line.asks_for_size && run.moves == 0 && made_announced_moves(run)
    }),
    rule("next-command", "1 3\n$ ./towers", Likely, |run, line, _| {
        run.moves > 0 && line.reason == Reason::Command
    }),
    rule("pause-after-total", "1 3\nTotal: 1\n---", Likely, |run, line, sample| {
        has_total(run) && !sample.has_running_total && is_pause(line)
    }),
    rule(NEXT_COUNT, "1\n1 3\n3", Likely, |run, line, sample| {
        let is_count = line.count.is_some() && !sample.has_running_total;
        is_count && run.moves > 0 && made_announced_moves(run)
    }),
    rule("next-case", "Case 1\n1 3\nCase 2", Likely, |run, line, sample| {
        let is_plain = line.title.as_ref().is_some_and(|title| title.is_plain);
        run.moves > 0 && is_plain && line.title == sample.title
    }),
    rule("next-title", "Phase 1\n1 3\nPhase 2", Possible, |run, line, sample| {
        run.moves > 0 && line.title.is_some() && line.title == sample.title
    }),
    rule("total-before-listed-run", "1 2\n2 3\nTotal: 2", Possible, |run, _, sample| {
        run.expects_more() && run.has_right_total() && !sample.has_running_total
    }),
    rule("line-before-listed-run", "1 3\nAnd again", Possible, |run, line, sample| {
        let is_complete = run.listed == Listed::NotLast { minimum: Some(run.moves) };
        let is_total = line.reason == Reason::Total && !sample.has_running_total;
        let is_break = is_total || line.reason.is_interruption();
        run.moves > 0 && is_complete && !run.was_interrupted && is_break
    }),
];

impl RunState {
    /// Ends the run if a rule says that this line does.
    pub fn try_boundary(&mut self, line: &Skipped, sample: &Profile) {
        if let Some(rule) = BOUNDARY_RULES.iter().find(|rule| (rule.applies)(self, line, sample)) {
            self.end(rule.outcome, rule.name);
        }
    }
}

/// Whether a total stands after the last move. A lone number has to be the right one.
fn has_total(run: &RunState) -> bool {
    let is_lone_number = run.since_move.lone_number.is_some();
    run.has_right_total() || (run.statements.closing.is_some() && !is_lone_number)
}

/// Whether there have been as many moves as were announced before the first.
fn made_announced_moves(run: &RunState) -> bool {
    run.statements.announced.is_some_and(|count| count.is(run.moves) && !count.may_be_input)
}

/// Whether the line is of a kind that stands between runs.
fn is_pause(line: &Skipped) -> bool {
    match line.reason {
        Reason::Text => line.ends_as_prompt,
        reason => reason.is_interruption() || reason == Reason::Heading,
    }
}

#[cfg(test)]
#[test]
fn each_rule_ends_the_first_run_of_its_example() {
    for rule in BOUNDARY_RULES {
        let text = format!("{}\n1 2\n1 3\n2 3", rule.example);
        let found = [vec![], vec![2], vec![1, 2]].map(|sizes| {
            let mut options = crate::Options::default();
            (options.setup.disks, options.reading.explain) = (sizes, true);
            crate::check(&*text, &options).unwrap().remove(0).explanation.unwrap().ending_rule
        });
        assert!(found.contains(&Some(rule.name.into())), "{}: {found:?}", rule.name);
    }
}
