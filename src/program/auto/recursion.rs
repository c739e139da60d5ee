//! Finds a function that solves the puzzle by calling itself, and compares it with the textbook's.

use super::code::{Code, Replacement, Span, is_word};
use super::outline::{Call, Function, Outline, assigned_value};

/// The roles that a peg can have. A fourth peg is the second spare.
pub const SOURCE: usize = 0;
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
pub type Route = [usize; 2];
pub const PARK: Route = [SOURCE, SPARE];
pub const DIRECT: Route = [SOURCE, TARGET];
pub const UNPARK: Route = [SPARE, TARGET];

/// The textbook recursions: the routes of their calls, and of the moves between those.
const TEXTBOOK: [(&[Route], &[Route]); 4] = [
    // Three pegs, and Frame's for four.
    (&[PARK, UNPARK], &[DIRECT]),
    // The largest disk is moved by a call for one disk.
    (&[PARK, DIRECT, UNPARK], &[DIRECT]),
    // Four pegs, two disks at a time.
    (&[PARK, UNPARK], &[[SOURCE, SECOND_SPARE], DIRECT, [SECOND_SPARE, TARGET]]),
    // Adjacent pegs only.
    (&[DIRECT, [TARGET, SOURCE], DIRECT], &[PARK, UNPARK]),
];

pub struct Recursion<'a> {
    pub code: &'a Code,
    pub function: &'a Function,
    /// Its calls of itself. There is at least one.
    pub calls: Vec<Call>,
    /// Which parameter is the number of disks, and which are pegs.
    pub size: usize,
    pub peg_parameters: Vec<usize>,
    /// The pegs as the source spells them. A computed spare comes after the parameters.
    pub pegs: Vec<&'a str>,
    pub moves: Vec<MoveStatement>,
}

/// A statement that names two pegs, and so prints or records a move.
pub struct MoveStatement {
    pub span: Span,
    pegs: [Span; 2],
}

/// One way to give the pegs their roles, and where the function then departs from the textbook.
pub struct Casting {
    /// For each role, its index in [`Recursion::pegs`].
    pub roles: Vec<usize>,
    pub departures: Vec<Departure>,
}

pub struct Departure {
    /// Which call has other pegs, or `None` for a move.
    pub call: Option<usize>,
    pub route: Route,
    pub replacements: Vec<Replacement>,
}

impl<'a> Recursion<'a> {
    /// All the program's recursions, the likeliest to be the outermost first.
    pub fn all(outline: &'a Outline) -> Vec<Self> {
        let mut all =
            Vec::from_iter(outline.functions.iter().filter_map(|it| Self::new(outline, it)));
        all.sort_by_key(|it| std::cmp::Reverse((it.calls.len().min(2), it.pegs.len())));
        all
    }

