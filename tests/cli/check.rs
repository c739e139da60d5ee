//! `hanoi check` and `hanoi convert`, as commands.

use std::fs;
use std::io::Write;
use std::process::{Command, Stdio};

use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::RngSeed;
use serde_json::Value;

use crate::binary::{assert_refused, command, outcome, printed};

const STYLES: [&str; 6] = ["arrow", "numbered", "sentence", "pairs", "triples", "json"];

/// The exit code, standard output and standard error of a command that is given this input.
fn fed(mut command: Command, input: impl AsRef<[u8]>) -> (i32, String, String) {
    let mut file = tempfile::tempfile().unwrap();
    file.write_all(input.as_ref()).unwrap();
    std::io::Seek::rewind(&mut file).unwrap();
    outcome(command.stdin(file))
}

fn summary(json: &str) -> String {
    let report: Value = serde_json::from_str(json).unwrap();
    let mut summary = format!("{} {}", report["verdict"].as_str().unwrap(), report["moves"]);
    summary.extend(report["fault"]["kind"].as_str().map(|kind| format!(" {kind}")));
    summary.extend(report["fault"]["line"].as_u64().map(|line| format!("@{line}")));
    summary
}

/// These verdicts were not made by the solver, and `hanoi fixtures` never touches them.
#[test]
fn wrong_transcripts_get_their_verdicts() {
    let verdicts = fs::read_to_string("tests/wrong/verdicts.tsv").unwrap();
    assert_eq!(verdicts.lines().count() + 1, fs::read_dir("tests/wrong").unwrap().count());
    let mut shown = String::new();
    for line in verdicts.lines() {
        let mut cells = line.split('\t');
        let (file, wanted, flags) =
            (cells.next().unwrap(), cells.next().unwrap(), cells.next().unwrap_or(""));
        let args = format!("check tests/wrong/{file} {flags}");
        let (code, json, _) = outcome(&mut command(&format!("{args} --json")));
        assert_eq!(
            (summary(&json).as_str(), code),
            (wanted, if wanted.starts_with("unreadable") { 2 } else { 1 })
        );
        shown += &format!("$ hanoi {}\n{}{json}\n", args.trim(), outcome(&mut command(&args)).1);
    }
    insta::assert_snapshot!(shown);
}

