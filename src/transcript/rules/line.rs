//! The rules that skip or refuse a line without a move.

use std::collections::BTreeSet;

use super::facts::Decision::{Refuse, Skip, SkipOutside};
use super::facts::{LineFacts, LineRule};
use super::heuristics::{self, counts_disks, ends_range, is_prompt, prompt_end};
use crate::kernel::MIN_PEGS;
use crate::text::{Kind, Sense, Token, Tokens};
use crate::transcript::board::bracketed_lists;
use crate::transcript::layout::Wording;
use crate::transcript::record::Content;
use crate::transcript::refusal::Malformed::{Incomplete, OtherWording, PegContents};
use crate::transcript::rule::rule;
use crate::transcript::skipped::Reason::*;

/// More dots than this are a divider, and no ellipsis.
const LONGEST_ELLIPSIS: usize = 3;
/// With fewer words, three pegs in a row may be a move and its via.
const WORDS_IN_SENTENCE: usize = 3;
/// A line with this many words is prose. Hardly a wording has as many.
const WORDS_IN_PROSE: usize = 7;

pub static LINE_RULES: &[LineRule] = &[
    // Lines without words.
    rule("ellipsis", "...", SkipOutside(Divider), |line| {
        let is_dots = line.raw.iter().all(|token| token.is_sign(".…⋮"));
        // Some drawings have a dot for each bare pole.
        let are_poles = line.is_picture && line.raw.iter().any(|token| !token.glued);
        line.tokens.is_empty() && is_dots && !are_poles && line.raw.len() <= LONGEST_ELLIPSIS
    }),
    rule("divider", "**********", Skip(Divider), |line| line.tokens.is_empty()),
    rule("picture", "3 | 1", Skip(Drawing), |line| line.is_picture),
    rule("board-caption", "Disk 1 is on C now:", Skip(Board), |line| {
        line.shows_board && !line.has_route() && !heuristics::asks_for_size(line.tokens)
    }),
    rule("board-in-other-style", "([], 'A') ([1], 'B') ([3, 2], 'C')", Skip(Board), |line| {
        !line.layout.is_boards() && lists_each_disk_once(line)
    }),
    rule("number-like-a-peg", "2", SkipOutside(Number), |line| {
        let is_pegs = |number| line.pegs > 0 || line.layout.is_glued_pegs(number);
        line.lone_number().is_some_and(|number| line.is_cut_short || is_pegs(number))
    }),
    rule("lone-number", "99", Skip(Number), |line| line.lone_number().is_some()),
    rule(
        "open-question-for-peg",
        "Enter the source (A-C) and the target (A-C):",
        SkipOutside(Prompt),
        asks_for_peg,
    ),
    // Broken moves.
    rule("glued-pegs", "8. CA", Refuse(OtherWording), |line| match line.tokens {
        [word] => line.layout.is_glued_pegs(word),
        [step, word] if step.kind == Kind::Number && word.kind == Kind::Word => {
            line.layout.is_glued_pegs(word)
        }
        _ => false,
    }),
    rule("cut-short", "A ->", Refuse(Incomplete), |line| {
        let names_one_disk = line.names_disk && !counts_disks(line.tokens);
        line.is_cut_short && (line.pegs > 0 || line.tokens.has_arrow() || names_one_disk)
    }),
    // Lines whose own words say what they are, whatever pegs they name.
    rule("total-for-disks", "Moved 3 disks from A to C in 7 moves", Skip(Total), |line| {
        line.why_no_move.is_some() && line.total.is_some()
    }),
    rule("question", "Enter up to 8 disks:", Skip(Prompt), |line| {
        heuristics::asks_for_size(line.tokens) && line.ends_as_prompt()
    }),
    rule("code", "hanoi(3, A, C, B)", Skip(Code), |line| line.why_no_move == Some(Code)),
    rule("goal", "Goal: C, from A", Skip(Banner), |line| line.why_no_move == Some(Banner)),
    rule("several-disks", "Carrying 2 disks from A to B", Skip(SubGoal), |line| {
        line.why_no_move == Some(SubGoal)
    }),
    rule(
        "prose",
        "Each move takes one disk from one pile to some other pile",
        SkipOutside(Text),
        is_prose,
    ),
    rule("formula", "Cost: O(2^n) -> O(2^3)", SkipOutside(Text), |line| {
        has_power_of_two(line) && !line.names_disk && line.total.is_none()
    }),
    // Moves in another wording.
    rule("peg-contents", "Moving from [3, 2, 1] to []", Refuse(PegContents), |line| {
        heuristics::peg_contents(line.raw).is_some()
    }),
    // Where the boards show every move, a remark about one hides nothing.
    rule("disk-and-peg", "Disk 3 lies on C", Refuse(OtherWording), |line| {
        line.names_disk && line.pegs > usize::from(line.layout.is_boards())
    }),
    rule("task-with-pegs", "Solving Hanoi from A to C", SkipOutside(Banner), |line| {
        let letters = line.layout.find_pegs(line.tokens).map(|at| &line.tokens[at]);
        let letters = BTreeSet::from_iter(letters.filter(|it| it.is_letter()).map(|it| &it.text));
        let lists_pegs = letters.len() >= MIN_PEGS.into() && word_count(line) >= WORDS_IN_SENTENCE;
        let is_whole =
            lists_pegs || line.tokens.says(Sense::TASK | Sense::DISKS | Sense::DONE | Sense::VIA);
        is_whole && line.has_route() && line.total.is_none() && !is_request(line)
    }),
    rule("total", "Total: 7", Skip(Total), |line| line.total.is_some()),
    rule("like-a-move", "Move that disk from here", Refuse(Incomplete), resembles_move),
    // What a program says around its moves.
    rule("prompt", "Height (1-3)", Skip(Prompt), is_request),
    rule("banner", "Towers of Hanoi", Skip(Banner), |line| {
        line.tokens.says(Sense::TASK | Sense::DISKS) && !line.has_route()
    }),
    rule("legend", "Source: A, Destination: C", Skip(Banner), |line| {
        heuristics::is_legend(line.tokens) || heuristics::is_row_of_labels(line.tokens)
    }),
    rule("heading-or-path", "Section A, Group B", SkipOutside(Banner), |line| {
        let is_in_path = |it: &Token| it.glued && it.gap.ends_with(['/', '\\']);
        let has_path = line.tokens.iter().any(|it| it.kind == Kind::Word && is_in_path(it));
        let may_move = line.tokens.says(Sense::MOVE | Sense::DISK) || leads_somewhere(line);
        line.has_route() && (line.tokens.says(Sense::HEADING) || has_path) && !may_move
    }),
    // Whatever is left.
    rule("two-pegs", "then C goes back to A", Refuse(OtherWording), |line| {
        line.has_route() || heuristics::moves_something(line.tokens)
    }),
    rule("half-a-route", "to C", SkipOutside(Text), |line| {
        line.is_cut_short || line.layout.is_half_a_route(line.tokens)
    }),
    rule("text", "Have a nice day", Skip(Text), |_| true),
];

