//! A JSON Lines file, line by line.

use std::io::{self, BufRead, BufReader, Read};

use encoding_rs::Encoding;
use encoding_rs_io::DecodeReaderBytesBuilder;
use serde_json::{Map, Value};

/// The longest line that is read.
const MAX_LINE_BYTES: usize = 64 << 20;

pub type JsonFields = Map<String, Value>;

/// A line of a file of answers, not yet parsed.
#[derive(Clone, Debug)]
pub struct InputLine {
    pub(super) number: u64,
    /// Cut short, one byte past the limit.
    text: Vec<u8>,
}

impl InputLine {
    /// How many bytes it holds.
    pub fn bytes(&self) -> usize {
        self.text.len()
    }

    pub(super) fn fields(&self) -> Result<JsonFields, String> {
        if self.text.len() > MAX_LINE_BYTES {
            return Err(format!("the line is over the limit of {} MiB", MAX_LINE_BYTES >> 20));
        }
        serde_json::from_slice(&self.text)
            .map_err(|why| format!("the line is not one JSON object: {why}"))
    }
}

/// The lines that are not blank. `encoding` is a label such as `gbk`.
pub fn lines<R: Read>(
    file: R,
    encoding: Option<&str>,
) -> impl Iterator<Item = io::Result<InputLine>> + use<R> {
    let encoding = encoding.and_then(|label| Encoding::for_label(label.as_bytes()));
    let text = DecodeReaderBytesBuilder::new().encoding(encoding).bom_override(true).build(file);
    let (mut text, mut number) = (BufReader::new(text), 0);
    std::iter::from_fn(move || next_line(&mut text, &mut number).transpose())
}

/// `number` is that of the last line that was read.
fn next_line(text: &mut impl BufRead, number: &mut u64) -> io::Result<Option<InputLine>> {
    loop {
        let mut line = Vec::new();
        if text.by_ref().take(MAX_LINE_BYTES as u64 + 1).read_until(b'\n', &mut line)? == 0 {
            return Ok(None);
        }
        if line.len() > MAX_LINE_BYTES && !line.ends_with(b"\n") {
            text.skip_until(b'\n')?;
        }
        *number += 1;
        if !line.trim_ascii().is_empty() {
            return Ok(Some(InputLine { number: *number, text: line }));
        }
    }
}
