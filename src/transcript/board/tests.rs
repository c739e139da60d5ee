use super::*;
use crate::text::{HashSign, Lexer};

/// Each board of the text as `A32 B C1`, and the words and numbers that are left over.
fn read(text: &str) -> Option<(Vec<String>, String)> {
    let mut tokens: Vec<_> = Lexer::new(text.as_bytes(), HashSign::Comment).collect();
    let style = BoardStyle::learn(&tokens, text.as_bytes())?;
    let fragments = style.take_out(&mut tokens, text.as_bytes());
    let spell = |board: &Board| {
        let sizes = board.disks();
        let pile = |pile: &Pile| {
            let rank = |disk| (sizes.binary_search(disk).unwrap() + 1).to_string();
            let caption = pile.caption.as_ref().map_or("_", |name| &name.shown);
            caption.to_owned() + &pile.disks.iter().map(rank).collect::<String>()
        };
        board.piles.iter().map(pile).collect::<Vec<_>>().join(" ")
    };
    tokens.retain(|token| token.text.chars().any(char::is_alphanumeric));
    let rest: Vec<_> = tokens.iter().map(|token| token.text.as_str()).collect();
    Some((style.boards(&fragments).iter().map(spell).collect(), rest.join(" ")))
}

#[track_caller]
fn assert_two_disks(text: &str, [a, b, c]: [&str; 3], rest: &str) {
    let boards = [format!("{a}21 {b} {c}"), format!("{a}2 {b}1 {c}"), format!("{a} {b}1 {c}2")];
    assert_eq!(read(text), Some((boards.into(), rest.into())), "\n{text}");
}

const NONE: [&str; 3] = ["_"; 3];
const LETTERS: [&str; 3] = ["A", "B", "C"];
const NUMBERS: [&str; 3] = ["1", "2", "3"];

#[test]
fn lists_in_either_order_and_with_any_padding() {
    for text in [
        "[2, 1] [] []\n[2] [1] []\n[] [1] [2]",
        "[[[1,2],[],[]],[[2],[1],[]],[[],[1],[2]]]",
        "[0,1,2][0,0,0][0,0,0]\n[0,0,2][0,0,1][0,0,0]\n[0,0,0][0,0,1][0,0,2]",
        "(1 0) () ()\n(1) (0) ()\n() (0) (1)",
        "[0, 1] [-1] [-1]\n[1] [0] [-1]\n[-1] [0] [1]",
        "[2, 1]\n[]\n[]\n\n[2]\n[1]\n[nil]\n\n[]\n[1]\n[2]\n",
        "deque([2, 1]) deque([]) deque([])\ndeque([2]) deque([1]) deque([])\ndeque([]) deque([1]) deque([2])",
    ] {
        assert_two_disks(text, NONE, "");
    }
}

#[test]
fn captions_name_the_pegs_and_nothing_else_does() {
    let rows = "Enter n: A: 2 1\nB:\nC:\nTotal: 0\nA: 2\nB: 1\nC: empty\nA:\nB: 1\nC: 2\nD: 7";
    assert_two_disks(rows, LETTERS, "enter n total 0 d 7");
    let bars = "p1 --> |2|1|\np2 --> |\np3 --> |\np1 --> |2|\np2 --> |1|\np3 --> |\np1 --> |\np2 --> |1|\np3 --> |2|";
    assert_two_disks(bars, NUMBERS, "");
    let named =
        "Now:\noak: 2 1\nelm:\nash:\nNow:\noak: 2\nelm: 1\nash:\nView:\noak:\nelm: 1\nash: 2";
    assert_two_disks(named, ["oak", "elm", "ash"], "now now view");
    let beside = "0: [2, 1] [] []\nfrom A to B [2] [1] []\nA -> C [] [1] [2]";
    assert_two_disks(beside, NONE, "0 from a to b a c");
}

#[test]
fn a_table_has_a_column_for_each_peg() {
    assert_two_disks("step,A,B,C\n0,\"2,1\",,\n1,2,1,\n2,,1,2", LETTERS, "step 0 1 2");
    assert_two_disks("step;1;2;3\n0;2 1;;\n1;2;1;\n2;;1;2", NUMBERS, "step 0 1 2");
    assert_two_disks("| 2 1 | - | - |\n| 2 | 1 | - |\n| - | 1 | 2 |", NONE, "");
    assert_two_disks("no\tA\tB\tC\n0\t2 1\t\t\n1\t2\t1\t\n2\t\t1\t2", LETTERS, "no 0 1 2");
}

#[test]
fn a_letter_for_each_disk_from_either_end() {
    let wanted = ["A21 B C", "A2 B1 C", "A B1 C2", "A B C21"].map(String::from).to_vec();
    for text in ["AA BA BC CC", "['AA', 'AB', 'CB', 'CC']", "(A, A)\n(B, A)\n(B, C)\n(C, C)"] {
        assert_eq!(read(text), Some((wanted.clone(), String::new())), "{text}");
    }
    assert_eq!(read("00\n01\n21\n22").unwrap().0[2], "0 11 22");
}

#[test]
fn drawings_by_number_or_by_width() {
    for text in [
        "1 | |\n2 | |\n-----\n| | |\n2 1 |\n-----\n| | |\n| 1 2\n",
        "1 0 0\n2 0 0\n0 0 0\n2 1 0\n0 0 0\n0 1 2\n",
        "0\t.\t.\n1\t.\t.\n\n1\t0\t.\n\n.\t0\t1\n",
        " =|=    |     |\n==|==   |     |\n\n==|==  =|=    |\n\n  |    =|=  ==|==\n",
        "#\n##\n\n##  #\n\n    #   ##\n",
        ".o.......\nooo......\nooo.o....\n....o.ooo\n",
        " (!)    !     !\n( ! )   !     !\n( ! )  (!)    !\n  !    (!)  ( ! )\n",
    ] {
        assert_two_disks(text, NONE, "");
    }
    let frames = ["1 | |\n2 | |\n", "2 1 |\n", "| 1 2\n"];
    assert_two_disks(&frames.map(|frame| format!("{frame}A B C\n")).concat(), LETTERS, "");
    assert_two_disks(&frames.map(|frame| format!("{frame}1 2 3\n")).concat(), NUMBERS, "");
    assert_two_disks(&frames.map(|frame| format!("1 2 3\n{frame}")).concat(), NUMBERS, "");
    let one_disk = read(" ===   |    |\n\n  |    |   ===\n").unwrap().0;
    assert_eq!(one_disk, ["_1 _ _", "_ _ _1"]);
}

#[test]
fn moves_are_no_boards() {
    for text in [
        "[[1,0,2],[2,0,1],[1,2,1],[3,0,2],[1,1,0],[2,1,2],[1,0,2]]",
        "Solution:\nSteps:\n[1, 3]",
        "1 1 3\n2 1 2\n1 3 2\n3 1 3\n1 2 1\n2 2 3\n1 1 3",
        "3\n1 2\n1 3\n2 3",
        "1,1,3\n2,1,2\n1,3,2\n3,1,3",
        "AC AB CB AC BA BC AC",
        "1: 1 -> 3\n2: 1 -> 2\n3: 3 -> 2",
        "* 0 0\n* 0 0\n* 0 0\n\n* 0 0\n* 0 *\n\n* * *\n\n0 * 0\n* * 0\n",
    ] {
        assert_eq!(read(text), None, "{text}");
    }
}
