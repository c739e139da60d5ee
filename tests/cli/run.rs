//! `--run`, on programs for `sh`, which every Unix has.

use std::fs;
use std::io::{BufRead, BufReader, Read};
use std::process::{Command, Stdio};

use serde_json::{Value, json};

use crate::binary::outcome;
use crate::desk::Desk;

pub const RIGHT: &str = r#"
hanoi() {
  [ "$1" -eq 0 ] && return
  hanoi $(($1 - 1)) $2 $4 $3
  echo "Move disk $1 from $2 to $4"
  hanoi $(($1 - 1)) $3 $2 $4
}
[ $# -eq 0 ] && read -r n || n=$1
hanoi "$n" A B C
"#;

fn swapped() -> String {
    RIGHT.replace("$3 $2 $4", "$2 $3 $4")
}

/// The reports on the script `p.sh`.
fn reports(script: &str, flags: &str) -> Vec<Value> {
    let desk = Desk::new(&[("p.sh", script)]);
    let (_, stdout, stderr) = outcome(&mut desk.command(&format!("check --json {flags}")));
    assert_eq!(stderr, "");
    stdout.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

/// Each report's verdict, moves, and diagnosis or else fault.
fn judged(script: &str, flags: &str) -> String {
    let summary = |report: &Value| {
        let kind = report["diagnosis"]["kind"].as_str().or(report["fault"]["kind"].as_str());
        let verdict = report["verdict"].as_str().unwrap();
        format!("{verdict} {} {}", report["moves"], kind.unwrap_or("-"))
    };
    reports(script, flags).iter().map(summary).collect::<Vec<_>>().join(", ")
}

#[test]
fn the_size_is_given_in_the_command_or_as_input() {
    for command in ["sh p.sh", "sh p.sh {n}"] {
        let flags = format!("-n 1,3,5 --run '{command}'");
        assert_eq!(judged(RIGHT, &flags), "optimal 1 -, optimal 7 -, optimal 31 -");
    }
    assert_eq!(judged(RIGHT, "-n 2 p.sh --run 'sh {file}'"), "optimal 3 -");
    assert_eq!(judged("echo 1 to $1", "-n 1 -k 5 --run 'sh p.sh {k}'"), "optimal 1 -");
}

#[test]
fn a_wrong_program_is_shown_with_its_wrong_piece() {
    let diagnosis = &reports(&swapped(), "-n 4 --run 'sh p.sh'")[0]["diagnosis"];
    assert_eq!(diagnosis["kind"], "swapped-arguments");
    let piece = &diagnosis["program"]["wrong"][0];
    assert_eq!(
        json!([piece["text"], piece["fix"]]),
        json!(["from=source, to=target, via=spare", "from=spare, to=target, via=source"])
    );
}

/// What `check` prints for people.
fn advice(program: &str, flags: &str) -> String {
    let desk = Desk::new(&[("p.sh", program)]);
    outcome(&mut desk.command(&format!("check {flags} --run 'sh p.sh'"))).1
}

#[test]
fn the_cause_leads_and_is_said_once_for_all_sizes() {
    let text = advice(&swapped(), "-n 1,3,5");
    let lines = Vec::from_iter(text.lines());
    assert!(
        lines[0].ends_with("(run 2, 3 disks)") && lines[1].starts_with("diagnosis: "),
        "{text}"
    );
    assert_eq!(text.matches("diagnosis: ").count(), 1, "{text}");
    assert!(text.contains("(run 1, 1 disk)") && text.contains("(run 3, 5 disks"), "{text}");

    let two_disks = "printf 'A -> B\\nA -> C\\nB -> C\\n'";
    assert!(!advice(two_disks, "-n 3").contains("base case"));
    assert!(advice(two_disks, "-n 3 --explain").contains("another possible cause: "));
}

#[test]
fn a_hard_coded_program_is_told_its_size_and_its_bug() {
    let fixed = |program: &str| advice(&format!("echo 4 | {{\n{program}\n}}"), "-n 1,3");
    assert!(fixed(RIGHT).contains("the program prints the solution for 4 disks."));
    let text = fixed(&swapped());
    assert!(text.contains("n = 4") && text.contains("its second recursive call"), "{text}");
}

#[test]
fn a_stack_overflow_points_to_the_base_case_and_keeps_its_lines_whole() {
    let java = "echo java.lang.StackOverflowError >&2; \
                yes '  at Towers.solve(Towers.java:13)' | head -n 1024 >&2; exit 1";
    let text = advice(java, "-n 3");
    assert!(text.starts_with("unsolved: the program failed before any move was seen\n"), "{text}");
    assert!(text.contains("a base case") && !text.contains("board"), "{text}");
    let errors = &reports(java, "-n 3 --run 'sh p.sh'")[0]["standard_error"];
    assert_eq!(errors, "java.lang.StackOverflowError\n  at Towers.solve(Towers.java:13)");
}

#[test]
fn the_board_numbers_its_disks_as_the_output_does() {
    let text = advice("echo Move disk 0 from A to B; echo Move disk 1 from B to C", "-n 2");
    assert!(text.contains("disk 0 is on top of B") && text.contains("==1==   =0="), "{text}");
}

#[test]
fn a_crash_keeps_the_moves_so_far_and_the_end_of_standard_error() {
    let run = "-n 2 --run 'sh p.sh'";
    let failing = "echo 'A -> B'; seq 100000 >&2; printf 'KeyError: \\033[2J\\n' >&2; exit 3";
    assert_eq!(judged(failing, run), "unsolved 1 crashed");
    let report = &reports(failing, run)[0];
    let errors = report["standard_error"].as_str().unwrap();
    assert!(errors.contains("100000\nKeyError") && errors.lines().count() == 12, "{errors}");
    assert!(!errors.contains('\x1b'));
    assert!(report["diagnosis"]["message"].as_str().unwrap().contains("code 3: KeyError"));

    assert_eq!(judged("printf 'A -> B\\nA -'; kill -SEGV $$", run), "unsolved 1 crashed");
    assert_eq!(judged("exit 1", run), "unsolved 0 crashed");
    let late = &reports(&format!("{RIGHT}\nexit 1"), run)[0];
    assert_eq!(
        json!([late["verdict"], late["warnings"][0]["kind"]]),
        json!(["optimal", "crashed"])
    );
}

#[test]
fn a_program_that_prints_nothing_is_not_called_wrong() {
    let fault = &reports("", "-n 2 --run 'sh p.sh'")[0]["fault"];
    assert!(fault["message"].as_str().unwrap().contains("without printing"), "{fault}");
}

#[test]
fn a_build_runs_once_and_its_failure_is_a_crash() {
    let desk = Desk::new(&[("p.sh", RIGHT)]);
    let args = r#"check -n 1,2 --build "sh -c 'cp p.sh q.sh; echo built >>log'" --run 'sh q.sh'"#;
    assert_eq!(outcome(&mut desk.command(args)).0, 0);
    assert_eq!(desk.text("log"), "built\n");

    let broken = "echo 'A -> C'; echo 'p.c:1:1: error: no' >&2; exit 1";
    let flags = "-n 1,2 --build 'sh p.sh' --run ./unbuilt";
    assert_eq!(judged(broken, flags), "unsolved 0 crashed, unsolved 0 crashed");
}

#[test]
fn a_program_without_moves_is_shown_what_it_printed() {
    let (code, stdout, _) = Desk::new(&[]).hanoi("check -n 2 --run 'echo Usage: towers FILE'");
    assert!(code == 2 && stdout.contains("1 | Usage: towers FILE"), "{stdout}");
}

#[test]
fn a_program_that_does_not_end_is_stopped() {
    let looping = &reports("yes 'A -> B\nB -> A'", "-n 3 --run 'sh p.sh' --timeout 100")[0];
    assert_eq!(looping["diagnosis"]["kind"], "endless");
    assert!(looping["moves"].as_u64().unwrap() < 200_000);
    let waiting = "echo 'A -> C'; sleep 100";
    assert_eq!(judged(waiting, "-n 1 --run 'sh p.sh' --timeout 1"), "unsolved 1 endless");
}

#[test]
fn a_cap_that_cuts_off_a_right_answer_is_a_limit_and_no_verdict() {
    assert_eq!(judged(RIGHT, "-n 5 --run 'sh p.sh' --max-output 100"), "unreadable 0 limit");
}

#[test]
fn the_same_output_for_every_size_is_hard_coded() {
    let fixed = RIGHT.replace("\"$n\"", "2");
    assert_eq!(judged(&fixed, "-n 2,3 --run 'sh p.sh'"), "optimal 3 -, unsolved 3 hard-coded");
    assert_eq!(judged(&fixed, "-n 3 --run 'sh p.sh'"), "unsolved 3 wrong-disk-count");
}

#[test]
fn a_command_that_cannot_start_is_the_users_error() {
    let desk = Desk::new(&[("p.sh", RIGHT), ("class/s1.sh", RIGHT)]);
    for (args, cause) in [
        ("check -n 2 --run no-such-program", "cannot start `no-such-program`"),
        ("check -n 2 --run 'sh typo.sh'", "typo.sh"),
        ("check -n 2 --run 'sh p.sh | cat'", "needs a shell"),
        ("check -n 2 --run ' '", "is empty"),
        (r#"check -n 2 --run "echo 'a""#, "not closed"),
        ("check --run 'sh p.sh'", "number of disks"),
        ("check -n 2 p.sh --run 'sh p.sh'", "leave the file out"),
        ("check -n 2 --build make", "--run"),
        ("check -n 2 --run towers.py", "--run auto towers.py"),
        ("replay -n 2 --plain --run no-such-program", "cannot start"),
    ] {
        let (code, stdout, stderr) = outcome(&mut desk.command(args));
        assert!(code == 2 && stdout.is_empty() && stderr.contains(cause), "{args}: {stderr}");
    }
    let (code, stdout, _) =
        desk.run("-n 2 class --json --unconfined --run 'no-such-program {file}'");
    let row: Value = serde_json::from_str(&stdout).unwrap();
    assert_eq!((code, &row["score"]), (2, &Value::Null));
}

/// A grandchild holds a named pipe open, so the pipe ends only once that has.
#[test]
fn all_that_a_program_starts_ends_with_it() {
    for (ending, signal) in [("", None), ("wait", Some("-INT")), ("wait", Some("-TERM"))] {
        let script = format!("exec 3>pipe; (echo up >&3; sleep 1000) & read -r _ <go; {ending}");
        let desk = Desk::new(&[("p.sh", &script)]);
        let made = Command::new("mkfifo").args(["pipe", "go"]).current_dir(&desk.0).status();
        assert!(made.unwrap().success());
        let mut command = desk.command("check -n 1 --run 'sh p.sh' --timeout 1000");
        let mut hanoi = command.env("TMPDIR", desk.0.path()).stdout(Stdio::null()).spawn().unwrap();
        let mut pipe = BufReader::new(fs::File::open(desk.0.path().join("pipe")).unwrap());
        let mut said = String::new();
        pipe.read_line(&mut said).unwrap();
        desk.write("go", "\n");
        if let Some(signal) = signal {
            let kill = format!("kill {signal} {}", hanoi.id());
            assert!(Command::new("sh").args(["-c", &kill]).status().unwrap().success());
        }
        pipe.read_to_string(&mut said).unwrap();
        hanoi.wait().unwrap();
        assert_eq!((said.as_str(), fs::read_dir(&desk.0).unwrap().count()), ("up\n", 3));
    }
}

#[test]
fn a_program_is_replayed() {
    let desk = Desk::new(&[("p.sh", &swapped())]);
    let args = "replay -n 1,3 --run 'sh p.sh' --run 2 --at 2";
    let (code, stdout, _) = outcome(&mut desk.command(args));
    assert!(code == 0 && stdout.starts_with("move 2: disk 2 from A to B"), "{stdout}");
    assert_eq!(outcome(&mut desk.command("replay -n 1,3 --run 'sh p.sh' --html p.html")).0, 1);
    assert!(desk.text("p.html").contains("<mark>from=source, to=target, via=spare</mark>"));
}

#[test]
fn each_student_runs_in_a_copy_of_their_files() {
    let (wrong, untidy) = (swapped(), format!("touch made\n{RIGHT}"));
    let files = [
        ("class/s1/main.sh", ". lib/towers.sh"),
        ("class/s1/lib/towers.sh", RIGHT),
        ("class/s1/output.txt", "A -> B"),
        ("class/s2.sh", wrong.as_str()),
        ("class/s3.sh", untidy.as_str()),
        ("class/s4.txt", "A -> C"),
    ];
    let expected = json!([
        ["s1", "class/s1/main.sh", 1.0],
        ["s2", "class/s2.sh", 0.0],
        ["s3", "class/s3.sh", 1.0],
        ["s4", null, null],
    ]);
    for (desk, path) in [(Desk::new(&files), "class"), (Desk::zipped(&files), "class.zip")] {
        let args = format!("-n 1,3 {path} --unconfined --run 'sh {{file}}' --feedback out");
        assert_eq!(desk.rows(&args, "student file score"), expected);
        assert_eq!(desk.rows(&args, "student file score"), expected);
        assert_eq!(desk.text("out/s2.n1.txt"), "Move disk 1 from A to C\n");
        assert_eq!(fs::read_dir(&desk.0).unwrap().count(), 2);
    }
}

#[test]
fn file_names_are_no_options_no_commands_and_no_way_out() {
    let desk = Desk::zipped(&[
        ("s1/-c.sh", RIGHT),
        ("s2/$(touch mark); x y.sh", RIGHT),
        ("s3/main.sh", RIGHT),
        ("s3/../../../escaped.txt", "x"),
    ]);
    desk.write("tmp/inner/", "");
    for run in ["'sh {file}'", r#""sh -c 'sh {file}'""#] {
        let mut command = desk.command(&format!("grade -n 2 class.zip --unconfined --run {run}"));
        let (_, table, _) = outcome(command.env("TMPDIR", desk.0.path().join("tmp/inner")));
        assert!(table.contains("3 students: 3 optimal."), "{table}");
        let count = |folder| fs::read_dir(desk.0.path().join(folder)).unwrap().count();
        assert_eq!([".", "tmp", "tmp/inner"].map(count), [2, 1, 0]);
    }
}

#[test]
fn a_roster_gives_another_language_but_runs_nothing_by_itself() {
    let desk = Desk::new(&[
        ("class/s1.sh", RIGHT),
        ("class/s2.py", &format!("#!/bin/sh\n{RIGHT}")),
        ("roster.csv", "student,build,run\ns1,,\ns2,cp {file} built,./built {n}\n"),
    ]);
    let args = "-n 3 class --roster roster.csv";
    assert_eq!(
        desk.rows(&format!("{args} --unconfined --run 'sh {{file}}'"), "score"),
        json!([[1.0], [1.0]])
    );
    assert_eq!(desk.rows(args, "score"), json!([[null], [null]]));
    assert!(desk.run(args).2.contains("A roster alone runs nothing"));
}

#[test]
fn source_code_is_pointed_to_the_flag_even_if_it_spells_out_moves() {
    let listed = "for move in ['A B', 'A C', 'B C']:\n    print(move.replace(' ', ' -> '))\n";
    let desk = Desk::new(&[("s1.sh", RIGHT), ("s2.py", listed), ("s3.py", "A B\nA C\nB C\n")]);
    let rows = desk.rows("-n 2 .", "fault score");
    for row in [&rows[0], &rows[1]] {
        assert_eq!(row[0]["remedies"][0]["settings"][0]["option"], "run");
    }
    assert_eq!(rows[2][1], 1.0);
}
