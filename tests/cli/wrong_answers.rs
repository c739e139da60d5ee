//! Wrong answers for testing other checkers, from `solve --mistake` and from a manifest.

use std::collections::BTreeMap;

use hanoi_check::fixtures::read_manifest;
use hanoi_check::write::Style;
use hanoi_check::{Options, check};
use serde_json::{Value, json};

use crate::desk::Desk;

/// The text of each file that a manifest asks for.
fn files(manifest: &str) -> Result<BTreeMap<String, String>, String> {
    let fixtures = read_manifest(format!("format = 1\n{manifest}").as_bytes());
    let fixtures = fixtures.map_err(|why| why.to_string())?;
    let texts = fixtures.iter().map(|it| String::from_utf8(it.text().unwrap()).unwrap());
    Ok(fixtures.iter().map(|it| it.file().into()).zip(texts).collect())
}

/// Every wrong answer of one entry with these keys, and what is expected for it.
fn all_mistakes(keys: &str) -> Vec<(String, Value)> {
    let files =
        files(&format!("[[fixture]]\nfile = '{{mistake}}'\nmistake = 'all'\n{keys}")).unwrap();
    let with_verdict = |(name, text): (&String, &String)| {
        let expected = files.get(&format!("{name}.expected.json"))?;
        Some((text.clone(), serde_json::from_str(expected).unwrap()))
    };
    files.iter().filter_map(with_verdict).collect()
}

#[test]
fn check_gives_each_wrong_answer_its_stated_verdict() {
    assert_stated_verdicts(&[(4, 3, "classic"), (2, 3, "adjacent"), (3, 3, "cyclic")]);
}

#[test]
#[ignore = "slow; .ci/run runs it"]
fn slow_check_gives_the_stated_verdicts_on_four_pegs() {
    assert_stated_verdicts(&[(7, 4, "classic")]);
}

fn assert_stated_verdicts(puzzles: &[(u32, u16, &str)]) {
    for &(disks, pegs, rules) in puzzles {
        let mut options = Options::default().disks(disks);
        (options.setup.pegs, options.setup.rules) = (Some(pegs), rules.parse().ok());
        options.set(hanoi_check::OptionName::SmallestFirst, "true").unwrap();
        for style in Style::ALL.iter().map(|style| style.name()) {
            let keys =
                format!("disks = {disks}\npegs = {pegs}\nrules = '{rules}'\nstyle = '{style}'");
            for (text, expected) in all_mistakes(&keys) {
                let report = json!(check(text.as_str(), &options).unwrap()[0]);
                let pointers = match expected["verdict"].as_str() {
                    // In `[1,0,0],[2,0,0]` nothing shows which numbers are the pegs.
                    _ if expected["mistake"] == "swapped-arguments" => &["/verdict"][..],
                    Some("unreadable") => &["/verdict", "/fault/kind"],
                    _ => &["/verdict", "/fault/kind", "/fault/move", "/moves"],
                };
                for pointer in pointers {
                    assert_eq!(
                        report.pointer(pointer),
                        expected.pointer(pointer),
                        "{keys}\n{expected}\n{text}"
                    );
                }
            }
        }
    }
}

#[test]
fn each_fault_is_planted_at_the_start_in_the_middle_and_at_the_end() {
    let answers = all_mistakes("disks = 2\nrules = 'adjacent'\nstyle = 'sentence'");
    let place = |name: String| {
        let (_, expected) = answers.iter().find(|(_, it)| it["mistake"] == name).expect(&name);
        expected["fault"]["move"].as_u64().unwrap()
    };
    for fault in [
        "larger-on-smaller",
        "empty-peg",
        "same-peg",
        "wrong-disk",
        "unknown-peg",
        "forbidden-route",
        "malformed-move",
    ] {
        let [first, middle, last] =
            ["-first", "", "-last"].map(|end| place(format!("{fault}{end}")));
        assert!(
            first == 1 + u64::from(fault == "larger-on-smaller")
                && (5..=6).contains(&middle)
                && last >= 8,
            "{fault}: {first} {middle} {last}"
        );
    }
}

/// The usual bugs of a checker.
const BUGS: [&str; 12] = [
    "lets a larger disk cover a smaller",
    "skips a move from an empty peg",
    "lets a disk stay on its peg",
    "takes any word for a peg",
    "skips a move with an unknown peg",
    "skips a line that it cannot parse",
    "trusts the disk's number",
    "takes a tower on any other peg",
    "never looks at the final position",
    "stops as soon as the puzzle is solved",
    "does not check the last move",
    "allows one move too many",
];

