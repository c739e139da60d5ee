//! Invents wordings, writes right and damaged solutions in them, and holds each verdict against the
//! model's. The reader may refuse a damaged transcript, but never misjudge one.

use hanoi_check::{Options, Report, Verdict, check};
use proptest::prelude::*;
use proptest::sample::{Index, select};
use proptest::test_runner::RngSeed;

use crate::model::{Board, Routes, textbook};
use crate::write::Step;

const LABELS: &[[&str; 3]] = &[
    ["A", "B", "C"],
    ["a", "b", "c"],
    ["1", "2", "3"],
    ["0", "1", "2"],
    ["X", "Y", "Z"],
    ["left", "middle", "right"],
    ["Source", "Spare", "Target"],
    ["T1", "T2", "T3"],
];

/// `V`, `N`, `P`, `F` and `T` stand for invented words: a verb, two nouns and two prepositions.
const FRAMES: &[&str] = &[
    "{from} -> {to}",
    "{from} {to}",
    "({from}, {to})",
    "{to} <- {from}",
    "{disk}: {from} => {to}",
    "V {from} to {to}",
    "V disk {disk} from {from} to {to}",
    "V N {disk} from P {from} to P {to}",
    "V N {disk} F {from} T {to}",
    "V N F P {from} T P {to}",
    "V to {to} from {from}",
    "N {disk} [{from} --> {to}] V",
    "V disk {disk} from {from} to {to} via {via}",
    "V disk {disk} to {to}",
    "{\"disk\": {disk}, \"from\": \"{from}\", \"to\": \"{to}\"}",
];

#[derive(Clone, Debug)]
struct Wording {
    line: String,
    labels: [&'static str; 3],
}

impl Wording {
    fn spell(&self, step: usize, (disk, from, to): Step) -> String {
        let via = (0..3).find(|peg| ![from, to].contains(peg)).unwrap();
        let pegs = [("{from}", from), ("{to}", to), ("{via}", via)];
        let line =
            self.line.replace("{step}", &step.to_string()).replace("{disk}", &disk.to_string());
        pegs.iter().fold(line, |line, &(field, peg)| line.replace(field, self.labels[peg]))
    }

