//! Runs a program from its source alone, and looks for a repair if it fails.
//!
//! The source is [outlined](outline), its [`recursion`] is found, and the size is traced to its
//! [`origin`]. From that follows a [`plan`], by which [`scratch`] copies are run. If they fail, each
//! suggested [`repair`] is tried in the same way.

mod code;
mod driver;
mod examination;
mod files;
mod origin;
mod outline;
mod plan;
mod recursion;
mod repair;
mod scratch;
#[cfg(test)]
mod tests;

use std::io;

use self::driver::Driver;
use self::examination::{Examination, own_commands, usual_sizes, with_ways_out};
pub use self::files::SourceFile;
use self::files::{MAX_SOURCE_BYTES, code_of, used_by};
use self::outline::Outline;
use self::plan::Plan;
use self::recursion::Recursion;
use self::scratch::Copier;
use super::language::Recipe;
use super::{Commands, Execution, Executions, Exit, Workspace};
use crate::check::execution::SizedExecution;
use crate::check::{Error, Options};
use crate::remedy::{Obstacle, OptionName, Remedy};

impl Commands {
    /// Works out how to build the program in `main`, run it and give it the size, and does so in
    /// copies. It may use any of the `others`. The reports on the executions say how it was run,
    /// and have a repair if one was found.
    ///
    /// The options are completed, and the executions have to be checked with them. Without sizes,
    /// those are 1 to 5. Without a goal, it is the peg that the program takes every tower to, unless
    /// the options are for many people.
    ///
    /// # Errors
    ///
    /// If the options make no sense, or a compiler or an interpreter is missing.
    pub fn execute_source(
        &self,
        main: &SourceFile,
        others: &[SourceFile],
        options: &mut Options,
        workspace: &dyn Workspace,
    ) -> Result<Executions, Error> {
        let has_sizes = !options.setup.sizes().is_empty();
        if !has_sizes {
            options.setup.disks = usual_sizes(options);
        }
        options.validate()?;
        let (outline, plan) = match self.plan(main, others, options) {
            Ok(both) => both,
            Err(why) => {
                // One report is enough, unless more were asked for.
                options.setup.disks.truncate(if has_sizes { usize::MAX } else { 1 });
                return Ok(refusal(why, options));
            }
        };
        let copier = Copier { outline: &outline, plan: &plan, limits: self, workspace };
        match (Examination { copier, recursions: Recursion::all(&outline) }).run(options) {
            Err(Error::Unstartable { program, reason, .. }) => {
                let remedy = Some(own_commands(outline.code.recipe).when("to name another"));
                Err(Error::Unstartable { program, reason, remedy })
            }
            result => result,
        }
    }

    fn plan(
        &self,
        main: &SourceFile,
        others: &[SourceFile],
        options: &Options,
    ) -> Result<(Outline, Plan), Obstacle> {
        let refuse = |cause: String| Obstacle::new(cause).remedy(Remedy::give(OptionName::Run));
        let recipe = Recipe::of_file(&main.name)
            .ok_or_else(|| refuse("its language is not known".into()))?;
        let files = used_by(main, others, recipe);
        if files.iter().map(|file| file.text.len()).sum::<usize>() > MAX_SOURCE_BYTES {
            let limit = MAX_SOURCE_BYTES >> 10;
            return Err(refuse(format!(
                "the source is longer than {limit} KiB, which is the limit"
            )));
        }
        let outline = Outline::new(code_of(&files, recipe));
        let plan = match &self.call {
            Some(call) => {
                let cause = format!("the program defines no function that `{call}` calls");
                Plan::Call(Driver::calling(&outline, call).ok_or(cause)?)
            }
            None => {
                let cause = "the source does not show how to give the program a number of disks";
                let plan = Plan::new(&outline, Recursion::all(&outline).first(), &options.setup);
                plan.ok_or_else(|| with_ways_out(cause, recipe))?
            }
        };
        Ok((outline, plan))
    }
}

/// Executions whose reports only say why nothing was run.
fn refusal(why: Obstacle, options: &Options) -> Executions {
    let nothing = Execution::new(Exit::SUCCESS, String::new(), || Ok(io::empty()));
    let refused = |disks| SizedExecution {
        doubt: Some(why.clone()),
        ..SizedExecution::new(disks, nothing.clone())
    };
    Executions(options.setup.sizes().into_iter().map(refused).collect())
}
