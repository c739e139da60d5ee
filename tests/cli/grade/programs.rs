//! A program gets the right score, or none and a place on the list.

use serde_json::{Value, json};

use crate::desk::Desk;
use crate::run::RIGHT;

const SH: &str = "-n 1,3,4 class --unconfined --run 'sh {file}'";

/// The function alone, and then these lines.
fn program(main: &str) -> String {
    format!("{}\n{main}\n", RIGHT.split("[ $#").next().unwrap())
}

/// The score and the list's entries for a program that has a right one beside it.
fn marked(script: &str, args: &str) -> (Value, String) {
    let desk = Desk::new(&[("class/a.sh", script), ("class/b.sh", RIGHT)]);
    let rows = desk.rows(args, "score concerns");
    (rows[0][0].clone(), rows[0][1].to_string())
}

#[test]
fn a_right_program_is_not_failed_for_how_it_was_run() {
    for (main, score, cause) in [
        ("read -r n; hanoi $n A B C; hanoi 2 A B C", None, "no-score"),
        ("hanoi 2 A B C; read -r n; hanoi $n A B C", None, "no-score"),
        (
            "read -r n; echo $n disks; hanoi 2 A B C; hanoi $n A B C; hanoi 2 A B C",
            None,
            "no-score",
        ),
        ("hanoi ${1:?} A B C", Some(1.0), "other-input"),
        ("hanoi ${1:-3} A B C", Some(1.0), "other-input"),
        ("read -r n; read -r _ || exit 1; hanoi $n A B C", Some(1.0), "other-input"),
        ("read -r n; read -r a || exit 1; hanoi $n $a B $a", None, "more input"),
        ("[ $# = 2 ] || { echo 'Usage: a N PEGS'; exit 1; }", None, "Usage: a N PEGS"),
        ("read -r n; hanoi $n A B C; exit 1", Some(1.0), "warning"),
    ] {
        let (got, concerns) = marked(&program(main), SH);
        assert!(got == json!(score) && concerns.contains(cause), "{main}: {got} {concerns}");
    }
    let sleepy = RIGHT.replace("  echo", "  sleep 0.4; echo");
    let (score, concerns) =
        marked(&sleepy, "-n 4 class --unconfined --run 'sh {file}' --timeout 1");
    assert!(score.is_null() && concerns.contains("--timeout"), "{concerns}");
    let detour = "echo A to B; echo B to A; sleep 5; echo A to C";
    assert!(marked(detour, "-n 1 class --unconfined --run 'sh {file}' --timeout 1").0.is_null());
    let reading = program("read -r n || exit 1; hanoi $n A B C");
    assert_eq!(marked(&reading, &SH.replace("{file}", "{file} {n}")).0, 1.0);
}

#[test]
fn a_wrong_program_still_gets_its_zero() {
    for script in [
        RIGHT.replace("$3 $2 $4", "$2 $3 $4"),
        RIGHT.replace("\"$n\"", "3"),
        RIGHT.replace("\"$n\"", "$((n + 2))").replace("$3 $2 $4", "$2 $3 $4"),
        program("read -r n; hanoi $((n + 1)) A B C"),
        "exit 1".into(),
    ] {
        assert_eq!(marked(&script, SH), (json!(0.0), "[]".into()), "{script}");
    }
}

#[test]
#[ignore = "slow; .ci/run runs it"]
fn slow_endless_output_is_a_zero_only_if_it_does_not_start_with_the_answer() {
    let one_size = SH.replace("1,3,4", "3");
    for main in [
        "while :; do read -r m && n=$m; hanoi $n A B C; done",
        "read -r n; hanoi $n A B C; yes 'Would you like to play again? Please answer yes or no.'",
    ] {
        let (score, concerns) = marked(&program(main), &one_size);
        assert!(score.is_null() && concerns.contains("goes on"), "{main}: {score} {concerns}");
    }
    assert_eq!(marked("yes 'A -> B\nB -> A'", &one_size), (json!(0.0), "[]".into()));
}

#[test]
fn the_smallest_size_is_read_with_the_layout_of_the_largest() {
    let sideways =
        "go() { [ $1 = 0 ] && return; go $(($1 - 1)) $3 $2; echo $1 $2; go $(($1 - 1)) $3 $2; }
        read -r n; go $n left right";
    let silent = program("read -r n; [ $n = 1 ] || hanoi $n A B C");
    assert_eq!(marked(sideways, SH).0, 1.0);
    assert_eq!(marked(&silent, SH).0, 0.0);

    let three = "1 left\n2 right\n1 left\n3 left\n1 left\n2 right\n1 left\n";
    let desk = Desk::new(&[
        ("class/a/1.txt", "1 left\n"),
        ("class/a/3.txt", three),
        ("class/b/1.txt", "1 right\n"),
        ("class/b/3.txt", three),
    ]);
    assert_eq!(desk.rows("-n 1,3 class --file '{n}.txt'", "score"), json!([[1.0], [0.0]]));
}

