//! Scores a model's replies.

use std::io;
use std::sync::Arc;

use hanoi_check::grade::Scheme;
use hanoi_check::grade::model::{self, InputLine, Scored, Summary};
use pyo3::prelude::*;
use pyo3::types::PyString;

use crate::patience::{run, wait_for};
use crate::{Settings, json, options, refused};

/// A scorer for one set of options. Python keeps it for later calls with the same.
#[pyclass(frozen, module = "hanoi_check._engine")]
pub struct Scorer {
    full: Arc<model::Scorer>,
    /// The same without the diagnosis, which a reward has no use for.
    brief: Arc<model::Scorer>,
}

/// A score as JSON, and in words.
type Details = (String, String);

enum Item {
    Response(String),
    Line(InputLine),
}

/// One score. The rest of its report is worked out if Python asks for it.
#[pyclass(frozen, module = "hanoi_check._engine")]
pub struct Score {
    /// The verdict, whether it passed, the legal moves, the outcome and the score.
    #[pyo3(get)]
    brief: (&'static str, bool, u64, &'static str, Option<f64>),
    scorer: Arc<model::Scorer>,
    item: Arc<Item>,
}

#[pymethods]
impl Scorer {
    #[new]
    fn new(mut settings: Settings, by: Vec<String>) -> PyResult<Self> {
        let (mut scheme, mut form, mut path) = (Scheme::default(), None, None);
        for (name, text) in std::mem::take(&mut settings) {
            let share = || {
                let share = text.parse().ok().filter(|share| (0.0..=1.0).contains(share));
                share.ok_or_else(|| {
                    refused(format!("`{name}` is {text}: give a number from 0 to 1"))
                })
            };
            match name.as_str() {
                "suboptimal" => scheme.suboptimal = Some(share()?),
                "unsolved" => scheme.unsolved = share()?,
                "illegal" => scheme.illegal = share()?,
                "progress" => scheme.progress = share()?,
                "answer" => form = Some(text.parse().map_err(refused)?),
                "response" => path = Some(text),
                _ => settings.push((name, text)),
            }
        }
        let scorer = |skip_diagnosis| -> PyResult<_> {
            let mut options = options(&settings)?;
            options.skip_diagnosis = skip_diagnosis;
            let mut scorer = model::Scorer::new(options, scheme).map_err(refused)?;
            (scorer.form, scorer.response_path) = (form, path.clone());
            by.iter().try_for_each(|field| scorer.group_by(field)).map_err(refused)?;
            Ok(Arc::new(scorer))
        };
        Ok(Self { full: scorer(false)?, brief: scorer(true)? })
    }

    /// Scores the text of a response, or else a line of `hanoi score`.
    fn score(&self, text: &Bound<PyString>, is_line: bool) -> PyResult<Score> {
        let (py, text) = (text.py(), text.to_string_lossy().into_owned());
        let item =
            Arc::new(if is_line { Item::Line(InputLine::new(text)) } else { Item::Response(text) });
        let scored = score_item(py, &self.brief, &item)?;
        // `scored.error` has the same cause, but with advice in the command line's flags.
        let is_invalid = scored.error.is_some() && !scored.has_provider_failed;
        if let Some(fault) = scored.report.fault.as_ref().filter(|_| is_invalid) {
            return Err(refused(&fault.cause));
        }
        let Scored { report, outcome, score, .. } = scored;
        let brief = (report.verdict.name(), report.passed, report.moves, outcome.name(), score);
        Ok(Score { brief, scorer: self.full.clone(), item })
    }

    /// Each line's score, and the summary as JSON, text, a page and a plot.
    fn summarise(&self, py: Python, lines: String) -> PyResult<(Vec<Details>, [String; 4])> {
        let scorer = self.full.clone();
        let (scores, summary) = wait_for(py, move |interruption| -> io::Result<_> {
            let (mut scores, mut summary) = (Vec::new(), Summary::default());
            for line in scorer.lines(lines.as_bytes()).take_while(|_| !interruption.has_happened())
            {
                let scored = scorer.score_line(&line?);
                summary.add(&scored);
                scores.push((serde_json::to_string(&scored)?, scored.to_string()));
            }
            Ok((scores, summary))
        })??;
        summary.validate().map_err(refused)?;
        let (page, plot) = (summary.page().to_string(), summary.plot().to_string());
        Ok((scores, [json(serde_json::to_string(&summary))?, summary.with_flags(), page, plot]))
    }
}

#[pymethods]
impl Score {
    fn details(&self, py: Python) -> PyResult<Details> {
        let scored = score_item(py, &self.scorer, &self.item)?;
        Ok((json(serde_json::to_string(&scored))?, scored.to_string()))
    }
}

fn score_item(py: Python, scorer: &Arc<model::Scorer>, item: &Arc<Item>) -> PyResult<Scored> {
    let (bytes, line) = match &**item {
        Item::Response(text) => (text.len(), None),
        Item::Line(line) => (line.bytes(), Some(line)),
    };
    let (may_search, scorer, item) = (scorer.may_search(line), scorer.clone(), item.clone());
    run(py, bytes, may_search, move |_| match &*item {
        Item::Response(text) => scorer.score_response(text),
        Item::Line(line) => scorer.score_line(line),
    })
}
