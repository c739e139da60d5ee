//! `hanoi score`

mod agreement;
mod endings;
mod providers;
mod replies;
mod study;

use std::fs;

use serde_json::{Value, json};

use crate::binary;

const RIGHT: &str = "moves = [[1,0,1],[2,0,2],[1,1,2]]";
const WRONG: &str = "moves = [[1,0,2],[2,0,2]]";
const LINES: &str = "Move disk 1 from Peg 1 to Peg 2\nMove disk 2 from Peg 1 to Peg 3\nMove disk 1 from Peg 2 to Peg 3";

/// The rows and the summary.
fn score(text: impl AsRef<[u8]>, flags: &str) -> (Vec<Value>, String) {
    let file = tempfile::NamedTempFile::new().unwrap();
    fs::write(&file, text).unwrap();
    let (code, stdout, stderr) =
        binary::outcome(binary::command(&format!("score {flags}")).arg(file.path()));
    assert_eq!(code, 0, "{stderr}");
    (stdout.lines().map(|line| serde_json::from_str(line).unwrap()).collect(), stderr)
}

fn rows(items: impl IntoIterator<Item = Value>) -> Vec<Value> {
    score(items.into_iter().map(|item| format!("{item}\n")).collect::<String>(), "").0
}

fn assert_outcomes(cases: &[(&str, &str)]) {
    let rows = rows(cases.iter().map(|(response, _)| json!({"disks": 2, "response": response})));
    let found: Vec<_> = cases
        .iter()
        .zip(&rows)
        .map(|(case, row)| (case.0, row["outcome"].as_str().unwrap()))
        .collect();
    let wrong: Vec<_> = found.iter().zip(cases).filter(|(found, case)| found != case).collect();
    assert!(wrong.is_empty() && rows.len() == cases.len(), "{wrong:#?}");
    for (row, (response, outcome)) in rows.iter().zip(cases) {
        assert_eq!(row["passed"], *outcome == "optimal", "{response}");
        assert_eq!(row["score"] == 0.0, !outcome.ends_with("optimal"), "{response}");
    }
}

#[test]
fn the_final_answer_counts_and_not_the_best() {
    assert_outcomes(&[
        (&format!("{WRONG}\nNo:\n```python\n{RIGHT}\n```\nDone."), "optimal"),
        (&format!("{RIGHT}\nNo: {WRONG}"), "illegal"),
        (
            &format!(
                "<answer>{LINES}</answer> or <answer>Move disk 2 from Peg 1 to Peg 3</answer>"
            ),
            "malformed",
        ),
        (&format!("{WRONG} <answer>{LINES}</answer>"), "optimal"),
        (&format!("<answer>{LINES}</answer> {WRONG}"), "illegal"),
        (&format!("<answer>{WRONG} {RIGHT}</answer>"), "malformed"),
        (&format!("<answer>{LINES}</answer> It is in <answer> tags."), "optimal"),
        (&format!("<answer>{LINES}</answer> Or: <answer>\nMove disk 1 fr"), "cut-off"),
        (&format!("<think>A --> C\nA --> C</think>\n{LINES}"), "optimal"),
        (
            "moves = [\n [1, 0, 1], # [2,0,1] is wrong ]\n [2, 0, 2],\n [1, 1, 2], # done\n]",
            "optimal",
        ),
        ("<answer># hanoi 1 disks=1\nA --> C</answer>", "unsolved"),
    ]);
}

