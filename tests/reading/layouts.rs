//! Wordings and layouts that must be read.

use crate::library::{TWO, expect, report};
use crate::model::textbook;
use crate::write::{Board, Step, assert_read, boards, lines};

#[test]
fn one_move_a_line() {
    for line in [
        "{f} -- > {t} ",
        "{f}\t{t}",
        "{d} {f} {t}",
        "{f} {t} {d}",
        "{t} ← {f}",
        "{f} -({d})-> {t}",
        "#{s}: {f} => {t}",
        "Shift the {d}th ring off pole {f} onto pole {t}!",
        "Put disk {d} on {t}",
        "Carry disk {d} to {t} from {f}",
        "Move 1 disk from {f} via {v} to {t}",
        "Move disk {d} from {f} with {v} as spare going to {t}",
        "Disk {d} from source {f} to destination {t}",
        "{f} → {t} (from {f} to {t})",
        "Move {s} of 15: {f} to {t}",
        "{s} second move: move {d} disc from {f} to {t}",
        "第 {s} 次移动 : 把 {d} 号圆盘从 {f} ->移到-> {t}",
        "{t}へ{f}から円盤{d}を移す",
        "Mueve el disco {d} de {f} a {t}",
        "Mova o disco {d} do pino {f} para o pino {t}",
        "Tedd át a(z) {d}. korongot {f} rúdról {t} rúdra",
        "1. **{f}** → **{t}**",
        "### Step {s}: Move disk {d} from {f} to {t}",
        "2025-03-01 10:00:00,123 INFO hanoi.py:14 move {f} to {t}",
        "{\"to\": \"{t}\", \"from\": \"{f}\", \"n\": {d}}",
        "move({f}, {t}).",
        "${t} \\gets {f}$",
        "#> {f} -> {t}",
        "\x1b[1;32m{f}\x1b[0m\u{a0}—＞ {t}",
    ] {
        for labels in ["A,B,C", "1,2,3"] {
            assert_read("", |moves| lines(line, labels, moves).join("\n").into());
        }
    }
    for (line, labels, settings) in [
        ("{f}{t}", "A,B,C", ""),
        ("{f}{t}", "0,1,2", ""),
        ("{f} {t}", "a,b,c", ""),
        ("{f} to {t},", "a,b,c", ""),
        ("{f} {t}", "I,II,III", ""),
        ("{f} {t}", "source,spare,destination", ""),
        ("move from{f}to{t}", "A,B,C", ""),
        ("Ｍｏｖｅ　{f}　ｔｏ　{t}", "Ａ,Ｂ,Ｃ", ""),
        ("Move disk {d} from {f} to {t}", "Oak,Elm,Ash", "to=Ash"),
        ("从{f}移到{t}", "红柱,绿柱,蓝柱", "to=蓝柱"),
        ("{f} -> {t}", "old-oak,old-elm,new-ash", "labels=old-oak,old-elm,new-ash"),
        ("{f}{t}", "1,2,3", "pattern={from}{to}"),
        ("# {f} to {t}", "A,B,C", "pattern=#~{from}~to~{to}"),
        ("{t} gets it, {f} loses it", "A,B,C", "pattern={to}~gets~{_}~{from}~loses"),
    ] {
        assert_read(settings, |moves| lines(line, labels, moves).join("\n").into());
    }
}

#[test]
fn glued_pairs_on_one_line_are_not_names() {
    assert_read("", |moves| lines("{f}{t}", "A,B,C", moves).join(" ").into());
}

