//! From the list of doubts to final marks, in two runs.

use serde_json::json;

use super::{ILLEGAL, LONGER, RIGHT, TO_B};
use crate::desk::Desk;

#[test]
fn a_written_roster_settles_the_class() {
    let desk = Desk::new(&[
        ("class/al/a.txt", RIGHT),
        ("class/al/old/a.txt", ILLEGAL),
        ("class/=bo.txt", TO_B),
        ("class/cy.txt", "No idea"),
        ("class/di.txt", RIGHT),
        ("class/ed.txt", "A to C"),
        ("own.csv", "name,disks,shoe size\ned,1,9\n"),
        (
            "sheet.csv",
            "Student,ID,SIS Login ID,Grade\nAl A,1,al,\nBo B,2,=bo,\nCy C,3,cy,\nDi D,4,di,\nEd E,5,ed,\nFé F,6,fe,\n",
        ),
    ]);
    let args = "-n 2 class --gradebook sheet.csv --points 10";
    let table = desk.printed(&format!("{args} --roster own.csv --write-roster look.csv"));
    assert!(table.contains("al/a.txt would score 100%, and old/a.txt would score 0%"), "{table}");
    let written = desk.text("look.csv");
    assert!(written.contains("student,id,override,comment,to,file,disks,shoe size,why,checksum\n"));
    assert_eq!(written.lines().count(), 1 + 1 + 4, "{written}");

    let again = format!("{args} --roster look.csv");
    assert_eq!(desk.concerns(&again), desk.concerns(&format!("{args} --roster own.csv")));
    let settled = written
        .replace("al,,,,,", "al,,,,,al/a.txt")
        .replace("'=bo,,,,", "'=bo,,,,'@2")
        .replace("cy,,,", "cy,,3 of 10,Shown in the lab")
        .replace("Fé F,6,", "Fé F,6,0");
    desk.write("look.csv", settled);
    assert_eq!(desk.concerns(&again), [""; 0]);
    let filled =
        "Al A,1,al,10\nBo B,2,=bo,10\nCy C,3,cy,3\nDi D,4,di,10\nEd E,5,ed,10\nFé F,6,fe,0\n";
    assert!(desk.text("sheet-graded.csv").ends_with(filled));
    desk.assert_refused(&format!("{args} --write-roster look.csv"), "has been edited");

    desk.write("class/cy.txt", "Still no idea");
    assert_eq!(desk.concerns(&again), ["Cy C: stale-override"]);
}

#[test]
fn an_override_that_was_typed_by_hand_is_doubted_once_the_work_is_better() {
    let desk =
        Desk::new(&[("class/s1.txt", ILLEGAL), ("roster.csv", "student,override\ns1,0.5\n")]);
    let args = "-n 2 class --roster roster.csv";
    assert_eq!(desk.concerns(args), [""; 0]);
    desk.write("class/s1.txt", RIGHT);
    assert_eq!(desk.concerns(args), ["s1: stale-override"]);
}

#[test]
fn advice_for_one_student_names_no_flag_of_the_class() {
    let desk = Desk::new(&[("class/s1.txt", TO_B), ("class/s2.txt", RIGHT)]);
    let table = desk.printed("-n 2 class --csv=a.csv --feedback pages");
    for text in
        [table, desk.text("a.csv"), desk.text("pages/index.html"), desk.text("pages/s1.txt")]
    {
        assert!(text.contains("set `to` to @2") && !text.contains("--to "), "{text}");
    }
}

#[test]
fn the_list_names_the_flags_that_would_shorten_it() {
    let desk = Desk::new(&[("c/s1/a.txt", RIGHT), ("c/s1/b.txt", ILLEGAL), ("c/s2.txt", RIGHT)]);
    let table = desk.printed("-n 2 c");
    assert!(table.contains("pass --file NAME") && table.contains("--write-roster FILE"), "{table}");
    assert!(!desk.printed("-n 2 c --write-roster look.csv").contains("--write-roster"));
}

#[test]
fn a_warning_on_a_pass_is_in_every_output() {
    let desk = Desk::new(&[("class/s1.txt", &format!("{RIGHT}Total moves: 4\n"))]);
    let table = desk.printed("-n 2 class --csv=a.csv --junit=a.xml --feedback pages");
    assert_eq!(desk.rows("-n 2 class", "score"), json!([[1.0]]));
    for text in [table, desk.text("a.csv"), desk.text("a.xml"), desk.text("pages/index.html")] {
        assert!(text.contains("warning"), "{text}");
    }
}

#[test]
fn the_scores_can_be_handed_back_as_a_roster() {
    let desk = Desk::new(&[("class/s1/n1.txt", "A to C"), ("class/s1/n2.txt", LONGER)]);
    let args = "-n 1,2 --file 'n{n}.txt' --naming plain class";
    desk.printed(&format!("{args} --csv=scores.csv"));
    let again = format!("{args} --roster scores.csv");
    assert_eq!(desk.rows(&again, "score"), json!([[0.75]]));
    assert!(desk.run(&again).2.contains("not used: file, verdict, score,"));
    desk.assert_refused(&format!("{args} scores.csv"), "give it to --roster or --gradebook");
}

#[test]
fn a_total_is_no_student_and_not_applicable_is_no_override() {
    let desk = Desk::new(&[
        ("class/s1.txt", RIGHT),
        ("roster.csv", "student,override\ns1,N/A\nTotal,17\nClass average:,3\n"),
        ("sheet.csv", "Username,Grade\ns1,\nTOTAL,17\n"),
    ]);
    for flags in ["--roster roster.csv", "--gradebook sheet.csv --points 1"] {
        let rows = desk.rows(&format!("-n 2 class {flags}"), "student score override concerns");
        assert_eq!(rows, json!([["s1", 1.0, null, []]]));
    }
}

#[test]
fn old_marks_are_listed_and_an_edited_sheet_is_kept() {
    let desk =
        Desk::zipped(&[("s1.txt", RIGHT), ("s2.txt", RIGHT), ("s3.txt", "?"), ("s4.txt", RIGHT)]);
    desk.write("sheet.csv", "Username,Grade\ns1,10.00\ns2,7\ns3,6\ns4,-\ns5,5\n");
    let args = "-n 2 class.zip --gradebook sheet.csv --points 10";
    let listed = [
        "s2: old-mark-replaced",
        "s3: no-score",
        "s3: old-mark-kept",
        "s5: missing",
        "s5: old-mark-kept",
    ];
    assert_eq!(desk.concerns(args), listed);
    assert!(desk.printed(args).contains("s2: line 3 had 7, and now has 10"));

    let edited = desk.text("sheet-graded.csv").replace("s3,6", "s3,8");
    desk.write("sheet-graded.csv", &edited);
    desk.assert_refused(args, "sheet-graded.csv has been edited");
    assert_eq!(desk.text("sheet-graded.csv"), edited);
}
