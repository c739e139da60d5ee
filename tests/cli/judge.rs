//! `hanoi judge`, as each contest system calls it.

use std::fs::{self, File};

use tempfile::TempDir;

use crate::binary;

const RIGHT: &str = "3\n1 2\n1 3\n2 3\n";
const LONGER: &str = "4\n1 3\n3 2\n1 3\n2 3\n";

/// The files `in`, `ans` and `out`, and the folder `feedback`.
struct Test(TempDir);

impl Test {
    fn new(input: &str, answer: &str, output: impl AsRef<[u8]>) -> Self {
        let folder = tempfile::tempdir().unwrap();
        for (name, bytes) in
            [("in", input.as_bytes()), ("ans", answer.as_bytes()), ("out", output.as_ref())]
        {
            fs::write(folder.path().join(name), bytes).unwrap();
        }
        fs::create_dir(folder.path().join("feedback")).unwrap();
        Self(folder)
    }

    fn call(&self, args: &str, more: &[&str]) -> (i32, String, String) {
        let stdin = File::open(self.0.path().join("out")).unwrap();
        let mut command = binary::command(&format!("judge {args}"));
        binary::outcome(command.args(more).current_dir(&self.0).stdin(stdin))
    }

    /// testlib's line on standard error, once the other protocols are seen to agree with it.
    fn ruling(&self, flags: &[&str]) -> String {
        let (code, stdout, line) = self.call("testlib in out ans", flags);
        let (word, kattis, cms) = match code {
            0 => ("ok ", 42, (0, "1\n")),
            1 => ("wrong answer ", 43, (0, "0\n")),
            2 => ("wrong output format ", 43, (0, "0\n")),
            3 => ("FAIL ", 3, (3, "")),
            _ => panic!("exit code {code}: {line}"),
        };
        assert!(line.starts_with(word) && stdout.is_empty(), "{line}");
        assert_eq!(self.call("kattis in ans feedback/", flags).0, kattis, "{line}");
        let (code, score, why) = self.call("cms in ans out", flags);
        assert_eq!((code, score.as_str()), cms, "{line}");
        assert!(why.trim_end().bytes().all(|byte| matches!(byte, b' '..=b'~')), "{why}");
        line.trim_end().into()
    }

    fn read(&self, name: &str) -> Option<String> {
        fs::read_to_string(self.0.path().join(name)).ok()
    }
}

#[track_caller]
fn assert_ruling(test: &Test, flags: &[&str], start: &str) {
    let ruling = test.ruling(flags);
    assert!(ruling.starts_with(start), "{ruling}");
}

#[test]
fn output_is_read_strictly() {
    let long_word = "1".repeat(200);
    for (output, ruling) in [
        (RIGHT, "ok solved in 3 moves"),
        ("\u{feff}3 1 2\r\n\r\n1\t3 2 3", "ok"),
        (LONGER, "wrong answer solved in 4 moves, but it can be done in 3"),
        ("2\n1 3\n1 3\n", "wrong answer move 2: disk 2 cannot go on disk 1"),
        ("3\n1 3\n1 2\n3 2\n", "wrong answer the moves do not reach the goal"),
        ("3\n0 1\n0 2\n1 2\n", "wrong answer move 1: there is no peg 0"),
        ("", "wrong output format expected the number of moves, but found nothing"),
        ("3\n", "wrong output format the count is 3, but the moves end at 0"),
        ("4\n1 2\n1 3\n2 3\n", "wrong output format the count is 4"),
        ("2\n1 2\n1 3\n2 3\n", "wrong output format expected the end"),
        ("3\n1 2\n1 3\n2 3\nDone\n", "wrong output format expected the end"),
        ("3\n1 2\n1 3\n2\n", "wrong output format move 3: expected a peg, but found nothing"),
        ("03\n1 2\n1 3\n2 3\n", "wrong output format expected the number"),
        ("3\nA B\nA C\nB C\n", "wrong output format move 1: expected a peg"),
        ("# hanoi 1 disks=1\n1\n1 3\n", "wrong output format"),
        ("3\n\x1b[31m\u{a0}\n", r"wrong output format move 1: expected a peg, but found `\x1b"),
        (&long_word, "wrong output format there is a word of over 100 bytes"),
    ] {
        assert_ruling(&Test::new("2\n", RIGHT, output), &[], ruling);
    }
}

