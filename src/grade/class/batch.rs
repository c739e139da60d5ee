//! Turns uploads and a class list into one job for each student.

use std::collections::{BTreeMap, BTreeSet};
use std::io::{self, Read};
use std::sync::Arc;

use super::candidates::{Candidate, candidates};
use super::concern::ConcernKind;
use super::file::StudentFile;
use super::gradebook::Gradebook;
use super::job::{Job, Selection, private_failure};
use super::matching::match_rows;
use super::naming::{Naming, is_from_platform, label_files};
use super::person::Person;
use super::roster::Roster;
use super::sheet::ListedStudent;
use super::student::{RosterRow, Student};
use super::submission::{Grouping, Submission, group};
use super::upload::{Upload, unpack_own};
use crate::check::{FaultKind, Options};
use crate::error::Error;
use crate::grade::unreadable;
use crate::program::{Commands, SourceFile};
use crate::remedy::{Message, OptionName, Remedy};

/// In a file's name, the number of disks.
const SIZE: &str = "{n}";

/// What a class was asked to do, and how to find each student's answer.
#[derive(Debug, Default)]
pub struct Class {
    /// Of a student's several files, the name of the one to read. With `{n}` in it, there is a file
    /// for each size.
    pub wanted_file: Option<String>,
    /// Which files are one student's.
    pub grouping: Grouping,
    /// How the files are named; by default, as the batch shows.
    pub naming: Option<Naming>,
    /// How a student is graded whom the roster does not list.
    everyone: Student,
    roster: Roster,
    /// The gradebook's students.
    enrolled: Vec<ListedStudent>,
    /// The files that the roster names, from outside the uploads.
    elsewhere: BTreeMap<String, StudentFile>,
}

impl Class {
    /// A class whose work is checked with these options.
    ///
    /// # Errors
    ///
    /// If the options make no sense.
    pub fn new(options: Options) -> Result<Self, Error> {
        Self::with_commands(options, None)
    }

    /// The same for a class that may hand in programs. Then each job has to be [run](Job::run).
    pub fn with_commands(options: Options, commands: Option<Commands>) -> Result<Self, Error> {
        options.validate()?;
        let options = Options { for_many: true, ..options };
        Ok(Self {
            everyone: Student { options, commands, ..Student::default() },
            ..Self::default()
        })
    }

    /// Reads the class list: a CSV whose cells replace the options that their columns are named
    /// after. Gives a remark on the headings that mean nothing, in case one is mistyped.
    pub fn read_roster(&mut self, csv: impl Read) -> Result<Option<String>, Error> {
        self.roster = Roster::read(csv, &self.everyone).map_err(Error::Roster)?;
        self.everyone.is_listed = Some(false);
        let unused = &self.roster.unused;
        let mut remark =
            format!("These columns of the roster are not used: {}.", unused.join(", "));
        if unused.iter().any(|heading| heading.eq_ignore_ascii_case("run")) {
            let remedy = Remedy::set(OptionName::Run, "auto");
            remark += &format!(" A roster alone runs nothing: to have its commands run, {remedy}.");
        }
        Ok((!unused.is_empty()).then_some(remark))
    }

    /// Takes the gradebook as the class list, unless the roster is one.
    pub fn enrol(&mut self, gradebook: &Gradebook) {
        self.enrolled.clone_from(&gradebook.students);
    }

    /// A roster, as CSV: all the rows of the one that was read, if any, changed by these.
    pub fn write_roster(&self, changes: &[RosterRow]) -> io::Result<Vec<u8>> {
        self.roster.write(changes)
    }

    /// Asks `find` for each file that the roster names. One is read if no upload has that name.
    pub fn find_roster_files(&mut self, mut find: impl FnMut(&str) -> Option<Upload>) {
        let names = |it: &Student| Some(for_each_size(it.row.cell("file")?, &it.options));
        let names = self.roster.students.iter().filter_map(names).flatten();
        let found = names.filter_map(|(name, _)| find(&name)?.as_file().map(|file| (name, file)));
        self.elsewhere = found.collect();
    }

