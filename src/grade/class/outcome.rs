//! Runs a student's program, and doubts a failure that may come from how it was run.

use super::candidates::is_code;
use super::file::StudentFile;
use super::program::Program;
use crate::check::execution::SizedExecution;
use crate::check::{Error, Input, Options, Report, check};
use crate::input::extension::extension;
use crate::program::doubts::{doubts, has_moves, is_failure, is_solution};
use crate::program::{Executions, Exit, Workspace};
use crate::remedy::Obstacle;

/// What came of running a program.
#[derive(Debug)]
pub struct Outcome {
    pub executions: Executions,
    /// One for each size.
    pub reports: Vec<Report>,
    /// For each size, why its failure may be unfair.
    pub doubts: Vec<Option<Obstacle>>,
    /// Whether it passed only when it was given more than the command gives.
    pub needed_more_input: bool,
    pub evidence: CommandEvidence,
}

/// What one program shows of whether its command works.
#[derive(Clone, Debug)]
pub struct CommandEvidence {
    /// The words of the commands, and the file's extension.
    pub command: (Vec<String>, String),
    /// Whether the program printed moves that depend on the size.
    pub is_working: bool,
    /// Whether its failure points to the program itself.
    pub is_own_failure: bool,
}

impl Outcome {
    /// Runs the program in an empty workspace.
    pub fn of(
        program: &Program,
        options: &Options,
        workspace: &dyn Workspace,
    ) -> Result<Self, Error> {
        let (commands, mut second) = (program.commands, None);
        let judge = |executions| Self::new(program, executions, options);
        let mut outcome;
        if commands.is_auto() {
            let (main, others) = program.sources()?;
            outcome =
                judge(commands.execute_source(&main, &others, &mut options.clone(), workspace)?)?;
        } else {
            let file = program.copy_to(workspace)?;
            outcome = judge(commands.execute(options, Some(&file), workspace)?)?;
            if !outcome.solves_all()
                && !outcome.any(|ran| ran.is_build || ran.execution.exit.was_stopped())
                && let Ok(executions) = commands.execute_with_more_input(options, &file, workspace)
            {
                let again = judge(executions)?;
                if again.solves_all() {
                    return Ok(Self { needed_more_input: true, ..again });
                }
                second = Some(again.executions);
            }
        }
        if !outcome.solves_all() && !outcome.any(|ran| ran.repair.is_some()) {
            let Self { executions, reports, .. } = &outcome;
            outcome.doubts = match outcome.doubt_of_file(program) {
                Some(why) => reports.iter().map(|it| is_failure(it).then(|| why.clone())).collect(),
                None => doubts(executions, reports, second.as_ref(), options)?,
            };
        }
        Ok(outcome)
    }

    fn new(program: &Program, executions: Executions, options: &Options) -> Result<Self, Error> {
        let (reports, runs) = (check(&executions, options)?, &executions.0);
        let is_repaired = runs.iter().any(|ran| ran.repair.is_some());
        let has_moves = reports.iter().any(has_moves);
        let ending = format!(".{}", extension(program.main.name()));
        let points_to_source = |SizedExecution { execution, .. }: &SizedExecution| {
            matches!(execution.exit, Exit::Signal(_)) || execution.errors.contains(&ending)
        };
        let follows_size = has_moves && runs.iter().all(|ran| ran.ignored_size.is_none());
        let evidence = CommandEvidence {
            is_working: is_repaired || follows_size,
            is_own_failure: is_repaired || has_moves || runs.iter().any(points_to_source),
            command: (program.commands.inner_words(), ending),
        };
        Ok(Self { executions, reports, doubts: vec![], needed_more_input: false, evidence })
    }

    fn solves_all(&self) -> bool {
        self.reports.iter().all(is_solution)
    }

    fn any(&self, test: impl Fn(&SizedExecution) -> bool) -> bool {
        self.executions.0.iter().any(test)
    }

    /// If no move was printed, why the file may not be the whole program, or none at all.
    fn doubt_of_file(&self, &Program { main, files, .. }: &Program) -> Option<Obstacle> {
        if self.reports.iter().any(has_moves) {
            return None;
        }
        // A build may well fail for want of the student's other source files.
        let is_unbuilt =
            self.any(|ran| ran.is_build || ran.execution.errors.contains("compilation failed"));
        let name = main.original_name();
        let is_other = |file: &&StudentFile| match is_unbuilt {
            true => file.path != main.path,
            false => extension(file.name()) != extension(name),
        };
        if let Some(other) = files.iter().filter(is_other).find(|file| is_code(file.name())) {
            let other = other.original_name();
            return Some(format!("{name} prints no move, but the work may need {other}").into());
        }
        let is_text = !is_code(name) || is_transcript(main);
        is_text.then(|| format!("{name} could not be run, and may be no program").into())
    }
}

/// Whether the file holds moves, as if it were output.
fn is_transcript(file: &StudentFile) -> bool {
    let reports = file.contents.read(|bytes| check(Input::stream(bytes), &Options::default()));
    reports.iter().flatten().any(|it| it.passed || (it.moves > 0 && it.skipped_lines == 0))
}
