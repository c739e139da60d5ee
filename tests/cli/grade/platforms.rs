//! Downloads and gradebooks in the shapes that each platform gives them.

use serde_json::json;

use super::{ILLEGAL, RIGHT};
use crate::desk::Desk;

/// Fills the sheet for the files in `class.zip`, and gives the new one.
fn filled(desk: &Desk, sheet: &str, flags: &str) -> String {
    desk.write("sheet.csv", sheet);
    desk.printed(&format!("-n 2 class.zip --gradebook sheet.csv -o new.csv {flags}"));
    desk.text("new.csv")
}

#[test]
fn blackboards_heading_gives_the_column_and_its_points() {
    let desk = Desk::zipped(&[("Lab_ann_attempt_2030-01-30-10-00-00_out.txt", RIGHT)]);
    let sheet = "Last Name,First Name,Username,Total [Total Pts: up to 90 Score] |1,\
                 Lab (2) [Total Pts: 20 Score] |2\nLee,Ann,ann,70,Needs Grading\n";
    for flags in ["", "--column 'lab (2)'"] {
        assert_eq!(filled(&desk, sheet, flags), sheet.replace("Needs Grading", "20"));
    }
    for (old, new, cause) in [
        ("up to ", "", "pass --column 'Total [Total Pts: 90 Score] |1', or pass --column 'Lab"),
        ("20 Score", "20 Letter", "worth `20 Letter`: pass --points"),
        (" [Total Pts", " [Punkte", "to fill: pass --column 'Total [Punkte"),
    ] {
        desk.write("sheet.csv", sheet.replace(old, new));
        desk.assert_refused("-n 2 class.zip --gradebook sheet.csv", cause);
    }
}

#[test]
fn moodle_gets_no_number_that_it_would_ignore() {
    let desk = Desk::zipped(&[
        ("Ann Lee_1_assignsubmission_file/out.txt", RIGHT),
        ("Ben Ode_2_assignsubmission_file/out.txt", RIGHT),
    ]);
    let sheet = "Identifier,Full name,Grade,Maximum Grade,Grade can be changed\n\
                 Participant 1,Ann Lee,,10.00,Yes\nParticipant 2,Ben Ode,,10.00,No\n";
    assert_eq!(filled(&desk, sheet, ""), sheet.replace("Lee,", "Lee,10"));
    assert_eq!(
        desk.concerns("-n 2 class.zip --gradebook sheet.csv -o new.csv"),
        ["Ben Ode: locked"]
    );

    desk.write(
        "sheet.csv",
        sheet.replace("Maximum Grade", "Scale").replace("10.00", "\"Fail\nPass\""),
    );
    desk.assert_refused("-n 2 class.zip --gradebook sheet.csv --points 10", "a scale of words");
}

#[test]
fn brightspace_gives_one_student_for_all_attempts_and_the_last_counts() {
    let sheet = "OrgDefinedId,Username,Last Name,First Name,\
                 Lab Points Grade <Numeric MaxPoints:20 Weight:5>,End-of-Line Indicator\n\
                 #9001,#ann,Lee,Ann,,#\n#9002,#ben,Ode,Ben,,#\n#9003,#cy1,Poe,Cy,,#\n#9004,#cy2,Poe,Cy,,#\n";
    for separator in [" - ", "/"] {
        let files = [
            ("9002-77 - Ann Lee - Sep 30, 2030 1159 PM", ILLEGAL),
            ("9002-77 - Ann Lee - Oct 1, 2030 1205 AM", ILLEGAL),
            ("9002-77 - Ann Lee - Oct 1, 2030 905 AM", RIGHT),
            ("12-77 - Ben Ode - Oct 9, 2030 1000 AM", RIGHT),
            ("12-77 - Ben Ode - Oct 9, 2030 100 PM", ILLEGAL),
            ("13-77 - Cy Poe - Oct 9, 2030 100 PM", RIGHT),
            ("14-77 - Cy Poe - Oct 10, 2030 100 PM", ILLEGAL),
        ];
        let files = files.map(|(name, text)| (format!("{name}{separator}my - moves.txt"), text));
        let mut files = Vec::from_iter(files.iter().map(|(name, text)| (name.as_str(), *text)));
        files.push(("index.html", "<html>Submissions</html>"));
        let desk = Desk::zipped(&files);
        let expected =
            json!([["Ann Lee", 1.0], ["Ben Ode", 0.0], ["Cy Poe (13)", 1.0], ["Cy Poe (14)", 0.0]]);
        assert_eq!(desk.rows("-n 2 class.zip", "student score"), expected);
        assert_eq!(
            filled(&desk, sheet, ""),
            sheet.replace("Ann,", "Ann,20").replace("Ben,", "Ben,0")
        );
    }
}

#[test]
fn nbgraders_timestamp_is_nobodys_work() {
    let output = json!({"output_type": "stream", "name": "stdout", "text": RIGHT});
    let cell = json!({"cell_type": "code", "source": "", "outputs": [output]});
    let notebook = json!({"nbformat": 4, "cells": [cell]}).to_string();
    let desk = Desk::new(&[
        ("submitted/ann/lab/notebook.ipynb", &notebook),
        ("submitted/ann/lab/timestamp.txt", "2030-01-30 10:30:47.524219 UTC"),
        ("submitted/ben/lab/timestamp.txt", "2030-01-30 10:30:47.524219 UTC"),
    ]);
    let rows = desk.rows("-n 2 submitted", "student score");
    assert_eq!(rows, json!([["ann", 1.0], ["ben", null]]));
}

#[test]
fn github_classrooms_repositories_are_students() {
    let desk = Desk::new(&[
        ("lab-submissions/lab-ann/.git/HEAD", "ref: refs/heads/main"),
        ("lab-submissions/lab-ann/README.md", "Print the moves."),
        ("lab-submissions/lab-ann/output.txt", RIGHT),
        ("lab-submissions/lab-ben/output.txt", ILLEGAL),
    ]);
    let rows = desk.rows("-n 2 lab-submissions", "student score");
    assert_eq!(rows, json!([["lab-ann", 1.0], ["lab-ben", 0.0]]));
}