/// A small checker of four disks in sentences, with one of the bugs or none.
fn accepts(text: &str, bug: &str) -> bool {
    let tower = vec![4, 3, 2, 1];
    let mut pegs = BTreeMap::from([("A", tower.clone()), ("B", vec![]), ("C", vec![])]);
    let (mut moves, mut lines) = (0, text.lines().peekable());
    while let Some(line) = lines.next() {
        let is_checked = lines.peek().is_some() || bug != "does not check the last move";
        let ["Move", "disk", number, "from", from, "to", to] =
            line.split_whitespace().collect::<Vec<_>>()[..]
        else {
            if bug == "skips a line that it cannot parse" {
                continue;
            }
            return false;
        };
        match bug {
            _ if pegs.contains_key(from) && pegs.contains_key(to) => {}
            "takes any word for a peg" => pegs.extend([(to, vec![])]),
            "skips a move with an unknown peg" => continue,
            _ => return false,
        }
        let Some(&disk) = pegs.get(from).and_then(|peg| peg.last()) else {
            if bug == "skips a move from an empty peg" {
                continue;
            }
            return false;
        };
        if from == to && bug == "lets a disk stay on its peg" {
            continue;
        }
        let is_wrong_disk = number != disk.to_string() && bug != "trusts the disk's number";
        let covers = pegs[to].last().is_some_and(|&top| top < disk)
            && bug != "lets a larger disk cover a smaller";
        if is_checked && (from == to || is_wrong_disk || covers) {
            return false;
        }
        pegs.get_mut(from).unwrap().pop();
        pegs.get_mut(to).unwrap().push(disk);
        moves += 1;
        if pegs["C"] == tower && bug == "stops as soon as the puzzle is solved" {
            break;
        }
    }
    let is_solved = pegs["C"] == tower
        || (pegs["B"] == tower && bug == "takes a tower on any other peg")
        || bug == "never looks at the final position";
    is_solved && (moves == 15 || (moves == 16 && bug == "allows one move too many"))
}

#[test]
fn one_manifest_entry_catches_every_usual_bug() {
    let right = crate::binary::printed("solve 4 --style sentence");
    let wrong = all_mistakes("disks = 4\nstyle = 'sentence'");
    assert!(accepts(&right, "") && !wrong.iter().any(|(text, _)| accepts(text, "")));
    for bug in BUGS {
        assert!(accepts(&right, bug), "a right answer alone shows that it {bug}");
        assert!(wrong.iter().any(|(text, _)| accepts(text, bug)), "nothing shows that it {bug}");
    }
}

#[test]
fn a_bug_in_a_program_gives_moves_that_check_names_so() {
    let three_pegs = "wrong-target wrong-disk-count stopped-early reversed-moves swapped-arguments misplaced-print base-case missing-call wrong-call-size wrong-print";
    let cases = three_pegs.split(' ').map(|it| (it, "-n 4"));
    let desk = Desk::new(&[]);
    for (mistake, puzzle) in
        cases.chain([("naive-split", "-n 7 -k 4"), ("unused-peg", "-n 5 -k 4")])
    {
        for style in ["arrow", "sentence"] {
            desk.write(
                "t",
                desk.hanoi(&format!("solve {puzzle} --style {style} --mistake {mistake}")).1,
            );
            let (code, report, _) =
                desk.hanoi(&format!("check {puzzle} --smallest-first --json t"));
            let report: Value = serde_json::from_str(&report).unwrap();
            assert_eq!((code, &report["diagnosis"]["kind"]), (1, &json!(mistake)));
        }
    }
}

#[test]
fn a_mistake_that_cannot_be_made_is_refused_with_the_reason() {
    for (args, cause) in [
        ("3 --mistake unused-peg", "does not show in this puzzle"),
        ("3 --mistake wrong-disk", "as the style sentence does"),
        ("3 --mistake forbidden-route", "adjacent or the cyclic"),
        ("0 --mistake same-peg", "does not show in this puzzle"),
        ("3 --mistake crashed", "the mistakes are wrong-target, "),
        ("40 --mistake base-case", "up to 65536 moves"),
    ] {
        let (code, stdout, stderr) = Desk::new(&[]).hanoi(&format!("solve {args}"));
        assert!(code == 2 && stdout.is_empty() && stderr.contains(cause), "{args}: {stderr}");
    }
}

#[test]
fn a_manifest_has_defaults_and_lists_of_mistakes_in_any_letter_case() {
    let manifest = "[defaults]\ndisks = 1\nstyle = 'Sentence'\nrules = 'CLASSIC'\n\
        [[fixture]]\nfile = 'right'\n\
        [[fixture]]\nfile = '{n}/{mistake}'\ntemplate = '{from}{to}'\nmistake = ['Extra-Moves', 'same-peg-LAST']";
    let made = files(manifest).unwrap();
    assert_eq!(made.len(), 5);
    assert_eq!(made["right"], "Move disk 1 from A to C\n");
    assert_eq!([&made["1/extra-moves"], &made["1/same-peg-last"]], ["AB\nBC\n", "AC\nCC\n"]);
    for (old, new, cause) in [
        ("/{mistake}", "", "needs {mistake}"),
        ("Extra-Moves", "wrong-disk", "does not show"),
        ("'Extra-Moves', 'same-peg-LAST'", "", "empty list"),
        ("disks", "dsks", "unknown field `dsks`"),
    ] {
        let error = files(&manifest.replace(old, new)).unwrap_err();
        assert!(error.contains(cause), "{error}");
    }
}
