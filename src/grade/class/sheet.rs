//! A roster or gradebook as people save it: CSV with any usual separator, and perhaps a title or
//! empty rows.

use std::cmp::Reverse;
use std::io::Read;
use std::ops::Range;

use encoding_rs_io::DecodeReaderBytesBuilder;

use super::person::{Person, words};
use crate::grade::cell::unescape_formula;
use crate::grade::is_number;
use crate::grade::overrides::whole;
use crate::input::first_bytes;

pub const NAME: [&str; 3] = ["student", "name", "full name"];
const LAST_NAME: [&str; 2] = ["lastname", "last name"];
const FIRST_NAME: [&str; 2] = ["firstname", "first name"];
/// What else a file that no platform named may be named after.
pub const ALIASES: [&str; 5] =
    ["sis login id", "sis user id", "email address", "id number", "username"];
/// The heading of the checksum of the work that a roster's row was written for.
pub const CHECKSUM: &str = "checksum";
/// The words of a row that sums up the others. `Sum` and `Mean` are surnames too.
const SUMMARIES: [&str; 5] = ["total", "totals", "subtotal", "average", "median"];
const FILLERS: [&str; 6] = ["class", "grand", "overall", "students", "points", "score"];
const MAX_BYTES: u64 = 32 << 20;
/// How far down the headings may be, in rows.
const MAX_TITLE_ROWS: usize = 50;

#[derive(Debug)]
pub struct CsvSheet {
    /// The whole file. Unless a byte order mark says UTF-16, these are its very bytes.
    bytes: Vec<u8>,
    pub separator: u8,
    pub headings: Vec<String>,
    /// The rows below the headings, without the empty ones and those that sum up the others.
    pub records: Vec<SheetRow>,
}

#[derive(Debug)]
pub struct SheetRow {
    pub line: usize,
    /// The cells, without spaces round them.
    pub cells: Vec<String>,
    span: Range<usize>,
}

/// How a sheet's row names someone.
#[derive(Clone, Debug, Default)]
pub struct ListedStudent {
    /// The index of the row among the sheet's records.
    pub record: usize,
    pub id: Option<String>,
    pub name: Option<String>,
    /// That name, and whatever else a file may be named after.
    pub aliases: Vec<String>,
    /// The cells that could be a name.
    pub name_cells: Vec<String>,
    pub team: Option<String>,
}

impl ListedStudent {
    /// Who the row says that they are, and for the rest who their files say.
    pub fn person(&self, submitter: Option<&Person>) -> Person {
        let name = self.name.as_ref().or(submitter.map(|it| &it.name)).or(self.aliases.first());
        let id = self.id.clone().or_else(|| submitter?.id.clone());
        Person { name: name.cloned().unwrap_or_default(), id }
    }
}

/// Whether the column under this heading names students.
pub fn names_students(heading: &str) -> bool {
    [&NAME[..], &LAST_NAME, &FIRST_NAME, &ALIASES].concat().contains(&&*heading.to_lowercase())
}

/// A row, a column, and the new text of that cell.
pub type CellEdit<'a> = (&'a SheetRow, usize, String);

impl CsvSheet {
    /// The headings are a row that has one of `keys`, which are in lower case.
    pub fn read(file: impl Read, keys: &[&str]) -> Result<Option<Self>, String> {
        let text = DecodeReaderBytesBuilder::new().utf8_passthru(true).build(file);
        let bytes = first_bytes(text, MAX_BYTES + 1).map_err(|why| why.to_string())?;
        if bytes.len() as u64 > MAX_BYTES {
            return Err(format!("it is over the limit of {} MiB", MAX_BYTES >> 20));
        } else if bytes.contains(&0) {
            return Err("it is not text: save the sheet as CSV UTF-8".into());
        }
        let is_key = |cell: &String| keys.contains(&cell.to_lowercase().as_str());
        let candidates = [b',', b';', b'\t', b'|'].into_iter().flat_map(|separator| {
            let rows = records(&bytes, separator).take(MAX_TITLE_ROWS).enumerate();
            rows.map(move |(index, row)| (separator, index, row))
        });
        let width = |row: &SheetRow| row.cells.iter().filter(|cell| !cell.is_empty()).count();
        // The fullest such row wins, since a title may be a key too.
        let candidates = candidates.filter(|(.., row)| row.cells.iter().any(is_key));
        let fullest = candidates.min_by_key(|(.., row)| Reverse(width(row)));
        let Some((separator, index, SheetRow { cells: headings, .. })) = fullest else {
            return Ok(None);
        };
        let is_data = |row: &SheetRow| width(row) > 0 && row.cells != headings && !row.is_summary();
        let records = records(&bytes, separator).skip(index + 1).filter(is_data).collect();
        Ok(Some(Self { bytes, separator, headings, records }))
    }

    /// The column of the first of these headings that there is. They are in lower case.
    pub fn column(&self, names: &[&str]) -> Option<usize> {
        names.iter().find_map(|name| self.headings.iter().position(|it| it.to_lowercase() == *name))
    }

    /// The index of the record in which Canvas says what each assignment is worth.
    pub fn points_row(&self) -> Option<usize> {
        let is_label = |cell: &String| cell.eq_ignore_ascii_case("points possible");
        self.records.iter().position(|record| record.cells.iter().any(is_label))
    }

