//! Tasks, input as harnesses write it, and the summary.

use std::io::{BufRead, BufReader, Write};
use std::process::Stdio;

use serde_json::{Value, json};

use super::{RIGHT, WRONG, rows, score};
use crate::binary;
use crate::desk::Desk;

fn tasks(args: &str) -> Vec<Value> {
    let printed = binary::printed(&format!("tasks {args}"));
    printed.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

fn outcomes(rows: &[Value]) -> Vec<&str> {
    rows.iter().map(|row| row["outcome"].as_str().unwrap()).collect()
}

#[test]
fn a_task_with_its_solution_is_input_for_score() {
    for flags in [
        "",
        "--random pegs",
        "--random start --to 1",
        "--random positions -k 4",
        "--rules cyclic --to any",
    ] {
        let mut tasks = tasks(&format!("-n 2,3 --each 3 --seed 5 {flags}"));
        assert!(tasks.iter().all(|task| task["minimum"].is_string()));
        assert_eq!((tasks.len(), &tasks[5]["id"]), (6, &json!("n3-3")));
        for task in &mut tasks {
            let stated = ["disks", "pegs", "rules", "start", "goal", "to"]
                .into_iter()
                .filter(|it| !task[it].is_null());
            let flags: String =
                stated.map(|it| format!(" --{it} {}", task[it]).replace('"', "")).collect();
            task["response"] = binary::printed(&format!("solve --style triples{flags}")).into();
        }
        assert_eq!(outcomes(&rows(tasks)), ["optimal"; 6], "{flags}");
    }
}

#[test]
fn a_seed_fixes_each_task() {
    let drawn = |args: &str| tasks(&format!("--random positions {args}")).pop().unwrap();
    let task = drawn("-n 4 --each 2 --seed 1");
    assert_eq!(task, drawn("-n 3,4 --each 2 --seed 1"));
    assert_ne!(task, drawn("-n 4 --each 2 --seed 2"));
    insta::assert_snapshot!(task["prompt"].as_str().unwrap());
    binary::assert_refused("tasks -n 3 --random pegs --to B", "both given and drawn");
}

#[test]
fn a_template_is_filled_in_and_must_tell_the_puzzle() {
    let desk =
        Desk::new(&[("prompt.txt", "Move {disks} from {from} to {to}. Say {\"moves\": []}")]);
    let run = |flags| {
        binary::outcome(&mut desk.command(&format!("tasks -n 3 --prompt prompt.txt {flags}")))
    };
    let task: Value = serde_json::from_str(&run("--labels x,y,z").1).unwrap();
    assert_eq!(task["prompt"], "Move 3 from x to z. Say {\"moves\": []}");
    assert!(run("--random start").2.contains("needs {start} in place of {from}"));
}

#[test]
fn an_array_and_pythons_json_are_read() {
    let metadata = r#"{"num_disks": "1", "num_pegs": 3.0, "start_peg": 1, "target_peg": 3}"#;
    let text = format!(
        "[\n {{\"disks\": \"2\", \"cost\": NaN,\n  \"response\": \"NaN \\\"], \\ud83d {RIGHT}\"}},\n \
         {{\"disks\": 2.0, \"response\": \"{WRONG}\", \"x\": -Infinity}}, 7,\n \
         {{\"metadata\": {metadata}, \"response\": \"1 to 3\"}}\n]"
    );
    let (rows, _) = score(text, "");
    assert_eq!(outcomes(&rows), ["optimal", "illegal", "error", "optimal"]);
    assert_eq!(rows[1]["line"], 4);
}

#[test]
fn a_providers_batch_is_joined_to_its_tasks() {
    let item = |id, text: &str, reason| {
        let choice = json!({"message": {"content": text}, "finish_reason": reason});
        json!({"id": "req", "custom_id": id, "response": {"body": {"model": "m", "choices": [choice]}}})
    };
    let items =
        [item("n2-1", RIGHT, "stop"), item("n2-1", "A -> B\n", "length"), item("x", RIGHT, "stop")];
    let desk = Desk::new(&[("tasks.jsonl", &binary::printed("tasks -n 2"))]);
    let text = json!(items).to_string();
    let tasks = desk.0.path().join("tasks.jsonl");
    let flags = format!(
        "--response response.body.choices[0].message.content --keep response.body.model --tasks {}",
        tasks.display()
    );
    let (rows, _) = score(&text, &flags);
    assert_eq!(outcomes(&rows), ["optimal", "cut-off", "error"]);
    assert_eq!(rows[2]["response.body.model"], "m");
    assert_eq!(rows[0]["id"], "n2-1");
}

#[test]
fn each_line_is_answered_as_it_arrives() {
    let mut command = binary::command("score -n 2");
    let mut child =
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap();
    let mut answers = BufReader::new(child.stdout.take().unwrap()).lines();
    for (response, outcome) in [(RIGHT, "optimal"), (WRONG, "illegal")] {
        writeln!(child.stdin.as_ref().unwrap(), "{}", json!({"response": response})).unwrap();
        assert!(answers.next().unwrap().unwrap().contains(outcome));
    }
    assert!(child.wait().unwrap().success());
}

#[test]
fn the_summary_has_groups_and_honours_what_is_required() {
    let longer = "moves = [[1,0,2],[1,2,1],[2,0,2],[1,1,2]]";
    let items = [("<a>", RIGHT), ("<a>", longer), ("<a>", WRONG), ("<a>", "?"), ("b", RIGHT)];
    let text = items.map(|(model, response)| json!({"model": model, "response": response}));
    let desk = Desk::new(&[("in.json", &json!(text).to_string())]);
    let run = |flags| binary::outcome(&mut desk.command(&format!("score -n 2 in.json {flags}")));
    let first_group = |flags: &str| {
        let flags = format!("score -n 2 in.json --by model --summary s.json --html s.html {flags}");
        assert_eq!(binary::outcome(&mut desk.command(&flags)).0, 0);
        serde_json::from_str::<Value>(&desk.text("s.json")).unwrap()["groups"][0].take()
    };
    let group = first_group("");
    let figures = &group["sizes"][0];
    assert_eq!(group["by"], json!({"model": "<a>"}));
    assert_eq!(
        json!([figures["accuracy"], figures["wrong"], figures["outcomes"]["no-answer"]]),
        json!([0.25, 2, 1])
    );
    assert_eq!(figures["pass_at"], json!({"1": 0.25, "2": 0.5, "4": 1.0}));
    let any_length = first_group("--require solved")["all"].take();
    assert_eq!(any_length["accuracy"], 0.5);
    assert!((any_length["pass_at"]["2"].as_f64().unwrap() - 5.0 / 6.0).abs() < 1e-12);
    assert!(!desk.text("s.html").contains("<a>"));

    assert!(run("--keep score").2.contains("a field `score` of its own"));
    assert!(run("--summary ./in.json").2.contains("is an input"));
}

#[test]
fn every_field_of_the_output_is_safe_from_keep() {
    let (rows, _) = score(json!({"disks": 2, "response": RIGHT}).to_string(), "");
    for name in rows[0].as_object().unwrap().keys().filter(|name| *name != "id") {
        binary::assert_refused(&format!("score absent --keep {name}"), "of its own");
    }
}

#[test]
fn replies_without_a_tag_are_counted_for_reasoning_gym() {
    let metadata = json!({"num_disks": 1, "num_pegs": 3, "start_peg": 1, "target_peg": 3});
    let line = "Move disk 1 from Peg 1 to Peg 3";
    let items = [line.into(), format!("<answer>{line}</answer>")]
        .map(|it| json!({"metadata": metadata, "response": it}));
    let summary = score(json!(items).to_string(), "").1;
    assert!(
        summary.contains("1 response had no <answer> tag") && summary.contains("0.5 by its own"),
        "{summary}"
    );
}

/// The JSON summary of items, each with whether it is right, and the table.
fn summarise(items: impl IntoIterator<Item = (Value, bool)>, flags: &str) -> (Value, String) {
    let answered = |(mut item, is_right): (Value, bool)| {
        item["response"] = if is_right { RIGHT } else { WRONG }.into();
        item
    };
    let desk =
        Desk::new(&[("in.json", &Value::from_iter(items.into_iter().map(answered)).to_string())]);
    let command = format!("score -n 2 in.json --summary s.json {flags}");
    let (code, _, table) = binary::outcome(&mut desk.command(&command));
    (
        if code == 0 { serde_json::from_str(&desk.text("s.json")).unwrap() } else { Value::Null },
        table,
    )
}

#[test]
fn an_interval_holds_its_accuracy_and_allows_for_repeated_tries() {
    let table = summarise((0..200).map(|at| (json!({"prompt": at}), at > 0)), "").1;
    assert!(table.contains("99.5%       97-100%"), "{table}");
    assert!(table.contains("pass@k is left out, since 200 of 200 tasks had only one try"));

    let interval = |tries| {
        let items = (0..10 * tries).map(|at| (json!({"prompt": at % 10}), at % 2 == 0));
        summarise(items, "").0["groups"][0]["all"]["interval"][0].as_f64().unwrap()
    };
    // Tries that all end alike say no more than one of them does.
    assert!((interval(20) - 0.2366).abs() < 1e-4 && (interval(1) - 0.2366).abs() < 1e-4);
}

#[test]
fn groups_are_in_order_and_say_what_they_pool() {
    let items = || {
        [(10, 3), (9, 4), (100, 3)].map(|(size, pegs)| (json!({"size": size, "pegs": pegs}), true))
    };
    let summary = summarise(items(), "--by size").0;
    let sizes = Vec::from_iter((0..3).map(|at| summary["groups"][at]["by"]["size"].clone()));
    assert_eq!(sizes, [9, 10, 100]);
    assert!(summarise(items(), "").1.contains("pool puzzles with 3 or 4 pegs"));
    assert!(!summarise(items(), "--by pegs").1.contains("pool"));
    let (summary, error) = summarise(items(), "--by sise");
    assert!(summary.is_null() && error.contains("no answer has a field `sise`"), "{error}");
}

#[test]
fn the_files_are_written_although_nobody_reads_the_scores() {
    let line = format!("{}\n", json!({"disks": 2, "response": RIGHT, "model": "<a>"}));
    let desk = Desk::new(&[("in.jsonl", &line.repeat(2000)), ("s.json", "old")]);
    let mut command = desk.command("score in.jsonl --by model --summary s.json --plot s.svg");
    let mut child = command.stdout(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap();
    drop(child.stdout.take());
    assert!(child.wait().unwrap().success());
    assert!(desk.text("s.json").contains("\"answers\": 2000"));
    let plot = desk.text("s.svg");
    assert!(plot.starts_with("<svg xmlns=") && !plot.contains("<a>"));
    for words in ["Number of disks", "Accuracy (", "reaches the goal in the fewest moves"] {
        assert!(plot.contains(words), "{words}");
    }
}
