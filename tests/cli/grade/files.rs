//! Every file is accounted for, and one of each student's is read.

use std::io::{Cursor, Write};

use serde_json::json;

use super::{ILLEGAL, LONGER, RIGHT, TO_B};
use crate::desk::{Desk, Files};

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
fn files_that_disagree_give_no_score() {
    let cases: [(Files, _); 11] = [
        (&[("a.txt", ILLEGAL), ("b.txt", RIGHT)], None),
        (&[("a.txt", RIGHT), ("b.txt", RIGHT)], Some(1.0)),
        (&[("expected_output.txt", RIGHT), ("mine.txt", ILLEGAL)], None),
        (&[("expected_output.txt", RIGHT), ("mine.pdf", "%PDF-1.7\n")], None),
        (&[("expected_output.txt", RIGHT), ("hanoi.py", "print()")], None),
        (&[("README.txt", RIGHT), ("run.md", ILLEGAL)], None),
        (&[("handout/output.txt", RIGHT), ("run.txt", LONGER)], None),
        (&[("sample_output.txt", "A to C"), ("run.txt", RIGHT)], Some(1.0)),
        (&[("output.txt", ""), ("given.txt", RIGHT)], None),
        (&[("notes.txt", "It was fun."), ("run.txt", RIGHT), ("hanoi.py", ILLEGAL)], Some(1.0)),
        (&[("report.pdf", "%PDF-1.7\n"), ("run.txt", LONGER)], Some(0.75)),
    ];
    for (files, score) in cases {
        let desk = Desk::new(&[("class/s2/out.txt", RIGHT)]);
        files.iter().for_each(|(name, text)| desk.write(&format!("class/s1/{name}"), text));
        assert_eq!(desk.rows("-n 2 class", "score")[0], json!([score]), "{files:?}");
        let concerns = Vec::from_iter(score.is_none().then_some("s1: doubtful-file"));
        assert_eq!(desk.concerns("-n 2 class"), concerns, "{files:?}");
    }
}

#[test]
fn a_file_that_is_named_is_the_only_one_read() {
    let desk = Desk::zipped(&[("s1/answer.txt", RIGHT), ("s1/output.txt", ILLEGAL)]);
    let rows = desk.rows("-n 2 class.zip --file answer.txt", "score file other_files");
    assert_eq!(rows, json!([[1.0, "s1/answer.txt", ["s1/output.txt"]]]));
    assert_eq!(desk.printed("-n 2 class.zip --each-file --json").lines().count(), 2);
}

#[test]
fn a_students_own_zip_is_opened_one_level_deep() {
    let zip = |files: &[(&str, &[u8])]| {
        let mut zip = zip::ZipWriter::new(Cursor::new(Vec::new()));
        for (name, bytes) in files {
            zip.start_file(name, zip::write::SimpleFileOptions::default()).unwrap();
            zip.write_all(bytes).unwrap();
        }
        zip.finish().unwrap().into_inner()
    };
    let own = zip(&[("hw/out.txt", RIGHT.as_bytes()), ("__MACOSX/hw/._out.txt", b"x")]);
    // The unpacked size is 24 bytes into an entry of the directory.
    let (mut huge, at) = (own.clone(), own.windows(4).position(|it| it == b"PK\x01\x02").unwrap());
    huge[at + 24..at + 28].copy_from_slice(&(300_u32 << 20).to_le_bytes());
    let files: [(&str, &[u8]); 5] = [
        ("s1_11_900_hw.zip", &zip(&[("out.txt", ILLEGAL.as_bytes())])),
        ("s1_11_901_hw-1.zip", &own),
        ("s2_12_902_hw.zip", &zip(&[("inner.zip", &own)])),
        ("s3_13_903_hw.zip", &own[..40]),
        ("s4_14_904_hw.zip", &huge),
    ];
    let desk = Desk::new(&[]);
    desk.write("class.zip", zip(&files));
    files.iter().for_each(|(name, bytes)| desk.write(&format!("class/{name}"), bytes));
    for args in ["-n 2 class.zip", "-n 2 class"] {
        assert_eq!(desk.rows(args, "score"), json!([[1.0], [null], [null], [null]]));
        assert!(desk.printed(args).contains("over 256 MiB once it is unpacked"));
    }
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

    let renamed = [("s3_13_901_output.txt", RIGHT), ("s3_13_1002_final.txt", ILLEGAL)];
    assert_eq!(
        Desk::zipped(&renamed).concerns("-n 2 class.zip --naming canvas"),
        ["s3: doubtful-file"]
    );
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