#[test]
fn a_bad_jury_file_or_flag_is_never_the_contestants_fault() {
    for output in [RIGHT, "junk"] {
        for input in ["", "two", "-2", "2 2", "2 3 4", "2.0", "10001", "64"] {
            assert_ruling(&Test::new(input, "", output), &[], "FAIL the input file");
        }
        for answer in [LONGER, "2", "junk", "3\n1 2\n1 3\n", "3\n1 3\n1 3\n1 3\n"] {
            assert_ruling(&Test::new("2", answer, output), &[], "FAIL the answer file");
        }
        for flags in [&["--nonsense"][..], &["-n", "5"], &["--to", "9"], &["--pattern", "{to}"]] {
            assert_ruling(&Test::new("2", RIGHT, output), flags, "FAIL");
        }
    }
    let test = Test::new("2", RIGHT, RIGHT);
    for args in [
        "",
        "other in out ans",
        "testlib in out",
        "testlib in out gone",
        "kattis in ans gone/",
        "testlib in out ans ans",
    ] {
        assert_eq!(test.call(args, &[]).0, 3, "{args}");
    }
    assert_eq!(test.read("ans").unwrap(), RIGHT);
}

#[test]
fn the_jury_may_give_only_a_count_or_nothing() {
    for answer in ["", "\n", "3\n"] {
        assert_ruling(&Test::new("2", answer, RIGHT), &[], "ok");
        assert_ruling(&Test::new("2", answer, LONGER), &[], "wrong answer");
    }
    assert_ruling(&Test::new("0", "0", "0"), &[], "ok");
}

#[test]
fn beyond_the_search_limit_the_jury_sets_the_length() {
    let flags = ["--rules", "cyclic", "--to", "2", "--search-limit", "1"];
    let solution = binary::printed("solve -n 3 -k 4 --rules cyclic --to 2 --style pairs");
    let moves = solution.lines().count() - 1;
    let test = |answer: &str| Test::new("3 4", answer, &solution);
    assert_ruling(&test(&solution), &flags, "ok");
    assert_ruling(&test(""), &flags, "FAIL the minimum is beyond the search limit");
    assert!(test(&(moves + 1).to_string()).ruling(&flags).contains("beats the jury"));
}

#[test]
fn flags_give_the_rest() {
    assert_ruling(&Test::new("2 4", "3\n1 2\n1 4\n2 4", "3\n1 3\n1 4\n3 4"), &[], "ok");
    assert_ruling(&Test::new("2", "", "3\n1 3\n1 2\n3 2"), &["--to", "2"], "ok");
    assert_ruling(&Test::new("2", RIGHT, LONGER), &["--require", "solved"], "ok");
    let flags =
        ["--no-count", "--labels", "A,B,C", "--pattern", "{step}. disk {disk}: {from}->{to}"];
    for (output, ruling) in [
        ("1. disk 1: A->C", "ok"),
        ("1. disk 2: A->C", "wrong answer move 1: disk 1 is on top"),
        ("2. disk 1: A->C", "wrong output format move 1: expected `{step}.`"),
        ("1. Disk 1: A->C", "wrong output format"),
        ("1. disk 1: A->C.", "wrong output format"),
    ] {
        assert_ruling(&Test::new("1", "", output), &flags, ruling);
    }
}

#[test]
fn each_protocol_gets_its_files_and_partial_points() {
    let test = Test::new("2", RIGHT, LONGER);
    let why = "solved in 4 moves, but it can be done in 3";
    assert_eq!(test.call("testlib --testset tests --group 1 in out ans report -appes", &[]).0, 1);
    assert!(
        test.read("report")
            .unwrap()
            .contains(&format!(r#"<result outcome = "wrong-answer">{why}</result>"#))
    );
    let points = (7, String::new(), format!("points 0.75 {why}\n"));
    assert_eq!(test.call("testlib --partial in out ans report", &[]), points);
    assert_eq!(test.read("report").unwrap(), format!("0.75 {why}\n"));
    assert_eq!(test.call("cms --partial in ans out", &[]).1, "0.75\n");

    assert_eq!(test.call("kattis in ans feedback/ --require solved", &[]).0, 42);
    assert_eq!(test.read("feedback/judgemessage.txt").unwrap(), "solved in 4 moves\n");
    assert_eq!(test.read("feedback/score.txt"), None);
    assert_eq!(test.call("kattis in ans feedback/ --partial", &[]).0, 42);
    assert_eq!(test.read("feedback/score.txt").unwrap(), "0.75\n");
}

#[test]
fn help_lists_the_flags() {
    assert!(binary::printed("judge --help").contains("--no-count"));
}
