//! `hanoi judge` on several tests, on positions, and with each system's scores.

use crate::desk::Desk;

const TWO: &str = "3  1 2  1 3  2 3";
const LONGER: &str = "4  1 3  3 2  1 3  2 3";

/// The exit code and the reason, as testlib has them.
fn judge(flags: &str, input: &str, answer: &str, output: &str) -> String {
    let desk = Desk::new(&[("in", input), ("ans", answer), ("out", output)]);
    let (code, _, reason) = desk.hanoi(&format!("judge testlib in out ans {flags}"));
    format!("{code} {}", reason.trim_end())
}

#[test]
fn tests_follow_one_another() {
    let (both, input) = (&format!("{TWO}\n1  1 3"), "2\n2\n1");
    for answer in ["", "3 1", both] {
        assert_eq!(judge("--tests", input, answer, both), "0 ok solved 2 tests");
    }
    assert_eq!(judge("--tests", "2\n2 3\n1 4", "", &format!("{TWO} 1 1 4")), "0 ok solved 2 tests");
    assert_eq!(judge("--tests --no-count", input, "", "1 2 1 3 2 3 1 3"), "0 ok solved 2 tests");
    for (answer, output, reply) in [
        (
            "",
            &format!("{TWO} 1 1 2") as &str,
            "1 wrong answer test 2: the moves do not reach the goal",
        ),
        ("", TWO, "2 wrong output format test 2: expected the number of moves, but found nothing"),
        ("", &format!("{both} 1"), "2 wrong output format test 2: expected the end"),
        ("3 2", both, "3 FAIL the answer file: test 2: it has 2 moves, but the minimum is 1"),
    ] {
        let found = judge("--tests", input, answer, output);
        assert!(found.starts_with(reply), "{found}");
    }
    assert!(judge("--tests", "3\n2\n1", "", both).starts_with("3 FAIL the input file"));
    assert!(
        judge("--tests --partial", "2 2 2", "", &format!("{LONGER} {TWO}"))
            .starts_with("7 points 0.75 test 1")
    );
}

#[test]
fn the_input_may_hold_pegs_and_positions() {
    for (fields, input) in [
        ("n start goal", "2\n2 1\n3 3"),
        ("n k start", "2 3 21"),
        ("n start:largest-first to", "2 12 3"),
        ("n start:stacks goal:stacks", "2\n1 2\n1 1\n0\n0\n0\n2 2 1"),
    ] {
        assert_eq!(
            judge(&format!("--input '{fields}'"), input, "2", "2 1 3 2 3"),
            "0 ok solved in 2 moves"
        );
    }
    assert_eq!(
        judge("--input 'n from to' --labels A,B,C", "1 C A", "", "1 C A"),
        "0 ok solved in 1 move"
    );
    for input in ["2 14", "2 1", "2 121", "2 12 9"] {
        assert!(
            judge("--input 'n start'", input, "", "0").starts_with("3 FAIL the input file"),
            "{input}"
        );
    }
}

#[test]
fn above_a_size_the_count_stands_alone() {
    let (flags, count) = ("--count-only-above 2", "1267650600228229401496703205375");
    assert_eq!(judge(flags, "100", count, count), "0 ok the count is right");
    assert_eq!(judge(flags, "2", "", TWO), "0 ok solved in 3 moves");
    assert!(judge(flags, "2", "", "3").starts_with("2 "));
    assert!(judge(flags, "3", "", "8").starts_with("1 "));
    assert!(judge(flags, "3", "", "7 1 3").starts_with("2 "));
    assert!(judge(flags, "3", "8", "8").starts_with("3 "));
}

#[test]
fn each_system_gets_its_kind_of_score() {
    assert!(judge("--partial --points 10", "2", "", LONGER).starts_with("7 points 7 solved"));
    for (flags, file, score) in [
        ("", "score.txt", "0.75\n"),
        ("--package-format 2025-09", "score_multiplier.txt", "0.75\n"),
        ("--points 25", "score.txt", "18\n"),
    ] {
        let desk = Desk::new(&[("in", "2"), ("ans", ""), ("out", LONGER), ("feedback/", "")]);
        let mut command = desk.command(&format!("judge kattis in ans feedback --partial {flags}"));
        command.stdin(std::fs::File::open(desk.0.path().join("out")).unwrap());
        assert_eq!(crate::binary::outcome(&mut command).0, 42);
        let files = desk.files("feedback");
        assert_eq!((files.len(), files[file].as_str()), (2, score));
    }
}