    fn new(outline: &'a Outline, function: &'a Function) -> Option<Self> {
        let code = &outline.code;
        let names = Vec::from_iter(function.parameters.iter().map(|it| code.at(&it.name)));
        let mut calls =
            if (3..=12).contains(&names.len()) { outline.calls_of(function) } else { return None };
        calls.retain(|call| function.body.contains(&call.span.start));
        let passed =
            |at: usize| calls.iter().map(move |call| &code.text[call.arguments[at].clone()]);
        let is_decreased = |&at: &usize| {
            passed(at)
                .any(|it| it.strip_prefix(names[at]).is_some_and(|it| it.trim().starts_with('-')))
        };
        let is_compared = |&at: &usize| !comparisons(code, &function.body, names[at]).is_empty();
        let size = (0..names.len()).find(is_decreased).or((0..names.len()).find(is_compared));
        let size = size.filter(|_| !calls.is_empty())?;

        // A mistake may leave a peg in its place in every call, and then its neighbours tell.
        let others = Vec::from_iter((0..names.len()).filter(|&at| at != size));
        let is_moved = |&at: &usize| {
            passed(at).any(|it| !it.split(|c| !is_word(c)).any(|word| word == names[at]))
                || others
                    .iter()
                    .any(|&other| other != at && passed(other).any(|it| it == names[at]))
        };
        let (mut pegs, mut rest): (Vec<usize>, Vec<usize>) =
            others.iter().copied().partition(is_moved);
        rest.sort_by_key(|&at| (pegs.iter().map(|peg| peg.abs_diff(at)).min(), at < size));
        pegs.extend(rest.drain(..2usize.saturating_sub(pegs.len())));
        let computed = pegs.iter().flat_map(|&at| passed(at)).find(|it| !names.contains(it));
        let computed = computed.filter(|_| pegs.len() == 2);
        pegs.extend(rest.first().filter(|_| pegs.len() == 2 && computed.is_none()));
        pegs.sort();

        let spelled = Vec::from_iter(pegs.iter().map(|&at| names[at]).chain(computed));
        let as_move = |span: Span| {
            let named = code.words_in(&span).iter().filter(|word| spelled.contains(&code.at(word)));
            let mut pegs: [Span; 2] = Vec::from_iter(named.cloned()).try_into().ok()?;
            if pegs[0].start == span.start && assigned_value(code, pegs[0].end).is_some() {
                return None;
            }
            // As in `target.append(source.pop())`.
            if code.at(&(pegs[1].end..span.end)).contains("pop(") {
                pegs.reverse();
            }
            let start =
                span.start + if code.word_at(span.start) == "return" { "return".len() } else { 0 };
            let span = code.trimmed(start..span.end);
            let has_call = calls.iter().any(|call| span.contains(&call.span.start));
            (!has_call && !code.is_head(&span)).then_some(MoveStatement { span, pegs })
        };
        let moves = code.statements(&function.body).into_iter().filter_map(as_move).collect();
        Some(Self { code, function, calls, size, peg_parameters: pegs, pegs: spelled, moves })
    }

    pub fn size_name(&self) -> &str {
        self.code.at(&self.function.parameters[self.size].name)
    }

    /// The moves that come after its first call of itself, and before the last.
    pub fn inner_moves(&self) -> impl Iterator<Item = &MoveStatement> {
        let between = self.calls[0].span.end..self.calls[self.calls.len() - 1].span.start;
        self.moves.iter().filter(move |it| between.contains(&it.span.start))
    }

    /// The role that a peg's name gives it, as `from_rod` and `auxPeg` do.
    fn named_role(&self, peg: usize) -> Option<usize> {
        let parted = self.pegs[peg]
            .replace("To", "_to_")
            .replace("toP", "to_")
            .replace("toR", "to_")
            .to_lowercase();
        let has = |start: &&str| {
            parted
                .split('_')
                .any(|part| part == *start || (start.len() > 2 && part.starts_with(start)))
        };
        let mut roles = (0..ROLE_NAMES.len()).filter(|&role| ROLE_NAMES[role].iter().any(has));
        roles.next().filter(|_| roles.next().is_none())
    }

    /// The parameters that are named as the target and as the spare, if both are.
    pub fn named_target_and_spare(&self) -> Option<(usize, usize)> {
        let named =
            |role| (0..self.peg_parameters.len()).find(|&peg| self.named_role(peg) == Some(role));
        named(TARGET).zip(named(SPARE))
    }

    /// The castings that are nearest to the textbook. The names decide between equals, and then
    /// the one whose moves are right comes first. `is_reversed` if moves name their target first.
    pub fn castings(&self, is_reversed: bool) -> Vec<Casting> {
        let count = self.pegs.len();
        let orders = if (3..=4).contains(&count) { count.pow(count as u32) } else { 0 };
        let order = |number: usize| {
            Vec::from_iter((0..count as u32).rev().map(|at| number / count.pow(at) % count))
        };
        let is_possible = |roles: &Vec<usize>| {
            (0..count).all(|peg| roles.contains(&peg))
                && roles[..SPARE].iter().all(|&peg| peg < self.peg_parameters.len())
        };
        let cast =
            |roles: Vec<usize>| Casting { departures: self.departures(&roles, is_reversed), roles };
        let mut all = Vec::from_iter((0..orders).map(order).filter(is_possible).map(cast));
        let rank = |it: &Casting| {
            let is_misnamed = |(role, &peg): (usize, &usize)| {
                self.named_role(peg).is_some_and(|named| named != role.min(SPARE))
            };
            (it.departures.len(), it.roles.iter().enumerate().any(is_misnamed))
        };
        let best = all.iter().map(rank).min();
        all.retain(|it| Some(rank(it)) == best);
        all.sort_by_key(|it| it.departures.iter().any(|departure| departure.call.is_none()));
        all
    }

