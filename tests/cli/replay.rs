//! `hanoi replay` off a terminal. The pages' scripts are tested in `browser/`, and the player in
//! `terminal/`.

use std::fs::{self, File};
use std::io::Read;
use std::process::Stdio;

use tempfile::TempDir;

use crate::binary::{command, outcome, printed};

const RIGHT: &str = "A --> B\nA --> C\nB --> C\n";
const LONG: &str = "A --> C\nC --> B\nA --> C\nB --> C\n";
const ILLEGAL: &str = "# two on one\nA --> B\nA --> B\nB --> C\n";
const HALF_A_MOVE: &str = "A --> B\nA -->\nB --> C\n";
/// Right, illegal, right.
const RUNS: &str = "# hanoi 1 disks=1\nA --> C\n# hanoi 1 disks=2\nA --> B\nA --> B\n\
                    # hanoi 1 disks=2\nA --> B\nA --> C\nB --> C\n";

/// A folder that holds a transcript as `moves.txt`.
struct Desk(TempDir);

impl Desk {
    fn with(transcript: &str) -> Self {
        let folder = tempfile::tempdir().unwrap();
        fs::write(folder.path().join("moves.txt"), transcript).unwrap();
        Self(folder)
    }

    fn run(&self, args: &str) -> (i32, String, String) {
        outcome(command(args).current_dir(&self.0))
    }

    fn read(&self, file: &str) -> String {
        fs::read_to_string(self.0.path().join(file)).unwrap()
    }

    /// The exit code and the page.
    fn page(&self, flags: &str) -> (i32, String) {
        (self.run(&format!("replay moves.txt --html page.html {flags}")).0, self.read("page.html"))
    }
}

#[test]
fn boards_stop_at_the_fault_and_the_report_follows() {
    let mut shown = String::new();
    for (transcript, flags) in [
        (RIGHT, "-n 2"),
        (ILLEGAL, "-n 2"),
        (HALF_A_MOVE, "-n 2"),
        ("A --> B\n", "-n 40"),
        ("nothing\n", ""),
    ] {
        let desk = Desk::with(transcript);
        let (_, report, _) = desk.run(&format!("check moves.txt {flags}"));
        let (_, replay, _) = desk.run(&format!("replay moves.txt {flags}"));
        shown += &format!("{transcript:?} {flags}\n{}", replay.strip_suffix(&report).unwrap());
    }
    insta::assert_snapshot!(shown);
}

#[test]
fn the_exit_code_is_that_of_check() {
    for (transcript, flags, code) in [
        (RIGHT, "", 0),
        (LONG, "", 1),
        (LONG, "--require solved", 0),
        (ILLEGAL, "", 1),
        (HALF_A_MOVE, "", 2),
        ("", "", 2),
        (RUNS, "", 1),
    ] {
        let desk = Desk::with(transcript);
        for verb in ["check", "replay", "replay --plain", "replay --html page.html"] {
            let (exit, _, errors) = desk.run(&format!("{verb} moves.txt {flags}"));
            assert_eq!((exit, errors.as_str()), (code, ""), "{verb} {flags}: {transcript:?}");
        }
    }
}

#[test]
fn each_position_is_one_board_of_the_plain_replay() {
    let desk = Desk::with(&printed("solve -n 4 -k 4"));
    let (_, whole, _) = desk.run("replay moves.txt --plain");
    let boards: Vec<_> = whole.split("\n\n").collect();
    for (moves, board) in boards[..=9].iter().enumerate() {
        let shown = desk.run(&format!("replay moves.txt --at {moves}"));
        assert_eq!(shown, (0, format!("{board}\n"), String::new()));
    }
}