    /// A job for each student who handed something in or is on the class list, in order of name.
    ///
    /// # Errors
    ///
    /// If nothing states the puzzle, an archive cannot be opened, or there is no student.
    pub fn jobs(&self, uploads: Vec<Upload>) -> Result<Vec<Job>, Error> {
        let Student { options, commands, is_listed, .. } = &self.everyone;
        if is_listed.is_none() && options.setup.sizes().is_empty() {
            let remedies =
                [OptionName::Disks, OptionName::Start, OptionName::Roster].map(Remedy::give);
            let cause = "a submission cannot choose its puzzle".into();
            return Err(Error::Uploads(Message { cause, remedies: remedies.into() }));
        }
        let names = self.roster.students.iter().flat_map(|student| student.row.cell("file"));
        let names_size = names.chain(self.wanted_file.as_deref()).any(|it| it.contains(SIZE));
        if commands.is_some() && names_size {
            let why = "one program is run for every size: leave {n} out of its file's name";
            return Err(Error::Uploads(why.into()));
        }
        let batch = self.submissions(&uploads).map_err(|why| Error::Uploads(why.into()))?;
        let is_class_list = self.roster.is_class_list(batch.len());
        let mut jobs = self.assign(&batch, is_class_list);
        if !is_class_list && !jobs.is_empty() {
            self.add_enrolled(&mut jobs);
        }
        jobs.retain(|job| self.grouping != Grouping::AllFiles || job.student.submission.is_some());
        jobs.sort_by_cached_key(|Job { student, .. }| {
            (student.person.name.to_lowercase(), student.person.id.clone())
        });
        let empty = "there is no submission there: name the files, or their folder or zip";
        if jobs.is_empty() { Err(Error::Uploads(empty.into())) } else { Ok(jobs) }
    }

    fn submissions(&self, uploads: &[Upload]) -> Result<Vec<Arc<Submission>>, String> {
        let Student { options, commands, .. } = &self.everyone;
        let files = uploads.iter().map(|upload| upload.files(uploads.len() == 1));
        let mut files = files.collect::<Result<Vec<_>, _>>()?;
        let wanted = self.wanted_file.iter().flat_map(|name| for_each_size(name, options));
        let wanted: Vec<_> = wanted.map(|(name, _)| name.to_lowercase()).collect();
        label_files(&mut files, self.naming, &wanted);

        let is_run = commands.as_ref().is_some_and(Commands::takes_file);
        let mut batch = match self.grouping {
            Grouping::ByName => group(files, &wanted, is_run),
            Grouping::EachFile => files.into_iter().flatten().map(Submission::of_file).collect(),
            Grouping::AllFiles => vec![Submission::merge(group(files, &wanted, is_run))?],
        };
        for Submission { files, .. } in &mut batch {
            *files = files.drain(..).flat_map(unpack_own).collect();
        }
        Ok(batch.into_iter().map(Arc::new).collect())
    }

    /// The jobs of the students on the roster, and of everyone else who handed something in.
    fn assign(&self, batch: &[Arc<Submission>], is_class_list: bool) -> Vec<Job> {
        let (Roster { listed, students, .. }, mut jobs) = (&self.roster, Vec::new());
        let people = batch.iter().map(|it| (it.person.clone(), it.trust));
        let matches = match_rows(listed, people.enumerate().collect());
        for ((listed, student), owner) in listed.iter().zip(students).zip(&matches.owners) {
            let submission = owner.map(|index| Arc::clone(&batch[index]));
            let person = listed.person(submission.as_ref().map(|it| &it.person));
            jobs.push(self.job(Student { person, submission, ..student.clone() }, batch));
        }
        let owners: BTreeSet<_> = matches.owners.into_iter().flatten().collect();
        let taken: BTreeSet<_> = jobs.iter().flat_map(Job::likeliest_paths).collect();
        let has_platform = batch.iter().any(|it| it.naming != Naming::Plain);
        for (index, submission) in batch.iter().enumerate().filter(|(at, _)| !owners.contains(at)) {
            let mut job =
                self.unlisted_job(submission.person.clone(), Some(Arc::clone(submission)));
            // The roster may have given this work to another student's row.
            if job.likeliest_paths().any(|path| taken.contains(&path)) {
                continue;
            } else if matches.doubted.contains(&index) {
                let why = "the roster has a row that fits them in part, or fits someone else too";
                job.concerns.push(ConcernKind::DoubtfulMatch.with(why));
            } else if is_class_list {
                job.concerns.push(ConcernKind::NotOnRoster.with(""));
            }
            let why = self.why_name_is_odd(submission, has_platform);
            job.concerns.extend(why.map(|why| ConcernKind::OddName.with(why)));
            jobs.push(job);
        }
        jobs
    }

