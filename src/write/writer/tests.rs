use serde_json::{Value, json};

use super::*;
use crate::kernel::Peg;

const HEADER: &str = "# hanoi 1 disks=120";
const MOVES: [(u32, u16, u16); 2] = [(1, 0, 2), (120, 0, 1)];

fn written(style: Style, names: &[String], framing: Framing, moves: &[(u32, u16, u16)]) -> String {
    let mut writer = Writer::new(Vec::new(), style, names, framing);
    for &(disk, from, to) in moves {
        writer.write(Move::new(Peg(from), Peg(to)), Disk::new(disk).unwrap()).unwrap();
    }
    String::from_utf8(writer.finish().unwrap()).unwrap()
}

fn framed(header: bool, total: bool) -> Framing {
    Framing { header: header.then(|| HEADER.to_owned()), total, ..Framing::bare(2u8) }
}

#[test]
fn each_line_style_is_the_same_inside_a_header_and_a_total() {
    let names = Style::Arrow.default_names(3);
    for (style, moves) in [
        (Style::Arrow, "A --> C\nA --> B\n"),
        (Style::Numbered, "1. A --> C\n2. A --> B\n"),
        (Style::Sentence, "Move disk 1 from A to C\nMove disk 120 from A to B\n"),
        (Style::Pairs, "2\n1 3\n1 2\n"),
        (Style::Triples, "[[1,0,2],[120,0,1]]\n"),
    ] {
        assert_eq!(written(style, &names, framed(false, false), &MOVES), moves);
        let whole = format!("{HEADER}\n{moves}# total moves: 2\n");
        assert_eq!(written(style, &names, framed(true, true), &MOVES), whole);
    }
}

#[test]
fn json_has_a_move_a_line() {
    let text = written(Style::Json, &Style::Json.default_names(3), framed(true, true), &MOVES);
    let lines = [
        r##"{"header":"# hanoi 1 disks=120","##,
        r#""moves":["#,
        r#"{"disk":1,"from":"A","to":"C"},"#,
        r#"{"disk":120,"from":"A","to":"B"}"#,
        "],",
        r#""total":2}"#,
    ];
    assert_eq!(text, lines.join("\n") + "\n");
}

#[test]
fn json_is_valid_with_any_framing_and_any_names() {
    let names = ["\"", "\\", "塔"].map(String::from);
    let all = [json!({"disk":1,"from":"\"","to":"塔"}), json!({"disk":120,"from":"\"","to":"\\"})];
    for count in 0..=2 {
        let moves = &all[..count];
        for (header, total, expected) in [
            (false, false, json!(moves)),
            (true, false, json!({"header": HEADER, "moves": moves})),
            (false, true, json!({"moves": moves, "total": count})),
        ] {
            let text = written(Style::Json, &names, framed(header, total), &MOVES[..count]);
            assert_eq!(serde_json::from_str::<Value>(&text).unwrap(), expected);
        }
    }
}

#[test]
fn steps_count_on_from_any_number() {
    let first_step = BigUint::from(10u8).pow(30) - 2u8;
    let framing = Framing { first_step: first_step.clone(), ..Framing::bare(5000u16) };
    let text = written(Style::Numbered, &Style::Arrow.default_names(3), framing, &[MOVES[0]; 5000]);
    let expected: String =
        (0..5000u16).map(|i| format!("{}. A --> C\n", &first_step + i)).collect();
    assert_eq!(text, expected);
}

#[test]
fn pegs_are_numbered_when_the_letters_run_out() {
    assert_eq!(Style::Arrow.default_names(26)[25], "Z");
    assert_eq!(Style::Arrow.default_names(27)[0], "1");
    assert_eq!(Style::Triples.default_names(27)[26], "26");
}
