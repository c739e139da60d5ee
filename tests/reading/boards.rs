//! Boards and drawings, alone or beside the moves.

use crate::library::{expect, kinds, report};
use crate::model::textbook;
use crate::write::{Board, assert_read, boards, lines};

/// Upright towers. `cell` draws a disk, or a bare pole for 0.
fn towers(board: &Board, cell: impl Fn(usize) -> String) -> String {
    let row = |level: usize| {
        let cells =
            board.each_ref().map(|stack| cell(stack.get(level).map_or(0, |&disk| disk as usize)));
        cells.join(" ").trim_end().to_owned() + "\n"
    };
    (0..4).rev().map(row).collect()
}

fn numbered(board: &Board, pole: &str) -> String {
    towers(board, |disk| if disk == 0 { pole.into() } else { disk.to_string() })
}

/// A line for each peg. `disk` has `#` for the number.
fn rows(board: &Board, caption: &str, disk: &str, end: &str) -> String {
    let row = |(stack, peg): (&Vec<u32>, &str)| {
        let disks = stack.iter().map(|number| disk.replace('#', &number.to_string()));
        format!("{}{}{end}\n", caption.replace('#', peg), disks.collect::<String>())
    };
    board.iter().zip(["A", "B", "C"]).map(row).collect()
}

fn cells(board: &Board, between: &str) -> String {
    let cell = |stack: &Vec<u32>| stack.iter().map(u32::to_string).collect::<Vec<_>>().join(" ");
    board.each_ref().map(cell).join(between) + "\n"
}

/// Ways to show a board, each of which gives the moves by itself.
const STYLES: [fn(&Board) -> String; 19] = [
    |board| format!("{board:?}\n"),
    |[a, b, c]| format!("State: A={a:?}, B={b:?}, C={c:?}\n"),
    |[a, b, c]| format!("{a:?}\n{b:?}\n{c:?}\n\n"),
    |board| rows(board, "Peg #:", " #", "") + "-----\n",
    |board| rows(board, "#", " #", ""),
    |board| rows(board, "#: ", "#", ""),
    |board| rows(board, "#: ", "[#]", ""),
    |board| rows(board, "# |", "-#", "--"),
    |board| rows(board, "t1 Pillar #:", " #", ""),
    |board| {
        rows(board, "pegs[#] :", " #", "").replace('A', "0").replace('B', "1").replace('C', "2")
    },
    |board| cells(board, ","),
    |board| numbered(board, "|"),
    |board| numbered(board, "0") + "\n",
    |board| numbered(board, ".") + "-----\nA B C\n",
    |board| numbered(board, " ") + "\n",
    |board| towers(board, |disk| format!("{0:>4}|{0:<4}", "o".repeat(disk))),
    |board| towers(board, |disk| format!("{:^8}", "##".repeat(disk))) + "\n",
    |board| towers(board, |disk| format!("{:.^8}", "==".repeat(disk))),
    |board| {
        let hollow = |disk| format!("[{0}!{0}]", " ".repeat(disk));
        towers(board, |disk| format!("{:^11}", if disk == 0 { "!".into() } else { hollow(disk) }))
    },
];

#[test]
fn boards_alone_give_the_moves() {
    assert_read("", |moves| format!("{:#?}", boards(moves)).into());
    for style in STYLES {
        assert_read("", |moves| boards(moves).iter().map(style).collect::<String>().into());
    }
}

#[test]
fn a_letter_for_each_disk_gives_the_moves() {
    let letters = |board: &Board| {
        let peg = |disk| board.iter().position(|stack| stack.contains(&disk)).unwrap();
        (1..=4).map(|disk| ["A", "B", "C"][peg(disk)]).collect::<String>() + "\n"
    };
    assert_read("", |moves| boards(moves).iter().map(letters).collect::<String>().into());
}

fn beside(
    line: &str,
    moves: &[(u32, usize, usize)],
    shown: &[Board],
    style: fn(&Board) -> String,
) -> String {
    let said = lines(line, "A,B,C", moves);
    said.iter().zip(shown).map(|(line, board)| format!("{line}\n{}", style(board))).collect()
}

#[test]
fn boards_beside_the_moves_change_nothing() {
    for style in STYLES {
        for line in ["Move disk {d} from {f} to {t}", "{f} -> {t}"] {
            assert_read("", |moves| beside(line, moves, &boards(moves)[1..], style).into());
        }
    }
}

#[test]
fn a_board_beside_the_moves_is_compared_with_the_position() {
    let moves = textbook(4, 0, 1, 2);
    let right = boards(&moves);
    let mut wrong = right.clone();
    wrong[9] = right[2].clone();
    for style in STYLES {
        for (shown, warnings) in [(&right[1..], ""), (&right[..], ""), (&wrong[1..], "wrong-board")]
        {
            let text = beside("{f} -> {t}", &moves, shown, style);
            let report = report("n=4", &text);
            assert_eq!(
                (report.passed, kinds(&report.warnings).concat()),
                (warnings.is_empty(), warnings.into()),
                "{text}"
            );
        }
    }
}

#[test]
fn a_drawing_that_gives_no_board_is_skipped_beside_the_moves() {
    let sideways = |board: &Board| {
        let row = |stack: &Vec<u32>| {
            stack.iter().map(|&disk| "o".repeat(disk as usize) + "|").collect::<String>()
        };
        board.each_ref().map(|stack| format!("||{}\n", row(stack))).concat()
    };
    assert_read("", |moves| beside("{f} -> {t}", moves, &boards(moves)[1..], sideways).into());
    let alone: String = boards(&textbook(4, 0, 1, 2)).iter().map(sideways).collect();
    expect("n=4", &alone, "unreadable 0 no-moves@1");
}

#[test]
fn one_upside_down_pile_among_right_boards_does_not_pass() {
    let mut shown = boards(&textbook(4, 0, 1, 2));
    shown[7][1].reverse();
    let text: String = shown.iter().map(STYLES[0]).collect();
    expect("n=4", &text, "unreadable 7 malformed-move@8");
}

#[test]
fn step_numbers_are_no_boards() {
    assert_read("", |moves| lines("{s}. {f} -> {t}\n", "1,2,3", moves).concat().into());
}

#[test]
fn boards_outrank_a_trace_of_calls() {
    let calls = |(board, step): (&Board, usize)| {
        format!("shift({}, {}, 2) call #{step}\n{}", step % 3, (step + 1) % 3, STYLES[0](board))
    };
    assert_read("", |moves| boards(moves).iter().zip(1..).map(calls).collect::<String>().into());
}

#[test]
fn boards_numbered_from_the_largest_are_noticed_without_the_first() {
    let flipped = |board: &Board| {
        STYLES[0](&board.each_ref().map(|stack| stack.iter().map(|disk| 5 - disk).collect()))
    };
    let text: String = boards(&textbook(4, 0, 1, 2))[1..].iter().map(flipped).collect();
    expect("n=4", &text, "unreadable 0 ambiguous");
    expect("n=4 largest-first", &text, "optimal 15");
}
