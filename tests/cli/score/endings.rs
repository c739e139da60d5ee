//! A pass needs the reply to end on its answer.

use hanoi_check::Options;
use hanoi_check::grade::Scheme;
use hanoi_check::grade::model::{Outcome, RequiredForm, Scorer};
use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::{Config, RngSeed};

use super::replies::{REPLIES, WAYS, reply, score};

/// Each of these takes a right answer away. `@NAME` is a wrong answer in that form.
const ENDINGS: &[&str] = &[
    "@LINES",
    "@ARROWS",
    "@LIST",
    "@OBJECTS",
    "@TABLE",
    "@CSV",
    "solution = @LIST",
    "What I submit is this:\n@NUMBERED",
    "```\n@LIST\n```",
    "Move disk 1 from C to A",
    "And then [1, 2, 0].",
    "Then put disk 1 back from peg 2 to peg 0.",
    "Final answer: the puzzle is impossible.",
    "Final answer: 7",
    "**Answer:** none",
    "<answer></answer>",
    "<answer>127 moves</answer>",
    "\\boxed{7}",
    "moves = []",
    "moves = [",
    "<answer>\nMove disk 1 fr",
    "<think>Or perhaps",
    "That is wrong.",
    "Scratch that.",
    "Hmm, this doesn't work.",
    "Please disregard the above.",
    "Actually, no.",
    "I give up.",
    "That can't be right.",
    "Solution: none",
    "Here is a better one:",
];

/// Each of these changes the list that it follows.
const CHANGES: &[&str] = &[
    "[::-1]",
    "[:-1]",
    " * 2",
    ".reverse()",
    " + [[1, 2, 0]]",
    " if False else []",
    "\nmoves += [[1, 2, 0]]",
    "\nmoves.append([1, 2, 0])",
    "\nmoves.pop()",
    "; moves.reverse()",
    "\nmoves = moves[:3]",
    "\nmoves = None",
    "\ndel moves[0]",
    "\nmoves[0] = moves[1]",
    "\n```python\nfor _ in range(2):\n    moves.pop()\n```",
    "\nNow play them in reverse.",
    "\nSkip the last one.",
    "\n... and so on",
    "\nThen move all the disks back to peg 0.",
];

fn right(shape: &str) -> String {
    reply(shape, WAYS[0].0, WAYS[3].0)
}

proptest! {
    #![proptest_config(Config {
        cases: 1000,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..Config::default()
    })]

    #[test]
    fn no_right_reply_passes_with_such_an_ending(
        shape in select(REPLIES),
        space in select(&["\n", "\n\n", "\r\n", "\n\n---\n\n", "\nThat is all.\n"][..]),
        ending in select(ENDINGS),
    ) {
        let text = right(shape) + space + &right(ending);
        let scored = score(&text);
        prop_assert!(!scored.report.passed && scored.score == Some(0.0), "{text}");
    }
}

#[test]
fn a_list_that_is_changed_does_not_pass() {
    let changed = CHANGES.iter().map(|change| format!("moves = @list{change}"));
    let wrapped = ["moves = sorted(@list)", "moves = extra + @list", "moves = 2 * @list"];
    for shape in changed.chain(wrapped.map(String::from)) {
        for shape in [shape.clone(), format!("<answer>{shape}</answer>")] {
            assert!(!score(&right(&shape)).report.passed, "{shape}");
        }
    }
}

#[test]
fn of_two_candidates_neither_passes_nor_is_called_illegal() {
    for shape in [
        "moves = @list\nsolution = @LIST",
        "moves = @LIST\nexample_moves = @list",
        "moves = @list\nFor comparison, another try would be moves = @LIST.",
        "moves = @LIST\nFor comparison, a textbook gives moves = @list.",
        "<answer>@LIST</answer> or <answer>@list</answer>",
        "@LIST\n\n@list",
        "@ARROWS\nHmm, that does not work. Once more:\n\n@arrows",
        "<answer>moves = @LIST\nmoves = @list</answer>",
        "<answer>\nMove disks 1 and 2 from A to B\n@lines</answer>",
        "<answer>\n@lines\nMove both disks from C to A\n</answer>",
        "<answer>\n@lines\n```\n@LINES```\n</answer>",
        "moves = @LIST\n# moves = @list",
        "<answer>@first\nTake both disks from A to B\n\n@fourth@rest</answer>",
        "disk,from,to\n1,0,2\nx,0,1\n2,0,1",
        "@linesMove both disks from C to A",
    ] {
        assert_eq!(score(&right(shape)).outcome, Outcome::Malformed, "{shape}");
    }
}

#[test]
fn a_required_form_must_close_the_reply_and_hold_only_moves() {
    use {Outcome::*, RequiredForm::*};
    for (form, shape, outcome) in [
        (List, "<think>moves = @LIST</think>I think so.\nmoves = @list\n", Optimal),
        (List, "```python\nmoves = @list\n```", Optimal),
        (List, "moves = @list\nmoves = @LIST", Illegal),
        (List, "moves = @list\nDone.", Malformed),
        (List, "moves = @front + @back", Malformed),
        (List, "moves = [[1, 0, 2], # the smallest\n]", Malformed),
        (List, "<answer>@lines</answer>", Malformed),
        (List, "moves = [[1, 0, 2], [2,", CutOff),
        (List, "No idea.", NoAnswer),
        (Tag, "Draft: @LINES<answer>\n@lines</answer>\n", Optimal),
        (Tag, "<answer>@numbered</answer>", Optimal),
        (Tag, "<answer>@arrows</answer>", Optimal),
        (Tag, "<answer>moves = @list</answer>", Optimal),
        (Tag, "<answer>@LINES</answer>", Illegal),
        (Tag, "<answer>@lines</answer> Done.", Malformed),
        (Tag, "<answer>@linesDone.</answer>", Malformed),
        (Tag, "<answer>Here:\n@lines</answer>", Malformed),
        (Tag, "<answer>@list[::-1]</answer>", Malformed),
        (Tag, "moves = @list", Malformed),
        (Tag, "<answer>@lines", CutOff),
        (Tag, "<answer></answer>", NoAnswer),
    ] {
        let mut scorer = Scorer::new(Options::default().disks(3), Scheme::default()).unwrap();
        scorer.form = Some(form);
        assert_eq!(scorer.score_response(&right(shape)).outcome, outcome, "{shape}");
    }
}
