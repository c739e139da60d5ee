//! Scores a model's answers, one line of JSON each.

mod answer;
mod gym;
mod list;
pub mod summary;

use serde::Serialize;
use serde_json::{Map, Value};

use self::answer::Answer;
use self::gym::Item;
use self::list::Triples;
use super::scheme::Scheme;
use super::{overrides, unreadable};
use crate::check::{FaultKind, Options, Report, Verdict, check};
use crate::transcript::{DiskOrder, printable};

/// The longest line that is read.
pub const MAX_LINE_BYTES: usize = 64 << 20;

/// How an answer ended. Failures of reasoning are kept apart from those of length and form.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Outcome {
    Optimal,
    Suboptimal,
    Solved,
    Unsolved,
    Illegal,
    /// The response stops before its answer does.
    CutOff,
    /// The answer leaves moves out, and says so.
    Elided,
    /// The answer cannot be read as moves.
    Malformed,
    /// The line is at fault, not the model.
    Error,
}

/// One line of output.
#[derive(Serialize)]
pub struct Row {
    id: Value,
    /// The line of the input, from 1.
    line: u64,
    outcome: Outcome,
    score: Option<f64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    reasoning_gym_score: Option<f64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    error: Option<String>,
    #[serde(flatten)]
    report: Report,
    /// Known even where the report has no puzzle.
    #[serde(skip)]
    disks: Option<u32>,
}

/// What holds for every line.
pub struct Scorer {
    /// The puzzle, as far as a line does not state its own.
    pub options: Options,
    pub scheme: Scheme,
}

type Fields = Map<String, Value>;

impl Scorer {
    /// The row for the line with this number.
    pub fn score(&self, line: u64, text: &[u8]) -> Row {
        let fields = match text.len() > MAX_LINE_BYTES {
            true => Err(format!("the line is over the limit of {} MiB", MAX_LINE_BYTES >> 20)),
            false => serde_json::from_slice::<Fields>(text)
                .map_err(|why| format!("the line is not one JSON object: {why}")),
        };
        let id = fields.as_ref().ok().and_then(|fields| fields.get("id")).cloned();
        let id = id.unwrap_or_default();
        fields.and_then(|fields| self.row(line, id.clone(), &fields)).unwrap_or_else(|error| Row {
            id,
            line,
            outcome: Outcome::Error,
            score: None,
            reasoning_gym_score: None,
            report: unreadable(FaultKind::UnsupportedFile, &error),
            error: Some(error),
            disks: None,
        })
    }

    fn row(&self, line: u64, id: Value, fields: &Fields) -> Result<Row, String> {
        let response = match fields.get("response") {
            Some(Value::String(response)) => response,
            // What an API returns when the budget runs out during hidden reasoning.
            Some(Value::Null) => "",
            _ => return Err("the line needs a `response` that is a string".into()),
        };
        let item = Item::of(fields)?;
        let mut options = match &item {
            Some(item) => {
                let base = Options { setup: item.setup.clone(), ..self.options.clone() };
                overrides::apply(&base, |_| None)?
            }
            None => overrides::apply(&self.options, |name| setting(name, fields.get(name)?))?,
        };
        let [disks] = options.setup.sizes()[..] else {
            return Err("`disks` must be one number".into());
        };
        options.reading.disk_order.get_or_insert(DiskOrder::SmallestFirst);
        let hit_limit = ["finish_reason", "stop_reason"].iter().any(|&name| {
            let reason = fields.get(name).and_then(Value::as_str).unwrap_or_default();
            ["length", "max_tokens"].iter().any(|limit| reason.eq_ignore_ascii_case(limit))
        });

        let (outcome, report) = judge(&Answer::last_in(response), hit_limit, options)?;
        let is_judged = report.verdict != Verdict::Unreadable;
        Ok(Row {
            id,
            line,
            outcome,
            score: if is_judged { self.scheme.score(&report) } else { Some(0.0) },
            reasoning_gym_score: item.map(|item| item.score(response)),
            error: None,
            report,
            disks: Some(disks),
        })
    }
}

