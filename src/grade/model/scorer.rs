//! From a line of JSON to its score.

use std::io::{self, Read};

use serde::Serialize;
use serde_json::Value;

use super::answer::Answer;
use super::gym::GymPuzzle;
use super::lines::{InputLine, JsonFields, lines};
use super::outcome::{Outcome, judge};
use crate::check::{Error, FaultKind, Options, Report, Verdict};
use crate::grade::{Scheme, overrides, unreadable};
use crate::remedy::{Obstacle, OptionName};
use crate::transcript::DiskOrder;

/// One answer's result. Serialised, it is a line of `hanoi score`.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Scored {
    id: Value,
    /// The line of the input, from 1.
    pub line: u64,
    /// How the answer ended.
    pub outcome: Outcome,
    /// From 0 to 1, unless the line is at fault or the minimum is unknown.
    pub score: Option<f64>,
    /// What reasoning-gym's own scorer gives, if the line has its `metadata`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub reasoning_gym_score: Option<f64>,
    /// What is wrong with the line, if the outcome is [`Outcome::Error`].
    #[serde(skip_serializing_if = "Option::is_none")]
    pub error: Option<String>,
    /// The report on the answer, or on its moves before a cut or a gap.
    #[serde(flatten)]
    pub report: Report,
    /// Known even where the report has no puzzle.
    #[serde(skip)]
    pub(super) disks: Option<u32>,
}

impl Scored {
    fn of_error(line: u64, id: Value, why: Obstacle) -> Self {
        Self {
            id,
            line,
            outcome: Outcome::Error,
            score: None,
            reasoning_gym_score: None,
            error: Some(why.to_string()),
            report: unreadable(FaultKind::UnsupportedFile, why),
            disks: None,
        }
    }
}

/// What holds for every answer. Answers do not depend on each other, so threads can share it.
#[derive(Clone, Debug)]
pub struct Scorer {
    options: Options,
    /// The file's encoding. A response, once parsed, is UTF-8.
    encoding: Option<String>,
    scheme: Scheme,
}

impl Scorer {
    /// The options give the puzzle, as far as a line does not state its own.
    ///
    /// # Errors
    ///
    /// If they make no sense.
    pub fn new(mut options: Options, scheme: Scheme) -> Result<Self, Error> {
        options.validate()?;
        Ok(Self { encoding: options.encoding.take(), options, scheme })
    }

    /// The lines of a JSON Lines file that are not blank, each as it arrives.
    pub fn lines<R: Read>(&self, file: R) -> impl Iterator<Item = io::Result<InputLine>> + use<R> {
        lines(file, self.encoding.as_deref())
    }

    /// Scores a line that holds a `response`, and perhaps its puzzle.
    pub fn score_line(&self, line: &InputLine) -> Scored {
        match line.fields() {
            Ok(fields) => self.score_fields(line.number, &fields),
            Err(why) => Scored::of_error(line.number, Value::Null, why.into()),
        }
    }

    /// Scores a response by itself, against the options' puzzle.
    pub fn score_response(&self, response: &str) -> Scored {
        self.score_fields(1, &JsonFields::from_iter([("response".into(), response.into())]))
    }

    fn score_fields(&self, line: u64, fields: &JsonFields) -> Scored {
        let id = fields.get("id").cloned().unwrap_or_default();
        self.try_score(line, id.clone(), fields)
            .unwrap_or_else(|why| Scored::of_error(line, id, why))
    }

    fn try_score(&self, line: u64, id: Value, fields: &JsonFields) -> Result<Scored, Obstacle> {
        let response = match fields.get("response") {
            Some(Value::String(response)) => response,
            // What an API returns when the budget runs out during hidden reasoning.
            Some(Value::Null) => "",
            _ => return Err("the line needs a `response` that is a string".into()),
        };
        let gym = GymPuzzle::of(fields)?;
        let mut options = match &gym {
            Some(gym) => {
                let base = Options { setup: gym.setup.clone(), ..self.options.clone() };
                overrides::apply(&base, |_| None)?
            }
            None => overrides::apply(&self.options, |option| {
                setting(option, fields.get(option.name())?)
            })?,
        };
        let [disks] = options.setup.sizes()[..] else {
            return Err("`disks` must be one number".into());
        };
        options.reading.disk_order.get_or_insert(DiskOrder::SmallestFirst);
        let hit_limit = ["finish_reason", "stop_reason"].iter().any(|&name| {
            let reason = fields.get(name).and_then(Value::as_str).unwrap_or_default();
            ["length", "max_tokens"].iter().any(|limit| reason.eq_ignore_ascii_case(limit))
        });

        let (outcome, report) = judge(&Answer::last_in(response), hit_limit, options)?;
        let is_judged = report.verdict != Verdict::Unreadable;
        Ok(Scored {
            id,
            line,
            outcome,
            score: if is_judged { self.scheme.score(&report) } else { Some(0.0) },
            reasoning_gym_score: gym.map(|gym| gym.score(response)),
            error: None,
            report,
            disks: Some(disks),
        })
    }
}

/// A field's value as its flag would spell it.
fn setting(option: OptionName, value: &Value) -> Option<String> {
    match value {
        _ if !overrides::PUZZLE.contains(&option) => None,
        Value::Null => None,
        Value::String(text) => Some(text.clone()),
        Value::Array(labels) if option == OptionName::Labels => {
            let labels: Vec<_> = labels.iter().filter_map(|label| setting(option, label)).collect();
            Some(labels.join(","))
        }
        value => Some(value.to_string()),
    }
}
