//! Scores, sizes and the roster.

use serde_json::json;

use super::{ILLEGAL, LONGER, RIGHT, TO_B};
use crate::desk::Desk;

#[test]
fn flags_adjust_the_scores() {
    let desk = Desk::new(&[("1.txt", LONGER), ("2.txt", "A --> B\nA --> C\n"), ("3.txt", ILLEGAL)]);
    let scores = |flags| desk.rows(&format!("-n 2 . {flags}"), "score");
    assert_eq!(scores(""), json!([[0.75], [0.0], [0.0]]));
    assert_eq!(scores("--suboptimal 1 --unsolved 0.2 --illegal 0.1"), json!([[1.0], [0.2], [0.1]]));
    assert_eq!(scores("--progress 0.75"), json!([[0.75], [0.5], [0.25]]));
    desk.assert_refused("-n 2 . --unsolved 50", "from 0 to 1");
}

#[test]
fn the_worst_run_counts() {
    let runs = |second| format!("Disks: 1\nA --> C\nTotal moves: 1\nDisks: 2\n{second}");
    let desk =
        Desk::new(&[("1.txt", &runs(RIGHT)), ("2.txt", &runs(LONGER)), ("3.txt", "A --> B\n")]);
    let expected = json!([["optimal", 1], ["suboptimal", 2], ["unreadable", 2]]);
    assert_eq!(desk.rows("-n 1,2 .", "verdict run"), expected);
}