#[test]
fn lists_tables_and_text_round_the_moves() {
    let indented = "  {\n    \"disk\": {d},\n    \"from\": \"{f}\",\n    \"to\": \"{t}\"\n  }";
    for (head, line, between, tail) in [
        ("", "{f} --> {t}", "\r", "\r"),
        ("\u{feff}", "{f} --> {t}", "\r\n\r\n", ""),
        ("", "{f}->{t}", " ", ""),
        ("", "{f} {t}", " ", ""),
        ("", "{f} -> {t}", "\\n", ""),
        ("", "Move disk {d} from {f} to {t}", ". ", "."),
        ("", "Move disk {d} from {f} to {t}", "<br />", ""),
        ("moves = [", "({f}, {t})", ", ", "]"),
        ("[", "(\"{f}\",\"{t}\")", ",", "]"),
        ("moves = [\n", "  [{d}, {f}, {t}]", ",  # one more\n", "\n]"),
        ("{\"source\": \"A\", \"target\": \"C\", \"moves\": [\n", indented, ",\n", "\n]}"),
        ("moves:\n", "- from: {f}\n  to: {t}", "\n", ""),
        ("Homework\n\nTo;From;Disk\n", "{t};{f};{d}", "\n", ""),
        ("Destination,Source\n", "{t},{f}", "\n", ""),
        ("| # | Disk | From | To |\n|---|---|---|---|\n", "| {s} | {d} | {f} | {t} |", "\n", ""),
        ("Height (1-9)? ", "{f} {t}", "\n", ""),
        ("Kiekkojen määrä (1-9)? ", "{f} {t}", "\n", ""),
        (
            "PS C:\\Users\\a> python hanoi.py\n",
            "{f} -> {t}",
            "\n",
            "\nProcess finished with exit code 0",
        ),
        (
            "Goal: A -> C\nSource: A, Spare: B, Destination: C\n",
            "{f} -> {t}",
            "\n",
            "\nAll disks are on C.",
        ),
        (
            "def go(n, a, b, c):\n    go(n - 1, a, c, b)\n    print(a, '->', c)\n\n",
            "{f} -> {t}",
            "\n",
            "",
        ),
        ("", "hanoi({d}, {f}, {t}, {v})\n  {f} -> {t}", "\n", ""),
        ("", "Carrying {d} disks from {f} to {t}\nMove disk {d} from {f} to {t}", "\n", ""),
        ("", "Move disk {d} from {f} to {t}\n{f} -> {t}", "\n", ""),
        ("", "Step {s}:\n{f} -> {t}", "\n", ""),
    ] {
        for labels in ["A,B,C", "1,2,3"] {
            assert_read("", |moves| {
                format!("{head}{}{tail}", lines(line, labels, moves).join(between)).into()
            });
        }
    }
}

#[test]
fn the_smallest_disk_may_have_a_wording_of_its_own() {
    for (usual, smallest) in [
        ("Move disk {d} from {f} to {t}\n", "Take disk {d} from rod {f} to rod {t}\n"),
        ("Move disk {d} from {f} to {t}\n", "Move the top disk from {f} to {t}\n"),
        ("Move {d} from {f} to {t}\n", "Move {d} from {f} to {t}"),
        ("Move disk {d} from {f} to {t}\n", "{f} -> {t}\n"),
        ("Move disk {d} from {f} to {t} using {v}\n", "Move disk {d} from {f} to {t}\n"),
    ] {
        for labels in ["A,B,C", "1,2,3"] {
            let line = |step: &Step| {
                lines(if step.0 == 1 { smallest } else { usual }, labels, &[*step]).concat()
            };
            assert_read("", |moves| moves.iter().map(line).collect::<String>().into());
        }
    }
}

#[test]
fn the_textbook_java_program_in_chinese() {
    let stars = "*".repeat(40);
    let head =
        format!("{stars}\n汉诺塔：把A塔上的圆盘通过B塔移动到C塔上\n{stars}\n请输入圆盘的个数：");
    for disks in 1..=4 {
        let moves = lines(
            "第{s} 次移动 :  把 {d} 号圆盘从 {f} ->移到->  {t}\n",
            "A,B,C",
            &textbook(disks, 0, 1, 2),
        );
        let text = format!(
            "{head}{}>>移动了{}次，把A上的圆盘都移动到了C上\n^C",
            moves.concat(),
            moves.len()
        );
        expect("", &text, &format!("optimal {}", moves.len()));
    }
}

