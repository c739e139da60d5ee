//! `hanoi_check._engine`, which the Python package is a thin layer on. Results cross as JSON, and
//! large integers as bytes.

mod check;
mod game;
mod patience;
mod score;
mod solution;

use std::ffi::OsString;
use std::fmt::Display;

use hanoi_check::grade::model::TaskMaker;
use hanoi_check::write::{Stated, Style};
use hanoi_check::{Options, Unsolvable};
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;

use self::patience::wait_for;

/// Options by their flags' names, each with its value as text.
type Settings = Vec<(String, String)>;

fn refused(why: impl Display) -> PyErr {
    PyValueError::new_err(why.to_string())
}

fn options(settings: &Settings) -> PyResult<Options> {
    let mut options = Options::default();
    for (name, text) in settings {
        options.set(name.parse().map_err(refused)?, text).map_err(refused)?;
    }
    Ok(options)
}

fn stated(options: &Options) -> PyResult<Stated> {
    Stated::new(&options.setup, Style::default()).map_err(refused)
}

fn json(text: serde_json::Result<String>) -> PyResult<String> {
    Ok(text.map_err(std::io::Error::from)?)
}

/// The minimum, with its lowest byte first.
#[pyfunction]
fn count(py: Python, settings: Settings) -> PyResult<Vec<u8>> {
    let Options { setup, budget, .. } = options(&settings)?;
    let puzzle = setup.puzzle().map_err(refused)?;
    let minimum = wait_for(py, move |_| hanoi_check::minimum(&puzzle, budget))?;
    Ok(minimum.ok_or_else(|| refused(Unsolvable::BeyondSearchLimit(budget)))?.moves.to_bytes_le())
}

/// What `hanoi tasks` prints, as one JSON array.
#[pyfunction]
#[pyo3(signature = (settings, each, seed, random, template))]
fn tasks(
    py: Python,
    settings: Settings,
    each: u32,
    seed: u64,
    random: Option<&str>,
    template: Option<String>,
) -> PyResult<String> {
    let mut maker = TaskMaker::default();
    (maker.setup, maker.each, maker.seed, maker.template) =
        (options(&settings)?.setup, each, seed, template);
    let unknown = |name| refused(format!("`random` is {name}: give pegs, start or positions"));
    maker.draw = random.map(|name| name.parse().map_err(|_| unknown(name))).transpose()?;
    let tasks = wait_for(py, move |interruption| {
        maker
            .tasks()
            .map(|tasks| Vec::from_iter(tasks.take_while(|_| !interruption.has_happened())))
    })?;
    json(serde_json::to_string(&tasks.map_err(refused)?))
}

/// Runs the `hanoi` command, and gives its exit code.
#[pyfunction]
fn main(py: Python, args: Vec<OsString>) -> u8 {
    py.detach(|| hanoi_check::cli_main(args))
}

#[pymodule]
mod _engine {
    #[pymodule_export]
    use super::check::{Report, check, check_moves};
    #[pymodule_export]
    use super::game::Game;
    #[pymodule_export]
    use super::score::{Score, Scorer};
    #[pymodule_export]
    use super::solution::Solution;
    #[pymodule_export]
    use super::{count, main, tasks};
}
