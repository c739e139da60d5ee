//! `hanoi solve`, as a user runs it.

use std::io::{BufRead, BufReader};
use std::process::Stdio;

use crate::binary::{assert_refused, command, printed, transcript};
use crate::model::{self, Board, Routes};

const STYLES: [&str; 6] = ["arrow", "numbered", "sentence", "pairs", "triples", "json"];

fn triples(args: &str) -> Vec<(u32, usize, usize)> {
    serde_json::from_str(&printed(&format!("solve --style triples {args}"))).unwrap()
}

#[test]
fn styles() {
    insta::assert_snapshot!(transcript(STYLES.map(|style| format!("solve -n 2 --style {style}"))));
}

#[test]
fn styles_with_header_and_total() {
    let flags = "-n 2 --labels L,M,R --to M --header --total";
    insta::assert_snapshot!(transcript(STYLES.map(|s| format!("solve -q {flags} --style {s}"))));
}

#[test]
fn styles_without_moves() {
    insta::assert_snapshot!(transcript(STYLES.map(|style| format!("solve -n 0 --style {style}"))));
}

#[test]
fn other_puzzles() {
    insta::assert_snapshot!(transcript([
        "solve -n 6 -k 4 --style sentence",
        "solve -n 6 -k 4 --style sentence --strategy naive",
        "solve -n 2 -k 27",
        "solve -n 2 --rules cyclic --header",
        "solve --start AAB --goal BBA --header",
    ]));
}

#[test]
fn three_pegs_give_the_textbook_solution() {
    assert_eq!(triples("-n 16"), model::textbook(16, 0, 1, 2));
    assert_eq!(triples("-n 5 --from @3 --to @2"), model::textbook(5, 2, 0, 1));
}

#[test]
fn the_model_accepts_solutions_on_more_pegs() {
    for (disks, pegs, moves) in [(64, 4, 18_433), (12, 5, 47), (999, 1000, 1997)] {
        let solution = triples(&format!("-n {disks} -k {pegs}"));
        let mut board = Board::tower(disks, pegs, 0);
        for &(disk, from, to) in &solution {
            board.play(Routes::Classic, from, to, Some(disk)).unwrap();
        }
        assert_eq!((board.tower_peg(), solution.len()), (Some(pegs - 1), moves));
    }
}

#[test]
fn a_window_is_a_slice_of_the_whole() {
    let whole = printed("solve -n 10 -k 4 --style numbered");
    for (skip, take) in [(0, 0), (0, 49), (1, 1), (17, 15), (48, 5), (49, 1), (1000, 1)] {
        let window = format!("solve -n 10 -k 4 --skip {skip} --take {take}");
        let lines: Vec<_> = whole.split_inclusive('\n').skip(skip).take(take).collect();
        assert_eq!(printed(&format!("{window} --style numbered")), lines.concat());
        let pairs = printed(&format!("{window} --style pairs --total"));
        assert!(pairs.starts_with(&format!("{}\n", lines.len())), "{pairs}");
        assert!(pairs.ends_with(&format!("# total moves: {}\n", lines.len())), "{pairs}");
    }
}

#[test]
fn the_middle_move_is_the_largest_disks() {
    assert_eq!(triples(&format!("-n 100 --skip {} --take 1", (1u128 << 99) - 1)), [(100, 0, 2)]);
}

#[test]
fn a_closed_pipe_ends_it_quietly() {
    let mut solve = command("solve -n 64");
    let mut child = solve.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    let first = BufReader::new(child.stdout.take().unwrap()).lines().next().unwrap().unwrap();
    let output = child.wait_with_output().unwrap();
    assert_eq!((first.as_str(), output.status.code(), output.stderr), ("A --> B", Some(0), vec![]));
}

#[test]
fn bad_flags_are_named() {
    assert_refused("solve", "-n");
    assert_refused("solve -n 10001", "10000 disks");
    assert_refused("solve -n 3 --skip -1", "whole number");
    assert_refused("solve -n 3 --take many", "whole number");
    assert_refused("solve -n 3 --strategy best", "frame-stewart and naive");
    assert_refused("solve -k 4 --start ABC --strategy naive", "only moves a tower");
}