/// What a whole line is. A prompt explains itself, and not what follows it on its line.
pub fn whole_line(line: &LineFacts) -> Option<Content> {
    if let Some(end) = prompt_end(line.tokens)
        && !is_typed_peg(line.tokens, end)
        && !asks_for_peg(line)
    {
        let answer = &line.tokens[end..];
        let is_range =
            answer.len() == 2 && answer[0].follows_opening_bracket() && ends_range(answer, 1);
        let content = LineFacts::new(line.layout, answer).decide(LINE_RULES);
        if !is_range && matches!(content, Some(Content::Malformed(..))) {
            return content;
        }
    }
    line.decide(LINE_RULES)
}

/// A prompt for one peg, and what was typed at it.
fn is_typed_peg(line: &[Token], prompt_end: usize) -> bool {
    let (prompt, answer) = line.split_at(prompt_end);
    let is_one_label = answer.iter().all(Token::is_slot)
        && answer[1..].iter().all(|token| token.glued && token.gap.is_empty());
    let asks_for_peg = prompt.says(Sense::ASK) && prompt.says(Sense::PEG | Sense::LABEL);
    is_one_label && asks_for_peg && !prompt.says(Sense::DISKS)
}

fn leads_somewhere(line: &LineFacts) -> bool {
    line.tokens.has_arrow() || heuristics::has_linked_slots(line.tokens)
}

