//! Puts banners, echoes, repeats and strays round right and wrong answers. A refusal is allowed, and
//! a wrong verdict is not.

use hanoi_check::{Options, Report, Verdict, check};
use proptest::prelude::*;
use proptest::sample::{Index, select};
use proptest::test_runner::RngSeed;

use crate::model::textbook;
use crate::write::{Step, lines};

const WORDINGS: &[&str] = &[
    "{f} -> {t}\n",
    "{f} {t}\n",
    "{f} to {t}\n\n",
    "{s}. {f} => {t}\n",
    "Move disk {d} from {f} to {t}\n",
    "Step {s}: take ring {d} from post {f} to post {t}\n",
    "Siirrä kiekko {d} tangosta {f} tankoon {t}\n",
];

/// Text that does not change what the answer is. `{move}` is a move in the answer's wording, `{a}`
/// and `{c}` are the start and the goal, and `{n}` is the number of disks.
const ABOVE: &[&str] = &[
    "",
    "Target: {a} -> {c}\n",
    "Mission: {move}",
    "Task - {move}",
    "Goal: {move}",
    "{a} -> {c} (what we want)\n",
    "Example:\n{other}My answer:\n",
    "For instance\n{other}\n",
    "Each line looks like this:\n{other}-----\n",
    "Enter source and target:\n{a} {c}\n",
    "Enter the number of disks: {n}\n",
    "Moving {n} disks from {a} to {c}\n",
    "Lab 2, Section B, Group A\n",
    "C:\\Python3\\python.exe C:\\Users\\a\\hw3\\main.py\n",
    "Expected output:\n{right}My output:\n",
];
const BELOW: &[&str] = &[
    "",
    "Done.\n",
    "Moved {n} disks from {a} to {c}\n",
    "The whole tower went from {a} to {c}\n",
    "That was: {move}",
    "\nOnce more:\n{answer}",
    "\n{answer}",
    "{answer}",
    "No errors\n",
];
/// Text after which no answer may pass, wherever among or after the moves it stands.
const STRAYS: &[&str] = &[
    "Move 1 disks from {c} to {c}\n",
    "Carry 9 disks from {c} to {a}\n",
    "then back to {a}\n",
    "Goal: {c} -> {c}\n",
    "Error: illegal move\n",
    "That move is invalid!\n",
    "Segmentation fault\n",
];

#[derive(Clone, Copy, Debug, PartialEq)]
enum Answer {
    Right,
    WithoutLastMove,
    WithDetour,
    /// The second recursive call gets its pegs in the order of the first.
    SwappedArguments,
}

fn swapped(disks: u32, from: usize, via: usize, to: usize) -> Vec<Step> {
    if disks == 0 {
        return Vec::new();
    }
    let smaller = swapped(disks - 1, from, to, via);
    [&smaller[..], &[(disks, from, to)], &smaller].concat()
}

fn moves(answer: Answer, disks: u32) -> Vec<Step> {
    let mut moves = textbook(disks, 0, 1, 2);
    match answer {
        Answer::Right => {}
        Answer::WithoutLastMove => drop(moves.pop()),
        Answer::WithDetour => {
            let (disk, from, to) = moves[0];
            moves.splice(..1, [(disk, from, 3 - from - to), (disk, 3 - from - to, to)]);
        }
        Answer::SwappedArguments => moves = swapped(disks, 0, 1, 2),
    }
    moves
}

fn is_wrong(report: &Report) -> bool {
    matches!(report.verdict, Verdict::Illegal | Verdict::Unsolved | Verdict::Suboptimal)
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 1000,
        rng_seed: RngSeed::Fixed(11),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn no_accident_leads_to_a_wrong_verdict(
        disks in 2..=4_u32,
        is_size_given: bool,
        wording in select(WORDINGS),
        labels in select(&["A,B,C", "1,2,3"][..]),
        answer in prop_oneof![
            3 => Just(Answer::Right),
            1 => Just(Answer::WithoutLastMove),
            1 => Just(Answer::WithDetour),
            1 => Just(Answer::SwappedArguments),
        ],
        above in select(ABOVE),
        below in select(BELOW),
        stray in proptest::option::weighted(0.25, (select(STRAYS), any::<Index>())),
    ) {
        let write = |moves: &[Step]| lines(wording, labels, moves);
        let mut body = write(&moves(answer, disks));
        let whole = body.concat();
        if let Some((stray, at)) = stray {
            body.insert(1 + at.index(body.len()), stray.into());
        }
        let text = format!("{above}{}{below}", body.concat())
            .replace("{answer}", &whole)
            .replace("{right}", &write(&moves(Answer::Right, disks)).concat())
            .replace("{move}", &write(&[(disks, 0, 2)])[0])
            .replace("{other}", &write(&[(1, 0, 1)])[0])
            .replace("{a}", &labels[..1])
            .replace("{c}", &labels[4..])
            .replace("{n}", &disks.to_string());
        // A last move after other words is a move all the same.
        prop_assume!(!(answer == Answer::WithoutLastMove && below.contains("{move}")));

        let options = if is_size_given { Options::default().disks(disks) } else { Options::default() };
        let reports = check(text.as_str(), &options).unwrap();
        if answer != Answer::Right || stray.is_some() {
            prop_assert!(!reports.iter().all(|report| report.passed), "this passes:\n{text}");
        } else if reports.iter().all(|report| report.verdict != Verdict::Unreadable) {
            let wrong = reports.iter().find(|report| is_wrong(report));
            prop_assert!(wrong.is_none(), "{:?} for\n{text}", wrong.map(|report| &report.fault));
        }
    }
}
