use super::*;
use crate::transcript::rule::assert_each_rule_is_needed;

#[test]
fn each_rule_decides_its_example() {
    assert_each_rule_is_needed(REGION_RULES, |example| {
        let start = Start::new(example.as_bytes(), b"Got:\ndef go():", false, true);
        vec![REGION_RULES.iter().map(|rule| (rule.applies)(&start).is_some()).collect()]
    });
}

/// The text that is left when the regions are taken out.
fn output(text: &str) -> String {
    let in_source = text.lines().any(|line| is_source_code(line.as_bytes()));
    let (mut regions, mut rest, mut kept) = (Regions::default(), text, String::new());
    while !rest.is_empty() {
        let is_mid_line = !text[..text.len() - rest.len()].ends_with('\n') && rest != text;
        let (is_kept, length) = match regions.step(rest.as_bytes(), is_mid_line, in_source) {
            Ahead::Output => (true, first_line(rest.as_bytes()).1),
            Ahead::OutputUpTo { at, .. } => (true, at),
            Ahead::Region { length, .. } => (false, length),
        };
        if is_kept {
            kept += &rest[..length];
        }
        rest = &rest[length..];
    }
    kept
}

#[test]
fn a_region_ends_where_the_output_goes_on() {
    for region in [
        "Traceback (most recent call last):\n  File \"t.py\", line 1\n    say('A -> B')\nOops: A\n",
        "NameError   Traceback (most recent call last)\n----> 1 go(A, B)\n\nNameError: A\n",
        "Exception in thread \"main\" java.lang.Error\n\tat T.go(T.java:3)\nCaused by: x\n\t... 3 more\n",
        "T.java:3: error: ';' expected\n  say(\"A -> B\")\n       ^\n  symbol: A\n",
        "C:\\hw\\t.c: In function 'main':\nt.c:5:3: warning: unused\n    5 |  say(\"A -> B\");\n      |  ^~~\n",
        "error[E0425]: no value `b`\n --> src/main.rs:2:5\n  |\n2 | say(a, b);\n  |        ^ here\n",
        "/hw/t.js:3\n  say('A -> B')\n  ^\nError: no\n    at go (/hw/t.js:3:3)\nNode.js v20.1.0\n",
        "t.rb:3:in `go': too deep (SystemStackError)\n\tfrom t.rb:3:in `go'\n",
        "thread 'main' panicked at src/main.rs:4:9:\nA -> B failed\nnote: run with more\n",
        "thread 'main' has overflowed its stack\nfatal runtime error: stack overflow\n",
        "run.sh: line 3: 71 Segmentation fault ./a.out 1 3\n==7== ERROR: AddressSanitizer\nKilled\n",
        "==31== Command: ./t 1 3\n==31== \nreal\t0m0.002s\n0.01user 0.00system\nModels  : 1+\n",
        "ann@lab:~/hw$ t 1 3\n[ann@lab hw]$\nPS C:\\hw> t 1 3\n$ ./t 1 3\n>>> go(3, 'A')\nOut[2]:\nIn [3]: go\n",
        "/* A -> B */\n/*\nA -> B\n*/\n\"\"\"A -> B\"\"\"\n'''\nA -> B\n'''\n<think>A -> B\n</think>\n",
    ] {
        let moves = " from A to C\n1 | 2 | 3\n";
        assert_eq!(output(&format!("{region}{moves}")), moves, "{region}");
    }
}

#[test]
fn a_region_may_start_inside_a_line() {
    assert_eq!(output("A -> CSegmentation fault\n"), "A -> C");
    assert_eq!(output("A -> CProcess returned 0\n"), "A -> C");
    assert_eq!(output("int main() {} /* A -> B\nA -> C */\n// A -> C\n"), "int main() {} ");
}

#[test]
fn a_test_quotes_what_it_expected_but_not_what_it_got() {
    assert_eq!(output("Expected:\n  A -> C\nGot:\n  A -> B\n"), "Got:\n  A -> B\n");
    assert_eq!(output("E   assert [] == [(1, 3)]\nE   - 1 3\n$ ./t\n1 3\n"), "1 3\n");
    let failed =
        "Traceback (most recent call last):\n  f()\nAssertionError: x\n+ 1 3\nRan 1 test\n";
    assert_eq!(output(failed), "Ran 1 test\n");
}

#[test]
fn output_that_only_looks_like_a_region_stays() {
    for text in [
        "Expected moves:\nA -> C\n",
        "Expected:\nA -> C\nExpected moves: 1\nGot 1\n",
        "Expected moves: 1\nA -> C\nGot 1\n",
        "Error: try again\nA -> C\n",
        ">>> Move disk 1 from A to C\n> A -> C\n$ A \\to C $\nOut[1]: [(1, 3)]\n",
        "==1==\n==10==     |\n/*\\\n",
        "// A -> C\n-- A -> C\n(* A -> C\n{- A -> C\n",
        "hanoi.py:14 move A to C\n1.5:2\n.c:2\nthread 'main' moves A to C\nassert it\n",
    ] {
        assert_eq!(output(text), text);
    }
}
