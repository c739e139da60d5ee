//! The two comments that mean something: the header and the total.

use nom::Parser;
use nom::bytes::complete::{is_not, tag, tag_no_case};
use nom::character::complete::{alpha1, digit1, space0, space1, u64 as number};
use nom::combinator::{all_consuming, opt};
use nom::multi::many0;
use nom::sequence::{delimited, preceded, separated_pair};

use super::options::{PuzzleError, Setup, invalid, whole_number};
use super::puzzle::Stated;
use crate::kernel::{Goal, Peg, Position, Rules};

const VERSION: &str = "1";

type Parsed<'a, T> = nom::IResult<&'a str, T, ()>;

/// What a comment says.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Comment {
    /// `# hanoi 1 disks=3 pegs=3 from=A to=C`
    Header(Box<Result<Setup, PuzzleError>>),
    /// `# total moves: 7`
    Total(u64),
}

impl Comment {
    /// Reads a comment, from its `#` to the end of its line. `None` for a mere remark.
    pub fn read(text: &str) -> Option<Self> {
        // In the JSON style the header is a string.
        let text = text.trim_end().trim_end_matches("\",");
        if let Ok((_, total)) = total(text) {
            return Some(Self::Total(total));
        }
        let (fields, version) = version(text).ok()?;
        fields.contains('=').then(|| Self::Header(Box::new(setup(version, fields))))
    }
}

/// `# total moves: 7`, but not `# total moves: many`.
fn total(input: &str) -> Parsed<'_, u64> {
    let caption = (tag("#"), space0, tag_no_case("total moves:"), space0);
    all_consuming(preceded(caption, number)).parse(input)
}

/// `# hanoi 1 `, but not `# hanoi, by me`.
fn version(input: &str) -> Parsed<'_, &str> {
    delimited((tag("#"), space0, tag_no_case("hanoi"), space1), digit1, space1).parse(input)
}

/// `disks=3 to=C`, but not `disks 3`.
fn fields(input: &str) -> Parsed<'_, Vec<(&str, &str)>> {
    let value = opt(is_not(" \t")).map(Option::unwrap_or_default);
    let field = separated_pair(alpha1, (space0, tag("="), opt(tag(" "))), value);
    all_consuming(many0(delimited(space0, field, space0))).parse(input)
}

fn setup(version: &str, text: &str) -> Result<Setup, PuzzleError> {
    if version != VERSION {
        let cause = format!("this program reads version {VERSION} of the header, not {version}");
        return Err(invalid(cause));
    }
    let (_, fields) = fields(text)
        .map_err(|_| invalid("a header lists fields such as disks=3, with spaces between"))?;
    let mut setup = Setup::default();
    for (field, value) in fields {
        let value = value.replace("%20", " ");
        match field.to_lowercase().as_str() {
            "disks" => setup.disks = vec![whole_number(&value)?],
            "pegs" => setup.pegs = Some(whole_number(&value)?),
            "from" => setup.from = Some(value.parse()?),
            "to" => setup.to = Some(value.parse()?),
            "labels" => setup.labels = value.split(',').map(String::from).collect(),
            "start" => setup.start = Some(value.parse()?),
            "goal" => setup.goal = Some(value.parse()?),
            "rules" => setup.rules = Some(value.parse()?),
            _ => return Err(invalid(format!("a header has no field called {field}"))),
        }
    }
    Ok(setup)
}

/// The header that states this puzzle, without a line end.
pub fn header_line(Stated { puzzle, names }: &Stated) -> String {
    let label = |peg: Peg| names[peg.index()].replace(' ', "%20");
    let end = |tower, scattered, position: &Position, by_default| match position.tower_peg() {
        // A peg called "any" has to go by its place.
        Some(peg) if label(peg).eq_ignore_ascii_case("any") => format!("{tower}=@{}", peg.0 + 1),
        Some(peg) => format!("{tower}={}", label(peg)),
        None if position.disks() == 0 => format!("{tower}={}", label(by_default)),
        None => format!("{scattered}={:?}", position.stacks()).replace(' ', ""),
    };
    let (disks, pegs) = (puzzle.disks(), puzzle.pegs());
    let start = end("from", "start", puzzle.start(), Peg(0));
    let goal = match puzzle.goal() {
        Goal::Position(goal) => end("to", "goal", goal, Peg(pegs - 1)),
        Goal::AnyOtherTower => "to=any".into(),
    };
    let mut line = format!("# hanoi {VERSION} disks={disks} pegs={pegs} {start} {goal}");
    if puzzle.rules() != Rules::Classic {
        line += &format!(" rules={}", puzzle.rules().name());
    }
    if names.len() > 26 || !names.iter().zip('A'..).all(|(name, letter)| name.chars().eq([letter]))
    {
        let labels: Vec<_> = (0..pegs).map(Peg).map(label).collect();
        line += &format!(" labels={}", labels.join(","));
    }
    line
}
