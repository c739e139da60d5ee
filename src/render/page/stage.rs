//! The board, the chart and the list of moves, for any page that replays a run.

use std::collections::BTreeMap;

use askama::Template;
use serde_json::{Value, json};

use super::findings::quoted_line;
use crate::check::{FaultKind, Scene};
use crate::kernel::{Disk, Peg, Puzzle};
use crate::remedy::in_plain_words;
use crate::render::board::Board;
use crate::render::replay::Replay;

/// What the scripts of both the replay and the trace build on.
pub const WIDGETS: &str = concat!(
    include_str!("assets/dom.js"),
    include_str!("assets/board.js"),
    include_str!("assets/list.js"),
    include_str!("assets/transport.js"),
);
const SCRIPT: &str = concat!(include_str!("assets/chart.js"), include_str!("assets/replay.js"));
/// Up to this many moves, the page holds every move's line.
const ALL_LINES: usize = 5_000;
/// Beyond that, it holds this many on each side of the start, the first wasted move and the end.
const NEAR_LINES: usize = 100;
/// More marks than this would hide the curve.
const MAX_DETOURS: usize = 60;

/// What the templates `stage.html` and `jumps.html` need. By itself, it displays as both.
#[derive(Template)]
#[template(path = "embedded_stage.html", config = "src/render/page/askama.toml")]
pub struct Stage<'a> {
    pub replay: &'a Replay,
    scene: &'a Scene,
}

impl<'a> Stage<'a> {
    /// `None` if there is nothing to replay.
    pub fn new(replay: &'a Replay) -> Option<Self> {
        Some(Self { replay, scene: replay.scene()? })
    }

    pub fn script(&self) -> String {
        [WIDGETS, SCRIPT].concat()
    }

    /// `ReplayData` of `assets/types.d.ts`.
    pub fn data(&self) -> String {
        let Self { replay, scene } = *self;
        let (puzzle, numbers) = (&scene.puzzle, scene.disk_numbers);
        let board = Board { position: puzzle.start(), names: replay.names(), numbers };
        let pegs = u64::from(puzzle.pegs());
        let routes =
            replay.moves().iter().map(|it| u64::from(it.from.0) * pegs + u64::from(it.to.0));
        let (waste, last, distances) = (replay.waste(), replay.last_frame(), replay.distances());
        let first_waste = waste.as_ref().map(|&(frame, _)| frame);
        let reach = if replay.moves().len() <= ALL_LINES { last } else { NEAR_LINES };
        let near = |frame: usize| frame.saturating_sub(reach)..=last.min(frame + reach);
        let frames = [0, first_waste.unwrap_or(0), last].into_iter().flat_map(near);
        let lines = frames.filter_map(|frame| Some((frame, quoted_line(&replay.line(frame)?))));
        let detours = detours(&distances).filter(|&frame| Some(frame) != first_waste);
        let mark = |frame, title, text| json!({ "frame": frame, "title": title, "message": text });
        let fault_title = if scene.illegal.is_some() { "Illegal" } else { "Unreadable" };
        let fault = replay.fault();
        embedded(&json!({
            "setting": starting_board(&board, puzzle),
            "routes": pack(routes),
            "lines": BTreeMap::from_iter(lines),
            "distances": packed_distances(&distances),
            "detours": Vec::from_iter(detours.take(MAX_DETOURS)),
            "waste": waste.map(|(frame, reason)| mark(frame, "First wasted move", reason)),
            "fault": fault.map(|(frame, it)| mark(frame, fault_title, in_plain_words(&it.cause))),
            "attempt": fault.and_then(|(_, fault)| illegal_move(scene, fault.kind)),
        }))
    }
}

/// JSON that cannot end the `<script>` element that holds it, whatever its strings say.
pub fn embedded(data: &Value) -> String {
    data.to_string().replace('<', "\\u003c")
}

/// `Setting` of `assets/types.d.ts`.
pub fn starting_board(board: &Board, puzzle: &Puzzle) -> Value {
    json!({
        "names": board.names,
        "start": Vec::from_iter(board.position.placement().iter().map(|peg| peg.0)),
        "goal": puzzle.goal().tower_peg().map(|peg| peg.0),
        "numbers": Vec::from_iter((1..=puzzle.disks()).map(|size| board.number(size))),
    })
}

/// How to act out an illegal move. A disk or a peg that the board does not have is left out.
fn illegal_move(scene: &Scene, kind: FaultKind) -> Option<Value> {
    let (made, position, lifts) = (scene.illegal?, &scene.position, kind != FaultKind::WrongDisk);
    let disk = if lifts { position.stack(made.from).next() } else { made.disk };
    let disk = disk.map(Disk::number).filter(|&disk| disk <= position.disks());
    let [from, to] = [made.from, made.to].map(|Peg(peg)| (peg < position.pegs()).then_some(peg));
    Some(json!({ "disk": disk, "from": from, "to": to, "lifts": lifts }))
}

/// The moves left to the goal, as changes from the least of them, since a script's numbers are exact
/// only to 2^53. A fall of n is 2n, a rise is 2n + 1, and an unknown distance is 0.
fn packed_distances(distances: &[Option<u64>]) -> Option<Value> {
    let known = || distances.iter().flatten();
    let floor = *known().min()?;
    if known().max()? - floor >= 1 << 50 {
        return None;
    }
    let mut previous = floor;
    let mut change = |now: u64| {
        let before = std::mem::replace(&mut previous, now);
        2 * now.abs_diff(before) + u64::from(now >= before)
    };
    let changes = Vec::from_iter(distances.iter().map(|it| it.map_or(0, &mut change)));
    Some(json!({ "floor": floor.to_string(), "changes": pack(collapse(&changes)) }))
}

/// The frame of each move that brings the goal no nearer, after one that did.
fn detours(distances: &[Option<u64>]) -> impl Iterator<Item = usize> {
    let starts_one = |&frame: &usize| match distances[frame - 2..=frame] {
        [Some(earlier), Some(before), Some(now)] => earlier > before && now >= before,
        _ => false,
    };
    (2..distances.len()).filter(starts_one)
}

/// Run-length encoding. Each number is doubled; one that repeats has 1 added, and is followed by its count.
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
