//! Every verdict, fault and warning, on transcripts whose answers do not come from the solver.

mod library;
mod model;

use hanoi_check::{
    Basis, Budget, Error, Input, OptionName, Puzzle, PuzzleError, Solution, Strategy as Split,
    Verdict, check,
};
use library::{THREE, TWO, expect, kinds, options, report, reports, summary};
use model::{Board, Routes, textbook};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

const LONGER: &str = "A --> C\nC --> B\nA --> C\nB --> C\n";

fn arrows(moves: impl IntoIterator<Item = (usize, usize)>) -> String {
    let letter = |peg| char::from(b'A' + peg as u8);
    moves.into_iter().map(|(from, to)| format!("{} --> {}\n", letter(from), letter(to))).collect()
}

fn canonical(disks: u32, pegs: u16) -> String {
    let puzzle = Puzzle::classic(disks, pegs).unwrap();
    let solution = Solution::new(&puzzle, Split::FrameStewart, Budget::DEFAULT).unwrap();
    arrows(solution.map(|made| (made.from.index(), made.to.index())))
}

#[test]
fn each_verdict_has_its_exit_code() {
    let beyond_search = "k=4 start=AB goal=DD budget=0";
    for (settings, text, wanted, code) in [
        ("n=2", TWO, "optimal 3", 0),
        ("n=2", LONGER, "suboptimal 4", 1),
        ("n=2 longer", LONGER, "suboptimal 4", 0),
        (beyond_search, "B --> D\nA --> D\n", "solved 2", 2),
        (&format!("{beyond_search} longer"), "B --> D\nA --> D\n", "solved 2", 0),
        (&format!("{beyond_search} longer strict"), "B --> D\nA --> D\ntotal: 3\n", "solved 2", 1),
        ("k=4 start=AB goal=DD", "B --> D\nA --> D\n", "optimal 2", 0),
        ("n=2 longer", "A --> B\n", "unsolved 1", 1),
        ("n=2", &format!("{TWO}C --> A\n"), "unsolved 4", 1),
        ("n=2 longer", "A --> B\nA --> B\n", "illegal 1 larger-on-smaller@2", 1),
        ("n=2 longer", "", "unreadable 0 no-moves", 2),
        ("n=0", "", "optimal 0", 0),
        ("n=2 from=B to=B", "", "optimal 0", 0),
        ("", "", "unreadable 0 no-moves", 2),
        ("n=2 strict", TWO, "optimal 3", 0),
        ("n=2", &format!("{TWO}total: 4\n"), "optimal 3", 0),
        ("n=2 strict", &format!("{TWO}total: 4\n"), "optimal 3", 1),
    ] {
        let report = report(settings, text);
        assert_eq!((summary(&report).as_str(), report.exit_code()), (wanted, code), "{settings}");
        assert_eq!(report.passed, code == 0);
    }
}

