//! The rules that skip or refuse a line without a move.

use std::collections::BTreeSet;

use super::clues::{self, counts_disks, ends_range, is_prompt, prompt_end};
use super::facts::LineFacts;
use super::{Decision, Ruling};
use crate::kernel::MIN_PEGS;
use crate::text::{Kind, Sense, Token, Tokens};
use crate::transcript::aside::Scope::{Anywhere, OutsideMoves};
use crate::transcript::aside::{Doubt, Reason};
use crate::transcript::board::bracketed_lists;
use crate::transcript::rule::{self, Rule};

/// More dots than this are a divider, and no ellipsis.
const LONGEST_ELLIPSIS: usize = 3;
/// With fewer words, three pegs in a row may be a move and its via.
const WORDS_IN_SENTENCE: usize = 3;
/// A line with this many words is prose. Hardly a wording has as many.
const WORDS_IN_PROSE: usize = 7;

pub type LineRule = Rule<fn(&LineFacts) -> bool, Ruling>;

pub static LINE_RULES: &[LineRule] = &[
    // Lines without words.
    Rule {
        name: "ellipsis",
        example: "...",
        applies: |line| {
            let is_dots = line.raw.iter().all(|token| token.is_sign(".…⋮"));
            // Some drawings have a dot for each bare pole.
            let are_poles = line.is_picture && line.raw.iter().any(|token| !token.glued);
            line.tokens.is_empty() && is_dots && !are_poles && line.raw.len() <= LONGEST_ELLIPSIS
        },
        outcome: Ruling::Skip(Reason::Divider, OutsideMoves),
    },
    Rule {
        name: "divider",
        example: "**********",
        applies: |line| line.tokens.is_empty(),
        outcome: Ruling::Skip(Reason::Divider, Anywhere),
    },
    Rule {
        name: "picture",
        example: "3 | 1",
        applies: |line| line.is_picture,
        outcome: Ruling::Skip(Reason::Drawing, Anywhere),
    },
    Rule {
        name: "board-caption",
        example: "Disk 1 is on C now:",
        applies: |line| line.shows_board && !line.has_route() && !clues::asks_for_size(line.tokens),
        outcome: Ruling::Skip(Reason::Board, Anywhere),
    },
    Rule {
        name: "board-in-other-style",
        example: "([], 'A') ([1], 'B') ([3, 2], 'C')",
        applies: |line| !line.layout.is_boards() && lists_each_disk_once(line),
        outcome: Ruling::Skip(Reason::Board, Anywhere),
    },
    Rule {
        name: "number-like-a-peg",
        example: "2",
        applies: |line| {
            let is_pegs = |number| line.pegs > 0 || line.layout.pegs.are_glued_in(number);
            line.lone_number().is_some_and(|number| line.is_cut_short || is_pegs(number))
        },
        outcome: Ruling::Skip(Reason::Number, OutsideMoves),
    },
    Rule {
        name: "lone-number",
        example: "99",
        applies: |line| line.lone_number().is_some(),
        outcome: Ruling::Skip(Reason::Number, Anywhere),
    },
    Rule {
        name: "open-question-for-peg",
        example: "Enter the source (A-C) and the target (A-C):",
        applies: asks_for_peg,
        outcome: Ruling::Skip(Reason::Prompt, OutsideMoves),
    },
    // Broken moves.
    Rule {
        name: "glued-pegs",
        example: "8. CA",
        applies: |line| match line.tokens {
            [word] => line.layout.pegs.are_glued_in(word),
            [step, word] if step.kind == Kind::Number && word.kind == Kind::Word => {
                line.layout.pegs.are_glued_in(word)
            }
            _ => false,
        },
        outcome: Ruling::Refuse(Doubt::OtherWording),
    },
    Rule {
        name: "cut-short",
        example: "A ->",
        applies: |line| {
            let names_one_disk = line.names_disk && !counts_disks(line.tokens);
            let has_arrow = line.tokens.iter().any(Token::is_arrow);
            line.is_cut_short && (line.pegs > 0 || has_arrow || names_one_disk)
        },
        outcome: Ruling::Refuse(Doubt::Alike),
    },
    // Lines whose own words say what they are, whatever pegs they name.
    Rule {
        name: "total-for-disks",
        example: "Moved 3 disks from A to C in 7 moves",
        applies: |line| line.explanation.is_some() && line.total.is_some(),
        outcome: Ruling::Skip(Reason::Total, Anywhere),
    },
    Rule {
        name: "question",
        example: "Enter up to 8 disks:",
        applies: |line| clues::asks_for_size(line.tokens) && line.ends_as_prompt(),
        outcome: Ruling::Skip(Reason::Prompt, Anywhere),
    },
    Rule {
        name: "code",
        example: "hanoi(3, A, C, B)",
        applies: |line| line.explanation == Some(Reason::Code),
        outcome: Ruling::Skip(Reason::Code, Anywhere),
    },
    Rule {
        name: "goal",
        example: "Goal: C, from A",
        applies: |line| line.explanation == Some(Reason::Banner),
        outcome: Ruling::Skip(Reason::Banner, Anywhere),
    },
    Rule {
        name: "several-disks",
        example: "Carrying 2 disks from A to B",
        applies: |line| line.explanation == Some(Reason::SubGoal),
        outcome: Ruling::Skip(Reason::SubGoal, Anywhere),
    },
    Rule {
        name: "prose",
        example: "Each move takes one disk from one pile to some other pile",
        applies: is_prose,
        outcome: Ruling::Skip(Reason::Text, OutsideMoves),
    },
    Rule {
        name: "formula",
        example: "Cost: O(2^n) -> O(2^3)",
        applies: |line| has_power_of_two(line) && !line.names_disk && line.total.is_none(),
        outcome: Ruling::Skip(Reason::Text, OutsideMoves),
    },
    // Moves in another wording.
    Rule {
        name: "peg-contents",
        example: "Moving from [3, 2, 1] to []",
        applies: |line| clues::peg_contents(line.raw).is_some(),
        outcome: Ruling::Refuse(Doubt::PegContents),
    },
    Rule {
        name: "disk-and-peg",
        example: "Disk 3 lies on C",
        // Where the boards show every move, a remark about one hides nothing.
        applies: |line| line.names_disk && line.pegs > usize::from(line.layout.is_boards()),
        outcome: Ruling::Refuse(Doubt::OtherWording),
    },
    Rule {
        name: "task-with-pegs",
        example: "Solving Hanoi from A to C",
        applies: |line| {
            let letters = line.layout.pegs.places(line.tokens).map(|at| &line.tokens[at]);
            let letters =
                BTreeSet::from_iter(letters.filter(|it| it.is_letter()).map(|it| &it.text));
            let lists_pegs =
                letters.len() >= MIN_PEGS.into() && word_count(line) >= WORDS_IN_SENTENCE;
            let is_whole = lists_pegs
                || line.tokens.says(Sense::TASK | Sense::DISKS | Sense::DONE | Sense::VIA);
            is_whole && line.has_route() && line.total.is_none() && !is_request(line)
        },
        outcome: Ruling::Skip(Reason::Banner, OutsideMoves),
    },
    Rule {
        name: "total",
        example: "Total: 7",
        applies: |line| line.total.is_some(),
        outcome: Ruling::Skip(Reason::Total, Anywhere),
    },
    Rule {
        name: "like-a-move",
        example: "Move that disk from here",
        applies: resembles_move,
        outcome: Ruling::Refuse(Doubt::Alike),
    },
    // What a program says round its moves.
    Rule {
        name: "prompt",
        example: "Height (1-3)",
        applies: is_request,
        outcome: Ruling::Skip(Reason::Prompt, Anywhere),
    },
    Rule {
        name: "banner",
        example: "Towers of Hanoi",
        applies: |line| line.tokens.says(Sense::TASK | Sense::DISKS) && !line.has_route(),
        outcome: Ruling::Skip(Reason::Banner, Anywhere),
    },
    Rule {
        name: "legend",
        example: "Source: A, Destination: C",
        applies: |line| clues::is_legend(line.tokens) || clues::is_row_of_labels(line.tokens),
        outcome: Ruling::Skip(Reason::Banner, Anywhere),
    },
    Rule {
        name: "heading-or-path",
        example: "Section A, Group B",
        applies: |line| {
            let is_in_path = |it: &Token| it.glued && it.gap.ends_with(['/', '\\']);
            let has_path = line.tokens.iter().any(|it| it.kind == Kind::Word && is_in_path(it));
            let may_move = line.tokens.says(Sense::MOVE | Sense::DISK) || leads_somewhere(line);
            line.has_route() && (line.tokens.says(Sense::HEADING) || has_path) && !may_move
        },
        outcome: Ruling::Skip(Reason::Banner, OutsideMoves),
    },
    // Whatever is left.
    Rule {
        name: "two-pegs",
        example: "then C goes back to A",
        applies: |line| line.has_route() || clues::moves_something(line.tokens),
        outcome: Ruling::Refuse(Doubt::OtherWording),
    },
    Rule {
        name: "half-a-route",
        example: "to C",
        applies: |line| {
            let pegs = &line.layout.pegs;
            line.is_cut_short
                || pegs.make_half_a_route(line.tokens)
                || pegs.touch_arrow(line.tokens)
        },
        outcome: Ruling::Skip(Reason::Text, OutsideMoves),
    },
    Rule {
        name: "text",
        example: "Have a nice day",
        applies: |_| true,
        outcome: Ruling::Skip(Reason::Text, Anywhere),
    },
];

