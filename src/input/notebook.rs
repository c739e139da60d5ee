//! What a Jupyter notebook's cells printed. Their source is never read: it may quote a move.
//!
//! ```text
//! Out[2]:                               the cell's place in the notebook
//! A --> B                               its standard output and its results
//! warning: slow                         its standard error
//! Traceback (most recent call last):    the exception that ended it
//! KeyError: 'D'
//! ```

use std::fmt;

use serde::Deserialize;
use serde::de::{self, Deserializer, IgnoredAny, SeqAccess, Visitor};

use super::DocumentError;

#[derive(Deserialize)]
struct Notebook {
    cells: Vec<Cell>,
}

#[derive(Deserialize)]
struct Cell {
    #[serde(rename = "cell_type")]
    _required: IgnoredAny,
    #[serde(default)]
    outputs: Vec<CellOutput>,
}

/// An output in a compact form, since a notebook may have a million of them.
#[derive(Deserialize)]
#[serde(from = "SavedOutput")]
enum CellOutput {
    /// A piece of a stream, which may end in the middle of a line.
    Stdout(String),
    Stderr(String),
    Value(String),
    Exception(String),
}

#[derive(Deserialize)]
struct SavedOutput {
    output_type: String,
    name: Option<String>,
    #[serde(default)]
    text: Text,
    #[serde(default)]
    data: Data,
    #[serde(default)]
    ename: String,
    #[serde(default)]
    evalue: String,
}

#[derive(Default, Deserialize)]
struct Data {
    #[serde(default, rename = "text/plain")]
    plain: Text,
}

impl From<SavedOutput> for CellOutput {
    fn from(saved: SavedOutput) -> Self {
        match (saved.output_type.as_str(), saved.name.as_deref()) {
            ("stream", Some("stderr")) => Self::Stderr(saved.text.0),
            ("stream", _) => Self::Stdout(saved.text.0),
            // The saved traceback is left out, since it quotes the source.
            ("error", _) => Self::Exception(format!("{}: {}", saved.ename, saved.evalue)),
            _ => Self::Value(saved.data.plain.0),
        }
    }
}

pub fn outputs(bytes: &[u8]) -> Result<String, DocumentError> {
    let notebook: Notebook = serde_json::from_slice(bytes).map_err(|_| DocumentError::Damaged)?;
    let mut text = String::new();
    for (cell, place) in notebook.cells.into_iter().zip(1..) {
        let printed = printed_by(cell);
        if !printed.is_empty() {
            add_lines(&mut text, &format!("Out[{place}]:"));
            add_lines(&mut text, &printed);
        }
    }
    Ok(text)
}

/// The streams are kept apart: a kernel may put a piece of one in the middle of a line of the other.
fn printed_by(cell: Cell) -> String {
    let (mut printed, mut stderr, mut tracebacks) = (String::new(), String::new(), String::new());
    for output in cell.outputs {
        match output {
            CellOutput::Stdout(piece) => printed.push_str(&piece),
            CellOutput::Stderr(piece) => stderr.push_str(&piece),
            CellOutput::Value(value) => add_lines(&mut printed, &value),
            CellOutput::Exception(exception) => {
                add_lines(&mut tracebacks, "Traceback (most recent call last):");
                add_lines(&mut tracebacks, &exception);
            }
        }
    }
    add_lines(&mut printed, &stderr);
    add_lines(&mut printed, &tracebacks);
    printed
}

/// Adds `lines`, if there are any, so that they share no line with what comes before or after.
fn add_lines(text: &mut String, lines: &str) {
    if lines.is_empty() {
        return;
    }
    if !text.is_empty() && !text.ends_with('\n') {
        text.push('\n');
    }
    text.push_str(lines);
    if !lines.ends_with('\n') {
        text.push('\n');
    }
}

/// A string, which a notebook may store as a list of its lines.
#[derive(Default)]
struct Text(String);

impl<'de> Deserialize<'de> for Text {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(Self(String::new()))
    }
}

impl<'de> Visitor<'de> for Text {
    type Value = Self;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a string or a list of strings")
    }

    fn visit_str<E: de::Error>(self, text: &str) -> Result<Self, E> {
        Ok(Self(text.to_owned()))
    }

    fn visit_seq<A: SeqAccess<'de>>(mut self, mut lines: A) -> Result<Self, A::Error> {
        while let Some(line) = lines.next_element::<String>()? {
            self.0.push_str(&line);
        }
        Ok(self)
    }
}
