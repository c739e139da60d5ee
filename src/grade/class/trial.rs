//! Runs a student's program, with heuristics that doubt a failure which may come from how it was
//! run and not from its moves.

use std::io::Read;

use num_traits::ToPrimitive;

use super::choice::{extension, is_code};
use super::entry::UploadEntry;
use super::project::Project;
use crate::check::execution::SizedExecution;
use crate::check::{Checker, Error, Input, Options, Report, Run, Verdict, check};
use crate::program::{Executions, Exit, Workspace};
use crate::remedy::{Obstacle, OptionName, Remedy};

/// In lower case, what a program says when it lacks something that its author's computer had.
const MISSING_PIECES: [&str; 15] = [
    "usage",
    "eoferror",
    "nosuchelementexception",
    "permission denied",
    "operation not permitted",
    "no such file or directory",
    "no module named",
    "cannot find module",
    "command not found",
    "main class",
    "main method",
    "main(string[])",
    "reference to `main'",
    "should be declared in a file named",
    "$display",
];
/// How much of the output is searched for those.
const SEARCHED_BYTES: u64 = 4 << 10;
/// The most lines that a demonstration is taken to have.
const LONGEST_DEMONSTRATION: usize = 256;
/// How much output is searched for a solution after that: so much a move, up to a limit.
const BYTES_A_MOVE: u64 = 256;
const MOST_SEARCHED: u64 = 4 << 20;

/// What came of running a program.
#[derive(Debug)]
pub struct Trial {
    pub executions: Executions,
    /// One for each size.
    pub reports: Vec<Report>,
    /// For each size, why its failure may be unfair.
    pub doubts: Vec<Option<Obstacle>>,
    /// Whether it passed only when it was given more than the command gives.
    pub needed_more_input: bool,
}

/// What a failure has to be compared with, to tell a broken command from a broken program.
#[derive(Clone, Debug)]
pub struct Response {
    /// The commands, and the file's extension.
    pub group: (Vec<String>, String),
    /// Whether the program printed moves that depend on the size.
    pub is_working: bool,
    /// Whether its failure points to the program itself.
    pub is_own_failure: bool,
}

impl Trial {
    /// Runs the program in `main` in an empty workspace.
    pub fn run(
        project: &Project,
        main: &UploadEntry,
        options: &Options,
        workspace: &dyn Workspace,
    ) -> Result<Self, Error> {
        let (commands, file) = (&project.commands, project.copy(main, workspace)?);
        let mut trial = Self::new(commands.execute(options, Some(&file), workspace)?, options)?;
        if trial.failures().next().is_none() {
            return Ok(trial);
        }
        let has_ended = |ran: &SizedExecution| !ran.is_build && !ran.execution.exit.was_stopped();
        let mut second = None;
        if trial.executions.0.iter().all(has_ended)
            && let Ok(executions) = commands.execute_with_more_input(options, &file, workspace)
        {
            let again = Self::new(executions, options)?;
            if again.failures().next().is_none() {
                return Ok(Self { needed_more_input: true, ..again });
            }
            second = Some(again);
        }
        let overall = trial.overall_doubt(project, main, options)?;
        let doubt = |(index, report): (usize, &Report)| {
            let again = second.as_ref().map(|second| &second.executions.0[index]);
            let own = || doubt(&trial.executions.0[index], report, again);
            if is_failure(report) { overall.clone().map(Obstacle::new).or_else(own) } else { None }
        };
        trial.doubts = trial.reports.iter().enumerate().map(doubt).collect();
        Ok(trial)
    }

    fn new(executions: Executions, options: &Options) -> Result<Self, Error> {
        let reports = check(&executions, options)?;
        Ok(Self { executions, reports, doubts: Vec::new(), needed_more_input: false })
    }

    fn failures(&self) -> impl Iterator<Item = &Report> {
        self.reports.iter().filter(|report| !is_solution(report))
    }

    fn has_moves(&self) -> bool {
        self.reports.iter().any(|report| report.moves > 0 || report.verdict == Verdict::Illegal)
    }

    fn ignores_size(&self) -> bool {
        self.executions.0.iter().any(|ran| ran.ignored_size.is_some())
    }

    pub fn response(&self, project: &Project, main: &UploadEntry) -> Response {
        let ending = format!(".{}", extension(main.name()));
        let points_to_source = |SizedExecution { execution, .. }: &SizedExecution| {
            matches!(execution.exit, Exit::Signal(_)) || execution.errors.contains(&ending)
        };
        Response {
            is_working: self.has_moves() && !self.ignores_size(),
            is_own_failure: self.has_moves() || self.executions.0.iter().any(points_to_source),
            group: (project.commands.inner_words(), ending),
        }
    }

