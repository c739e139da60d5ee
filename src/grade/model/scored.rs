//! One answer's result.

use std::fmt;
use std::sync::Arc;

use serde::Serialize;
use serde_json::Value;

use super::fields::JsonFields;
use super::outcome::Outcome;
use super::question::Question;
use crate::answer::AnswerForm;
use crate::check::{FaultKind, Report};
use crate::grade::unreadable;
use crate::remedy::Message;
use crate::render::report::headline;
use crate::text::printable;

/// One answer's result. Serialised, it is a line of `hanoi score`.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Scored {
    pub(super) id: Value,
    /// The line of the input, from 1.
    pub line: u64,
    /// How the answer ended.
    pub outcome: Outcome,
    /// From 0 to 1, unless the outcome is an error or the minimum is unknown.
    pub score: Option<f64>,
    /// What reasoning-gym's own scorer gives, if the line has its `metadata`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub reasoning_gym_score: Option<f64>,
    /// What is wrong with the line, if the outcome is [`Outcome::Error`].
    #[serde(skip_serializing_if = "Option::is_none")]
    pub error: Option<String>,
    /// Whether that error is a failure of the provider, in a line that is valid.
    #[serde(skip)]
    pub has_provider_failed: bool,
    /// The report on the answer, or on its moves before a cut or a gap.
    #[serde(flatten)]
    pub report: Report,
    /// Which part of the response was taken for the answer.
    pub answer_span: Option<AnswerSpan>,
    /// The fields that are copied from the input.
    #[serde(flatten)]
    pub(super) kept: JsonFields,
    /// `None` if the outcome is an error.
    #[serde(skip)]
    pub(super) trial: Option<Trial>,
}

/// Where a response has its answer: `response[start:end]` in Python.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct AnswerSpan {
    /// How many characters come before it.
    pub start: usize,
    /// How many come before its end.
    pub end: usize,
    /// How it was marked.
    pub form: AnswerForm,
}

/// What a summary needs besides the result.
#[derive(Clone, Debug)]
pub(super) struct Trial {
    pub question: Arc<Question>,
    /// The values of the fields to group by.
    pub group: Vec<(String, Value)>,
    /// The prompt's checksum. Answers to one puzzle with one prompt are tries of one task.
    pub prompt: u32,
    /// Whether it answers an item of reasoning-gym's without an `<answer>` tag.
    pub lacks_tag: bool,
}

/// The fields that the output has already.
pub(super) const OWN_FIELDS: &str = "line outcome score reasoning_gym_score error answer_span \
    schema verdict passed accepts_longer puzzle moves minimum minimum_basis fault \
    first_wasted_move moves_to_goal diagnosis assumptions warnings skipped_lines \
    standard_error explanation";

/// The outcome and its reason, in one line.
impl fmt::Display for Scored {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}: {}", self.outcome.name(), printable(headline(&self.report)))
    }
}

impl Scored {
    pub(super) fn new(outcome: Outcome, report: Report) -> Self {
        Self {
            id: Value::Null,
            line: 1,
            outcome,
            score: None,
            reasoning_gym_score: None,
            error: None,
            has_provider_failed: false,
            report,
            answer_span: None,
            kept: JsonFields::new(),
            trial: None,
        }
    }

    pub(super) fn of_error(why: Message) -> Self {
        let error = Some(why.with_flags());
        Self { error, ..Self::new(Outcome::Error, unreadable(FaultKind::UnsupportedFile, why)) }
    }
}