/// A field's value as its flag would spell it.
fn setting(name: &str, value: &Value) -> Option<String> {
    match value {
        _ if !overrides::PUZZLE.contains(&name) => None,
        Value::Null => None,
        Value::String(text) => Some(text.clone()),
        Value::Array(labels) if name == "labels" => {
            let labels: Vec<_> = labels.iter().filter_map(|label| setting(name, label)).collect();
            Some(labels.join(","))
        }
        value => Some(value.to_string()),
    }
}

/// The first thing to go wrong in the text names the outcome.
fn judge(
    answer: &Answer,
    hit_limit: bool,
    mut options: Options,
) -> Result<(Outcome, Report), String> {
    if let Some(triples) = Triples::parse(&list::without_comments(&answer.text)) {
        fix_triples(&mut options, &triples);
    }
    let run = |text: &str| report_on(text, &options);
    let report = run(&answer.text)?;
    let outcome = match report.verdict {
        Verdict::Optimal => return Ok((Outcome::Optimal, report)),
        Verdict::Suboptimal => return Ok((Outcome::Suboptimal, report)),
        Verdict::Solved => return Ok((Outcome::Solved, report)),
        Verdict::Unsolved => Outcome::Unsolved,
        Verdict::Illegal => Outcome::Illegal,
        Verdict::Unreadable => Outcome::Malformed,
    };
    // What follows a gap, or is only half written, says nothing of the model's reasoning.
    let (excuse, before) = match (answer.before_gap(), answer.before_hint()) {
        (Some(text), _) => (Outcome::Elided, run(text)?),
        _ if answer.is_open || hit_limit => (Outcome::CutOff, run(answer.before_cut())?),
        (_, Some(text)) => match run(text)? {
            before if before.moves == report.moves => (Outcome::Elided, before),
            _ => return Ok((outcome, report)),
        },
        (None, None) => return Ok((outcome, report)),
    };
    Ok(match before.verdict {
        Verdict::Illegal => (Outcome::Illegal, before),
        Verdict::Unsolved | Verdict::Unreadable => (excuse, Report { diagnosis: None, ..before }),
        // It went on after reaching the goal, so the part must not pass for the whole.
        _ if outcome == Outcome::Malformed => (excuse, report),
        _ => (outcome, report),
    })
}

fn report_on(text: &str, options: &Options) -> Result<Report, String> {
    let code = text.trim_start().starts_with('[').then(|| list::without_comments(text));
    let triples = code.as_deref().and_then(Triples::parse);
    let moves = triples.as_ref().map(|triples| &triples.lines).or(code.as_ref());
    let reports =
        check(moves.map_or(text, String::as_str), options).map_err(|why| why.to_string())?;
    let worst = reports.into_iter().rev().max_by_key(Report::exit_code);
    let report = worst.ok_or("the answer has no run")?;
    Ok(match triples.and_then(|triples| triples.flaw) {
        Some(flaw) if report.verdict != Verdict::Illegal => {
            let why = format!(
                "the list goes on with `{}`, which is no [disk, from, to]",
                printable(flaw)
            );
            let Report { puzzle, moves, minimum, minimum_basis, .. } = report;
            Report {
                puzzle,
                moves,
                minimum,
                minimum_basis,
                ..unreadable(FaultKind::MalformedMove, why)
            }
        }
        _ => report,
    })
}

/// Triples are `[disk, from, to]`, with pegs from 0 unless something shows that they start at 1.
fn fix_triples(options: &mut Options, triples: &Triples) {
    let Options { setup, reading, .. } = options;
    if reading.patterns.is_empty() {
        reading.patterns.extend(list::PATTERN.parse());
    }
    let Ok(Some(pegs)) = setup.stated_pegs(&Default::default()) else { return };
    let names = |peg: u16| setup.mentioned().any(|label| label.parse() == Ok(peg));
    let uses = |peg: u16| triples.pegs.contains(&peg.into());
    let is_from_one = names(pegs) || (uses(pegs) && !uses(0));
    if setup.labels.is_empty() && (names(0) || !is_from_one) {
        setup.labels = (0..pegs).map(|peg| peg.to_string()).collect();
    }
}