#[test]
fn the_disk_is_found_among_three_numbers() {
    for line in ["{f} {t} {d}", "{f} {d} {t}", "({f}, {t}, {d})"] {
        expect("n=3", &lines(line, "1,2,3", &textbook(3, 0, 1, 2)).join("\n"), "optimal 7");
    }
}

#[test]
fn other_encodings() {
    let text = |moves: &[Step]| lines("把{d}号盘从{f}移到{t}\r\n", "A,B,C", moves).concat();
    let utf16 = |text: String| text.encode_utf16().flat_map(u16::to_le_bytes).collect();
    assert_read("", |moves| utf16(format!("\u{feff}{}", text(moves))));
    assert_read("encoding=utf-16le", |moves| utf16(text(moves)));
    assert_read("", |moves| encoding_rs::GBK.encode(&text(moves)).0.into());
}

#[test]
fn explain_lists_the_wording_and_each_skipped_line() {
    let text = format!("Hanoi\n-----\nHow many disks?\n{TWO}# a comment\n3 moves\n");
    let explanation = report("n=2 explain", &text).explanation.unwrap();
    let skipped: Vec<_> =
        explanation.skipped.iter().map(|skipped| (skipped.line, skipped.reason.as_str())).collect();
    assert_eq!(explanation.wordings, ["{from} -> {to}"]);
    assert_eq!(skipped, [(1, "about the task"), (2, "a divider"), (3, "a prompt"), (8, "a total")]);
}

#[test]
fn moves_are_found_after_a_long_preamble_and_on_a_long_line() {
    let moves = lines("{f}->{t}", "A,B,C", &textbook(16, 0, 1, 2));
    expect("n=16", &moves.join(" "), "optimal 65535");
    expect("n=2", &format!("{}{TWO}", "loading, one moment\n".repeat(5000)), "optimal 3");
    expect(
        "n=2",
        &format!("A --> B\n# {}\nA --> C\nB --> C\nB --> C\n", "A --> B ".repeat(40_000)),
        "illegal 3 empty-peg@5",
    );
}

#[test]
fn what_surrounds_the_moves_is_no_move() {
    let sentence = "Move disk {d} from {f} to {t}";
    for (head, line, tail) in [
        ("n=4, A -> C\n", "{f} -> {t}", ""),
        ("Source: A, Helper: B, Target: C\n", "{f} -> {t}", ""),
        ("Pegs: A, B, C\n", sentence, ""),
        ("Disks to move from A to C (1-8): 4\n", sentence, ""),
        ("Enter the source peg: A\nEnter the target peg: C\n", sentence, ""),
        ("Each move takes one disk from one pile to some other pile.\n", sentence, ""),
        ("Written by me\n", "{f} {t}", "\nGood by"),
        (
            "==7== Memcheck, a memory error detector\n",
            "{f} -> {t}",
            "\n==77== All heap blocks freed",
        ),
        ("[Running] python -u hanoi.py\n", sentence, "\n[Done] exited with code=0 in 0.1 seconds"),
        ("", "{f} {t}", "\n\nreal\t0m0.003s\nuser\t0m0.001s\nsys\t0m0.002s"),
        ("", "{f} {t}", "\nProcess returned 0 (0x0)   execution time : 1.203 s"),
        ("", "{f} -> {t}", "\nMoved 4 disks from A to C"),
        ("\0", "{f} -> {t}\0", ""),
    ] {
        assert_read("", |moves| {
            format!("{head}{}{tail}\n", lines(line, "A,B,C", moves).join("\n")).into()
        });
    }
}

#[test]
fn a_disk_may_lead_to_both_of_its_pegs() {
    for line in ["{d}->[{f},{t}]", "{d} -> {f} {t}"] {
        assert_read("", |moves| lines(line, "1,2,3", moves).join("\n").into());
    }
}

