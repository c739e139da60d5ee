//! Verdicts on documents. What text each format gives is tested beside its reader, in `src/input`.

use hanoi_check::{Options, Verdict, check};
use serde_json::json;

/// A way to hand in a list of moves, with something beside them that must not count.
type Form = fn(&[&str]) -> String;

const FORMS: [(&str, Form); 8] = [
    ("WordPad", |moves| format!("{{\\rtf1 {}\\par\r\n}}\r\n\0", moves.join("\\par\r\n"))),
    ("RTF with a deletion", |moves| {
        format!(r"{{\rtf1 {}\par{{\deleted 2 -> 3\par}}{{\footer 2 -> 3}}}}", moves.join(r"\par "))
    }),
    ("an RTF table", |moves| {
        let row = |made: &&str| format!(r"\intbl {}\cell\row", made.replace(" -> ", r"\cell "));
        format!(
            r"{{\rtf1\intbl From\cell To\cell\row{}}}",
            moves.iter().map(row).collect::<String>()
        )
    }),
    ("an RTF text box", |moves| {
        let text = moves.join(r"\par ");
        format!(r"{{\rtf1{{\shp{{\*\shpinst{{\shptxt {text}}}}}{{\shprslt {text}}}}}}}")
    }),
    ("HTML with a deletion", |moves| {
        format!("<p>{}<p><del>2 -> 3</del><p hidden>2 -> 3</p>", moves.join("<p>"))
    }),
    ("a typed answer in Canvas", |moves| {
        let answer = moves.join("<br>");
        format!("<html><body><h1>1 to 3 review: Ada B</h1><div>{answer}</div></body></html>")
    }),
    ("a notebook with standard error in mid-line", |moves| {
        let printed = moves.join("\n");
        let stream = |name, text| json!({"output_type": "stream", "name": name, "text": text});
        let (start, rest) = printed.split_at(10);
        let outputs =
            [stream("stdout", start), stream("stderr", "careful\n"), stream("stdout", rest)];
        json!({"cells": [{"cell_type": "code", "outputs": outputs}]}).to_string()
    }),
    ("text with a NUL after each number", |moves| {
        (moves.join("\0\n") + "\0\n").replace(" ->", "\0 ->")
    }),
];

#[test]
fn a_document_gets_the_verdict_of_its_moves() {
    for (moves, verdict) in [
        (&["1 -> 2", "1 -> 3", "2 -> 3"][..], Verdict::Optimal),
        (&["1 -> 2", "1 -> 3"], Verdict::Unsolved),
        (&["1 -> 3", "1 -> 3", "2 -> 3"], Verdict::Illegal),
    ] {
        for (name, form) in FORMS {
            let reports = check(form(moves).as_str(), &Options::default().disks(2)).unwrap();
            let verdicts: Vec<_> = reports.iter().map(|report| report.verdict).collect();
            assert_eq!(verdicts, [verdict], "{name}: {reports:?}");
        }
    }
}