#[test]
fn a_fault_says_the_rule_in_the_transcripts_own_terms() {
    let sentences = |second: &str| format!("Move disk 1 from A to B\nMove disk {second}\n");
    let from_zero = "Move disk 0 from A to B\nMove disk 1 from A to B\n";
    for (settings, text, kind, message) in [
        ("n=2", "A --> B\nA --> B\n", "larger-on-smaller", "disk 2 cannot go on disk 1"),
        ("n=2", from_zero, "larger-on-smaller", "disk 1 cannot go on disk 0"),
        (
            "n=3 largest-first",
            "disk 3: A -> B\ndisk 2: A -> B\n",
            "larger-on-smaller",
            "disk 2 cannot go on disk 3",
        ),
        ("n=2", "a --> b\nc --> a\n", "empty-peg", "peg c is empty, so there is nothing to move"),
        ("n=2", "A --> B\nB --> B\n", "same-peg", "a disk cannot move from B to B"),
        ("n=2", "A --> B\nA --> D\n", "unknown-peg", "there is no peg D: the pegs are A, B, C"),
        ("n=2", "A --> B\nD --> A\n", "unknown-peg", "there is no peg D: the pegs are A, B, C"),
        (
            "n=2 k=8",
            "A --> B\nA --> Z\n",
            "unknown-peg",
            "there is no peg Z: the pegs are A, B, C, D, E, F, G, H",
        ),
        ("n=2 k=9", "A --> B\nA --> Z\n", "unknown-peg", "there is no peg Z: the pegs are A to I"),
        ("n=2", "1 -> 2\n1 -> -3\n", "unknown-peg", "there is no peg -3: the pegs are 1, 2, 3"),
        (
            "n=2 rules=cyclic",
            "A --> B\nA --> C\n",
            "forbidden-route",
            "under cyclic rules no disk can go from A to C",
        ),
        ("n=2", &sentences("1 from A to C"), "wrong-disk", "disk 2 is on top of A, not disk 1"),
        ("n=2", &sentences("2 from B to C"), "wrong-disk", "disk 1 is on top of B, not disk 2"),
        ("n=2", &sentences("3 from A to C"), "wrong-disk", "the puzzle has no disk 3"),
        ("n=2", &sentences("0 from A to C"), "wrong-disk", "the puzzle has no disk 0"),
        (
            "n=2",
            &sentences(&format!("{} from A to C", "9".repeat(30))),
            "wrong-disk",
            "the puzzle has no disk with so large a number",
        ),
        (
            "n=3",
            "Move disk 1 to B\nMove disk 3 to C\n",
            "wrong-disk",
            "disk 2 is on top of A, not disk 3",
        ),
        ("n=3", "Move disk 1 to B\nMove disk 7 to A\n", "wrong-disk", "the puzzle has no disk 7"),
    ] {
        let report = report(settings, text);
        let fault = report.fault.unwrap();
        assert_eq!((report.verdict, report.moves), (Verdict::Illegal, 1), "{text}");
        assert_eq!((fault.kind.name(), fault.message.as_str()), (kind, message));
        assert_eq!((fault.move_number, fault.line), (Some(2), Some(2)));
    }
}

#[test]
fn the_first_fault_in_the_text_decides() {
    expect("n=2", "A --> B\nA --> B\nB --> C\nA -->\n", "illegal 1 larger-on-smaller@2");
    expect("n=2", "A --> B\nA -->\nA --> B\nB --> C\n", "unreadable 1 malformed-move@2");
    assert_eq!(
        report("n=2", "A --> B\nA -->\nA --> C\nB --> C\n").fault.unwrap().move_number,
        Some(2)
    );
}

#[test]
fn an_illegal_move_decides_before_later_damage_to_the_file() {
    let text = format!("A --> B\nA --> B\n{}", canonical(16, 3));
    let mut packer = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::none());
    std::io::Write::write_all(&mut packer, text.as_bytes()).unwrap();
    let cut_short = &packer.finish().unwrap()[..250_000];
    let reports = check(cut_short, &options("n=16")).unwrap();
    assert_eq!(summary(&reports[0]), "illegal 1 larger-on-smaller@2");
}

#[test]
fn a_report_measures_the_way_to_the_goal() {
    let facts = |settings, text| {
        let report = report(settings, text);
        let number = |number: Option<hanoi_check::BigUint>| {
            number.map(|number| u64::try_from(number).unwrap())
        };
        let diagnosis = report.diagnosis.map(|diagnosis| diagnosis.kind.name());
        (number(report.minimum), number(report.moves_to_goal), report.first_wasted_move, diagnosis)
    };
    assert_eq!(facts("n=2", TWO), (Some(3), Some(0), None, None));
    assert_eq!(facts("n=2", LONGER), (Some(3), Some(0), Some(1), None));
    assert_eq!(facts("n=3", &THREE[..40]), (Some(7), Some(2), None, Some("stopped-early")));
    assert_eq!(facts("n=3", "A --> C\nA --> C\n"), (Some(7), Some(6), None, None));
    assert_eq!(facts("n=2", "B --> A\nC --> A\nC --> B\n").3, Some("reversed-moves"));
    // Nobody waits for a search on behalf of a transcript that cannot be judged.
    assert_eq!(facts("n=2", ""), (Some(3), None, None, None));
    assert_eq!(facts("k=4 start=AB goal=DD", ""), (None, None, None, None));
}