#[test]
fn failures_are_kept_apart() {
    assert_outcomes(&[
        ("moves = [[1,0,2],[1,2,1],[2,0,2],[1,1,2]]", "suboptimal"),
        ("moves = [[1,0,1],[2,0,2]]", "unsolved"),
        ("moves = [[1,0,1]]", "unsolved"),
        ("moves = [[1,0,1],[2,0,2],[1,1", "cut-off"),
        ("moves = [", "cut-off"),
        ("<answer>\nMove disk 1 from Peg 1 to Peg 2\nMove disk 2 from Peg 1 to Peg", "cut-off"),
        ("<think>First I move", "cut-off"),
        ("moves = [[1,0,2],[2,0,2],[1,", "illegal"),
        ("moves = [[1,0,1], ..., [2,1,2]]", "elided"),
        ("<answer>Move disk 1 from Peg 1 to Peg 2\n... and so on</answer>", "elided"),
        ("moves = [[1,0,1],\n# continue in the same way\n]", "elided"),
        ("moves = [[1,0,1],\n# continue with disk 2\n[2,0,2],[1,0,2]]", "illegal"),
        ("moves = [[1,0,2],[2,0,2], ...]", "illegal"),
        ("moves = [[1,0,1],[2,0],[2,0,2],[1,1,2]]", "malformed"),
        ("moves = [[1,0,1],[2,0,2,1],[1,1,2]]", "malformed"),
        ("moves = [[1,0,1],[2,0,2],[1,1,2],[9]]", "malformed"),
        ("moves = [[1,0,1],[2,0,2],[1,1,2],['undo']]", "malformed"),
        ("moves = [[null,0,1],[1,0,1],[2,0,2],[1,1,2]]", "malformed"),
        ("moves = [[1,0,1],[2,0,2],[1,1,2],\n[\n1,\n0\n]]", "malformed"),
        ("moves = [[1,0,1],[2,0,2],[1,1,2],[1,", "cut-off"),
        ("moves = []", "no-answer"),
        ("<answer></answer>", "no-answer"),
        ("I cannot do this.", "no-answer"),
        ("", "no-answer"),
        ("With one disk, move it from the source peg to the target peg.", "no-answer"),
        ("First 2 moves:\n[1, 0, 1]\n[2, 0, 2]\nLast 2 moves:\n[2, 0, 2]\n[1, 1, 2]", "elided"),
    ]);
    let rows = rows([json!({"disks": 2, "response": null, "finish_reason": "length"})]);
    assert_eq!(rows[0]["outcome"], "cut-off");
}

#[test]
fn triples_are_disk_from_to() {
    assert_outcomes(&[
        ("moves = [[1,1,2],[2,1,3],[1,2,3]]", "optimal"),
        ("moves = [[0,1,1],[0,2,2],[1,2,1]]", "illegal"),
        ("moves = [[2,0,1],[1,0,2],[2,1,2]]", "illegal"),
        ("moves = [[1,1,2]]", "illegal"),
        ("moves = [(1,0,1), #1\n(2,0,2), // 0 -> 2 ]\n(1,1,2)]", "optimal"),
        ("<answer>[1,0,1]\n[2,0,2]\n[1,1,2]</answer>", "optimal"),
        ("moves = [[1,\"A\",\"B\"],[2,\"A\",\"C\"],[1,\"B\",\"C\"]]", "optimal"),
    ]);
}

#[test]
fn a_fault_is_worded_in_the_answers_own_numbers() {
    for (response, message) in [
        ("moves = [[1,0,7]]", "there is no peg 7: the pegs are 0, 1, 2"),
        ("moves = [[1,0,1],[0,0,2]]", "the puzzle has no disk 0"),
        ("moves = [[0,0,1],[1,0,1]]", "disk 1 cannot go on disk 0"),
        ("Move from peg 0 to peg 1\nMove from peg 0 to peg 0", "a disk cannot move from 0 to 0"),
    ] {
        assert_eq!(
            rows([json!({"disks": 2, "response": response})])[0]["fault"]["message"],
            message
        );
    }
    let swapped = json!({"disks": 2, "response": "moves = [[0,1,1], [0,2,2], [1,2,1]]"});
    let (rows, _) = score(swapped.to_string(), "--pattern [{from},{to},{disk}]");
    assert_eq!(rows[0]["outcome"], "optimal");
}

#[test]
fn a_table_is_read_by_its_headings_whatever_its_boards_show() {
    let table = |rows: &str| format!("```\nstep,from_peg,to_peg,peg0,peg1,peg2\n{rows}\n```");
    assert_outcomes(&[
        (&table("1,0,1,2,1,\n2,0,2,,,1,2\n3,1,2,9 9 9"), "optimal"),
        (&table("1,A,B,2,1,\n2,A,C,,,1,2\n3,B,C,,,2 1"), "optimal"),
        (&table("1,0,1,2,1,\n2,0,1,,1 2,\n...\n9,1,2,,,2 1"), "illegal"),
        (&table("1,0,1,2,1,\n...\n3,1,2,,,2 1"), "elided"),
        (&table("1,0,1,2,1,\n2,0,1,,1 2,\n2,0,2,,1,2\n3,1,2,,,2 1"), "malformed"),
        (&table("1,0,1,2,1,\n2,0,2,,1,2\n3,1,2,,,2 1\n4,2"), "malformed"),
    ]);
}

