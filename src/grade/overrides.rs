//! The settings that one student or one item has instead of everyone's.

use crate::check::Options;
use crate::error::Error;
use crate::remedy::Message;
use crate::remedy::OptionName::{
    self, Disks, Encoding, From, Goal, Ignore, Labels, Pattern, Pegs, Rules, Start, To,
};

/// The settings that state a puzzle.
pub const PUZZLE: [OptionName; 8] = [Disks, Pegs, From, To, Start, Goal, Rules, Labels];
/// The settings that say how to read a transcript.
pub const READING: [OptionName; 3] = [Pattern, Ignore, Encoding];

/// `base`, with each setting for which `value` has a text replaced. The result states a size.
pub fn apply(
    base: &Options,
    value: impl Fn(OptionName) -> Option<String>,
) -> Result<Options, Message> {
    let mut options = base.clone();
    let has = |option| value(option).is_some();
    // A position and a peg are two ways to say one thing, so either replaces both.
    let setup = &mut options.setup;
    if has(From) || has(Start) {
        (setup.from, setup.start) = (None, None);
    }
    if has(To) || has(Goal) {
        (setup.to, setup.goal) = (None, None);
    }
    if has(Start) || has(Goal) {
        setup.disks.clear();
    }
    if has(Pattern) {
        options.reading.patterns.clear();
    }
    let refuse = |why: Error| Message::new(why.to_string());
    for option in PUZZLE.into_iter().chain(READING) {
        let Some(text) = value(option) else { continue };
        let may_be_number = [Disks, Pegs, From, To].contains(&option);
        options.set(option, if may_be_number { whole(&text) } else { &text }).map_err(refuse)?;
    }
    if options.setup.sizes().is_empty() {
        let cause = "the puzzle has no size, since neither `disks` nor `start` is given";
        return Err(super::needs(Disks, cause));
    }
    options.validate().map_err(refuse)?;
    Ok(options)
}

/// Spreadsheets and data frames write 3 as `3.0` or `3,00`.
pub fn whole(text: &str) -> &str {
    match text.rsplit_once(['.', ',']) {
        Some((digits, "0" | "00")) if digits.bytes().all(|byte| byte.is_ascii_digit()) => digits,
        _ => text,
    }
}