/// What a whole line is. A prompt explains itself, and not what follows it on its line.
pub fn whole_line(line: &LineFacts) -> Decision {
    if let Some(end) = prompt_end(line.tokens)
        && !is_typed_peg(line)
        && !asks_for_peg(line)
    {
        let answer = &line.tokens[end..];
        let is_range =
            answer.len() == 2 && answer[0].follows_opening_bracket() && ends_range(answer, 1);
        let decision = decide(&LineFacts::new(line.layout, answer));
        if !is_range && matches!(decision, Decision::Refuse(..)) {
            return decision;
        }
    }
    decide(line)
}

/// What the first rule that applies makes of some words.
pub fn decide(line: &LineFacts) -> Decision {
    let Some(rule) = rule::first(LINE_RULES, |applies| applies(line)) else {
        return Decision::KeepMove;
    };
    match rule.outcome {
        Ruling::KeepMove => Decision::KeepMove,
        Ruling::Skip(reason, scope) => Decision::Skip(line.aside(rule.name, reason, scope)),
        Ruling::Refuse(doubt) => Decision::Refuse(doubt, rule.name),
    }
}

/// A prompt for one peg, and what was typed at it.
fn is_typed_peg(line: &LineFacts) -> bool {
    let Some(end) = prompt_end(line.tokens) else { return false };
    let (prompt, answer) = line.tokens.split_at(end);
    let is_one_label = answer.iter().all(Token::is_slot)
        && answer[1..].iter().all(|token| token.glued && token.gap.is_empty());
    is_one_label
        && prompt.says(Sense::ASK)
        && prompt.says(Sense::PEG | Sense::LABEL)
        && !prompt.says(Sense::DISKS)
}

