//! `hanoi fixtures`, in scratch folders.

use std::collections::BTreeMap;
use std::fs;
use std::path::Path;

use tempfile::{TempDir, tempdir};

use crate::binary::{command, outcome, printed};

const TWO_FIXTURES: &str = r#"format = 1
fixture = [{ file = "a.txt", disks = 1 }, { file = "b.txt", disks = 2 }]"#;

fn files(dir: &Path) -> BTreeMap<String, String> {
    let entries = fs::read_dir(dir).unwrap().map(Result::unwrap);
    entries
        .map(|entry| (entry.file_name().into_string().unwrap(), entry.path()))
        .map(|(name, path)| (name, fs::read_to_string(path).unwrap()))
        .collect()
}

fn folder(files: &[(&str, &str)]) -> TempDir {
    let dir = tempdir().unwrap();
    files.iter().for_each(|(name, text)| fs::write(dir.path().join(name), text).unwrap());
    dir
}

fn run(dir: &TempDir, args: &str) -> (i32, String, String) {
    let (code, stdout, stderr) = outcome(command(args).current_dir(dir));
    (code, stdout.replace('\\', "/"), stderr)
}

#[test]
fn a_new_folder_gets_the_committed_fixtures() {
    let dir = folder(&[]);
    assert_eq!(run(&dir, "fixtures").0, 0);
    let committed = Path::new(env!("CARGO_MANIFEST_DIR")).join("fixtures");
    assert_eq!(files(&dir.path().join("fixtures")), files(&committed));
    for again in ["fixtures", "fixtures --check"] {
        assert_eq!(run(&dir, again), (0, "16 fixtures are up to date.\n".into(), String::new()));
    }
}

#[test]
fn a_fixture_is_what_solve_prints_for_the_same_flags() {
    let manifest = r#"format = 1
        [[fixture]]
        file = "a"
        disks = 6
        pegs = 4
        labels = ["w", "x", "y", "z"]
        from = "x"
        to = "@1"
        strategy = "naive"
        style = "json"
        header = true
        [[fixture]]
        file = "b"
        start = "AAB"
        goal = "[[3],[2,1],[]]"
        rules = "cyclic"
        style = "pairs"
        total = true"#;
    let dir = folder(&[("manifest.toml", &format!("\u{feff}{}", manifest.replace('\n', "\r\n")))]);
    assert_eq!(run(&dir, "fixtures .").0, 0);
    let a = "-n 6 -k 4 --labels w,x,y,z --from x --to @1 --strategy naive --style json --header";
    let b = "--start AAB --goal [[3],[2,1],[]] --rules cyclic --style pairs --total";
    for (name, flags) in [("a", a), ("b", b)] {
        assert_eq!(files(dir.path())[name], printed(&format!("solve {flags}")));
    }
}

#[test]
fn check_names_each_difference_and_regenerating_spares_strays() {
    let dir = folder(&[
        ("manifest.toml", TWO_FIXTURES),
        ("a.txt", "A --> C\nC --> A\n"),
        ("mine.txt", "keep"),
        (".hidden", "keep"),
    ]);
    let mut expected = files(dir.path());
    let (code, report, _) = run(&dir, "fixtures . --check");
    assert!(
        report.starts_with("stale: ./a.txt\nmissing: ./b.txt\nstray: ./mine.txt\n`"),
        "{report}"
    );
    assert_eq!((code, &files(dir.path())), (1, &expected));

    assert_eq!(run(&dir, "fixtures .").0, 0);
    expected.insert("a.txt".into(), "A --> C\n".into());
    expected.insert("b.txt".into(), "A --> B\nA --> C\nB --> C\n".into());
    assert_eq!(files(dir.path()), expected);
    assert_eq!(run(&dir, "fixtures . --check").0, 1);
}

#[test]
fn check_creates_no_manifest() {
    let dir = folder(&[]);
    let (code, report, _) = run(&dir, "fixtures --check");
    assert!(report.starts_with("missing: fixtures/manifest.toml\n"), "{report}");
    assert_eq!((code, files(dir.path()).len()), (1, 0));
}

#[test]
fn the_default_manifest_overwrites_nothing() {
    let dir = folder(&[("3-pegs-3-disks.txt", "my own")]);
    let before = files(dir.path());
    let (code, _, error) = run(&dir, "fixtures .");
    assert!(error.contains("3-pegs-3-disks.txt would be overwritten"), "{error}");
    assert_eq!((code, files(dir.path())), (2, before));
    assert!(run(&dir, "fixtures 3-pegs-3-disks.txt").2.contains("is a file"));
}

#[cfg(unix)]
#[test]
fn a_link_is_not_written_through() {
    let (dir, outside) = (folder(&[("manifest.toml", TWO_FIXTURES)]), folder(&[("own", "keep")]));
    std::os::unix::fs::symlink(outside.path().join("own"), dir.path().join("a.txt")).unwrap();
    assert_eq!(run(&dir, "fixtures .").0, 0);
    assert_eq!(files(outside.path())["own"], "keep");
}

#[test]
fn a_bad_manifest_is_explained_and_nothing_is_written() {
    let after_a_good_entry = |entry| TWO_FIXTURES.replace(r#"file = "b.txt", disks = 2"#, entry);
    let entries = [
        (r#"file = "../b.txt", disks = 1"#, "inside the folder"),
        (r#"file = '..\b.txt', disks = 1"#, "inside the folder"),
        (r#"file = "", disks = 1"#, "inside the folder"),
        (r#"file = "Manifest.toml", disks = 1"#, "the manifest itself"),
        (r#"file = "A.TXT", disks = 1"#, "listed twice"),
        (r#"file = "b.txt""#, "give it `disks`"),
        (r#"file = "b.txt", discs = 1"#, "unknown field `discs`"),
        (r#"file = "b.txt", disks = 24"#, "64 MiB"),
        (r#"file = "b.txt", disks = 10001"#, "10000 disks"),
        (r#"file = "b.txt", disks = 1, pegs = 2"#, "pegs"),
        (r#"file = "b.txt", disks = 1, style = "fancy""#, "the styles are arrow, "),
    ];
    let wholes = [
        (String::new(), "format = 1"),
        ("format = 2\nnovelty = true".into(), "format 1, not 2"),
        ("format = 1\n[[fixture".into(), "line 2"),
        ("#".repeat(2 << 20), "1 MiB"),
    ];
    let entries = entries.map(|(entry, cause)| (after_a_good_entry(entry), cause));
    for (manifest, cause) in entries.into_iter().chain(wholes) {
        let dir = folder(&[("manifest.toml", &manifest)]);
        let (code, _, error) = run(&dir, "fixtures .");
        assert!(error.contains("manifest.toml: ") && error.contains(cause), "{cause}: {error}");
        assert_eq!((code, files(dir.path()).len()), (2, 1));
    }
}