/// Most of these moves take the fast path, also those after a fault.
#[test]
fn long_runs_are_measured_and_diagnosed_too() {
    let right: Vec<_> = textbook(10, 0, 1, 2).into_iter().map(|(_, from, to)| (from, to)).collect();
    let (from, to) = right[700];
    let detour = [&right[..701], &[(to, from), (from, to)], &right[701..]].concat();
    assert_eq!(report("n=10", &arrows(detour)).first_wasted_move, Some(702));
    let diagnosis = |settings, text: &str| {
        report(settings, text).diagnosis.map(|diagnosis| diagnosis.kind.name())
    };
    assert_eq!(
        diagnosis("n=10", &arrows(right.iter().map(|&(from, to)| (to, from)))),
        Some("reversed-moves")
    );
    assert_eq!(diagnosis("n=11", &arrows(right.iter().copied())), Some("wrong-disk-count"));
    assert_eq!(diagnosis("n=9", &arrows(right.iter().copied())), Some("wrong-disk-count"));
}

#[test]
fn a_report_names_its_puzzle_in_json() {
    let json = serde_json::to_value(report("n=2 from=B to=A", "B --> B\n")).unwrap();
    let puzzle =
        r#"{"disks":2,"from":"B","labels":["A","B","C"],"pegs":3,"rules":"classic","to":"A"}"#;
    assert_eq!(json["puzzle"], serde_json::from_str::<serde_json::Value>(puzzle).unwrap());
    assert_eq!([&json["minimum"], &json["fault"]["kind"]], ["3", "same-peg"]);
    let message = |text| report("n=2", text).fault.unwrap().message;
    assert!(message("").contains("empty") && message("hello\n").contains("--pattern"));
}

#[test]
fn a_title_or_example_is_suspected_only_next_to_the_fault() {
    expect("n=3", "Opgave: A --> C\nA --> C\nA --> B\n", "unreadable 1 ambiguous@1");
    expect("n=3", "Opgave: A --> C\nA --> B\nA --> B\n", "illegal 2 larger-on-smaller@3");
    expect("n=3", "Opgave: A --> C\nA --> B\nC --> B\nA --> B\n", "illegal 3 larger-on-smaller@4");
    let led = "Move from A to C\nMove from A to B\nPart two: move from C to B\n";
    let rest = "Move from A to C\nMove from B to A\nMove from B to C\nMove from A to C\n";
    expect("n=3", &format!("{led}Move from C to B\n{rest}"), "unreadable 3 ambiguous@3");
    expect("n=3", &format!("{led}Move from A to B\n"), "illegal 3 larger-on-smaller@4");
    expect("n=3", &format!("{led}Move from A to A\n"), "illegal 3 same-peg@4");
    expect("n=3", &format!("{led}Move from B to A\nMove from C to B\n"), "illegal 4 empty-peg@5");
}

#[test]
fn a_conjectured_minimum_is_called_best_known() {
    let basis = |disks, pegs| {
        let report = report(&format!("n={disks} k={pegs}"), &canonical(disks, pegs));
        assert_eq!((report.verdict, report.assumptions.len()), (Verdict::Optimal, 0));
        report.minimum_basis.unwrap()
    };
    assert_eq!(
        [basis(9, 3), basis(40, 4), basis(40, 5)],
        [Basis::Proven, Basis::Proven, Basis::BestKnown]
    );
}

