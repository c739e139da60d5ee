//! What the search for another reading works with: the run's first moves, the places where text
//! divides them, and the puzzles that they may be meant for.

use std::collections::{BTreeMap, BTreeSet};

use num_traits::ToPrimitive;

use super::CrossCheck;
use crate::check::playback::MOVES_TRIED;
use crate::kernel::{Disk, Goal, Move, Peg, Position, Puzzle, Referee};
use crate::solve::formula_minimum;
use crate::text::Name;
use crate::transcript::{ParsedMove, Place, TextKind};

/// No larger puzzle is tried in place of the one that was judged.
const MOST_DISKS: u32 = 64;
/// With more pegs than this, no other start or goal is tried.
const MOST_PEGS: u16 = 4;
/// Latin letters, each with the Greek and Cyrillic ones whose capitals look like it.
const LOOK_ALIKES: [(&str, &str); 6] =
    [("a", "аα"), ("b", "вβ"), ("c", "с"), ("x", "хχ"), ("y", "у"), ("z", "ζ")];

/// A move of the run.
#[derive(Clone, Copy)]
pub struct WrittenMove<'a> {
    pub made: Move,
    /// Its text and its line. A move that repeats earlier text may have been taken without them.
    pub parsed: Option<(&'a ParsedMove, u64)>,
}

/// A way to take each move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Meaning {
    AsRead,
    /// The number that was taken for the disk is something else.
    WithoutDisk,
    /// That number is the disk's width.
    ByWidth,
    /// The move goes whichever way is legal.
    Undirected,
    /// The source, or the target, is the third peg that the line names.
    FromThirdPeg,
    ToThirdPeg,
    /// A letter of another alphabet stands for the Latin one that it looks like.
    LatinLetters,
}

/// A puzzle that the moves may be meant for, and the fewest moves that solve it.
pub struct CandidatePuzzle {
    pub puzzle: Puzzle,
    pub fewest: Option<usize>,
}

/// The search for a reading under which a failed run would pass.
pub struct Search<'a> {
    pub run: &'a CrossCheck<'a>,
    /// The moves that are tried. A long run has more.
    pub moves: Vec<WrittenMove<'a>>,
    /// After how many moves some text sets a part off, and the line where the next part starts.
    pub breaks: BTreeMap<usize, Option<u64>>,
    /// The puzzle that was judged, and then the others from the smallest up.
    pub candidates: Vec<CandidatePuzzle>,
    /// The disks that the moves name, from the smallest up.
    pub disks: Vec<Disk>,
}

impl<'a> Search<'a> {
    pub fn new(run: &'a CrossCheck<'a>) -> Self {
        let tried = run.played.attempt.first_moves.iter().take(MOVES_TRIED);
        let mut moves: Vec<_> = tried.map(|&made| WrittenMove { made, parsed: None }).collect();
        for (index, parsed, line) in &run.played.parsed_moves {
            if let Some(written) = moves.get_mut(*index) {
                written.parsed = Some((parsed, *line));
            }
        }
        let mut breaks = BTreeMap::new();
        for text in run.texts().iter().filter(|text| !run.recurs(text)) {
            let (at, line) = (text.after_moves, text.excerpt.line);
            breaks.entry(at).or_insert(Some(line));
            if matches!(text.kind, TextKind::Title | TextKind::Remark) {
                breaks.entry(at + 1).or_insert(Some(line + 1));
            }
        }
        let candidates = candidates(run);
        // Listed runs may have nothing between them.
        if let Some(fewest) = candidates[0].fewest.filter(|_| run.input.expects_next_run()) {
            breaks.entry(fewest).or_insert(moves.get(fewest).and_then(|it| Some(it.parsed?.1)));
        }
        breaks.retain(|&at, _| at > 0 && at < moves.len());
        let mut disks = BTreeSet::new();
        disks.extend(moves.iter().filter_map(|written| written.made.disk));
        Self { run, moves, breaks, candidates, disks: Vec::from_iter(disks) }
    }

    /// The line of the move with this index, if that is known.
    pub fn line_of(&self, index: usize) -> Option<u64> {
        Some(self.moves.get(index)?.parsed?.1)
    }

