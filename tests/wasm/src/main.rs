//! Works out the cases of `tests/parity` in WebAssembly, for `parity.test.mjs` to compare.

#[path = "../../parity/cases.rs"]
mod cases;

/// There is no standard output here, and to export a function takes `unsafe`. So the cases stay in
/// memory as JSON, where the script finds them by their first key.
fn main() {
    let mut text = serde_json::json!({ "parity cases": cases::all() }).to_string() + "\0";
    // In place, so that no stale copy of the text has the same key.
    text[..r#"{"parity cases""#.len()].make_ascii_uppercase();
    std::hint::black_box(text.leak());
}