    /// The move as the line states it: perhaps without its disk, or without its source.
    fn claim(&self, (disk, from, to): Step) -> Claim {
        (
            self.line.contains("{disk}").then_some(disk),
            self.line.contains("{from}").then_some(from),
            to,
        )
    }
}

type Claim = (Option<u32>, Option<usize>, usize);

fn wording() -> impl Strategy<Value = Wording> {
    // Consonant pairs keep the invented words out of every language.
    let word = "(zv|kr|gw|mb)[aeiu][kmrz][aiu]{1,2}|[жщф][ауи][кмр]{2}|[木水火土金石]{2}";
    let words = proptest::array::uniform5(word);
    let before = select(&["", "", "{step}. ", "Step {step}: ", "  ", "- ", "[INFO] "][..]);
    let after = select(&["", "", ".", " ", ";"][..]);
    (select(FRAMES), words, before, after, select(LABELS)).prop_map(
        |(frame, words, before, after, labels)| {
            let invented = |part| {
                "VNPFT".find(part).filter(|_| str::len(part) == 1).map(|at| words[at].as_str())
            };
            let parts: Vec<_> =
                frame.split(' ').map(|part| invented(part).unwrap_or(part)).collect();
            Wording { line: format!("{before}{}{after}", parts.join(" ")), labels }
        },
    )
}

#[derive(Clone, Debug)]
enum Damage {
    None,
    Change(Index, Step),
    Drop(Index),
    /// The line loses its last peg and whatever follows that.
    CutShort(Index),
    Insert(Index, Step),
    InsertReworded(Index, Step, Wording),
}

fn damage() -> impl Strategy<Value = Damage> {
    let step = || (1..=3_u32, 0..3_usize, 0..3_usize);
    prop_oneof![
        Just(Damage::None),
        (any::<Index>(), step()).prop_map(|(at, step)| Damage::Change(at, step)),
        any::<Index>().prop_map(Damage::Drop),
        any::<Index>().prop_map(Damage::CutShort),
        (any::<Index>(), step()).prop_map(|(at, step)| Damage::Insert(at, step)),
        (any::<Index>(), step(), wording())
            .prop_map(|(at, step, other)| Damage::InsertReworded(at, step, other)),
    ]
}

/// The lines, and the model's verdict on them. `None` if only a refusal is right.
fn write(disks: u32, wording: &Wording, damage: &Damage) -> (Vec<String>, Option<Verdict>) {
    let other;
    let mut steps: Vec<_> =
        textbook(disks, 0, 1, 2).into_iter().map(|step| (step, wording)).collect();
    let count = steps.len();
    match damage {
        Damage::None | Damage::CutShort(_) => {}
        Damage::Change(at, step) => steps[at.index(count)].0 = *step,
        Damage::Drop(at) => drop(steps.remove(at.index(count))),
        Damage::Insert(at, step) => steps.insert(at.index(count + 1), (*step, wording)),
        Damage::InsertReworded(at, step, reworded) => {
            other = Wording { labels: wording.labels, ..reworded.clone() };
            steps.insert(at.index(count + 1), (*step, &other));
        }
    }
    let mut lines: Vec<_> = steps
        .iter()
        .zip(1..)
        .map(|((step, wording), number)| wording.spell(number, *step))
        .collect();
    if let Damage::CutShort(at) = damage {
        let (at, line) = (at.index(count), &wording.line);
        let last_peg = line.rfind("{from}").max(line.rfind("{to}")).unwrap();
        lines[at] =
            Wording { line: line[..last_peg].into(), ..*wording }.spell(at + 1, steps[at].0);
        return (lines, None);
    }
    (lines, Some(verdict(disks, steps.iter().map(|(step, wording)| wording.claim(*step)))))
}

fn verdict(disks: u32, claims: impl ExactSizeIterator<Item = Claim>) -> Verdict {
    let (mut board, count) = (Board::tower(disks, 3, 0), claims.len());
    for (disk, from, to) in claims {
        let holder =
            board.stacks.iter().position(|stack| disk.is_some_and(|disk| stack.contains(&disk)));
        if board.play(Routes::Classic, from.or(holder).unwrap(), to, disk).is_err() {
            return Verdict::Illegal;
        }
    }
    match board.tower_peg() {
        Some(2) if count == (1 << disks) - 1 => Verdict::Optimal,
        Some(2) => Verdict::Suboptimal,
        _ => Verdict::Unsolved,
    }
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 1500,
        rng_seed: RngSeed::Fixed(3),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    #[ignore = "slow; .ci/run runs it"]
    fn slow_no_verdict_but_the_true_one_or_a_refusal(
        disks in 3..=5_u32,
        wording in wording(),
        damage in damage(),
        head in select(&["", "", "Enter the number of disks: ", "Tower of Hanoi\n\n"][..]),
        line_end in select(&["\n", "\r\n", "\n\n"][..]),
    ) {
        let (lines, truth) = write(disks, &wording, &damage);
        // A number alone before the moves is their count, or was typed at the prompt.
        prop_assume!(lines[0].trim_matches([' ', '-', '(', ',']).parse::<u32>().is_err());
        let text = format!("{head}{}{line_end}", lines.join(line_end));
        let reports = check(text.as_str(), &Options::default().disks(disks)).unwrap();
        let is_refusal = |report: &Report| report.verdict == Verdict::Unreadable;
        let is_true = Some(reports[0].verdict) == truth && reports.len() == 1;
        let may_refuse = !matches!(damage, Damage::None);
        prop_assert!(
            is_true || (may_refuse && reports.iter().any(is_refusal) && !reports.iter().all(|report| report.passed)),
            "wanted {truth:?}, got {:?} {:?} for\n{text}", reports[0].verdict, reports[0].fault
        );
    }
}