#[test]
fn a_signal_under_a_shell_is_the_programs_own() {
    let desk = Desk::new(&[("class/a.sh", "kill -SEGV $$")]);
    let args = "-n 2 class --unconfined --run \"bash -c 'sh {file}; exit $?'\"";
    let row = &desk.rows(args, "score diagnosis")[0];
    assert_eq!(row[0], 0.0);
    assert!(row[1]["message"].as_str().unwrap().contains("segmentation fault"), "{row}");
}

#[test]
fn a_broken_command_gives_nobody_a_zero() {
    let desk = Desk::new(&[("class/a.sh", RIGHT), ("class/b.sh", RIGHT)]);
    for flags in ["--run 'false {file}'", "--run 'sh {file}' --build false", "--run 'sh {file} 2'"]
    {
        let args = format!("-n 1,3 class --unconfined {flags}");
        assert_eq!(desk.rows(&args, "score"), json!([[null], [null]]), "{flags}");
        assert_eq!(desk.concerns(&args), ["a: no-score", "b: no-score"]);
    }
}

#[test]
fn only_the_students_program_is_marked() {
    let wrong = RIGHT.replace("$3 $2 $4", "$2 $3 $4");
    let desk = Desk::new(&[
        ("class/1/main.sh", "exit 1"),
        ("class/1/mine.sh", RIGHT),
        ("class/2/main.sh", "# To do"),
        ("class/2/mine.sh", RIGHT),
        ("class/3/hanoi_starter.sh", "exit 1"),
        ("class/3/mine.sh", RIGHT),
        ("class/4/hanoi_starter.sh", RIGHT),
        ("class/5/example.sh", RIGHT),
        ("class/5/mine.sh", &wrong),
        ("class/6/answer.sh", "My output:\nA to B\nA to C\nB to C\n"),
        ("class/7/answer.text2", "I could not do it"),
        ("class/8/hanoi.sh", "exit 1"),
        ("class/8/hanoi.ipynb", "{}"),
    ]);
    let scores = json!([[null], [null], [1.0], [1.0], [null], [null], [null], [null]]);
    assert_eq!(desk.rows(SH, "score"), scores);
    assert_eq!(desk.concerns(SH).len(), 6);

    let desk = Desk::new(&[("class/a.java", "class A {}"), ("class/b.py.txt", "A to C")]);
    let table = desk.printed("-n 1 class --unconfined --run \"sh -c 'python3 {file}'\"");
    assert_eq!(table.matches("there is no .py file to run").count(), 2, "{table}");
}

#[test]
fn a_build_that_may_need_other_files_gives_no_zero() {
    let desk = Desk::zipped(&[
        ("a_11_901_main.sh", "exit 1"),
        ("a_11_902_towers.sh", ""),
        ("b_12_903_main.sh", "exit 1"),
        ("c_13_904_main.sh", RIGHT),
        ("d_14_905_main.sh", RIGHT),
        ("d_14_906_final.sh", "echo broken >&2; exit 1"),
    ]);
    let args = "-n 2 class.zip --unconfined --build 'sh {file} 0' --run 'sh {file}'";
    assert_eq!(desk.rows(args, "score"), json!([[null], [0.0], [1.0], [null]]));
}

#[test]
fn the_later_upload_is_the_one_that_runs() {
    let desk = Desk::zipped(&[
        ("a_11_901_hanoi.sh", "exit 1"),
        ("a_11_905_hanoi-1.sh", RIGHT),
        ("b_12_902_hanoi.sh", RIGHT),
        ("b_12_906_hanoi-1.sh", "exit 1"),
    ]);
    for run in ["sh {file}", "sh hanoi.sh"] {
        let args = format!("-n 2 class.zip --unconfined --run '{run}'");
        assert_eq!(desk.rows(&args, "score"), json!([[1.0], [0.0]]), "{run}");
    }
}

#[test]
fn an_interrupt_leaves_no_feedback() {
    let desk = Desk::new(&[]);
    (0..300).for_each(|number| desk.write(&format!("class/{number}.txt"), "A to C"));
    let mut command = desk.command("grade -q -n 1 class --feedback new/pages");
    let (mut hanoi, new) = (command.spawn().unwrap(), desk.0.path().join("new"));
    while !new.join("pages").exists() {
        assert!(hanoi.try_wait().unwrap().is_none());
    }
    let kill = format!("kill -TERM {}", hanoi.id());
    assert!(std::process::Command::new("sh").args(["-c", &kill]).status().unwrap().success());
    hanoi.wait().unwrap();
    // On a fast machine the signal may come after the whole folder is in place.
    assert!(!new.exists() || desk.files("new/pages").len() == 2 * 300 + 2);
}