#[test]
fn bad_input_is_refused_with_its_cause() {
    assert_refused("check tests", "it is a folder");
    assert_refused("check no-such-file", "cannot read no-such-file");
    assert_refused("check -n 10001", "10000 disks");
    assert_refused("check -n 99999999999999999999999", "10000 disks");
    assert_refused("check -n -1", "whole number");
    assert_refused("check -n 3 -k 2", "3 to 1000 pegs");
    assert_refused("check --pattern {from}", "needs {to}");
    assert_refused("check --pattern {form}", "{form} is not one of");
    for (input, wanted) in [
        (&b""[..], "unreadable 0 no-moves"),
        (b"A -->", "unreadable 0 no-moves"),
        (b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR", "unreadable 0 unsupported-file"),
        (b"\x01\0\x02\0\xff\xfe\0\0", "unreadable 0 unsupported-file"),
        (b"\x1f\x8b\x08\0\0\0\0\0\0\x03\x01", "unreadable 0 unsupported-file"),
    ] {
        let (code, json, errors) = fed(command("check -n 3 --json"), input);
        assert_eq!((code, summary(&json).as_str(), errors.as_str()), (2, wanted, ""));
    }
}

#[test]
fn colour_is_for_terminals_and_a_transcripts_codes_never_get_through() {
    let hostile = "\x1b]0;title\x07A --> B\n\x1b[2J\x08\u{202e}A --> B \x1b]8;;\u{9b}\nB --> C\n\x1bPbanner\x07\n";
    let with = |variables: &[(&str, &str)]| {
        let mut command = command("check -n 2 --explain");
        command.env_remove("NO_COLOR").env_remove("CLICOLOR_FORCE").envs(variables.iter().copied());
        fed(command, hostile).1
    };
    let is_tame =
        |text: &str| !text.contains(|c: char| (c.is_control() && c != '\n') || c == '\u{202e}');
    let coloured = with(&[("CLICOLOR_FORCE", "1")]);
    assert!(is_tame(&with(&[])));
    assert!(is_tame(&with(&[("CLICOLOR_FORCE", "1"), ("NO_COLOR", "1")])));
    assert!(
        coloured.contains("\x1b[1m")
            && !coloured.contains("\x1b]")
            && !coloured.contains("\x1b[2J")
    );
}

#[test]
fn a_closed_pipe_does_not_turn_a_failure_into_a_pass() {
    let (reader, writer) = std::io::pipe().unwrap();
    drop(reader);
    let output =
        command("check examples/wrong.txt").stdout(writer).stderr(Stdio::piped()).output().unwrap();
    assert_eq!((output.status.code(), output.stderr.len()), (Some(1), 0));
}

#[test]
fn convert_writes_what_solve_would() {
    let source = printed("solve -n 5 -k 4 --style sentence --labels left,up,down,right");
    for style in STYLES {
        let (code, converted, _) =
            fed(command(&format!("convert --style {style} --header --total")), &source);
        let solved = printed(&format!("solve -n 5 -k 4 --style {style} --header --total"));
        // The spares have no order, so only the length and the verdict must be the same.
        assert_eq!((code, converted.len()), (0, solved.len()));
        assert_eq!(summary(&fed(command("check --json"), converted).1), "optimal 13");
        let (_, back, _) = fed(command("convert"), printed(&format!("solve -n 4 --style {style}")));
        assert_eq!(back, printed("solve -n 4"));
    }
}

#[test]
fn convert_never_improves_a_verdict() {
    let (code, converted, report) = fed(command("convert -n 1"), "A --> C\nB --> A\n");
    assert_eq!((code, converted.as_str()), (1, ""));
    assert!(report.starts_with("illegal[empty-peg]"));
    let (_, converted, _) = fed(command("convert --style pairs"), "# hanoi 1 disks=3\nA --> C\n");
    assert_eq!(summary(&fed(command("check --json"), converted).1), "unsolved 1");
    for style in STYLES {
        let (_, converted, _) = fed(
            command(&format!("convert --style {style}")),
            "A -> C\ntotal: 1\nHow many disks?\nA -> B\nA -> C\n",
        );
        let (_, json, _) = fed(command("check --json"), &converted);
        assert_eq!(
            json.lines().map(summary).collect::<Vec<_>>(),
            ["optimal 1", "unsolved 2"],
            "{converted}"
        );
    }
}

#[test]
fn each_command_has_an_example_a_man_page_and_completions() {
    let help = printed("--help");
    let commands = help
        .lines()
        .skip_while(|line| *line != "Commands:")
        .skip(1)
        .take_while(|line| !line.is_empty());
    let names: Vec<_> = commands
        .filter(|line| !line.starts_with("   "))
        .filter_map(|line| line.split_whitespace().next())
        .filter(|name| *name != "help")
        .collect();
    assert!(names.len() >= 13, "{names:?}");
    let folder = tempfile::tempdir().unwrap();
    assert_eq!(outcome(command("man").arg(folder.path())).0, 0);
    let completions = printed("completions bash");
    for name in names {
        let help = printed(&format!("{name} --help"));
        assert!(
            help.split_once("Example")
                .is_some_and(|(_, example)| example.contains(&format!("hanoi {name}"))),
            "{help}"
        );
        assert!(
            folder.path().join(format!("hanoi-{name}.1")).exists() && completions.contains(name)
        );
    }
    assert!(printed("man").contains(".TH hanoi 1"));
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 120, rng_seed: RngSeed::Fixed(5), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn whatever_is_written_reads_back_the_same(
        disks in 0..7_u32,
        rest in select(&[
            "", "-k 4", "-k 7", "-k 30", "--to B", "--from C --to A", "--from @2 --to @3", "--to any", "--rules adjacent",
            "--rules cyclic -k 4", "--labels oak,elm,ash", "--labels T1,T2,T3", "--labels c,b,a", "--labels 甲,乙,丙",
        ][..]),
        style in select(&STYLES[..]),
        framing in select(&["--header", "--header --total", "--total", ""][..]),
    ) {
        let puzzle = format!("-n {disks} {rest}");
        let has_header = framing.contains("header");
        // Pairs and triples number the pegs, whatever their labels.
        prop_assume!(has_header || !rest.contains("labels") || !["pairs", "triples"].contains(&style));
        let text = printed(&format!("solve -q {puzzle} --style {style} {framing}"));
        let flags = if has_header { "" } else { &puzzle };
        let (code, json, _) = fed(command(&format!("check --json --strict {flags}")), &text);
        let count = printed(&format!("count -q {puzzle}"));
        prop_assert_eq!((code, summary(&json)), (0, format!("optimal {}", count.trim())), "{}{}", text, json);
    }
}
