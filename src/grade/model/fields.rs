//! Parses and looks up an item's fields, as harnesses and providers write them.

use serde_json::{Map, Value};

use crate::grade::overrides::PUZZLE;
use crate::remedy::OptionName;

pub type JsonFields = Map<String, Value>;

/// Parses JSON, or what Python writes in its place.
pub fn parse(text: &[u8]) -> serde_json::Result<JsonFields> {
    serde_json::from_slice(text)
        .or_else(|error| serde_json::from_slice(&repaired(text)).or(Err(error)))
}

/// `NaN` and `Infinity` become null, and half a surrogate pair a replacement character.
fn repaired(mut rest: &[u8]) -> Vec<u8> {
    let (mut text, mut is_in_string) = (Vec::new(), false);
    while let [first, ..] = rest {
        let word =
            ["NaN", "Infinity", "-Infinity"].into_iter().find(|it| rest.starts_with(it.as_bytes()));
        let (length, written): (usize, Option<&[u8]>) = match word {
            Some(word) if !is_in_string => (word.len(), Some(b"null")),
            _ if is_surrogate(rest, b"89ab") && is_surrogate(&rest[6..], b"cdef") => (12, None),
            _ if is_surrogate(rest, b"89abcdef") => (6, Some(br"\ufffd")),
            _ if *first == b'\\' => (rest.len().min(2), None),
            _ => (1, None),
        };
        is_in_string ^= *first == b'"';
        text.extend(written.unwrap_or(&rest[..length]));
        rest = &rest[length..];
    }
    text
}

/// Whether the text starts with an escape `\uD...` whose second digit is one of these.
fn is_surrogate(text: &[u8], digits: &[u8]) -> bool {
    let [b'\\', b'u', b'd' | b'D', digit, _, _, ..] = text else { return false };
    digits.contains(&digit.to_ascii_lowercase())
}

/// The field of this name, or else the value at a path such as `choices.0.message`.
pub fn at<'a>(fields: &'a JsonFields, path: &str) -> Option<&'a Value> {
    fields.get(path).or_else(|| way_to(fields, path).nth(steps(path).count() - 1))
}

fn steps(path: &str) -> impl Iterator<Item = &str> {
    path.split(['.', '[']).map(|step| step.trim_end_matches(']'))
}

/// The values along a path, as far as it leads.
pub fn way_to<'a>(fields: &'a JsonFields, path: &str) -> impl Iterator<Item = &'a Value> {
    let mut steps = steps(path);
    let first = steps.next().and_then(|name| fields.get(name));
    std::iter::successors(first, move |value| match (value, steps.next()?) {
        (Value::Array(items), index) => items.get(index.parse::<usize>().ok()?),
        (value, name) => value.get(name),
    })
}

/// A field's value as its flag would spell it.
pub fn setting(option: OptionName, value: &Value) -> Option<String> {
    match value {
        _ if !PUZZLE.contains(&option) => None,
        Value::Null => None,
        Value::String(text) => Some(text.clone()),
        Value::Array(labels) if option == OptionName::Labels => {
            let labels: Vec<_> = labels.iter().filter_map(|label| setting(option, label)).collect();
            Some(labels.join(","))
        }
        value => Some(value.to_string()),
    }
}

/// A string without its quotes, and anything else as JSON.
pub fn as_text(value: &Value) -> String {
    value.as_str().map_or_else(|| value.to_string(), String::from)
}
