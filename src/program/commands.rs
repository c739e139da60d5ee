//! Builds a program, and runs it for each size.

use std::io::{ErrorKind, Read};
use std::ops::RangeInclusive;
use std::path::Path;
use std::time::Duration;

use num_traits::ToPrimitive;

use super::language::extensions_of_tool;
use super::{CommandLine, Execution, Executions, Exit, Launch, Workspace};
use crate::check::Options;
use crate::check::execution::SizedExecution;
use crate::error::{CommandError, Error};
use crate::input::extension::is_source;
use crate::kernel::{MIN_PEGS, Rules};
use crate::placeholders::filled;
use crate::setup::{LabelCounts, Setup};
use crate::solve::formula_minimum;
use crate::text::printable;

/// A build may take this many times as long as a run.
const BUILD_TIMEOUTS: u32 = 6;
/// How much a build may print, and how much of that is searched for its error.
const BUILD_OUTPUT: u64 = 16 << 20;
const BUILD_ERRORS: u64 = 64 << 10;
/// The default limit on output is a base, plus an amount for each move, up to a maximum.
const OUTPUT_AT_LEAST: u64 = 1 << 20;
const OUTPUT_A_MOVE: u64 = 4 << 10;
const OUTPUT_AT_MOST: u64 = 1 << 30;
/// How many questions are answered for a program that may want more input.
const MORE_ANSWERS: usize = 4;
/// A shell exits with 128 and the signal's number when its command is killed.
const SIGNAL_CODES: RangeInclusive<i32> = 129..=159;

/// How to build and run a program. In the commands, `{n}` and `{k}` stand for the numbers of disks
/// and pegs, `{file}` for the source file, and `{dir}` for the workspace.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Commands {
    /// Runs once for each size. Without `{n}`, it gets the size as a line of input.
    /// [`CommandLine::auto`] is for [`Commands::execute_source`].
    pub run: CommandLine,
    /// With `auto`, an expression to judge in place of the program's own top-level code.
    pub call: Option<String>,
    /// Runs once before that or, if it has `{n}`, once for each size.
    pub build: Option<CommandLine>,
    /// How long a run may take.
    pub timeout: Duration,
    /// How many bytes a run may print, in place of a limit that depends on its size.
    pub max_output: Option<u64>,
}

impl Commands {
    /// Runs this command, without a build, for ten seconds at most.
    pub fn new(run: CommandLine) -> Self {
        Self { run, call: None, build: None, timeout: Duration::from_secs(10), max_output: None }
    }

    /// Whether the command is `auto`, which works out from each source file how to run it.
    pub fn is_auto(&self) -> bool {
        self.run == CommandLine::auto()
    }

    /// Runs the program for each size that the options list. `file` is what `{file}` stands for.
    ///
    /// # Errors
    ///
    /// If the options make no sense or give no size, or a command cannot be started. A program that
    /// fails is no error: its reports will say so.
    pub fn execute(
        &self,
        options: &Options,
        file: Option<&str>,
        workspace: &dyn Workspace,
    ) -> Result<Executions, Error> {
        self.execute_with(if self.run.has("{n}") { "" } else { "{n}\n" }, options, file, workspace)
    }

    /// Runs a program again that has been built, and gives it the size in every way: as an
    /// argument, and as the answer to each of its questions.
    pub(crate) fn execute_with_more_input(
        &self,
        options: &Options,
        file: &str,
        workspace: &dyn Workspace,
    ) -> Result<Executions, Error> {
        let build = self.build.clone().filter(|build| build.has("{n}"));
        let commands = Self { run: self.run.with_size(), build, ..self.clone() };
        commands.execute_with(&"{n}\n".repeat(MORE_ANSWERS), options, Some(file), workspace)
    }

    /// The program's standard input is `input`, with the size for `{n}`.
    pub(super) fn execute_with(
        &self,
        input: &str,
        options: &Options,
        file: Option<&str>,
        workspace: &dyn Workspace,
    ) -> Result<Executions, Error> {
        options.validate()?;
        let (sizes, rules) = (options.setup.sizes(), options.setup.rules);
        if sizes.is_empty() {
            return Err(CommandError::MissingSize.into());
        }
        if file.is_none() && self.has("{file}") {
            return Err(CommandError::MissingFile.into());
        }
        let pegs = options.setup.stated_pegs(&LabelCounts::default())?.unwrap_or(MIN_PEGS);

        let (mut all, mut failed_build) = (Vec::new(), None);
        for disks in sizes {
            let values = [
                ("{n}", disks.to_string()),
                ("{k}", pegs.to_string()),
                ("{file}", file.unwrap_or_default().into()),
                ("{dir}", workspace.path()),
            ];
            if let Some(line) = self.build.as_ref().filter(|it| all.is_empty() || it.has("{n}")) {
                let timeout = self.timeout.saturating_mul(BUILD_TIMEOUTS);
                failed_build = build(&line.launch(&values, timeout, BUILD_OUTPUT), workspace)?;
            }
            let usual = usual_output_limit(disks, rules);
            let max_output = self.max_output.unwrap_or(usual.min(OUTPUT_AT_MOST));
            let mut launch = self.run.launch(&values, self.timeout, max_output);
            launch.input = filled(input, &values);
            let execution = match &failed_build {
                Some(build) => build.clone(),
                None => start(&launch, workspace)?.without_cut_line()?,
            };
            let mut ran = SizedExecution::new(disks, execution);
            (ran.is_build, ran.is_cap_tight) = (failed_build.is_some(), max_output < usual);
            all.push(ran);
        }
        if prints_one_answer(&all)? {
            let how = if self.has("{n}") { "in its command" } else { "on standard input" };
            all.iter_mut().for_each(|ran| ran.ignored_size = Some(how));
        }
        Ok(Executions(all))
    }

