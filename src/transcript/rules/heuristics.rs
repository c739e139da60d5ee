//! Heuristics that recognise prompts, banners, code and routes by their words.

use std::ops::Range;

use crate::text::lexicon::{PRONOUN, SIZE_LETTER};
use crate::text::{Kind, PROMPT_SIGNS, Sense, Token, Tokens};
use crate::transcript::board::bracketed_lists;
use crate::transcript::skipped::Reason;

/// A call starts within this many tokens of its line's start.
const CALL_REACH: usize = 8;
/// A move has at most a disk and two pegs, so a call with this many commas is something else.
const COMMAS_IN_CALL: usize = 3;
/// `Goal:` stands within this many words of its line's start.
const GOAL_REACH: usize = 3;
/// `to` stands within this many words of the peg after `from`.
const LINK_REACH: usize = 3;

/// Why text that may name pegs is certainly not a move.
pub fn why_no_move(line: &[Token]) -> Option<Reason> {
    if is_code(line) {
        Some(Reason::Code)
    } else if states_goal(line) {
        Some(Reason::Banner)
    } else if counts_disks(line) {
        Some(Reason::SubGoal)
    } else {
        None
    }
}

/// Whether the text has a prompt's words.
pub fn is_prompt(line: &[Token]) -> bool {
    line.says(Sense::ASK | Sense::SIZE)
}

/// Whether it asks for the number of disks, as a program does before each run.
pub fn asks_for_size(line: &[Token]) -> bool {
    line.says(Sense::ASK) && line.says(Sense::SIZE | Sense::DISKS | Sense::DISK)
}

/// The first token after a prompt, if the line starts with one and goes on.
pub fn prompt_end(line: &[Token]) -> Option<usize> {
    let end = (1..line.len()).find(|&at| line[at].gap.contains(PROMPT_SIGNS))?;
    // The `n=` of a traced call is no prompt.
    if is_prompt(&line[..end]) && !line[end].gap.contains('=') { Some(end) } else { None }
}

/// Whether `line[at]` ends a range of numbers: `1-8`, `1 ~ 8`, `1..8`.
pub fn ends_range(line: &[Token], at: usize) -> bool {
    let is_rising = |low| line[at].value().is_some_and(|high| low < high);
    line[..at].last().and_then(Token::value).is_some_and(is_rising)
        && matches!(&*line[at].gap, "-" | "~" | ".." | "...")
}

/// `print(a, c)`, `hanoi(3)`, or a call with more arguments than a move has parts.
fn is_code(line: &[Token]) -> bool {
    let is_call = |at: usize| {
        let arguments = line[at + 1..].iter().take_while(|token| !token.gap.contains(')'));
        let commas = || arguments.filter(|token| token.gap.contains(',')).count();
        let has_many_arguments = || commas() >= COMMAS_IN_CALL && !has_cued_route(line);
        line.means(at, Sense::CALLED) && (line.means(at, Sense::TASK) || has_many_arguments())
    };
    let has_code_signs = || line.iter().any(|token| token.gap.contains(['(', '<', ';', '{']));
    (line.says(Sense::CODE) && has_code_signs()) || (0..line.len().min(CALL_REACH)).any(is_call)
}

/// `shift(1,from,a,to,c)` is a move, though it has many arguments. A call with a via is not.
fn has_cued_route(line: &[Token]) -> bool {
    let is_argument = |token: &Token, sense| token.means(sense) && token.gap == ",";
    line.iter().any(|token| is_argument(token, Sense::FROM))
        && line.iter().any(|token| token.kind == Kind::Word && is_argument(token, Sense::TO))
        && !line.says(Sense::VIA | Sense::SPARE)
}

/// `Goal: A -> C`.
fn states_goal(line: &[Token]) -> bool {
    let words = line.iter().take_while(|token| token.kind == Kind::Word).count();
    let is_goal = |at| line.means(at, Sense::GOAL) && line.at(at + 1, |it| it.gap.contains(':'));
    (0..=words).take(GOAL_REACH).any(is_goal)
}

/// Whether the text speaks of several disks before it names a peg.
pub fn counts_disks(line: &[Token]) -> bool {
    let starts_route = |token: &Token| {
        let is_variable = token.text == PRONOUN || token.text == SIZE_LETTER;
        token.is_arrow() || (token.is_letter() && token.capital && !is_variable)
    };
    let mut before_route = (0..line.len()).take_while(|&at| !starts_route(&line[at]));
    before_route.any(|at| {
        let is_all = line.means(at, Sense::DISKS) && line.follows(at, Sense::TASK);
        // `the tower from`, `a stack of`, but not `from tower`.
        let is_tower = line.means(at, Sense::HEAP)
            && !line.follows(at, Sense::FROM | Sense::TO)
            && line.means(at + 1, Sense::FROM | Sense::SIZE | Sense::OF);
        is_all || is_tower || is_quantity_of_disks(line, at) || is_range_of_disks(line, at)
    })
}

/// `3 disks`, `3个盘子`, but not `step 3 disks`.
pub fn is_quantity_of_disks(line: &[Token], at: usize) -> bool {
    // `円盤3枚`: the counter makes it a quantity, even after its noun.
    if line.follows(at, Sense::DISK) && line.means(at + 1, Sense::COUNTER) {
        return line[at].value().is_some_and(|disks| disks > 1);
    }
    if !line.is_number(at) || line.follows(at, Sense::NTH | Sense::DISK | Sense::STEP | Sense::OF) {
        return false;
    }
    let has_plural = line.at(at + 1, |noun| noun.means(Sense::DISKS) && noun.gap.is_empty());
    let has_counter = line.means(at + 1, Sense::COUNTER)
        && (line.means(at + 2, Sense::DISK) || line.means(at + 3, Sense::DISK));
    has_plural || has_counter
}

