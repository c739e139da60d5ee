//! Which text is the answer. Each reply is tried with a right answer and three wrong ones, and its
//! draft is always of the other sort.

use hanoi_check::Options;
use hanoi_check::grade::Scheme;
use hanoi_check::grade::model::{AnswerForm, Outcome, Scored, Scorer};

/// Each move as its disk and two pegs.
pub const WAYS: [(&str, Outcome); 4] = [
    ("102 201 121 302 110 212 102", Outcome::Optimal),
    ("102 201 121 302 110 212", Outcome::Unsolved),
    ("102 201 121 302 112 120 212 102", Outcome::Suboptimal),
    ("102 201 121 302 110 210 102", Outcome::Illegal),
];

/// `@name` is the answer in that form, and `@NAME` the draft.
pub const REPLIES: &[&str] = &[
    "<think>Perhaps @LIST</think>\n@lines",
    "Perhaps <answer>@LINES</answer>\n</think>\n@lines",
    "<thinking>moves = @LIST</thinking>moves = @list<thinking>Or moves = @LIST</thinking>",
    "[THINK]\\boxed{@LIST}[/THINK]@numbered",
    "I reason in `<think>` tags.\n@lines",
    "moves = @LIST\nNo, that fails. Final answer:\n```\n@lines```",
    "<answer>\n@LINES</answer>\nWait, I made a mistake. Let me try again.\n\n@numbered",
    "@NUMBERED\nHmm, move 6 is wrong. Starting afresh:\n\n@arrows",
    "@NUMBERED\nHere is another go.\n\n@numbered",
    "\\boxed{@LIST}\n\n**Corrected solution:**\n@list",
    "@LIST\n\n### Final Answer\n\n@table",
    "moves = @list\nThe format is moves = [[disk, from, to], ...]",
    "moves = @list\nThat is in the format moves = [[1, 0, 2], [2, 0, 1], ...]",
    "You want moves = [[disk id, from peg, to peg], ...], so:\n@list",
    "moves = @list\nTo generate it:\n```python\ndef solve(n):\n    moves = []\n    return moves\n```",
    "```python\ndef go(n, a, b, c):\n    print(f\"Move disk {n} from {a} to {c}\")\n```\nIt prints:\n```\n@lines```",
    "```python\ndef check(moves):\n    return True\nmoves = @list\n```",
    "@lines\nI could have put this in an <answer> element.",
    "<answer>\n@lines</answer>\nI used the <answer>...</answer> form.",
    "Put it in <answer></answer>:\n<answer>@lines</answer>",
    "The idea is moving the largest disk from the source peg to the destination peg.\n\n@lines",
    "We must get from A to C, and so on, etc.\nHere is how to go from A to C:\n@numbered\nThis moves all disks from A to C in few steps.",
    "1. Move 2 disks from A to B\n2. Move disk 3 from A to C\n3. Move 2 disks from B to C\n\nThe moves:\n@numbered",
    "@numbered\nWhy it works:\n- Move the top two disks from A to B.\n- Move disk 3 from A to C.\n- Move the two disks from B to C.",
    "**Step 1: Move the top 2 disks to B**\n@first\n**Step 2: Move disk 3 from A to C**\n@fourth\n**Step 3: Move the 2 disks to C**\n@rest",
    "Walking through it:\n@numbered\nIn short:\n@arrows",
    "@numbered\nLet me verify:\n1. Move disk 1 from A to C: fine\n2. Move disk 2 from A to B: fine",
    "Disk 3 must go from A to C at some point.\n\\boxed{@list}",
    "moves = @list\nThere are no mistakes, and no move is invalid. It takes the tower from 0 to 2.",
    "moves = @list\nWait, let me count again. Yes, that is what I meant.",
    "moves = @list\nFor example, [1, 0, 2] means: move disk 1 from peg 0 to peg 2.",
    "moves = @list\n\nIn words:\n@lines",
    "@lines\nThe tower has gone from A to C. It is impossible in fewer moves.",
    "moves = @list\n**Key steps**:\n4. Transfer the largest disk (3) once a path exists[1][5]",
    "<seed:think>moves = @LIST</seed:think>@lines",
    "$$\\boxed{\\begin{aligned}\n@latex\\end{aligned}}$$",
    "\\[ \\boxed{\\text{moves} = @list} \\]",
    "Start: [[3, 2, 1], [], []]\n\n@list\n\nEnd: [[], [], [3, 2, 1]]",
    "```json\n{\"moves\": @list, \"count\": 7}\n```\nEach goes from one peg to another.",
    "Sure!\n```json\n{\n  \"solution\": @objects\n}\n```",
    "moves = @front + @back",
    "park = @front\nrest = @back\nmoves = park + rest",
    "Here it is.\n```csv\nstep,from_peg,to_peg,peg0,peg1,peg2\n@csv```\nThat moves them from 0 to 2.",
    "Here is the table.\n\n@table\nAll are legal, I believe.",
];

fn spelled(moves: &[&str], form: impl Fn(usize, char, char, char) -> String) -> Vec<String> {
    let one = |(made, step): (&&str, usize)| {
        let [disk, from, to] = Vec::from_iter(made.chars())[..] else { panic!("{made}") };
        form(step, disk, from, to)
    };
    moves.iter().zip(1..).map(one).collect()
}

