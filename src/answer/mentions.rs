//! Finds anything in a text that looks like a move, to compare it with the answer. It errs towards
//! finding too much, and nothing that it finds is ever played.

use std::collections::BTreeSet;

use super::{Answer, has_any, is_heading, is_one_of, lists};
use crate::text::checksum;
use crate::transcript::LineKind;

/// The number of the label `A`. The other letters follow it.
const FIRST_LETTER: u32 = 1 << 16;
/// Any other word that may be a label has a number from here on.
const FIRST_NAME: u32 = 1 << 31;
/// Words for a peg that stand for whichever peg has that role.
const ROLES: [&str; 7] =
    ["source", "destination", "target", "auxiliary", "spare", "goal", "helper"];
/// Words that may stand between "from" or "to" and the label.
const NOUNS: [&str; 7] = ["the", "peg", "rod", "tower", "pole", "stack", "post"];
/// A quotation is looked for among so many different pairs of moves, which keeps the time linear.
const MOST_COMPARED: usize = 1000;

/// A move, as far as the text gives it. Labels are numbers, so that notations can be compared.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Mention {
    pub disk: Option<u32>,
    pub from: Option<u32>,
    pub to: Option<u32>,
}

impl Mention {
    fn new(disk: Option<u32>, from: u32, to: u32) -> Self {
        Self { disk, from: Some(from), to: Some(to) }
    }

    /// Whether it has no peg, or a word for one, as a sentence about moves may seem to have.
    pub fn is_vague(self) -> bool {
        self.from.max(self.to).is_none_or(|label| label >= FIRST_NAME)
    }
}

/// An answer's moves, to compare others with.
pub struct AnswerMoves {
    moves: Vec<Mention>,
    /// Each move, with the one before it.
    pairs: BTreeSet<(Option<Mention>, Mention)>,
    /// The number of the peg that the letter A stands for.
    first_peg: u32,
}

impl AnswerMoves {
    pub fn with(answer: &Answer) -> Self {
        let moves = of_answer(answer);
        let uses = |peg| moves.iter().any(|it| [it.from, it.to].contains(&Some(peg)));
        let before = [None].into_iter().chain(moves.iter().copied().map(Some));
        let pairs = before.zip(moves.iter().copied()).collect();
        Self { first_peg: u32::from(!uses(0) && (uses(1) || uses(3))), pairs, moves }
    }

    /// Whether these are the same moves, once or several times.
    pub fn is_repeat(&self, others: &[Mention]) -> bool {
        let mut pairs = others.iter().zip(self.moves.iter().cycle());
        others.len().is_multiple_of(self.moves.len()) && pairs.all(|(&a, &b)| self.agree(a, b))
    }

    /// Whether the answer has this move, straight after `before` if that is given.
    pub fn has(&self, before: Option<Mention>, quotation: Mention) -> bool {
        self.pairs.iter().take(MOST_COMPARED).any(|&(own_before, own)| {
            self.agree(quotation, own)
                && before.is_none_or(|before| own_before.is_some_and(|it| self.agree(before, it)))
        })
    }

    /// Whether it leads from the first move's source to the last move's target.
    pub fn is_whole_route(&self, route: Mention) -> bool {
        let (Some(first), Some(last)) = (self.moves.first(), self.moves.last()) else {
            return false;
        };
        self.agree(route, Mention { disk: None, from: first.from, to: last.to })
    }

    /// Whether both may be the same move.
    fn agree(&self, one: Mention, other: Mention) -> bool {
        let place = |it: u32| it.checked_sub(FIRST_LETTER).map_or(it, |it| it + self.first_peg);
        let parts = [one.disk.zip(other.disk), one.from.zip(other.from), one.to.zip(other.to)];
        parts.into_iter().flatten().all(|(one, other)| place(one) == place(other))
    }
}

/// An answer's own moves.
pub fn of_answer(answer: &Answer) -> Vec<Mention> {
    let steps = answer.steps.iter().map(|step| Mention::new(step.disk, step.from, step.to));
    let is_json = answer.text.starts_with('[') && answer.text.contains('{');
    let items = answer.text.split(if is_json { '}' } else { '\n' });
    steps.chain(items.flat_map(|item| in_line(&item.replace('\n', " ")))).collect()
}

/// Whether a line that is no heading moves several disks at once.
pub fn is_plan(line: &str) -> bool {
    !is_heading(line) && LineKind::of(line) == LineKind::Plan
}

/// Whether the line moves one disk or several.
pub fn moves_disks(line: &str) -> bool {
    is_plan(line) || has_move(line)
}

pub fn has_move(line: &str) -> bool {
    !in_line(line).is_empty()
}

