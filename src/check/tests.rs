//! What the public API does not show. Above all, the fast path against the grammar: `Run::step`
//! reads every move through the grammar, and `Run::finish` as few as it can.

use std::io::{self, Read};

use proptest::prelude::*;
use proptest::sample::{Index, select};
use proptest::test_runner::RngSeed;

use super::{Checker, Input, Options, Report, Verdict};
use crate::kernel::{Move, Peg, Puzzle, Referee};
use crate::render::Replay;
use crate::solve::{Basis, Budget, Minimum, Solution, Strategy as Split};
use crate::transcript::{Item, Reader, Reading};

/// Each has what follows a move in it.
const WORDINGS: &[(&str, &str)] = &[
    ("{f} --> {t}\n", "A,B,C"),
    ("{f} {t}\r", "1,2,3"),
    ("{f} -> {t}\n\n", "left,middle,right"),
    ("Step {s}: plate {d} goes {f} => {t}\r\n", "A,B,C"),
    ("Move disk {d} from {f} to {t} #{s}\n", "source,aux,target"),
    ("2030-01-05 10:00:00.{c} Move disk {d} from {f} to {t}\n", "A,B,C"),
    ("[7{c}] step {s}: disk {d} from {f} to {t} in 0.{c}\n", "1,2,3"),
    ("{s}:{f}→{t} ", "1,2,3"),
    ("[{d},{f},{t}],", "0,1,2"),
    ("{\n  \"from\": \"{f}\",\n  \"to\": \"{t}\"\n},\n", "A,B,C"),
];

/// The pieces of text that damage puts in, with `|` between them.
const SCRAPS: &str = "|A|C|1|3|9| |\n|\r|\0|->|#|:|total: 5\n|How many disks?\n|é";

fn transcript(disks: u32, (wording, labels): (&str, &str)) -> String {
    let labels: Vec<_> = labels.split(',').collect();
    let puzzle = Puzzle::classic(disks, 3).unwrap();
    let moves = Solution::new(&puzzle, Split::FrameStewart, Budget::DEFAULT).unwrap();
    let line = |(made, step): (Move, u32)| {
        let line = wording
            .replace("{s}", &step.to_string())
            .replace("{c}", &format!("{:05}", step * 7919 % 100_000))
            .replace("{d}", &made.disk.unwrap().number().to_string());
        line.replace("{f}", labels[made.from.index()]).replace("{t}", labels[made.to.index()])
    };
    moves.zip(1..).map(line).collect()
}

/// Gives its bytes in pieces of at most this size, as a pipe does.
struct Trickle<'a>(&'a [u8], usize);

impl Read for Trickle<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let length = buffer.len().min(self.1);
        self.0.read(&mut buffer[..length])
    }
}

/// Each run's report as JSON, with the excerpt that the JSON leaves out.
fn reports(input: Input, options: &Options, by_grammar: bool) -> Vec<String> {
    let (mut checker, mut reports) = (Checker::new(input, options).unwrap(), Vec::new());
    while let Some(mut run) = checker.next_run().unwrap() {
        while by_grammar && run.step().unwrap().is_some() {}
        let report = run.finish().unwrap();
        let excerpt = report.fault.as_ref().map(|fault| &fault.excerpt);
        reports.push(format!("{} {excerpt:?}", serde_json::to_string(&report).unwrap()));
    }
    reports
}

fn assert_paths_agree(text: &[u8], disks: u32, piece: usize) {
    let options = Options::default().disks(disks);
    let by_grammar = reports(text.into(), &options, true);
    assert_eq!(reports(Input::stream(Trickle(text, piece)), &options, false), by_grammar);
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 40, rng_seed: RngSeed::Fixed(7), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn both_paths_give_the_same_report(
        wording in select(WORDINGS),
        edits in prop::collection::vec((any::<Index>(), 0..3_usize, select(Vec::from_iter(SCRAPS.split('|')))), 0..3),
        piece in 1..5000_usize,
    ) {
        let mut text = transcript(9, wording).into_bytes();
        for (at, removed, scrap) in edits {
            let at = at.index(text.len() - removed);
            text.splice(at..at + removed, scrap.bytes());
        }
        assert_paths_agree(&text, 9, piece);
    }
}

#[test]
fn the_default_limit_on_moves_is_four_times_the_minimum_within_bounds() {
    let limit = |disks| super::attempt::move_limit(&Puzzle::classic(disks, 3).unwrap());
    assert_eq!([limit(3), limit(26), limit(100)], [100_000_000, 4 * ((1 << 26) - 1), 1 << 32]);
}

#[test]
fn a_wasted_move_has_its_line_only_among_the_first_moves() {
    let line_of_waste = |number: usize| {
        let text = transcript(9, WORDINGS[0]);
        let mut lines: Vec<_> = text.lines().map(String::from).collect();
        let undone = format!("{} --> {}", &lines[number - 2][6..], &lines[number - 2][..1]);
        lines.splice(number - 1..number - 1, [undone, lines[number - 2].clone()]);
        let text = format!("# a comment\n{}", lines.join("\n"));
        let report = super::check(text.as_str(), &Options::default().disks(9)).unwrap().remove(0);
        assert_eq!(report.first_wasted_move, Some(number as u64));
        report.scene.unwrap().waste_line
    };
    assert_eq!([2, 100, 128, 129].map(line_of_waste), [Some(3), Some(101), Some(129), None]);
}

