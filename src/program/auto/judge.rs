//! Judges a program by running copies: finds its goal, tries repairs, and doubts an unfair failure.

use std::io;

use super::copies::AnalysedProgram;
use super::driver::Driver;
use super::origin::Origin;
use super::plan::Plan;
use super::repair::suggestions;
use super::textbook::named_target_and_spare;
use crate::check::execution::SizedExecution;
use crate::check::{Options, Report, Verdict, check};
use crate::error::Error;
use crate::findings::{Diagnosis, Note, NoteKind};
use crate::program::doubts::{doubts, has_moves, is_failure, is_solution, missing_piece};
use crate::program::{Execution, Executions, Exit};
use crate::remedy::{Message, OptionName, Remedy, Setting};
use crate::setup::Target;

/// How many suggested repairs are run.
const MOST_REPAIRS: usize = 5;
/// A program is run for the size in its source only up to this.
const LARGEST_OWN_SIZE: u32 = 16;

/// What a copy did, and how that was judged.
struct JudgedCopy {
    executions: Executions,
    reports: Vec<Report>,
    /// The options that the reports are for. They may have the program's own start and goal.
    options: Options,
}

impl JudgedCopy {
    fn new(executions: Executions, options: Options) -> Result<Self, Error> {
        Ok(Self { reports: check(&executions, &options)?, executions, options })
    }

    fn goal(&self) -> Option<&str> {
        self.reports.last()?.puzzle.as_ref()?.to.as_deref()
    }

    fn solves_some_goal(&self) -> bool {
        self.reports.iter().all(|report| is_solution(report) || report.default_end().is_some())
    }
}