#[test]
fn full_marks_leave_no_score_file_that_a_pass_fail_group_would_refuse() {
    let desk = Desk::new(&[("in", "2"), ("ans", ""), ("out", TWO), ("feedback/", "")]);
    let mut command =
        desk.command("judge kattis in ans feedback --partial --package-format 2025-09");
    command.stdin(std::fs::File::open(desk.0.path().join("out")).unwrap());
    assert_eq!(crate::binary::outcome(&mut command).0, 42);
    assert_eq!(Vec::from_iter(desk.files("feedback").into_keys()), ["judgemessage.txt"]);
}

#[test]
fn ejudge_gets_its_own_codes_and_keeps_its_info_file() {
    let desk = Desk::new(&[
        ("001.dat", "2"),
        ("001.ans", "3"),
        ("002.ans", "4"),
        ("001.inf", "comment = two disks"),
        ("tgz/", ""),
        ("right", TWO),
        ("longer", LONGER),
        ("junk", "three"),
    ]);
    for (args, code, score) in [
        ("right", 0, ""),
        ("right 001.inf", 0, ""),
        ("right tgz tgz", 0, ""),
        ("right 001.ans 001.inf tgz tgz", 0, ""),
        ("junk 001.ans", 4, ""),
        ("longer 001.ans 001.inf", 5, ""),
        ("right 002.ans", 6, ""),
        ("right --no-such-flag", 6, ""),
        ("right --partial", 6, ""),
        ("right --partial --points 10", 0, "10\n"),
        ("longer --partial --points 10", 5, "7\n"),
        ("junk --partial --points 10", 4, "0\n"),
    ] {
        let (found, printed, reason) = desk.hanoi(&format!("judge ejudge 001.dat {args}"));
        assert_eq!((found, printed.as_str()), (code, score), "{args}: {reason}");
    }
    let (code, _, reason) = desk.hanoi("judge testlib 001.dat right 001.ans 001.inf");
    assert!(code == 3 && reason.contains("hanoi judge ejudge"), "{reason}");
    assert_eq!(desk.text("001.inf"), "comment = two disks");
}

#[test]
fn cms_may_say_which_kind_of_test_it_is() {
    let desk = Desk::new(&[("in", "2"), ("ans", "3"), ("out", TWO)]);
    for kind in ["batch", "outputonly"] {
        assert_eq!(desk.hanoi(&format!("judge cms in ans out {kind}")).1, "1\n");
    }
}

#[test]
fn each_test_may_name_its_pegs() {
    for (flags, input, output, code) in [
        ("'n labels'", "1 L M R", "1 L R", '0'),
        ("'n labels'", "1 L M R", "1 L M", '1'),
        ("'n labels'", "1 L M R", "1 1 3", '1'),
        ("'n labels' --tests", "2  1 L M R  1 x y z", "1 L R 1 x z", '0'),
        ("'n k labels from to'", "1 4 a b c d c a", "1 c a", '0'),
        ("'n labels start'", "2 x y z yx", "2 x z y z", '0'),
        ("'n labels'", "1 L M", "1 L M", '3'),
        ("'n labels'", "1 L L R", "1 L R", '3'),
        ("'n start labels'", "1 1 L M R", "1 L R", '3'),
    ] {
        let reply = judge(&format!("--input {flags}"), input, "", output);
        assert!(reply.starts_with(code), "{flags} {input}: {reply}");
    }
}

#[test]
fn a_missing_output_is_the_contestants_fault_unless_the_jury_has_one() {
    let desk = Desk::new(&[("in", "2"), ("ans", "3"), ("bad", "4")]);
    assert_eq!(desk.hanoi("judge testlib in absent ans").0, 2);
    assert_eq!(desk.hanoi("judge cms in ans absent").1, "0\n");
    assert_eq!(desk.hanoi("judge testlib in absent bad").0, 3);
}

#[test]
fn a_forgotten_count_is_named() {
    for disks in ["1", "2", "10"] {
        let output = crate::binary::printed(&format!("solve {disks} --style pairs"));
        let reply = judge("", disks, "", output.split_once('\n').unwrap().1);
        assert!(reply.starts_with("2 wrong output format the count is missing"), "{reply}");
    }
}
