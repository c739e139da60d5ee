//! Writes right and wrong solutions in any layout.

use hanoi_check::check;

use crate::library::{options, summary};
use crate::model::textbook;

pub type Step = (u32, usize, usize);
pub type Board = [Vec<u32>; 3];

/// Asserts the verdicts on a right solution for four disks and on three wrong ones.
#[track_caller]
pub fn assert_read(settings: &str, write: impl Fn(&[Step]) -> Vec<u8>) {
    let right = textbook(4, 0, 1, 2);
    let detour = [&right[..2], &[(1, 1, 0), (1, 0, 2)], &right[3..]].concat();
    let crush = [&right[..3], &[(3, 0, 2)], &right[4..]].concat();
    for (moves, wanted) in [
        (&right[..], "optimal 15"),
        (&right[..14], "unsolved 14"),
        (&detour, "suboptimal 16"),
        (&crush, "illegal 3 larger"),
    ] {
        let text = write(moves);
        let reports = check(text.as_slice(), &options(&format!("n=4 {settings}"))).unwrap();
        let got = summary(&reports[0]);
        assert!(
            reports.len() == 1 && got.starts_with(wanted),
            "{got} {:?}\n{}",
            reports[0].fault,
            String::from_utf8_lossy(&text)
        );
    }
}

/// Fills `{d}`, `{f}`, `{t}`, `{v}` and `{s}` in a line for each move.
pub fn lines(line: &str, labels: &str, moves: &[Step]) -> Vec<String> {
    let labels: Vec<_> = labels.split(',').collect();
    let fill = |(&(disk, from, to), step): (&Step, usize)| {
        let line = line.replace("{d}", &disk.to_string()).replace("{s}", &step.to_string());
        line.replace("{f}", labels[from])
            .replace("{t}", labels[to])
            .replace("{v}", labels[3 - from - to])
    };
    moves.iter().zip(1..).map(fill).collect()
}

/// The board before the first move and after each.
pub fn boards(moves: &[Step]) -> Vec<Board> {
    let mut boards = vec![[vec![4, 3, 2, 1], vec![], vec![]]];
    for &(disk, _, to) in moves {
        let mut board = boards[boards.len() - 1].clone();
        board.iter_mut().for_each(|stack| stack.retain(|&other| other != disk));
        board[to].push(disk);
        boards.push(board);
    }
    boards
}

/// The textbook's solution from A to C, in this wording.
pub fn solution(disks: u32, line: &str) -> String {
    lines(line, "A,B,C", &textbook(disks, 0, 1, 2)).concat()
}