impl AnalysedProgram<'_> {
    /// Runs the program. If it fails, the executions get a repair, or else any doubts.
    pub fn judge(&self, options: &mut Options) -> Result<Executions, Error> {
        let mut outcome = self.check(self.execute(&[], options)?, options)?;
        let has_failed = outcome.reports.iter().any(|report| !report.passed);
        let repair = if has_failed { self.repair(&mut outcome.options)? } else { None };
        let doubts = if has_failed && repair.is_none() { self.doubts(&outcome)? } else { vec![] };
        let size = Note::new(NoteKind::SizeGiven, format!("the size was given {}", self.plan));
        let goal = (options.setup != outcome.options.setup).then(|| own_goal(&outcome.options));
        for (index, ran) in outcome.executions.0.iter_mut().enumerate() {
            ran.assumptions = [&size].into_iter().chain(&goal).cloned().collect();
            (ran.repair, ran.doubt) = (repair.clone(), doubts.get(index).cloned().flatten());
        }
        *options = outcome.options;
        Ok(outcome.executions)
    }

    /// If the start or the goal is not stated, and the program solves every size between the same
    /// two other pegs, it is judged for those.
    fn check(&self, executions: Executions, options: &Options) -> Result<JudgedCopy, Error> {
        let stated = JudgedCopy::new(executions, options.clone())?;
        let is_end = |it: &Setting| matches!(it.option, OptionName::From | OptionName::To);
        let sets_ends =
            |it: &&Remedy| it.settings.iter().all(|it| is_end(it) && it.value.is_some());
        let remedy = stated.reports.iter().rev().find_map(|report| {
            let fault = report.fault.as_ref().filter(|_| options.setup.to.is_none());
            let remedies = report.default_end().map(|it| &it.remedies);
            remedies.or(fault.map(|it| &it.remedies))?.first().filter(sets_ends)
        });
        let is_fixed = options.for_many || matches!(&self.plan, Plan::Call(it) if it.fixes_goal);
        let Some(remedy) = remedy.filter(|_| !is_fixed) else { return Ok(stated) };
        let mut options = options.clone();
        options.apply(remedy)?;
        let own = JudgedCopy::new(stated.executions.clone(), options)?;
        let is_on_spare = own.goal().is_some() && own.goal() == self.spare_label();
        Ok(if own.reports.iter().all(is_solution) && !is_on_spare { own } else { stated })
    }

    /// The label that the program's own call gives to a parameter that is named as the spare.
    fn spare_label(&self) -> Option<&str> {
        let recursion = self.recursions.first()?;
        let spare = recursion.peg_parameters[named_target_and_spare(recursion)?.1];
        let [Origin::Literal(label)] = recursion.origins(spare)[..] else { return None };
        Some(label.source().trim_matches(['"', '\'']))
    }

    /// The first suggestion with which a copy passes cleanly. The options get that copy's goal.
    fn repair(&self, options: &mut Options) -> Result<Option<Diagnosis>, Error> {
        let mut wider = options.clone();
        if options.setup.start.is_none() && options.setup.goal.is_none() {
            wider.setup.disks.extend(usual_sizes(options));
            wider.setup.disks.sort();
            wider.setup.disks.dedup();
        }
        let mut passed = Vec::new();
        for repair in self.recursions.iter().flat_map(suggestions).take(MOST_REPAIRS) {
            // An alternative may work too, for another goal.
            let is_goal_open =
                repair.has_alternatives && options.setup.to.is_none() && !options.for_many;
            if !passed.is_empty() && !is_goal_open {
                break;
            }
            let copy = match self.execute(&repair.replacements, &wider) {
                Err(Error::Io(why)) if why.kind() == io::ErrorKind::QuotaExceeded => continue,
                executions => self.check(executions?, &wider)?,
            };
            if copy.executions.0.iter().zip(&copy.reports).all(passes_cleanly) {
                let goal = copy.goal().unwrap_or_default().to_owned();
                passed.push((repair, copy.options.setup, goal));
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
        for (alternative, _, other) in passed.iter().filter(|(.., other)| other != goal) {
            for edit in code.edits(&alternative.replacements) {
                message += &format!(" If the tower has to end on {other} and not on {goal},");
                message += &format!(" make line {} `{}` instead.", edit.line, edit.new.trim());
            }
        }
        let mut diagnosis = Diagnosis::new(repair.kind, message);
        diagnosis.edits = code.edits(&repair.replacements);
        Ok(Some(diagnosis))
    }

    /// For each size, why its failure may come from how it was run. One sure failure leaves none.
    fn doubts(&self, outcome: &JudgedCopy) -> Result<Vec<Option<Message>>, Error> {
        let JudgedCopy { executions, reports, options } = outcome;
        let mut all = doubts(executions, reports, None, options)?;
        let is_wrong = reports.iter().any(is_failure) && !outcome.solves_some_goal();
        let cause = if is_wrong { self.doubt_about_plan(outcome)? } else { None };
        let failed = all.iter_mut().zip(reports).filter(|(_, report)| is_failure(report));
        for (doubt, _) in failed.filter(|(doubt, _)| doubt.is_none()) {
            let Some(cause) = &cause else { return Ok(Vec::new()) };
            *doubt = Some(self.outline.refusal(cause));
        }
        Ok(all)
    }

    /// Why the plan may not have given the program its size.
    fn doubt_about_plan(&self, outcome: &JudgedCopy) -> Result<Option<String>, Error> {
        let JudgedCopy { executions: Executions(runs), reports, options } = outcome;
        let (is_built, has_moves) =
            (runs.iter().any(|it| !it.is_build), reports.iter().any(has_moves));
        Ok(match &self.plan {
            Plan::Call(_) if has_moves => None,
            Plan::Call(Driver { call, .. }) => {
                Some(format!("{call} gave no move, so that may not be how to call it"))
            }
            &Plan::Read { questions, is_argument } => {
                // If the size is written into the source, what is read may be something else.
                let origins = self.recursions.first().map(|it| it.origins(it.size));
                let is_written = matches!(origins.as_deref(), Some([Origin::Literal(_)]));
                let ignores_size =
                    has_moves && (is_written || runs.iter().any(|it| it.ignored_size.is_some()));
                // Moves that go wrong only after a while were made with the pegs and the size.
                let has_started = reports.iter().any(|report| report.moves > 1);
                let cause = match ignores_size {
                    true => "the program makes no use of the size, or wants other input before it",
                    false => "the program may want other input than the size",
                };
                (is_built && (ignores_size || ((is_argument || questions > 1) && !has_started)))
                    .then(|| cause.into())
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
        for options in (size..=LARGEST_OWN_SIZE).take(2).map(|disks| options.clone().disks(disks)) {
            if options.validate().is_err()
                || self.check(self.execute_copy(&[], &options)?, &options)?.solves_some_goal()
            {
                return Ok(true);
            }
        }
        Ok(false)
    }
}

/// The note that these options have the program's own start or goal.
fn own_goal(options: &Options) -> Note {
    let mut cause = String::from("no goal was stated, so the tower has to go");
    cause.extend(options.setup.from.as_ref().map(|peg| format!(" from {peg}")));
    if let Some(Target::Peg(peg)) = &options.setup.to {
        cause += &format!(" to {peg}");
    }
    cause += ", as the program takes it";
    let message = Message::new(cause).suggest(OptionName::To, "if the assignment names another");
    Note::new(NoteKind::OwnGoal, message)
}

/// Whether it passes, and no warning is about what the program itself counts, shows or does.
fn passes_cleanly((ran, report): (&SizedExecution, &Report)) -> bool {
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