#[test]
fn a_position_that_is_never_reached_is_explained() {
    for (transcript, flags, code, cause) in [
        (RIGHT, "--at 4", 2, "moves.txt has 3 moves"),
        (RIGHT, "--at -1", 2, "whole number"),
        (ILLEGAL, "--at 2", 1, "disk 2 cannot go on disk 1"),
        ("nothing\n", "--at 0", 2, "no-moves"),
        (RUNS, "--at 2", 2, "run 1 has 1 move; --run N"),
        (RUNS, "--run 4", 2, "has 3 runs"),
        (RUNS, "--run 9 --html page.html", 2, "has 3 runs"),
    ] {
        let (exit, shown, error) = Desk::with(transcript).run(&format!("replay moves.txt {flags}"));
        assert_eq!((exit, shown.as_str()), (code, ""), "{flags}");
        assert!(error.contains(cause), "{flags}: {error}");
    }
    assert_eq!(Desk::with("B --> C\n").run("replay moves.txt -n 2 --at 0").0, 0);
}

#[test]
fn several_runs() {
    let desk = Desk::with(RUNS);
    let (_, all, _) = desk.run("replay moves.txt");
    let (code, third, _) = desk.run("replay moves.txt --run 3");
    assert!(code == 0 && all.ends_with(&format!("\nrun 3\n{third}")));
    assert!(desk.run("replay moves.txt --run 3 --at 2").1.starts_with("move 2: disk 2"));
    assert!(desk.page("").1.contains("moves.txt, run 2 of 3"));
    let (code, first) = desk.page("--run 1");
    assert!(code == 0 && first.contains("1 move, the proven minimum"));
}

#[test]
fn an_endless_pipe_is_read_no_further_than_needed() {
    for (flags, code) in [("--at 3", 0), ("--plain", 2)] {
        let mut solve = command("solve -n 64").stdout(Stdio::piped()).spawn().unwrap();
        let mut replay = command(&format!("replay -n 64 {flags}"))
            .stdin(solve.stdout.take().unwrap())
            .stdout(Stdio::piped())
            .spawn()
            .unwrap();
        replay.stdout.take().unwrap().read_exact(&mut [0; 20]).unwrap();
        assert_eq!(replay.wait().unwrap().code(), Some(code));
        solve.wait().unwrap();
    }
}

#[test]
fn a_page_is_never_written_over_the_transcript() {
    let desk = Desk::with(RIGHT);
    for args in ["replay moves.txt --html ./moves.txt", "replay --html moves.txt"] {
        let transcript = File::open(desk.0.path().join("moves.txt")).unwrap();
        let (code, ..) = outcome(command(args).current_dir(&desk.0).stdin(transcript));
        assert_eq!((code, desk.read("moves.txt").as_str()), (2, RIGHT), "{args}");
    }
}

#[test]
fn an_unreadable_run_gets_a_page_that_says_why() {
    let (code, page) = Desk::with("nothing\n").page("");
    assert!(code == 2 && page.contains("no line reads as a move") && !page.contains("<script"));
}

#[test]
fn markup_stays_text() {
    let desk = Desk::with("A --> B # </script><img>\nA --> B # </script><img>\n");
    let (code, page) = desk.page("-n 2");
    assert!(code == 1 && page.contains(r"\u003c/script>\u003cimg>") && !page.contains("<img"));
}

#[test]
fn a_page_replaces_an_earlier_page_and_never_a_transcript() {
    let moves = "A --> B\nA --> C\nB --> C\n";
    let html = format!("<html><pre>{moves}</pre></html>");
    let files = [("in.txt", moves), ("keep.txt", moves), ("keep.html", &html), ("empty", "")];
    let desk = crate::desk::Desk::new(&files);
    let code = |args: String| crate::binary::outcome(&mut desk.command(&args)).0;
    for command in ["replay in.txt", "trace -n 2"] {
        for (out, expected) in [("keep.txt", 2), ("keep.html", 2), ("empty", 0), ("page", 0)] {
            assert_eq!(code(format!("{command} --html {out}")), expected, "{command} {out}");
        }
    }
    assert_eq!((desk.text("keep.txt"), desk.text("keep.html")), (moves.into(), html));
}