#[test]
fn totals_and_step_numbers_only_warn() {
    let steps = |numbers: [u32; 3]| {
        TWO.lines().zip(numbers).map(|(line, n)| format!("Step {n}: {line}\n")).collect::<String>()
    };
    for (text, wanted) in [
        (format!("{TWO}total step: 3\n"), &[][..]),
        (format!("{TWO}total step: 4\n"), &["wrong-total"]),
        (format!("{TWO}That took 1,003 moves.\n"), &["wrong-total"]),
        (format!("{TWO}# total moves: 4\n"), &["wrong-total"]),
        (format!("{TWO}共4步\n"), &["wrong-total"]),
        (format!("Moves needed: 4\n{TWO}"), &["wrong-total"]),
        (format!("{TWO}Total time: 12\n"), &[]),
        (format!("2\n{TWO}"), &[]),
        ("3\n1 2\n1 3\n2 3\n".into(), &[]),
        ("2\n1 2\n1 3\n2 3\n".into(), &["wrong-total"]),
        ("How many disks?\n2\n1 2\n1 3\n2 3\n".into(), &[]),
        (steps([1, 2, 3]), &[]),
        (steps([0, 1, 2]), &[]),
        (steps([1, 2, 4]), &["wrong-step"]),
        (steps([1, 1, 1]), &["wrong-step"]),
        (format!("Moving 2 disks from A to C\n{TWO}"), &[]),
        ("A --> B\nMoving 2 disks from A to C\nA --> C\nB --> C\n".into(), &["skipped-pegs"]),
        ("A --> B\n99\nA --> C\nB --> C\n".into(), &["lone-number"]),
    ] {
        let report = report("n=2", &text);
        assert_eq!(report.verdict, Verdict::Optimal, "{text}");
        assert_eq!(kinds(&report.warnings), wanted, "{text}");
    }
}

#[test]
fn the_size_is_inferred_but_never_the_goal() {
    let size = |settings, text: &str| {
        let report = report(settings, text);
        assert!(kinds(&report.assumptions).contains(&"inferred-puzzle".into()), "{report:?}");
        let puzzle = report.puzzle.clone().unwrap();
        (summary(&report), puzzle.disks, puzzle.pegs)
    };
    assert_eq!(size("", THREE), ("optimal 7".into(), 3, 3));
    assert_eq!(size("", &canonical(30, 5)), ("optimal 271".into(), 30, 5));
    assert_eq!(size("", &canonical(10, 3)), ("optimal 1023".into(), 10, 3));
    assert_eq!(size("", "A --> D\n"), ("optimal 1".into(), 1, 4));
    assert_eq!(size("", "A --> B\n"), ("unsolved 1".into(), 1, 3));
    assert_eq!(size("", &THREE[..24]), ("unsolved 3".into(), 2, 3));
    assert_eq!(size("k=4", TWO), ("unsolved 3".into(), 2, 4));
    assert_eq!(size("from=C to=A", "C --> B\nC --> A\nB --> A\n"), ("optimal 3".into(), 2, 3));
    assert_eq!(size("", "C --> A\n"), ("illegal 0 empty-peg@1".into(), 1, 3));
    assert_eq!(size("", "Move disk 1 from A to C\nMove disk 5 from A to B\n").1, 5);
    assert_eq!(
        size("", "Move disk 0 to B\nMove disk 1 to C\nMove disk 0 to C\n"),
        ("optimal 3".into(), 2, 3)
    );
    assert_eq!(size("", "[2,1] [] [] []\n[2] [1] [] []\n"), ("unsolved 1".into(), 2, 4));
    let piped = check(Input::stream(THREE.as_bytes()), &options("")).unwrap();
    assert_eq!(summary(&piped[0]), "optimal 7");
}