    /// A student for each record.
    pub fn students(&self, id_column: Option<usize>) -> Vec<ListedStudent> {
        let prefix = id_column.and_then(|column| self.id_prefix(column)).unwrap_or_default();
        let [name, last, first] = [&NAME[..], &LAST_NAME, &FIRST_NAME].map(|it| self.column(it));
        let alias_columns = ALIASES.map(|alias| self.column(&[alias]));
        let student = |(index, record): (usize, &SheetRow)| {
            let (id, in_parts) =
                (record.get(id_column).map(whole), record.get(last).zip(record.get(first)));
            let last_name_first = in_parts.map(|(last, first)| format!("{last}, {first}"));
            let name = record.get(name).map(String::from).or(last_name_first);
            let others = alias_columns.iter().filter_map(|&column| record.get(column)).chain(id);
            let mut aliases = Vec::from_iter(name.iter().cloned().chain(others.map(String::from)));
            aliases.extend(in_parts.map(|(last, first)| format!("{first} {last}")));
            let id = id.map(|id| id[prefix.len()..].into());
            let name_cells = Vec::from_iter(name.clone());
            ListedStudent { record: index, id, name, aliases, name_cells, team: None }
        };
        self.records.iter().enumerate().map(student).collect()
    }

    /// The word that every id has before its number, as Moodle's `Participant 12` has in any
    /// language. Logins such as `ann12` and `ben12` have none.
    fn id_prefix(&self, column: usize) -> Option<&str> {
        let ids = || self.records.iter().filter_map(|record| record.get(column)).map(whole);
        let prefix = ids().next()?.trim_end_matches(|c: char| c.is_ascii_digit());
        let is_shared = ids().all(|id| id.strip_prefix(prefix).is_some_and(is_number));
        // A roster that `hanoi` wrote has the ids as they are meant.
        let is_written = self.column(&[CHECKSUM]).is_some();
        (is_shared && !is_written && !names_students(&self.headings[column])).then_some(prefix)
    }

    /// The file with these cells replaced, which are in order. Every other byte stays as it was.
    pub fn edited(&self, edits: &[CellEdit]) -> Result<Vec<u8>, String> {
        let (mut bytes, mut copied) = (Vec::new(), 0);
        for (record, column, text) in edits {
            let why = "is short or has a stray quote: download the sheet again";
            let span = self.span(record, *column).ok_or(format!("line {} {why}", record.line))?;
            let quoted = format!("\"{}\"", text.replace('"', "\"\""));
            let cell = if text.contains(['"', self.separator.into()]) { &quoted } else { text };
            bytes.extend([&self.bytes[copied..span.start], cell.as_bytes()].concat());
            copied = span.end;
        }
        Ok([&bytes, &self.bytes[copied..]].concat())
    }

    /// Where a cell is in `bytes`, quotes included. `None` if the row is short or oddly quoted.
    fn span(&self, record: &SheetRow, column: usize) -> Option<Range<usize>> {
        let (mut is_quoted, mut start, mut cells) = (false, record.span.start, Vec::new());
        for at in record.span.clone() {
            is_quoted ^= self.bytes[at] == b'"';
            if self.bytes[at] == self.separator && !is_quoted {
                cells.push(std::mem::replace(&mut start, at + 1)..at);
            }
        }
        cells.push(start..record.span.end);
        if cells.len() == record.cells.len() { cells.get(column).cloned() } else { None }
    }
}

impl SheetRow {
    /// Whether its first cell says `Total`, `Class average:` or the like, in place of a name.
    fn is_summary(&self) -> bool {
        let label = self.cells.iter().find(|cell| !cell.is_empty()).map_or("", String::as_str);
        let mut words = words(label);
        words.retain(|word| !FILLERS.contains(&word.as_str()) && !is_number(word));
        !words.is_empty() && words.iter().all(|word| SUMMARIES.contains(&word.as_str()))
    }

    /// The cell in this column, unless it is empty or there is none.
    pub fn get(&self, column: impl Into<Option<usize>>) -> Option<&str> {
        self.cells.get(column.into()?).map(String::as_str).filter(|cell| !cell.is_empty())
    }
}

/// A number with a decimal point or comma.
pub fn read_number(cell: &str) -> Option<f64> {
    cell.trim().replace(',', ".").parse().ok()
}

fn records(bytes: &[u8], separator: u8) -> impl Iterator<Item = SheetRow> {
    let mut builder = csv::ReaderBuilder::new();
    let mut reader =
        builder.has_headers(false).flexible(true).delimiter(separator).from_reader(bytes);
    let (mut record, mut line, mut counted) = (csv::ByteRecord::new(), 1, 0);
    std::iter::from_fn(move || {
        let from = reader.position().byte() as usize;
        reader.read_byte_record(&mut record).ok().filter(|&found| found)?;
        let is_text = |&at: &usize| !matches!(bytes[at], b'\r' | b'\n');
        let mut text = (from..reader.position().byte() as usize).filter(is_text);
        let start = text.next()?;
        let span = start..text.next_back().unwrap_or(start) + 1;
        line += memchr::memchr_iter(b'\n', &bytes[counted..start]).count();
        counted = start;
        let cell = |bytes| unescape_formula(String::from_utf8_lossy(bytes).trim());
        Some(SheetRow { line, cells: record.iter().map(cell).collect(), span })
    })
}
