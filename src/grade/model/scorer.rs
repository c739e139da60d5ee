//! From a line of JSON to its score.

use std::collections::BTreeMap;
use std::io::{self, Read};

use serde_json::Value;

use super::answer::Answer;
use super::fields::{self, JsonFields, as_text, setting};
use super::gym::{GymPuzzle, has_tag};
use super::input::{InputLine, lines};
use super::outcome::judge;
use super::scored::{AnswerSpan, OWN_FIELDS, Scored, Trial};
use crate::check::{Error, Options, Verdict};
use crate::grade::{Scheme, checksum, overrides};
use crate::remedy::{Obstacle, OptionName, Remedy};
use crate::transcript::DiskOrder;

/// What holds for every answer. Answers do not depend on each other, so threads can share it.
#[derive(Clone, Debug)]
pub struct Scorer {
    options: Options,
    /// The file's encoding. A response, once parsed, is UTF-8.
    encoding: Option<String>,
    scheme: Scheme,
    response_path: String,
    kept: Vec<String>,
    grouped_by: Vec<String>,
    /// Fields for the items that lack them, by id.
    tasks: BTreeMap<String, JsonFields>,
}

impl Scorer {
    /// The options give the puzzle, as far as a line does not state its own.
    ///
    /// # Errors
    ///
    /// If they make no sense.
    pub fn new(mut options: Options, scheme: Scheme) -> Result<Self, Error> {
        options.validate()?;
        Ok(Self {
            encoding: options.encoding.take(),
            options,
            scheme,
            response_path: "response".into(),
            kept: Vec::new(),
            grouped_by: Vec::new(),
            tasks: BTreeMap::new(),
        })
    }

    /// Takes the response from this field, or from a path such as `choices.0.message.content`.
    pub fn find_response_at(&mut self, path: &str) {
        self.response_path = path.into();
    }

    /// Copies this field or path to the output, unless that has a field of the name.
    pub fn keep(&mut self, path: &str) -> Result<(), Obstacle> {
        if OWN_FIELDS.contains(&path) {
            return Err(format!("the output has a field `{path}` of its own: rename yours").into());
        }
        if path != "id" {
            self.kept.push(path.into());
        }
        Ok(())
    }

    /// The same, and a [`Summary`](super::Summary) has a group for each of its values.
    pub fn group_by(&mut self, path: &str) -> Result<(), Obstacle> {
        self.keep(path)?;
        self.grouped_by.push(path.into());
        Ok(())
    }

    /// Reads a file of tasks. An item gets the fields that it lacks from the task whose `id` is the
    /// item's `custom_id`, or else its `id`.
    pub fn read_tasks(&mut self, file: impl Read) -> Result<(), Obstacle> {
        for line in self.lines(file) {
            let line = line.map_err(|why| why.to_string())?;
            let at_line = |why: &str| format!("line {}: {why}", line.number);
            let task = line.fields().map_err(|why| at_line(&why))?;
            let id = task.get("id").map(as_text).ok_or_else(|| at_line("it has no `id`"))?;
            if self.tasks.insert(id, task).is_some() {
                return Err(at_line("an earlier task has the same `id`").into());
            }
        }
        Ok(())
    }

    /// The items of a JSON Lines file, or of one JSON array, each as it arrives.
    pub fn lines<R: Read>(&self, file: R) -> impl Iterator<Item = io::Result<InputLine>> + use<R> {
        lines(file, self.encoding.as_deref())
    }

    /// Scores a line that holds a `response`, and perhaps its puzzle.
    pub fn score_line(&self, line: &InputLine) -> Scored {
        match line.fields() {
            Ok(fields) => self.score_fields(line.number, fields),
            Err(why) => Scored::of_error(line.number, Value::Null, why.into()),
        }
    }

    /// Scores a response by itself, against the options' puzzle.
    pub fn score_response(&self, response: &str) -> Scored {
        self.score_fields(1, JsonFields::from_iter([(self.response_path.clone(), response.into())]))
    }

    fn score_fields(&self, line: u64, mut fields: JsonFields) -> Scored {
        let id = fields.get("id").cloned().unwrap_or_default();
        let scored =
            self.add_task(&mut fields).and_then(|()| self.try_score(line, id.clone(), &fields));
        let scored = scored.unwrap_or_else(|why| Scored::of_error(line, id, why));
        Scored { kept: copies(&fields, &self.kept).collect(), ..scored }
    }

    fn add_task(&self, fields: &mut JsonFields) -> Result<(), Obstacle> {
        if self.tasks.is_empty() {
            return Ok(());
        }
        let id = fields.get("custom_id").or(fields.get("id")).map(as_text).unwrap_or_default();
        let task = self.tasks.get(&id).ok_or_else(|| format!("no task has the id `{id}`"))?;
        for (name, value) in task {
            fields.entry(name).or_insert_with(|| value.clone());
        }
        Ok(())
    }

    fn try_score(&self, line: u64, id: Value, fields: &JsonFields) -> Result<Scored, Obstacle> {
        let path = &self.response_path;
        let response = &fields::response(fields, path).ok_or_else(|| {
            Obstacle::new(format!("the line needs a `{path}` that is a string"))
                .remedy(Remedy::give(OptionName::Response).when("if the text is elsewhere"))
        })?;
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
        let prompt = fields.get("prompt").map(as_text).unwrap_or_default();
        let trial = Trial {
            disks,
            group: copies(fields, &self.grouped_by).collect(),
            task: format!("{:?} {}", options.setup, checksum(prompt.as_bytes())),
            has_tag: has_tag(response),
        };

        let answer = Answer::final_in(response);
        let (outcome, report) = judge(&answer, fields::hit_limit(fields, path), options)?;
        let [start, end] = [answer.span.start, answer.span.end]
            .map(|offset| response[..response.floor_char_boundary(offset)].chars().count());
        let is_judged = report.verdict != Verdict::Unreadable;
        Ok(Scored {
            id,
            line,
            outcome,
            score: if is_judged { self.scheme.score(&report) } else { Some(0.0) },
            reasoning_gym_score: gym.map(|gym| gym.score(response)),
            error: None,
            report,
            answer_span: Some(AnswerSpan { start, end, form: answer.form }),
            kept: JsonFields::new(),
            trial: Some(trial),
        })
    }
}

/// Each path with its value, or with null.
fn copies(fields: &JsonFields, paths: &[String]) -> impl Iterator<Item = (String, Value)> {
    paths.iter().map(|path| (path.clone(), fields::at(fields, path).cloned().unwrap_or_default()))
}
