//! Reads the tests in the jury's input file.

use std::str::FromStr;

use num_traits::Bounded;
use strum::EnumString;

use super::format::take_peg;
use super::words::Words;
use crate::error::Error;
use crate::kernel::{MIN_PEGS, Peg, Position};
use crate::limits::MAX_DISKS_PLAYED;
use crate::remedy::{Message, OptionName, Remedy};
use crate::setup::{PegName, Placement, Setup, Target, whole_number};
use crate::write::Style;

const MAX_WORDS: usize = 1 << 20;
const FIELD_NAMES: &str = "the fields are n, k, labels, from, to, start and goal; a position may \
    have :largest-first or :stacks after it";

/// What a test's input holds, in order, such as `n k start goal`.
#[derive(Clone, Debug)]
pub struct InputFormat(Vec<InputField>);

#[derive(Clone, Copy, Debug, PartialEq, Eq, EnumString)]
#[strum(serialize_all = "kebab-case")]
enum InputField {
    N,
    K,
    /// A name for each peg.
    Labels,
    From,
    To,
    Start(PositionForm),
    Goal(PositionForm),
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, EnumString)]
#[strum(serialize_all = "kebab-case")]
enum PositionForm {
    /// Each disk's peg, smallest disk first, as one word or as one each.
    #[default]
    #[strum(serialize = "")]
    SmallestFirst,
    LargestFirst,
    /// For each peg the number of its disks, and then those, bottom first.
    Stacks,
}

impl FromStr for InputFormat {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let field = |word: &str| match word.split_once(':') {
            Some(("start", form)) => form.parse().ok().map(InputField::Start),
            Some(("goal", form)) => form.parse().ok().map(InputField::Goal),
            _ => word.parse().ok(),
        };
        let invalid = |why: &str| Error::Syntax(why.into());
        let fields: Option<Vec<_>> =
            text.split([' ', ',']).filter(|it| !it.is_empty()).map(field).collect();
        let fields = fields.ok_or(invalid(FIELD_NAMES))?;
        let is_size = |field: &InputField| matches!(field, InputField::N | InputField::K);
        if !fields.contains(&InputField::N) || !fields.is_sorted_by_key(|field| !is_size(field)) {
            return Err(invalid("it needs n, and n and k come first"));
        }
        let is_position =
            |it: &&InputField| matches!(it, InputField::Start(_) | InputField::Goal(_));
        if fields.iter().skip_while(|it| !is_position(it)).any(|&it| it == InputField::Labels) {
            return Err(invalid("the labels come before the positions"));
        }
        Ok(Self(fields))
    }
}

/// The setup of each test: `base`, with what the input gives. Without a format, each is `n` or `n k`.
pub fn setups(
    mut input: Words,
    format: Option<&InputFormat>,
    has_tests: bool,
    base: &Setup,
) -> Result<Vec<Setup>, Message> {
    let mut words = Vec::new();
    while let Some(word) = input.next_long().map_err(|error| error.reason())? {
        if words.len() == MAX_WORDS {
            return Err(format!("it has more than {MAX_WORDS} words").into());
        }
        words.push(String::from_utf8_lossy(word).into_owned());
    }
    let mut rest = &words[..];
    let tests = if has_tests { take_number(&mut rest, "the number of tests")? } else { 1 };
    let usual = [InputField::N, InputField::K];
    let fields = match (format, tests) {
        (_, 0) => return Err("it has no test".into()),
        (Some(InputFormat(fields)), _) => &fields[..],
        (None, _) if rest.len() % tests == 0 && (1..=2).contains(&(rest.len() / tests)) => {
            &usual[..rest.len() / tests]
        }
        (None, _) => {
            let cause = "a test must be `n` or `n k`, as whole numbers, and nothing else";
            return Err(Message::new(cause)
                .remedy(Remedy::give(OptionName::Input).when("for more"))
                .remedy(Remedy::give(OptionName::Tests)));
        }
    };
    let setups =
        (0..tests).map(|_| read_setup(fields, &mut rest, base)).collect::<Result<_, _>>()?;
    match rest.first() {
        Some(word) => Err(format!("it goes on with `{word}` after the last test").into()),
        None => Ok(setups),
    }
}

fn take_word<'a>(rest: &mut &'a [String], what: &str) -> Result<&'a str, String> {
    rest.split_off_first().map(String::as_str).ok_or_else(|| format!("it ends before {what}"))
}

fn take_number<T: FromStr + Bounded>(rest: &mut &[String], what: &str) -> Result<T, String> {
    let word = take_word(rest, what)?;
    whole_number(word).map_err(|_| format!("{what} must be a whole number, and is `{word}`"))
}

fn read_setup(fields: &[InputField], rest: &mut &[String], base: &Setup) -> Result<Setup, String> {
    let mut setup = base.clone();
    for &field in fields {
        match field {
            InputField::N => setup.disks = vec![take_number(rest, "`n`")?],
            InputField::K => setup.pegs = Some(take_number(rest, "`k`")?),
            InputField::Labels => {
                let label = |_| take_word(rest, "the last label").map(String::from);
                setup.labels = labels(&setup).iter().map(label).collect::<Result<_, _>>()?;
            }
            InputField::From => {
                setup.from = Some(PegName::Label(take_word(rest, "`from`")?.into()))
            }
            InputField::To => {
                setup.to = Some(Target::Peg(PegName::Label(take_word(rest, "`to`")?.into())))
            }
            InputField::Start(form) => setup.start = Some(read_position(form, rest, &setup)?),
            InputField::Goal(form) => setup.goal = Some(read_position(form, rest, &setup)?),
        }
    }
    let has_other_pegs = base.pegs.is_some() && base.pegs != setup.pegs;
    if has_other_pegs || base.disks.iter().any(|given| setup.disks != [*given]) {
        let why = "it disagrees with the size that the options give: leave that out of them";
        return Err(why.into());
    }
    Ok(setup)
}

/// The pegs' names, which in a contest are numbers unless it has labels.
fn labels(setup: &Setup) -> Vec<String> {
    match &setup.labels[..] {
        [] => Style::Pairs.default_names(setup.pegs.unwrap_or(MIN_PEGS)),
        labels => labels.to_vec(),
    }
}

fn read_position(
    form: PositionForm,
    rest: &mut &[String],
    setup: &Setup,
) -> Result<Placement, String> {
    let disks = setup.disks[0].min(MAX_DISKS_PLAYED) as usize;
    let labels = labels(setup);
    let position = if form == PositionForm::Stacks {
        let mut stack = || {
            let height: u32 = take_number(rest, "a peg's number of disks")?;
            (0..height).map(|_| take_number(rest, "a disk")).collect()
        };
        Position::from_stacks(&labels.iter().map(|_| stack()).collect::<Result<Vec<_>, String>>()?)
    } else {
        let mut placement: Vec<Peg> = Vec::new();
        while placement.len() < disks {
            let word = take_word(rest, "the end of a position")?;
            let mut letters = word.as_bytes();
            while !letters.is_empty() {
                let unknown = || format!("`{word}` is not among the pegs {}", labels.join(", "));
                placement.push(take_peg(&mut letters, &labels).ok_or_else(unknown)?);
            }
        }
        if form == PositionForm::LargestFirst {
            placement.reverse();
        }
        Position::new(labels.len() as u16, &placement)
    };
    position.map(Placement::Stacks).map_err(|why| why.to_string())
}
