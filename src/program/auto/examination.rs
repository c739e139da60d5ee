//! Judges a program's copies: settles the goal, tries repairs, and doubts an unfair failure.

use std::io;

use super::origin::{Origin, Tracer};
use super::plan::Plan;
use super::recursion::Recursion;
use super::repair;
use super::scratch::Copier;
use crate::check::diagnosis::Diagnosis;
use crate::check::execution::SizedExecution;
use crate::check::{Error, Options, Report, Verdict, check};
use crate::findings::{Note, NoteKind};
use crate::program::doubts::{doubts, has_moves, is_failure, is_solution, missing_piece};
use crate::program::language::Recipe;
use crate::program::{Execution, Executions, Exit};
use crate::remedy::{Obstacle, OptionName, Remedy, Setting};

/// How many suggested repairs are run.
const MOST_REPAIRS: usize = 5;
/// A program is run for the size in its source only up to this.
const LARGEST_OWN_SIZE: u32 = 16;

pub struct Examination<'a> {
    pub copier: Copier<'a>,
    pub recursions: Vec<Recursion<'a>>,
}

impl Examination<'_> {
    /// Runs the program, and adds to its executions a repair or the doubts.
    pub fn run(&self, options: &mut Options) -> Result<Executions, Error> {
        let (stated, Copier { outline, plan, .. }) = (options.setup.clone(), &self.copier);
        let mut executions = self.copier.execute(&[], options)?;
        let reports = self.judge(&executions, options)?;
        let (mut repair, mut doubts) = (None, Vec::new());
        if reports.iter().any(|report| !report.passed) {
            repair = self.repair(options)?;
            if repair.is_none() {
                doubts = self.doubts(&executions, &reports, options)?;
            }
        }
        let mut notes = vec![Note::new(
            NoteKind::SizeGiven,
            format!("the size was given {}", plan.describe(outline)),
        )];
        if options.setup != stated {
            notes.push(Note::new(
                NoteKind::OwnGoal,
                "no goal was stated, so the tower has to go where the program's own call sends it",
            ));
        }
        for (index, ran) in executions.0.iter_mut().enumerate() {
            (ran.assumptions, ran.repair) = (notes.clone(), repair.clone());
            ran.doubt = doubts.get(index).cloned().flatten();
        }
        Ok(executions)
    }

    /// Where the start or the goal is not stated, and the program solves every size between the
    /// same two other pegs, those are put into the options.
    fn judge(&self, executions: &Executions, options: &mut Options) -> Result<Vec<Report>, Error> {
        let reports = check(executions, options)?;
        let is_for_ends = |remedy: &&Remedy| {
            let is_end = |it: &Setting| matches!(it.option, OptionName::From | OptionName::To);
            remedy.settings.iter().all(|it| is_end(it) && it.value.is_some())
        };
        let remedy = reports.iter().rev().find_map(|report| {
            let of_fault =
                report.fault.as_ref().filter(|_| options.setup.to.is_none()).map(|it| &it.remedies);
            report.default_end().map(|it| &it.remedies).or(of_fault)?.first().filter(is_for_ends)
        });
        let mut own = options.clone();
        let is_goal_fixed = matches!(self.copier.plan, Plan::Call(driver) if driver.fixes_goal);
        if let Some(remedy) = remedy.filter(|_| !options.for_many && !is_goal_fixed) {
            own.apply(remedy)?;
        }
        if own.setup == options.setup {
            return Ok(reports);
        }
        let again = check(executions, &own)?;
        let goal = again.last().and_then(|report| report.puzzle.as_ref()?.to.as_deref());
        if !again.iter().all(is_solution) || goal.is_some_and(|goal| self.is_meant_as_spare(goal)) {
            return Ok(reports);
        }
        *options = own;
        Ok(again)
    }

    /// Whether the program's own call gives this label to a parameter that is named as the spare.
    fn is_meant_as_spare(&self, label: &str) -> bool {
        let Some(recursion) = self.recursions.first() else { return false };
        let Some((_, spare)) = recursion.named_target_and_spare() else { return false };
        let origins = Tracer::of_parameter(
            self.copier.outline,
            recursion.function,
            recursion.peg_parameters[spare],
        );
        let [Origin::Literal(span)] = &origins[..] else { return false };
        recursion.code.text[span.clone()].trim_matches(['"', '\'']) == label
    }

    /// The first suggestion with which a copy is flawless. The options get that copy's goal.
    fn repair(&self, options: &mut Options) -> Result<Option<Diagnosis>, Error> {
        let mut wider = options.clone();
        if options.setup.start.is_none() && options.setup.goal.is_none() {
            wider.setup.disks.extend(usual_sizes(options));
            wider.setup.disks.sort();
            wider.setup.disks.dedup();
        }
        let mut passed = Vec::new();
        for repair in self.recursions.iter().flat_map(repair::suggestions).take(MOST_REPAIRS) {
            let is_goal_open = repair.has_rivals && options.setup.to.is_none() && !options.for_many;
            if !passed.is_empty() && !is_goal_open {
                break;
            }
            let executions = match self.copier.execute(&repair.replacements, &wider) {
                Err(Error::Io(why)) if why.kind() == io::ErrorKind::QuotaExceeded => continue,
                executions => executions?,
            };
            let mut own = wider.clone();
            let reports = self.judge(&executions, &mut own)?;
            if executions.0.iter().zip(&reports).all(is_flawless) {
                let goal = reports.last().and_then(|report| report.puzzle.as_ref()?.to.clone());
                passed.push((repair, own.setup, goal.unwrap_or_default()));
            }
        }
        // Of two that work, the one for the usual goal comes first.
        passed.sort_by_key(|(_, setup, _)| *setup != wider.setup);
        let Some((repair, setup, goal)) = passed.first() else { return Ok(None) };
        (options.setup.from, options.setup.to) = (setup.from.clone(), setup.to.clone());

        let (code, sizes) = (&self.copier.outline.code, wider.setup.sizes());
        let sizes = match sizes.last() {
            Some(&last) if sizes.iter().copied().eq(1..=last) => format!("1 to {last}"),
            _ => Vec::from_iter(sizes.iter().map(u32::to_string)).join(", "),
        };
        let mut message = format!(
            "{} With this change it solves {sizes} disks in the fewest moves.",
            repair.reason
        );
        for (rival, _, other_goal) in passed.iter().filter(|(.., other)| other != goal) {
            for edit in code.edits(&rival.replacements) {
                message += &format!(
                    " If the tower has to end on {other_goal} and not on {goal}, make line {} `{}` instead.",
                    edit.line,
                    edit.new.trim()
                );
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
        if reports.iter().any(is_failure)
            && let Some(cause) = self.doubt_of_plan(executions, reports, options)?
        {
            let doubt = with_ways_out(cause, self.copier.outline.code.recipe);
            let failed = all.iter_mut().zip(reports).filter(|(_, report)| is_failure(report));
            failed.for_each(|(own, _)| _ = own.get_or_insert_with(|| doubt.clone()));
        }
        let is_sure =
            all.iter().zip(reports).any(|(doubt, report)| doubt.is_none() && is_failure(report));
        Ok(if is_sure { Vec::new() } else { all })
    }

    fn doubt_of_plan(
        &self,
        executions: &Executions,
        reports: &[Report],
        options: &Options,
    ) -> Result<Option<String>, Error> {
        let code = &self.copier.outline.code;
        let is_unbuilt = executions.0.iter().all(|ran| ran.is_build);
        let is_other_goal = reports.iter().all(|it| is_solution(it) || it.default_end().is_some());
        Ok(match self.copier.plan {
            _ if is_other_goal => None,
            Plan::Call(driver) => (!reports.iter().any(has_moves)).then(|| {
                format!("{} gave no move, so that may not be how to call it", driver.call)
            }),
            Plan::Read { .. } if is_unbuilt => None,
            Plan::Read { questions, is_argument } => {
                let ignores_size = reports.iter().any(has_moves)
                    && executions.0.iter().any(|ran| ran.ignored_size.is_some());
                let may_want_more = *is_argument || *questions > 1;
                // Moves that go wrong only after a while were made with the pegs and the size.
                let has_started = reports.iter().any(|report| report.moves > 1);
                (ignores_size || (may_want_more && !has_started))
                    .then(|| "the program may want other input than the size".into())
            }
            Plan::Literal { span, is_guess } => {
                let own: u32 = code.at(span).parse().unwrap_or(u32::MAX);
                let mut is_right_as_it_is = false;
                // It may number its disks from 0, and be given the largest.
                for disks in (own..=LARGEST_OWN_SIZE).take(2) {
                    let mut options = options.clone().disks(disks);
                    is_right_as_it_is = is_right_as_it_is || options.validate().is_err() || {
                        let reports =
                            self.judge(&self.copier.execute_copy(&[], &options)?, &mut options)?;
                        reports.iter().all(|it| is_solution(it) || it.default_end().is_some())
                    };
                }
                let cause = "is changed, but that alone may not set the size";
                (is_right_as_it_is || (*is_guess && !is_unbuilt))
                    .then(|| format!("the program fails once its {own} {cause}"))
            }
        })
    }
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

/// The commands that a user would give for this language.
pub fn own_commands(recipe: &Recipe) -> Remedy {
    let tool = |command: &str| command.split(' ').next().unwrap_or_default().to_owned();
    match recipe.build.filter(|_| !recipe.run.contains("{main}")) {
        Some(build) => Remedy::set(OptionName::Build, tool(build) + " {file} -o program")
            .and(OptionName::Run, recipe.run),
        None => Remedy::set(OptionName::Run, tool(recipe.run) + " {file}"),
    }
}

pub fn with_ways_out(cause: impl Into<String>, recipe: &Recipe) -> Obstacle {
    Obstacle::new(cause.into())
        .remedy(own_commands(recipe).when("to run it as it is, for the size in -n"))
        .remedy(Remedy::give(OptionName::Call).when("to call one of its functions"))
}