#[test]
fn a_line_states_its_puzzle() {
    let items = [
        json!({"disks": 1, "from": 1, "to": 0, "response": "moves = [[1,1,0]]"}),
        json!({"disks": 1, "from_": 1, "to": 0, "response": "moves = [[1,1,0]]"}),
        json!({"disks": 1, "from": 3, "to": 2, "response": "moves = [[1,3,2]]"}),
        json!({"disks": 1.0, "pegs": 4, "from": "B", "to": null, "response": "moves = [[1,1,3]]", "labels": [0, 1, 2, 3]}),
        json!({"start": [[2], [1], []], "goal": "CC", "response": "moves = [[2,0,2],[1,1,2]]"}),
        json!({"disks": 1, "labels": ["x", "y", "z"], "rules": "adjacent", "response": "x -> y\ny -> z"}),
    ];
    for (row, item) in rows(items.clone()).iter().zip(&items) {
        assert_eq!(row["outcome"], "optimal", "{item} {row}");
    }
    let (rows, _) = score(json!({"response": RIGHT}).to_string(), "-n 2");
    assert_eq!(rows[0]["outcome"], "optimal");
}

#[test]
fn reasoning_gyms_score_stands_beside_ours() {
    let metadata = json!({"num_disks": 2, "num_pegs": 3, "start_peg": 1, "target_peg": 3, "solution_length": 3});
    let cases = [
        (format!("<answer>\n{LINES}\n</answer>"), 1.0, 1.0),
        (LINES.into(), 1.0, 0.0),
        (format!("<answer>{LINES}.</answer>"), 1.0, 0.0),
        (format!("<answer>```\n{LINES}\n```</answer>"), 1.0, 0.0),
        (format!("<answer>{LINES}"), 1.0, 0.0),
        (format!("<answer>Move disk 1 from Peg 1 to Peg 1\n{LINES}</answer>"), 0.0, 0.75),
        ("<answer>Move disk 1 from Peg 1 to Peg 2</answer>".into(), 0.0, 0.05),
    ];
    let rows = rows(
        cases.iter().map(|(response, ..)| json!({"metadata": metadata, "response": response})),
    );
    let scores: Vec<_> =
        rows.iter().map(|row| json!([row["score"], row["reasoning_gym_score"]])).collect();
    assert_eq!(scores, cases.map(|(_, ours, theirs)| json!([ours, theirs])));
}

#[test]
fn a_broken_line_gets_an_error_row() {
    let good = json!({"id": 7, "disks": 2, "response": RIGHT});
    let broken = [
        "{\"id\": 1, ",
        "[]",
        r#"{"id": "a", "disks": 2}"#,
        r#"{"id": "b", "response": "A --> C"}"#,
        r#"{"disks": 2, "num_pegs": 4, "response": ""}"#,
        r#"{"disks": -1, "response": ""}"#,
        r#"{"disks": 99999999999, "response": ""}"#,
        r#"{"metadata": {"num_disks": 2}, "response": ""}"#,
    ];
    let (rows, summary) = score(format!("\u{feff}{good}\r\n\n{}\n{good}", broken.join("\n")), "");
    let outcomes: Vec<_> = rows.iter().map(|row| row["outcome"].as_str().unwrap()).collect();
    assert_eq!(outcomes, [&["optimal"][..], &["error"; 8], &["optimal"]].concat());
    assert_eq!(
        json!([rows[0]["id"], rows[3]["id"], rows[3]["line"], rows[3]["score"]]),
        json!([7, "a", 5, null])
    );
    assert!(rows[4]["error"].as_str().unwrap().contains("no size"));
    assert!(
        summary.contains("8 lines could not be scored, which accuracy leaves out"),
        "{summary}"
    );
}

#[test]
fn the_summary_goes_by_number_of_disks() {
    let items = [(3, WRONG), (2, RIGHT), (2, WRONG), (2, "moves = [[2,0,1]]"), (2, "moves = [")];
    let text =
        items.map(|(disks, response)| json!({"disks": disks, "response": response}).to_string());
    insta::assert_snapshot!(score(text.join("\n"), "").1, @r"
    disks  answers  accuracy  95% interval  passed  wrong  no answer  cut off  elided  could not be read  first failing move
        2        4       25%         4-70%       1      2          0        1       0                  0  median 1.5, 1 to 2
        3        1        0%         0-80%       0      1          0        0       0                  0  2
      all        5       20%         3-63%       1      3          0        1       0                  0  median 2, 1 to 2
    pass@k is left out, since 1 of 2 tasks had only one try.
    ");
}
