//! Scores a line of JSON, or a response by itself.

use std::collections::BTreeMap;
use std::io::Read;

use serde_json::Value;

use super::fields::{self, JsonFields, as_text};
use super::input::{InputLine, InputLines, MAX_LINE_BYTES};
use super::outcome::judge;
use super::question::{Question, Questions};
use super::reply::{Finish, Reply};
use super::scored::{AnswerSpan, OWN_FIELDS, Scored, Trial};
use crate::answer::{Answer, RequiredForm};
use crate::check::{Options, Verdict};
use crate::error::Error;
use crate::grade::Scheme;
use crate::remedy::Message;
use crate::text::checksum;

/// A scorer of answers. Answers do not depend on each other, so threads can share it.
#[derive(Clone, Debug, Default)]
pub struct Scorer {
    /// If set, an answer counts only if it closes the reply in this form and holds only moves.
    pub form: Option<RequiredForm>,
    /// The field that has the response, or a path such as `choices.0.message.content`.
    pub response_path: Option<String>,
    options: Options,
    /// The file's encoding. A response, once parsed, is UTF-8.
    encoding: Option<String>,
    scheme: Scheme,
    kept: Vec<String>,
    grouped_by: Vec<String>,
    /// Fields for the items that lack them, by id.
    tasks: BTreeMap<String, JsonFields>,
    questions: Questions,
}

impl Scorer {
    /// The options give the puzzle, as far as a line does not state its own.
    ///
    /// # Errors
    ///
    /// If they make no sense.
    pub fn new(mut options: Options, scheme: Scheme) -> Result<Self, Error> {
        options.validate()?;
        Ok(Self { encoding: options.encoding.take(), options, scheme, ..Self::default() })
    }

    /// Copies this field or path to the output, unless that has a field of the name.
    pub fn keep(&mut self, path: &str) -> Result<(), Error> {
        if OWN_FIELDS.split(' ').any(|name| name == path) {
            let why = format!("the output has a field `{path}` of its own: rename yours");
            return Err(Error::Field(why));
        }
        if path != "id" {
            self.kept.push(path.into());
        }
        Ok(())
    }

    /// The same, and a [`Summary`](super::Summary) has a group for each of its values.
    pub fn group_by(&mut self, path: &str) -> Result<(), Error> {
        self.keep(path)?;
        self.grouped_by.push(path.into());
        Ok(())
    }

    /// Reads a file of tasks. An item gets the fields that it lacks from the task whose `id` is the
    /// item's `custom_id`, `id` or `key`.
    pub fn read_tasks(&mut self, file: impl Read) -> Result<(), Error> {
        for line in self.lines(file) {
            let line = line?;
            let at_line = |why: &str| Error::Tasks(format!("line {}: {why}", line.number).into());
            let task = line.fields().map_err(|why| at_line(&why))?;
            let id = task.get("id").map(as_text).ok_or_else(|| at_line("it has no `id`"))?;
            if self.tasks.insert(id, task).is_some() {
                return Err(at_line("an earlier task has the same `id`"));
            }
        }
        Ok(())
    }

    /// The items of a JSON Lines file, or of one JSON array, each as it arrives.
    pub fn lines<R: Read>(&self, file: R) -> InputLines<R> {
        InputLines::new(file, self.encoding.as_deref())
    }

    /// Scores a line that holds a `response`, and perhaps its puzzle.
    pub fn score_line(&self, line: &InputLine) -> Scored {
        let mut item = match line.fields() {
            Ok(item) => item,
            Err(why) => return Scored { line: line.number, ..Scored::of_error(why.into()) },
        };
        // In a provider's batch, `id` is the request's, and `custom_id` is the task's.
        let mut ids = ["custom_id", "id", "key"].into_iter().filter_map(|name| item.get(name));
        let id = ids.find(|id| !id.is_null()).cloned().unwrap_or_default();
        let scored = self.add_task(&id, &mut item).and_then(|()| {
            let reply = Reply::in_item(&item, self.response_path.as_deref())?;
            self.score_reply(&reply, &item)
        });
        let scored = scored.unwrap_or_else(Scored::of_error);
        let question = scored.trial.as_ref().map(|trial| &*trial.question);
        let kept = copies(&item, &self.kept, question).collect();
        Scored { id, line: line.number, kept, ..scored }
    }

    /// Scores a response by itself, against the options' puzzle.
    pub fn score_response(&self, response: &str) -> Scored {
        let reply = Reply { text: response.into(), finish: Finish::Complete };
        self.score_reply(&reply, &JsonFields::new()).unwrap_or_else(Scored::of_error)
    }

    /// Whether scoring this line, or a response by itself, may take a search. That can take
    /// seconds, where anything else takes time in proportion to the text.
    pub fn may_search(&self, line: Option<&InputLine>) -> bool {
        let item = line.and_then(|line| line.fields().ok()).unwrap_or_default();
        let question = self.questions.of(&item, &self.options);
        !self.tasks.is_empty() || question.is_ok_and(|question| question.may_search())
    }

    fn add_task(&self, id: &Value, item: &mut JsonFields) -> Result<(), Message> {
        if self.tasks.is_empty() {
            return Ok(());
        }
        let id = as_text(id);
        let task = self.tasks.get(&id).ok_or_else(|| format!("no task has the id `{id}`"))?;
        for (name, value) in task {
            item.entry(name).or_insert_with(|| value.clone());
        }
        Ok(())
    }

    fn score_reply(&self, reply: &Reply, item: &JsonFields) -> Result<Scored, Message> {
        let Reply { text, finish } = reply;
        if let Finish::Failed(why) = finish {
            let why = format!("the provider failed: {why}").into();
            return Ok(Scored { has_provider_failed: true, ..Scored::of_error(why) });
        }
        if text.len() > MAX_LINE_BYTES {
            let limit = MAX_LINE_BYTES >> 20;
            return Err(format!("the response is over the limit of {limit} MiB").into());
        }
        let question = self.questions.of(item, &self.options)?;
        let answer = Answer::final_in(text, self.form, &question.options.reading);
        let (outcome, report) = judge(&answer, finish, &question)?;

        let start = text[..text.floor_char_boundary(answer.span.start)].chars().count();
        let end = start + text.get(answer.span).map_or(0, |it| it.chars().count());
        let is_judged = report.verdict != Verdict::Unreadable;
        Ok(Scored {
            score: if is_judged { self.scheme.score(&report) } else { Some(0.0) },
            reasoning_gym_score: question.gym.as_ref().map(|gym| gym.score(text)),
            answer_span: Some(AnswerSpan { start, end, form: answer.form }),
            trial: Some(Trial {
                group: copies(item, &self.grouped_by, Some(&question)).collect(),
                prompt: item.get("prompt").map_or(0, |prompt| checksum(as_text(prompt).as_bytes())),
                lacks_tag: question.gym.is_some() && !text.contains("<answer>"),
                question,
            }),
            ..Scored::new(outcome, report)
        })
    }
}

/// Each path with its value, or with null. The puzzle has a size and rules, however it was stated.
fn copies(
    item: &JsonFields,
    paths: &[String],
    question: Option<&Question>,
) -> impl Iterator<Item = (String, Value)> {
    paths.iter().map(move |path| {
        let value = match (path.as_str(), question) {
            ("disks", Some(question)) => question.disks.into(),
            ("pegs", Some(question)) => question.pegs.into(),
            ("rules", Some(question)) => question.rules.name().into(),
            _ => fields::at(item, path).cloned().unwrap_or_default(),
        };
        (path.clone(), value)
    })
}
