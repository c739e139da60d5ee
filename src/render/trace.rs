//! The recursion behind a solution, within the limits of what can be shown.

use std::fmt::{self, Display};

use askama::Template;
use num_bigint::BigUint;
use num_traits::Zero;
use serde_json::json;

use super::board::{Board, COLUMNS};
use super::colour::Colour;
use super::page::{STYLE, WIDGETS, embedded, starting_board};
use super::report::counted;
use super::tree;
use crate::check::DiskNumbers;
use crate::error::Error;
use crate::kernel::Position;
use crate::remedy::{Message, OptionName, Remedy};
use crate::setup::Stated;
use crate::solve::{Budget, Solution, Strategy, Unsolvable};

/// The most calls in a printed tree.
const MAX_CALLS: usize = 250_000;
/// The most calls on a page.
const MAX_PAGE_CALLS: usize = 25_000;
/// The most bytes that those calls may take, since names and numbers can be long.
const MAX_PAGE_BYTES: usize = 8 << 20;
const SCRIPT: &str = include_str!("page/assets/trace.js");

#[derive(Template)]
#[template(path = "trace.html", config = "src/render/page/askama.toml")]
struct TracePage {
    title: String,
    moves: String,
    calls: String,
    is_folded: bool,
    /// `TraceData` of `page/assets/types.d.ts`.
    data: String,
}

/// The calls that make a solution.
///
/// ```
/// use hanoi_check::render::Trace;
/// use hanoi_check::{Budget, Puzzle, Strategy};
///
/// let trace = Trace::new(Puzzle::classic(1, 3)?.into(), Strategy::default(), Budget::DEFAULT)?;
/// assert_eq!(trace.tree()?.to_string(), "move disk 1 from A to C: move 1\n");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Trace {
    stated: Stated,
    solution: Solution,
    max_depth: usize,
}

impl Trace {
    /// Solves the puzzle.
    ///
    /// # Errors
    ///
    /// As for [`Solution::new`].
    pub fn new(stated: Stated, strategy: Strategy, budget: Budget) -> Result<Self, Unsolvable> {
        let solution = Solution::new(&stated.puzzle, strategy, budget)?;
        Ok(Self { stated, solution, max_depth: usize::MAX })
    }

    /// Folds the calls below this depth. The outermost call has depth 0.
    #[must_use]
    pub fn folded_below(self, max_depth: usize) -> Self {
        Self { max_depth, ..self }
    }

    /// The call tree as text, with `…` after each folded call, unless it has too many calls.
    pub fn tree(&self) -> Result<impl Display, Error> {
        self.refuse_more_calls_than(MAX_CALLS)?;
        Ok(fmt::from_fn(|f| {
            if self.solution.total().is_zero() {
                return writeln!(f, "No calls: the start is the goal.");
            }
            let mut rails = Vec::new();
            for node in tree::walk(&self.solution, self.max_depth, None) {
                if let Some(outer) = node.depth.checked_sub(1) {
                    rails.truncate(outer);
                    write!(f, "{}{}─ ", rails.concat(), if node.is_last { '└' } else { '├' })?;
                    rails.push(if node.is_last { "   " } else { "│  " });
                }
                let fold = if node.is_folded { " …" } else { "" };
                writeln!(f, "{}{fold}", node.describe(&self.stated.names))?;
            }
            Ok(())
        }))
    }

    /// The call stack at a move, counted from 1, and the board after it, if there is such a move.
    pub fn stack(&self, at: &BigUint) -> Result<impl Display, Error> {
        let total = self.solution.total();
        if at.is_zero() || at > total {
            let range = format!("moves count from 1, and the solution has {total}");
            return Err(Error::NotInPuzzle(format!("there is no move {at}: {range}")));
        }
        Ok(fmt::from_fn(move |f| {
            let Stated { puzzle, names } = &self.stated;
            // Indenting the calls would not do for thousands of disks.
            writeln!(f, "depth  call")?;
            for node in tree::walk(&self.solution, self.max_depth, Some(at)) {
                writeln!(f, "{:>5}  {}", node.depth, node.describe(names))?;
            }
            let placement = self.solution.clone().placement_after(puzzle.start().placement(), at);
            let position = Position::new(puzzle.pegs(), &placement).map_err(|_| fmt::Error)?;
            let board = Board { position: &position, names, numbers: DiskNumbers::FROM_ONE };
            let board = Colour::Plain.apply(board.draw(COLUMNS).join("\n"));
            writeln!(f, "\nthe board after that move:\n{board}")
        }))
    }

    /// A self-contained web page that steps through the tree, the stack and the board, unless there
    /// are no calls or too many.
    pub fn page(&self) -> Result<impl Display, Error> {
        if self.solution.total().is_zero() {
            return Err(Error::NotInPuzzle(
                "there are no calls to show: the start is the goal".into(),
            ));
        }
        self.refuse_more_calls_than(MAX_PAGE_CALLS)?;
        let Stated { puzzle, names } = &self.stated;
        let (mut calls, mut bytes, mut is_folded) = (Vec::new(), 0, false);
        for node in tree::walk(&self.solution, self.max_depth, None) {
            let shown = json!({
                "depth": node.depth,
                "role": node.role,
                "job": node.job(names),
                "work": node.work(),
                "disks": node.call.disks().into_inner(),
                "from": node.call.source().0,
                "to": node.call.target().0,
                "folded": node.is_folded,
            });
            (bytes, is_folded) = (bytes + embedded(&shown).len(), is_folded || node.is_folded);
            if bytes > MAX_PAGE_BYTES {
                return Err(over_the_limit(&format!("{} MiB for a page", MAX_PAGE_BYTES >> 20)));
            }
            calls.push(shown);
        }
        let board = Board { position: puzzle.start(), names, numbers: DiskNumbers::FROM_ONE };
        Ok(TracePage {
            title: format!("{} on {} pegs", counted(puzzle.disks(), "disk"), puzzle.pegs()),
            moves: counted(self.solution.total().clone(), "move"),
            calls: counted(calls.len(), "call"),
            is_folded,
            data: embedded(&json!({ "setting": starting_board(&board, puzzle), "calls": calls })),
        })
    }

    fn refuse_more_calls_than(&self, limit: usize) -> Result<(), Error> {
        let extra = tree::walk(&self.solution, self.max_depth, None).nth(limit);
        extra.map_or(Ok(()), |_| Err(over_the_limit(&format!("{limit} calls"))))
    }
}

fn over_the_limit(limit: &str) -> Error {
    let message = Message::new(format!("the tree is over the limit of {limit}"))
        .remedy(Remedy::set(OptionName::Depth, 3).when("to fold it"))
        .suggest(OptionName::At, "to see the stack at one move");
    Error::Limit(message)
}
