//! Programs that crashed, never ran, or printed something else than they meant to.

use hanoi_check::{DiagnosisKind, FaultKind, Verdict};

use crate::library::{THREE, TWO, expect, kinds, report, summary};
use crate::write::solution;

const SENTENCE: &str = "Move disk {d} from {f} to {t}\n";

/// What a runtime prints, and the part of it that names the error.
const CRASHES: [(&str, &str); 6] = [
    (
        "Traceback (most recent call last):\n  File \"t.py\", line 4, in go\n    print(a, '->', c)\nKeyError: 'D'\n",
        "KeyError: 'D'",
    ),
    (
        "Exception in thread \"main\" java.lang.StackOverflowError\n\tat T.go(T.java:3)\n",
        "java.lang.StackOverflowError",
    ),
    ("Segmentation fault (core dumped)\n", "Segmentation fault"),
    (
        "/hw/t.js:3\n  say('A -> B')\n  ^\n\nRangeError: too deep\n    at go (/hw/t.js:3:3)\n",
        "RangeError: too deep",
    ),
    ("thread 'main' panicked at src/main.rs:4:9:\nattempt to subtract with overflow\n", "panicked"),
    (
        "\nthread 'main' has overflowed its stack\nfatal runtime error: stack overflow\n",
        "overflowed",
    ),
];

#[track_caller]
fn assert_crashed(settings: &str, text: &str, moves: usize, error: &str) {
    let report = report(settings, text);
    assert_eq!(summary(&report), format!("unsolved {moves}"), "{text}");
    let diagnosis = report.diagnosis.unwrap();
    assert_eq!(diagnosis.kind, DiagnosisKind::Crashed);
    assert!(diagnosis.message.contains(error), "{}", diagnosis.message);
}

#[test]
fn the_moves_before_a_crash_are_judged_and_the_error_is_named() {
    for (crash, error) in CRASHES {
        for moves in [0, 1, 4] {
            let made: String = THREE.split_inclusive('\n').take(moves).collect();
            assert_crashed("n=3", &format!("{made}{crash}"), moves, error);
        }
        assert_crashed("", crash, 0, error);
        expect("n=3", &format!("A --> C\nA --> C\n{crash}"), "illegal 1 larger-on-smaller@2");
    }
    assert_crashed(
        "n=3",
        "A --> C\nA --> B\nC --> B\nA -->Segmentation fault\n",
        3,
        "Segmentation",
    );
}

#[test]
fn a_crash_after_the_goal_is_refused() {
    for (crash, error) in CRASHES {
        for (settings, moves) in [("n=3", THREE), ("", THREE), ("n=0", "")] {
            let fault = report(settings, &format!("{moves}{crash}")).fault.unwrap();
            assert!(
                fault.kind == FaultKind::Ambiguous && fault.message.contains(error),
                "{fault:?}"
            );
        }
    }
}

#[test]
fn running_out_of_input_after_the_goal_is_a_warning() {
    for end in [
        "Enter a number:\nKeyboardInterrupt\n",
        "How many disks? Segmentation fault\n",
        "Traceback (most recent call last):\n  File \"t.py\", line 9\nEOFError: EOF when reading a line\n",
        "Exception in thread \"main\" java.util.NoSuchElementException\n\tat T.main(T.java:3)\n",
    ] {
        let text = format!("{THREE}{end}");
        let lenient = report("n=3", &text);
        assert_eq!(
            (lenient.passed, kinds(&lenient.warnings)),
            (true, vec!["crashed".into()]),
            "{end}"
        );
        assert!(!report("n=3 strict", &text).passed);
    }
}

#[test]
fn a_command_after_a_crash_is_another_try() {
    let report = report("n=2", &format!("$ ./a.out\nSegmentation fault\n$ ./a.out\n{TWO}"));
    assert!(report.passed && report.warnings.is_empty());
}

#[test]
fn a_program_that_never_ran_does_not_pass() {
    let one = solution(1, SENTENCE);
    let quoted = format!(
        "  File \"t.py\", line 2\n    print \"{}\"\n          ^\nSyntaxError: no\n",
        one.trim()
    );
    assert_crashed("n=1", &quoted, 0, "SyntaxError");
    let compiler = "t.c:5:3: error: expected ';'\n    5 |  puts(\"A -> C\")\n      |  ^\n";
    assert_crashed("n=1", compiler, 0, "expected ';'");
}

#[test]
fn a_missing_value_for_the_disk_is_refused() {
    for broken in ["undefined", "None", "null", "NaN", "%d", "{n}", "{}", "$n", "n"] {
        let text = solution(3, &SENTENCE.replace("{d}", broken));
        let report = report("n=3", &text);
        assert_eq!((report.verdict, report.passed), (Verdict::Unreadable, false), "{text}");
        assert_eq!(kinds(&report.warnings), ["broken-disk"], "{text}");
    }
    for sound in ["Move the top disk from {f} to {t}\n", "{\"from\": \"{f}\", \"to\": \"{t}\"}\n"] {
        assert!(report("n=3 strict", &solution(3, sound)).passed, "{sound}");
    }
}

#[test]
fn a_stated_size_that_the_moves_do_not_solve_is_ambiguous() {
    for head in
        ["Enter the number of disks: 4", "n = 4", "Hanoi with 4 disks", "Move 4 disks from A to C"]
    {
        expect("", &format!("{head}\n{THREE}"), "unreadable 7 ambiguous@1");
        expect("", &format!("{}\n{THREE}", head.replace('4', "3")), "optimal 7");
    }
    for head in ["How many disks?\n7", "Enter 1 to 8 disks", "Move 2 disks from A to B"] {
        expect("", &format!("{head}\n{THREE}"), "optimal 7");
    }
}

#[test]
fn cells_commands_and_titles_part_runs() {
    for (first, second) in [
        ("Out[1]:", "Out[2]:"),
        ("$ python3 hanoi.py 2", "$ python3 hanoi.py 3"),
        ("ann@lab:~/hw$ ./hanoi", "ann@lab:~/hw$ ./hanoi"),
        (">>> hanoi(2)", ">>> hanoi(3)"),
        ("Two disks", "Three disks"),
        ("Test case 1", "Test case 2"),
        ("== n = 2 ==", "== n = 3 =="),
    ] {
        let text = format!("{first}\n{TWO}{second}\n{THREE}");
        expect("n=2,3", &text, "optimal 3, optimal 7");
        expect("", &text, "optimal 3, optimal 7");
    }
}

#[test]
fn a_total_after_a_divider_closes_the_run_before_it() {
    let text = format!("{TWO}-----\nTotal: 3\n{THREE}-----\nTotal: 7\n");
    expect("n=2,3", &text, "optimal 3, optimal 7");
    assert!(crate::library::reports("n=2,3 strict", &text).iter().all(|report| report.passed));
}
