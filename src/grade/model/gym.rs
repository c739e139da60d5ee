//! reasoning-gym's items, and the score that it gives.

use std::str::FromStr;

use serde_json::Value;

use super::fields::JsonFields;
use crate::grade::is_number;
use crate::grade::overrides::whole;
use crate::kernel::{Disk, MAX_PEGS, Move, Peg, Puzzle, Referee, SetupError, Violation};
use crate::setup::{PegName, Setup, Target};
use crate::solve::formula_minimum;

/// What it gives for legal moves that do not solve the puzzle.
const UNSOLVED: f64 = 0.05;

/// A puzzle that an item's `metadata` states.
#[derive(Debug)]
pub struct GymPuzzle {
    pub setup: Setup,
    puzzle: Puzzle,
    solution_length: Option<u64>,
}

impl GymPuzzle {
    /// `None` if the line has no metadata of reasoning-gym's.
    pub fn of(fields: &JsonFields) -> Result<Option<Self>, String> {
        let puzzle = metadata(fields).map(Self::new).transpose();
        puzzle.map_err(|why| format!("`metadata` is not as reasoning-gym writes it: {why}"))
    }

    /// The numbers that state the item's puzzle, as one text.
    pub fn statement(fields: &JsonFields) -> Option<String> {
        let metadata = metadata(fields)?;
        let names = ["num_disks", "num_pegs", "start_peg", "target_peg", "solution_length"];
        Some(names.map(|name| metadata[name].to_string()).join(" "))
    }

    fn new(metadata: &Value) -> Result<Self, Box<dyn std::error::Error>> {
        let (disks, pegs) = (number(metadata, "num_disks")?, number(metadata, "num_pegs")?);
        let (start, target) = (number(metadata, "start_peg")?, number(metadata, "target_peg")?);
        if pegs > MAX_PEGS {
            return Err(SetupError::PegCount.into());
        }
        let label = |peg: u16| PegName::Label(peg.to_string());
        let setup = Setup {
            disks: vec![disks],
            pegs: Some(pegs),
            from: Some(label(start)),
            to: Some(Target::Peg(label(target))),
            labels: (1..=pegs).map(|peg| peg.to_string()).collect(),
            ..Setup::default()
        };
        if [start, target].contains(&0) {
            return Err("its pegs count from 1".into());
        }
        let puzzle = setup.stated(|_| Vec::new())?.puzzle;
        Ok(Self { setup, puzzle, solution_length: number(metadata, "solution_length").ok() })
    }

    /// `score_answer` of `extract_answer`. Like the package, it gives 0 without a tag.
    pub fn score(&self, response: &str) -> f64 {
        let answer = extract(response);
        if answer.is_empty() {
            return 0.0;
        }
        let (mut referee, mut moves) = (Referee::new(self.puzzle.clone()), 0_u64);
        let lines = answer.split(is_line_end).map(|line| line.trim_matches(is_space));
        for line in lines.filter(|line| !line.is_empty()) {
            let Some(made) = read_move(line) else { return 0.0 };
            match referee.play(made) {
                Ok(_) => {}
                // The package lets a disk be lifted and put back.
                Err(Violation::SamePeg)
                    if referee.position().stack(made.from).next() == made.disk => {}
                Err(_) => return 0.0,
            }
            moves += 1;
        }
        if referee.solved().is_none() {
            return UNSOLVED;
        }
        let formula = || formula_minimum(&self.puzzle)?.moves.try_into().ok();
        let best = self.solution_length.or_else(formula).unwrap_or(moves);
        if moves <= best { 1.0 } else { best as f64 / moves as f64 }
    }
}

/// In a table with other tasks' items, those have a null for each of these fields.
fn metadata(fields: &JsonFields) -> Option<&Value> {
    fields.get("metadata").filter(|metadata| !metadata["num_disks"].is_null())
}

/// `3`, `3.0` or `"3"`
fn number<T: FromStr>(metadata: &Value, name: &str) -> Result<T, String> {
    let text = metadata[name].to_string();
    let number = whole(text.trim_matches('"')).parse();
    number.map_err(|_| format!("`{name}` is no whole number in range"))
}

/// The last closed block. Each runs from the first tag that is open to the next one that closes.
fn extract(response: &str) -> &str {
    let closed = response.rsplit_once("</answer>").map_or("", |(closed, _)| closed);
    let last = closed.rsplit("</answer>").find_map(|part| part.split_once("<answer>"));
    last.map_or("", |(_, answer)| answer.trim_matches(is_space))
}

/// A line of nine words. Anything may be glued to the front of the first.
fn read_move(line: &str) -> Option<Move> {
    let (_, rest) = line.split_once("Move disk ").filter(|(front, _)| !front.contains(is_space))?;
    let (disk, rest) = rest.split_once(" from Peg ")?;
    let (from, to) = rest.split_once(" to Peg ")?;
    let number = |text: &str| if is_number(text) { text.parse::<u32>().ok() } else { None };
    let peg = |text| Some(Peg(number(text)?.checked_sub(1)?.try_into().ok()?));
    Some(Move::new(peg(from)?, peg(to)?).with_disk(Disk::new(number(disk)?)?))
}

/// Python's `str.isspace`.
fn is_space(c: char) -> bool {
    c.is_whitespace() || matches!(c, '\x1c'..='\x1f')
}

/// Where Python's `str.splitlines` splits.
fn is_line_end(c: char) -> bool {
    matches!(c, '\n'..='\r' | '\x1c'..='\x1e' | '\u{85}' | '\u{2028}' | '\u{2029}')
}
