//! Builds and runs copies of a program. Its own files are never touched.

use std::path::Path;

use super::code::Replacement;
use super::driver::printed_or_returned;
use super::files::is_header;
use super::outline::Outline;
use super::plan::Plan;
use super::recursion::Recursion;
use super::span::Span;
use crate::check::Options;
use crate::error::Error;
use crate::program::language::Syntax;
use crate::program::{CommandLine, Commands, Executions, Workspace};

/// Source that is built with each C and C++ program.
const FLUSH_ON_CRASH: &str = include_str!("../drivers/flush.c.in");

/// A program whose source has been analysed, and where to run it.
pub struct AnalysedProgram<'a> {
    pub outline: &'a Outline<'a>,
    pub recursions: Vec<Recursion<'a>>,
    pub plan: Plan<'a>,
    /// The limits to run under.
    pub limits: &'a Commands,
    pub workspace: &'a dyn Workspace,
}

impl AnalysedProgram<'_> {
    /// Runs the program with these changes, for each size. Sizes that need the same copy share it.
    pub fn execute(&self, changes: &[Replacement], options: &Options) -> Result<Executions, Error> {
        let copy = |disks| [changes, &self.plan.replacements(disks)].concat();
        let (mut all, mut batch) = (Vec::new(), options.clone());
        for sizes in options.setup.sizes().chunk_by(|&one, &other| copy(one) == copy(other)) {
            batch.setup.disks = sizes.into();
            all.extend(self.execute_copy(&copy(sizes[0]), &batch)?.0);
        }
        let is_call = matches!(self.plan, Plan::Call(_));
        for ran in all.iter_mut().filter(|ran| is_call && !ran.is_build) {
            let options = options.clone().disks(ran.disks);
            ran.execution = printed_or_returned(ran.execution.clone(), &options)?;
        }
        Ok(Executions(all))
    }

    /// Each copy has a folder of its own, since a program may leave anything behind.
    pub fn execute_copy(
        &self,
        changes: &[Replacement],
        options: &Options,
    ) -> Result<Executions, Error> {
        let (code, recipe) = (self.outline.code, self.outline.code.recipe);
        let (workspace, mut names) = (self.workspace.empty_sibling()?, Vec::new());
        for (name, range) in &code.files {
            let name = format!("./{}", self.name_of_copy(name, code.span(range.start, range.end)));
            if !names.contains(&name) {
                workspace.add_file(&name, &mut code.replaced(range.clone(), changes).as_bytes())?;
                names.push(name);
            }
        }
        let main = if recipe.syntax == Syntax::Classes { &self.main_class() } else { &names[0] };
        let mut run = Vec::from_iter(recipe.run.split(' ').map(|it| it.replace("{main}", main)));
        if let Plan::Call(_) | Plan::Read { is_argument: true, .. } = self.plan {
            run.push("{n}".into());
        }
        // A file that another includes is compiled with that one.
        let is_included =
            |name: &str| code.source.contains(&format!("#include \"{}\"", &name[2..]));
        names.retain(|name| !is_header(name) && !is_included(name));
        if recipe.syntax == Syntax::Functions {
            let name = "./hanoi_flush.c";
            workspace.add_file(name, &mut FLUSH_ON_CRASH.as_bytes())?;
            names.push(name.into());
        }
        let build = recipe.build.map(|build| {
            let mut words = Vec::from_iter(build.split(' ').map(String::from));
            words.splice(1..1, names);
            CommandLine(words)
        });
        let commands = Commands { run: CommandLine(run), build, ..self.limits.clone() };
        commands.execute_with(&self.plan.input(), options, None, &*workspace)
    }

    /// Java wants a file to have the name of its public class.
    fn name_of_copy(&self, name: &str, file: Span) -> String {
        let is_public = |class: Span| {
            let modifiers = Span { end: class.start, ..file }.text().rsplit([';', '}']).next();
            self.outline.class_at(class).is_none()
                && modifiers.is_some_and(|it| it.contains("public "))
        };
        let class = self.outline.classes.iter().find(|it| file.contains(it.0) && is_public(it.0));
        match (class, Path::new(name).file_name().unwrap_or_default()) {
            (Some((class, _)), _) if file.code.recipe.syntax == Syntax::Classes => {
                format!("{}.java", class.text())
            }
            (_, name) => name.to_string_lossy().replace(['{', '}', '\\'], "_"),
        }
    }

    /// The full name of the Java class that has `main`.
    fn main_class(&self) -> String {
        let Outline { code, classes, .. } = self.outline;
        let at = match &self.plan {
            Plan::Call(driver) => driver.place,
            _ => self.outline.function("main").map_or(0, |main| main.name.start),
        };
        let nested = classes.iter().filter(|(_, body)| (body.start..=body.end).contains(&at));
        let class = Vec::from_iter(nested.map(|(name, _)| name.text())).join("$");
        let file = code.text[code.file_at(at).1.start..].trim_start();
        match file.strip_prefix("package ").and_then(|it| it.split_once(';')) {
            Some((package, _)) => format!("{}.{class}", package.trim()),
            None => class,
        }
    }
}