/// A prompt for a peg that offers several, and has no answer on its line.
fn asks_for_peg(line: &LineFacts) -> bool {
    let is_open = line.ends_as_prompt() && line.raw.last().is_some_and(|last| !last.is_slot());
    let asks = line.tokens.says(Sense::ASK) && line.tokens.says(Sense::SOURCE | Sense::TARGET);
    is_open && asks && line.pegs > 1 && !leads_somewhere(line) && !line.names_disk
}

/// Whether the line has a list for each peg, with no number twice, and nothing that leads anywhere.
fn lists_each_disk_once(line: &LineFacts) -> bool {
    let lists = bracketed_lists(line.raw);
    let mut seen = BTreeSet::new();
    lists.len() >= MIN_PEGS.into()
        && lists.iter().flatten().all(|&disk| seen.insert(disk))
        && !line.tokens.iter().any(|token| token.kind != Kind::Label && heuristics::is_link(token))
        && !line.tokens.says(Sense::MOVE)
}

/// `2^n`
fn has_power_of_two(line: &LineFacts) -> bool {
    line.tokens.windows(2).any(|pair| pair[0].value() == Some(2) && pair[1].gap.starts_with('^'))
}

fn word_count(line: &LineFacts) -> usize {
    line.tokens.iter().filter(|token| token.kind == Kind::Word).count()
}

/// A long sentence that sounds like a move, but does not name two of the pegs: a rule of the game.
fn is_prose(line: &LineFacts) -> bool {
    if word_count(line) < WORDS_IN_PROSE || line.total.is_some() {
        return false;
    }
    // A list's number is no peg.
    let labels =
        line.layout.find_pegs(line.tokens).filter(|&at| at > 0 || !line.tokens.is_number(0));
    let is_placing = line.names_disk && heuristics::moves_something(line.tokens);
    let sounds_like_move =
        line.has_route() || resembles_move(line) || (line.names_disk && line.pegs > 0);
    sounds_like_move && labels.count() < 2 && !is_placing && !has_other_labels(line)
}

/// `from X to Y`, but not `from one peg to another`.
fn has_other_labels(line: &LineFacts) -> bool {
    let is_short =
        |token: &Token| token.kind == Kind::Number || (token.is_letter() && token.capital);
    heuristics::has_linked_slots(line.tokens)
        && line.tokens[1..].iter().filter(|it| is_short(it)).count() > 1
}

fn resembles_move(line: &LineFacts) -> bool {
    let resembles =
        |it: &Wording| it.has_frame_of(line.tokens) || it.shares_most_words_with(line.tokens);
    !line.tokens.says(Sense::DISKS) && line.layout.wordings.iter().any(resembles)
}

fn is_request(line: &LineFacts) -> bool {
    let tokens = line.tokens;
    let has_range = tokens.has(Kind::Word) && (0..tokens.len()).any(|at| ends_range(tokens, at));
    if !is_prompt(tokens) {
        return has_range && line.ends_as_prompt();
    }
    let asks_how_many = tokens.says(Sense::ASK) && tokens.says(Sense::SIZE | Sense::DISKS);
    asks_how_many || has_range || !line.has_route()
}