#[test]
fn there_can_be_a_file_for_each_size() {
    let desk = Desk::new(&[
        ("s1/n1.txt", "A --> C\n"),
        ("s1/n2.txt", RIGHT),
        ("s2/N1.txt", "A --> C\n"),
        ("s2/n2.txt", LONGER),
        ("s3/n2.txt", RIGHT),
    ]);
    let args = "-n 1,2 --file 'n{n}.txt' .";
    assert_eq!(desk.rows(args, "score"), json!([[1.0], [0.75], [null]]));
    let mean = format!("{args} --combine mean");
    assert_eq!(desk.rows(&mean, "score"), json!([[1.0], [0.875], [null]]));

    let runs = &desk.rows(args, "runs")[1][0];
    assert_eq!([&runs[0]["file"], &runs[1]["verdict"]], ["./s2/N1.txt", "suboptimal"]);
    let table = desk.printed(&format!("{args} --csv=out.csv --junit=out.xml"));
    assert!(table.contains("s1       optimal     optimal 1   optimal 3 "), "{table}");
    assert!(table.contains("s3: n = 1: there is no file n1.txt"), "{table}");
    let csv = desk.text("out.csv");
    assert!(csv.contains(",verdict_n1,score_n1,verdict_n2,score_n2\n"), "{csv}");
    assert!(csv.contains(",the fewest moves for every size,optimal,1,optimal,1\n"), "{csv}");
    assert!(desk.text("out.xml").contains(r#"<property name="n=2" value="suboptimal 4"/>"#));
}

#[test]
fn a_roster_gives_each_their_own_puzzle() {
    let desk = Desk::new(&[
        ("class/s1.txt", TO_B),
        ("class/s2.txt", TO_B),
        ("class/onestudent_13_901_out.txt", "x to y\nx to z\ny to z\n"),
        ("class/s4/out.txt", "B <- A\n"),
        ("class/s4/second.txt", "B of A\nC of A\nC of B\n"),
        ("class/s6.txt", RIGHT),
        ("class/unnamed.txt", RIGHT),
    ]);
    let roster = "Student,Disks,to,labels,file,pattern\ns1,2,B,,,\ns2,2,,,,\n\"Óne, Student\",2,,\"x,y,z\",,\n\
        s4,2,,,second.txt,{to} of {from}\ns5,2,,,,\ns7,2,,,unnamed.txt,\ns8,2,,,out.txt,\n";
    let expected = json!([
        ["s1", "optimal", false, true],
        ["s2", "unsolved", false, true],
        ["s4", "optimal", false, true],
        ["s5", "unreadable", true, true],
        ["s6", "unreadable", false, false],
        ["s7", "optimal", false, true],
        ["s8", "unreadable", true, true],
        ["Óne, Student", "optimal", false, true],
    ]);
    let untidy = format!("\u{feff}Section 1\r\n,,\r\n{}", roster.replace('\n', "\r\n,,,\r\n"));
    for roster in [roster, &untidy] {
        desk.write("class/roster.csv", roster);
        let rows = desk.rows(
            "class --roster class/roster.csv --naming canvas",
            "student verdict missing on_roster",
        );
        assert_eq!(rows, expected);
    }
    for (roster, cause) in [
        ("who;disks\ns1;2", "needs a heading"),
        ("student;disks\n\ns1;two", "line 3: `disks` is two"),
        ("student,disks\ns1,2\ns1,3", "line 3: s1 is also on line 2"),
        ("student,disks,labels\ns1,2,x,y,z", "put quotes"),
        ("student,disks,override\ns1,2,8", "line 2: `override` is 8: give a score from 0 to 1"),
        ("student\tpegs\ns1\t4", "line 2: the puzzle has no size"),
    ] {
        desk.write("bad.csv", roster);
        desk.assert_refused("class --roster bad.csv", cause);
    }
}

#[test]
fn an_override_and_a_comment_reach_every_output() {
    let desk = Desk::new(&[
        ("class/s1.txt", ILLEGAL),
        ("class/s2.txt", RIGHT),
        ("roster.csv", "student;override;comment\ns1;0,5;Shown in the lab\n"),
        ("sheet.csv", "Username,Grade,Feedback comments\ns1,,\ns2,,\n"),
    ]);
    let args = "-n 2 --roster roster.csv --points 10";
    let files = "--csv=a.csv --junit=a.xml --gradebook sheet.csv --feedback pages";
    let table = desk.printed(&format!("class {args} {files}"));
    let fields = "score points computed_score override comment";
    assert_eq!(
        desk.rows(&format!("class {args}"), fields),
        json!([[0.5, 5.0, 0.0, 0.5, "Shown in the lab"], [1.0, 10.0, 1.0, null, null]])
    );
    let gradescope = desk.printed(&format!("class/s1.txt {args} --gradescope"));
    for (text, score) in [
        (table, " 5  "),
        (gradescope, "\"score\": 5.0"),
        (desk.text("a.csv"), ",5,0.5,0,"),
        (desk.text("a.xml"), r#"name="points" value="5""#),
        (desk.text("pages/index.html"), ">5 <small>"),
        (desk.text("pages/s1.html"), "Your score is 5 of 10"),
        (desk.text("pages/s1.txt"), "score: 5 of 10"),
    ] {
        for part in [score, "override", "Shown in the lab"] {
            assert!(text.contains(part), "no {part} in {text}");
        }
    }
    assert!(desk.text("sheet-graded.csv").ends_with("s1,5,Shown in the lab\ns2,10,\n"));
}

#[test]
fn a_roster_of_exceptions_leaves_the_others_be() {
    let desk = Desk::new(&[("c/s1.txt", TO_B), ("c/s2.txt", RIGHT), ("c/s3.txt", RIGHT)]);
    let concerns = |roster: &str| {
        desk.write("roster.csv", roster);
        desk.concerns("-n 2 c --roster roster.csv")
    };
    assert_eq!(concerns("student,to\ns1,B\n"), [""; 0]);
    assert_eq!(concerns("student,override\ns1,1\ns9,1\n"), ["s9: missing"]);
    assert_eq!(concerns("student,to\ns1,B\ns2,\n"), ["s3: not-on-roster"]);
}

#[test]
fn a_canvas_export_is_a_roster() {
    let export = "Student,ID,SIS Login ID,Section,Hanoi (2)\n,,,,Manual Posting\n    Points Possible,,,,10\n\
        \"One, Student\",11,s1,A,\n\"Two, Student\",12,s2,A,\n\"Three, Student\",13,s3,A,\n";
    let desk = Desk::zipped(&[("onestudent_11_901_a.txt", RIGHT), ("x_12_902_a.txt", ILLEGAL)]);
    desk.write("export.csv", export);
    let args = "-n 2 class.zip --roster export.csv";
    let expected = json!([["One, Student", 1.0], ["Three, Student", null], ["Two, Student", 0.0]]);
    assert_eq!(desk.rows(args, "student score"), expected);
    assert_eq!(desk.run(args).2, "");
}

#[test]
fn the_summary_counts_the_students_who_solved_it_for_other_ends() {
    let from_b = "B --> A\nB --> C\nA --> C\n";
    let desk = Desk::new(&[("a.txt", TO_B), ("b.txt", TO_B), ("c.txt", from_b), ("d.txt", RIGHT)]);
    let printed = desk.printed("-n 2 .");
    assert!(printed.contains("2 students solved the puzzle to another peg"), "{printed}");
    assert!(printed.contains("1 student solved the puzzle from another peg"), "{printed}");
    assert!(!desk.printed("-n 2 --from @1 --to @3 .").contains("another peg than"));
}
