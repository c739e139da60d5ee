//! `hanoi grade`

use std::fs;

use serde_json::{Value, json};

use crate::binary;
use crate::desk::Desk;

const RIGHT: &str = "A --> B\nA --> C\nB --> C\n";
const LONGER: &str = "A --> C\nC --> B\nA --> C\nB --> C\n";
const TO_B: &str = "A --> C\nA --> B\nC --> B\n";
const ILLEGAL: &str = "A --> B\nA --> B\n";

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
fn students_are_recognised_from_the_platforms_names() {
    let desk = Desk::zipped(&[
        ("s1_11_901_hanoi.py", "print()"),
        ("s1_11_902_run.txt", RIGHT),
        ("s1_12_903_my_1_2_run.txt", ILLEGAL),
        (
            "s2_LATE_13_text.html",
            "<html><h1>Hanoi: s2</h1><p>A --&gt; B<br>A --&gt; C<br>B --&gt; C</p></html>",
        ),
        ("LATE_anon_Xy3_904_run.txt", RIGHT),
        ("Student 3_14_assignsubmission_file_/run.txt", RIGHT),
        ("Student 3_14_assignsubmission_onlinetext/onlinetext.html", "<p>See the file.</p>"),
        ("Student_4_15_assignsubmission_file_run.txt", RIGHT),
        ("hw_1_2_s5.txt", RIGHT),
        ("hw_1_2_s6.txt", ILLEGAL),
    ]);
    let expected = json!([
        ["anon_Xy3", "Xy3", true, "optimal"],
        ["hw_1_2_s5", null, false, "optimal"],
        ["hw_1_2_s6", null, false, "illegal"],
        ["s1", "11", false, "optimal"],
        ["s1", "12", false, "illegal"],
        ["s2", "13", true, "optimal"],
        ["Student 3", "14", false, "optimal"],
        ["Student_4", "15", false, "optimal"],
    ]);
    assert_eq!(desk.rows("-n 2 class.zip", "student student_id late verdict"), expected);
    let desk = Desk::new(&[("a/out.txt", RIGHT), ("b/out.txt", ILLEGAL)]);
    assert_eq!(desk.rows("-n 2 a/out.txt b", "student"), json!([["a/out"], ["b/out"]]));
}

#[test]
fn the_choice_of_file_ignores_the_verdict() {
    let desk = Desk::zipped(&[
        ("s1/README.txt", RIGHT),
        ("s1/hanoi.py", RIGHT),
        ("s1/run.docx.md", ILLEGAL),
        ("s2/answer.txt", RIGHT),
        ("s2/output.txt", ILLEGAL),
        ("s3_13_901_out.txt", RIGHT),
        ("s3_13_1002_out-1.txt", ILLEGAL),
    ]);
    let chosen =
        json!([["s1/run.docx.md", 0.0], ["s2/output.txt", 0.0], ["s3_13_1002_out-1.txt", 0.0]]);
    assert_eq!(desk.rows("-n 2 class.zip", "file score"), chosen);
    let rows = desk.rows("-n 2 class.zip --file answer.txt", "file other_files");
    assert_eq!(rows[1], json!(["s2/answer.txt", ["s2/output.txt"]]));
    assert!(desk.run("-n 2 class.zip").2.contains("could as well be the transcript of: s3 (13)."));
    assert_eq!(desk.printed("-n 2 class.zip --each-file --json").lines().count(), 7);
}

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
        let rows =
            desk.rows("class --roster class/roster.csv", "student verdict missing on_roster");
        assert_eq!(rows, expected);
    }
    for (roster, cause) in [
        ("who;disks\ns1;2", "needs a heading"),
        ("student;disks\n\ns1;two", "line 3: `disks` is two"),
        ("student,disks\ns1,2\ns1,3", "line 3: s1 is also on line 2"),
        ("student,disks,labels\ns1,2,x,y,z", "put quotes"),
        ("student\tpegs\ns1\t4", "line 2: the puzzle has no size"),
    ] {
        desk.write("bad.csv", roster);
        desk.assert_refused("class --roster bad.csv", cause);
    }
}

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
             \"s;1\";11; a ;\"1,0\";{first}\r\n\r\ns2;12;\"two\nlines\";;{second}\r\ns3;13;;;4\r\ns4;14;;;"
        )
    };
    desk.write("sheet.csv", canvas("", "\"1\""));
    let (code, _, remarks) = desk.run("-n 2 class.zip --gradebook sheet.csv --column hanoi");
    assert_eq!((code, desk.text("sheet-graded.csv")), (0, canvas("10", "7,5")));
    assert!(
        remarks.contains("left as it was: s3 (13).\nNot found in the sheet: s4 (99)."),
        "{remarks}"
    );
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
    for text in
        [&table, &desk.text("a.csv"), &desk.text("a.xml"), &desk.text("pages/img-src-x.txt")]
    {
        assert!(!text.contains('\x1b'), "{text}");
    }
    assert!(desk.text("a.csv").contains("\n'=1+1;'@x,"));
    for name in ["a.xml", "pages/index.html"] {
        assert!(!["<img", "<script", "\u{ffff}"].iter().any(|bad| desk.text(name).contains(bad)));
    }
    assert!(!desk.text("pages/img-src-x.html").contains("<img src"));
    let pages = fs::read_dir(desk.0.path().join("pages")).unwrap();
    let mut pages: Vec<_> =
        pages.map(|page| page.unwrap().file_name().into_string().unwrap()).collect();
    pages.sort();
    let expected = "1-1-x.html 1-1-x.txt img-src-x.html img-src-x.txt index-2.txt index-3.html index-3.txt index.html student.html student.txt";
    assert_eq!(pages.join(" "), expected);
}

