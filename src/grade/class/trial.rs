//! Runs a student's program, with heuristics that doubt a failure which may come from how it was
//! run and not from its moves.

use std::io::Read;

use super::choice::{extension, is_code};
use super::entry::UploadEntry;
use super::project::Project;
use crate::check::execution::SizedExecution;
use crate::check::{Checker, Error, Input, Options, Report, Verdict, check};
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
            let is_other_code =
                |it: &&UploadEntry| is_code(it.name()) && extension(it.name()) != extension(name);
            if let Some(other) = project.files.iter().find(is_other_code) {
                let other = other.original_name();
                return Ok(Some(format!("{name} prints no move, and the work may be in {other}")));
            }
            let is_text = !is_code(name) || is_transcript(main, options);
            return Ok(is_text.then(|| format!("{name} could not be run, and may be no program")));
        }
        // With one disk, many a wrong program starts or ends with the right move.
        if self.ignores_size() || self.executions.0.iter().all(|ran| ran.disks < 2) {
            return Ok(None);
        }
        if self.failures().all(goes_on_after_goal) && self.failures().any(|it| it.moves > 1) {
            let cause = "the program prints a right solution and then goes on, perhaps because it \
                asks for another size";
            return Ok(Some(cause.into()));
        }
        Ok(self.demonstration(options)?.map(|line| {
            format!("the output is right from line {line} on, so it may start with a demonstration")
        }))
    }

    /// The line from which the output is a solution for every size, if there is one.
    fn demonstration(&self, options: &Options) -> Result<Option<usize>, Error> {
        if !self.reports.iter().any(is_failure) {
            return Ok(None);
        }
        let starts = self.executions.common_line_ends(LONGEST_DEMONSTRATION)?;
        'starts: for (start, line) in starts.into_iter().zip(2..) {
            let rest = self.executions.without_start(start);
            let mut checker = Checker::new((&rest).into(), options)?;
            while let Some(run) = checker.next_run()? {
                if !is_solution(&run.finish()?) {
                    continue 'starts;
                }
            }
            return Ok(Some(line));
        }
        Ok(None)
    }
}

/// The doubt about one size's failure. `again` is what the program did with more input.
fn doubt(
    ran: &SizedExecution,
    report: &Report,
    again: Option<&SizedExecution>,
) -> Option<Obstacle> {
    let is_on_course = goes_on_after_goal(report)
        || (report.verdict != Verdict::Illegal && report.first_wasted_move.is_none());
    let execution = &ran.execution;
    if is_on_course && execution.exit.was_stopped() {
        let cause = "the program had made no wrong move when it was stopped, so it may only be \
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
fn goes_on_after_goal(report: &Report) -> bool {
    let right_moves = report.first_wasted_move.map_or(report.moves, |wasted| wasted - 1);
    report.minimum == Some(right_moves.into())
}

/// Whether the file holds moves, as if it were output.
fn is_transcript(file: &UploadEntry, options: &Options) -> bool {
    let reports = file.contents.read(|bytes| check(Input::stream(bytes), options));
    reports
        .is_ok_and(|all| all.iter().any(|it| it.passed || (it.moves > 0 && it.skipped_lines == 0)))
}
