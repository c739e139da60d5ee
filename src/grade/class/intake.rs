//! From files and a roster to one job a student.

use std::collections::BTreeSet;
use std::io::Read;

use super::choice::Sought;
use super::entry::UploadEntry;
use super::identity::{self, Submission};
use super::job::{Job, Work};
use super::people::{self, Person};
use super::project::Project;
use super::roster::Roster;
use super::upload::Upload;
use crate::check::{Error, Options};
use crate::program::Commands;
use crate::remedy::{Obstacle, OptionName, Remedy};

/// What a class was asked to do, and how to find each student's answer.
#[derive(Debug)]
pub struct Class {
    /// Of a student's several files, the name of the one to read.
    pub wanted_file: Option<String>,
    /// Which files are one student's.
    pub grouping: Grouping,
    options: Options,
    commands: Option<Commands>,
    roster: Option<Roster>,
}

/// Which files are one student's.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Grouping {
    /// Those that a platform's names, a folder or a common name hold together.
    #[default]
    ByName,
    /// Each file alone.
    EachFile,
    /// All of them.
    AllFiles,
}

impl Class {
    /// A class whose work is checked with these options.
    ///
    /// # Errors
    ///
    /// If the options make no sense.
    pub fn new(options: Options) -> Result<Self, Error> {
        options.validate()?;
        let options = Options { for_many: true, ..options };
        Ok(Self {
            wanted_file: None,
            grouping: Grouping::default(),
            options,
            commands: None,
            roster: None,
        })
    }

    /// A class that hands in programs. Each job has to be [run](Job::run) before it is marked.
    ///
    /// # Errors
    ///
    /// If the options make no sense.
    pub fn of_programs(options: Options, commands: Commands) -> Result<Self, Error> {
        Ok(Self { commands: Some(commands), ..Self::new(options)? })
    }

    /// Reads the class list: a CSV whose cells replace the options that their columns are named
    /// after. Gives the headings that mean nothing, in case one is mistyped.
    pub fn read_roster(&mut self, csv: impl Read) -> Result<Vec<String>, Obstacle> {
        let roster = self.roster.insert(Roster::read(csv, &self.options, self.commands.as_ref())?);
        Ok(roster.unused.clone())
    }

    /// Asks `find` for each file that the roster names. One is read if no upload has that name.
    pub fn find_roster_files(&mut self, mut find: impl FnMut(&str) -> Option<Upload>) {
        for student in self.roster.iter_mut().flat_map(|roster| &mut roster.students) {
            let found = student.file.as_deref().and_then(&mut find);
            student.file_elsewhere = found.and_then(Upload::into_file);
        }
    }

    /// A job for each student who handed something in or is on the roster, in order of name.
    ///
    /// # Errors
    ///
    /// If nothing states the puzzle, an archive cannot be opened, or there is no student.
    pub fn jobs(&self, uploads: Vec<Upload>) -> Result<Vec<Job>, Obstacle> {
        if self.roster.is_none() && self.options.setup.sizes().is_empty() {
            return Err(Obstacle::new("a submission cannot choose its puzzle")
                .remedy(Remedy::give(OptionName::Disks))
                .remedy(Remedy::give(OptionName::Start))
                .remedy(Remedy::give(OptionName::Roster)));
        }
        let is_alone = uploads.len() == 1;
        let roots = uploads.into_iter().map(|upload| upload.entries(is_alone));
        let roots = roots.collect::<Result<_, _>>()?;
        let runs_any_file = self.commands.as_ref().is_some_and(|commands| commands.has("{file}"));
        let submissions = match self.grouping {
            Grouping::ByName => identity::group(roots, runs_any_file),
            Grouping::EachFile => identity::separate(roots),
            Grouping::AllFiles => vec![identity::merge(identity::group(roots, runs_any_file))?],
        };
        let jobs = self.assign(&submissions);
        if jobs.is_empty() {
            return Err(
                "there is no submission there: name the files, or their folder or zip".into()
            );
        }
        Ok(jobs)
    }

    /// The jobs of the students on the roster, and of everyone else who handed something in.
    fn assign(&self, submissions: &[Submission]) -> Vec<Job> {
        let listed = self.roster.as_ref().map_or(&[][..], |roster| &roster.students);
        let people: Vec<_> = submissions.iter().map(|submission| &submission.person).collect();
        let owners = people::pair(listed.iter().map(|student| &student.listing), &people);

        let mut jobs = Vec::new();
        for (student, owner) in listed.iter().zip(&owners) {
            let own = owner.map(|index| &submissions[index]);
            let files = own.map_or(&[][..], |own| &own.files);
            let sought = self.sought(student.commands.as_ref());
            let entry = match &student.file {
                Some(name) => student.find_file(name, files, submissions),
                None => sought.pick(files),
            };
            let person = student.person(own.map(|own| &own.person));
            let job = self.job(person, files, entry, sought);
            let is_tied = job.is_tied && student.file.is_none();
            jobs.push(Job {
                is_listed: Some(true),
                is_tied,
                options: student.options.clone(),
                ..job
            });
        }

        let owners: BTreeSet<_> = owners.into_iter().flatten().collect();
        let taken: BTreeSet<_> =
            jobs.iter().flat_map(|job| &job.entry).map(|it| it.path.clone()).collect();
        let sought = self.sought(self.commands.as_ref());
        for (index, submission) in submissions.iter().enumerate() {
            let entry = sought.pick(&submission.files);
            if !owners.contains(&index) && !entry.as_ref().is_ok_and(|it| taken.contains(&it.path))
            {
                jobs.push(self.job(submission.person.clone(), &submission.files, entry, sought));
            }
        }
        jobs.sort_by_cached_key(|job| (job.person.name.to_lowercase(), job.person.id.clone()));
        jobs
    }

    fn sought<'a>(&'a self, commands: Option<&'a Commands>) -> Sought<'a> {
        Sought { name: self.wanted_file.as_deref(), commands }
    }

    /// The job of a student who is not on the roster.
    fn job(
        &self,
        person: Person,
        files: &[UploadEntry],
        entry: Result<UploadEntry, String>,
        sought: Sought,
    ) -> Job {
        let is_other =
            |file: &&UploadEntry| !entry.as_ref().is_ok_and(|entry| entry.path == file.path);
        let other_files = files.iter().filter(is_other).map(|file| file.path.clone()).collect();
        let is_listed = self.roster.as_ref().map(|_| false);
        let is_tied = entry.as_ref().is_ok_and(|it| sought.is_tied(it, files));
        let work = match sought.commands {
            Some(commands) => {
                Work::Program(Project { commands: commands.clone(), files: files.into() })
            }
            None => Work::Transcript,
        };
        Job { person, is_listed, is_tied, entry, other_files, work, options: self.options.clone() }
    }
}
