//! Finds a model's text and why it ended, wherever a provider or a trainer has put them.

use std::borrow::Cow;

use serde_json::Value;

use super::fields::{JsonFields, as_text, at, way_to};
use crate::remedy::{Message, OptionName, Remedy};

/// Where providers say why a reply ended.
const REASON_FIELDS: &str = "finish_reason stop_reason finishReason stopReason done_reason \
    incomplete_details.reason promptFeedback.blockReason status";
/// What they say if it ran out of room.
const CUT_OFF_REASONS: &str = "length max_tokens max_output_tokens model_length \
    model_context_window_exceeded repetition incomplete";
/// What they say if they failed, or held the reply back.
const FAILURE_REASONS: &str = "abort error content_filter pause_turn insufficient_system_resource \
    cancelled safety recitation prohibited_content blocklist spii other";
/// The fields that lead from a batch's line down to the text. An object's first one counts.
const CONTAINERS: &str =
    "response body result choices candidates output messages message content parts text refusal";

/// Why a reply ended.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub enum Finish {
    #[default]
    Complete,
    CutOff,
    /// The model declined, and the provider stopped it there.
    Refused,
    /// The provider failed, so the text says nothing about the model.
    Failed(String),
}

#[derive(Default)]
pub struct Reply<'a> {
    pub text: Cow<'a, str>,
    pub finish: Finish,
}

impl<'a> Reply<'a> {
    /// The reply at a path, or else in the item's `response` or any other field that providers use.
    pub fn in_item(item: &'a JsonFields, path: Option<&str>) -> Result<Self, Message> {
        let mut reply = Self::default();
        reply.note_finish(item);
        // An item's own `text` or `result` may be anything, unless it has a provider's structure.
        let is_own = || {
            !["response", "role"].iter().any(|&name| item.contains_key(name))
                && containers(item).any(|(_, value)| value.is_string())
        };
        let has_text = match path {
            None => !is_own() && reply.add_contents(item)?,
            Some(path) => {
                for object in way_to(item, path).filter_map(Value::as_object) {
                    reply.note_finish(object);
                }
                at(item, path).map_or(Ok(false), |value| reply.add(value))?
            }
        };
        // A provider sends no text at all if the budget runs out while the model thinks.
        if has_text || reply.finish != Finish::Complete {
            return Ok(reply);
        }
        let cause = format!("the line has no text in `{}`", path.unwrap_or("response"));
        Err(Message::new(cause)
            .remedy(Remedy::give(OptionName::Response).when("if it is elsewhere")))
    }

    /// Adds the model's words in a value, and says whether that is a place for any.
    fn add(&mut self, value: &'a Value) -> Result<bool, Message> {
        match value {
            Value::Null => {}
            Value::String(text) => self.text += text.as_str(),
            Value::Object(object) => {
                self.note_finish(object);
                return self.add_contents(object);
            }
            Value::Array(items) => return self.add_all(items),
            Value::Bool(_) | Value::Number(_) => return Ok(false),
        }
        Ok(true)
    }

    fn add_contents(&mut self, object: &'a JsonFields) -> Result<bool, Message> {
        let kind = object.get("type").and_then(Value::as_str).unwrap_or_default();
        let is_unspoken =
            ["reasoning", "thinking", "tool", "_call"].iter().any(|it| kind.contains(it));
        if is_unspoken || object.get("thought") == Some(&Value::Bool(true)) {
            return Ok(true);
        }
        // A null `response` is an empty reply, whatever else the item holds.
        let filled = containers(object).find(|&(name, it)| name == "response" || !it.is_null());
        match filled.or_else(|| containers(object).next()) {
            Some(("choices" | "candidates", Value::Array(several))) if several.len() > 1 => {
                Err(several_replies())
            }
            Some((_, value)) => Ok(self.add(value)? || object.contains_key("finishReason")),
            None => Ok(["role", "finishReason"].iter().any(|it| object.contains_key(*it))),
        }
    }

    /// Blocks of one message, or a chat. Of a chat, only the model's last turn counts.
    fn add_all(&mut self, items: &'a [Value]) -> Result<bool, Message> {
        if items.len() > 1 && !items.iter().all(Value::is_object) {
            return Err(several_replies());
        }
        let is_from_other = |item: &Value| {
            item["role"].as_str().is_some_and(|it| !["assistant", "model"].contains(&it))
        };
        let first = items.iter().rposition(is_from_other).map_or(0, |last| last + 1);
        if first > 0 && !items.iter().any(|item| item["role"].is_string() && !is_from_other(item)) {
            return Err("the chat has no message from the model".into());
        }
        let mut has_text = first == items.len();
        for item in &items[first..] {
            if item["role"].is_string() && !self.text.is_empty() {
                self.text += "\n";
            }
            has_text |= self.add(item)?;
        }
        Ok(has_text)
    }

    /// Takes note of what an object on the way to the text says about its end.
    fn note_finish(&mut self, object: &JsonFields) {
        let reasons = REASON_FIELDS.split(' ').filter_map(|name| at(object, name)?.as_str());
        let reasons = Vec::from_iter(reasons);
        let says = |known: &str| {
            reasons.iter().find(|reason| known.split(' ').any(|it| it.eq_ignore_ascii_case(reason)))
        };
        let error = object.get("error").filter(|&it| !(it.is_null() || it == false || it == ""));
        let error = error.map(|error| error.get("message").unwrap_or(error));
        let status = object.get("status_code").filter(|code| code.as_u64() >= Some(400));
        let is_failed =
            |kind: &&Value| matches!(kind.as_str(), Some("errored" | "canceled" | "expired"));
        let failure = error.or(status).or(object.get("type").filter(is_failed)).map(as_text);
        match failure.or_else(|| says(FAILURE_REASONS).map(|&reason| reason.into())) {
            Some(why) => self.finish = Finish::Failed(why),
            None if matches!(self.finish, Finish::Failed(_)) => {}
            None if says(CUT_OFF_REASONS).is_some() => self.finish = Finish::CutOff,
            None if says("refusal").is_some() => self.finish = Finish::Refused,
            None => {}
        }
    }
}

fn containers(object: &JsonFields) -> impl Iterator<Item = (&'static str, &Value)> {
    CONTAINERS.split(' ').filter_map(|name| Some((name, object.get(name)?)))
}

fn several_replies() -> Message {
    Message::new("the line holds several replies: give each a line of its own")
        .remedy(Remedy::give(OptionName::Response).when("to choose one"))
}
