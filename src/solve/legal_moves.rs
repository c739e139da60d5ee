//! The moves that are open in a position.

use crate::{Move, Peg, Position, Rules};

/// Each move that the kernel accepts, with its disk named, and where it leads.
pub(crate) fn legal_moves(
    position: &Position,
    rules: Rules,
) -> impl Iterator<Item = (Move, Position)> {
    let pegs = position.pegs();
    let sources = (0..pegs).map(Peg).filter(|&from| position.stack(from).next().is_some());
    let routes = sources.flat_map(move |from| (0..pegs).map(move |to| Move::new(from, Peg(to))));
    routes.filter(move |step| rules.allows(step.from, step.to, pegs)).filter_map(|step| {
        let mut after = position.clone();
        after.play(step).ok().map(|disk| (step.with_disk(disk), after))
    })
}
