//! Judges a program by its copies: finds its goal, tries repairs, and doubts an unfair failure.

use std::io;

use super::copies::Program;
use super::origin::Origin;
use super::plan::Plan;
use super::repair::suggestions;
use super::textbook::named_target_and_spare;
use crate::check::diagnosis::Diagnosis;
use crate::check::execution::SizedExecution;
use crate::check::{Error, Options, Report, Verdict, check};
use crate::findings::{Note, NoteKind};
use crate::program::doubts::{doubts, has_moves, is_failure, is_solution, missing_piece};
use crate::program::{Execution, Executions, Exit};
use crate::remedy::{Obstacle, OptionName, Remedy, Setting};

/// How many suggested repairs are run.
const MOST_REPAIRS: usize = 5;
/// A program is run for the size in its source only up to this.
const LARGEST_OWN_SIZE: u32 = 16;
const OWN_GOAL: &str =
    "no goal was stated, so the tower has to go where the program's own call sends it";

impl Program<'_> {
    /// Runs the program. If it fails, the executions get a repair, or else any doubts.
    pub fn judge(&self, options: &mut Options) -> Result<Executions, Error> {
        let (stated, mut executions) = (options.setup.clone(), self.execute(&[], options)?);
        let reports = self.reports(&executions, options)?;
        let has_failed = reports.iter().any(|report| !report.passed);
        let repair = if has_failed { self.repair(options)? } else { None };
        let doubts = match has_failed && repair.is_none() {
            true => self.doubts(&executions, &reports, options)?,
            false => Vec::new(),
        };
        let size = Note::new(NoteKind::SizeGiven, format!("the size was given {}", self.plan));
        let goal = (options.setup != stated).then(|| Note::new(NoteKind::OwnGoal, OWN_GOAL));
        for (index, ran) in executions.0.iter_mut().enumerate() {
            ran.assumptions = [&size].into_iter().chain(&goal).cloned().collect();
            (ran.repair, ran.doubt) = (repair.clone(), doubts.get(index).cloned().flatten());
        }
        Ok(executions)
    }

    /// Checks the executions. If the start or the goal is not stated, and the program solves every
    /// size between the same two other pegs, those are put into the options.
    fn reports(
        &self,
        executions: &Executions,
        options: &mut Options,
    ) -> Result<Vec<Report>, Error> {
        let reports = check(executions, options)?;
        let is_end = |it: &Setting| matches!(it.option, OptionName::From | OptionName::To);
        let sets_ends =
            |it: &&Remedy| it.settings.iter().all(|it| is_end(it) && it.value.is_some());
        let remedy = reports.iter().rev().find_map(|report| {
            let fault = report.fault.as_ref().filter(|_| options.setup.to.is_none());
            let remedies = report.default_end().map(|it| &it.remedies);
            remedies.or(fault.map(|it| &it.remedies))?.first().filter(sets_ends)
        });
        let is_fixed = options.for_many || matches!(&self.plan, Plan::Call(it) if it.fixes_goal);
        let Some(remedy) = remedy.filter(|_| !is_fixed) else { return Ok(reports) };
        let mut own = options.clone();
        own.apply(remedy)?;
        let again = check(executions, &own)?;
        let is_on_spare = goal_of(&again).is_some_and(|goal| Some(goal) == self.spare_label());
        if !again.iter().all(is_solution) || is_on_spare {
            return Ok(reports);
        }
        *options = own;
        Ok(again)
    }

    /// The label that the program's own call gives to a parameter that is named as the spare.
    fn spare_label(&self) -> Option<&str> {
        let recursion = self.recursions.first()?;
        let spare = recursion.peg_parameters[named_target_and_spare(recursion)?.1];
        let [Origin::Literal(label)] = recursion.origins(spare)[..] else { return None };
        Some(label.source().trim_matches(['"', '\'']))
    }

    /// The first suggestion with which a copy is flawless. The options get that copy's goal.
    fn repair(&self, options: &mut Options) -> Result<Option<Diagnosis>, Error> {
        let mut wider = options.clone();
        if options.setup.start.is_none() && options.setup.goal.is_none() {
            wider.setup.disks.extend(usual_sizes(options));
            wider.setup.disks.sort();
            wider.setup.disks.dedup();
        }
        let (mut passed, is_goal_open) =
            (Vec::new(), options.setup.to.is_none() && !options.for_many);
        for repair in self.recursions.iter().flat_map(suggestions).take(MOST_REPAIRS) {
            // A rival may work too, for another goal.
            if !(passed.is_empty() || repair.has_rivals && is_goal_open) {
                break;
            }
            let executions = match self.execute(&repair.replacements, &wider) {
                Err(Error::Io(why)) if why.kind() == io::ErrorKind::QuotaExceeded => continue,
                executions => executions?,
            };
            let mut own = wider.clone();
            let reports = self.reports(&executions, &mut own)?;
            if executions.0.iter().zip(&reports).all(is_flawless) {
                passed.push((repair, own.setup, goal_of(&reports).unwrap_or_default().to_owned()));
            }
        }
        // Of two that work, the one for the usual goal comes first.
        passed.sort_by_key(|(_, setup, _)| *setup != wider.setup);
        let Some((repair, setup, goal)) = passed.first() else { return Ok(None) };
        (options.setup.from, options.setup.to) = (setup.from.clone(), setup.to.clone());

        let (code, sizes) = (self.outline.code, wider.setup.sizes());
        let sizes = match sizes.last() {
            Some(&last) if sizes.iter().copied().eq(1..=last) => format!("1 to {last}"),
            _ => Vec::from_iter(sizes.iter().map(u32::to_string)).join(", "),
        };
        let mut message = repair.reason.clone();
        message += &format!(" With this change it solves {sizes} disks in the fewest moves.");
        for (rival, _, other) in passed.iter().filter(|(.., other)| other != goal) {
            for edit in code.edits(&rival.replacements) {
                message += &format!(" If the tower has to end on {other} and not on {goal},");
                message += &format!(" make line {} `{}` instead.", edit.line, edit.new.trim());
            }
        }
        let mut diagnosis = Diagnosis::new(repair.kind, message);
        diagnosis.edits = code.edits(&repair.replacements);
        Ok(Some(diagnosis))
    }

    /// For each size, why its failure may come from how it was run. One sure failure leaves none.
    fn doubts(
        &self,
        executions: &Executions,
        reports: &[Report],
        options: &Options,
    ) -> Result<Vec<Option<Obstacle>>, Error> {
        let mut all = doubts(executions, reports, None, options)?;
        let is_other_goal = reports.iter().all(solves_some_goal);
        let mut failed = all.iter_mut().zip(reports).filter(|it| is_failure(it.1)).peekable();
        let cause = match failed.peek() {
            Some(_) if !is_other_goal => self.doubt_of_plan(executions, reports, options)?,
            _ => None,
        };
        for (doubt, _) in failed.filter(|(doubt, _)| doubt.is_none()) {
            let Some(cause) = &cause else { return Ok(Vec::new()) };
            *doubt = Some(self.outline.code.recipe.refusal(cause));
        }
        Ok(all)
    }

    /// Why the plan may not have given the program its size.
    fn doubt_of_plan(
        &self,
        executions: &Executions,
        reports: &[Report],
        options: &Options,
    ) -> Result<Option<String>, Error> {
        let is_built = executions.0.iter().any(|ran| !ran.is_build);
        let has_moves = reports.iter().any(has_moves);
        Ok(match &self.plan {
            Plan::Call(driver) => (!has_moves).then(|| {
                format!("{} gave no move, so that may not be how to call it", driver.call)
            }),
            &Plan::Read { questions, is_argument } => {
                let ignores_size =
                    has_moves && executions.0.iter().any(|it| it.ignored_size.is_some());
                // Moves that go wrong only after a while were made with the pegs and the size.
                let may_want_more =
                    (is_argument || questions > 1) && reports.iter().all(|it| it.moves < 2);
                (is_built && (ignores_size || may_want_more))
                    .then(|| "the program may want other input than the size".into())
            }
            Plan::Literal { span, is_guess } => {
                let own = span.number().unwrap_or(u32::MAX);
                let cause = "is changed, but that alone may not set the size";
                (self.is_right_unchanged(own, options)? || (*is_guess && is_built))
                    .then(|| format!("the program fails once its {own} {cause}"))
            }
        })
    }

    /// Whether it may solve its own size. It may number its disks from 0, and be given the largest.
    fn is_right_unchanged(&self, size: u32, options: &Options) -> Result<bool, Error> {
        for disks in (size..=LARGEST_OWN_SIZE).take(2) {
            let mut options = options.clone().disks(disks);
            if options.validate().is_err() {
                return Ok(true);
            }
            let executions = self.execute_copy(&[], &options)?;
            if self.reports(&executions, &mut options)?.iter().all(solves_some_goal) {
                return Ok(true);
            }
        }
        Ok(false)
    }
}

fn goal_of(reports: &[Report]) -> Option<&str> {
    reports.last()?.puzzle.as_ref()?.to.as_deref()
}

fn solves_some_goal(report: &Report) -> bool {
    is_solution(report) || report.default_end().is_some()
}

/// Whether it passes, and no warning is about what the program itself counts, shows or does.
fn is_flawless((ran, report): (&SizedExecution, &Report)) -> bool {
    let Execution { exit, errors, .. } = &ran.execution;
    let is_harmless = |warning: &Note| match warning.kind {
        NoteKind::LoneNumber | NoteKind::SkippedPegs => true,
        // A C program's `void main` leaves any exit code, and a second question gets no answer.
        NoteKind::Crashed => {
            matches!(exit, Exit::Code(_)) && (errors.is_empty() || missing_piece(errors).is_some())
        }
        _ => false,
    };
    report.passed && report.verdict == Verdict::Optimal && report.warnings.iter().all(is_harmless)
}

/// With a fourth peg, a naive split is first too long for six disks.
pub fn usual_sizes(options: &Options) -> Vec<u32> {
    (1..=if options.setup.pegs > Some(3) { 6 } else { 5 }).collect()
}