    /// The build's words, and then the run's. A script, as in `sh -c '...'`, is followed by the
    /// words inside it.
    pub(crate) fn inner_words(&self) -> Vec<String> {
        let mut all = Vec::new();
        for word in self.build.iter().chain([&self.run]).flat_map(|line| &line.0) {
            let inner = shell_words::split(&word.replace([';', '&', '|', '<', '>', '(', ')'], " "));
            all.push(word.clone());
            all.extend(inner.into_iter().flatten().filter(|it| it != word));
        }
        all
    }

    pub(crate) fn has(&self, placeholder: &str) -> bool {
        self.build.iter().chain([&self.run]).any(|line| line.has(placeholder))
    }

    /// Whether the commands run whichever source file they are given.
    pub(crate) fn takes_file(&self) -> bool {
        self.is_auto() || self.has("{file}")
    }

    /// The extensions that `{file}` may have, if the commands name a tool that says so.
    pub(crate) fn extensions(&self) -> Option<&'static [&'static str]> {
        let words = self.inner_words();
        let tool = words.iter().position(|word| extensions_of_tool(word).is_some())?;
        // In `python3 /course/harness.py {file}` the tool is the harness's.
        let is_harness = |word: &String| is_source(word) && Path::new(word).is_absolute();
        let runs_harness = self.build.is_none() && words.get(tool + 1).is_some_and(is_harness);
        if runs_harness { None } else { extensions_of_tool(&words[tool]) }
    }
}

/// Builds the program, and gives the execution if that fails.
fn build(launch: &Launch, workspace: &dyn Workspace) -> Result<Option<Execution>, Error> {
    let mut build = start(launch, workspace)?;
    if build.exit == Exit::SUCCESS {
        return Ok(None);
    }
    // Some compilers complain on standard output.
    if build.errors.trim().is_empty() {
        let mut printed = Vec::new();
        build.output()?.take(BUILD_ERRORS).read_to_end(&mut printed)?;
        build.errors = String::from_utf8_lossy(&printed).into_owned();
    }
    Ok(Some(build))
}

/// Enough bytes for a wordy solution. It is for three pegs, since a program may well use no more.
fn usual_output_limit(disks: u32, rules: Option<Rules>) -> u64 {
    let setup = Setup { disks: vec![disks], rules, ..Setup::default() };
    let moves = setup.puzzle().ok().and_then(|puzzle| formula_minimum(&puzzle)?.moves.to_u64());
    moves.unwrap_or(u64::MAX).saturating_mul(OUTPUT_A_MOVE).saturating_add(OUTPUT_AT_LEAST)
}

fn start(launch: &Launch, workspace: &dyn Workspace) -> Result<Execution, Error> {
    let (program, remedy) = (printable(&launch.program), None);
    let unstartable = |why: &str| Error::Unstartable { program, reason: printable(why), remedy };
    let mut execution = match workspace.launch(launch) {
        Err(error) if error.kind() != ErrorKind::QuotaExceeded => {
            return Err(unstartable(&error.to_string()));
        }
        execution => execution?,
    };
    let Exit::Code(code @ 1..) = execution.exit else { return Ok(execution) };
    // A tool is an interpreter or a wrapper, as opposed to the student's own executable.
    let is_own = launch.program.starts_with("./") || launch.program.starts_with(&workspace.path());
    let tool = Path::new(&launch.program).file_name().filter(|_| !is_own);
    let tool = tool.map(|name| format!("{}: ", name.display()));
    let is_tools = |line: &str| tool.as_ref().is_some_and(|tool| line.starts_with(tool));
    if tool.is_some() && SIGNAL_CODES.contains(&code) {
        // The program did start. The shell's own remark has a process id, which differs each time.
        let errors = execution.errors.split_inclusive('\n').filter(|line| !is_tools(line));
        (execution.exit, execution.errors) = (Exit::Signal(code - 128), errors.collect());
    } else if execution.is_silent()? {
        // A tool that never got to the program starts its error with its own name, or names a
        // source file that is not there. Bubblewrap's name may show through a wrapper.
        let is_absent = |word: &&String| is_source(word) && !workspace.has_file(word);
        let absent = Vec::from_iter(launch.arguments.iter().filter(is_absent));
        let is_sign =
            |line: &&str| line.starts_with("bwrap: ") || absent.iter().any(|it| line.contains(*it));
        let first = execution.errors.lines().next().filter(|line| is_tools(line));
        if let Some(line) = first.or(execution.errors.lines().find(is_sign)) {
            return Err(unstartable(line));
        }
    }
    Ok(execution)
}

/// Whether the program ran to its end for several sizes, and printed the same for all.
fn prints_one_answer(all: &[SizedExecution]) -> Result<bool, Error> {
    let has_ended = |ran: &SizedExecution| !ran.is_build && !ran.execution.exit.was_stopped();
    if all.iter().all(|ran| ran.disks == all[0].disks) || !all.iter().all(has_ended) {
        return Ok(false);
    }
    for other in &all[1..] {
        if !all[0].execution.has_same_output(&other.execution)? {
            return Ok(false);
        }
    }
    Ok(true)
}
