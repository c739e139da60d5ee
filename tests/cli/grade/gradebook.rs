//! Filling a platform's sheet.

use super::{ILLEGAL, LONGER, RIGHT};
use crate::desk::Desk;

const FILL: &str = "-n 2 class.zip --gradebook sheet.csv";

#[test]
fn a_gradebook_keeps_every_other_byte() {
    let desk = Desk::zipped(&[
        ("s1_11_901_out.txt", RIGHT),
        ("s2_12_902_out.txt", LONGER),
        ("s3_13_903_out.txt", ""),
        ("s4_99_904_out.txt", RIGHT),
    ]);
    let canvas = |first, second| {
        format!(
            "\u{feff}Student;ID;Section;Lists (1);Hanoi (2)\r\n;;;Manual Posting;\r\n    Points Possible;;;5,00;10,00\r\n\
             \"s;1\";11; a ;\"1,0\";{first}\r\n\r\ns2;12;\"two\nlines\";;{second}\r\ns3;13;;;4\r\ns5;14;;;"
        )
    };
    desk.write("sheet.csv", canvas("", "\"1\""));
    let concerns = desk.concerns("-n 2 class.zip --gradebook sheet.csv --column hanoi");
    assert_eq!(desk.text("sheet-graded.csv"), canvas("10", "7,5"));
    assert_eq!(
        concerns,
        [
            "s2: old-mark-replaced",
            "s3: no-score",
            "s3: old-mark-kept",
            "s4: not-in-gradebook",
            "s5: missing"
        ]
    );
    desk.write("roster.csv", "id\n11\n12\n13\n");
    let remarks = desk.run(&format!("{FILL} --column hanoi --roster roster.csv")).2;
    assert!(remarks.starts_with("No work was matched to 1 row of the gradebook: s5."), "{remarks}");
    desk.assert_refused(
        "-n 2 class.zip --gradebook sheet.csv",
        "--column 'Lists (1)', or pass --column 'Hanoi (2)'",
    );
    desk.assert_refused(
        "-n 2 class.zip --gradebook sheet.csv --column Hanoi -o sheet.csv",
        "is an input",
    );
    assert_eq!(desk.text("sheet.csv"), canvas("", "\"1\""));
}

#[test]
fn a_moodle_worksheet_is_filled_by_participant_or_group() {
    let desk = Desk::zipped(&[
        ("Student 1_7_assignsubmission_file/out.txt", RIGHT),
        ("Team A_8_assignsubmission_file/out.txt", LONGER),
    ]);
    let sheet = |[a, b, c]: [&str; 3]| {
        format!(
            "Identifier,Group,Grade,Maximum Grade\nParticipant 7,,{a},100.00\nParticipant 8,Team B,{b},100.00\nParticipant 9,Team A,{c},100.00\n"
        )
    };
    desk.write("sheet.csv", sheet([""; 3]));
    desk.printed("-n 2 class.zip --gradebook sheet.csv -o new.csv");
    assert_eq!(desk.text("new.csv"), sheet(["100", "", "75"]));

    desk.write("sheet.csv", b"Kennung,Name,Bewertung\nTeilnehmer/in7,\xfc,\n");
    desk.assert_refused("-n 2 class.zip --gradebook sheet.csv", "--id-column");
    desk.printed("-n 2 class.zip --gradebook sheet.csv -o new.csv --id-column Kennung --column Bewertung --points 6");
    assert_eq!(desk.read("new.csv"), b"Kennung,Name,Bewertung\nTeilnehmer/in7,\xfc,6\n");
}

#[test]
fn a_teams_id_is_never_taken_for_a_participants() {
    let desk = Desk::zipped(&[
        ("Group 1.1_7_assignsubmission_file/out.txt", RIGHT),
        ("Group 11_8_assignsubmission_file/out.txt", ILLEGAL),
    ]);
    let sheet = |[a, b]: [&str; 2]| {
        format!(
            "Kennung,Gruppe,Bewertung\nTeilnehmer/in7,Group 11,{a}\nTeilnehmer/in8,Group 1.1,{b}\n"
        )
    };
    desk.write("sheet.csv", sheet([""; 2]));
    let args = format!("{FILL} --id-column Kennung --column Bewertung --points 6");
    assert_eq!(
        desk.concerns(&args),
        [
            "Group 1.1: doubtful-match",
            "Group 11: doubtful-match",
            "Teilnehmer/in7: missing",
            "Teilnehmer/in8: missing"
        ]
    );
    assert_eq!(desk.text("sheet-graded.csv"), sheet([""; 2]));
    assert!(desk.printed(&args).contains("--group-column Gruppe"));

    assert_eq!(desk.concerns(&format!("{args} --group-column Gruppe")), [""; 0]);
    assert_eq!(desk.text("sheet-graded.csv"), sheet(["0", "6"]));
}

#[test]
fn an_excused_student_stays_excused() {
    let desk = Desk::zipped(&[("s1_11_901_out.txt", ILLEGAL), ("s2_12_902_out.txt", RIGHT)]);
    desk.write("sheet.csv", "Student,ID,Hanoi (2)\nPoints Possible,,10\ns1,11,EX\ns2,12,\n");
    assert_eq!(desk.concerns(FILL), ["s1: excused"]);
    assert!(desk.text("sheet-graded.csv").ends_with("s1,11,EX\ns2,12,10\n"));
}

#[test]
fn a_name_that_fits_two_rows_fills_neither() {
    let desk = Desk::zipped(&[("ann lee.txt", RIGHT), ("ben.txt", RIGHT)]);
    desk.write("sheet.csv", "Student,ID,Grade\nAnn Lee,1,\nAnn-Lee,2,\nBen,3,\n");
    assert_eq!(
        desk.concerns(&format!("{FILL} --points 1")),
        ["ann lee: doubtful-match", "Ann Lee: missing", "Ann-Lee: missing"]
    );
    assert!(desk.text("sheet-graded.csv").ends_with("Ann Lee,1,\nAnn-Lee,2,\nBen,3,1\n"));
}

#[test]
fn a_sheet_keeps_its_decimal_sign() {
    let desk = Desk::zipped(&[("s1.txt", LONGER)]);
    for (sheet, filled) in [
        ("Username,Quiz,Grade\ns1,\"1,5\",", "\"7,5\""),
        ("Username;Quiz;Grade\ns1;1.5;", "7.5"),
        ("Username;Grade\ns1;", "7,5"),
        ("Username,Grade\ns1,", "7.5"),
    ] {
        desk.write("sheet.csv", sheet);
        desk.printed(&format!("{FILL} --points 10"));
        assert_eq!(desk.text("sheet-graded.csv"), format!("{sheet}{filled}"));
    }
}
