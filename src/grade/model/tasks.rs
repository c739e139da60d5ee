//! Seeded puzzles to put to a model.

use std::collections::BTreeSet;

use serde::Serialize;

use super::prompt;
use crate::error::Error;
use crate::kernel::{Goal, Peg, Position, Puzzle};
use crate::remedy::{Message, OptionName, Remedy};
use crate::setup::{Setup, Stated, Target};
use crate::solve::{Budget, minimum};
use crate::write::Style;

/// What is drawn at random for each task.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::EnumString)]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
#[strum(serialize_all = "lowercase")]
#[non_exhaustive]
pub enum Draw {
    /// The start peg and the goal peg.
    Pegs,
    /// The start, as any position.
    Start,
    /// The start and the goal, as any positions.
    Positions,
}

/// The settings for making tasks. The same seed gives the same tasks in every release.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct TaskMaker {
    /// The puzzle, with any number of sizes.
    pub setup: Setup,
    /// How many tasks there are for each size.
    pub each: u32,
    /// The random seed. A task depends only on this, its size and its number.
    pub seed: u64,
    /// What is drawn. Without it, a size's tasks are all the same.
    pub draw: Option<Draw>,
    /// A prompt with `{disks}`, `{pegs}`, `{labels}`, `{start}`, `{goal}`, `{from}`, `{to}` and
    /// `{rules}`, in place of the built-in one.
    pub template: Option<String>,
}

/// A puzzle and its prompt. Serialised and given a `response`, it is a line for the scorer.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Task {
    /// Such as `n3-1`: the size, and a number from 1.
    pub id: String,
    disks: u32,
    pegs: u16,
    rules: &'static str,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    labels: Vec<String>,
    /// Left out in the classic puzzle.
    #[serde(skip_serializing_if = "Option::is_none")]
    start: Option<Vec<Vec<u32>>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    goal: Option<Vec<Vec<u32>>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    to: Option<&'static str>,
    /// The fewest moves, in digits, unless that is beyond the search limit.
    minimum: Option<String>,
    /// What to ask.
    pub prompt: String,
}

impl TaskMaker {
    /// The tasks, size by size.
    ///
    /// # Errors
    ///
    /// If a puzzle makes no sense, states what is to be drawn, or is not what the template says.
    pub fn tasks(&self) -> Result<impl Iterator<Item = Task>, Error> {
        let Setup { from, to, start, goal, .. } = &self.setup;
        let invalid = |why: &str| Error::Tasks(why.into());
        let draws_goal = matches!(self.draw, Some(Draw::Pegs | Draw::Positions));
        if (self.draw.is_some() && (from.is_some() || start.is_some()))
            || (draws_goal && (to.is_some() || goal.is_some()))
        {
            return Err(invalid(
                "the start or the goal is both given and drawn at random: keep one",
            ));
        }
        let sizes = BTreeSet::from_iter(self.setup.sizes());
        if sizes.is_empty() {
            let remedy = Remedy::set(OptionName::Disks, "3,4,5").when("for example");
            return Err(Error::Tasks(
                Message::new("the numbers of disks are missing").remedy(remedy),
            ));
        }
        let setups =
            sizes.into_iter().map(|size| Setup { disks: vec![size], ..self.setup.clone() });
        let puzzles = setups.map(|setup| Stated::new(&setup, Style::Triples));
        let puzzles: Vec<_> = puzzles.collect::<Result<_, _>>()?;
        if self.draw == Some(Draw::Start) && *to == Some(Target::Any) {
            return Err(invalid("from a random start, any tower would do: name the goal peg"));
        }
        if let Some(template) = &self.template {
            let starts_as_tower = start.is_none() && matches!(self.draw, None | Some(Draw::Pegs));
            let ends_as_tower = goal.is_none() && self.draw != Some(Draw::Positions);
            prompt::validate(template, [starts_as_tower, ends_as_tower])
                .map_err(|why| invalid(&why))?;
        }
        let tasks = move |stated| (1..=self.each).map(move |number| self.task(&stated, number));
        Ok(puzzles.into_iter().flat_map(tasks))
    }

    fn task(&self, Stated { puzzle, names }: &Stated, number: u32) -> Task {
        let (disks, pegs) = (puzzle.disks(), puzzle.pegs());
        // Each task has its own stream, so it stays the same when others are added.
        let mut random =
            SplitMix(SplitMix(self.seed).next() ^ (u64::from(disks) << 32 | u64::from(number)));
        let puzzle = &self.drawn(puzzle, &mut random).unwrap_or_else(|| puzzle.clone());
        let is_classic = self.draw.is_none()
            && Puzzle::classic(disks, pegs)
                .is_ok_and(|it| it.start() == puzzle.start() && it.goal() == puzzle.goal());
        let goal = puzzle.goal().position();
        Task {
            id: format!("n{disks}-{number}"),
            disks,
            pegs,
            rules: puzzle.rules().name(),
            // An answer that never names peg 0 would not show that the pegs count from there.
            labels: if is_classic { self.setup.labels.clone() } else { names.clone() },
            start: if is_classic { None } else { Some(puzzle.start().stacks()) },
            goal: if is_classic { None } else { goal.map(Position::stacks) },
            to: goal.is_none().then_some("any"),
            minimum: minimum(puzzle, Budget::DEFAULT).map(|fewest| fewest.moves.to_string()),
            prompt: prompt::write(self.template.as_deref(), puzzle, names),
        }
    }

    /// The puzzle with its ends drawn, and never the same. `None` if there is nothing to draw.
    fn drawn(&self, puzzle: &Puzzle, random: &mut SplitMix) -> Option<Puzzle> {
        let (disks, pegs) = (puzzle.disks(), puzzle.pegs());
        let draw = self.draw.filter(|_| disks > 0)?;
        let mut position = || match draw {
            Draw::Pegs => Position::tower(disks, pegs, random.peg(pegs)).ok(),
            _ => Position::new(pegs, &Vec::from_iter((0..disks).map(|_| random.peg(pegs)))).ok(),
        };
        loop {
            let start = position()?;
            let goal = match draw {
                Draw::Start => puzzle.goal().clone(),
                _ => Goal::Position(position()?),
            };
            if goal != Goal::Position(start.clone()) {
                return Puzzle::new(start, goal, puzzle.rules()).ok();
            }
        }
    }
}

/// SplitMix64. It is spelled out, since a crate's generator may change between its releases.
struct SplitMix(u64);

impl SplitMix {
    fn next(&mut self) -> u64 {
        self.0 = self.0.wrapping_add(0x9e37_79b9_7f4a_7c15);
        let mixed = (self.0 ^ (self.0 >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        let mixed = (mixed ^ (mixed >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
        mixed ^ (mixed >> 31)
    }

    fn peg(&mut self, pegs: u16) -> Peg {
        Peg((self.next() % u64::from(pegs)) as u16)
    }
}
