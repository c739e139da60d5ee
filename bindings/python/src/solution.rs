//! Moves as Python values, and a solution's moves a batch at a time.

use std::collections::btree_map::{BTreeMap, Entry};

use hanoi_check::{Disk, MAX_DISKS, Move, Peg, Strategy};
use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;
use pyo3::types::{PyList, PyTuple, PyType};

use crate::patience::{may_search, run};
use crate::{Settings, options, refused, stated};

const BATCH: usize = 1024;

/// The disk, and the two pegs from 0.
pub type Triple = (u32, u16, u16);

pub fn triple(made: Move) -> Triple {
    (made.disk.map_or(0, |disk| disk.number()), made.from.0, made.to.0)
}

/// A number that no peg or disk can have stands for one that every puzzle lacks.
pub fn numbered_move(disk: Option<i64>, source: i64, target: i64) -> Move {
    let peg = |number: i64| Peg(number.try_into().unwrap_or(u16::MAX));
    let mut made = Move::new(peg(source), peg(target));
    made.disk = disk
        .and_then(|number| number.try_into().ok().and_then(Disk::new).or(Disk::new(MAX_DISKS + 1)));
    made
}

/// The disk, if there is one, the source and the target, from a sequence of two or three numbers.
pub fn numbers(value: &Bound<PyAny>) -> PyResult<(Option<i64>, i64, i64)> {
    let parts = || {
        let tuple = match value.cast::<PyTuple>() {
            Ok(tuple) => tuple.clone(),
            Err(_) => value.py().get_type::<PyTuple>().call1((value,)).ok()?.cast_into().ok()?,
        };
        let part = |at| tuple.get_borrowed_item(at).ok()?.extract().ok();
        match tuple.len() {
            2 => Some((None, part(0)?, part(1)?)),
            3 => Some((Some(part(0)?), part(1)?, part(2)?)),
            _ => None,
        }
    };
    let expected = "give (source, target) or (disk, source, target), with pegs counted from 0";
    parts().ok_or_else(|| PyTypeError::new_err(format!("{value:?} is no move: {expected}")))
}

pub fn as_move(value: &Bound<PyAny>) -> PyResult<Move> {
    match numbers(value)? {
        (Some(disk @ ..=0), ..) => {
            Err(refused(format!("there is no disk {disk}: the smallest is 1")))
        }
        (disk, source, target) => Ok(numbered_move(disk, source, target)),
    }
}

#[pyclass(module = "hanoi_check._engine")]
pub struct Solution {
    moves: hanoi_check::Solution,
    /// Python's class of moves, and the ones made so far. A solution has few that differ.
    class: Py<PyType>,
    made: BTreeMap<Triple, Py<PyAny>>,
}

#[pymethods]
impl Solution {
    #[new]
    fn new(py: Python, settings: Settings, strategy: &str, class: Py<PyType>) -> PyResult<Self> {
        let (options, strategy) =
            (options(&settings)?, strategy.parse::<Strategy>().map_err(refused)?);
        let (stated, budget) = (stated(&options)?, options.budget);
        let moves = run(py, 0, may_search(stated.puzzle()), move |_| {
            hanoi_check::Solution::new(stated.puzzle(), strategy, budget)
        })?;
        Ok(Self { moves: moves.map_err(refused)?, class, made: BTreeMap::new() })
    }

    /// The next moves. There are none only at the end.
    fn batch<'py>(&mut self, py: Python<'py>) -> PyResult<Bound<'py, PyList>> {
        // `tuple.__new__` skips the constructor that a named tuple has in Python.
        let new = py.get_type::<PyTuple>().getattr(pyo3::intern!(py, "__new__"))?;
        let mut batch = Vec::with_capacity(BATCH);
        for key in self.moves.by_ref().take(BATCH).map(triple) {
            let value = match self.made.entry(key) {
                Entry::Occupied(known) => known.into_mut(),
                Entry::Vacant(place) => place.insert(new.call1((&self.class, key))?.unbind()),
            };
            batch.push(value.clone_ref(py));
        }
        PyList::new(py, batch)
    }
}