#[test]
fn a_forgotten_line_end_changes_nothing() {
    for (line, labels) in [
        ("{f}->{t}", "A,B,C"),
        ("{f} -> {t}", "1,2,3"),
        ("{f} to {t}", "a,b,c"),
        ("Move disk {d} from {f} to {t}", "A,B,C"),
        ("move {f} to {t}", "a,b,c"),
    ] {
        assert_read("", |moves| lines(line, labels, moves).concat().into());
    }
}

#[test]
fn wrapped_lines_may_break_inside_a_move() {
    assert_read("", |moves| {
        let paragraph = lines("disk {d} from {f} to {t},", "A,B,C", moves).join(" ");
        let words: Vec<_> = paragraph.split(' ').collect();
        words.chunks(17).map(|line| line.join(" ") + "\n").collect::<String>().into()
    });
}

#[test]
fn an_answer_may_be_said_twice_in_agreeing_forms() {
    assert_read("", |moves| {
        let said = lines("Move disk {d} from {f} to {t}\n", "A,B,C", moves).concat();
        format!("{said}[{}]\n", lines("('{f}', '{t}')", "A,B,C", moves).join(", ")).into()
    });
}

#[test]
fn a_solvers_atoms_are_played_in_the_order_of_their_steps() {
    assert_read("", |moves| {
        let mut atoms = lines("move({d},{t},{s})", "a,b,c", moves);
        atoms.reverse();
        let atoms = atoms.join(" ");
        format!("clingo version 5.6.2\nSolving...\nAnswer: 1\n{atoms}\nSATISFIABLE\n").into()
    });
}

#[test]
fn the_pegs_heights_beside_a_move_are_no_disk() {
    assert_read("", |moves| {
        let with_heights = |(line, board): (&String, &Board)| {
            format!("{line} {:?}\n", board.each_ref().map(Vec::len))
        };
        let lines = lines("lifting a disk from {f} to {t}", "A,B,C", moves);
        lines.iter().zip(&boards(moves)[1..]).map(with_heights).collect::<String>().into()
    });
}

#[test]
fn a_height_after_a_pegs_name_is_no_disk() {
    assert_read("", |moves| {
        let with_heights = |(line, [a, b, c]): (&String, &Board)| {
            format!("{line}\tL: {}\tM: {}\tR: {}\n", a.len(), b.len(), c.len())
        };
        let lines = lines("{f} -> {t}", "L,M,R", moves);
        lines.iter().zip(&boards(moves)[1..]).map(with_heights).collect::<String>().into()
    });
}

#[test]
fn a_peg_may_be_named_with_its_noun() {
    assert_read("from=Stack~green to=Stack~red", |moves| {
        lines("Moving a ring from Stack {f} to Stack {t}\n", "green,blue,red", moves)
            .concat()
            .into()
    });
}

#[test]
fn a_peg_may_have_a_letter_and_a_role() {
    assert_read("", |moves| {
        let labels = "A - Start,B - Zwischen,C - Ziel";
        lines("Scheibe {d} geht von {f} nach {t}\n", labels, moves).concat().into()
    });
}

#[test]
fn a_list_of_the_pegs_is_no_move() {
    for pegs in ["pegs", "posts", "pins", "needles", "pillars"] {
        expect("n=2", &format!("We have {pegs} 1,2 and 3.\n1 to 2\n1 to 3\n2 to 3\n"), "optimal 3");
    }
}

#[test]
fn a_list_of_pairs_may_wrap_after_every_second() {
    assert_read("", |moves| {
        let pairs = lines("[ {f}, {t} ]", "1,2,3", moves);
        let rows: Vec<_> = pairs.chunks(2).map(|row| row.join(", ")).collect();
        format!("[\n  {}\n]\n", rows.join(",\n  ")).into()
    });
}
