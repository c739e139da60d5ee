//! Runs a student's program, and doubts a failure that may come from how it was run.

use super::choice::{extension, is_code};
use super::entry::UploadEntry;
use super::project::Project;
use crate::check::execution::SizedExecution;
use crate::check::{Error, Input, Options, Report, check};
use crate::program::doubts::{doubts, has_moves, is_failure, is_solution};
use crate::program::{Executions, Exit, Workspace};
use crate::remedy::Obstacle;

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
        let (commands, mut second) = (&project.commands, None);
        let mut trial;
        if commands.is_auto() {
            let (source, others) = project.sources(main)?;
            let executions =
                commands.execute_source(&source, &others, &mut options.clone(), workspace)?;
            trial = Self::new(executions, options)?;
        } else {
            let file = project.copy(main, workspace)?;
            trial = Self::new(commands.execute(options, Some(&file), workspace)?, options)?;
            let has_ended =
                |ran: &SizedExecution| !ran.is_build && !ran.execution.exit.was_stopped();
            if !trial.solves_all()
                && trial.executions.0.iter().all(has_ended)
                && let Ok(executions) = commands.execute_with_more_input(options, &file, workspace)
            {
                let again = Self::new(executions, options)?;
                if again.solves_all() {
                    return Ok(Self { needed_more_input: true, ..again });
                }
                second = Some(again.executions);
            }
        }
        if !trial.solves_all() && !trial.is_repaired() {
            trial.doubts = match trial.doubt_of_file(project, main) {
                Some(why) => trial
                    .reports
                    .iter()
                    .map(|it| is_failure(it).then(|| why.as_str().into()))
                    .collect(),
                None => doubts(&trial.executions, &trial.reports, second.as_ref(), options)?,
            };
        }
        Ok(trial)
    }

    fn new(executions: Executions, options: &Options) -> Result<Self, Error> {
        let reports = check(&executions, options)?;
        Ok(Self { executions, reports, doubts: Vec::new(), needed_more_input: false })
    }

    fn solves_all(&self) -> bool {
        self.reports.iter().all(is_solution)
    }

    fn is_repaired(&self) -> bool {
        self.executions.0.iter().any(|ran| ran.repair.is_some())
    }

    /// Whether it prints moves, or would with a small repair.
    fn has_moves(&self) -> bool {
        self.is_repaired() || self.reports.iter().any(has_moves)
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
            is_working: self.is_repaired() || (self.has_moves() && !self.ignores_size()),
            is_own_failure: self.has_moves() || self.executions.0.iter().any(points_to_source),
            group: (project.commands.inner_words(), ending),
        }
    }

    /// If no move was printed, why the file may not be the whole program, or none at all.
    fn doubt_of_file(&self, project: &Project, main: &UploadEntry) -> Option<String> {
        if self.has_moves() {
            return None;
        }
        // A build may well fail for want of the student's other source files.
        let name = main.original_name();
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
            return Some(format!(
                "{name} prints no move, but the work may need {}",
                other.original_name()
            ));
        }
        let is_text = !is_code(name) || is_transcript(main);
        is_text.then(|| format!("{name} could not be run, and may be no program"))
    }
}

/// Whether the file holds moves, as if it were output.
fn is_transcript(file: &UploadEntry) -> bool {
    let reports = file.contents.read(|bytes| check(Input::stream(bytes), &Options::default()));
    reports
        .is_ok_and(|all| all.iter().any(|it| it.passed || (it.moves > 0 && it.skipped_lines == 0)))
}
