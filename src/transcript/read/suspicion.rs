//! Doubt the reading before the student: the rules by which what the moves do turns a verdict into
//! a refusal. They can do nothing else.

use super::boundary::Certainty;
use super::run::{Listed, RunState};
use super::statements::Count;
use crate::remedy::{Obstacle, OptionName, Remedy};
use crate::transcript::FaultKind;
use crate::transcript::excerpt::Excerpt;
use crate::transcript::layout::{MoveSource, Wording};
use crate::transcript::learn::Frozen;
use crate::transcript::refusal::Refusal;
use crate::transcript::rule::{self, Rule};
use crate::transcript::scan::Claim;

/// Two moves from a peg to itself may be a first and a last board.
const FEWEST_FOR_A_HABIT: usize = 3;

/// What the kernel made of a run's moves so far.
#[derive(Clone, Copy, Debug)]
pub struct Play {
    pub disks: u32,
    pub pegs: u16,
    /// Whether the number of disks comes from the moves.
    pub is_size_inferred: bool,
    pub standing: Standing,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Standing {
    /// The run has ended at the goal.
    Solved,
    /// The run has ended elsewhere.
    Unsolved,
    /// The kernel has just refused a move.
    Illegal(Misstep),
}

/// An illegal move.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Misstep {
    pub stays_on_peg: bool,
    /// Whether it is the move before it again.
    pub repeats_last: bool,
    /// Whether it is the first move again.
    pub repeats_first: bool,
    /// Whether the goal had been reached.
    pub follows_goal: bool,
}

/// The places where the reading of a run could have gone wrong.
#[derive(Clone, Debug, Default)]
pub struct WeakSpots {
    /// The first move, and its line.
    pub first_move: Option<(Claim, Excerpt)>,
    /// A line before it that was skipped on trial.
    pub on_trial: Option<Box<Excerpt>>,
    /// The last move with unknown words before it on its line: its number, and those words.
    pub led_move: Option<(u64, Excerpt)>,
    /// Whether there were words between the last move and the one before.
    pub follows_words: bool,
}

pub struct SuspicionFacts<'a> {
    pub play: Play,
    pub run: &'a RunState,
    pub spots: &'a WeakSpots,
    pub frozen: &'a Frozen,
    /// The line of the illegal move, or of the next run's first move if this one has ended.
    pub line: Option<Excerpt>,
}

/// Its outcome is the cause with its remedies, and the line to show.
type SuspicionRule = Rule<fn(&SuspicionFacts) -> bool, fn(&SuspicionFacts) -> Finding>;
type Finding = (Obstacle, Option<Excerpt>);