    /// Whether the moves solve the puzzle well enough to pass. With `go_on`, the run's untried
    /// moves follow them: then it is enough that they are legal, and all are as many as it takes.
    pub fn solve(
        &self,
        it: &CandidatePuzzle,
        moves: &[WrittenMove],
        how: Meaning,
        go_on: bool,
    ) -> bool {
        let untried = if go_on { self.run.move_count() - self.moves.len() } else { 0 };
        let is_fewest = it.fewest == Some(moves.len() + untried);
        let is_uncounted = untried > 0 && !self.run.played.attempt.is_complete;
        if !(is_fewest || is_uncounted || (untried == 0 && self.run.input.options.accept_longer)) {
            return false;
        }
        let referee = self.play(&it.puzzle, moves, how);
        referee.moves() == moves.len() as u64 && (untried > 0 || referee.solved().is_some())
    }

    /// A referee that has played the moves up to the first illegal one.
    pub fn play(&self, puzzle: &Puzzle, moves: &[WrittenMove], meaning: Meaning) -> Referee {
        let mut referee = Referee::new(puzzle.clone());
        let mut notation = self.run.played.notation.clone();
        for written in moves {
            let mut made = match written.parsed {
                Some((parsed, _)) if meaning == Meaning::LatinLetters => {
                    notation.resolve(&in_latin_letters(parsed), referee.position())
                }
                // What such a move is depends on the position.
                Some((parsed, _)) if !parsed.names_both_pegs() => {
                    notation.resolve(parsed, referee.position())
                }
                _ => written.made,
            };
            let named = [made.from, made.to];
            let third_peg = || (0..puzzle.pegs()).map(Peg).find(|peg| !named.contains(peg));
            match meaning {
                Meaning::FromThirdPeg => made.from = third_peg().unwrap_or(made.from),
                Meaning::ToThirdPeg => made.to = third_peg().unwrap_or(made.to),
                Meaning::WithoutDisk => made.disk = None,
                Meaning::ByWidth => made.disk = made.disk.and_then(|disk| self.rank(disk)),
                _ => {}
            }
            let back = Move { from: made.to, to: made.from, ..made };
            if referee.play(made).is_err()
                && (meaning != Meaning::Undirected || referee.play(back).is_err())
            {
                break;
            }
        }
        referee
    }

    fn rank(&self, disk: Disk) -> Option<Disk> {
        Disk::new(self.disks.binary_search(&disk).ok()? as u32 + 1)
    }
}

/// The puzzle that was judged, and those that differ from it in size, or in an end that was only
/// assumed. None takes many more moves than the run has.
fn candidates(run: &CrossCheck) -> Vec<CandidatePuzzle> {
    let (judged, defaults) = (run.puzzle(), run.played.defaults);
    let fewest = run.report.minimum.as_ref().and_then(ToPrimitive::to_usize);
    let mut all = vec![CandidatePuzzle { puzzle: judged.clone(), fewest }];
    let Some(start) = judged.start().tower_peg() else { return all };
    let goal = judged.goal().tower_peg();
    if goal.is_none() && *judged.goal() != Goal::AnyOtherTower {
        return all;
    }
    let pegs = |stated: Option<Peg>, is_open: bool| match stated {
        Some(peg) if !is_open || judged.pegs() > MOST_PEGS => vec![peg],
        _ => (0..judged.pegs().min(MOST_PEGS)).map(Peg).collect(),
    };
    let (starts, goals) = (pegs(Some(start), defaults.start), pegs(goal, defaults.goal));
    let candidate = |disks, from, to| {
        let [start, goal] = [from, to].map(|peg| Position::tower(disks, judged.pegs(), peg).ok());
        let puzzle = Puzzle::new(start?, Goal::Position(goal?), judged.rules()).ok()?;
        let fewest = formula_minimum(&puzzle)?.moves.to_usize();
        let is_in_reach = fewest <= Some(2 * run.move_count() + 1);
        if from != to && is_in_reach { Some(CandidatePuzzle { puzzle, fewest }) } else { None }
    };
    for disks in 1..=MOST_DISKS {
        let known = all.len();
        for &from in &starts {
            all.extend(goals.iter().filter_map(|&to| candidate(disks, from, to)));
        }
        if all.len() == known {
            break;
        }
    }
    all
}

pub fn has_look_alike(parsed: &ParsedMove) -> bool {
    parsed.source().into_iter().chain(parsed.to.name()).any(|name| latin(name).is_some())
}

fn in_latin_letters(parsed: &ParsedMove) -> ParsedMove {
    let place = |place: &Place| place.name().and_then(latin).map_or(place.clone(), Place::Peg);
    ParsedMove { from: parsed.from.as_ref().map(place), to: place(&parsed.to), ..parsed.clone() }
}

fn latin(name: &Name) -> Option<Name> {
    let letter: char = name.key.parse().ok()?;
    LOOK_ALIKES.iter().find(|(_, alike)| alike.contains(letter)).map(|(latin, _)| Name::new(latin))
}
