//! The table and the single files.

use serde_json::{Value, json};

use super::{LONGER, RIGHT};
use crate::binary;
use crate::desk::Desk;

#[test]
fn gradescope_gets_one_students_result() {
    let desk = Desk::new(&[("a/hanoi.py", "print()"), ("a/run.txt", LONGER), ("b/run.txt", "?")]);
    let results = |folder| -> Value {
        serde_json::from_str(&desk.printed(&format!("-n 2 {folder} --gradescope --points 8")))
            .unwrap()
    };
    let (graded, unreadable) = (results("a"), results("b"));
    assert_eq!(
        json!([
            graded["score"],
            graded["tests"][0]["max_score"],
            graded["tests"][0]["output_format"]
        ]),
        json!([6.0, 8.0, "text"])
    );
    assert!(unreadable["output"].as_str().unwrap().starts_with("NOT GRADED"));
    desk.write("c/hanoi_3_1_moves.txt", RIGHT);
    desk.write("c/hanoi_3_2_moves.txt", RIGHT);
    desk.write("c/notes_4_1_a.md", "");
    assert_eq!(results("c")["score"], 8.0);

    let class = Desk::new(&[("s1_11_901_out.txt", RIGHT), ("s2_12_902_out.txt", RIGHT)]);
    class.assert_refused("-n 2 . --gradescope", "one student's files");
}

#[test]
fn names_and_text_stay_text() {
    let markup = "A --> B\nA --> B # \x1b[2J<script>\u{ffff}\n";
    let desk = Desk::zipped(&[
        ("=1+1;@x.txt", RIGHT),
        ("<img src=x>\x1b[2J\n.txt", markup),
        ("../../escaped.txt", RIGHT),
        ("index.txt", RIGHT),
        ("INDEX.out", ""),
    ]);
    let table = desk.printed("-n 2 class.zip --csv=a.csv --junit=a.xml --feedback pages");
    let pages = desk.files("pages");
    assert_eq!(pages.len(), 2 * 5 + 2);
    assert_eq!(desk.files(".").len(), 3);
    for text in [&table, &desk.text("a.csv"), &desk.text("a.xml")].into_iter().chain(pages.values())
    {
        assert!(!text.contains('\x1b'), "{text}");
    }
    assert!(desk.text("a.csv").contains("\n'=1+1;'@x,"));
    assert!(!["<img", "<script", "\u{ffff}"].iter().any(|bad| desk.text("a.xml").contains(bad)));
    for (name, text) in pages.iter().filter(|(name, _)| name.ends_with(".html")) {
        assert!(!text.contains("<img") && !text.contains("<script>"), "{name}");
    }
}

#[test]
fn no_output_replaces_an_input() {
    let desk = Desk::new(&[("class/s1.txt", RIGHT)]);
    desk.assert_refused("-n 2 class --csv=class/s1.txt", "is an input");
    desk.assert_refused("-n 2 class --feedback class", "holds an input");
    desk.assert_refused("-n 2 class --csv=a --json=./a", "named twice");
    desk.assert_refused("-n 2 class --csv --json", "cannot both be printed");
    desk.assert_refused("-n 2 class --csv scores.csv", "--csv=FILE");
    assert_eq!(desk.text("class/s1.txt"), RIGHT);
}

#[cfg(unix)]
#[test]
fn a_replaced_file_keeps_its_permissions() {
    use std::fs;
    use std::os::unix::fs::PermissionsExt;
    let desk = Desk::new(&[("class/s1.txt", RIGHT)]);
    let args = "-n 2 class --csv=a.csv --feedback pages";
    let paths = ["a.csv", "pages/index.html"].map(|name| desk.0.path().join(name));
    desk.printed(args);
    for path in &paths {
        fs::set_permissions(path, fs::Permissions::from_mode(0o640)).unwrap();
    }
    desk.printed(args);
    assert_eq!(paths.map(|it| fs::metadata(it).unwrap().permissions().mode() & 0o777), [0o640; 2]);
}

#[test]
fn the_terminal_shows_a_table_totals_and_who_needs_a_look() {
    let class = "grade examples/class/submissions --roster examples/class/roster.csv";
    let table = binary::printed(&format!("{class} --explain"));
    for part in [
        "student4 (104)        suboptimal      8   0.88  extra-moves ",
        "7 students: 3 optimal, 1 suboptimal, 1 illegal, 1 unreadable, 1 missing.",
        "Commonest mistakes:\n  1 extra-moves: The puzzle is solved, but ",
        "Needs a look:\n  1 student got no score. ",
        "\n    student6 (106): ",
        "skipped: line 1, ",
        "1 student handed in nothing. ",
        "\n    student7 (107): ",
    ] {
        assert!(table.contains(part), "{table}");
    }
}
