//! Reads a table whose headings name its columns, in CSV or Markdown. Unlike the transcript
//! reader, this reads only the move's columns, so a wrong board beside a move does not hide it.

use std::ops::Range;

use super::{Answer, ListedMove, is_one_of, line_spans, mentions, no_move, up_to, words};
use crate::transcript::is_fence;

/// Only so many cells of a line are looked at.
const MOST_COLUMNS: usize = 12;
const LONGEST_HEADING: usize = 24;

struct Columns {
    separator: char,
    count: usize,
    number: Option<usize>,
    disk: Option<usize>,
    from: usize,
    to: usize,
}

/// A row's number, disk and pegs, as they are written.
struct Row<'a> {
    number: Option<u32>,
    disk: Option<u32>,
    pegs: [&'a str; 2],
}

/// The first table that has rows. It goes on over any remarks, for as long as its numbers do.
pub fn first(text: &str, within: Range<usize>) -> Option<Answer> {
    let mut lines =
        line_spans(text, within.clone()).filter(|it| has_content(&text[it.clone()])).peekable();
    while let Some(heading) = lines.next() {
        if let Some(columns) = Columns::named_in(&text[heading.clone()])
            && columns.row(&text[lines.peek()?.clone()]).is_some()
        {
            return Some(read(text, heading.start..within.end, &columns));
        }
    }
    None
}

fn read(text: &str, within: Range<usize>, columns: &Columns) -> Answer {
    let mut answer = Answer { span: within.start..within.start, ..Answer::default() };
    let (mut last_number, mut follows_row) = (None, false);
    for (span, line_number) in line_spans(text, within.clone()).zip(1..).skip(1) {
        let line = &text[span.clone()];
        let Some(row) = columns.row(line) else {
            let is_numbered =
                line.trim_start_matches(['|', ' ']).starts_with(|c: char| c.is_ascii_digit());
            let has_cells =
                line.contains(columns.separator) && !line.trim().contains(' ') && has_content(line);
            let is_heading = Columns::named_in(line).is_some();
            if !is_heading && (has_cells || (follows_row && is_numbered && !line.contains(". "))) {
                (answer.error, answer.span.end) = (Some(no_move(line)), span.end);
                break;
            }
            let starts_again = is_heading && columns.number.is_none();
            let has_moves = !is_heading && !line.starts_with('#') && mentions::moves_disks(line);
            if starts_again || has_moves || (follows_row && words::gap(line).is_some()) {
                break;
            }
            follows_row &= !is_fence(line) && !line.trim().is_empty();
            continue;
        };
        if last_number.is_some_and(|last: u32| row.number != last.checked_add(1)) {
            answer.trails_off = row.number > last_number;
            // Rows that come again replace earlier ones, which then cannot be held against the model.
            let replaced = last_number.zip(row.number).and_then(|(last, it)| last.checked_sub(it));
            if let Some(replaced) = replaced {
                answer.steps.truncate(answer.steps.len().saturating_sub(replaced as usize + 1));
                if answer.steps.is_empty() {
                    break;
                }
            }
            (answer.error, answer.span.end) = (Some(no_move(line)), span.end);
            break;
        }
        let [from, to] = row.pegs;
        match (from.parse(), to.parse()) {
            (Ok(from), Ok(to)) if answer.text.is_empty() => {
                answer.steps.push(ListedMove { disk: row.disk, from, to, line: line_number });
            }
            // Pegs with names, not numbers, are for the transcript reader to place.
            _ if answer.steps.is_empty() => {
                let disk = row.disk.map(|disk| format!("disk {disk} ")).unwrap_or_default();
                answer.text += &format!("Move {disk}from {from} to {to}\n");
            }
            _ => break,
        }
        (last_number, follows_row, answer.span.end) = (row.number, true, span.end);
        answer.length += 1;
    }
    if answer.steps.is_empty() && answer.text.is_empty() {
        answer.ambiguity =
            Some("the table starts again, and neither is marked as the answer".into());
    }
    let later = text[answer.span.end..within.end].lines();
    let next: String = later.filter(|it| it.trim().len() > 2 && !is_fence(it)).take(2).collect();
    answer.trails_off |= words::may_omit_moves(&next);
    answer
}

fn has_content(line: &str) -> bool {
    line.contains(char::is_alphanumeric) && !is_fence(line)
}

/// The first cells of a line, without Markdown's frame and emphasis.
fn cells(line: &str, separator: char) -> impl Iterator<Item = &str> {
    let cells = line.trim_ascii_start().trim_start_matches('|').split(separator).take(MOST_COLUMNS);
    cells.map(|cell| cell.trim_matches(|c: char| c.is_whitespace() || matches!(c, '*' | '`' | '"')))
}

impl Columns {
    fn named_in(line: &str) -> Option<Self> {
        let separator = line.chars().find(|c| matches!(c, '|' | ',' | '\t' | ';'))?;
        let headings: Vec<_> = cells(line, separator).map(str::to_ascii_lowercase).collect();
        let is_data = |it: &String| it.len() > LONGEST_HEADING || it.contains(['[', '{', ':', '=']);
        if headings.iter().any(is_data) {
            return None;
        }
        let column = |names: &[&str]| {
            let is_named = |heading: &String| {
                let parts = heading.split([' ', '_', '-', '.']);
                let mut parts = parts.filter(|it| !matches!(*it, "" | "peg" | "rod" | "tower"));
                parts.next().is_some_and(|first| names.contains(&first))
                    && parts.all(|it| matches!(it, "id" | "no" | "number" | "#" | "moved"))
            };
            headings.iter().position(is_named)
        };
        Some(Self {
            separator,
            count: headings.iter().filter(|it| !it.is_empty()).count(),
            number: column(&["step", "move", "turn", "#", "no", "id"]).filter(|&at| at == 0),
            disk: column(&["disk", "disc"]),
            from: column(&["from", "source", "src"])?,
            to: column(&["to", "destination", "dest", "dst", "target"])?,
        })
    }

    fn row<'a>(&self, line: &'a str) -> Option<Row<'a>> {
        let needed = self.from.max(self.to).max(self.disk.unwrap_or(0)) + 1;
        let found = Vec::from_iter(cells(line, self.separator).take(needed));
        let mut more = cells(up_to(line, ['#']), self.separator).skip(needed);
        if self.count == needed && more.any(|cell| !cell.is_empty()) {
            return None;
        }
        // `Peg 2`, `Disk 1`, or either with a comment after it.
        let value = |column: usize| {
            let cell = up_to(found.get(column)?, ['#']).trim_end();
            let named = cell.split_once(' ').filter(|it| is_one_of(it.0, &["peg", "disk", "rod"]));
            let value = named.map_or(cell, |(_, value)| value);
            Some(value).filter(|it| !it.is_empty() && it.chars().all(char::is_alphanumeric))
        };
        let number_in = |column: Option<usize>| match column {
            Some(column) => value(column)?.parse().ok().map(Some),
            None => Some(None),
        };
        let pegs = [value(self.from)?, value(self.to)?];
        let row = Row { number: number_in(self.number)?, disk: number_in(self.disk)?, pegs };
        (row.number.or(row.disk).is_some() || Self::named_in(line).is_none()).then_some(row)
    }
}
