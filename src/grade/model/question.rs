//! The puzzle that an item states, prepared once for any number of answers.

use std::sync::{Arc, Mutex, PoisonError};

use serde_json::Value;

use super::fields::{JsonFields, setting};
use super::gym::GymPuzzle;
use crate::answer::{Answer, ListedMove};
use crate::check::{DiskNumbers, FaultKind, Options, Report, check, check_numbered_moves};
use crate::grade::overrides::{self, PUZZLE};
use crate::grade::unreadable;
use crate::kernel::{MIN_PEGS, Move, Peg, Rules};
use crate::lookup::Lookup;
use crate::remedy::{Message, OptionName};
use crate::setup::Stated;
use crate::transcript::DiskOrder;

/// The most puzzles that are cached, and the longest statement of one.
const MOST_CACHED: usize = 4096;
const LONGEST_CACHED: usize = 4096;

/// A puzzle, with the options that its answers are checked by.
#[derive(Debug)]
pub struct Question {
    pub options: Options,
    pub disks: u32,
    pub pegs: u16,
    pub rules: Rules,
    pub gym: Option<GymPuzzle>,
    /// The same for all statements of one puzzle.
    pub identity: Arc<str>,
    /// The puzzle with its pegs numbered from 0, and from 1. Given labels are used for both.
    numbered: [Result<Stated, String>; 2],
}

/// A cache of questions, by the fields that state them.
#[derive(Clone, Debug, Default)]
pub struct Questions(Arc<Mutex<Lookup<String, Arc<Question>>>>);

impl Questions {
    /// The item's question. `base` gives what the item leaves out, and is the same in every call.
    pub fn of(&self, item: &JsonFields, base: &Options) -> Result<Arc<Question>, Message> {
        refuse_misspelt_fields(item, base)?;
        let mut statement = GymPuzzle::statement(item).unwrap_or_default();
        for option in PUZZLE {
            if let Some(value) = field(item, option) {
                statement += &format!("{}={value} ", option.name());
            }
        }
        let cache = || self.0.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(question) = cache().get(&statement) {
            return Ok(question.clone());
        }
        let (question, mut cache) = (Arc::new(Question::new(item, base)?), cache());
        if cache.len() < MOST_CACHED && statement.len() <= LONGEST_CACHED {
            cache.insert(statement, question.clone());
        }
        Ok(question)
    }
}

/// Python's keyword for `from` is `from_`, so an item may have that too.
fn field(item: &JsonFields, option: OptionName) -> Option<&Value> {
    let filled = |name| item.get(name).filter(|value| !value.is_null());
    filled(option.name()).or_else(|| filled("from_").filter(|_| option == OptionName::From))
}

/// An item may have any other fields. But to ignore `num_pegs` would be to judge another puzzle.
fn refuse_misspelt_fields(item: &JsonFields, base: &Options) -> Result<(), Message> {
    use OptionName::{Disks, From, Goal, Pegs, Rules, Start, To};

    let setup = &base.setup;
    for name in item.iter().filter(|(_, value)| !value.is_null()).map(|(name, _)| name) {
        let spelling = name.to_ascii_lowercase().replace(['_', '-', ' '], "");
        let (meant, is_given) = match spelling.as_str() {
            "disks" | "numdisks" | "ndisks" | "discs" => (Disks, !setup.disks.is_empty()),
            "pegs" | "numpegs" | "npegs" => (Pegs, setup.pegs.is_some()),
            "from" | "frompeg" | "startpeg" | "sourcepeg" => (From, setup.from.is_some()),
            "to" | "topeg" | "targetpeg" | "goalpeg" => (To, setup.to.is_some()),
            "start" | "startstate" | "initialstate" => (Start, setup.start.is_some()),
            "goal" | "goalstate" | "targetstate" => (Goal, setup.goal.is_some()),
            "rules" | "rule" => (Rules, setup.rules.is_some()),
            _ => continue,
        };
        if !is_given && field(item, meant).is_none() && GymPuzzle::statement(item).is_none() {
            let advice = format!("rename it to `{0}`, or give `{0}` too", meant.name());
            return Err(format!("`{name}` does not state the puzzle: {advice}").into());
        }
    }
    Ok(())
}