#[test]
fn a_header_states_the_puzzle_unless_a_flag_does() {
    let text = "# hanoi 1 disks=1 pegs=3 from=A to=B\nA --> B\n";
    let notes = |settings| {
        let report = report(settings, text);
        (summary(&report), kinds(&report.assumptions), kinds(&report.warnings))
    };
    assert_eq!(notes(""), ("optimal 1".into(), vec!["header-puzzle".into()], vec![]));
    assert_eq!(notes("n=1 to=B"), ("optimal 1".into(), vec![], vec![]));
    assert_eq!(
        notes("n=1"),
        ("unsolved 1".into(), vec!["default-goal".into()], vec!["header-ignored".into()])
    );
    assert_eq!(notes("k=3").0, "unsolved 1");
    expect("", "# hanoi 1 pegs=4\nA --> C\n", "unsolved 1");
    expect("", "# hanoi 1 disks=1 labels=red,green,blue\nred --> blue\n", "optimal 1");
    expect("", "# hanoi 1 disks=1 rules=adjacent\nA --> C\n", "illegal 0 forbidden-route@2");
    expect("", "# hanoi 2 disks=1\nA --> C\n", "unreadable 0 ambiguous@1");
    expect("", "# hanoi 1 discs=1\nA --> C\n", "unreadable 0 ambiguous@1");
    expect("", "# hanoi 1 disks=10000\nA --> C\n", "unsolved 1");
    expect("", "# hanoi 1 disks=1 pegs=1000\n1 --> 1000\n", "optimal 1");
    for size in
        ["disks=10001", "disks=99999999999999999999", "disks=1 pegs=1001", "disks=1 pegs=99999999"]
    {
        expect("", &format!("# hanoi 1 {size}\nA --> C\n"), "unreadable 0 limit@1");
    }
    expect("", "Move disk 99999999999999999999 from A to C\n", "unreadable 0 limit");
}

#[test]
fn runs_part_only_at_a_visible_boundary() {
    let ask = "please enter the number of the plates: \n";
    let both = format!("{ask}{TWO}****\ntotal step: 3\n{ask}{THREE}****\ntotal step: 7\n{ask}");
    expect("", &both, "optimal 3, optimal 7");
    expect("n=2,3", &both, "optimal 3, optimal 7");
    expect("n=3,3", &both, "unsolved 3, optimal 7");
    expect("n=2", &both, "optimal 3, unreadable 0 extra-run@8");
    expect("n=2,3,4", &both, "optimal 3, optimal 7, unreadable 0 missing-run");
    expect(
        "n=2,3",
        &both.replacen("A --> C", "A --> B", 1),
        "illegal 1 larger-on-smaller@3, optimal 7",
    );
    expect(
        "n=2,3",
        &both.replacen("A --> C", "A -->", 1),
        "unreadable 1 malformed-move@3, optimal 7",
    );
    expect(
        "n=0,2",
        &format!("{ask}total step: 0\n{ask}{TWO}total step: 3\n"),
        "optimal 0, optimal 3",
    );
    expect("", &format!("{ask}{TWO}{ask}{THREE}"), "optimal 3, optimal 7");
    expect("", "1. A -> C\n1. A -> B\n2. A -> C\n3. B -> C\n", "optimal 1, optimal 3");
    expect("", "1\n1 3\n3\n1 2\n1 3\n2 3\n", "optimal 1, optimal 3");
    expect(
        "",
        &format!("# hanoi 1 disks=2\n{TWO}# hanoi 1 disks=3\n{THREE}"),
        "optimal 3, optimal 7",
    );
    expect(
        "",
        &format!("# hanoi 1 disks=2\n{TWO}total: 3\n{ask}{THREE}"),
        "optimal 3, unreadable 0 ambiguous",
    );
    assert_eq!(
        reports("", &both).iter().map(|report| report.skipped_lines).collect::<Vec<_>>(),
        [4, 3]
    );

    expect("n=2", &format!("{TWO}\n-----\n{TWO}"), "unreadable 3 ambiguous@6");
    let counted: String = TWO
        .lines()
        .zip(1..)
        .map(|(line, n)| format!("{line}\nmoves so far: {n}\n-----\n"))
        .collect();
    expect("n=2", &counted, "optimal 3");
    let titled = format!("n = 2\n{TWO}n = 3\n{THREE}");
    expect("n=2,3", &titled, "optimal 3, optimal 7");
    expect("", &titled, "optimal 3, optimal 7");
    expect("", &titled.replace("n =", "Phase"), "unreadable 3 ambiguous@6");
    expect("n=2,3", &format!("{TWO}Total moves: 3\n\n{THREE}"), "optimal 3, optimal 7");
    expect("n=2", &format!("{TWO}Total moves: 3\n\n{TWO}"), "unreadable 3 ambiguous@6");
    expect("n=2", &format!("{TWO}Final answer:\n{TWO}"), "unreadable 3 ambiguous@5");
    expect("n=2", &format!("{TWO}One more:\nB --> A\n"), "unreadable 3 ambiguous@5");
    expect("n=2", "A --> B\nAnd once more:\nA --> B\n", "illegal 1 larger-on-smaller@3");
    expect("n=0", "Here goes:\nA --> B\n", "illegal 0 empty-peg@2");
    // One solution whose numbering starts again is not called unsolved.
    let phases = "1. A -> C\n2. A -> B\n3. C -> B\n1. A -> C\n2. B -> A\n3. B -> C\n4. A -> C\n";
    expect("n=3", phases, "unreadable 3 ambiguous@4, unreadable 0 extra-run@4");
    expect("n=3 pattern={_}.~{from}~->~{to}", phases, "optimal 7");
    expect("n=2 to=B", phases, "optimal 3, unreadable 0 extra-run@4");
}

