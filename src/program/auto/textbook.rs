//! Compares the pegs in a recursion's calls and moves with those of the textbook's recursions.

use super::code::Replacement;
use super::outline::Call;
use super::recursion::Recursion;

/// The roles that a peg can have. A fourth peg is the second spare.
const SOURCE: usize = 0;
pub const TARGET: usize = 1;
const SPARE: usize = 2;
const SECOND_SPARE: usize = 3;

/// How the names of parameters begin, for each role.
const ROLE_NAMES: [&[&str]; 3] = [
    &["from", "src", "sour", "start", "ori", "ini", "begin"],
    &["to", "dest", "dst", "tar", "end", "goal", "fin"],
    &["aux", "spare", "via", "temp", "tmp", "help", "mid", "using", "other", "inter", "buf"],
];

/// The roles of the pegs that something moves from and to.
type Route = [usize; 2];
pub const TO_SPARE: Route = [SOURCE, SPARE];
const DIRECT: Route = [SOURCE, TARGET];
pub const FROM_SPARE: Route = [SPARE, TARGET];

/// The textbook recursions: the routes of their calls, and of the moves between those.
const TEXTBOOK: [(&[Route], &[Route]); 4] = [
    // Three pegs, and Frame's for four.
    (&[TO_SPARE, FROM_SPARE], &[DIRECT]),
    // The largest disk is moved by a call for one disk.
    (&[TO_SPARE, DIRECT, FROM_SPARE], &[DIRECT]),
    // Four pegs, two disks at a time.
    (&[TO_SPARE, FROM_SPARE], &[[SOURCE, SECOND_SPARE], DIRECT, [SECOND_SPARE, TARGET]]),
    // Adjacent pegs only.
    (&[DIRECT, [TARGET, SOURCE], DIRECT], &[TO_SPARE, FROM_SPARE]),
];

/// One way to give the pegs their roles, and where the function then differs from the textbook.
pub struct Comparison {
    /// For each role, its index in [`Recursion::pegs`].
    pub roles: Vec<usize>,
    pub differences: Vec<Difference>,
}

pub struct Difference {
    /// Which call has other pegs, or `None` for a move.
    pub call: Option<usize>,
    pub route: Route,
    pub replacements: Vec<Replacement>,
}

impl Comparison {
    /// Those with the fewest differences. The names decide between equals, and then the one whose
    /// moves are right comes first. `is_reversed` if moves name their target first.
    pub fn nearest(recursion: &Recursion, is_reversed: bool) -> Vec<Self> {
        let count = recursion.pegs.len();
        let orders = if (3..=4).contains(&count) { count.pow(count as u32) } else { 0 };
        let order = |number: usize| {
            Vec::from_iter((0..count as u32).rev().map(|at| number / count.pow(at) % count))
        };
        let is_possible = |roles: &Vec<usize>| {
            (0..count).all(|peg| roles.contains(&peg))
                && roles[..SPARE].iter().all(|&peg| peg < recursion.peg_parameters.len())
        };
        let orders = (0..orders).map(order).filter(is_possible);
        let mut all = Vec::from_iter(orders.map(|roles| Self::new(recursion, roles, is_reversed)));
        let is_misnamed = |(role, &peg): (usize, &usize)| {
            role_of_name(recursion.pegs[peg]).is_some_and(|named| named != role.min(SPARE))
        };
        let rank = |it: &Self| (it.differences.len(), it.roles.iter().enumerate().any(is_misnamed));
        let best = all.iter().map(rank).min();
        all.retain(|it| Some(rank(it)) == best);
        all.sort_by_key(|it| it.differences.iter().any(|difference| difference.call.is_none()));
        all
    }

    fn new(recursion: &Recursion, roles: Vec<usize>, is_reversed: bool) -> Self {
        let (calls, inner_moves) = (&recursion.calls, recursion.inner_moves());
        let fits = |(call_routes, move_routes): &(&[Route], &[Route])| {
            (call_routes.len(), move_routes.len()) == (calls.len(), inner_moves.len())
                && move_routes.iter().flatten().all(|&role| role < roles.len())
        };
        let usual = TEXTBOOK[usize::from(calls.len() == 3)];
        let (call_routes, move_routes) = TEXTBOOK.into_iter().find(fits).unwrap_or(usual);
        let mut differences = Vec::new();
        for (index, (call, &route)) in calls.iter().zip(call_routes).enumerate() {
            // A lone call may be either of the two.
            if calls.len() > 1 || !rerouted(recursion, call, &roles, FROM_SPARE).is_empty() {
                let replacements = rerouted(recursion, call, &roles, route);
                differences.push(Difference { call: Some(index), route, replacements });
            }
        }
        let moves = if move_routes.len() == 1 { &recursion.moves } else { &inner_moves };
        for ((_, given), &route) in moves.iter().zip(move_routes.iter().cycle()) {
            let wanted = |end: usize| recursion.pegs[roles[route[end ^ usize::from(is_reversed)]]];
            let wrong = (0..2).filter(|&end| given[end].text() != wanted(end));
            let replacements = wrong.map(|end| given[end].replaced_by(wanted(end))).collect();
            differences.push(Difference { call: None, route, replacements });
        }
        differences.retain(|difference| !difference.replacements.is_empty());
        Self { roles, differences }
    }
}

/// The changes that give a call this route. Its spares keep their places if they can.
pub fn rerouted(
    recursion: &Recursion,
    call: &Call,
    roles: &[usize],
    route: Route,
) -> Vec<Replacement> {
    let Recursion { pegs, peg_parameters, .. } = recursion;
    let argument = |place: usize| call.arguments[peg_parameters[place]];
    let given = |place| {
        pegs.iter().position(|&it| it == argument(place).text()).unwrap_or(peg_parameters.len())
    };
    let ends = route.map(|role| roles[role]);
    let mut spares = Vec::from_iter(roles.iter().copied().filter(|peg| !ends.contains(peg)));
    if let [first, second] = spares[..]
        && (given(roles[SPARE]) == second || given(roles[SECOND_SPARE]) == first)
    {
        spares.reverse();
    }
    let wanted = roles.iter().copied().zip(ends.into_iter().chain(spares));
    let wrong = wanted.filter(|&(place, peg)| place < peg_parameters.len() && given(place) != peg);
    wrong.map(|(place, peg)| argument(place).replaced_by(pegs[peg])).collect()
}

/// The role that a peg's name gives it, as `from_rod` and `auxPeg` do.
fn role_of_name(name: &str) -> Option<usize> {
    let name =
        name.replace("To", "_to_").replace("toP", "to_").replace("toR", "to_").to_lowercase();
    let has = |start: &&str| {
        name.split('_').any(|part| part == *start || (start.len() > 2 && part.starts_with(start)))
    };
    let mut roles = (0..ROLE_NAMES.len()).filter(|&role| ROLE_NAMES[role].iter().any(has));
    roles.next().filter(|_| roles.next().is_none())
}

/// The pegs whose parameters are named as the target and as the spare, if both are.
pub fn named_target_and_spare(recursion: &Recursion) -> Option<(usize, usize)> {
    let names = &recursion.pegs[..recursion.peg_parameters.len()];
    let named = |role| names.iter().position(|name| role_of_name(name) == Some(role));
    named(TARGET).zip(named(SPARE))
}
