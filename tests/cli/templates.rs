//! The user's own formats, in `solve`, `convert` and a manifest.

use hanoi_check::{Budget, Move, Puzzle, Solution, Strategy};
use serde_json::{Value, json};

use crate::desk::Desk;

fn printed(args: &str) -> String {
    let (code, stdout, stderr) = Desk::new(&[("in.txt", "A to B\nA to C\nB to C\n")]).hanoi(args);
    assert_eq!(code, 0, "{stderr}");
    stdout
}

#[track_caller]
fn assert_refused(desk: &Desk, args: &str, cause: &str) {
    let (code, stdout, stderr) = desk.hanoi(args);
    assert!(code == 2 && stdout.is_empty() && stderr.contains(cause), "{args}: {code} {stderr}");
}

#[test]
fn a_template_is_written_to_the_letter() {
    let line = r"--template '{step}: {{disk}} {from}->{to}\n'";
    assert_eq!(printed(&format!("solve 2 {line} --skip 1")), "2: {2} A->C\\n\n3: {1} B->C\\n\n");
    assert_eq!(printed(&format!("solve 0 {line}")), "");
    let source = r"--template '{{from}, {to}}' --before 'int m[{count}][2] = {\n\t' --between ', ' --after '\n};\n'";
    let expected = "int m[3][2] = {\n\t{0, 1}, {0, 2}, {1, 2}\n};\n";
    assert_eq!(printed(&format!("solve 2 --labels 0,1,2 {source}")), expected);
    assert_eq!(printed(&format!("convert in.txt --relabel 0,1,2 {source}")), expected);
}