#[test]
fn no_output_replaces_an_input() {
    let desk = Desk::new(&[("class/s1.txt", RIGHT)]);
    desk.assert_refused("-n 2 class --csv=class/s1.txt", "is an input");
    desk.assert_refused("-n 2 class --feedback class", "holds an input");
    desk.assert_refused("-n 2 class --csv=a --json=a", "named twice");
    desk.assert_refused("-n 2 class --csv --json", "cannot both be printed");
    desk.assert_refused("-n 2 class --csv scores.csv", "--csv=FILE");
    assert_eq!(desk.text("class/s1.txt"), RIGHT);
}

#[test]
fn a_damaged_entry_is_one_row_and_a_huge_archive_is_refused() {
    let desk = Desk::zipped(&[("s1.txt", TO_B), ("s2.txt", RIGHT)]);
    let whole = desk.read("class.zip");
    let find = |what: &[u8]| whole.windows(what.len()).position(|bytes| bytes == what).unwrap();
    let patched =
        |at: usize, bytes: &[u8]| [&whole[..at], bytes, &whole[at + bytes.len()..]].concat();
    desk.write("class.zip", patched(find(TO_B.as_bytes()), RIGHT.as_bytes()));
    assert_eq!(desk.rows("-n 2 class.zip", "verdict"), json!([["unreadable"], ["optimal"]]));

    // The unpacked size is 24 bytes into an entry of the directory.
    desk.write("class.zip", patched(find(b"PK\x01\x02") + 24, &(3_u32 << 30).to_le_bytes()));
    desk.assert_refused("-n 2 class.zip", "class.zip: it holds more than 2 GiB");
    desk.write("class.zip", &whole[..40]);
    desk.assert_refused("-n 2 class.zip", "download it again");

    let names: Vec<_> = (0..=20_000).map(|number| number.to_string()).collect();
    let files: Vec<_> = names.iter().map(|name| (name.as_str(), "")).collect();
    Desk::zipped(&files)
        .assert_refused("-n 2 class.zip", "class.zip: it has more than 20000 entries");
}

#[cfg(unix)]
#[test]
fn a_link_to_somebody_elses_answer_is_not_followed() {
    let desk = Desk::new(&[("s1.txt", RIGHT)]);
    std::os::unix::fs::symlink("s1.txt", desk.0.path().join("s2.txt")).unwrap();
    assert_eq!(desk.rows("-n 2 .", "score"), json!([[1.0], [null]]));
}

#[test]
fn the_terminal_shows_a_table_totals_and_who_needs_a_look() {
    let class = "grade examples/class/submissions --roster examples/class/roster.csv";
    let table = binary::printed(&format!("{class} --explain"));
    for part in [
        "student4 (104)        suboptimal      8   0.88  extra-moves ",
        "7 students: 3 optimal, 1 suboptimal, 1 illegal, 1 unreadable, 1 missing.",
        "Commonest mistakes:\n  1 extra-moves\n  1 reversed-moves\n",
        "Needs a look, and has no score:\n  student6 (106): ",
        "skipped: line 1, ",
        "Missing, and has no score:\n  student7 (107): ",
    ] {
        assert!(table.contains(part), "{table}");
    }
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
