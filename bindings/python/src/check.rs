//! Checks a transcript, or moves that are already values.

use std::fs::File;
use std::io::{self, Cursor};
use std::path::PathBuf;

use hanoi_check::program::point_to_running;
use hanoi_check::render::{Colour, report_text};
use hanoi_check::write::{Stated, Style};
use hanoi_check::{Error, Input, Move, check_moves_with, check_plain};
use pyo3::prelude::*;
use pyo3::pybacked::PyBackedBytes;

use crate::patience::{FEW_BYTES, may_search, run};
use crate::solution::as_move;
use crate::{Settings, json, options, refused};

/// The default limit on moves where they have to be kept.
const MOST_MOVES_KEPT: u64 = 1 << 25;

/// One run's report. It is put into JSON and words only if Python asks for those.
#[pyclass(frozen, module = "hanoi_check._engine")]
pub struct Report {
    report: hanoi_check::Report,
    /// What to call the input.
    name: String,
}

#[pymethods]
impl Report {
    /// The verdict, whether it passed, and the legal moves.
    #[getter]
    fn brief(&self) -> (&'static str, bool, u64) {
        (self.report.verdict.name(), self.report.passed, self.report.moves)
    }

    fn details(&self) -> PyResult<(String, String)> {
        let words = report_text(&self.report, &self.name, Colour::Plain);
        Ok((json(serde_json::to_string(&self.report))?, words))
    }
}

#[derive(FromPyObject)]
pub enum Transcript {
    Bytes(PyBackedBytes),
    Path(PathBuf),
}

#[pyfunction]
pub fn check(py: Python, transcript: Transcript, settings: Settings) -> PyResult<Vec<Report>> {
    let options = options(&settings)?;
    if let Transcript::Bytes(bytes) = &transcript
        && bytes.len() < FEW_BYTES
        && let Some(report) = str::from_utf8(bytes).ok().and_then(|it| check_plain(it, &options))
    {
        return Ok(vec![Report { report, name: "<text>".into() }]);
    }
    let bytes = if let Transcript::Bytes(bytes) = &transcript { bytes.len() } else { usize::MAX };
    // Unless the setup gives a puzzle, the text does, and that may be any.
    let may_search = options.setup.puzzle().map_or(true, |puzzle| may_search(&puzzle));
    let reports = run(py, bytes, may_search, move |interruption| -> Result<_, Error> {
        let (input, name) = match transcript {
            Transcript::Bytes(bytes) => {
                (Input::seekable(interruption.watch(Cursor::new(bytes))), "<text>".into())
            }
            Transcript::Path(path) => {
                let name = path.display().to_string();
                let named = |why: io::Error| io::Error::new(why.kind(), format!("{name}: {why}"));
                (Input::seekable(interruption.watch(File::open(&path).map_err(named)?)), name)
            }
        };
        let mut reports = hanoi_check::check(input, &options)?;
        if reports.first_mut().is_some_and(|first| point_to_running(first, &name)) {
            reports.truncate(1);
        }
        Ok(reports.into_iter().map(|report| Report { report, name: name.clone() }).collect())
    })?;
    reports
        .map_err(|error| if let Error::Io(error) = error { error.into() } else { refused(error) })
}

/// The moves are taken one at a time, so an endless iterator ends at the limit on moves.
#[pyfunction]
pub fn check_moves(moves: &Bound<PyAny>, settings: Settings) -> PyResult<Report> {
    let (py, options) = (moves.py(), options(&settings)?);
    let stated = Stated::new(&options.setup, Style::Triples).map_err(refused)?;
    let (mut values, mut failure) = (moves.try_iter()?.enumerate(), None);
    let mut next = || -> PyResult<Option<Move>> {
        let Some((index, value)) = values.next() else { return Ok(None) };
        if index % 4096 == 0 {
            py.check_signals()?;
        }
        as_move(&value?).map(Some)
    };
    let moves = std::iter::from_fn(|| next().map_err(|error| failure = Some(error)).ok()?).fuse();
    let report = if may_search(stated.puzzle()) {
        // The search needs a thread of its own, which cannot ask Python for moves.
        let mut options = options;
        let limit = *options.max_moves.get_or_insert(MOST_MOVES_KEPT);
        let moves = Vec::from_iter((0..=limit).zip(moves).map(|(_, made)| made));
        run(py, 0, true, move |_| check_moves_with(&stated, moves, &options))?
    } else {
        check_moves_with(&stated, moves, &options)
    };
    failure.map_or(Ok(Report { report, name: "<moves>".into() }), Err)
}