#[test]
fn a_label_cannot_break_the_text_round_it() {
    let solve = r#"solve 1 --labels "a',b,c""#;
    let json = printed(&format!(r#"{solve} --template '["{{from}}", "{{to}}"]'"#));
    assert_eq!(serde_json::from_str::<Value>(&json).unwrap(), json!(["a'", "c"]));
    let source = printed(&format!(r#"{solve} --template "('{{from}}', '{{to}}'),""#));
    assert_eq!(source, "('a\\'', 'c'),\n");

    for sign in ['"', '\\', ',', ';', '\t', '\n', '<', '>', '&', '`', '$', '{'] {
        for label in [format!("a{sign}b"), format!("1{sign}000"), format!("a{sign}")] {
            let manifest = format!(
                "format = 1\n[[fixture]]\nfile = 'a'\ndisks = 1\ntemplate = '{{from}} {{to}}'\nlabels = {}",
                json!([label, "y", "z"])
            );
            if let Ok(fixtures) = hanoi_check::fixtures::read_manifest(manifest.as_bytes()) {
                let text = String::from_utf8(fixtures[0].text().unwrap()).unwrap();
                assert!(!text.trim_end().contains(sign), "{text}");
            }
        }
    }
}

#[test]
fn what_a_template_writes_reads_back() {
    for (template, parts) in [
        ("{step}) plate {disk}: {from} => {to}", ""),
        ("{to} <- {from}", "--between '; '"),
        ("disk {disk} goes to {to}", ""),
        ("{step},{disk},{from},{to}", r"--before 'step,disk,from,to\n'"),
        (
            r#"{"src": "{from}", "dst": "{to}"}"#,
            r#"--before '{"moves": [' --between , --after ']}'"#,
        ),
    ] {
        let text = printed(&format!("solve 5 -k 4 --template '{template}' {parts}"));
        let (code, report, _) =
            Desk::new(&[("t", &text)]).hanoi(&format!("check -n 5 -k 4 t --pattern '{template}'"));
        assert_eq!(code, 0, "{template}: {report}");
    }
    let desk = Desk::new(&[]);
    assert_refused(&desk, "solve 3 --template {from}", "cannot be read back");
    assert_refused(&desk, "solve 3 --template '{from} {to} {dsk}'", "{dsk} is not one of");
    assert_refused(&desk, "solve 3 -k 30 --template {from}{to}", "would run together");
}

/// Long enough to be written in blocks, with step numbers that outgrow 64 bits or a digit.
#[test]
fn solve_and_convert_write_the_same_as_one_move_at_a_time() {
    let form = "--template '{step}:{disk} {from}>{to}/{step}' --between ';'";
    for (disks, pegs) in [(15, 3), (60, 6)] {
        let puzzle = Puzzle::classic(disks, pegs).unwrap();
        let solution = Solution::new(&puzzle, Strategy::default(), Budget::DEFAULT).unwrap();
        let line = |(made, step): (Move, u32)| {
            let [from, to] = [made.from, made.to].map(|peg| char::from(b'A' + peg.0 as u8));
            format!("{step}:{} {from}>{to}/{step}", made.disk.unwrap().number())
        };
        let lines: Vec<_> = solution.zip(1..).map(line).collect();
        let solve = format!("solve {disks} -k {pegs}");
        assert!(printed(&format!("{solve} {form}")) == lines.join(";") + "\n");
        let window = printed(&format!("{solve} {form} --skip 77 --take 300"));
        assert!(window == lines[77..377].join(";") + "\n");
        let converted = Desk::new(&[("t", &printed(&solve))]).hanoi(&format!("convert t {form}"));
        assert!(converted.1 == lines.join(";") + "\n");
    }
    let far = printed("solve 100 --style numbered --skip 99999999999999999998 --take 2");
    assert!(far.starts_with("99999999999999999999. ") && far.contains("\n100000000000000000000. "));
}

#[test]
fn labels_are_renamed_and_never_ignored_in_silence() {
    assert_eq!(
        printed("convert in.txt --relabel x,y,z --header"),
        printed("solve 2 --labels x,y,z --header")
    );
    let desk = Desk::new(&[("in.txt", "A to C")]);
    assert_refused(&desk, "convert in.txt --relabel x,y", "3 pegs, but 2 names");
    for args in ["solve 1 --labels x,y,z", "convert in.txt --relabel x,y,z"] {
        let (code, moves, remark) = desk.hanoi(&format!("{args} --style triples"));
        assert!(code == 0 && moves == "[[1,0,2]]\n" && remark.contains("--template"), "{args}");
    }
}

const MANIFEST: &str = r#"format = 1
[[fixture]]
file = "csv/small/n{n}.csv"
disks = [1, 2]
template = "{from},{to}"
before = "from,to\n"
[[fixture]]
file = "wrong.txt"
disks = 3
mistake = "reversed-moves"
"#;

#[test]
fn a_manifest_has_templates_sizes_subfolders_and_mistakes() {
    let desk =
        Desk::new(&[("f/manifest.toml", MANIFEST), ("f/README.md", ""), ("f/csv/readme", "")]);
    assert_eq!(desk.hanoi("fixtures f").0, 0);
    assert_eq!(desk.text("f/csv/small/n2.csv"), "from,to\nA,B\nA,C\nB,C\n");
    let expected = json!({"mistake": "reversed-moves", "verdict": "illegal", "moves": 0, "fault": {"kind": "empty-peg", "move": 1}});
    assert_eq!(desk.text("f/wrong.txt.expected.json"), format!("{expected}\n"));
    assert_eq!(desk.hanoi("fixtures f --check").1, "4 fixtures are up to date.\n");

    desk.write("f/csv/small/n3.csv", "");
    assert!(desk.hanoi("fixtures f --check").1.starts_with("stray: f/csv/small/n3.csv\n"));
    assert!(
        desk.hanoi("fixtures fixtrues").1.contains("no folder fixtrues, so a new folder was made")
    );
}

#[test]
fn a_manifest_cannot_write_outside_its_folder() {
    for (from, to, cause) in [
        ("csv/small", "../small", "inside the folder"),
        ("csv/small", "/small", "inside the folder"),
        ("csv/small", "wrong.txt", "both a file and a folder"),
        ("n{n}.csv", "n.csv", "needs {n}"),
        ("template", "style = 'json'\ntemplate", "keep one"),
        ("disks = 3", "disks = 3\nfrom = 'A'\nstart = 'AAA'", "`start` and `from` both give"),
    ] {
        let desk = Desk::new(&[("f/manifest.toml", &MANIFEST.replace(from, to))]);
        assert_refused(&desk, "fixtures f", cause);
        assert_eq!(desk.files("f").len(), 1);
    }
    #[cfg(unix)]
    {
        let desk = Desk::new(&[("f/manifest.toml", MANIFEST), ("outside/", "")]);
        std::os::unix::fs::symlink("../outside", desk.0.path().join("f/csv")).unwrap();
        assert_refused(&desk, "fixtures f", "f/csv is a link");
    }
}