    /// A doubt that holds for every size.
    fn overall_doubt(
        &self,
        project: &Project,
        main: &UploadEntry,
        options: &Options,
    ) -> Result<Option<String>, Error> {
        let name = main.original_name();
        if !self.has_moves() {
            // A build may well fail for want of the student's other source files.
            let is_unbuilt = self
                .executions
                .0
                .iter()
                .any(|ran| ran.is_build || ran.execution.errors.contains("compilation failed"));
            let is_other_code = |it: &&UploadEntry| {
                let is_other = if is_unbuilt {
                    it.path != main.path
                } else {
                    extension(it.name()) != extension(name)
                };
                is_other && is_code(it.name())
            };
            if let Some(other) = project.files.iter().find(is_other_code) {
                let other = other.original_name();
                return Ok(Some(format!("{name} prints no move, but the work may need {other}")));
            }
            let is_text = !is_code(name) || is_transcript(main);
            return Ok(is_text.then(|| format!("{name} could not be run, and may be no program")));
        }
        // With one disk, many a wrong program has the right move somewhere.
        let runs = self.executions.0.iter().zip(&self.reports);
        let mut first_line = None;
        for (ran, report) in runs.filter(|(ran, report)| ran.disks > 1 && !is_solution(report)) {
            match solution_within(ran, report, options)? {
                Some(line) if !self.ignores_size() => first_line = first_line.or(Some(line)),
                _ => return Ok(None),
            }
        }
        Ok(first_line.map(|line| match line {
            1 => "the program prints a right solution and then goes on, perhaps because it asks \
                for another size"
                .into(),
            _ => "the output has a right solution after other moves, which may be a demonstration"
                .into(),
        }))
    }
}

/// The line at which a whole shortest solution starts in a failed run's output, if one does.
fn solution_within(
    ran: &SizedExecution,
    report: &Report,
    options: &Options,
) -> Result<Option<usize>, Error> {
    if starts_with_solution(report) {
        return Ok(Some(1));
    }
    let moves = report.minimum.as_ref().and_then(ToPrimitive::to_u64).unwrap_or(0);
    let room = moves.saturating_add(LONGEST_DEMONSTRATION as u64).saturating_mul(BYTES_A_MOVE);
    let mut text = Vec::new();
    ran.transcript()?.take(room.min(MOST_SEARCHED)).read_to_end(&mut text)?;
    if text.len() as u64 == room {
        text.truncate(memchr::memrchr(b'\n', &text).unwrap_or(0));
    }
    let options = options.clone().disks(ran.disks);
    for (end, line) in memchr::memchr_iter(b'\n', &text).take(LONGEST_DEMONSTRATION).zip(2..) {
        let mut checker = Checker::new(text[end + 1..].into(), &options)?;
        let first = checker.next_run()?.map(Run::finish).transpose()?;
        if first.as_ref().is_some_and(starts_with_solution) {
            return Ok(Some(line));
        }
    }
    Ok(None)
}

/// The doubt about one size's failure. `again` is what the program did with more input.
fn doubt(
    ran: &SizedExecution,
    report: &Report,
    again: Option<&SizedExecution>,
) -> Option<Obstacle> {
    let is_on_course = starts_with_solution(report)
        || (report.verdict != Verdict::Illegal && report.first_wasted_move.is_none());
    let execution = &ran.execution;
    // Given time, a longer solution earns part of the score.
    let is_slow = matches!(execution.exit, Exit::TimedOut(_)) && report.verdict != Verdict::Illegal;
    if is_slow || (is_on_course && execution.exit.was_stopped()) {
        let cause = "the program had made no illegal move when it was stopped, so it may only be \
            slow, or be waiting for more input";
        let remedy = Remedy::give(OptionName::Timeout).when("if it is slow");
        return Some(Obstacle::new(cause).remedy(remedy));
    }
    let is_like = |other: &SizedExecution| {
        (other.execution.exit, &other.execution.errors) == (execution.exit, &execution.errors)
            && execution.has_same_output(&other.execution).unwrap_or(false)
    };
    if (is_on_course || ran.ignored_size.is_some()) && again.is_some_and(|again| !is_like(again)) {
        return Some("the program wants an argument, or more input than the size".into());
    }
    if !is_on_course || execution.exit == Exit::SUCCESS {
        return None;
    }
    let mut printed = Vec::new();
    execution.output().ok()?.take(SEARCHED_BYTES).read_to_end(&mut printed).ok()?;
    let printed = String::from_utf8_lossy(&printed);
    // Python indents the lines of source that it quotes.
    let mut lines =
        execution.errors.lines().chain(printed.lines()).filter(|it| !it.starts_with(' '));
    let line =
        lines.find(|line| MISSING_PIECES.iter().any(|it| line.to_lowercase().contains(it)))?;
    let line = String::from_iter(line.chars().take(200));
    Some(format!("the program may lack something that it had at home: {line}").into())
}

fn is_solution(report: &Report) -> bool {
    matches!(report.verdict, Verdict::Optimal | Verdict::Suboptimal | Verdict::Solved)
}

fn is_failure(report: &Report) -> bool {
    matches!(report.verdict, Verdict::Unsolved | Verdict::Illegal)
}

/// Whether the run begins with a whole shortest solution.
fn starts_with_solution(report: &Report) -> bool {
    let right_moves = report.first_wasted_move.map_or(report.moves, |wasted| wasted - 1);
    report.minimum == Some(right_moves.into())
}

/// Whether the file holds moves, as if it were output.
fn is_transcript(file: &UploadEntry) -> bool {
    let reports = file.contents.read(|bytes| check(Input::stream(bytes), &Options::default()));
    reports
        .is_ok_and(|all| all.iter().any(|it| it.passed || (it.moves > 0 && it.skipped_lines == 0)))
}
