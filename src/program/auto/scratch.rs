//! Builds and runs copies of a program. Its own files are never touched.

use std::path::Path;

use super::code::{Replacement, Span};
use super::driver;
use super::files::is_header;
use super::outline::Outline;
use super::plan::Plan;
use crate::check::{Error, Options};
use crate::program::language::Syntax;
use crate::program::{CommandLine, Commands, Executions, Workspace};

pub struct Copier<'a> {
    pub outline: &'a Outline,
    pub plan: &'a Plan,
    /// The limits to run under.
    pub limits: &'a Commands,
    pub workspace: &'a dyn Workspace,
}

impl Copier<'_> {
    /// Runs the program with these changes, for each size.
    pub fn execute(&self, changes: &[Replacement], options: &Options) -> Result<Executions, Error> {
        let copy = |disks| [changes, &self.plan.replacements(self.outline, disks)].concat();
        let mut all = Vec::new();
        for sizes in options.setup.sizes().chunk_by(|&one, &other| copy(one) == copy(other)) {
            let mut options = options.clone();
            options.setup.disks = sizes.into();
            all.extend(self.execute_copy(&copy(sizes[0]), &options)?.0);
        }
        for ran in &mut all {
            if matches!(self.plan, Plan::Call(_)) && !ran.is_build {
                ran.execution =
                    driver::answer(ran.execution.clone(), &options.clone().disks(ran.disks))?;
            }
        }
        Ok(Executions(all))
    }

    /// Each copy has a folder of its own, since a program may leave anything behind.
    pub fn execute_copy(
        &self,
        changes: &[Replacement],
        options: &Options,
    ) -> Result<Executions, Error> {
        let (code, workspace) = (&self.outline.code, self.workspace.empty_sibling()?);
        let mut names = Vec::new();
        for file in &code.files {
            let name = format!("./{}", self.name_of_copy(file));
            if !names.contains(&name) {
                workspace.add_file(&name, &mut code.replaced(&file.1, changes).as_bytes())?;
                names.push(name);
            }
        }
        let main = if code.recipe.syntax == Syntax::Classes {
            self.main_class()
        } else {
            names[0].clone()
        };
        let run = CommandLine::of_words(
            code.recipe.run.split(' ').map(|word| word.replace("{main}", &main)),
        );
        let run = if self.plan.takes_argument() { run.and("{n}") } else { run };
        // A file that another includes is compiled with that one.
        let is_compiled = |name: &&String| {
            !is_header(name) && !code.text.contains(&format!("#include \"{}\"", &name[2..]))
        };
        let build = code.recipe.build.map(|build| {
            let (tool, flags) = build.split_once(' ').unwrap_or((build, ""));
            let files = names.iter().filter(is_compiled).map(String::as_str);
            CommandLine::of_words(
                [tool].into_iter().chain(files).chain(flags.split(' ')).map(String::from),
            )
        });
        Commands { run, build, ..self.limits.clone() }.execute_with(
            &self.plan.input(),
            options,
            None,
            &*workspace,
        )
    }

    /// Java wants a file to have the name of its public class.
    fn name_of_copy(&self, (name, span): &(String, Span)) -> String {
        let code = &self.outline.code;
        let is_public = |class: &&Span| {
            span.contains(&class.start)
                && self.outline.owner(class.start).is_none()
                && code.bare[span.start..class.start]
                    .rsplit([';', '}'])
                    .next()
                    .is_some_and(|head| head.contains("public "))
        };
        let class = self.outline.classes.iter().map(|(name, _)| name).find(is_public);
        match class.filter(|_| code.recipe.syntax == Syntax::Classes) {
            Some(class) => format!("{}.java", code.at(class)),
            None => Path::new(name)
                .file_name()
                .unwrap_or_default()
                .to_string_lossy()
                .replace(['{', '}', '\\'], "_"),
        }
    }

    fn main_class(&self) -> String {
        let (outline, code) = (self.outline, &self.outline.code);
        let at = match self.plan {
            Plan::Call(driver) => driver.place,
            _ => outline.function("main").map_or(0, |main| main.name.start),
        };
        let round =
            outline.classes.iter().filter(|(_, body)| (body.start..=body.end).contains(&at));
        let class = Vec::from_iter(round.map(|(name, _)| code.at(name))).join("$");
        match code
            .after(code.file(at).1.start)
            .strip_prefix("package ")
            .and_then(|it| it.split_once(';'))
        {
            Some((package, _)) => format!("{}.{class}", package.trim()),
            None => class,
        }
    }
}
