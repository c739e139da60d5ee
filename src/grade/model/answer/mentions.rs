//! Finds anything in a text that looks like a move, to compare it with the answer. It errs towards
//! finding too much, and nothing that it finds is ever played.

use super::{Answer, is_heading, lists};
use crate::grade::checksum;
use crate::transcript::Glance;

/// The number of the label `A`. The other letters follow it.
const FIRST_LETTER: u32 = 1 << 16;
/// Any other word that may be a label has a number from here on.
const FIRST_NAME: u32 = 1 << 31;
/// Words for a peg that stand for whichever peg has that role.
const ROLES: [&str; 7] =
    ["source", "destination", "target", "auxiliary", "spare", "goal", "helper"];
/// Words that may stand between "from" or "to" and the label.
const NOUNS: [&str; 7] = ["the", "peg", "rod", "tower", "pole", "stack", "post"];

/// A move, as far as the text gives it. Labels are numbers, so that notations can be compared.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Mention {
    pub disk: Option<u32>,
    pub from: Option<u32>,
    pub to: Option<u32>,
}

impl Mention {
    /// Whether it has no peg, or a word for one, as a sentence about moves may seem to have.
    pub fn is_vague(self) -> bool {
        self.from.max(self.to).is_none_or(|label| label >= FIRST_NAME)
    }

    /// Whether both may be the same move. Peg `A` is peg 0 or peg 1, as `first_peg` says.
    pub fn may_be(self, other: Self, first_peg: u32) -> bool {
        let place = |label: u32| {
            label.checked_sub(FIRST_LETTER).map_or(label, |it| it.wrapping_add(first_peg))
        };
        [(self.disk, other.disk), (self.from, other.from), (self.to, other.to)].into_iter().all(
            |(one, other)| one.zip(other).is_none_or(|(one, other)| place(one) == place(other)),
        )
    }
}

/// An answer's own moves.
pub fn of_answer(answer: &Answer) -> Vec<Mention> {
    let steps = answer.steps.iter().map(|it| Mention {
        disk: it.disk,
        from: Some(it.from),
        to: Some(it.to),
    });
    let is_json = answer.text.starts_with('[') && answer.text.contains('{');
    let items = answer.text.split(if is_json { '}' } else { '\n' });
    steps.chain(items.flat_map(|item| in_line(&item.replace('\n', " ")))).collect()
}

/// Whether a line that is no heading moves several disks at once.
pub fn is_plan(line: &str) -> bool {
    !is_heading(line) && Glance::at(line) == Glance::Plan
}

/// Whether the line moves one disk or several.
pub fn has_any(line: &str) -> bool {
    is_plan(line) || !in_line(line).is_empty()
}

