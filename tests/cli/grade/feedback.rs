//! The folder that is handed back. `tests/browser` looks at its pages.

use std::fs;

use super::{ILLEGAL, RIGHT, TO_B};
use crate::desk::Desk;

const GRADE: &str = "-n 2 class --feedback pages";

fn names(desk: &Desk) -> String {
    Vec::from_iter(desk.files("pages").into_keys()).join(" ")
}

#[test]
fn a_regrade_leaves_exactly_the_new_state() {
    let desk = Desk::new(&[("class/s1.txt", RIGHT), ("class/s2.txt", RIGHT)]);
    desk.printed(GRADE);
    desk.write("class/s1.txt", "I ran out of time");
    fs::remove_file(desk.0.path().join("class/s2.txt")).unwrap();
    desk.printed(GRADE);
    desk.printed("-n 2 class --feedback fresh");
    assert_eq!(desk.files("pages"), desk.files("fresh"));
    assert_eq!(names(&desk), ".hanoi-feedback.json index.html s1.html s1.txt");
    assert!(desk.text("pages/s1.html").contains(">I ran out of time</code>"));
}

#[test]
fn a_students_file_name_is_theirs_whoever_else_there_is() {
    let desk = Desk::new(&[("class/Ann Lee.txt", RIGHT)]);
    desk.printed(GRADE);
    let mut alone = desk.files("pages");
    alone.retain(|name, _| name.starts_with("ann"));
    assert_eq!(alone.len(), 2);

    desk.write("class/ann-lee.txt", "");
    desk.write("class/ANN.LEE.txt", ILLEGAL);
    desk.printed(GRADE);
    let together = desk.files("pages");
    assert_eq!(together.len(), 3 * 2 + 2);
    assert!(alone.iter().all(|(name, text)| together[name] == *text));
}

#[test]
fn a_file_of_the_users_is_never_replaced_or_removed() {
    let desk = Desk::new(&[("class/s1.txt", RIGHT), ("pages/index.html", "My course")]);
    desk.assert_refused(GRADE, "index.html was not written by hanoi");
    assert_eq!(Vec::from_iter(desk.files("pages").values()), ["My course"]);

    fs::rename(desk.0.path().join("pages/index.html"), desk.0.path().join("pages/s9.txt")).unwrap();
    desk.printed(GRADE);
    desk.printed(GRADE);
    assert_eq!(desk.text("pages/s9.txt"), "My course");

    desk.write("pages/s1.txt", desk.text("pages/s1.txt") + "Well done!");
    desk.assert_refused(GRADE, "has been changed since");
    desk.assert_refused(&format!("{GRADE} --csv=pages/index.html"), "is a file of the feedback");
}

#[test]
fn a_failed_write_leaves_the_old_folder_whole() {
    let desk = Desk::new(&[("class/s1.txt", RIGHT)]);
    let failing = format!("{GRADE} --csv=absent/a.csv");
    desk.assert_refused(&failing, "absent");
    assert!(!desk.0.path().join("pages").exists());

    desk.printed(GRADE);
    let before = desk.files("pages");
    desk.write("class/s1.txt", ILLEGAL);
    desk.write("class/s2.txt", RIGHT);
    desk.assert_refused(&failing, "absent");
    assert_eq!(desk.files("pages"), before);
    assert_eq!(fs::read_dir(desk.0.path().join("pages")).unwrap().count(), before.len());
}

#[test]
fn feedback_among_the_submissions_is_no_student() {
    let desk = Desk::new(&[("class/s1.txt", RIGHT), ("class/s2.txt", RIGHT)]);
    for flags in ["--feedback class/pages", "--feedback class/pages", ""] {
        let rows = desk.rows(&format!("-n 2 class {flags}"), "student");
        assert_eq!(rows, serde_json::json!([["s1"], ["s2"]]));
    }
    assert!(desk.run("-n 2 class").2.contains("class/pages is a folder of feedback"));
}

#[test]
fn a_students_page_has_no_flags_and_no_paths_of_the_teachers() {
    let desk = Desk::new(&[
        ("private/s1/out.txt", TO_B),
        ("private/s2/out.txt", "B of A\nC of A\nC of B\nand so on\n"),
        ("private/s3/hanoi.py", "def move(n):\n    print(n)\n"),
        ("private/s4/out.pdf", "%PDF-1.7\n"),
        ("private/s5/out.txt", "x to y\nx to y\n"),
        ("private/s6/", ""),
        ("roster.csv", "student,file\ns7,private/absent.txt\n"),
    ]);
    desk.printed("-n 2 private --strict --roster roster.csv --feedback pages");
    for student in 1..=7 {
        let page = desk.text(&format!("pages/s{student}.html"));
        let body = page.split("<body>").nth(1).unwrap().split("<script").next().unwrap();
        let flag = body.split(" --").skip(1).find(|rest| rest.starts_with(char::is_alphabetic));
        assert!(flag.is_none() && !page.contains("private") && !body.contains("roster"), "{body}");
    }
}

#[test]
fn the_index_has_every_warning_that_the_terminal_has() {
    let desk = Desk::zipped(&[
        ("s1_LATE_11_901_out.txt", RIGHT),
        ("s2_12_902_a.txt", RIGHT),
        ("s2_12_903_b.txt", ILLEGAL),
        ("s3_13_904_out.txt", &format!("{RIGHT}Total moves: 4\n")),
        ("s4_14_905_out.txt", ""),
    ]);
    desk.write("roster.csv", "id,shoe size\n11,\n12,\n13,\n15,\n");
    let args = "-n 2 class.zip --strict --roster roster.csv --feedback pages";
    let expected = [
        "15: missing",
        "s1: late",
        "s2: doubtful-file",
        "s3: warning",
        "s4: not-on-roster",
        "s4: no-score",
    ];
    assert_eq!(desk.concerns(args), expected);
    let (table, index) = (desk.printed(args), desk.text("pages/index.html"));
    let headings: Vec<_> = table.lines().filter(|line| line.starts_with("  1 student ")).collect();
    assert_eq!(headings.len(), expected.len());
    for heading in headings {
        assert!(index.contains(heading.trim().split('.').next().unwrap()), "{heading}");
    }
    assert!(index.contains("not used: shoe size."));
}