impl Question {
    fn new(item: &JsonFields, base: &Options) -> Result<Self, Message> {
        let gym = GymPuzzle::of(item)?;
        let setup = gym.as_ref().map_or(&base.setup, |gym| &gym.setup).clone();
        let value = |option| setting(option, field(item, option).filter(|_| gym.is_none())?);
        let mut options = overrides::apply(&Options { setup, ..base.clone() }, value)?;
        let [disks] = options.setup.sizes()[..] else {
            return Err("`disks` must be one number".into());
        };
        options.reading.disk_order.get_or_insert(DiskOrder::SmallestFirst);
        let setup = &options.setup;
        let pegs = setup.stated_pegs(&Default::default()).ok().flatten().unwrap_or(MIN_PEGS);
        let numbered = [0, 1].map(|first| {
            let names = |pegs| (0..pegs).map(|peg: u16| (first + peg).to_string()).collect();
            setup.stated(names).map_err(|why| why.to_string())
        });
        let (rules, identity) = (setup.rules.unwrap_or_default(), format!("{setup:?}").into());
        Ok(Self { options, disks, pegs, rules, gym, identity, numbered })
    }

    /// Whether judging an answer may take a search, since no formula covers the puzzle.
    pub fn may_search(&self) -> bool {
        self.pegs > MIN_PEGS || self.rules != Rules::Classic
    }

    /// The report on the answer's steps, or else on its text, up to this index.
    pub fn check(&self, answer: &Answer, end: usize) -> Result<Report, String> {
        if answer.text.is_empty() {
            let report = self.check_steps(&answer.steps, end);
            return Ok(report.unwrap_or_else(|why| unreadable(FaultKind::Ambiguous, why)));
        }
        let reports = check(&answer.text[..end], &self.options).map_err(|why| why.to_string())?;
        let worst = reports.into_iter().rev().max_by_key(Report::exit_code);
        worst.ok_or_else(|| "the answer has no run".into())
    }

    fn check_steps(&self, steps: &[ListedMove], end: usize) -> Result<Report, String> {
        let options = &self.options;
        // Pegs count from 0, unless the puzzle or any of the steps shows that they count from 1.
        let names = |peg: u16| options.setup.mentioned().any(|label| label.parse() == Ok(peg));
        let uses = |peg: u16| steps.iter().any(|step| [step.from, step.to].contains(&peg.into()));
        let is_from_one = !names(0) && (names(self.pegs) || (!uses(0) && uses(self.pegs)));
        let (stated, steps) = (self.numbered[usize::from(is_from_one)].as_ref()?, &steps[..end]);
        let labels: Vec<_> = stated.names.iter().map(|name| name.parse::<u32>().ok()).collect();
        if labels.iter().all(Option::is_none) {
            let labels = stated.names.join(", ");
            return Err(format!("the answer numbers its pegs, but they are called {labels}"));
        }
        let largest_first = options.reading.disk_order == Some(DiskOrder::LargestFirst);
        // Disks count from 0 if the answer does so. One stray 0 is just a wrong disk.
        let zeros = steps.iter().filter(|step| step.disk == Some(0)).count();
        let is_from_zero = steps.first().is_some_and(|first| first.disk == Some(0))
            || (zeros > 0 && (largest_first || 4 * zeros > steps.len().max(4)));
        let numbers = DiskNumbers { first: i64::from(!is_from_zero), largest_first };
        let place = |label| labels.iter().position(|&it| it == Some(label));
        let peg = |label| Peg(place(label).map_or(u16::MAX, |at| at as u16));
        let as_move = |step: &ListedMove| Move {
            from: peg(step.from),
            to: peg(step.to),
            disk: step.disk.map(|disk| numbers.disk(disk.into(), self.disks)),
        };
        let mut report = check_numbered_moves(stated, steps.iter().map(as_move), numbers, options);
        if let Some(fault) = &mut report.fault
            && let Some(step) = steps.get(report.moves as usize)
        {
            fault.line = Some(step.line.into());
            // The kernel has only seen that these are not on the board, not what they were called.
            let stray_peg = [step.from, step.to].into_iter().find(|&it| place(it).is_none());
            let disks = numbers.first..numbers.first + i64::from(self.disks);
            let stray_disk = step.disk.filter(|&disk| !disks.contains(&disk.into()));
            let message = match (fault.kind, stray_peg, stray_disk) {
                (FaultKind::UnknownPeg, Some(peg), _) => {
                    fault.message.replace("with that label", &peg.to_string())
                }
                (FaultKind::WrongDisk, _, Some(disk)) => format!("the puzzle has no disk {disk}"),
                _ => return Ok(report),
            };
            (fault.cause, fault.message) = (message.clone(), message);
        }
        Ok(report)
    }
}