/// The moves in a line: tuples, or else routes, or else whatever the transcript reader would see.
pub fn in_line(line: &str) -> Vec<Mention> {
    let line = without_citations(line);
    let lower = line.to_ascii_lowercase();
    let found: Vec<_> = tuples(line, has_any(&lower, &["[]", "peg", "state"])).collect();
    let is_plain_prose = line.is_ascii()
        && !line.contains(|c: char| c.is_ascii_digit() || c == '>')
        && !lower.contains("to")
        && (line.split_whitespace().count() > 4 || !line.contains(char::is_uppercase));
    if !found.is_empty() || is_plain_prose {
        return found;
    }
    if let [from @ b'A'..=b'F', to @ b'A'..=b'F'] = line.trim().as_bytes() {
        let [from, to] = [from, to].map(|letter| FIRST_LETTER + u32::from(letter - b'A'));
        return vec![Mention::new(None, from, to)];
    }
    // "Moves 1 to 3" and "numbered 0 to 2" are no routes.
    let counts = |word| lower.split_once(word).is_some_and(|it| it.1.starts_with(char::is_numeric));
    let is_range = || ["moves ", "steps ", "numbered "].into_iter().any(counts);
    match LineKind::of(line) {
        LineKind::Plan | LineKind::Blank => Vec::new(),
        LineKind::Move { .. } if is_range() && !lower.contains("from") => Vec::new(),
        LineKind::Move { .. } if routes(line).next().is_some() => routes(line).collect(),
        LineKind::Move { pegs, .. } => {
            let by_name = |word: &str| Some(FIRST_NAME | checksum(word.as_bytes()));
            let peg = |word: &str| label(&word.to_uppercase()).unwrap_or_else(|| by_name(word));
            let (from, to) = pegs.split_once(' ').unwrap_or_default();
            let from = if from.is_empty() { None } else { peg(from) };
            // In English, a number straight after "to" would have made a route.
            let is_far = lower.contains(" to ") && to.starts_with(char::is_numeric);
            vec![Mention { disk: None, from, to: if is_far { Some(FIRST_NAME) } else { peg(to) } }]
        }
        LineKind::Row if !line.contains(['[', '=', '^', '+']) => {
            let cells = line.rsplit(|c: char| !c.is_alphanumeric()).filter(|it| !it.is_empty());
            let mut pegs = cells.map(|cell| label(cell).flatten());
            let ends = pegs.next().zip(pegs.next());
            Vec::from_iter(ends.map(|(to, from)| Mention { disk: None, from, to }))
        }
        // "Disk 1 goes back to peg 0", or "Move disk 1 from" and no more.
        LineKind::Row | LineKind::Prose { .. } => {
            routes(line).filter(|it| it.disk.is_some()).collect()
        }
    }
}

/// The line without a closing `[1][5]` straight after a word, as models with a search write.
fn without_citations(line: &str) -> &str {
    let words = line.trim_end().trim_end_matches(|c: char| c.is_ascii_digit() || "[].".contains(c));
    let is_cited = words.ends_with(char::is_lowercase) && line[words.len()..].starts_with('[');
    if is_cited { words } else { line }
}

/// `Some(None)` for a role such as "source", and `None` for a word that is no label.
fn label(word: &str) -> Option<Option<u32>> {
    let place = ["left", "middle", "right"].iter().position(|it| it.eq_ignore_ascii_case(word));
    match word.as_bytes() {
        [letter @ b'A'..=b'Z'] => Some(Some(FIRST_LETTER + u32::from(letter - b'A'))),
        [b'0'..=b'9', ..] => word.parse().ok().map(Some),
        _ if place.is_some() => Some(place.map(|place| FIRST_LETTER + place as u32)),
        _ => is_one_of(word, &ROLES).then_some(None),
    }
}

/// `[1, 0, 2]` and `("A", "C")`, but not the disks on a peg or the arguments of `range(1, 8)`.
fn tuples(line: &str, names_board: bool) -> impl Iterator<Item = Mention> {
    let shows_board =
        names_board || line.find("[[").is_some_and(|at| lists::is_board(&line[at + 1..]));
    line.match_indices(['[', '(']).filter_map(move |(at, bracket)| {
        let rest = &line[at + 1..];
        let inside = &rest[..rest.find([']', ')', '[', '('])?];
        let cells = inside.split(',').take(4).map(|cell| cell.trim_matches([' ', '"', '\'']));
        let cells: Vec<_> = cells.map(|cell| label(cell).flatten()).collect::<Option<_>>()?;
        let name = line[..at].rsplit(|c: char| !c.is_alphanumeric()).next().unwrap_or_default();
        let is_other_call = bracket == "(" && !is_one_of(name, &["", "move"]);
        let is_stack = cells.is_sorted_by(|a, b| a > b)
            && cells.iter().all(|it| (1..FIRST_LETTER).contains(it));
        let are_disks = line[..at].ends_with("disks ") || (is_stack && shows_board);
        match cells[..] {
            _ if is_other_call || are_disks => None,
            [disk, from, to] => Some(Mention::new(Some(disk), from, to)),
            [from, to] => Some(Mention::new(None, from, to)),
            _ => None,
        }
    })
}

/// Each `disk 1 from peg 0 to peg 2`, `disk 1 to C` or `A -> C`.
pub fn routes(line: &str) -> impl Iterator<Item = Mention> {
    let is_arrow = |c: char| matches!(c, '>' | '→' | '⇒' | '⟶' | '➔');
    let mut words = line
        .split(move |c: char| !c.is_alphanumeric() && !is_arrow(c))
        .flat_map(move |word| word.split_inclusive(is_arrow))
        .flat_map(move |word| {
            [word.trim_end_matches(is_arrow), if word.ends_with(is_arrow) { "to" } else { "" }]
        })
        .filter(|word| !word.is_empty() && !is_one_of(word, &NOUNS));
    let (mut route, mut cue, mut last_label) = (Mention::default(), "", None);
    std::iter::from_fn(move || {
        for word in words.by_ref() {
            match label(word) {
                Some(number) if is_one_of(cue, &["disk", "disc"]) => {
                    (route.disk, last_label) = (number, None)
                }
                Some(peg) if is_one_of(cue, &["from"]) => route.from = peg,
                Some(to) if is_one_of(cue, &["to", "onto"]) => {
                    let found = Mention { from: route.from.or(last_label), to, ..route };
                    (route, cue, last_label) = (Mention::default(), word, to);
                    return Some(found);
                }
                Some(peg) => last_label = peg,
                None if is_one_of(word, &["to", "onto"]) => {}
                None => last_label = None,
            }
            cue = word;
        }
        None
    })
}