fn forms(moves: &str) -> Vec<(&'static str, String)> {
    let moves = &Vec::from_iter(moves.split(' '))[..];
    let peg = |peg: char| char::from(peg as u8 - b'0' + b'A');
    let list =
        |moves| format!("[{}]", spelled(moves, |_, d, a, b| format!("[{d}, {a}, {b}]")).join(", "));
    let sentence = |d, a, b| format!("Move disk {d} from {} to {}\n", peg(a), peg(b));
    let numbered =
        |moves| spelled(moves, |i, d, a, b| format!("{i}. {}", sentence(d, a, b))).concat();
    let object = |_, d, a, b| format!("{{\n\"disk\": {d},\n\"from\": {a},\n\"to\": {b}\n}}");
    let row = |i, d, a, b| format!("| {i} | {d} | {} | {} |\n", peg(a), peg(b));
    let (mut board, mut csv) = ([vec!["3", "2", "1"], Vec::new(), Vec::new()], String::new());
    for (made, step) in moves.iter().zip(1..) {
        let (disk, from, to) = (&made[..1], &made[1..2], &made[2..]);
        board.iter_mut().for_each(|stack| stack.retain(|&it| it != disk));
        board[to.parse::<usize>().unwrap()].push(disk);
        csv +=
            &format!("{step},{from},{to},{}\n", board.each_ref().map(|it| it.join(" ")).join(","));
    }
    vec![
        ("list", list(moves)),
        ("front", list(&moves[..3])),
        ("back", list(&moves[3..])),
        ("lines", spelled(moves, |_, d, a, b| sentence(d, a, b)).concat()),
        ("numbered", numbered(moves)),
        ("first", numbered(&moves[..3])),
        ("fourth", numbered(&moves[3..4])),
        ("rest", numbered(&moves[4..])),
        ("arrows", spelled(moves, |_, _, a, b| format!("{} → {}\n", peg(a), peg(b))).concat()),
        (
            "latex",
            spelled(moves, |_, _, a, b| format!("&\\text{{{}}} \\to {} \\\\\n", peg(a), peg(b)))
                .concat(),
        ),
        ("objects", format!("[\n{}\n]", spelled(moves, object).join(",\n"))),
        (
            "table",
            format!(
                "| Step | Disk | From | To |\n|---|---|---|---|\n{}",
                spelled(moves, row).concat()
            ),
        ),
        ("csv", csv),
    ]
}

pub fn reply(shape: &str, moves: &str, draft: &str) -> String {
    let mut text = shape.to_owned();
    for ((name, form), (_, drafted)) in forms(moves).into_iter().zip(forms(draft)) {
        text = text
            .replace(&format!("@{name}"), &form)
            .replace(&format!("@{}", name.to_uppercase()), &drafted);
    }
    text
}

pub fn score(response: &str) -> Scored {
    Scorer::new(Options::default().disks(3), Scheme::default()).unwrap().score_response(response)
}

#[test]
fn the_answer_is_chosen_by_structure() {
    let mut misread = Vec::new();
    for shape in REPLIES {
        for (moves, outcome) in WAYS {
            let draft = if outcome == Outcome::Optimal { WAYS[3].0 } else { WAYS[0].0 };
            let scored = score(&reply(shape, moves, draft));
            if scored.outcome != outcome {
                misread.push(format!(
                    "{shape:?}: {:?} for {outcome:?}, {:?}",
                    scored.outcome,
                    scored.report.fault.map(|it| it.message)
                ));
            }
        }
    }
    assert!(misread.is_empty(), "{}", misread.join("\n"));
}

#[test]
fn right_moves_that_are_not_the_answer_do_not_pass() {
    for (shape, outcome) in [
        ("<think>moves = @list</think>\nI cannot solve this.", Outcome::NoAnswer),
        ("<think><answer>@lines</answer> but let me", Outcome::CutOff),
        ("moves = @list + more(3)", Outcome::Malformed),
        ("Part 1: @front\nPart 2: @back\nPart 3: @front", Outcome::Malformed),
        (
            "@numbered\nNo, I made a mistake in the last two:\n6. Move disk 2 from B to A\n7. Move disk 1 from A to B",
            Outcome::Malformed,
        ),
        ("@first\n...and so on, for the rest.", Outcome::Elided),
        ("@first\nThen move the other disks to C in the same way.", Outcome::Elided),
        ("moves = @list\nThat is wrong. Final answer:\n@first", Outcome::Unsolved),
    ] {
        assert_eq!(score(&reply(shape, WAYS[0].0, WAYS[0].0)).outcome, outcome, "{shape}");
    }
}

#[test]
fn a_gap_or_a_cut_never_hides_an_illegal_move() {
    for response in [
        "It needs planning, counting, etc.\n\nA -> C\nA -> C\n...",
        "A -> C, A -> C, ... and so on",
        "<answer>\nMove disk 1 from A to C\nMove disk 2 from A to C",
        "moves = [[1, 0, 2], [2, 0, 2], # and so on",
    ] {
        assert_eq!(score(response).outcome, Outcome::Illegal, "{response}");
    }
}

#[test]
fn the_span_counts_characters() {
    let span = score("<think>é</think> é moves = [[1, 0, 2]] é").answer_span.unwrap();
    assert_eq!((span.start, span.end, span.form), (27, 38, AnswerForm::Assigned));
}

#[test]
fn a_reply_can_be_cut_anywhere() {
    for shape in REPLIES.iter().step_by(3) {
        let text = reply(&shape.replace(' ', "\u{a0}"), WAYS[3].0, WAYS[1].0);
        for (end, _) in text.char_indices().step_by(7) {
            assert!(!score(&text[..end]).report.passed, "{}", &text[..end]);
        }
    }
}
