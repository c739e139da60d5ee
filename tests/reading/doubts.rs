//! Text that must be refused.

use hanoi_check::Verdict;

use crate::library::{THREE, TWO, expect, report};
use crate::model::textbook;
use crate::write::lines;

#[test]
fn a_line_that_may_be_a_move_is_never_skipped() {
    let sentences = lines("Move disk {d} from {f} to {t}\n", "A,B,C", &textbook(3, 0, 1, 2));
    let arrows: Vec<_> = THREE.lines().map(|line| format!("{line}\n")).collect();
    let anywhere = [
        "B C",
        "BC",
        "2 -> 3",
        "then C goes back to A",
        "b goes on top of C",
        "take from 2, put on 3",
        "Put disk 3 on C",
        "C -> B -> A",
        "Move disk 2 from A to",
        "left to right",
        "Then move it to B.",
        "8. CA",
        "Last step of the solution: C to A",
        "Move the smallest of the 3 disks from C to A",
    ];
    let among_moves = ["...", "to C", "Now solve it by going from A to C"];
    for moves in [sentences, arrows] {
        let places = anywhere.iter().flat_map(|stray| [0, 3, 7].map(|at| (stray, at)));
        for (stray, at) in places.chain(among_moves.iter().map(|stray| (stray, 3))) {
            let text = format!("{}{stray}\n{}", moves[..at].concat(), moves[at..].concat());
            let report = report("n=3", &text);
            let line = report.fault.and_then(|fault| fault.line);
            assert_eq!(
                (report.verdict, line),
                (Verdict::Unreadable, Some(at as u64 + 1)),
                "{text}"
            );
        }
    }
    for stray in
        ["How many disks? zvira from A to A", "How many disks? A -->", "zvemu 1 zvuki a zvuma a"]
    {
        expect("n=2", &format!("{stray}\n{TWO}"), "unreadable 0 malformed-move@1");
    }
    for second in
        ["A -> C (disk 1)", "Disk 1: A -> C", "A -> C or B", "A -> C and back", "### A -> C"]
    {
        expect("n=2", &format!("A -> B\n{second}\nB -> C\n"), "unreadable 1 malformed-move@2");
    }
}

#[test]
fn text_about_one_disk_is_no_solution_for_it() {
    for text in [
        "Enter a number from 1 to 3",
        "Solving Hanoi from A to C",
        "Source: A, Destination: C",
        "print(a, '->', c)",
        "# A --> C",
        "[[1, 0], [1, 0, 2]]",
        "[[null, 0, 1], [1, 0, 2]]",
        "A -> C, then C goes back to A",
    ] {
        assert_eq!(report("n=1", text).verdict, Verdict::Unreadable, "{text}");
    }
}

#[test]
fn the_native_format_skips_nothing() {
    expect(
        "n=2 native",
        "# by me\n\n1. A --> B  # first\n#2 A -> C\r\nB --> C\n# total moves: 3\n",
        "optimal 3",
    );
    for line in
        ["total: 3", "****", "A --> C;", "A --> C A --> C", "Move A --> C", "C <-- A", "A to C"]
    {
        expect(
            "n=2 native",
            &format!("A --> B\n{line}\nA --> C\nB --> C\n"),
            "unreadable 1 malformed-move@2",
        );
    }
}

#[test]
fn a_tie_is_broken_the_same_way_every_time() {
    let text = "oak -> elm 1 oak -> elm\noak -> ash 2 oak -> ash\nelm -> ash 1 elm -> ash\n";
    for _ in 0..40 {
        expect("n=2 to=ash", text, "optimal 3");
    }
}

#[test]
fn the_fast_path_stops_where_runs_are_cut_by_count() {
    let run = |disks| lines("{f} -> {t}\n", "A,B,C", &textbook(disks, 0, 1, 2)).concat();
    expect("n=8,8,2", &(run(8) + &run(8) + &run(2)), "optimal 255, optimal 255, optimal 3");
}

#[test]
fn groups_between_blank_lines_or_comments_are_not_called_one_wrong_run() {
    for (between, line) in [("\n", 5), ("\r\n \r\n", 6), ("# and now three\n", 5)] {
        let text = format!("{TWO}{between}{THREE}");
        expect("", &text, &format!("unreadable 3 ambiguous@{line}"));
        expect("n=2,3", &text, "optimal 3, optimal 7");
        expect("n=5", &text, &format!("illegal 3 larger-on-smaller@{line}"));
        expect("native", &text, &format!("illegal 3 larger-on-smaller@{line}"));
    }
}

#[test]
fn words_that_name_the_pegs_round_the_moves_hide_none() {
    for line in [
        "Our little game has three sticks, which we call A, B and C",
        "Die Stangen heissen A B C",
        "Type the height (1-9): Type the source (A-C): Type the target (A-C): ",
    ] {
        expect("n=2", &format!("{line}\n{TWO}"), "optimal 3");
        expect(
            "n=2",
            &format!("A --> B\n{line}\nA --> C\nB --> C\n"),
            "unreadable 1 malformed-move@2",
        );
    }
}

#[test]
fn a_program_that_prints_what_is_on_the_pegs_is_told_to_name_them() {
    let two = [("[2, 1]", "[]"), ("[2]", "[]"), ("[1]", "[2]")];
    let three = [
        ("[3, 2, 1]", "[]"),
        ("[3, 2]", "[]"),
        ("[1]", "[2]"),
        ("[3]", "[]"),
        ("[2, 1]", "[]"),
        ("[2]", "[3]"),
        ("[1]", "[3, 2]"),
    ];
    for (settings, moves) in [("n=2", &two[..]), ("n=3", &three)] {
        for wording in
            ["Moving from {f} to {t}\n", "Move disk {d} from {f} to {t}\n", "{f} -> {t}\n"]
        {
            let line = |(&(from, to), disk)| {
                wording.replace("{d}", disk).replace("{f}", from).replace("{t}", to)
            };
            let text: String =
                moves.iter().zip(["1", "2", "1", "3", "1", "2", "1"]).map(line).collect();
            expect(settings, &text, "unreadable 0 malformed-move@1");
            let message = report(settings, &text).fault.unwrap().message;
            assert!(message.contains("contents and not their names"), "{message}\n{text}");
            assert!(message.contains("print each peg's name"), "{message}\n{text}");
        }
    }
}

#[test]
fn boards_and_names_in_brackets_are_not_taken_for_contents() {
    for wording in ["[{f}] -> [{t}]\n", "[{f}, {t}]\n"] {
        expect("n=3", &lines(wording, "1,2,3", &textbook(3, 0, 1, 2)).concat(), "optimal 7");
    }
}
