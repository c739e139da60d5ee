//! The tree of calls behind a solution, and how each call is described.

use num_bigint::BigUint;

use crate::kernel::Peg;
use crate::solve::{Call, Solution};

/// A call and its place in the tree.
pub struct Node {
    pub call: Call,
    /// What it does for its caller: `park` the smaller disks, `carry` the larger ones, or `restack`
    /// the smaller ones on those. Without a caller it is `move`.
    pub role: &'static str,
    /// How many callers it has.
    pub depth: usize,
    /// Whether it is the last call that its caller makes.
    pub is_last: bool,
    /// Whether it makes calls that the walk leaves out.
    pub is_folded: bool,
    /// The numbers of its first move and its last, from 1.
    first: BigUint,
    last: BigUint,
}

/// The calls down to `max_depth`, in the order in which they are made. With `at`, it is only those
/// that are under way at that move: the call stack.
pub fn walk(
    solution: &Solution,
    max_depth: usize,
    at: Option<&BigUint>,
) -> impl Iterator<Item = Node> {
    let to_visit = move |calls: Vec<Call>, caller: Option<&Node>| {
        let is_wanted = |node: &Node| at.is_none_or(|at| node.first <= *at && *at <= node.last);
        Vec::from_iter(Node::siblings(calls, caller).into_iter().filter(is_wanted).rev())
    };
    let mut pending = to_visit(solution.calls().cloned().collect(), None);
    std::iter::from_fn(move || {
        let mut node = pending.pop()?;
        node.is_folded = node.depth == max_depth && node.call.as_move().is_none();
        if node.depth < max_depth {
            let children = node.call.children().into_iter().filter(|call| call.height() > 0);
            pending.extend(to_visit(children.collect(), Some(&node)));
        }
        Some(node)
    })
}

impl Node {
    fn siblings(calls: Vec<Call>, caller: Option<&Self>) -> Vec<Self> {
        let mut next = caller.map_or_else(|| 1u8.into(), |caller| caller.first.clone());
        let (depth, count) = (caller.map_or(0, |caller| caller.depth + 1), calls.len());
        let node = |(index, call): (usize, Call)| {
            let is_last = index + 1 == count;
            let role = match caller {
                None => "move",
                Some(caller) if caller.call.disks().end() == call.disks().end() => "carry",
                Some(_) if is_last => "restack",
                Some(_) => "park",
            };
            let first = next.clone();
            next += call.moves();
            Self { call, role, depth, is_last, is_folded: false, first, last: &next - 1u8 }
        };
        calls.into_iter().enumerate().map(node).collect()
    }

    /// Such as `park disks 1-2 from A to B via C: 3 moves (1-3), split 1+1`.
    pub fn describe(&self, names: &[String]) -> String {
        format!("{} {}: {}", self.role, self.job(names), self.work())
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
}
