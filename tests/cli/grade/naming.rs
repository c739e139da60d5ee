//! Whose work is it?

use serde_json::{Value, json};

use super::{ILLEGAL, RIGHT};
use crate::desk::{Desk, Files};

/// Each student's name, id and verdict, and how they were known.
fn people(files: Files, flags: &str) -> Value {
    let args = format!("-n 2 class.zip {flags}");
    Desk::zipped(files).rows(&args, "student student_id verdict naming")
}

#[test]
fn canvas_names_its_students() {
    let typed = "<html><h1>Hanoi: s2</h1><p>A --&gt; B<br>A --&gt; C<br>B --&gt; C</p></html>";
    let desk = Desk::zipped(&[
        ("s1_11_901_hanoi.py", "print()"),
        ("s1_11_902_run.txt", RIGHT),
        ("s1_12_903_my_1_2_run.txt", ILLEGAL),
        ("s2_LATE_13_text.html", typed),
        ("LATE_anon_Xy3_904_run.txt", RIGHT),
    ]);
    let expected = json!([
        ["anon_Xy3", "Xy3", true, "optimal"],
        ["s1", "11", false, "optimal"],
        ["s1", "12", false, "illegal"],
        ["s2", "13", true, "optimal"],
    ]);
    assert_eq!(desk.rows("-n 2 class.zip", "student student_id late verdict"), expected);
    assert!(
        desk.printed("-n 2 class.zip").contains("Students were identified by Canvas's file names.")
    );
}

#[test]
fn a_group_whose_name_ends_in_a_number_keeps_it() {
    let files = [("Team_2_501_9001_out.txt", RIGHT), ("Team_3_502_9002_out.txt", ILLEGAL)];
    let expected =
        json!([["Team_2", "501", "optimal", "canvas"], ["Team_3", "502", "illegal", "canvas"]]);
    assert_eq!(people(&files, ""), expected);
}

#[test]
fn a_canvas_quiz_names_its_students() {
    let files =
        [("ann101_question_7_9001_out.txt", RIGHT), ("ben102_question_7_9002_out.txt", ILLEGAL)];
    let expected =
        json!([["ann", "101", "optimal", "canvas-quiz"], ["ben", "102", "illegal", "canvas-quiz"]]);
    assert_eq!(people(&files, ""), expected);
}

#[test]
fn moodle_names_folders_or_files() {
    let files = [
        ("Student 3_14_assignsubmission_file_/run.txt", RIGHT),
        ("Student 3_14_assignsubmission_onlinetext/onlinetext.html", "<p>See the file.</p>"),
        ("Student_4_15_assignsubmission_file_run.txt", ILLEGAL),
    ];
    let expected =
        json!([["Student 3", "14", "optimal", "moodle"], ["Student_4", "15", "illegal", "moodle"]]);
    assert_eq!(people(&files, ""), expected);
}

#[test]
fn blackboard_gives_logins_and_the_last_attempt_counts() {
    let files = [
        ("Lab_3_1001_attempt_2030-01-30-10-00-00.txt", "Name: one"),
        ("Lab_3_1001_attempt_2030-01-30-10-00-00_output.txt", ILLEGAL),
        ("Lab_3_1001_attempt_2030-01-31-09-00-00.txt", "Name: one"),
        ("Lab_3_1001_attempt_2030-01-31-09-00-00_run.txt", RIGHT),
        ("Lab_3_1002_attempt_2030-01-30-11-00-00_run.txt", ILLEGAL),
        ("Lab_3_a_b_attempt_2030-01-30-12-00-00.txt", "Name: three"),
    ];
    let expected = json!([
        ["1001", "1001", "optimal", "blackboard"],
        ["1002", "1002", "illegal", "blackboard"],
        ["a_b", "a_b", "unreadable", "blackboard"],
    ]);
    assert_eq!(people(&files, ""), expected);
}

#[test]
fn a_name_that_only_looks_like_canvass_merges_nobody() {
    let files = [("ann/hanoi_3_1_moves.txt", RIGHT), ("ben/hanoi_3_2_moves.txt", ILLEGAL)];
    let expected = json!([["ann", null, "optimal", "plain"], ["ben", null, "illegal", "plain"]]);
    assert_eq!(people(&files, ""), expected);

    let desk = Desk::zipped(&[("hw_1_2_s5.txt", RIGHT), ("hw_1_2_s6.txt", ILLEGAL)]);
    assert_eq!(desk.concerns("-n 2 class.zip"), ["hw_1_2_s5: odd-name", "hw_1_2_s6: odd-name"]);
    assert_eq!(desk.concerns("-n 2 class.zip --naming plain"), [""; 0]);
}

#[test]
fn a_flag_settles_the_naming() {
    let files = [("ann_11_901_out.txt", RIGHT), ("ben_12_902_out.txt", ILLEGAL)];
    assert_eq!(people(&files, "--naming plain")[0][0], "ann_11_901_out");
    let files = [("ann_1_1_out.txt", RIGHT), ("ben.txt", RIGHT), ("cy.txt", RIGHT)];
    assert_eq!(people(&files, "")[0], json!(["ann_1_1_out", null, "optimal", "plain"]));
    assert_eq!(people(&files, "--naming canvas")[0], json!(["ann", "1", "optimal", "canvas"]));
}

#[test]
fn a_stray_file_in_a_download_needs_a_look() {
    let files = [("a_11_901_out.txt", RIGHT), ("b_12_902_out.txt", RIGHT), ("mail.txt", RIGHT)];
    assert_eq!(Desk::zipped(&files).concerns("-n 2 class.zip"), ["mail: odd-name"]);
}

#[test]
fn namesakes_from_two_paths_stay_apart() {
    let desk = Desk::new(&[("a/out.txt", RIGHT), ("b/out.txt", ILLEGAL)]);
    assert_eq!(desk.rows("-n 2 a/out.txt b", "student"), json!([["a/out"], ["b/out"]]));
}

#[cfg(target_os = "linux")]
#[test]
fn names_that_are_not_utf8_stay_apart() {
    use std::os::unix::ffi::OsStrExt;
    let desk = Desk::new(&[]);
    let path = |name: &[u8]| desk.0.path().join(std::ffi::OsStr::from_bytes(name));
    std::fs::create_dir(path(b"ren\xe8")).unwrap();
    std::fs::write(path(b"ren\xe8/out.txt"), RIGHT).unwrap();
    std::fs::write(path(b"ren\xe9.txt"), ILLEGAL).unwrap();
    assert_eq!(desk.rows("-n 2 .", "student score"), json!([["ren%E8", 1.0], ["ren%E9", 0.0]]));
}