#[test]
fn the_list_of_sizes_that_is_offered_parts_runs_from_a_scattered_start() {
    // On four pegs, only a search says where the first run ends.
    for (puzzle, run) in
        [("start=AB goal=CC", "B --> C\nA --> C\n"), ("k=4 start=AB goal=DD", "B --> D\nA --> D\n")]
    {
        for between in ["", "\n", "Again:\n"] {
            let text = [run, run].join(between);
            assert!(report(puzzle, &text).fault.unwrap().message.contains("pass -n 2,2"), "{text}");
            expect(&format!("n=2,2 {puzzle}"), &text, "optimal 2, optimal 2");
        }
    }
}

#[test]
fn labels_give_an_order_or_roles_or_need_a_flag() {
    let with = |[a, b, c]: [&str; 3]| format!("{a} -> {b}\n{a} -> {c}\n{b} -> {c}\n");
    for labels in [
        ["x", "y", "z"],
        ["0", "1", "2"],
        ["Tower1", "Tower2", "Tower3"],
        ["L", "C", "R"],
        ["S", "T", "D"],
        ["src", "tmp", "dst"],
        ["I", "II", "III"],
        ["左", "中", "右"],
    ] {
        let [a, b, c] = labels;
        expect("n=2", &with(labels), "optimal 3");
        expect("n=2", &with([a, c, b]), "unsolved 3");
        expect("n=2 to=any", &with([a, c, b]), "optimal 3");
        expect(&format!("n=2 to={b}"), &with([a, c, b]), "optimal 3");
    }
    expect("n=2 to=@2", &with(["0", "2", "1"]), "optimal 3");
    expect("n=2 to=B", &with(["1", "3", "2"]), "optimal 3");
    expect("n=2 to=@2", &with(["source", "spare", "target"]), "optimal 3");
    expect("n=2 to=C", &with(["L", "R", "C"]), "optimal 3");
    expect("n=2 to=C many", &with(["L", "R", "C"]), "unreadable 0 ambiguous");

    let colours = with(["red", "green", "blue"]);
    expect("n=2", &colours, "unreadable 3 ambiguous");
    expect("n=2 to=@3", &colours, "unreadable 3 ambiguous");
    expect("n=3", &colours, "unsolved 3");
    expect("n=2 to=blue", &colours, "optimal 3");
    expect("n=2 to=green", &colours, "unsolved 3");
    expect("n=2 labels=red,green,blue", &colours, "optimal 3");
    expect("n=2 labels=red,blue,green", &colours, "unsolved 3");
    expect("n=2 rules=adjacent to=blue", &colours, "unreadable 0 ambiguous");
    expect("n=2 labels=p,q,r", TWO, "unreadable 0 ambiguous");
    assert_eq!(kinds(&report("n=2 to=blue", &colours).assumptions), ["start-peg"]);
    assert!(report("n=2", &colours).fault.unwrap().message.starts_with("the tower ends on blue"));

    expect("n=1", "Move disk 1 to peg 2\n", "unreadable 0 ambiguous");
    expect("", "1 -> 100\n", "unreadable 1 ambiguous");
    expect("n=1 from=B to=C", "1 -> 2\n", "unreadable 0 ambiguous");
    expect("n=1 from=B to=C labels=0,1,2", "1 -> 2\n", "optimal 1");
}

