//! The plain files in `texts/`. A name such as `stray-line@n=2@strict.txt` holds the options.

use std::fs;

use crate::library::{reports, summary};

#[test]
fn each_text_gets_its_verdict() {
    let verdict = |entry: fs::DirEntry| {
        let name = entry.file_name().into_string().unwrap();
        let settings: Vec<_> = name.trim_end_matches(".txt").split('@').skip(1).collect();
        let reports = reports(&settings.join(" "), &fs::read_to_string(entry.path()).unwrap());
        format!("{name}: {}\n", reports.iter().map(summary).collect::<Vec<_>>().join(", "))
    };
    let entries = fs::read_dir("tests/reading/texts").unwrap();
    let mut lines: Vec<_> = entries.map(|entry| verdict(entry.unwrap())).collect();
    lines.sort();
    let verdicts = lines.concat();
    insta::assert_snapshot!(verdicts);
}
