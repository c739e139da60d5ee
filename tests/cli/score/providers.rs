//! Replies as providers and trainers hand them over, and whose failure a failure is.

use serde_json::{Value, json};

use super::{RIGHT, WRONG, score};

fn outcome(item: &Value, flags: &str) -> String {
    let (rows, _) = score(item.to_string(), &format!("-n 2 {flags}"));
    assert_eq!(rows[0]["score"].is_null(), rows[0]["outcome"] == "error");
    assert_eq!(rows[0]["passed"], rows[0]["outcome"] == "optimal");
    rows[0]["outcome"].as_str().unwrap().into()
}

#[test]
fn the_text_and_the_reason_are_found() {
    let said = |role, text| json!({"role": role, "content": text});
    let thought =
        json!({"type": "reasoning", "content": [{"type": "reasoning_text", "text": WRONG}]});
    let message = json!({"type": "message", "role": "assistant", "content": [{"text": RIGHT}]});
    let parts = json!({"parts": [{"text": RIGHT}, {"text": WRONG, "thought": true}]});
    let choice = |reason| json!({"choices": [{"message": said("assistant", RIGHT), "finish_reason": reason}]});
    for (response, expected) in [
        (json!([said("user", WRONG), said("assistant", RIGHT)]), "optimal"),
        (
            json!([said("assistant", RIGHT), said("user", "Sure?"), said("assistant", "Pass.")]),
            "no-answer",
        ),
        (json!([said("user", RIGHT)]), "error"),
        (json!([RIGHT, WRONG]), "error"),
        (json!({"output": [thought, message, thought], "text": {}, "error": null}), "optimal"),
        (
            json!({"output": [thought], "incomplete_details": {"reason": "max_output_tokens"}}),
            "cut-off",
        ),
        (json!({"candidates": [{"content": parts, "finishReason": "STOP"}]}), "optimal"),
        (
            json!({"candidates": [{"content": {"role": "model"}, "finishReason": "MAX_TOKENS"}]}),
            "cut-off",
        ),
        (json!({"candidates": [{"finishReason": "SAFETY"}]}), "error"),
        (json!({"status_code": 200, "body": choice("stop")}), "optimal"),
        (json!({"status_code": 500, "body": {}}), "error"),
        (choice("length"), "cut-off"),
        (choice("repetition"), "cut-off"),
        (choice("content_filter"), "error"),
        (choice("abort"), "error"),
        (
            json!({"content": [{"type": "text", "text": RIGHT}], "stop_reason": "refusal"}),
            "no-answer",
        ),
        (json!({"role": "assistant", "content": null, "refusal": "I will not."}), "no-answer"),
    ] {
        assert_eq!(outcome(&json!({"response": response}), ""), expected, "{response}");
    }
}

#[test]
fn a_reply_without_text_counts_if_the_model_ran_out_of_room() {
    let flag = "--response response.candidates.0.content.parts";
    let item = |reason| json!({"response": {"candidates": [{"finishReason": reason}]}});
    assert_eq!(outcome(&item("MAX_TOKENS"), flag), "cut-off");
    assert_eq!(outcome(&item("STOP"), "--response respnse"), "error");
}

#[test]
fn a_batch_keeps_its_tasks_ids_and_counts_the_providers_failures() {
    let lines = json!([
        {"key": "a", "response": {"candidates": [{"content": {"parts": [{"text": RIGHT}]}}]}},
        {"id": "request", "custom_id": "b", "response": null, "error": {"message": "overloaded"}},
        {"custom_id": "c", "result": {"type": "succeeded", "message": {"content": [{"text": WRONG}]}}},
        {"custom_id": "d", "result": {"type": "expired"}},
    ]);
    let (rows, summary) = score(lines.to_string(), "-n 2");
    let found = Vec::from_iter(rows.iter().map(|row| json!([row["id"], row["outcome"]])));
    assert_eq!(
        json!(found),
        json!([["a", "optimal"], ["b", "error"], ["c", "illegal"], ["d", "error"]])
    );
    assert!(summary.contains("2 lines failed at the provider") && summary.contains("overloaded"));
}
