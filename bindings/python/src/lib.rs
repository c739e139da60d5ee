//! `hanoi_check._engine`, which the Python package is a thin layer on. Results cross as JSON, and
//! large integers as bytes.

mod game;
mod patience;
mod solution;

use std::ffi::OsString;
use std::fmt::Display;
use std::fs::File;
use std::io::{self, Cursor};
use std::path::PathBuf;

use hanoi_check::grade::Scheme;
use hanoi_check::grade::model::{Scorer, Summary};
use hanoi_check::program::point_to_running;
use hanoi_check::render::{Colour, report_text};
use hanoi_check::write::{Stated, Style};
use hanoi_check::{Error, Input, Options, Unsolvable};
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

#[derive(FromPyObject)]
enum Transcript {
    Bytes(pyo3::pybacked::PyBackedBytes),
    Path(PathBuf),
}

/// Each run's report, as JSON and as text.
#[pyfunction]
fn check(
    py: Python,
    transcript: Transcript,
    settings: Settings,
) -> PyResult<Vec<(String, String)>> {
    let options = options(&settings)?;
    let reports = wait_for(py, move |interruption| -> Result<_, Error> {
        let (input, name) = match transcript {
            Transcript::Bytes(bytes) => {
                (Input::seekable(interruption.watch(Cursor::new(bytes))), "<text>".into())
            }
            Transcript::Path(path) => {
                let named = |why: io::Error| {
                    io::Error::new(why.kind(), format!("{}: {why}", path.display()))
                };
                (
                    Input::seekable(interruption.watch(File::open(&path).map_err(named)?)),
                    path.display().to_string(),
                )
            }
        };
        let mut reports = hanoi_check::check(input, &options)?;
        if reports.first_mut().is_some_and(|first| point_to_running(first, &name)) {
            reports.truncate(1);
        }
        let described = |it| {
            Ok((
                serde_json::to_string(it).map_err(io::Error::from)?,
                report_text(it, &name, Colour::Plain),
            ))
        };
        reports.iter().map(described).collect()
    })?;
    reports
        .map_err(|error| if let Error::Io(error) = error { error.into() } else { refused(error) })
}

/// The minimum, with its lowest byte first.
#[pyfunction]
fn count(py: Python, settings: Settings) -> PyResult<Vec<u8>> {
    let Options { setup, budget, .. } = options(&settings)?;
    let puzzle = setup.puzzle().map_err(refused)?;
    let minimum = wait_for(py, move |_| hanoi_check::minimum(&puzzle, budget))?;
    Ok(minimum.ok_or_else(|| refused(Unsolvable::BeyondSearchLimit(budget)))?.moves.to_bytes_le())
}

/// What `hanoi score` makes of these lines: a line of JSON for each, and the summary as JSON, as
/// text and as a page.
#[pyfunction]
fn score(
    py: Python,
    lines: String,
    settings: Settings,
    by: Vec<String>,
) -> PyResult<(Vec<String>, [String; 3])> {
    let mut scorer = Scorer::new(options(&settings)?, Scheme::default()).map_err(refused)?;
    by.iter().try_for_each(|path| scorer.group_by(path)).map_err(refused)?;
    wait_for(py, move |interruption| -> io::Result<_> {
        let (mut results, mut summary) = (Vec::new(), Summary::default());
        for line in scorer.lines(interruption.watch(lines.as_bytes())) {
            let scored = scorer.score_line(&line?);
            summary.add(&scored);
            results.push(serde_json::to_string(&scored)?);
        }
        Ok((
            results,
            [serde_json::to_string(&summary)?, summary.to_string(), summary.page().to_string()],
        ))
    })?
    .map_err(PyErr::from)
}

/// Runs the `hanoi` command, and gives its exit code.
#[pyfunction]
fn main(py: Python, args: Vec<OsString>) -> u8 {
    py.detach(|| hanoi_check::cli_main(args))
}

#[pymodule]
mod _engine {
    #[pymodule_export]
    use super::game::Game;
    #[pymodule_export]
    use super::solution::Solution;
    #[pymodule_export]
    use super::{check, count, main, score};
}
