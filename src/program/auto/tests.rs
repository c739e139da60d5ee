//! What follows from a source, without running it. `tests/cli/auto.rs` runs programs.

use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::code::Code;
use super::*;
use crate::program::language::Recipe;

const PYTHON: &str = include_str!("../../../tests/recursions/three_pegs.py.txt");
const C: &str = include_str!("../../../tests/recursions/computed_spare.c.txt");
const FRAME: &str = include_str!("../../../tests/recursions/four_pegs.js.txt");
const ADJACENT: &str = include_str!("../../../tests/recursions/adjacent.py.txt");

fn code(name: &str, text: &str) -> Code {
    Code::new(Recipe::of_file(name).unwrap(), [(name, text)])
}

fn way(name: &str, text: &str) -> Option<String> {
    let code = code(name, text);
    let outline = Outline::new(&code);
    Some(Plan::new(&outline, Recursion::all(&outline).first(), &Default::default())?.to_string())
}

/// The source with each suggested repair.
fn repaired(name: &str, text: &str) -> Vec<String> {
    let code = code(name, text);
    let apply = |repair: repair::Repair| {
        let mut lines = Vec::from_iter(text.split('\n').map(String::from));
        for edit in code.edits(&repair.replacements) {
            let line = &mut lines[edit.line as usize - 1];
            assert_eq!(std::mem::replace(line, edit.new), edit.old);
        }
        lines.join("\n")
    };
    Recursion::all(&Outline::new(&code)).iter().flat_map(repair::suggestions).map(apply).collect()
}

#[test]
fn the_way_to_give_the_size_follows_from_the_source() {
    for (main, expected) in [
        ("tower(int(input()), 'A', 'C', 'B')", "on standard input"),
        ("tower(int(sys.argv[1]), 'A', 'C', 'B')", "as an argument"),
        ("tower(3, 'A', 'C', 'B')\ninput('Press Enter')", "by changing the 3 on line 10"),
        ("N = 4\ndef main(size):\n  tower(size, 1, 3, 2)\nmain(size=N)", "by changing the 4"),
        ("k = int(input())\ntower(3, 1, 3, 2)", "on standard input"),
        ("input('Press Enter')\ntower(3, 1, 3, 2)\nk = input()", "by changing the 3"),
        ("n = 3\nn = int(input())\ntower(n, 1, 3, 2)", "on standard input"),
        ("", r#"by calling tower({n}, "A", "C", "B")"#),
        ("def solve(k):\n  tower(k, 1, 3, 2)", "by calling solve({n})"),
        ("tower(2, 1, 3, 2)\ntower(3, 1, 3, 2)", "by calling tower("),
        ("tower(int(input()), input(), input(), input())", "by calling tower("),
    ] {
        let way = way("a.py", &format!("{PYTHON}{main}\n")).unwrap();
        assert!(way.starts_with(expected), "{main}: {way}");
    }
    for (main, expected) in [
        ("#define N 7 // disks\nint main() { go(1, 3, N); }", "by changing the 7"),
        ("int main() { int n = 0; scanf(\"%d\", &n); go(1, 3, n); }", "on standard input"),
        ("#define N 7\nint main() { int n; scanf(\"%d\", &n); go(1, 3, N); }", "on standard"),
        ("int main() { int n; start(&n); go(1, 3, 4); getchar(); }", "by changing the 4"),
        ("", "by calling go(1, 3, {n})"),
    ] {
        let way = way("a.c", &format!("{C}{main}\n")).unwrap();
        assert!(way.starts_with(expected), "{main}: {way}");
    }
    assert_eq!(way("a.py", "print('A -> C')\n"), None);
    let ignores_parameter = format!("{PYTHON}def solve(k):\n  tower(3, 1, 3, 2)\nsolve(4)\n");
    assert_eq!(way("a.py", &ignores_parameter), None);
}

#[test]
fn the_first_suggestion_undoes_a_mistake() {
    let middle = "\n    print(f'{from_rod} -> {to_rod}')";
    let second = "\n    tower(disks - 1, helper, to_rod, from_rod)";
    for (name, right, piece, mistake) in [
        ("a.py", PYTHON, "helper, to_rod, from_rod", "helper, from_rod, to_rod"),
        ("a.py", PYTHON, "from_rod, helper, to_rod", "from_rod, to_rod, helper"),
        ("a.py", PYTHON, middle, "\n    print(f'{from_rod} -> {helper}')"),
        ("a.py", PYTHON, middle, ""),
        ("a.py", PYTHON, second, ""),
        ("a.py", PYTHON, &format!("{middle}{second}"), &format!("{second}{middle}")),
        ("a.py", PYTHON, "        return\n", ""),
        ("a.py", PYTHON, "disks == 1", "disks == 0"),
        ("a.py", PYTHON, "disks - 1, helper", "disks, helper"),
        ("a.c", C, "n > 0", "n >= 0"),
        ("a.c", C, "go(6 - a - b, b,", "go(b, 6 - a - b,"),
        ("a.c", C, "        go(a, 6 - a - b, n - 1);\n", ""),
        ("a.js", FRAME, "k, b, d, a, c", "k, c, d, a, b"),
        ("a.py", ADJACENT, "c, b, a", "b, c, a"),
    ] {
        assert_eq!(repaired(name, right), [""; 0], "{right}");
        let suggestions = repaired(name, &right.replace(piece, mistake));
        // Either spare may be the one to park on.
        let is_undone =
            suggestions.iter().take(if right == FRAME { 2 } else { 1 }).any(|it| it == right);
        assert!(is_undone, "{piece} as {mistake}: {suggestions:#?}");
    }
}

#[test]
fn a_program_takes_only_the_files_that_it_uses() {
    let file = |name, text: &str| SourceFile::read(name, text.as_bytes()).unwrap();
    let main = file("main.c", "#include \"pegs.h\"\nint main() {}");
    let others = [
        file("pegs.h", ""),
        file("moves.c", "#include \"pegs.h\""),
        file("test.c", "#include \"pegs.h\"\nint main() {}"),
        file("sort.c", ""),
    ];
    let used = main.program(&others).unwrap().files;
    assert_eq!(Vec::from_iter(used.iter().map(|(name, _)| name)), ["main.c", "pegs.h", "moves.c"]);
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 1500, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

    #[test]
    fn damaged_source_causes_no_panic(
        name in prop::sample::select(&["a.py", "a.js", "a.c", "A.java"][..]),
        text in prop::sample::select(&[PYTHON, C, FRAME, ADJACENT][..]),
        damage in prop::collection::vec((0..400usize, 0..12usize, r#"[(){}\[\]"'`\\\n:;,=#é\u{a0} ]{0,3}|class A |def | if "#), 1..5),
    ) {
        let mut text = Vec::from_iter(text.chars());
        for (at, length, new) in damage {
            let at = at % (text.len() + 1);
            text.splice(at..(at + length).min(text.len()), new.chars());
        }
        let text = String::from_iter(text);
        way(name, &text);
        repaired(name, &text);
    }
}
