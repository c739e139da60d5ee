//! The recursion behind a solution: a walk over its calls, and the tree and the stack as text.

use std::fmt::{self, Write};
use std::iter::successors;

use num_bigint::BigUint;

use crate::kernel::Peg;
use crate::solve::{Call, Solution};

/// What a call does for its caller.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Purpose {
    /// It has no caller.
    Move,
    /// It gets the smaller disks out of the way.
    Park,
    /// It moves the larger ones.
    Carry,
    /// It puts the smaller disks back on them.
    Restack,
}

impl Purpose {
    pub const fn verb(self) -> &'static str {
        match self {
            Self::Move => "move",
            Self::Park => "park",
            Self::Carry => "carry",
            Self::Restack => "restack",
        }
    }
}

/// A call and its place in the tree.
#[derive(Clone, Debug)]
pub struct Node {
    pub call: Call,
    pub purpose: Purpose,
    /// How many callers it has.
    pub depth: usize,
    /// Whether it is the last call that its caller makes.
    pub is_last: bool,
    /// The number of its first move, from 1.
    pub first: BigUint,
    /// The number of its last move.
    pub last: BigUint,
}

impl Node {
    /// The outermost calls: one for a tower, more for scattered disks.
    pub fn roots(solution: &Solution) -> Vec<Self> {
        Self::siblings(solution.calls().cloned().collect(), None)
    }

    /// The calls that this one makes, without those that have no disks.
    pub fn children(&self) -> Vec<Self> {
        let mut calls = self.call.children();
        calls.retain(|call| call.height() > 0);
        Self::siblings(calls, Some(self))
    }

    fn siblings(calls: Vec<Call>, caller: Option<&Self>) -> Vec<Self> {
        let mut next = caller.map_or_else(|| 1u8.into(), |caller| caller.first.clone());
        let (depth, count) = (caller.map_or(0, |caller| caller.depth + 1), calls.len());
        let node = |(index, call): (usize, Call)| {
            let is_last = index + 1 == count;
            let purpose = match caller {
                None => Purpose::Move,
                Some(caller) if caller.call.disks().end() == call.disks().end() => Purpose::Carry,
                Some(_) if is_last => Purpose::Restack,
                Some(_) => Purpose::Park,
            };
            let first = next.clone();
            next += call.moves();
            Self { call, purpose, depth, is_last, first, last: &next - 1u8 }
        };
        calls.into_iter().enumerate().map(node).collect()
    }

    /// Such as `park disks 1-2 from A to B via C: 3 moves (1-3), split 1+1`.
    pub fn describe(&self, names: &[String]) -> String {
        format!("{} {}: {}", self.purpose.verb(), self.job(names), self.work())
    }

    /// Its arguments, such as `disks 1-2 from A to B via C`.
    pub fn job(&self, names: &[String]) -> String {
        let (call, name) = (&self.call, |peg: Peg| names[peg.index()].as_str());
        let disks = match call.disks().into_inner() {
            (only, largest) if only == largest => format!("disk {only}"),
            (smallest, largest) => format!("disks {smallest}-{largest}"),
        };
        let job = format!("{disks} from {} to {}", name(call.source()), name(call.target()));
        if call.as_move().is_some() {
            return job;
        }
        let spares: Vec<_> = call.spares().iter().map(|&peg| name(peg)).collect();
        format!("{job} via {}", spares.join(", "))
    }

    /// Its moves and its split, such as `3 moves (1-3), split 1+1`.
    pub fn work(&self) -> String {
        let Self { call, first, last, .. } = self;
        if call.as_move().is_some() {
            return format!("move {first}");
        }
        let (moves, carried) = (call.moves(), call.split());
        format!("{moves} moves ({first}-{last}), split {}+{carried}", call.height() - carried)
    }

    /// Whether it makes calls that a walk down to `max_depth` leaves out.
    pub fn is_folded(&self, max_depth: usize) -> bool {
        self.depth == max_depth && self.call.as_move().is_none()
    }
}

/// Every call down to `max_depth`, in the order in which they are made.
pub fn walk(solution: &Solution, max_depth: usize) -> impl Iterator<Item = Node> + use<> {
    let mut pending = Node::roots(solution);
    pending.reverse();
    std::iter::from_fn(move || {
        let node = pending.pop()?;
        if node.depth < max_depth {
            pending.extend(node.children().into_iter().rev());
        }
        Some(node)
    })
}

/// The calls under way at move `at`, outermost first. None if there is no such move.
pub fn stack<'a>(solution: &Solution, at: &'a BigUint) -> impl Iterator<Item = Node> + use<'a> {
    let making_it = move |nodes: Vec<Node>| {
        nodes.into_iter().find(|node| node.first <= *at && *at <= node.last)
    };
    successors(making_it(Node::roots(solution)), move |caller| making_it(caller.children()))
}

/// Draws the tree, with `…` after each call that `max_depth` folds.
pub fn write_tree(
    out: &mut impl Write,
    solution: &Solution,
    names: &[String],
    max_depth: usize,
) -> fmt::Result {
    let mut rails = Vec::new();
    for node in walk(solution, max_depth) {
        if let Some(outer) = node.depth.checked_sub(1) {
            let (branch, rail) =
                if node.is_last { ("└─ ", "   ") } else { ("├─ ", "│  ") };
            rails.truncate(outer);
            write!(out, "{}{branch}", rails.concat())?;
            rails.push(rail);
        }
        let fold = if node.is_folded(max_depth) { " …" } else { "" };
        writeln!(out, "{}{fold}", node.describe(names))?;
    }
    Ok(())
}

/// Lists calls under their depths. Indenting them would not do for thousands of disks.
pub fn write_stack(
    out: &mut impl Write,
    mut calls: impl Iterator<Item = Node>,
    names: &[String],
) -> fmt::Result {
    writeln!(out, "depth  call")?;
    calls.try_for_each(|node| writeln!(out, "{:>5}  {}", node.depth, node.describe(names)))
}
