//! `hanoi judge`

use std::ffi::OsString;
use std::fs::{self, File};
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};

use clap::{Parser, ValueEnum};

use super::exit::CommandResult;
use super::flags::{PuzzleFlags, RequireFlag, SearchFlags};
use crate::Options;
use crate::grade::contest::{InputFormat, MoveFormat, Problem, Reply, Ruling, Scoring};

const USAGE: &str = "\
hanoi judge testlib [OPTIONS] INPUT OUTPUT ANSWER [REPORT [-appes]]
       hanoi judge kattis INPUT ANSWER FEEDBACK_DIR [OPTIONS] < OUTPUT
       hanoi judge cms [OPTIONS] INPUT ANSWER OUTPUT [KIND]
       hanoi judge ejudge [OPTIONS] INPUT OUTPUT [ANSWER] [INFO]";
const EXAMPLE: &str = "Example:\n  hanoi judge testlib 1.in contestant.out 1.ans";

// The arguments are taken raw: clap would exit with 2 for a bad flag, which testlib reads as the
// contestant's mistake.
/// Act as a contest's checker, for testlib, Kattis, CMS or ejudge
#[derive(clap::Args)]
#[command(disable_help_flag = true, override_usage = USAGE, after_help = EXAMPLE)]
pub struct JudgeArgs {
    /// The protocol, its files, and the options that `hanoi judge --help` lists
    #[arg(trailing_var_arg = true, allow_hyphen_values = true)]
    args: Vec<OsString>,
}

/// Act as a contest's checker, for testlib, Kattis, CMS or ejudge
///
/// INPUT holds `n` or `n k`. OUTPUT must be the number of moves, then moves such as `1 3`, and
/// nothing else. ANSWER is the jury's solution, its number of moves alone, or empty. A bad flag or
/// jury file exits with 3.
#[derive(Parser)]
#[command(name = "hanoi judge", no_binary_name = true, max_term_width = 100)]
#[command(override_usage = USAGE, after_help = EXAMPLE)]
#[command(mut_arg("disks", |it| it.hide(true)))]
struct Invocation {
    /// The system that calls the checker
    protocol: Protocol,
    /// The files, in that system's order
    files: Vec<PathBuf>,
    /// A move's exact text, with {from}, {to}, {disk} and {step}
    #[arg(long, default_value = "{from} {to}", allow_hyphen_values = true)]
    pattern: MoveFormat,
    /// The output does not start with the number of moves
    #[arg(long)]
    no_count: bool,
    /// Give a longer solution minimum / moves of the points
    #[arg(long)]
    partial: bool,
    /// Give that share as a whole number of N points, as ejudge needs
    #[arg(long, value_name = "N", requires = "partial", value_parser = clap::value_parser!(u32).range(1..))]
    points: Option<u32>,
    /// Which of Kattis's formats the package has, and so which file takes the share
    #[arg(long, value_name = "FORMAT", default_value = "legacy")]
    package_format: PackageFormat,
    /// The input starts with the number of tests, and the outputs follow one another
    #[arg(long)]
    tests: bool,
    /// What a test's input holds, of n, k, labels, from, to, start and goal [default: `n` or `n k`]
    ///
    /// A position is each disk's peg, smallest disk first. `start:largest-first` turns that round,
    /// and `start:stacks` is each peg's number of disks and then those, bottom first.
    #[arg(long, value_name = "FIELDS")]
    input: Option<InputFormat>,
    /// With more than N disks, the output is the minimum alone
    #[arg(long, value_name = "N", conflicts_with = "no_count")]
    count_only_above: Option<u32>,
    // testlib passes these two.
    #[arg(long, hide = true)]
    testset: Option<OsString>,
    #[arg(long, hide = true)]
    group: Option<OsString>,
    #[command(flatten)]
    pass: RequireFlag,
    #[command(flatten)]
    puzzle: PuzzleFlags,
    #[command(flatten)]
    search: SearchFlags,
}

#[derive(ValueEnum, Clone, Copy, Debug)]
enum Protocol {
    /// Codeforces, Polygon
    Testlib,
    /// Kattis, DOMjudge, problemtools
    Kattis,
    /// The Contest Management System
    Cms,
    /// ejudge
    Ejudge,
}

#[derive(ValueEnum, Clone, Copy, Debug, PartialEq, Eq)]
enum PackageFormat {
    Legacy,
    #[value(name = "2025-09")]
    September2025,
}

/// The files of one call.
struct JudgeFiles<'a> {
    input: &'a Path,
    answer: Option<&'a Path>,
    /// `None` for standard input.
    output: Option<&'a Path>,
    /// testlib's report file, or Kattis's feedback folder.
    report: Option<&'a Path>,
}

pub fn run(JudgeArgs { mut args }: JudgeArgs) -> CommandResult {
    let is_xml = args.extract_if(.., |arg| arg.eq_ignore_ascii_case("-appes")).count() > 0;
    let named = args.iter().find_map(|arg| Protocol::from_str(arg.to_str()?, false).ok());
    let failure = |why: String| {
        named.unwrap_or(Protocol::Testlib).reply(&Ruling::JuryFailure(why.into()), None, false)
    };
    let reply = match Invocation::try_parse_from(&args) {
        Ok(call) => call.answer(is_xml).unwrap_or_else(failure),
        Err(help) if !help.use_stderr() => return Ok(help.print().map(|()| 0)?),
        Err(error) => {
            let text = error.to_string();
            let cause =
                text.trim_start_matches("error: ").lines().take_while(|line| !line.is_empty());
            let cause = cause.map(str::trim).collect::<Vec<_>>().join(" ");
            failure(format!("{cause}; see `hanoi judge --help`"))
        }
    };
    let reply = match io::stdout().write_all(reply.stdout.as_bytes()) {
        Ok(()) => reply,
        Err(error) => failure(format!("cannot write the score: {error}")),
    };
    // The exit code carries the ruling even if nobody reads the reason.
    let _ = io::stderr().write_all(reply.stderr.as_bytes());
    Ok(reply.code)
}