/// The moves in a line: tuples, or else routes, or else whatever the transcript reader would see.
pub fn in_line(line: &str) -> Vec<Mention> {
    let line = without_citations(line);
    let mut found: Vec<_> = tuples(line).collect();
    let lower = line.to_ascii_lowercase();
    let is_plain_prose = line.is_ascii()
        && !line.contains(|c: char| c.is_ascii_digit() || c == '>')
        && !lower.contains("to")
        && (line.split_whitespace().count() > 4 || !line.contains(char::is_uppercase));
    if !found.is_empty() || is_plain_prose {
        return found;
    }
    if let [from @ b'A'..=b'F', to @ b'A'..=b'F'] = line.trim().as_bytes() {
        let [from, to] = [from, to].map(|letter| Some(FIRST_LETTER + u32::from(letter - b'A')));
        return vec![Mention { disk: None, from, to }];
    }
    // "Moves 1 to 3" and "numbered 0 to 2" are no routes.
    let counts =
        |word| lower.split_once(word).is_some_and(|(_, it)| it.starts_with(char::is_numeric));
    match Glance::at(line) {
        Glance::Move { .. }
            if ["moves ", "steps ", "numbered "].into_iter().any(counts)
                && !lower.contains("from") => {}
        Glance::Move { pegs, .. } => {
            found.extend(routes(line));
            if found.is_empty() {
                let name = |word: &str| {
                    label(&word.to_uppercase())
                        .unwrap_or(Some(FIRST_NAME | checksum(word.as_bytes())))
                };
                let (from, to) = pegs.split_once(' ').unwrap_or_default();
                let from = if from.is_empty() { None } else { name(from) };
                // In English, a number straight after "to" would have made a route.
                let is_far = lower.contains(" to ") && to.starts_with(char::is_numeric);
                let to = if is_far { Some(FIRST_NAME) } else { name(to) };
                found.push(Mention { disk: None, from, to });
            }
        }
        Glance::Row if !line.contains(['[', '=', '^', '+']) => {
            let cells = line.split(|c: char| !c.is_alphanumeric()).filter(|it| !it.is_empty());
            let cells: Vec<_> = cells.map(|cell| label(cell).flatten()).collect();
            if let [.., from, to] = cells[..] {
                found.push(Mention { disk: None, from, to });
            }
        }
        Glance::Plan | Glance::Blank => {}
        // "Disk 1 goes back to peg 0", or "Move disk 1 from" and no more.
        Glance::Row | Glance::Prose { .. } => {
            found.extend(routes(line).filter(|route| route.disk.is_some()));
        }
    }
    found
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
        _ => ROLES.iter().any(|role| role.eq_ignore_ascii_case(word)).then_some(None),
    }
}

/// `[1, 0, 2]` and `("A", "C")`, but not the disks on a peg or the arguments of `range(1, 8)`.
fn tuples(line: &str) -> impl Iterator<Item = Mention> {
    let shows_board = line.contains("[]")
        || ["peg", "state"].iter().any(|word| line.to_ascii_lowercase().contains(word))
        || line.find("[[").is_some_and(|at| lists::is_board(&line[at + 1..]));
    line.match_indices(['[', '(']).filter_map(move |(at, bracket)| {
        let rest = &line[at + 1..];
        let inside = &rest[..rest.find([']', ')', '[', '('])?];
        let cells = inside
            .split(',')
            .take(4)
            .map(|cell| label(cell.trim_matches([' ', '"', '\''])).flatten());
        let cells: Vec<_> = cells.collect::<Option<_>>()?;
        let name = line[..at].rsplit(|c: char| !c.is_alphanumeric()).next().unwrap_or_default();
        let is_other_call =
            bracket == "(" && !name.is_empty() && !name.eq_ignore_ascii_case("move");
        let is_stack = cells.is_sorted_by(|a, b| a > b)
            && cells.iter().all(|it| (1..FIRST_LETTER).contains(it));
        match cells[..] {
            _ if is_other_call || line[..at].ends_with("disks ") || (is_stack && shows_board) => {
                None
            }
            [disk, from, to] => Some(Mention { disk: Some(disk), from: Some(from), to: Some(to) }),
            [from, to] => Some(Mention { disk: None, from: Some(from), to: Some(to) }),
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
        .filter(|word| {
            !word.is_empty() && !NOUNS.iter().any(|noun| noun.eq_ignore_ascii_case(word))
        });
    let (mut route, mut cue, mut last_label) = (Mention::default(), "", None);
    std::iter::from_fn(move || {
        for word in words.by_ref() {
            let is =
                |cue: &str, known: &[&str]| known.iter().any(|it| it.eq_ignore_ascii_case(cue));
            match label(word) {
                Some(number) if is(cue, &["disk", "disc"]) => {
                    (route.disk, last_label) = (number, None)
                }
                Some(peg) if is(cue, &["from"]) => route.from = peg,
                Some(to) if is(cue, &["to", "onto"]) => {
                    let found = Mention { from: route.from.or(last_label), to, ..route };
                    (route, cue, last_label) = (Mention::default(), word, to);
                    return Some(found);
                }
                Some(peg) => last_label = peg,
                None if is(word, &["to", "onto"]) => {}
                None => last_label = None,
            }
            cue = word;
        }
        None
    })
}
