//! Runs every `console` block in the README and under docs/, and compares the output.
//!
//! A line `...` stands for any lines. Each page gets a scratch folder with copies of examples/ and
//! fixtures/.
#![cfg(unix)]

use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use tempfile::TempDir;

const NEEDS_TOOLS: &str = "docs/running.md";
const NEEDS_WHEEL: &str = "docs/python.md";

/// Each command in the page's `console` blocks, with the lines under it.
fn commands(page: &str) -> Vec<(String, Vec<&str>)> {
    let mut commands: Vec<(String, Vec<&str>)> = Vec::new();
    for block in page.split("```console\n").skip(1).map(|rest| rest.split("```").next().unwrap()) {
        for line in block.lines() {
            match (line.strip_prefix("$ "), commands.last_mut()) {
                (Some(command), _) => commands.push((command.into(), Vec::new())),
                (None, Some((command, _))) if command.ends_with('\\') => {
                    *command += &format!("\n{line}")
                }
                (None, last) => {
                    last.expect("a console block starts with a command").1.push(line.trim_end())
                }
            }
        }
    }
    commands
}

fn matches(wanted: &[&str], got: &[&str]) -> bool {
    match wanted {
        [] => got.is_empty(),
        ["...", rest @ ..] => (0..=got.len()).any(|skipped| matches(rest, &got[skipped..])),
        [line, rest @ ..] => got.first() == Some(line) && matches(rest, &got[1..]),
    }
}

fn pages() -> Vec<PathBuf> {
    let docs = fs::read_dir("docs").unwrap().map(|entry| entry.unwrap().path());
    docs.filter(|path| path.extension().is_some_and(|kind| kind == "md"))
        .chain(["README.md".into()])
        .collect()
}

fn scratch_folder() -> TempDir {
    let folder = tempfile::tempdir().unwrap();
    let copy = Command::new("cp").args(["-R", "examples", "fixtures"]).arg(folder.path()).status();
    assert!(copy.unwrap().success());
    folder
}

/// A shell command's exit code, and all that it prints.
fn run(command: &str, folder: &TempDir) -> (i32, String) {
    let binaries = Path::new(env!("CARGO_BIN_EXE_hanoi")).parent().unwrap();
    let path = format!("{}:{}", binaries.display(), std::env::var("PATH").unwrap());
    let mut shell = Command::new("sh");
    shell.args(["-c", &format!("exec 2>&1\n{command}")]).env("PATH", path).env("NO_COLOR", "1");
    let output = shell.current_dir(folder.path()).stdin(Stdio::null()).output().unwrap();
    (output.status.code().unwrap(), String::from_utf8(output.stdout).unwrap())
}

#[test]
fn commands_print_what_the_docs_show() {
    compare(
        pages()
            .into_iter()
            .filter(|page| !page.ends_with(NEEDS_TOOLS) && !page.ends_with(NEEDS_WHEEL)),
    );
}

#[test]
#[ignore = "needs python3 and Landlock; .ci/programs runs it"]
fn programs_print_what_the_docs_show() {
    compare([NEEDS_TOOLS.into()]);
}

#[test]
#[ignore = "needs the wheel; .ci/python runs it"]
fn the_study_prints_what_the_docs_show() {
    compare([NEEDS_WHEEL.into()]);
}

fn compare(pages: impl IntoIterator<Item = PathBuf>) {
    let (mut count, mut differences) = (0, String::new());
    for page in pages {
        let (folder, mut earlier) = (scratch_folder(), String::new());
        for (command, wanted) in commands(&fs::read_to_string(&page).unwrap()) {
            let (_, got) = run(&format!("{earlier}{command}"), &folder);
            // A reader types a page's commands into one shell, where each `cd` lasts.
            if command.starts_with("cd ") {
                earlier += &format!("{}\n", command.split("&&").next().unwrap());
            }
            if !matches(&wanted, &got.lines().map(str::trim_end).collect::<Vec<_>>()) {
                differences += &format!("{}: $ {command}\n{got}\n", page.display());
            }
            count += 1;
        }
    }
    assert!(
        count > 0 && differences.is_empty(),
        "of {count} commands, these printed something else:\n{differences}"
    );
}

#[test]
#[ignore = "slow; .ci/run runs it"]
fn slow_the_last_releases_commands_still_work() {
    compare_released("tests/released/commands.md");
}

#[test]
#[ignore = "needs python3 and Landlock; .ci/programs runs it"]
fn the_last_releases_programs_still_run() {
    compare_released("tests/released/running.md");
}

fn compare_released(file: &str) {
    let pages = fs::read_to_string(file).unwrap();
    for page in pages.split("\n## ").skip(1) {
        let folder = scratch_folder();
        fs::copy("tests/released/generate-class", folder.path().join("generate-class")).unwrap();
        for (command, wanted) in commands(page) {
            let (code, printed) = run(&command, &folder);
            let got = format!("{printed}exit {code}");
            let lines: Vec<_> = got.lines().map(str::trim_end).collect();
            assert!(matches(&wanted, &lines), "$ {command}\n{got}");
        }
    }
}

#[test]
fn commands_in_the_readmes_table_work() {
    let (readme, folder) = (fs::read_to_string("README.md").unwrap(), scratch_folder());
    let cells = readme.lines().filter(|line| line.starts_with('|')).flat_map(|row| row.split('`'));
    let commands: Vec<_> = cells.filter(|cell| cell.starts_with("hanoi ")).collect();
    assert!(commands.len() >= 8);
    for command in commands {
        let (code, printed) = run(command, &folder);
        assert_eq!(code, i32::from(command.contains("wrong")), "{command}\n{printed}");
    }
}

#[test]
fn links_lead_to_files_and_the_readme_lists_every_page() {
    let readme = fs::read_to_string("README.md").unwrap();
    for page in pages() {
        let text = fs::read_to_string(&page).unwrap();
        for link in text.split("](").skip(1).filter_map(|rest| rest.split([')', '#']).next()) {
            assert!(
                link.starts_with("https:") || page.with_file_name(link).exists() || link.is_empty(),
                "{}: {link}",
                page.display()
            );
        }
        assert!(
            page.ends_with("README.md") || readme.contains(page.to_str().unwrap()),
            "{}",
            page.display()
        );
    }
}
