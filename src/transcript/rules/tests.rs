//! Every rule's example, among moves in each of a few wordings.

use super::beside_move::{AFTER_RULES, BEFORE_RULES, BeforeFacts};
use super::facts::LineFacts;
use super::line::LINE_RULES;
use super::stated::{stated_size, stated_total, title};
use crate::text::{Dialect, HashSign, Lexer, Phrase, Token};
use crate::transcript::board::is_picture_row;
use crate::transcript::layout::{Found, Layout, Pattern, SlotClass};
use crate::transcript::rule::assert_each_rule_is_needed;

fn layouts() -> [Layout; 4] {
    let layout = |pattern: &str, class, labels: [&str; 3]| {
        let wording = pattern.parse::<Pattern>().unwrap().wording(&Dialect::default(), class);
        Layout { wordings: vec![wording], pegs: labels.map(Into::into).into(), ..Layout::default() }
    };
    [
        layout("{from} -> {to}", SlotClass::Letter, ["a", "b", "c"]),
        layout("{from} -> {to}", SlotClass::Number, ["1", "2", "3"]),
        layout("move disk {disk} from {from} to {to}", SlotClass::Letter, ["a", "b", "c"]),
        layout("[{from}, {to}]", SlotClass::Number, ["1", "2", "3"]),
    ]
}

fn tokens(text: &str) -> (Vec<Token>, Phrase) {
    let raw: Vec<_> = Lexer::new(text.as_bytes(), HashSign::Comment).collect();
    let phrase = Phrase::new(&raw, &Dialect::default());
    (raw, phrase)
}

/// Calls `try_rules` for each layout that finds a move in the example, with the text up to the next.
fn with_each_move(
    example: &str,
    try_rules: impl Fn(&Layout, &[Token], &Found, bool) -> Option<Vec<bool>>,
) -> Vec<Vec<bool>> {
    let (_, phrase) = tokens(example);
    let length = phrase.body().len();
    let try_layout = |layout: &Layout| {
        let found = layout.find(&phrase.tokens, 0..length)?;
        let next = layout.find(&phrase.tokens, found.tokens.end..length);
        let end = next.as_ref().map_or(length, |next| next.tokens.start);
        try_rules(layout, &phrase.tokens[..end], &found, next.is_some())
    };
    layouts().iter().filter_map(try_layout).collect()
}

#[test]
fn each_line_rule_decides_its_example() {
    assert_each_rule_is_needed(LINE_RULES, |example| {
        let (raw, phrase) = tokens(example);
        let mut tries = Vec::new();
        for layout in &layouts() {
            if layout.find(&phrase.tokens, 0..phrase.body().len()).is_some() {
                continue;
            }
            for (shows_board, has_pictures) in [(false, false), (true, false), (false, true)] {
                let is_picture = has_pictures && is_picture_row(example.as_bytes());
                let words = LineFacts::new(layout, phrase.body());
                let line = LineFacts { raw: &raw, shows_board, is_picture, ..words };
                tries.push(LINE_RULES.iter().map(|rule| (rule.applies)(&line)).collect());
            }
        }
        tries
    });
}

#[test]
fn each_rule_before_a_move_decides_its_example() {
    assert_each_rule_is_needed(BEFORE_RULES, |example| {
        with_each_move(example, |layout, line, found, has_next| {
            let text = BeforeFacts::new(layout, line, found, has_next)?;
            Some(BEFORE_RULES.iter().map(|rule| (rule.applies)(&text)).collect())
        })
    });
}

#[test]
fn each_rule_after_a_move_decides_its_example() {
    assert_each_rule_is_needed(AFTER_RULES, |example| {
        with_each_move(example, |layout, line, found, has_next| {
            let after = Some(&line[found.tokens.end..]).filter(|after| !after.is_empty())?;
            let text = LineFacts { has_next, ..LineFacts::new(layout, after) };
            Some(AFTER_RULES.iter().map(|rule| (rule.applies)(&text)).collect())
        })
    });
}

#[test]
fn a_total_says_what_it_counts() {
    for (text, total) in [
        ("That took 1,023 moves", Some(1023)),
        ("3 disks need 7 steps, I think", Some(7)),
        ("Moves: 1'000'000", Some(1_000_000)),
        ("Total: 0", Some(0)),
        ("Moves: 3 / 7", Some(3)),
        ("Moves: 1, 023", Some(23)),
        ("Moves: 1,23", Some(23)),
        ("Moves for n 3", None),
        ("Total: -1", None),
        ("Total disks: 3", None),
        ("Total time: 3", None),
        ("Total: 3 apples", None),
        ("Enter the moves: 3", None),
        ("Room 7: moves", None),
    ] {
        assert_eq!(stated_total(tokens(text).1.body()), total, "{text}");
    }
}

#[test]
fn a_size_is_stated_plainly_or_not_at_all() {
    let stated = |text, names_pegs| {
        stated_size(tokens(text).1.body(), names_pegs).map(|size| (size.disks, size.is_exact))
    };
    for (text, size) in [
        ("Enter the number of disks (1-8): 4", Some((4, true))),
        ("n = 4, so here goes", Some((4, true))),
        ("Towers of Hanoi with 4 disks", Some((4, true))),
        ("Hanoi: move 4 disks", Some((4, true))),
        ("Four disks", Some((4, true))),
        ("4 disks, that is n = 4", Some((4, true))),
        ("Moving 4 disks", Some((4, false))),
        ("Enter 1 to 8 disks", None),
        ("For 1-8 disks", None),
        ("For 1 to 8 disks", None),
        ("First the n-1 disks", None),
        ("At most 8 disks", None),
        ("For 2 disks and 3 disks", None),
        ("Never lift two disks", None),
        ("Four pegs", None),
        ("Number of moves: 7", None),
        ("Number 7 is lucky", None),
        ("x = 7", None),
    ] {
        assert_eq!(stated(text, false), size, "{text}");
    }
    assert_eq!(stated("4 disks, A and C", true), Some((4, false)));
}

#[test]
fn titles_are_alike_but_for_their_numbers() {
    let title = |text| title(tokens(text).1.body());
    assert_eq!(title("One disk"), title("== 2 disks =="));
    assert_ne!(title("Case 1"), title("Test 1"));
    let is_plain = ["Case 1", "n = 3", "Phase 2"].map(|text| title(text).unwrap().is_plain);
    assert_eq!(is_plain, [true, true, false]);
    assert_eq!(["Step 1", "1 2", "Welcome"].map(title), [None, None, None]);
}
