//! A solution's moves, a batch at a time.

use hanoi_check::{Move, Strategy};
use pyo3::prelude::*;

use crate::patience::wait_for;
use crate::{Settings, options, refused, stated};

const BATCH: usize = 1024;

/// The disk, and the two pegs from 0.
pub type Triple = (u32, u16, u16);

pub fn triple(made: Move) -> Triple {
    (made.disk.map_or(0, |disk| disk.number()), made.from.0, made.to.0)
}

#[pyclass(module = "hanoi_check._engine")]
pub struct Solution(hanoi_check::Solution);

#[pymethods]
impl Solution {
    #[new]
    fn new(py: Python, settings: Settings, strategy: &str) -> PyResult<Self> {
        let (options, strategy) =
            (options(&settings)?, strategy.parse::<Strategy>().map_err(refused)?);
        let (stated, budget) = (stated(&options)?, options.budget);
        let solution =
            wait_for(py, move |_| hanoi_check::Solution::new(stated.puzzle(), strategy, budget))?;
        solution.map(Self).map_err(refused)
    }

    /// The next moves. There are none only at the end.
    fn batch(&mut self) -> Vec<Triple> {
        self.0.by_ref().take(BATCH).map(triple).collect()
    }
}
