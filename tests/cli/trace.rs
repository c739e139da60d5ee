//! `hanoi trace`, as a user runs it.

use crate::binary::{assert_refused, command, outcome, printed, transcript};

#[test]
fn trees() {
    insta::assert_snapshot!(transcript([
        "trace -n 0",
        "trace -n 1",
        "trace -n 3 --labels left,middle,right",
        "trace -n 10 -k 4 --depth 2",
        "trace -n 6 -k 4 --depth 1 --strategy naive",
        "trace -n 64 --depth 0",
        "trace -n 2 --rules adjacent",
        "trace --start AAB --goal BBA",
    ]));
}

#[test]
fn stacks() {
    insta::assert_snapshot!(transcript([
        "trace -n 4 --at 6",
        "trace -n 4 --at 6 --depth 1",
        "trace -n 10 -k 4 --at 49",
        "trace -n 64 --at 9223372036854775808",
    ]));
}

/// `disk 1 from A to C: move 5`, if the line shows a single move.
fn leaf(line: &str) -> Option<&str> {
    line.find("disk ").filter(|_| line.contains(": move ")).map(|start| &line[start..])
}

#[test]
fn leaves_and_stack_tops_are_the_moves_of_solve() {
    for puzzle in ["-n 4", "-n 9 -k 5", "-n 3 --rules cyclic", "--start BCAB --goal CCBA"] {
        let moves: Vec<_> = (printed(&format!("solve --style sentence {puzzle}")).lines().zip(1..))
            .map(|(line, step)| format!("{}: move {step}", line.trim_start_matches("Move ")))
            .collect();
        let tree = printed(&format!("trace {puzzle}"));
        assert_eq!(tree.lines().filter_map(leaf).collect::<Vec<_>>(), moves);
        for (made, step) in moves.iter().zip(1..) {
            let stack = printed(&format!("trace {puzzle} --at {step}"));
            assert_eq!(stack.lines().find_map(leaf), Some(made.as_str()));
        }
    }
}

#[test]
fn the_last_move_of_64_disks_is_64_calls_deep() {
    let stack = printed(&format!("trace -n 64 --at {}", u64::MAX));
    assert!(stack.contains(&format!("63  restack disk 1 from B to C: move {}\n", u64::MAX)));
}

#[test]
fn a_folded_page_holds_64_disks() {
    let folder = tempfile::tempdir().unwrap();
    let mut trace = command("trace -n 64 --depth 1 --html page.html");
    assert_eq!(outcome(trace.current_dir(&folder)), (0, String::new(), String::new()));
    let page = std::fs::read_to_string(folder.path().join("page.html")).unwrap();
    assert!(page.contains(&format!("{} moves in 4 calls", u64::MAX)));
    assert!(page.contains("disks 1-63 from B to C via A"));
}

#[test]
fn what_cannot_be_shown_is_refused() {
    assert_refused("trace -n 64", "--depth");
    assert_refused("trace -n 3 --at 0", "count from 1");
    assert_refused("trace -n 3 --at 8", "the solution has 7");
    assert_refused("trace -n 3 --depth -1", "whole number");
    assert_refused("trace -n 20 --html unwritten.html", "25000 calls");
    assert_refused("trace -n 0 --html unwritten.html", "no calls");
}

#[test]
fn a_page_has_a_limit_in_bytes() {
    let labels = ["a", "b", "c"].map(|letter| letter.repeat(300)).join(",");
    let args = format!("trace -n 13 --labels {labels} --html absent/page.html");
    crate::binary::assert_refused(&args, "8 MiB for a page: to fold it, pass --depth 3");
}
