//! Runs a program from its source alone, and looks for a repair if it fails.
//!
//! The source is [outlined](outline), its [`recursion`] is found, and the size is traced to its
//! [`origin`]. From that follows a [`plan`], by which [`copies`] are run. If they fail, each
//! suggested [`repair`] is tried in the same way.

mod code;
mod copies;
mod driver;
mod files;
mod judge;
mod origin;
mod outline;
mod plan;
mod recursion;
mod repair;
mod span;
#[cfg(test)]
mod tests;
mod textbook;

use std::io;

use self::copies::AnalysedProgram;
use self::driver::Driver;
pub use self::files::SourceFile;
use self::outline::Outline;
use self::plan::Plan;
use self::recursion::Recursion;
use super::{Commands, Execution, Executions, Exit, Workspace};
use crate::check::Options;
use crate::check::execution::SizedExecution;
use crate::error::Error;
use crate::remedy::{Message, OptionName, Remedy};

const NO_PLAN: &str = "the source does not show how to give the program a number of disks";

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
            options.setup.disks = judge::usual_sizes(options);
        }
        options.validate()?;
        let why = match main.program(others) {
            Err(cause) => Message::new(cause).remedy(Remedy::give(OptionName::Run)),
            Ok(code) => match self.analyse(&Outline::new(&code), options, workspace) {
                Err(why) => why,
                Ok(program) => {
                    let mut result = program.judge(options);
                    if let Err(Error::Unstartable { remedy, .. }) = &mut result {
                        *remedy = Some(code.recipe.as_commands().when("to name another"));
                    }
                    return result;
                }
            },
        };
        // The reports only say why nothing was run. One is enough, unless more were asked for.
        options.setup.disks.truncate(if has_sizes { usize::MAX } else { 1 });
        let nothing = Execution::new(Exit::SUCCESS, String::new(), || Ok(io::empty()));
        let refused = |disks| SizedExecution {
            doubt: Some(why.clone()),
            ..SizedExecution::new(disks, nothing.clone())
        };
        Ok(Executions(options.setup.sizes().into_iter().map(refused).collect()))
    }

    fn analyse<'a>(
        &'a self,
        outline: &'a Outline,
        options: &Options,
        workspace: &'a dyn Workspace,
    ) -> Result<AnalysedProgram<'a>, Message> {
        let recursions = Recursion::all(outline);
        let plan = match &self.call {
            Some(call) => {
                let cause = format!("the program defines no function that `{call}` calls");
                Plan::Call(Driver::calling(outline, call).ok_or(cause)?)
            }
            None => Plan::new(outline, recursions.first(), &options.setup)
                .ok_or_else(|| outline.refusal(NO_PLAN))?,
        };
        Ok(AnalysedProgram { outline, recursions, plan, limits: self, workspace })
    }
}