impl Protocol {
    fn files(self, paths: &[PathBuf]) -> Result<JudgeFiles<'_>, &'static str> {
        let paths: Vec<&Path> = paths.iter().map(PathBuf::as_path).collect();
        let is_info = |path: &Path| path.extension().is_some_and(|extension| extension == "inf");
        let (input, answer, output, report) = match (self, &paths[..]) {
            (Self::Testlib, &[.., last]) if is_info(last) => {
                return Err("the last file is ejudge's info file: use `hanoi judge ejudge`");
            }
            (Self::Testlib, &[input, output, answer, ref report @ ..]) if report.len() <= 1 => {
                (input, Some(answer), Some(output), report.first().copied())
            }
            (Self::Testlib, _) => {
                return Err("testlib takes INPUT OUTPUT ANSWER [REPORT [-appes]]");
            }
            (Self::Kattis, &[input, answer, folder]) => (input, Some(answer), None, Some(folder)),
            (Self::Kattis, _) => return Err("kattis takes INPUT ANSWER FEEDBACK_DIR, then flags"),
            // A BatchAndOutput task adds `batch` or `outputonly`.
            (Self::Cms, &[input, answer, output] | &[input, answer, output, _]) => {
                (input, Some(answer), Some(output), None)
            }
            (Self::Cms, _) => return Err("cms takes INPUT ANSWER OUTPUT [KIND]"),
            // The answer comes with `use_corr`, the info file with `use_info`, and two folders with
            // `use_tgz`.
            (Self::Ejudge, &[input, output, ref more @ ..]) if more.len() <= 4 => {
                let answer = more.first().filter(|path| !is_info(path) && !path.is_dir());
                (input, answer.copied(), Some(output), None)
            }
            (Self::Ejudge, _) => return Err("ejudge takes INPUT OUTPUT [ANSWER] [INFO]"),
        };
        Ok(JudgeFiles { input, answer, output, report })
    }

    fn reply(self, ruling: &Ruling, scoring: Option<Scoring>, is_xml: bool) -> Reply {
        match self {
            Self::Testlib => Reply::testlib(ruling, scoring.unwrap_or_default(), is_xml),
            Self::Kattis => Reply::kattis(ruling, scoring),
            Self::Cms => Reply::cms(ruling),
            Self::Ejudge => Reply::ejudge(ruling, scoring),
        }
    }
}

impl JudgeFiles<'_> {
    /// Writes the reply's report or feedback, if the call says where.
    fn leave(&self, reply: &Reply) -> Result<(), String> {
        let Some(place) = self.report else { return Ok(()) };
        let inputs = [Some(self.input), self.answer, self.output];
        let inputs: Vec<_> = inputs.iter().flatten().flat_map(fs::canonicalize).collect();
        let report = reply.report.iter().map(|text| (place.to_owned(), text));
        let feedback = reply.feedback.iter().map(|(name, text)| (place.join(name), text));
        for (path, text) in report.chain(feedback) {
            if fs::canonicalize(&path).is_ok_and(|path| inputs.contains(&path)) {
                return Err(format!("{} is an input: choose another report file", path.display()));
            }
            // In place: a sandbox may allow this file and no other, or name a device.
            fs::write(&path, text)
                .map_err(|why| format!("cannot write {}: {why}", path.display()))?;
        }
        Ok(())
    }
}

impl Invocation {
    /// Judges, and writes the protocol's files.
    fn answer(&self, is_xml: bool) -> Result<Reply, String> {
        let files = self.protocol.files(&self.files)?;
        let ruling = self.rule(&files).unwrap_or_else(|why| Ruling::JuryFailure(why.into()));
        let reply = self.protocol.reply(&ruling, self.scoring()?, is_xml);
        files.leave(&reply)?;
        Ok(reply)
    }

    fn scoring(&self) -> Result<Option<Scoring>, &'static str> {
        Ok(match (self.points, self.protocol) {
            _ if !self.partial => None,
            (Some(_), Protocol::Cms) => return Err("CMS takes a share: leave out --points"),
            (Some(points), _) => Some(Scoring::Points(points)),
            (None, Protocol::Ejudge) => return Err("ejudge takes whole points: add --points N"),
            (None, _) if self.package_format == PackageFormat::September2025 => {
                Some(Scoring::Multiplier)
            }
            (None, _) => Some(Scoring::Share),
        })
    }

    fn rule(&self, files: &JudgeFiles) -> Result<Ruling, String> {
        let (setup, budget) = (self.puzzle.setup(), self.search.budget());
        let problem = Problem {
            options: self.pass.apply(Options { setup, budget, ..Options::default() }),
            format: self.pattern.clone(),
            has_count: !self.no_count,
            is_partial: self.partial,
            input_format: self.input.clone(),
            has_tests: self.tests,
            count_only_above: self.count_only_above,
        };
        let input = open(files.input)?;
        let answer = files.answer.map_or_else(|| Ok(Box::new(io::empty()) as _), open)?;
        Ok(match files.output {
            Some(path) if path.try_exists().is_ok_and(|exists| !exists) => {
                problem.judge_absent(input, answer)
            }
            Some(path) => problem.judge(input, answer, open(path)?),
            None => problem.judge(input, answer, io::stdin().lock()),
        })
    }
}

fn open(path: &Path) -> Result<Box<dyn Read>, String> {
    let file = File::open(path).map_err(|why| format!("cannot read {}: {why}", path.display()))?;
    Ok(Box::new(file))
}
