//! Verdicts that another reading, or the text round the moves, withdraws.

use hanoi_check::{DiagnosisKind, FaultKind, Report, Verdict, check};

use crate::library::{THREE, TWO, expect, options, report, summary};
use crate::model::textbook;
use crate::write::{lines, solution};

const SENTENCE: &str = "Move disk {d} from {f} to {t}\n";

/// The summaries of the reports under each remedy that the refusal offers.
#[track_caller]
fn under_remedies(settings: &str, text: &str, rule: &str, line: u64) -> Vec<String> {
    let refused = report(&format!("{settings} explain"), text);
    let fault = refused.fault.unwrap_or_else(|| panic!("nothing refuses\n{text}"));
    let explanation = refused.explanation.unwrap();
    let found = (fault.kind, explanation.refusing_rule.as_deref(), fault.line);
    assert_eq!(found, (FaultKind::Ambiguous, Some(rule), Some(line)), "{}\n{text}", fault.message);
    let outcome = |remedy| {
        let mut mended = options(settings);
        mended.apply(remedy).unwrap();
        let verdict = |report: &Report| report.verdict.name();
        check(text, &mended).unwrap().iter().map(verdict).collect::<Vec<_>>().join(" ")
    };
    fault.remedies.iter().map(outcome).collect()
}

#[test]
fn a_failure_is_withdrawn_with_a_remedy_for_each_reading() {
    let pairs = lines("{f} {t}\n", "1,2,3", &textbook(3, 0, 1, 2)).concat();
    let widths = solution(3, SENTENCE).replace("disk 3", "disk 5").replace("disk 2", "disk 3");
    let heights = THREE.lines().zip([1, 1, 2, 1, 1, 2, 3]);
    let heights: String =
        heights.map(|(route, height)| format!("{route} (level {height})\n")).collect();
    for (text, rule, line) in [
        (format!("Target: A --> C\n{THREE}"), "part-set-off", 1),
        (format!("For instance:\nA --> B\nMine:\n{THREE}"), "part-set-off", 2),
        (format!("{THREE}\nSomething else\nA --> B\nB --> C\n"), "part-set-off", 10),
        (format!("Enter source and target:\n1 3\n{pairs}"), "part-set-off", 2),
        (format!("3 3\n{pairs}"), "part-set-off", 1),
        (THREE.replacen("B --> A", "Plan: B --> C\nB --> A", 1), "titled-moves", 5),
        (solution(3, "From {f}, on past {v}, ends at {t}\n"), "third-peg", 4),
        (widths, "disks-by-width", 2),
        (heights, "number-is-no-disk", 2),
        (solution(3, SENTENCE).replace("disk 1", "1 disks"), "skipped-moves", 1),
    ] {
        assert_eq!(under_remedies("n=3", &text, rule, line), ["optimal", "illegal"], "{text}");
    }
    let runs = format!("A --> C\n{TWO}{THREE}");
    assert_eq!(
        under_remedies("", &runs, "several-runs", 2),
        ["optimal optimal optimal", "illegal"]
    );
}

#[test]
fn a_reading_that_no_option_gives_is_described() {
    let between = "AC AB BC AC AB BC AC".split(' ');
    let between = between.map(|pegs| format!("Swap between {} and {}\n", &pegs[..1], &pegs[1..]));
    let columns =
        "1. A -> C    5. B -> A\n2. A -> B    6. B -> C\n3. C -> B    7. A -> C\n4. A -> C\n";
    for (text, rule, line) in [
        (between.collect(), "no-direction", 3),
        (columns.into(), "order-of-steps", 1),
        (THREE.replace("B --> C", "В --> С"), "look-alike-letters", 6),
    ] {
        assert_eq!(under_remedies("n=3", &text, rule, line), ["illegal"], "{text}");
    }
}

#[test]
fn a_refusal_shows_the_fault_of_the_first_reading() {
    let text = solution(4, SENTENCE).replace("disk 4", "disk 5").replace("disk 3", "disk 4");
    let message = report("n=4", &text).fault.unwrap().message;
    assert!(message.contains("disk 3 is on top of A, not disk 4"), "{message}");
    assert!(message.contains("widths"), "{message}");
}

#[test]
fn a_title_is_found_above_more_moves_than_are_tried() {
    let text = format!("Target: A -> C\n{}", solution(15, "{f} -> {t}\n"));
    assert_eq!(under_remedies("n=15", &text, "part-set-off", 1), ["optimal", "illegal"]);
}

#[test]
fn text_that_contradicts_a_solution_is_refused() {
    let sentences = solution(3, SENTENCE);
    for (text, rule, line) in [
        (format!("Expected output:\n{THREE}"), "example-heading", 1),
        (format!("Sample run:\n\n{THREE}"), "example-heading", 1),
        (THREE.replacen("B --> A", "That is an illegal move!\nB --> A", 1), "error-line", 5),
        (format!("{THREE}Puzzle not solved\n"), "error-line", 8),
        (format!("{THREE}then back to A\n"), "stray-route", 8),
    ] {
        assert_eq!(under_remedies("n=3", &text, rule, line), ["optimal"], "{text}");
    }
    let stray = format!("{sentences}Move 1 disks from C to A\n");
    assert_eq!(under_remedies("n=3", &stray, "stray-route", 8), ["unsolved", "optimal"]);
    let denied = sentences.replace("Move", "Cannot move");
    assert!(under_remedies("n=3", &denied, "denied-moves", 1).is_empty());
}

#[test]
fn a_buggy_recursion_is_judged_at_its_stated_or_counted_size() {
    let buggy = "A -> C\nA -> B\nA -> C\nA -> C\nA -> C\nA -> B\nA -> C\n";
    for head in ["Enter the number of disks: 3\n", ""] {
        let report = report("", &format!("{head}{buggy}"));
        assert_eq!((report.verdict, report.puzzle.unwrap().disks), (Verdict::Illegal, 3));
        assert_eq!(report.diagnosis.unwrap().kind, DiagnosisKind::SwappedArguments);
    }
    let cut_short = report("", "n = 4\nA -> B\nA -> C\nB -> C\nA -> B\n");
    assert_eq!((summary(&cut_short), cut_short.puzzle.unwrap().disks), ("unsolved 4".into(), 4));
}

#[test]
fn only_the_selected_lines_are_read() {
    for end in ["\n", "\r\n", "\r"] {
        let text = format!("B C\nC --> A\n{TWO}C --> A\n").replace('\n', end);
        expect("n=2 lines=3-5", &text, "optimal 3");
        expect("lines=3-6", &text, "unsolved 4");
        expect("n=2 lines=2-5", &text, "illegal 0 empty-peg@2");
    }
}
