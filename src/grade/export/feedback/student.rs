//! The one page that a student gets.

use askama::Template;

use crate::check::Report;
use crate::error::Error;
use crate::grade::class::{Job, Mark, Person, RunMark};
use crate::grade::export::describe::{name_and_id, out_of, status};
use crate::grade::export::summary;
use crate::render::page::{Badge, Findings, MarkedText, STYLE, Stage, student_headline};
use crate::render::report::counted;
use crate::render::runs;
use crate::text::printable;

const OWN_STYLE: &str = include_str!("../../../render/page/assets/student.css");
/// A longer run that has passed is not worth the size of its page.
const MOST_MOVES_FOR_SHOW: u64 = 5_000;

#[derive(Template)]
#[template(path = "student.html", config = "src/render/page/askama.toml")]
struct StudentPage<'a> {
    title: String,
    mark: &'a Mark,
    comment: Vec<String>,
    runs: Vec<ShownRun>,
    stage: Option<Stage<'a>>,
    /// Which run that is.
    replayed: String,
    texts: Vec<ShownText>,
}

struct ShownRun {
    badge: Badge,
    name: String,
    headline: String,
    /// As HTML.
    findings: String,
}

struct ShownText {
    name: String,
    lines: MarkedText,
    /// Whether a run in it has not passed.
    is_wrong: bool,
}

impl ShownText {
    fn new((name, bytes, reports): (String, Vec<u8>, Vec<&Report>)) -> Self {
        let mut lines = MarkedText::new(&bytes);
        reports.iter().for_each(|report| lines.mark_findings(report));
        Self { name: printable(name), lines, is_wrong: reports.iter().any(|it| !it.passed) }
    }
}

pub fn page(job: &Job, mark: &Mark) -> Result<String, Error> {
    let reports = Vec::from_iter(mark.runs.iter().map(|run| &run.report));
    let replayed = replayed(mark, &reports);
    let replay = job.replay(&mark.runs[replayed])?;
    let shown = |(index, is_new_cause): (usize, bool)| {
        let suffix = if index == replayed { String::new() } else { format!("-{index}") };
        let findings = Findings::new(reports[index], suffix);
        let findings = if is_new_cause { findings } else { findings.without_diagnosis() };
        ShownRun {
            badge: Badge::new(reports[index]),
            name: run_name(&mark.runs[index]),
            headline: student_headline(reports[index]),
            findings: findings.to_string(),
        }
    };
    let page = StudentPage {
        title: printable(name_and_id(&person(mark))),
        mark,
        comment: mark.comment.iter().flat_map(|comment| comment.lines()).map(printable).collect(),
        runs: runs::in_order(&reports).into_iter().filter(|_| !mark.missing).map(shown).collect(),
        stage: replay.as_ref().and_then(Stage::new),
        replayed: run_name(&mark.runs[replayed]),
        texts: job.texts(mark).into_iter().map(ShownText::new).collect(),
    };
    Ok(page.to_string())
}

/// The student, without the folder that the teacher tells namesakes apart by.
fn person(Mark { person, student, .. }: &Mark) -> Person {
    let own = student.submission.as_ref().filter(|own| own.person.name == person.name);
    Person { name: own.map_or(&person.name, |own| &own.short_name).clone(), ..person.clone() }
}

/// The leading run that has a move to show. If all have passed, it is the longest.
fn replayed(mark: &Mark, reports: &[&Report]) -> usize {
    let leading = (!mark.report.passed).then(|| runs::leading_run(reports.iter().copied()));
    let failed = (0..reports.len()).filter(|&at| !reports[at].passed);
    let short = (0..reports.len()).filter(|&at| reports[at].moves <= MOST_MOVES_FOR_SHOW);
    let longest = short.max_by_key(|&at| reports[at].moves);
    let mut choices = leading.into_iter().chain(failed).chain(longest);
    choices.find(|&at| mark.runs[at].has_moves()).unwrap_or(0)
}

/// `3 disks`, and the rest of the puzzle if that was settled.
fn run_name(run: &RunMark) -> String {
    let disks = run.disks.map(|disks| counted(disks, "disk"));
    Findings::puzzle(&run.report).or(disks).unwrap_or_default()
}