pub static SUSPICION_RULES: &[SuspicionRule] = &[
    Rule {
        name: "answer-repeated",
        example: "A -> B\nA -> C\nB -> C\nOnce more:\nA -> B\nA -> C\nB -> C",
        applies: |it| {
            let starts_again = |misstep: Misstep| misstep.follows_goal && misstep.repeats_first;
            it.misstep().is_some_and(starts_again) && it.spots.follows_words
        },
        outcome: |it| {
            let cause = "the puzzle is solved, and then the moves seem to start again: keep one \
                         answer, or put a line `# hanoi 1 disks=N` before each";
            (cause.into(), it.line.clone())
        },
    },
    Rule {
        name: "runs-not-parted",
        example: "A -> C\nA -> B\nA -> C",
        applies: |it| {
            it.misstep().is_some_and(|misstep| misstep.follows_goal) && it.run.expects_more()
        },
        outcome: |it| {
            let cause = "the puzzle is solved, and this may start the next run: put a line such \
                         as `Case 2` before each run";
            (cause.into(), it.line.clone())
        },
    },
    Rule {
        name: "runs-not-listed",
        example: "A -> C\n-----\nA -> B\nA -> C\nB -> C",
        applies: |it| {
            it.misstep().is_some() && it.play.is_size_inferred && it.may_be_in_later_run()
        },
        outcome: |it| {
            let obstacle = Obstacle::new("the moves come in groups, which may each be a run")
                .remedy(Remedy::give(OptionName::Disks).when("to list one size a run, as in 3,4"));
            (obstacle, it.line.clone())
        },
    },
    Rule {
        name: "title-as-move",
        example: "Uppgift: A -> C\nA -> B\nA -> C\nB -> C",
        applies: |it| match (&it.spots.led_move, it.misstep()) {
            (Some((1, _)), Some(_)) => it.fails_early(),
            (Some((led, _)), Some(misstep)) => misstep.repeats_last && led + 1 == it.run.moves,
            _ => false,
        },
        outcome: |it| {
            let words = it.spots.led_move.as_ref().map(|(_, words)| words.clone());
            let cause = "the move after these words may be a title or an example";
            let obstacle = Obstacle::new(cause)
                .remedy(Remedy::give(OptionName::Ignore).when("if it is"))
                .remedy(Remedy::give(OptionName::Pattern).when("if it is a move"));
            (obstacle, words)
        },
    },
    Rule {
        name: "move-as-banner",
        example: "n=2, A -> B\nA -> C\nB -> C\nB -> A",
        applies: |it| it.line_on_trial().is_some(),
        outcome: |it| {
            let cause = "the moves go wrong next to this line, which may be one of them";
            let obstacle = Obstacle::new(cause)
                .remedy(Remedy::give(OptionName::Pattern).when("if it is"))
                .remedy(Remedy::give(OptionName::Ignore).when("if it is no move"));
            (obstacle, it.line_on_trial().cloned())
        },
    },
    Rule {
        name: "towers-as-moves",
        example: "Moved 1 disks from A to B\nMoved 1 disks from B to C\nMoved 2 disks from A to C",
        applies: |it| {
            let layout = &it.frozen.layout;
            let may_count = layout.shapes().iter().any(Wording::may_count_disks);
            it.fails_early() && may_count && !layout.is_given()
        },
        outcome: |it| {
            let cause = "these lines may tell of several disks at once: print a line for each \
                         single move";
            (it.confirm_wording(cause), it.line.clone())
        },
    },
    Rule {
        name: "echoed-input",
        example: "2 3\n1 2\n1 3\n2 3",
        applies: |it| {
            let may_be_echo = it.frozen.layout.has_bare_numbers() && it.starts_with_size();
            it.fails_early() && may_be_echo && !it.stays_by_habit()
        },
        outcome: |it| {
            let cause = "this is either the first move, or the numbers of disks and pegs as they \
                         were typed: remove it if it is no move";
            (it.confirm_wording(cause), it.first_line())
        },
    },
    Rule {
        name: "first-move-to-itself",
        example: "A A\nA B\nA C\nB C",
        applies: |it| {
            let is_guess =
                matches!(it.frozen.layout.form, MoveSource::Learned(_)) && !it.frozen.is_cued;
            let stays = it.misstep().is_some_and(|misstep| misstep.stays_on_peg);
            is_guess && it.run.moves == 1 && stays && !it.stays_by_habit()
        },
        outcome: |it| {
            let cause = "the very first move would go from a peg to itself, so this may be no move: \
                         remove it if it is none";
            (it.confirm_wording(cause), it.first_line())
        },
    },
    Rule {
        name: "run-may-go-on",
        example: "Phase 1\nA -> B\nPhase 2\nA -> C\nB -> C",
        applies: |it| {
            if it.misstep().is_some() || it.line.is_none() {
                return false;
            }
            match it.run.boundary().map(|boundary| boundary.certainty) {
                Some(Certainty::Possible) => !it.run.expects_more(),
                Some(Certainty::Likely) => it.run.listed == Listed::Last && !it.is_solved(),
                Some(Certainty::Certain) | None => false,
            }
        },
        outcome: |it| {
            let obstacle = Obstacle::new("this either starts another run or goes on with this one")
                .remedy(Remedy::give(OptionName::Disks).when("to list one size a run, as in 3,4"))
                .remedy(
                    Remedy::give(OptionName::Ignore).when("to skip the title or total before it"),
                )
                .remedy(
                    Remedy::give(OptionName::Pattern).when("to skip the step numbers with {_}"),
                );
            (obstacle, it.line.clone())
        },
    },
    Rule {
        name: "moves-after-complaint",
        example: "towers.c:5:3: error: expected ';'\nA -> B\nA -> C\nB -> C",
        applies: |it| {
            let (Some(crash), Some((_, first))) = (&it.run.statements.crash, &it.spots.first_move)
            else {
                return false;
            };
            it.is_solved() && crash.is_rejection && crash.excerpt.line < first.line
        },
        outcome: |it| {
            let cause = "the moves come after this error, and may only be quoted by its report: \
                         keep nothing but what the program printed";
            (cause.into(), it.crash_line())
        },
    },
    Rule {
        name: "other-size-stated",
        example: "Enter the number of disks: 3\nA -> B\nA -> C\nB -> C",
        applies: |it| it.passes_by_inference() && it.other_size().is_some(),
        outcome: |it| {
            let (inferred, (stated, line)) = (it.play.disks, it.other_size().unzip());
            let stated = stated.unwrap_or_default();
            let cause = format!(
                "this states {stated} as the number of disks, but the moves solve {inferred}"
            );
            let obstacle = Obstacle::new(cause)
                .remedy(Remedy::set(OptionName::Disks, stated))
                .remedy(Remedy::set(OptionName::Disks, inferred));
            (obstacle, line.cloned())
        },
    },
    Rule {
        name: "crash-hides-size",
        example: "A -> C\nSegmentation fault",
        applies: |it| {
            let is_known_complete = it.run.gap.has_prompt
                || it.run.statements.closing.is_some()
                || it.run.statements.confirm_size(it.play.disks);
            it.passes_by_inference() && it.run.statements.crash.is_some() && !is_known_complete
        },
        outcome: |it| {
            let cause =
                "the program crashed, so its moves may be only the start of a larger solution";
            (Obstacle::new(cause).remedy(Remedy::give(OptionName::Disks)), it.crash_line())
        },
    },
];

