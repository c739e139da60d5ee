//! `check` and `score` mean the same by thoughts, programs and lists.

use hanoi_check::{Options, Verdict, check};

use super::replies::{WAYS, reply, score};

#[test]
fn check_and_score_find_the_same_answer() {
    for shape in [
        "<think>\n@ARROWS</think>\n@arrows",
        "@ARROWS</think>\n@arrows",
        "Well <think>\n@ARROWS</think>\n@arrows",
        "<think>\n@ARROWS</think>@arrows",
        "<think>moves = @LIST</think>moves = @list",
        "So [THINK]@LIST[/THINK]@list",
        "<think> tags are not used here.\n@arrows",
        "<think>\nI end with `</think>`.\n@ARROWS</think>\n@arrows",
        "```go\nfunc main() {\n    say(\"A -> C\")\n    say(\"A -> C\")\n}\n```\n@arrows",
        "```python\nimport sys\n\ndef go():\n    print('A -> C')\n```\n@arrows",
    ] {
        for (moves, draft) in [(WAYS[0].0, WAYS[3].0), (WAYS[3].0, WAYS[0].0)] {
            let text = reply(shape, moves, draft);
            let expected = if moves == WAYS[0].0 { Verdict::Optimal } else { Verdict::Illegal };
            assert_eq!(verdicts(&text), [expected; 2], "{text}");
        }
    }
}

#[test]
fn neither_plays_what_is_commented_out_or_only_thought() {
    let six = "[[1,0,2],\n[2,0,1],\n[1,2,1],\n[3,0,2],\n[1,1,0],\n[2,1,2],";
    let printed = reply("@arrows", WAYS[0].0, WAYS[0].0).replace('\n', "')\n    print('");
    for (text, expected) in [
        (format!("{six}\n// [2,2,0],\n// [1,1,0],\n[1,0,2]]"), Verdict::Optimal),
        (format!("{six}\n// [1,0,2]\n]"), Verdict::Unsolved),
        (format!("{six}\n/* [2,2,0], */\n[1,0,2]]"), Verdict::Optimal),
        (format!("{six}\n/* [1,0,2] */\n]"), Verdict::Unsolved),
        (format!("moves = {six}\n[1,0,2]]\nmoves.pop()"), Verdict::Unreadable),
        (format!("{six}\n# [1,0,2]\n]"), Verdict::Unsolved),
        (format!("{six}\n[1,0,2]]\n</think>\nNo idea."), Verdict::Unreadable),
        (format!("```python\ndef go():\n    print('{printed}')\n```"), Verdict::Unreadable),
    ] {
        assert_eq!(verdicts(&text), [expected; 2], "{text}");
    }
}

/// The verdicts of `check` and of `score`.
fn verdicts(text: &str) -> [Verdict; 2] {
    let [report] = &check(text, &Options::default().disks(3)).unwrap()[..] else {
        panic!("{text}")
    };
    [report.verdict, score(text).report.verdict]
}
