//! Counts, solutions and distances.
//!
//! Three pegs have closed forms under every rule, and so has a tower on any number of pegs under
//! the classic one. Everything else is searched, within a [`Budget`]. An answer is exact, or says
//! that it is only the best known, or is `None`.

mod call;
mod distance;
mod legal_moves;
mod minimum;
mod proof;
#[cfg(test)]
pub(crate) mod reference;
mod search;
mod shortest;
mod solution;
mod strategy;
#[cfg(test)]
mod tests;
mod three_pegs;
mod tower_cost;
mod trip;

pub use call::Call;
pub use distance::{distance, distances_along};
pub(crate) use legal_moves::legal_moves;
pub use minimum::{Basis, Minimum, formula_minimum, minimum};
pub use proof::{Proof, Unproven, prove};
pub use search::{Budget, Progress};
pub(crate) use shortest::ShortestPaths;
pub use solution::{Solution, Unsolvable};
pub use strategy::Strategy;