    /// Names each student as the gradebook does, and adds a job for each row that has no work.
    fn add_enrolled(&self, jobs: &mut Vec<Job>) {
        let people = jobs.iter().map(|job| job.student.identity());
        let matches = match_rows(&self.enrolled, people.enumerate().collect());
        for (index, (row, owner)) in self.enrolled.iter().zip(matches.owners).enumerate() {
            let Some(owner) = owner else {
                let job = jobs.push_mut(self.unlisted_job(row.person(None), None));
                job.student.gradebook_row = Some(index);
                continue;
            };
            if row.name.is_some() && !matches.teams.contains(&owner) {
                let student = &mut jobs[owner].student;
                if student.is_listed != Some(true) && student.person.own_id() == row.id.as_deref() {
                    student.row = RosterRow::naming(&row.person(None));
                }
                student.person = row.person(None);
            }
        }
    }

    fn why_name_is_odd(&self, submission: &Submission, has_platform: bool) -> Option<&str> {
        let is_odd =
            |name: &str| name.starts_with(&submission.short_name) && is_from_platform(name);
        if submission.naming != Naming::Plain || self.grouping != Grouping::ByName {
            None
        } else if has_platform {
            Some("the platform did not name this")
        } else {
            (self.naming.is_none() && submission.files.iter().any(|file| is_odd(file.name())))
                .then_some("this could be a platform's name, but the batch does not bear that out")
        }
    }

    fn unlisted_job(&self, person: Person, submission: Option<Arc<Submission>>) -> Job {
        let row = RosterRow::naming(&person);
        self.job(Student { person, submission, row, ..self.everyone.clone() }, &[])
    }

    /// Finds the files that could be the student's work. Their row may name one in the `batch`.
    fn job(&self, mut student: Student, batch: &[Arc<Submission>]) -> Job {
        let commands = student.commands.take();
        let (files, options) = (student.files(), &student.options);
        let has_file = |name: &&str| files.iter().any(|file| file.is_called(name));
        let listed_file = student.row.cell("file");
        let wanted_file = self.wanted_file.as_deref().filter(|_| !files.is_empty());
        // In a mixed class, work without a source file is a transcript.
        let is_program = match listed_file.or(wanted_file.filter(has_file)) {
            Some(name) => SourceFile::is_runnable(name),
            None => files.iter().any(|file| SourceFile::is_runnable(file.name())),
        };
        let commands = commands.filter(|commands| is_program || !commands.is_auto());

        let no_work = |why| private_failure(FaultKind::NoMoves, why);
        let select = |name: Option<&str>, options| {
            let found = match name.filter(|name| !has_file(name)) {
                Some(absent) if listed_file.is_some() => self.find(absent, batch).map_err(no_work),
                Some(absent) if wanted_file.is_some_and(|it| it.contains(SIZE)) => {
                    Err(unreadable(FaultKind::MissingRun, format!("there is no file {absent}")))
                }
                _ => candidates(files, name, commands.as_ref()).map_err(no_work),
            };
            Selection { found, options }
        };
        let selections = match listed_file.or(wanted_file).map(|it| for_each_size(it, options)) {
            Some(names) => names.into_iter().map(|(name, it)| select(Some(&name), it)).collect(),
            None => vec![select(None, options.clone())],
        };
        student.commands = commands;
        Job { student, selections, outcomes: Vec::new(), concerns: Vec::new() }
    }

    /// Finds a file that the roster names and that is not the student's own: in the batch, or else
    /// elsewhere.
    fn find(&self, name: &str, batch: &[Arc<Submission>]) -> Result<Vec<Candidate>, String> {
        // A bare `output.txt` must never find the one inside somebody else's folder.
        let is_meant =
            |it: &&StudentFile| it.parts == [name] || (name.contains('/') && it.is_called(name));
        let mut found = batch.iter().flat_map(|submission| &submission.files).filter(is_meant);
        match (found.next(), found.next(), self.elsewhere.get(name)) {
            (Some(file), None, _) | (.., Some(file)) => Ok(vec![Candidate::named(file)]),
            _ => Err(format!("the roster names the file {name}, but no one file is called that")),
        }
    }
}

/// The names that `name` stands for, each with its options.
fn for_each_size(name: &str, options: &Options) -> Vec<(String, Options)> {
    let sizes = options.setup.sizes();
    if !name.contains(SIZE) || sizes.is_empty() {
        return vec![(name.into(), options.clone())];
    }
    let for_size = |n: u32| (name.replace(SIZE, &n.to_string()), options.clone().disks(n));
    sizes.into_iter().map(for_size).collect()
}
