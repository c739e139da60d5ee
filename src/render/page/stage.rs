//! The board, the chart and the list of moves, for any page that replays a run.

use std::collections::BTreeMap;
use std::fmt::Display;

use serde::Serialize;

use super::findings::QuotedLine;
use super::{Embedded, StartingBoard, WIDGETS};
use crate::check::{FaultKind, Scene};
use crate::kernel::{Disk, Peg};
use crate::remedy::in_plain_words;
use crate::render::replay::Replay;

const SCRIPT: &str = concat!(include_str!("assets/chart.js"), include_str!("assets/replay.js"));
/// Up to this many moves, the page holds every move's line.
const ALL_LINES: usize = 5_000;
/// Beyond that, it holds this many on each side of the start, the first wasted move and the end.
const NEAR_LINES: usize = 100;
/// More marks than this would hide the curve.
const MAX_DETOURS: usize = 60;

/// What the templates `stage.html` and `jumps.html` need.
pub struct Stage<'a>(ReplayData<'a>);

#[derive(Serialize)]
struct ReplayData<'a> {
    setting: StartingBoard<'a>,
    /// Each move as `from * pegs + to`, packed.
    routes: String,
    /// By frame.
    lines: BTreeMap<usize, QuotedLine>,
    distances: Option<Distances>,
    /// The frames in which the later detours start.
    detours: Vec<usize>,
    waste: Option<Marker>,
    fault: Option<Marker>,
    attempt: Option<IllegalMove>,
}

#[derive(Serialize)]
struct Marker {
    frame: usize,
    title: &'static str,
    message: String,
}

/// How to act out an illegal move. What the board does not have is left out.
#[derive(Serialize)]
struct IllegalMove {
    disk: Option<u32>,
    from: Option<u16>,
    to: Option<u16>,
    /// Whether the disk can be picked up at all.
    lifts: bool,
}

/// The moves left to the goal. A script's numbers are exact only to 2^53, hence the floor.
#[derive(Serialize)]
struct Distances {
    /// The least of them, in decimal.
    floor: String,
    /// From one known distance to the next, starting at the floor: 2n for a fall of n, 2n + 1 for a
    /// rise, and 0 where it is unknown. Shortened by [`collapse`], and packed.
    changes: String,
}

impl<'a> Stage<'a> {
    /// `None` if there is nothing to replay.
    pub fn new(replay: &'a Replay) -> Option<Self> {
        Some(Self(ReplayData::new(replay, replay.scene()?)))
    }

    pub fn has_waste(&self) -> bool {
        self.0.waste.is_some()
    }

    pub fn has_fault(&self) -> bool {
        self.0.fault.is_some()
    }

    pub fn data(&self) -> impl Display {
        Embedded(&self.0)
    }

    pub fn script(&self) -> String {
        [WIDGETS, SCRIPT].concat()
    }
}

impl<'a> ReplayData<'a> {
    fn new(replay: &'a Replay, scene: &Scene) -> Self {
        let pegs = u64::from(scene.puzzle.pegs());
        let moves = replay.moves().iter();
        let waste = replay.waste();
        let (last, distances) = (replay.last_frame(), replay.distances());
        let first_waste = waste.as_ref().map(|&(frame, _)| frame);
        let reach = if replay.moves().len() <= ALL_LINES { last } else { NEAR_LINES };
        let frames = [0, first_waste.unwrap_or(0), last]
            .into_iter()
            .flat_map(|mark| mark.saturating_sub(reach)..=last.min(mark + reach));
        Self {
            setting: StartingBoard::new(&scene.puzzle, replay.names(), scene.disk_numbers),
            routes: pack(moves.map(|made| u64::from(made.from.0) * pegs + u64::from(made.to.0))),
            lines: frames.filter_map(|at| Some((at, replay.line(at)?.into()))).collect(),
            distances: Distances::new(&distances),
            detours: detours(&distances)
                .filter(|&at| Some(at) != first_waste)
                .take(MAX_DETOURS)
                .collect(),
            waste: waste.map(|(frame, message)| Marker {
                frame,
                title: "First wasted move",
                message,
            }),
            fault: replay.fault().map(|(frame, fault)| Marker {
                frame,
                title: if scene.illegal.is_some() { "Illegal" } else { "Unreadable" },
                message: in_plain_words(&fault.cause),
            }),
            attempt: replay.fault().and_then(|(_, fault)| IllegalMove::new(scene, fault.kind)),
        }
    }
}

impl IllegalMove {
    fn new(scene: &Scene, kind: FaultKind) -> Option<Self> {
        let (made, position) = (scene.illegal?, &scene.position);
        let lifts = kind != FaultKind::WrongDisk;
        let disk = if lifts { position.stack(made.from).next() } else { made.disk };
        let existing = |Peg(peg)| (peg < position.pegs()).then_some(peg);
        Some(Self {
            disk: disk.map(Disk::number).filter(|&disk| disk <= position.disks()),
            from: existing(made.from),
            to: existing(made.to),
            lifts,
        })
    }
}

impl Distances {
    fn new(distances: &[Option<u64>]) -> Option<Self> {
        let known = || distances.iter().flatten();
        let floor = *known().min()?;
        let mut previous = floor;
        let change = |distance: &Option<u64>| {
            distance.map_or(0, |now| {
                let before = std::mem::replace(&mut previous, now);
                2 * now.abs_diff(before) + u64::from(now >= before)
            })
        };
        if known().max()? - floor >= 1 << 50 {
            return None;
        }
        let changes: Vec<_> = distances.iter().map(change).collect();
        Some(Self { floor: floor.to_string(), changes: pack(collapse(&changes)) })
    }
}

/// The frame of each move that brings the goal no nearer, after one that did.
fn detours(distances: &[Option<u64>]) -> impl Iterator<Item = usize> {
    let starts_one = |&frame: &usize| match distances[frame - 2..=frame] {
        [Some(earlier), Some(before), Some(now)] => earlier > before && now >= before,
        _ => false,
    };
    (2..distances.len()).filter(starts_one)
}

/// Each number doubled; one that repeats has 1 added, and is followed by its count.
fn collapse(numbers: &[u64]) -> impl Iterator<Item = u64> {
    numbers.chunk_by(u64::eq).flat_map(|equal| {
        let count = (equal.len() > 1).then_some(equal.len() as u64);
        [2 * equal[0] + u64::from(count.is_some())].into_iter().chain(count)
    })
}

/// Numbers as text, five bits a character from the lowest, with 32 added to all but a number's last.
fn pack(numbers: impl Iterator<Item = u64>) -> String {
    let digit = |bits: u64| char::from(b'?' + bits as u8);
    let mut text = String::new();
    for mut number in numbers {
        while number >= 32 {
            text.push(digit(32 + number % 32));
            number /= 32;
        }
        text.push(digit(number));
    }
    text
}
