//! Mistakes in words, and which of them explain a transcript best.

use crate::findings::{DiagnosisKind as Kind, PseudoCode};

/// The sizes at which a faulty program is compared with the right one.
pub const SMALL_SIZES: [u32; 4] = [1, 2, 3, 4];

/// A mistake in a program.
pub struct Mistake {
    pub kind: Kind,
    /// Completes "a program that".
    pub summary: String,
    pub advice: &'static str,
    pub program: Option<PseudoCode>,
    pub likelihood: Likelihood,
    /// The peg that the program aims for, if that is not the goal.
    pub other_goal: Option<String>,
    /// The small sizes for which a program with this mistake cannot be right.
    pub fails_for: Vec<u32>,
}

/// How likely a mistake is. The likeliest is first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Likelihood {
    OneEdit,
    /// One edit that few make, or of a program that few write.
    RareEdit,
    TwoEdits,
}

/// How well a program explains a transcript. Greater is better.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Fit {
    Beginning(usize),
    Whole,
}

impl Mistake {
    pub fn new(kind: Kind, summary: impl Into<String>, advice: &'static str) -> Self {
        let (summary, likelihood, fails_for) = (summary.into(), Likelihood::OneEdit, Vec::new());
        Self { kind, summary, advice, program: None, likelihood, other_goal: None, fails_for }
    }

    /// A mistake that shows whatever the size.
    fn at_every_size(kind: Kind, summary: String, advice: &'static str) -> Self {
        Self { fails_for: SMALL_SIZES.into(), ..Self::new(kind, summary, advice) }
    }

    pub fn wrong_target(reached: &str, wanted: &str) -> Self {
        let summary = format!("moves the tower to peg {reached} instead of {wanted}");
        let advice = "Check which peg the first call is given as the target, and which as a spare.";
        Self::at_every_size(Kind::WrongTarget, summary, advice)
    }

    pub fn wrong_disk_count(solved: i64, wanted: i64) -> Self {
        let noun = if solved == 1 { "disk" } else { "disks" };
        let summary = format!("solves the puzzle for {solved} {noun} instead of {wanted}");
        let advice = "Check the number given to the first call, and where the recursion stops.";
        Self::at_every_size(Kind::WrongDiskCount, summary, advice)
    }

    pub fn reversed_moves() -> Self {
        let summary = "prints each move's destination before its source".into();
        let advice = "Check the order of the two pegs in the print statement.";
        Self::at_every_size(Kind::ReversedMoves, summary, advice)
    }

    /// `parked` completes "always parks".
    pub fn naive_split(parked: &str) -> Self {
        Self::new(
            Kind::NaiveSplit,
            format!("always parks {parked}"),
            "The best number to park depends on the tower: try every split, as Frame–Stewart does.",
        )
    }
}

/// The mistakes that fit best so far.
#[derive(Default)]
pub struct Suspects {
    fit: Option<Fit>,
    mistakes: Vec<Mistake>,
}

impl Suspects {
    /// Takes in a mistake, which is only put into words if none fits better.
    pub fn add(&mut self, fit: Fit, mistake: impl FnOnce() -> Mistake) {
        if Some(fit) > self.fit {
            self.fit = Some(fit);
            self.mistakes.clear();
        }
        if Some(fit) == self.fit {
            self.mistakes.push(mistake());
        }
    }

    /// Their fit, and the mistakes from the likeliest on: those that aim for the right peg, then
    /// the commoner edit, then the earlier kind. Each is there once, however many programs have it.
    pub fn best(mut self) -> Option<(Fit, Vec<Mistake>)> {
        self.mistakes.sort_by_key(|it| {
            (it.other_goal.is_some(), it.likelihood, it.kind, it.program.is_none())
        });
        let mut distinct: Vec<Mistake> = Vec::new();
        for mistake in self.mistakes {
            match distinct.iter_mut().find(|known| known.summary == mistake.summary) {
                Some(known) => known.fails_for.retain(|size| mistake.fails_for.contains(size)),
                None => distinct.push(mistake),
            }
        }
        Some((self.fit?, distinct))
    }
}