/// `disks 1-3 from`, `disks 1 to 3 from`
fn is_range_of_disks(line: &[Token], at: usize) -> bool {
    if !line.means(at, Sense::DISKS) || !line.is_number(at + 1) {
        return false;
    }
    let has_end = line.is_number(at + 2)
        || (line.means(at + 2, Sense::TO | Sense::VIA) && line.is_number(at + 3));
    has_end && line[at + 2..].says(Sense::FROM)
}

/// `disk 2`, `2nd disk`, `2号盘`.
pub fn names_disk(line: &[Token]) -> bool {
    (0..line.len()).any(|at| {
        let is_noun = line.means(at, Sense::DISK);
        let is_plural_slip =
            line.means(at, Sense::DISKS) && line.at(at + 1, |next| next.gap.is_empty());
        ((is_noun || is_plural_slip) && line.is_number(at + 1))
            || (is_noun && line.follows(at, Sense::NTH_AFTER | Sense::COUNTER))
    })
}

/// The line without the nouns in `peg A` and `to tower 3`.
pub fn without_peg_nouns(line: &[Token]) -> Vec<&Token> {
    line.iter().filter(|token| !token.means(Sense::PEG)).collect()
}

/// `move it to B`, but not `the tower has moved to B`.
pub fn moves_something(line: &[Token]) -> bool {
    let is_target = |[to, peg]: &[&Token; 2]| {
        to.is_word(Sense::TO) && peg.is_slot() && !peg.means(Sense::ARTICLE)
    };
    line.says(Sense::MOVE)
        && !line.says(Sense::HEAP)
        && without_peg_nouns(line).array_windows().any(is_target)
}

/// `Source: A, Destination: C`
pub fn is_legend(line: &[Token]) -> bool {
    let roles = Sense::SOURCE | Sense::SPARE | Sense::TARGET | Sense::VIA | Sense::FROM | Sense::TO;
    let is_entry = |entry: &[&Token]| match entry {
        [role, peg] => {
            role.means(roles) && peg.is_slot() && matches!(peg.separator().next(), Some(':' | '='))
        }
        _ => false,
    };
    let mut words = without_peg_nouns(line);
    words.retain(|word| !word.means(Sense::STEPS));
    // `from: A, to: C` alone is a move.
    let fewest_entries = if line.says(Sense::FROM | Sense::TO) { 3 } else { 2 };
    words.len() / 2 >= fewest_entries && words.chunks(2).all(is_entry)
}

/// `A B C` under a drawing, or `Pegs: A, B, C`.
pub fn is_row_of_labels(line: &[Token]) -> bool {
    let mut labels = without_peg_nouns(line);
    labels.retain(|word| !word.means(Sense::STEPS));
    labels.len() > 2
        && labels.iter().all(|label| label.kind == Kind::Label)
        && labels.is_sorted_by(|one, next| !one.is_letter() || one.text < next.text)
}

/// Whether the line leads from one thing to another, whatever the labels: `X -> Y`, `2 to 3`, `2 3`.
pub fn has_route(line: &[Token]) -> bool {
    let has_pair = || line.array_windows().any(|[one, next]| are_alike(one, next));
    let is_bare = is_bare_move(line) && !line.says(Sense::SIZE) && has_pair();
    let is_numbered =
        names_disk(line) && line.iter().filter(|token| token.kind == Kind::Number).count() > 2;
    is_bare || is_numbered || has_linked_slots(line) || says_from_and_to(line)
}

/// Whether it is only slots, and no more than a step, a disk and two pegs.
pub fn is_bare_move(line: &[Token]) -> bool {
    line.len() <= 4 && line.iter().all(Token::is_slot)
}

/// `X -> Y`, `peg 2 to peg 3`
pub fn has_linked_slots(line: &[Token]) -> bool {
    let is_route = |[from, link, to]: &[&Token; 3]| is_link(link) && are_alike(from, to);
    line.iter().any(is_link) && without_peg_nouns(line).array_windows().any(is_route)
}

/// `move it from here to there`
fn says_from_and_to(line: &[Token]) -> bool {
    if !line.says(Sense::MOVE | Sense::DISK) {
        return false;
    }
    let words = without_peg_nouns(line);
    (0..words.len()).any(|at| {
        let mut after_peg = words.iter().skip(at + 2).take(LINK_REACH);
        words[at].means(Sense::FROM) && after_peg.any(|word| is_link(word))
    })
}

/// Whether it leads from one peg to the next.
pub fn is_link(token: &Token) -> bool {
    token.is_arrow() || token.means(Sense::TO | Sense::FROM_AFTER)
}

/// The bytes of `[3, 2, 1] to []`, if a line has no other lists. It takes a pile and an empty peg,
/// as in a first move: `[1]` may be a name, and `[2, 1] to [3]` a disk and two names.
pub fn peg_contents(raw: &[Token]) -> Option<Range<usize>> {
    let joins_lists = |it: &[Token]| it[0].is_sign("]") && is_link(&it[1]) && it[2].is_sign("[");
    let link = raw.windows(3).position(joins_lists)? + 1;
    let (before, after) = raw.split_at(link);
    let (from, to) = (bracketed_lists(before), bracketed_lists(after));
    let ([from], [to]) = (&from[..], &to[..]) else { return None };
    let opening = before.iter().rfind(|token| token.is_sign("["))?;
    let closing = after.iter().find(|token| token.is_sign("]"))?;
    let shows_pile = matches!((from.len(), to.len()), (2.., 0) | (0, 2..));
    shows_pile.then_some(opening.span.start..closing.span.end)
}

fn are_alike(one: &Token, other: &Token) -> bool {
    one.is_slot() && one.kind == other.kind && one.is_letter() == other.is_letter()
}