    fn departures(&self, roles: &[usize], is_reversed: bool) -> Vec<Departure> {
        let inner = Vec::from_iter(self.inner_moves());
        let fits = |(calls, moves): &&(&[Route], &[Route])| {
            calls.len() == self.calls.len()
                && moves.len() == inner.len()
                && moves.iter().flatten().all(|&role| role < roles.len())
        };
        let usual = &TEXTBOOK[usize::from(self.calls.len() == 3)];
        let (call_routes, move_routes) = *TEXTBOOK.iter().find(fits).unwrap_or(usual);
        let mut all = Vec::new();
        for (index, (call, &route)) in self.calls.iter().zip(call_routes).enumerate() {
            let replacements = self.rerouted(call, roles, route);
            // A lone call may be either of the two.
            if self.calls.len() > 1 || !self.rerouted(call, roles, UNPARK).is_empty() {
                all.push(Departure { call: Some(index), route, replacements });
            }
        }
        let moves = if move_routes.len() == 1 { self.moves.iter().collect() } else { inner };
        for (statement, &route) in moves.into_iter().zip(move_routes.iter().cycle()) {
            let wanted = |end: usize| self.pegs[roles[route[end ^ usize::from(is_reversed)]]];
            let wrong = (0..2).filter(|&end| self.code.at(&statement.pegs[end]) != wanted(end));
            let replacements =
                wrong.map(|end| (statement.pegs[end].clone(), wanted(end).into())).collect();
            all.push(Departure { call: None, route, replacements });
        }
        all.retain(|departure| !departure.replacements.is_empty());
        all
    }

    /// What gives a call this route. Its spares keep their places if they can.
    pub fn rerouted(&self, call: &Call, roles: &[usize], route: Route) -> Vec<Replacement> {
        let argument = |place: usize| &call.arguments[self.peg_parameters[place]];
        let given = |place: usize| {
            let named = self.pegs.iter().position(|peg| *peg == self.code.at(argument(place)));
            named.unwrap_or(self.peg_parameters.len())
        };
        let mut spares = Vec::from_iter(
            roles.iter().copied().filter(|peg| route.iter().all(|&role| roles[role] != *peg)),
        );
        if spares.len() == 2
            && (given(roles[SPARE]) == spares[1] || given(roles[SECOND_SPARE]) == spares[0])
        {
            spares.reverse();
        }
        let wanted = roles.iter().copied().zip(route.iter().map(|&role| roles[role]).chain(spares));
        let wrong =
            wanted.filter(|&(place, peg)| place < self.peg_parameters.len() && given(place) != peg);
        wrong.map(|(place, peg)| (argument(place).clone(), self.pegs[peg].into())).collect()
    }
}

/// Each comparison of a variable with a number, as its operator and that number.
pub fn comparisons(code: &Code, body: &Span, name: &str) -> Vec<(Span, Span)> {
    let compared = |pair: &[Span]| {
        let operator = code.trimmed(pair[0].end..pair[1].start);
        let is_comparison =
            ["==", "===", "<=", "<", ">", ">=", "!=", "!=="].contains(&code.at(&operator));
        (code.at(&pair[0]) == name && is_comparison && code.at(&pair[1]).parse::<u32>().is_ok())
            .then(|| (operator, pair[1].clone()))
    };
    code.words_in(body).windows(2).filter_map(compared).collect()
}