#[test]
fn a_long_run_is_played_in_large_batches_and_only_its_opening_is_kept() {
    let (text, options) = (transcript(17, WORDINGS[0]), Options::default().disks(17));
    let mut checker = Checker::new(text.as_str().into(), &options).unwrap();
    let mut run = checker.next_run().unwrap().unwrap();
    let batches = (0..).take_while(|_| !run.next_moves().unwrap().is_empty()).count();
    assert!(batches < 300, "{batches}");
    let attempt = run.playback.unwrap().attempt;
    assert_eq!((attempt.move_count, attempt.first_moves.len()), ((1 << 17) - 1, 1 << 16));
}

/// No transcript can show this, unless the conjecture is false or the kernel is wrong.
#[test]
fn beating_the_best_known_count_passes_and_beating_a_proven_one_is_our_own_error() {
    let mut referee = Referee::new(Puzzle::classic(1, 3).unwrap());
    referee.play(Move::new(Peg(0), Peg(2))).unwrap();
    for (fewest, basis, verdict, notes) in [
        (2_u8, Basis::BestKnown, Verdict::Optimal, 1),
        (1, Basis::BestKnown, Verdict::Optimal, 0),
        (0, Basis::BestKnown, Verdict::Suboptimal, 0),
        (2, Basis::Proven, Verdict::Unreadable, 0),
    ] {
        let (best, mut report) =
            (Minimum { moves: fewest.into(), basis }, Report::unreadable(None));
        let found = super::verdict::compare(referee.solved().unwrap(), Some(&best), &mut report);
        assert_eq!((found, report.assumptions.len()), (verdict, notes));
        let is_ours = report.fault.is_some_and(|it| it.message.contains("a fault in hanoi-check"));
        assert_eq!(is_ours, basis == Basis::Proven);
    }
}

/// The buffer is first refilled after about 200 KB.
#[test]
fn both_paths_agree_across_refills() {
    let text = transcript(13, WORDINGS[3]).into_bytes();
    for (at, piece) in [(196_600, 4093), (200_003, 1 << 20), (text.len() - 4, 61)] {
        let mut damaged = text.clone();
        damaged[at] = b'7';
        assert_paths_agree(&damaged, 13, piece);
    }
}

#[test]
fn both_paths_agree_on_moves_between_boards() {
    let mut referee = Referee::new(Puzzle::classic(9, 3).unwrap());
    let solution = Solution::new(referee.puzzle(), Split::FrameStewart, Budget::DEFAULT).unwrap();
    let mut lines = Vec::new();
    for (made, line) in solution.zip(transcript(9, WORDINGS[3]).lines()) {
        referee.play(made).unwrap();
        lines.push(line.to_owned());
        let stacks = referee.position().stacks().into_iter().zip('A'..);
        lines.extend(stacks.map(|(disks, peg)| format!("{peg}: {disks:?}")));
    }
    assert_paths_agree(lines.join("\n").as_bytes(), 9, 4096);
    for lost in 1200..1204 {
        let damaged = [&lines[..lost], &lines[lost + 1..]].concat();
        assert_paths_agree(damaged.join("\n").as_bytes(), 9, 4096);
    }
}

#[test]
fn a_replay_has_the_lines_that_the_grammar_reads() {
    for &wording in WORDINGS {
        let (text, options) = (transcript(11, wording), Options::default().disks(11));
        let checker =
            || Checker::new(Input::stream(Trickle(text.as_bytes(), 999)), &options).unwrap();
        let replay =
            Replay::record(checker().next_run().unwrap().unwrap(), Budget::DEFAULT).unwrap();
        let mut checker = checker();
        let mut run = checker.next_run().unwrap().unwrap();
        for frame in 1..1 << 11 {
            let played = run.step().unwrap().unwrap();
            assert_eq!(replay.moves()[frame - 1], played.made.with_disk(played.disk));
            let (kept, read) = (replay.line(frame).unwrap(), run.excerpt().unwrap());
            assert_eq!((kept.line, kept.quote()), (read.line, read.quote()), "{wording:?}");
            assert!(kept.text == read.text || !wording.0.ends_with(['\n', '\r']), "{kept:?}");
        }
    }
}

/// Otherwise the tests above would compare the grammar with itself.
#[test]
fn the_fast_path_takes_most_moves_in_every_wording() {
    for &wording in WORDINGS {
        let text = transcript(12, wording);
        let mut reader = Reader::open(Box::new(text.as_bytes()), &Reading::default(), None, None)
            .unwrap()
            .reader
            .unwrap();
        let (mut batch, mut by_grammar) = (Vec::new(), 0);
        loop {
            reader.offer_known(100, &mut batch).unwrap();
            reader.accept(batch.len(), &mut batch);
            match batch.is_empty().then(|| reader.next().unwrap()) {
                None => continue,
                Some(None) => break,
                Some(Some(Item::Move(parsed))) => {
                    reader.remember(&parsed, Move::new(Peg(0), Peg(1)))
                }
                Some(Some(item)) => panic!("{item:?}"),
            }
            by_grammar += 1;
        }
        assert!(by_grammar < 4095 / 10, "{by_grammar} in {wording:?}");
    }
}
