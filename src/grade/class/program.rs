//! Runs a copy of a student's program, and doubts a failure that may come from how it was run.

use std::cmp::Reverse;
use std::collections::BTreeSet;
use std::path::{Component, Path};

use super::candidates::is_code;
use super::file::{StudentFile, common_prefix, total_size};
use super::naming::is_from_platform;
use crate::check::execution::SizedExecution;
use crate::check::{Input, Options, Report, check};
use crate::error::{CommandError, Error};
use crate::input::extension::extension;
use crate::program::doubts::{doubts, has_moves, is_failure, is_solution};
use crate::program::{Commands, Executions, Exit, SourceFile, Workspace};
use crate::remedy::Message;

/// The most that one student's files may hold, to be copied.
const MAX_BYTES: u64 = 256 << 20;

/// The file to start, all of the student's files, and how to run and check them.
pub struct Program<'a> {
    pub main: &'a StudentFile,
    pub files: &'a [StudentFile],
    pub commands: &'a Commands,
    pub options: &'a Options,
}

/// What came of running a program.
#[derive(Debug)]
pub struct ProgramResult {
    pub executions: Executions,
    /// One for each size.
    pub reports: Vec<Report>,
    /// For each size, why its failure may be unfair.
    pub doubts: Vec<Option<Message>>,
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

impl ProgramResult {
    fn solves_all(&self) -> bool {
        self.reports.iter().all(is_solution)
    }

    fn any(&self, test: impl Fn(&SizedExecution) -> bool) -> bool {
        self.executions.0.iter().any(test)
    }
}

impl Program<'_> {
    /// Runs it in an empty workspace. If it fails, it is tried again with more input.
    pub fn run(&self, workspace: &dyn Workspace) -> Result<ProgramResult, Error> {
        let Self { commands, options, .. } = *self;
        if commands.is_auto() {
            let (main, others) = self.sources()?;
            let ran = commands.execute_source(&main, &others, &mut options.clone(), workspace)?;
            return self.with_doubts(self.judge(ran)?, None);
        }
        let file = self.copy_to(workspace)?;
        let first = self.judge(commands.execute(options, Some(&file), workspace)?)?;
        let is_final = first.any(|ran| ran.is_build || ran.execution.exit.was_stopped());
        let retry = || commands.execute_with_more_input(options, &file, workspace).ok();
        let second = if first.solves_all() || is_final { None } else { retry() };
        match second.map(|ran| self.judge(ran)).transpose()? {
            Some(second) if second.solves_all() => {
                Ok(ProgramResult { needed_more_input: true, ..second })
            }
            second => self.with_doubts(first, second.as_ref().map(|it| &it.executions)),
        }
    }

    fn judge(&self, executions: Executions) -> Result<ProgramResult, Error> {
        let (reports, runs) = (check(&executions, self.options)?, &executions.0);
        let is_repaired = runs.iter().any(|ran| ran.repair.is_some());
        let has_moves = reports.iter().any(has_moves);
        let ending = format!(".{}", extension(self.main.name()));
        let points_to_source = |SizedExecution { execution, .. }: &SizedExecution| {
            matches!(execution.exit, Exit::Signal(_)) || execution.errors.contains(&ending)
        };
        let follows_size = has_moves && runs.iter().all(|ran| ran.ignored_size.is_none());
        let evidence = CommandEvidence {
            is_working: is_repaired || follows_size,
            is_own_failure: is_repaired || has_moves || runs.iter().any(points_to_source),
            command: (self.commands.inner_words(), ending),
        };
        Ok(ProgramResult {
            executions,
            reports,
            doubts: vec![],
            needed_more_input: false,
            evidence,
        })
    }

    /// `again` is what the program did with more input.
    fn with_doubts(
        &self,
        outcome: ProgramResult,
        again: Option<&Executions>,
    ) -> Result<ProgramResult, Error> {
        let ProgramResult { executions, reports, .. } = &outcome;
        if outcome.solves_all() || outcome.any(|ran| ran.repair.is_some()) {
            return Ok(outcome);
        }
        let is_silent = !reports.iter().any(has_moves);
        let doubts = match is_silent.then(|| self.doubt_of_file(&outcome)).flatten() {
            Some(why) => reports.iter().map(|it| is_failure(it).then(|| why.clone())).collect(),
            None => doubts(executions, reports, again, self.options)?,
        };
        Ok(ProgramResult { doubts, ..outcome })
    }

