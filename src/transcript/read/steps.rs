//! The step numbers of one run.

use crate::transcript::scan::Step;

#[derive(Clone, Copy, Debug, Default)]
pub struct Steps {
    first: Option<i64>,
    pub last: Option<i64>,
}

impl Steps {
    /// Whether a move with this step number starts the next run.
    pub fn are_restarted_by(self, step: &Step) -> bool {
        let (Some(first), Some(last)) = (self.first, self.last) else { return false };
        // A prompt may have swallowed the first step's number.
        let is_a_start = step.number <= 1 && (step.number == first || first > 1);
        step.restarts && is_a_start && step.number <= last
    }

    /// Takes the number of the run's `nth` move. If it is wrong, gives the one that was due.
    pub fn add(&mut self, number: i64, nth: u64) -> Option<i64> {
        let due = self.last.map_or(number.clamp(0, 1), |last| last.saturating_add(1));
        self.first.get_or_insert(number);
        self.last = Some(number);
        // After moves without a number, the count itself says what comes next.
        if number == due || u64::try_from(number) == Ok(nth) { None } else { Some(due) }
    }
}
