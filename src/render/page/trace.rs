//! The page that steps through a recursion.

use std::fmt::Display;

use askama::Template;
use serde::Serialize;

use super::{Embedded, STYLE, StartingBoard, WIDGETS};
use crate::check::DiskNumbers;
use crate::render::report::counted;
use crate::render::tree::{self, Node};
use crate::setup::Stated;
use crate::solve::Solution;

const SCRIPT: &str = include_str!("assets/trace.js");

#[derive(Template)]
#[template(path = "trace.html", config = "src/render/page/askama.toml")]
struct TracePage<'a> {
    title: String,
    moves: String,
    calls: String,
    is_folded: bool,
    data: Embedded<TraceData<'a>>,
}

#[derive(Serialize)]
struct TraceData<'a> {
    setting: StartingBoard<'a>,
    /// In the order in which they are made.
    calls: Vec<ShownCall>,
}

#[derive(Serialize)]
struct ShownCall {
    depth: usize,
    role: &'static str,
    job: String,
    work: String,
    /// The smallest and the largest.
    disks: (u32, u32),
    from: u16,
    to: u16,
    /// Whether the calls that it makes are left out.
    folded: bool,
}

/// The page for a solution's calls down to `max_depth`, unless their words take over `max_bytes`.
pub fn trace_page(
    stated: &Stated,
    solution: &Solution,
    max_depth: usize,
    max_bytes: usize,
) -> Option<impl Display> {
    let Stated { puzzle, names } = stated;
    let call = |node: Node| ShownCall {
        depth: node.depth,
        role: node.purpose.verb(),
        job: node.job(names),
        work: node.work(),
        disks: node.call.disks().into_inner(),
        from: node.call.source().0,
        to: node.call.target().0,
        folded: node.is_folded(max_depth),
    };
    let (mut calls, mut room) = (Vec::new(), max_bytes);
    for call in tree::walk(solution, max_depth).map(call) {
        room = room.checked_sub(Embedded(&call).to_string().len())?;
        calls.push(call);
    }
    Some(TracePage {
        title: format!("{} on {} pegs", counted(puzzle.disks(), "disk"), puzzle.pegs()),
        moves: counted(solution.total().clone(), "move"),
        calls: counted(calls.len(), "call"),
        is_folded: calls.iter().any(|call| call.folded),
        data: Embedded(TraceData {
            setting: StartingBoard::new(puzzle, names, DiskNumbers::FROM_ONE),
            calls,
        }),
    })
}
