//! Derives the faulty programs from a right one, by one edit each.

use super::language::Statement::*;
use super::language::*;

/// The set of all lines, with a bit for each.
pub const ALL_LINES: u64 = u64::MAX;

/// Shows `visit` each faulty program. `miscounts` are the wrong sizes that the first call may get.
/// Without `may_misdirect`, that call keeps its pegs. `lines` are those that may be replaced.
pub fn for_each(
    right: &Program,
    miscounts: &[u32],
    may_misdirect: bool,
    lines: u64,
    mut visit: impl FnMut(&Program),
) {
    let (mut faulty, may_replace) = (right.clone(), |at: usize| lines & (1 << at) != 0);
    let mut edit = |changes: &[(usize, Statement)]| {
        if changes.iter().all(|&(at, statement)| statement != right[at].statement) {
            changes.iter().for_each(|&(at, statement)| faulty[at].statement = statement);
            visit(&faulty);
            changes.iter().for_each(|&(at, _)| faulty[at] = right[at]);
        }
    };
    let start = right.len() - 1;
    let Call(function, disks, pegs) = right[start].statement else { return };
    for &count in miscounts {
        edit(&[(start, Call(function, Number::literal(count.into()), pegs))]);
    }
    let fixed: Vec<_> = function.used(pegs).collect();
    if may_misdirect {
        for pegs in rearranged(function, pegs, &fixed) {
            edit(&[(start, Call(function, disks, pegs))]);
        }
    }

    for at in (0..start).filter(|&at| may_replace(at)) {
        let Define(caller) = right[block_start(right, at, 0)].statement else { continue };
        let parameters: Vec<_> = caller.used(PARAMETERS).collect();
        for statement in replacements(right[at].statement, &parameters, &fixed, disks) {
            edit(&[(at, statement)]);
        }
    }

    let places = |is_wanted: fn(Statement) -> bool| {
        (0..start).filter(move |&at| is_wanted(right[at].statement))
    };
    let Some(print) = places(|it| matches!(it, Print(..))).next_back() else { return };
    for gap in places(|it| it == Nothing) {
        // In a base case the print is one too many, and anywhere else it is out of place.
        if right[gap].depth > right[print].depth {
            edit(&[(gap, right[print].statement)]);
        } else {
            edit(&[(print, Nothing), (gap, right[print].statement)]);
        }
    }

    // Whoever misreads the order of the parameters gets both calls wrong, so that counts too.
    if let [first, second] = places(|it| matches!(it, Call(..))).collect::<Vec<_>>()[..]
        && (may_replace(first) || may_replace(second))
    {
        let seconds = reordered(right[second].statement);
        for one in reordered(right[first].statement) {
            seconds.iter().for_each(|&other| edit(&[(first, one), (second, other)]));
        }
    }
}

/// What a statement may become. It has these `parameters` at hand, and the puzzle's own `fixed`
/// pegs and number of `disks`.
fn replacements(
    statement: Statement,
    parameters: &[Operand],
    fixed: &[Operand],
    disks: Number,
) -> Vec<Statement> {
    // The order of such a pair does not matter.
    let pairs = || routes(parameters).filter(|[one, other]| one < other);
    let mut all = Vec::new();
    match statement {
        Call(function, size, pegs) => {
            let mut sizes = vec![size.plus(-1), size.plus(1)];
            if size.parked != 0 {
                sizes.extend([Number::N.plus(-1), Number::PARKED, Number::CARRIED]);
            }
            let arguments = rearranged(function, pegs, parameters);
            all.push(Nothing);
            all.extend(sizes.into_iter().map(|size| Call(function, size, pegs)));
            all.extend(arguments.into_iter().map(|pegs| Call(function, size, pegs)));
        }
        Print(disk, [from, to]) => {
            let numbers = [disk.plus(-1), disk.plus(1), Number::literal(1), Number::N, disks];
            let half_fixed = fixed.iter().flat_map(|&peg| [[peg, to], [from, peg]]);
            let routes = routes(parameters).chain(half_fixed).chain(routes(fixed));
            all.push(Nothing);
            all.extend(numbers.map(|disk| Print(disk, [from, to])));
            all.extend(routes.map(|route| Print(disk, route)));
        }
        If(Condition::AtMost(_)) => all.extend((-1..=2).map(Condition::AtMost).map(If)),
        If(Condition::Parity(remainder)) => all.push(If(Condition::Parity(1 - remainder))),
        Return => all.push(Nothing),
        Park(_) => all.extend([Split::AllBut(1), Split::AllBut(2), Split::Half].map(Park)),
        Swap(_) => all.extend(pairs().map(Swap).chain([Nothing])),
        MoveBetween(_) => all.extend(pairs().map(MoveBetween).chain([Nothing])),
        Define(_) | If(Condition::Turn(_)) | EachStep | Nothing => {}
    }
    all
}

fn routes(pegs: &[Operand]) -> impl Iterator<Item = [Operand; 2]> {
    pegs.iter().flat_map(move |&from| pegs.iter().map(move |&to| [from, to]))
}

/// The arguments that can be drawn from `pool`. Of the 256 for four pegs, only those that have no
/// peg twice, or differ from the right ones in a single place.
fn rearranged(function: Function, right: Arguments, pool: &[Operand]) -> Vec<Arguments> {
    let mut all = vec![right];
    for &place in function.places() {
        let with = |mut arguments: Arguments, peg| {
            arguments[place] = peg;
            arguments
        };
        all =
            all.iter().flat_map(|&so_far| pool.iter().map(move |&peg| with(so_far, peg))).collect();
    }
    if function == Function::FourPegs {
        let changes = |it: &Arguments| it.iter().zip(&right).filter(|(a, b)| a != b).count();
        all.retain(|arguments| changes(arguments) == 1 || function.gets_distinct(*arguments));
    }
    all
}

/// A call with its own pegs in every order.
fn reordered(call: Statement) -> Vec<Statement> {
    let Call(function, size, pegs) = call else { return Vec::new() };
    let orders = rearranged(function, pegs, &function.used(pegs).collect::<Vec<_>>()).into_iter();
    orders.filter(|&it| function.gets_distinct(it)).map(|pegs| Call(function, size, pegs)).collect()
}
