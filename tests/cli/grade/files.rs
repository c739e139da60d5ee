//! Every file is accounted for, and one of each student's is read.

use serde_json::json;

use super::{ILLEGAL, LONGER, RIGHT, TO_B};
use crate::desk::Desk;

#[test]
fn every_submission_gets_a_row_and_litter_gets_none() {
    let files = [
        ("class/s1.txt", RIGHT),
        ("class/s2/", ""),
        ("class/s3.txt", ""),
        ("class/s4.pdf", "%PDF-1.7\n"),
        ("class/s5/deep/out.txt", LONGER),
        ("class/s6.txt", "# hanoi 1 disks=1\nA --> C\n"),
        ("class/.DS_Store", "x"),
        ("class/Thumbs.db", "x"),
        ("__MACOSX/class/._s1.txt", "x"),
    ];
    let expected = json!([
        ["s1", "optimal", 1.0],
        ["s2", "unreadable", null],
        ["s3", "unreadable", null],
        ["s4", "unreadable", null],
        ["s5", "suboptimal", 0.75],
        ["s6", "unsolved", 0.0],
    ]);
    let fields = "student verdict score";
    assert_eq!(Desk::new(&files).rows("-n 2 class", fields), expected);
    assert_eq!(Desk::new(&files).rows("-n 2 .", fields), expected);
    assert_eq!(Desk::zipped(&files).rows("-n 2 class.zip", fields), expected);
    Desk::new(&files).assert_refused("class", "cannot choose its puzzle");
    Desk::new(&files).assert_refused("-n 2 class/s2", "no submission");
}

#[test]
fn the_choice_of_file_ignores_the_verdict() {
    let desk = Desk::zipped(&[
        ("s1/README.txt", RIGHT),
        ("s1/hanoi.py", RIGHT),
        ("s1/run.docx.md", ILLEGAL),
        ("s2/answer.txt", RIGHT),
        ("s2/output.txt", ILLEGAL),
        ("s3/a.txt", ILLEGAL),
        ("s3/b.txt", RIGHT),
    ]);
    let chosen = json!([["s1/run.docx.md", 0.0], ["s2/output.txt", 0.0], ["s3/a.txt", 0.0]]);
    assert_eq!(desk.rows("-n 2 class.zip", "file score"), chosen);
    let rows = desk.rows("-n 2 class.zip --file answer.txt", "file other_files");
    assert_eq!(rows[1], json!(["s2/answer.txt", ["s2/output.txt"]]));
    assert_eq!(desk.concerns("-n 2 class.zip"), ["s3: doubtful-file"]);
    assert_eq!(desk.printed("-n 2 class.zip --each-file --json").lines().count(), 7);
}

#[test]
fn the_later_upload_to_canvas_is_read() {
    let desk = Desk::zipped(&[
        ("s3_13_901_out.txt", RIGHT),
        ("s3_13_1002_out-1.txt", ILLEGAL),
        ("s4_14_903_out.txt", RIGHT),
    ]);
    assert_eq!(desk.rows("-n 2 class.zip", "score"), json!([[0.0], [1.0]]));
    assert_eq!(desk.rows("-n 2 class.zip --file out.txt", "score"), json!([[0.0], [1.0]]));
}

#[test]
fn a_damaged_or_huge_entry_costs_only_its_own_row() {
    let desk = Desk::zipped(&[("s1.txt", TO_B), ("s2.txt", RIGHT)]);
    let whole = desk.read("class.zip");
    let find = |what: &[u8]| whole.windows(what.len()).position(|bytes| bytes == what).unwrap();
    let patched =
        |at: usize, bytes: &[u8]| [&whole[..at], bytes, &whole[at + bytes.len()..]].concat();
    let verdicts = json!([["unreadable"], ["optimal"]]);
    desk.write("class.zip", patched(find(TO_B.as_bytes()), RIGHT.as_bytes()));
    assert_eq!(desk.rows("-n 2 class.zip", "verdict"), verdicts);

    // The unpacked size is 24 bytes into an entry of the directory.
    desk.write("class.zip", patched(find(b"PK\x01\x02") + 24, &(3_u32 << 30).to_le_bytes()));
    assert_eq!(desk.rows("-n 2 class.zip", "verdict"), verdicts);
    assert!(desk.printed("-n 2 class.zip").contains("s1: this unpacks to 2 GiB or more"));

    desk.write("class.zip", &whole[..40]);
    desk.assert_refused("-n 2 class.zip", "download it again");
}

#[test]
fn installed_packages_are_nobodys_work() {
    let mut names: Vec<_> = (0..20_001).map(|it| format!("s1/.venv/lib/{it}.py")).collect();
    names.extend(["s2/venv/lib/output.txt".into(), "s3/.venv/output.txt".into()]);
    let mut files: Vec<_> = names.iter().map(|name| (name.as_str(), ILLEGAL)).collect();
    files.extend([("s1/run.txt", RIGHT), ("s2/run.txt", RIGHT)]);
    let expected = json!([["s1", 1.0], ["s2", 1.0], ["s3", null]]);
    assert_eq!(Desk::zipped(&files).rows("-n 2 class.zip", "student score"), expected);
}

#[cfg(unix)]
#[test]
fn a_link_to_somebody_elses_answer_is_not_followed() {
    let desk = Desk::new(&[("s1.txt", RIGHT)]);
    std::os::unix::fs::symlink("s1.txt", desk.0.path().join("s2.txt")).unwrap();
    assert_eq!(desk.rows("-n 2 .", "score"), json!([[1.0], [null]]));
}