fn leads_somewhere(line: &LineFacts) -> bool {
    line.tokens.iter().any(Token::is_arrow) || clues::has_linked_slots(line.tokens)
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
        && !line.tokens.iter().any(|token| token.kind != Kind::Label && clues::is_link(token))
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
        line.layout.pegs.places(line.tokens).filter(|&at| at > 0 || !line.tokens.is_number(0));
    let is_placing = line.names_disk && clues::moves_something(line.tokens);
    let sounds_like_move =
        line.has_route() || resembles_move(line) || (line.names_disk && line.pegs > 0);
    sounds_like_move && labels.count() < 2 && !is_placing && !has_other_labels(line)
}

/// `from X to Y`, but not `from one peg to another`.
fn has_other_labels(line: &LineFacts) -> bool {
    let is_short =
        |token: &Token| token.kind == Kind::Number || (token.is_letter() && token.capital);
    clues::has_linked_slots(line.tokens)
        && line.tokens[1..].iter().filter(|it| is_short(it)).count() > 1
}

fn resembles_move(line: &LineFacts) -> bool {
    if line.tokens.says(Sense::DISKS) {
        return false;
    }
    let mut shapes = line.layout.shapes().iter();
    shapes.any(|shape| shape.has_frame_of(line.tokens) || shape.shares_most_words_with(line.tokens))
}

fn is_request(line: &LineFacts) -> bool {
    let tokens = line.tokens;
    if tokens.says(Sense::ASK) && tokens.says(Sense::SIZE | Sense::DISKS) {
        return true;
    }
    let has_words = tokens.iter().any(|token| token.kind == Kind::Word);
    let has_range = has_words && (0..tokens.len()).any(|at| ends_range(tokens, at));
    if is_prompt(tokens) {
        !line.has_route() || has_range
    } else {
        has_range && line.ends_as_prompt()
    }
}