    /// Why a file that printed no move may not be the whole program, or none at all.
    fn doubt_of_file(&self, outcome: &ProgramResult) -> Option<Message> {
        // A build may well fail for want of the student's other source files.
        let is_unbuilt =
            outcome.any(|ran| ran.is_build || ran.execution.errors.contains("compilation failed"));
        let name = self.main.original_name();
        let is_other = |file: &&StudentFile| match is_unbuilt {
            true => file.path != self.main.path,
            false => extension(file.name()) != extension(name),
        };
        if let Some(other) = self.files.iter().filter(is_other).find(|file| is_code(file.name())) {
            let other = other.original_name();
            return Some(format!("{name} prints no move, but the work may need {other}").into());
        }
        let is_text = !is_code(name) || is_transcript(self.main);
        is_text.then(|| format!("{name} could not be run, and may be no program").into())
    }

    /// Copies the files into an empty workspace, and gives the path of `main` there.
    fn copy_to(&self, workspace: &dyn Workspace) -> Result<String, Error> {
        let files = self.files_by_priority();
        if total_size(files.iter().copied()) > MAX_BYTES {
            return Err(CommandError::TooLarge(MAX_BYTES).into());
        }
        let mut paths = Vec::from_iter(files.iter().map(|file| own_path(file)));
        let shared = common_prefix(paths.iter().map(|parts| &parts[..parts.len() - 1]));
        paths.iter_mut().for_each(|parts| drop(parts.drain(..shared)));
        if self.commands.has("{file}") {
            rename_for_shell(&mut paths);
        }
        let mut taken = BTreeSet::new();
        for (index, (file, parts)) in files.iter().zip(&paths).enumerate() {
            // A second upload, such as `hanoi-1.py`, is still imported and run by its first name.
            let first_name = file.name_before_renaming();
            let alias = [&parts[..parts.len() - 1], &[inside_only(&first_name)]].concat();
            let alias = (first_name != file.original_name()).then_some(&alias);
            let names = [parts].into_iter().chain(alias).map(|parts| parts.join("/"));
            for name in names.filter(|name| taken.insert(name.clone())) {
                let copied = file.contents.read(|it| Ok(workspace.add_file(&name, it)?));
                // The program may need the file, unless it is no file at all.
                if index == 0 || file.contents.size() > 0 {
                    copied?;
                }
            }
        }
        Ok(format!("./{}", paths[0].join("/")))
    }

    /// The source in `main`, and that in the other files that it could use.
    fn sources(&self) -> Result<(SourceFile, Vec<SourceFile>), Error> {
        let main = self.main;
        let read = |file: &StudentFile, name: &str| {
            file.contents.read(|it| Ok(SourceFile::read(name, it)?))
        };
        let (mut others, mut names) = (Vec::new(), BTreeSet::from([main.name_before_renaming()]));
        for file in self.files_by_priority().into_iter().take(SourceFile::MOST_BESIDE) {
            let name = file.name_before_renaming();
            let may_belong = SourceFile::may_belong_to(&name, main.original_name());
            if may_belong && names.insert(name.clone()) {
                others.push(read(file, &name)?);
            }
        }
        Ok((read(main, main.original_name())?, others))
    }

    /// `main`, and then the others from the latest upload on. Of two with one name, the first counts.
    fn files_by_priority(&self) -> Vec<&StudentFile> {
        let mut files = vec![self.main];
        if self.files.iter().any(|file| file.path == self.main.path) {
            files.extend(self.files.iter().filter(|file| file.path != self.main.path));
        }
        files[1..].sort_by_key(|&file| Reverse((&file.label.attempt, file.label.upload)));
        files
    }
}

/// Whether the file holds moves, as if it were output.
fn is_transcript(file: &StudentFile) -> bool {
    let reports = file.contents.read(|bytes| check(Input::stream(bytes), &Options::default()));
    reports.iter().flatten().any(|it| it.passed || (it.moves > 0 && it.skipped_lines == 0))
}

/// The file's path from the student's own folder, under the name that they gave it.
fn own_path(file: &StudentFile) -> Vec<String> {
    let folders = file.folders();
    let inside = folders.iter().position(|part| is_from_platform(part)).map_or(0, |at| at + 1);
    // Java wants the class's name.
    let is_java = file.name().ends_with(".java");
    let name = if is_java { file.name_before_renaming() } else { file.original_name().into() };
    folders[inside..].iter().chain([&name]).map(|part| inside_only(part)).collect()
}

/// A part of a path, unless it could lead elsewhere, as `..` and `C:` do.
fn inside_only(part: &str) -> String {
    let is_a_name =
        matches!(Vec::from_iter(Path::new(part).components())[..], [Component::Normal(_)]);
    if is_a_name && !part.contains('\0') { part.into() } else { "_".into() }
}

/// Renames the first file and its folders, so that its path means nothing to a shell: the command
/// may well start one.
fn rename_for_shell(paths: &mut [Vec<String>]) {
    let is_plain = |c: char| c.is_alphanumeric() || "._-".contains(c);
    let main = paths[0].clone();
    for parts in paths {
        for (part, _) in parts.iter_mut().zip(&main).take_while(|(part, main)| part == main) {
            *part = part.replace(|c| !is_plain(c), "_");
        }
    }
}