#[test]
fn disks_may_be_numbered_from_zero_or_from_the_largest() {
    let with = |small, large| {
        format!("disk {small}: A -> B\ndisk {large}: A -> C\ndisk {small}: B -> C\n")
    };
    expect("n=2", &with(0, 1), "optimal 3");
    assert_eq!(kinds(&report("n=2", &with(0, 1)).assumptions), ["disks-from-zero"]);
    expect("n=2", &with(2, 3), "illegal 0 wrong-disk@1");
    expect("n=2", &with(2, 1), "unreadable 0 ambiguous");
    expect("n=2 largest-first", &with(2, 1), "optimal 3");
    expect("n=2 largest-first", &with(1, 0), "optimal 3");
    expect("n=2 largest-first", &with(1, 2), "illegal 0 wrong-disk@1");
    expect("n=2 smallest-first", &with(2, 1), "illegal 0 wrong-disk@1");
    expect(
        "start=BA goal=BA",
        "disk 2: A -> C\ndisk 1: B -> A\ndisk 2: C -> C\n",
        "illegal 2 same-peg@3",
    );
    // Disk 0 moves once, in the middle, long after the sample has ended.
    let line =
        |(disk, from, to): (u32, usize, usize)| format!("disk {}: {from} -> {to}\n", 12 - disk);
    expect(
        "n=12 largest-first",
        &textbook(12, 0, 1, 2).into_iter().map(line).collect::<String>(),
        "optimal 4095",
    );
}

#[test]
fn boards_alone_give_the_moves() {
    let boards = ["[2,1] [] []\n", "[2] [1] []\n", "[] [1] [2]\n", "[] [] [2,1]\n"];
    let pick = |order: &[usize]| order.iter().map(|&at| boards[at]).collect::<String>();
    expect("n=2", &pick(&[0, 1, 2, 3]), "optimal 3");
    expect("n=2", &pick(&[0, 1, 2, 3, 3]), "optimal 3");
    expect("n=2", &pick(&[0, 1, 1, 2, 3]), "unreadable 1 malformed-move@3");
    expect("n=2", &pick(&[0, 0, 1, 2, 3]), "unreadable 0 malformed-move@2");
    expect("n=2", &pick(&[0, 2, 3]), "unreadable 0 malformed-move@2");
    expect("n=3", &pick(&[0, 1, 2, 3]), "unreadable 0 malformed-move@1");
    expect("n=2 k=4", &pick(&[0, 1, 2, 3]), "unreadable 0 malformed-move@1");
    expect("n=2", &format!("{}[] [1,2] []\n", pick(&[0, 1])), "illegal 1 larger-on-smaller@3");
    expect("n=2", &format!("{}[1] [1] [2]\n", pick(&[0, 1, 2])), "unreadable 2 malformed-move@4");
    expect("n=3", "[3,2,1] [] []\n[3,2] [] [1]\n[3,1,2] [] []\n", "unreadable 2 malformed-move@3");
    // A board with captions need not show every peg.
    let three_of_four = "A: [1]\nB: []\nD: []\n\nA: []\nB: []\nD: [1]\n";
    expect("n=1 k=4", three_of_four, "optimal 1");
    expect("n=2", "[1,0] [] []\n[1] [0] []\n[] [0] [1]\n[] [] [1,0]\n", "optimal 3");
    expect(
        "n=2",
        "[2,1] [0,0] [0,0]\n[2,0] [1,0] [0,0]\n[0,0] [1,0] [2,0]\n[0,0] [0,0] [2,1]\n",
        "optimal 3",
    );
    assert_eq!(kinds(&report("n=2", &pick(&[0, 1, 2, 3])).assumptions), [""; 0]);
    assert_eq!(kinds(&report("n=2", &pick(&[1, 2, 3])).assumptions), ["unseen-first-board"]);
}