impl SuspicionFacts<'_> {
    /// The refusal that replaces the verdict, if any rule applies.
    pub fn refusal(&self) -> Option<Refusal> {
        let rule = rule::first(SUSPICION_RULES, |applies| applies(self))?;
        let (obstacle, excerpt) = (rule.outcome)(self);
        Some(Refusal::new(FaultKind::Ambiguous, obstacle).at(excerpt).by(rule.name))
    }

    fn misstep(&self) -> Option<Misstep> {
        match self.play.standing {
            Standing::Illegal(misstep) => Some(misstep),
            Standing::Solved | Standing::Unsolved => None,
        }
    }

    fn is_solved(&self) -> bool {
        self.play.standing == Standing::Solved
    }

    fn passes_by_inference(&self) -> bool {
        self.is_solved() && self.play.is_size_inferred && self.run.moves > 0
    }

    /// A first move too many or too few gets in the way within as many moves as there are pegs.
    fn fails_early(&self) -> bool {
        self.misstep().is_some() && self.run.moves <= self.play.pegs.into()
    }

    /// Whether the moves come in groups that are like runs, and the first group is past.
    fn may_be_in_later_run(&self) -> bool {
        let Frozen { profile, layout, .. } = self.frozen;
        if self.run.was_interrupted {
            return profile.has_stretches_like_runs();
        }
        // In the native format blank lines and comments mean nothing.
        !layout.is_native()
            && profile.first_paragraph_like_run().is_some_and(|first| self.run.moves > first)
    }

    /// Whether so many moves go from a peg to itself that the program is at fault, and no stray
    /// line. Right answers look like that too, if their lines are boards or a disk and its peg.
    fn stays_by_habit(&self) -> bool {
        let Frozen { profile, layout, .. } = self.frozen;
        let has_only_pegs = profile.census.entries().len() <= self.play.pegs.into();
        let may_be_boards = self.play.is_size_inferred || self.play.disks == 2;
        profile.moves_in_place >= FEWEST_FOR_A_HABIT
            && has_only_pegs
            && !may_be_boards
            && layout.shapes().iter().all(Wording::has_only_two_like_pegs)
    }

    /// The skipped line that would explain why the first moves or the last are wrong.
    fn line_on_trial(&self) -> Option<&Excerpt> {
        if self.fails_early() {
            return self.spots.on_trial.as_deref();
        }
        if self.play.standing == Standing::Unsolved && self.run.moves > 0 {
            return self.run.gap.on_trial.as_deref();
        }
        None
    }

    /// Whether the first move is the number of disks and the number of pegs.
    fn starts_with_size(&self) -> bool {
        let Some((claim, _)) = &self.spots.first_move else { return false };
        let (Some(from), Some(to)) = (claim.source(), claim.to.name()) else { return false };
        let is_size =
            from.key.parse() == Ok(self.play.disks) && to.key.parse() == Ok(self.play.pegs);
        is_size && claim.disk.is_none() && !self.frozen.layout.is_given()
    }

    /// A lone number after a prompt may also be the count of the moves.
    fn other_size(&self) -> Option<(i64, &Excerpt)> {
        let (size, line) = self.run.statements.other_size(self.play.disks)?;
        let is_count = |count: Count| count.line == line.line && count.is(self.run.moves);
        if self.run.statements.announced.is_some_and(is_count) && line.quote().parse() == Ok(size) {
            return None;
        }
        Some((size, line))
    }

    /// The cause, and the patterns that make the learned reading a given one.
    fn confirm_wording(&self, cause: &str) -> Obstacle {
        let remedy = Remedy::set_each(OptionName::Pattern, self.frozen.layout.patterns());
        Obstacle::new(cause).remedy(remedy.when("if it is a move"))
    }

    fn first_line(&self) -> Option<Excerpt> {
        self.spots.first_move.as_ref().map(|(_, line)| line.clone())
    }

    fn crash_line(&self) -> Option<Excerpt> {
        self.run.statements.crash.as_ref().map(|crash| crash.excerpt.clone())
    }
}
