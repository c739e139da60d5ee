//! Finds the final answer in a reply. Only the text's structure counts: no move is played here.
//!
//! Thoughts and source code are removed first ([`hidden`]). Of the answers that are marked as such
//! ([`marked`]), the last counts. Within a mark, or without one, it is a list ([`lists`]), a
//! [`table`] or the lines that are moves ([`prose`]). Then the reply must end on that answer
//! ([`ending`]). A [`RequiredForm`] replaces all of that with one rule ([`strict`]).
//!
//! The cross-check of a transcript uses the same definition of a list, through [`FinalList`].

mod block;
mod changes;
mod ending;
mod final_list;
mod hidden;
mod latex;
mod lists;
mod marked;
mod mentions;
mod prose;
mod steps;
mod strict;
mod table;
mod words;

use std::ops::Range;

use serde::Serialize;

pub use self::final_list::FinalList;
pub use self::strict::RequiredForm;
use crate::text::printable;
use crate::transcript::Reading;

/// How much of a reply a message quotes.
const QUOTED_CHARS: usize = 40;
/// Of each kind of mark, only so many are tried, which keeps the time linear.
const MOST_TRIED: usize = 32;

const OPEN: &str = "<answer>";
const CLOSE: &str = "</answer>";
const BOXED: &str = "\\boxed{";

/// How a response marked its answer.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum AnswerForm {
    /// In an `<answer>` block.
    Tagged,
    /// As `moves = [...]`.
    Assigned,
    /// In `\boxed{}`.
    Boxed,
    /// After words such as "final answer", or after taking back an earlier one.
    Announced,
    /// With no mark.
    #[default]
    Unmarked,
}

/// A move, in the numbers that a reply uses.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ListedMove {
    pub disk: Option<u32>,
    pub from: u32,
    pub to: u32,
    /// Its line in the answer, from 1. In a list, this is the item's number.
    pub line: u32,
}

/// What a reply gives as its answer.
#[derive(Default)]
pub struct Answer {
    /// Its moves, if it is in one of the forms of [`steps`] or [`table`].
    pub steps: Vec<ListedMove>,
    /// Otherwise, the text for the transcript reader.
    pub text: String,
    /// Its bytes in the reply.
    pub span: Range<usize>,
    pub form: AnswerForm,
    /// How many moves it seems to have. The reader must find at least as many.
    pub length: usize,
    /// Whether `length` counts rows, of which several may make one board.
    pub are_rows: bool,
    /// Whether it is only a sentence about moving, which counts only if it solves the puzzle.
    pub is_vague: bool,
    /// Whether the reply ends inside it, or inside a later thought.
    pub is_open: bool,
    /// Whether it lacks only `</answer>`, which a stop sequence removes.
    pub lacks_closing_tag: bool,
    /// Where it first says that moves are left out: an index into `steps`, or else into `text`.
    pub gap: Option<usize>,
    /// Where it last has words that may say so, such as "continue".
    pub hint: Option<usize>,
    /// Whether the words after it say that moves are left out.
    pub trails_off: bool,
    /// Why it cannot pass, although an illegal move in `steps` or `text` would still count.
    pub error: Option<String>,
    /// Why the structure does not say which moves are meant.
    pub ambiguity: Option<String>,
    /// The words with which the reply takes it back.
    pub retraction: Option<String>,
}

impl Answer {
    pub fn final_in(reply: &str, form: Option<RequiredForm>, reading: &Reading) -> Self {
        let hidden::WithoutThoughts { text, offset, ends_in_thought } =
            hidden::without_thoughts(reply);
        let mut answer = match form {
            Some(form) => strict::closing(&text, form),
            None => {
                let visible = hidden::without_programs(&text);
                let lower = visible.to_ascii_lowercase();
                let (mut answer, block) = marked::last(&visible, &lower);
                ending::examine(&mut answer, block, &text, &lower);
                answer
            }
        };
        // The user has said how moves are written, and only the transcript reader takes that in.
        let has_format =
            reading.native || !reading.patterns.is_empty() || !reading.ignore.is_empty();
        if has_format && !answer.steps.is_empty() {
            let text = lists::without_comments(&text[answer.span.clone()]).replace("],", "]\n");
            let Self { gap, hint, text, .. } = Self::of_text(text, 0..0, 0);
            answer = Self { steps: Vec::new(), text, gap, hint, length: 1, ..answer };
        }
        answer.is_open |= ends_in_thought;
        answer.span = offset + answer.span.start..offset + answer.span.end;
        answer
    }