#[test]
fn the_limit_on_moves_is_exact() {
    let text = canonical(10, 3);
    expect("n=10 max-moves=1023", &text, "optimal 1023");
    expect("n=10 max-moves=1022", &text, "unreadable 1022 limit@1023");
    expect("n=10 max-moves=5", &text, "unreadable 5 limit@6");
    expect("max-moves=700", &text, "unreadable 700 limit@701");
}

#[test]
fn options_that_make_no_sense_are_errors() {
    for (settings, cause) in [
        ("n=10001", "10000 disks"),
        ("n=1 k=2", "3 to 1000 pegs"),
        ("n=3 start=AB", "number of disks"),
        ("k=4 labels=a,b,c", "number of pegs"),
        ("labels=a,A,b", "two pegs"),
        ("start=AB from=A", "keep one"),
        ("ignore=~", "`ignore` needs a value"),
        ("encoding=klingon", "not an encoding"),
    ] {
        let result = check(TWO, &options(settings));
        assert!(
            result.as_ref().is_err_and(|error| error.to_string().contains(cause)),
            "{result:?}"
        );
    }
    let conflict = PuzzleError::Conflict(OptionName::Start, OptionName::From);
    let result = check(TWO, &options("start=AB from=A"));
    assert!(matches!(result, Err(Error::Puzzle(error)) if error == conflict));
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 200, rng_seed: RngSeed::Fixed(2), failure_persistence: None, ..ProptestConfig::default() })]

    /// Eight and nine disks are long enough for the fast path.
    #[test]
    fn a_damaged_solution_gets_the_models_verdict(
        disks in 2..=9_u32,
        edits in prop::collection::vec((any::<prop::sample::Index>(), 0..4_u8, 0..3_usize, 0..3_usize), 0..3),
    ) {
        let mut moves: Vec<_> = textbook(disks, 0, 1, 2).into_iter().map(|(_, from, to)| (from, to)).collect();
        for (at, edit, from, to) in edits {
            let at = at.index(moves.len());
            let (before, after) = moves[at];
            match edit {
                0 => moves[at] = (from, to),
                1 => drop(moves.remove(at)),
                2 => moves.insert(at, (from, to)),
                _ => drop(moves.splice(at..at, [(before, after), (after, before)])),
            }
        }
        let mut board = Board::tower(disks, 3, 0);
        let fault = moves.iter().zip(1..).find_map(|(&(from, to), number)| {
            let fault = board.play(Routes::Classic, from, to, None).err()?;
            Some(format!("illegal {} {}@{number}", number - 1, fault.kind()))
        });
        let verdict = match board.tower_peg() {
            Some(2) if moves.len() + 1 == 1 << disks => "optimal",
            Some(2) => "suboptimal",
            _ => "unsolved",
        };
        expect(&format!("n={disks}"), &arrows(moves.iter().copied()), &fault.unwrap_or(format!("{verdict} {}", moves.len())));
    }
}
