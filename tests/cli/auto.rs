//! `--run auto` and `--call`. Most of it needs five toolchains, so `.ci/programs` runs that.

use serde_json::{Value, json};

use crate::binary::outcome;
use crate::desk::Desk;

const PYTHON: &str = "def tower(n, a, b, c):
    if n > 0:
        tower(n - 1, a, c, b)
        print(a, '→', c)
        tower(n - 1, b, a, c)
";
const BODY: &str = "{
    if (n == 0) return;
    tower(n - 1, a, c, b);
    MOVE;
    tower(n - 1, b, a, c);
}";

/// The exit code, and the reports.
fn checked(files: &[(&str, &str)], flags: &str) -> (i32, Vec<Value>) {
    let desk = Desk::new(files);
    let (code, stdout, stderr) =
        desk.hanoi(&format!("check --json --timeout 60 {flags} {}", files[0].0));
    assert_eq!(stderr, "");
    assert_eq!(
        desk.files("."),
        files.iter().map(|&(name, text)| (name.into(), text.into())).collect()
    );
    (code, stdout.lines().map(|line| serde_json::from_str(line).unwrap()).collect())
}

fn c_function() -> String {
    let body = BODY.replace("MOVE", r#"printf("%c to %c\n", a, c)"#);
    format!("#include <stdio.h>\nvoid tower(int n, char a, char b, char c) {body}\n")
}

#[test]
fn source_without_the_flag_is_told_the_command_and_a_transcript_stays_one() {
    let desk = Desk::new(&[("my tower.py", PYTHON), ("moves.txt", "A --> C\n")]);
    let (code, stdout, _) = desk.hanoi("check -n 3 'my tower.py'");
    assert!(code == 2 && stdout.contains("hanoi check --run auto -n 3 'my tower.py'"), "{stdout}");
    assert_eq!(desk.hanoi("check --run auto moves.txt"), desk.hanoi("check moves.txt"));
}

#[test]
fn what_cannot_be_run_is_told_a_command_and_is_not_wrong() {
    let (code, reports) = checked(&[("a.py", "print('A -> C')\n")], "--run auto");
    let message = reports[0]["fault"]["message"].as_str().unwrap();
    assert!(code == 2 && message.contains("--run 'python3 {file}'"), "{message}");
    let (code, reports) = checked(&[("a.c", "int twice(int k) { return 2 * k; }")], "--run auto");
    let message = reports[0]["fault"]["message"].as_str().unwrap();
    assert!(code == 2 && message.contains("no `main`") && !message.contains("--run"), "{message}");

    let desk = Desk::new(&[("class/a.c", &c_function())]);
    let (code, _, stderr) =
        outcome(desk.command("check --run auto class/a.c").env("PATH", "/nowhere"));
    assert!(code == 2 && stderr.contains("--build 'cc {file} -o program'"), "{stderr}");
    let mut grade = desk.command("grade -n 3 --json --unconfined --run auto class");
    let (_, stdout, _) = outcome(grade.env("PATH", "/nowhere"));
    assert!(serde_json::from_str::<Value>(&stdout).unwrap()["score"].is_null());
    for (flags, cause) in [
        ("--call 'f(3)'", "{n}"),
        ("--run auto --build make", "itself"),
        ("--call 'f({n})' --run ./a", "leave --run out"),
    ] {
        desk.assert_refused(&format!("-n 3 class {flags}"), cause);
    }
}

#[test]
#[ignore = "needs five toolchains; .ci/programs runs it"]
fn each_language_is_run_and_repaired() {
    let java = BODY.replace("MOVE", r#"System.out.println(a + " to " + c)"#);
    let java = format!(
        "package hw;\npublic class Solver {{ void tower(int n, char a, char b, char c) {java} }}"
    );
    let main = "package hw;\npublic class Main { public static void main(String[] args) { new Solver().tower(3, 'A', 'B', 'C'); } }";
    let node = format!(
        "const tower = (n, a, b, c) => {}\ntower(+process.argv[2], 1, 2, 3)",
        BODY.replace("MOVE", "console.log(`${a} ${c}`)")
    );
    let python = format!("{PYTHON}tower(int(input('How many? ')), 'A', 'B', 'C')\n");
    let c = c_function() + "int main(void) { int n = 3; tower(n, 'A', 'B', 'C'); }";
    for files in [
        &[("a.py", python.as_str())][..],
        &[("a.js", &node)],
        &[("a.c", &c)],
        &[("a.cpp", &c_function())],
        &[("upload.java", main), ("Solver.java", &java)],
    ] {
        let (code, reports) = checked(files, "--run auto");
        assert_eq!((code, reports.len()), (0, 5), "{reports:?}");
        assert!(reports[0]["assumptions"].to_string().contains("size-given"));

        let (name, right) = files[files.len() - 1];
        let wrong = right.replace("b, a, c", "b, c, a");
        let (code, reports) =
            checked(&[&files[..files.len() - 1], &[(name, &wrong)]].concat(), "--run auto");
        let (new, line) =
            right.lines().zip(1..).find(|(text, _)| text.contains("b, a, c")).unwrap();
        let edit = json!({"file": name, "line": line, "old": new.replace("b, a, c", "b, c, a"), "new": new});
        assert_eq!((code, &reports[4]["diagnosis"]["edits"]), (1, &json!([edit])));
    }
}

#[test]
#[ignore = "needs five toolchains; .ci/programs runs it"]
fn a_call_is_judged_by_what_it_prints_or_returns() {
    let returning = |item: &str| {
        format!(
            "def f(n, a, c):\n    b = 6 - a - c\n    return f(n - 1, a, b) + [{item}] + f(n - 1, b, c) if n else []\nk = int(input())\nall = f(k, 1, 2)\nprint(all)\n"
        )
    };
    let boards = "def f(n, a, c):\n    pegs = [list(range(n, 0, -1)), [], []]\n    def go(n, a, b, c):\n        if n:\n            yield from go(n - 1, a, c, b)\n            pegs[c].append(pegs[a].pop())\n            yield pegs\n            yield from go(n - 1, b, a, c)\n    yield pegs\n    yield from go(n, 0, 1, 2)\n";
    let filling = "const moves = []\nfunction f(n, a, c) {\n  if (!n) return\n  f(n - 1, a, 6 - a - c); moves.push([a, c]); f(n - 1, 6 - a - c, c)\n}\nf(2, 1, 2)\n";
    let pairs = "#include <vector>\nusing M = std::vector<std::pair<int, int>>;\nM f(int n, int a, int c) { if (!n) return {}; M m = f(n - 1, a, 6 - a - c); m.push_back({a, c}); for (auto x : f(n - 1, 6 - a - c, c)) m.push_back(x); return m; }\nint main() { f(2, 1, 2); }";
    let lines = "class A { static String f(int n, int a, int c) { return n == 0 ? \"\" : f(n - 1, a, 6 - a - c) + a + \" to \" + c + \"\\n\" + f(n - 1, 6 - a - c, c); }\npublic static void main(String[] args) { System.out.print(f(2, 1, 2)); } }";
    for file in [
        ("a.py", returning("(a, c)").as_str()),
        ("a.py", &returning("(n, a, c)")),
        ("a.py", &returning("print(a, '->', c)")),
        ("a.py", boards),
        ("a.js", filling),
        ("a.cpp", pairs),
        ("A.java", lines),
    ] {
        let (code, reports) = checked(&[file], "--call 'f({n}, 1, 3)'");
        assert_eq!(code, 0, "{}\n{reports:?}", file.1);
    }
    assert_eq!(checked(&[("a.py", &returning("(c, a)"))], "--call 'f({n}, 1, 3)'").0, 1);
    assert_eq!(checked(&[("a.py", PYTHON)], "--call 'f({n}, 1, 3)'").0, 2);
}

#[test]
#[ignore = "needs five toolchains; .ci/programs runs it"]
fn a_program_that_ignores_the_size_that_it_reads_does_not_pass() {
    let main = r#"int main(void) { int k; scanf("%d", &k); tower(3, 'A', 'B', 'C'); }"#;
    let file = ("a.c", &*(c_function() + main));
    // What it reads may as well be a student's number, so it is not called wrong either.
    for flags in ["--run auto -n 4", "--run auto"] {
        let (code, reports) = checked(&[file], flags);
        assert!(code == 2 && reports[0]["fault"].to_string().contains("makes no use of the size"));
    }
}

#[test]
#[ignore = "needs five toolchains; .ci/programs runs it"]
fn a_crash_in_c_loses_no_moves_and_is_told_beside_a_repair() {
    let main = "int main(void) { tower(3, 'A', 'B', 'C'); __builtin_abort(); }";
    for name in ["a.c", "a.cpp"] {
        let (code, reports) = checked(&[(name, &(c_function() + main))], "--run auto -n 3");
        assert_eq!((code, &reports[0]["moves"]), (2, &json!(7)), "{reports:?}");
    }
    let endless = c_function().replace("if (n == 0) return;", "");
    let (code, reports) = checked(&[("a.c", &endless)], "--run auto -n 3");
    assert!(code == 1 && reports[0]["diagnosis"]["edits"][0].is_object(), "{reports:?}");
    assert!(reports[0]["warnings"].to_string().contains("segmentation fault"), "{reports:?}");
}

#[test]
#[ignore = "needs five toolchains; .ci/programs runs it"]
fn a_repair_does_not_move_the_goal() {
    let wrong = PYTHON.replace("'→', c", "'→', b") + "tower(3, 'A', 'B', 'C')\n";
    let diagnosis = |flags| checked(&[("a.py", &wrong)], flags).1[4]["diagnosis"].clone();
    let (stated, open) = (diagnosis("--run auto --to C"), diagnosis("--run auto"));
    assert_eq!((&stated["edits"][0]["line"], &open["edits"]), (&json!(4), &stated["edits"]));
    assert!(open["message"].as_str().unwrap().contains("end on B"), "{open}");

    // It takes the tower to its last parameter, but is asked for the one before.
    assert_eq!(checked(&[("a.py", PYTHON)], "--call 'tower({n}, 1, 3, 2)'").0, 1);
    let misnamed = PYTHON.replace(" b", " target").replace(" c", " spare");
    assert_eq!(checked(&[("a.py", &misnamed)], "--run auto").0, 1);

    let to_b = format!("{PYTHON}tower(3, 'A', 'C', 'B')\n");
    assert_eq!(checked(&[("a.py", &to_b)], "--run auto").0, 0);
    let (code, reports) = checked(&[("a.py", &to_b)], "--run auto --to C");
    assert!(code == 1 && reports[4]["diagnosis"]["edits"].is_null());
}

#[test]
#[ignore = "needs five toolchains; .ci/programs runs it"]
fn a_size_that_is_written_twice_does_not_fail_a_right_program() {
    let listed = PYTHON.replace("print(a, '→', c)", "pegs[c].append(pegs[a].pop()); print(pegs)");
    let text = listed + "pegs = [[3, 2, 1], [], []]\nprint(pegs)\ntower(3, 0, 1, 2)\n";
    assert_eq!(checked(&[("a.py", &text)], "--run auto").0, 0);
    let text = text.replace("[3, 2, 1]", "list(range(3, 0, -1))");
    assert_eq!(checked(&[("a.py", &text)], "--run auto").0, 2);
}

#[test]
#[ignore = "needs Landlock and five toolchains; .ci/programs runs it"]
fn a_mixed_class_takes_one_run() {
    let desk = Desk::new(&[
        ("class/a.py", PYTHON),
        ("class/b.c", &c_function().replace("b, a, c", "a, b, c")),
        ("class/c.txt", "A B\nA C\nB C\n"),
        ("secret", ""),
    ]);
    desk.write(
        "class/d.py",
        format!("open({:?})\n{PYTHON}tower(3, 1, 2, 3)", desk.0.path().join("secret")),
    );
    let rows =
        desk.rows("-n 2 class --run auto --timeout 60 --feedback out", "score standard_error");
    assert_eq!([&rows[0][0], &rows[1][0], &rows[2][0]], [1.0, 0.0, 1.0]);
    assert!(rows[3].to_string().contains("PermissionError"), "{rows}");
    assert!(desk.files("out").values().any(|page| page.contains("+     tower(n - 1, b, a, c);")));
}

#[test]
#[ignore = "needs five toolchains; .ci/programs runs it"]
fn a_base_case_without_a_return_gets_its_zero() {
    let program = "def tower(n, a, b, c):
    if n == 1:
        print(a, '→', c)
    tower(n - 1, a, c, b)
    print(a, '→', c)
    tower(n - 1, b, a, c)
";
    let desk = Desk::new(&[("class/a.py", program), ("class/b.py", PYTHON)]);
    let rows = desk.rows("-n 1,3 class --run auto --unconfined --timeout 60", "score verdict");
    assert_eq!(rows[0], json!([0.0, "unsolved"]));
}

#[test]
fn a_program_that_was_not_run_does_not_pass_for_no_disks() {
    let (code, reports) = checked(&[("a.py", "print('A -> C')\n")], "--run auto -n 0");
    assert_eq!((code, &reports[0]["passed"]), (2, &json!(false)));
}
