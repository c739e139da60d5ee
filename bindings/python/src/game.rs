//! The base of `hanoi_check.Game`. `play` is called straight from Python, since it has to be quick.

use hanoi_check::{Budget, Disk, FaultKind, Violation};
use pyo3::prelude::*;

use crate::patience::wait_for;
use crate::solution::{Triple, numbered_move, numbers, triple};
use crate::{Settings, options, stated};

pyo3::import_exception!(hanoi_check._values, IllegalMove);

#[pyclass(subclass, module = "hanoi_check._engine")]
pub struct Game {
    game: hanoi_check::Game,
    budget: Budget,
}

#[pymethods]
impl Game {
    #[new]
    fn new(settings: Settings) -> PyResult<Self> {
        let options = options(&settings)?;
        Ok(Self {
            game: hanoi_check::Game::new(stated(&options)?.puzzle().clone()),
            budget: options.budget,
        })
    }

    /// Moves the top disk from one peg to another, and returns that disk. Pegs count from 0. It
    /// takes the two pegs, or one `Move` or `Route`. A disk that is named has to be the one on top.
    ///
    /// Raises IllegalMove if that breaks a rule, and then nothing changes.
    #[pyo3(signature = (source, target = None, *, disk = None))]
    fn play(
        &mut self,
        source: &Bound<PyAny>,
        target: Option<i64>,
        disk: Option<i64>,
    ) -> PyResult<u32> {
        let (named, source, target) = match target {
            Some(target) => (None, source.extract()?, target),
            None => numbers(source)?,
        };
        let disk = disk.or(named);
        let made = numbered_move(disk, source, target);
        self.game.play(made).map(Disk::number).map_err(|violation| {
            let message = match violation {
                Violation::UnknownPeg(_) => {
                    format!("the pegs are 0 to {}", self.game.puzzle().pegs() - 1)
                }
                Violation::WrongDisk { top, .. } => {
                    format!("{top} is on top, not disk {}", disk.unwrap_or(0))
                }
                _ => violation.to_string(),
            };
            IllegalMove::new_err((message, FaultKind::from(violation).name()))
        })
    }

    /// Each peg's disks, bottom first.
    #[getter]
    fn stacks(&self) -> Vec<Vec<u32>> {
        self.game.position().stacks()
    }

    /// Whether the disks are where the goal has them.
    #[getter]
    fn solved(&self) -> bool {
        self.game.is_solved()
    }

    fn _moves(&self) -> Vec<Triple> {
        self.game.moves().iter().copied().map(triple).collect()
    }

    fn _legal_moves(&self) -> Vec<Triple> {
        self.game.legal_moves().map(triple).collect()
    }

    fn _undo(&mut self) -> Option<Triple> {
        self.game.undo().map(triple)
    }

    fn _moves_to_goal(&self, py: Python) -> PyResult<Option<Vec<u8>>> {
        let left = self.work_out(py, hanoi_check::Game::moves_to_goal)?;
        Ok(left.map(|left| left.to_bytes_le()))
    }

    fn _hint(&self, py: Python) -> PyResult<Option<Triple>> {
        Ok(self.work_out(py, hanoi_check::Game::hint)?.map(triple))
    }
}

impl Game {
    /// Most answers follow from a formula, and need no thread.
    fn work_out<T: Send + 'static>(
        &self,
        py: Python,
        answer: fn(&hanoi_check::Game, Budget) -> Option<T>,
    ) -> PyResult<Option<T>> {
        if let Some(known) = answer(&self.game, Budget(0)) {
            return Ok(Some(known));
        }
        let (game, budget) = (self.game.clone(), self.budget);
        wait_for(py, move |_| answer(&game, budget))
    }
}