    fn of_steps(steps: Vec<ListedMove>, span: Range<usize>) -> Self {
        Self { length: steps.len(), steps, span, ..Self::default() }
    }

    fn of_text(text: String, span: Range<usize>, length: usize) -> Self {
        let (gap, hint) = (words::gap(&text), words::hint(&text));
        Self { text, span, length, gap, hint, ..Self::default() }
    }

    /// Records whether a remark after the steps so far says that moves are left out.
    fn note_omission(&mut self, remark: &str) {
        self.gap = self.gap.or_else(|| words::gap(remark).and(Some(self.steps.len())));
        self.hint = words::hint(remark).and(Some(self.steps.len())).or(self.hint);
    }

    /// The answer in a stretch of text that has no marks.
    fn unmarked(text: &str, within: Range<usize>) -> Self {
        let Some(list) = lists::last_bare(text, within.clone()) else {
            return table::first(text, within.clone())
                .unwrap_or_else(|| prose::moves(text, within));
        };
        let later = prose::moves(text, list.span.end..within.end);
        if later.length > list.length.max(1) { later } else { list }
    }

    /// The index past its last step, or else past its text.
    pub fn end(&self) -> usize {
        self.steps.len().max(self.text.len())
    }
}

/// The start of the text's first line, for a message.
fn quoted(text: &str) -> String {
    let line = first_line(text.trim_start());
    format!("`{}`", printable(line.chars().take(QUOTED_CHARS).collect::<String>().trim_end()))
}

fn no_move(text: &str) -> String {
    format!("the answer goes on with {}, which cannot be read as its next move", quoted(text))
}

fn several_disks(line: &str) -> String {
    format!("{} moves several disks at once", quoted(line))
}

/// `Moves:` or `**Moves:**`
fn ends_in_colon(line: &str) -> bool {
    line.trim_end().trim_end_matches('*').ends_with(':')
}

fn is_heading(line: &str) -> bool {
    let text = line.trim();
    let is_bold = text.starts_with("**") && text.ends_with("**");
    is_bold || text.starts_with("##") || ends_in_colon(text)
}

fn first_line(text: &str) -> &str {
    text.lines().next().unwrap_or_default()
}

/// The text up to the first of these characters, or all of it.
fn up_to<const N: usize>(text: &str, ends: [char; N]) -> &str {
    text.split_once(ends).map_or(text, |(start, _)| start)
}

/// The variable's name that the code ends with. It may be empty.
fn last_name(code: &str) -> &str {
    &code[code.trim_end_matches(is_in_name).len()..]
}

fn is_in_name(c: char) -> bool {
    c.is_alphanumeric() || c == '_'
}

fn has_any(text: &str, parts: &[&str]) -> bool {
    parts.iter().any(|part| text.contains(part))
}

fn starts_with_any(text: &str, starts: &[&str]) -> bool {
    starts.iter().any(|start| text.starts_with(start))
}

/// Whether the word is one of these, in any letter case.
fn is_one_of(word: &str, words: &[&str]) -> bool {
    words.iter().any(|it| it.eq_ignore_ascii_case(word))
}

/// Each line's bytes, with its line end.
fn line_spans(text: &str, within: Range<usize>) -> impl Iterator<Item = Range<usize>> {
    let mut end = within.start;
    text[within].split_inclusive('\n').map(move |line| {
        end += line.len();
        end - line.len()..end
    })
}

/// Where the mark stands within the range, from the last place to the first.
fn places(text: &str, mark: &str, within: Range<usize>) -> impl Iterator<Item = usize> {
    let (bytes, mark) = (&text.as_bytes()[within.clone()], mark.as_bytes());
    let starts = memchr::memrchr_iter(mark[0], bytes).filter(|&at| bytes[at..].starts_with(mark));
    starts.map(move |at| within.start + at)
}
