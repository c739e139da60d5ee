//! Turns uploads and a class list into one job for each student.

use std::collections::{BTreeMap, BTreeSet};
use std::io::{self, Read};

use super::archive::unpack_own;
use super::candidates::{Candidate, candidates};
use super::class_list::ListedStudent;
use super::concern::ConcernKind;
use super::file::StudentFile;
use super::gradebook::Gradebook;
use super::job::{Job, Selection, private_failure};
use super::mark::Student;
use super::matching::match_rows;
use super::naming::{Naming, is_from_platform, label_files};
use super::roster::{Roster, RosterEntry};
use super::roster_row::{self, RosterRow};
use super::submission::{Grouping, Submission, group};
use super::upload::Upload;
use crate::check::{Error, FaultKind, Options};
use crate::grade::unreadable;
use crate::program::{Commands, SourceFile};
use crate::remedy::{Obstacle, OptionName, Remedy};

/// In a file's name, the number of disks.
const SIZE: &str = "{n}";

/// What a class was asked to do, and how to find each student's answer.
#[derive(Debug)]
pub struct Class {
    /// Of a student's several files, the name of the one to read. With `{n}` in it, there is a file
    /// for each size.
    pub wanted_file: Option<String>,
    /// Which files are one student's.
    pub grouping: Grouping,
    /// How the files are named; by default, as the batch shows.
    pub naming: Option<Naming>,
    commands: Option<Commands>,
    options: Options,
    roster: Option<Roster>,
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
        options.validate()?;
        Ok(Self {
            wanted_file: None,
            grouping: Grouping::default(),
            naming: None,
            commands: None,
            options: Options { for_many: true, ..options },
            roster: None,
            enrolled: Vec::new(),
            elsewhere: BTreeMap::new(),
        })
    }

    /// The same for a class that hands in programs. Each job has to be [run](Job::run) before it is
    /// marked.
    pub fn of_programs(options: Options, commands: Commands) -> Result<Self, Error> {
        Ok(Self { commands: Some(commands), ..Self::new(options)? })
    }

    /// Reads the class list: a CSV whose cells replace the options that their columns are named
    /// after. Gives a remark on the headings that mean nothing, in case one is mistyped.
    pub fn read_roster(&mut self, csv: impl Read) -> Result<Option<String>, Obstacle> {
        let roster = Roster::read(csv, &self.options, self.commands.as_ref())?;
        let unused = &self.roster.insert(roster).unused;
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
        roster_row::write(self.entries().iter().map(|entry| entry.row.clone()).collect(), changes)
    }

    /// Asks `find` for each file that the roster names. One is read if no upload has that name.
    pub fn find_roster_files(&mut self, mut find: impl FnMut(&str) -> Option<Upload>) {
        let names = |it: &RosterEntry| Some(for_each_size(it.row.cell("file")?, &it.options));
        let names = self.entries().iter().filter_map(names).flatten();
        let found = names.filter_map(|(name, _)| find(&name)?.as_file().map(|file| (name, file)));
        self.elsewhere = found.collect();
    }

    /// A job for each student who handed something in or is on the class list, in order of name.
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
        let names = self.entries().iter().flat_map(|entry| entry.row.cell("file"));
        let names_size = names.chain(self.wanted_file.as_deref()).any(|it| it.contains(SIZE));
        if self.commands.is_some() && names_size {
            let cause = "one program is run for every size: leave {n} out of its file's name";
            return Err(cause.into());
        }
        let batch = self.submissions(&uploads)?;
        let is_class_list = self.roster.as_ref().is_some_and(|it| it.is_class_list(batch.len()));
        let mut jobs = self.assign(&batch, is_class_list);
        if !is_class_list && !jobs.is_empty() {
            self.add_enrolled(&mut jobs);
        }
        jobs.retain(|job| self.grouping != Grouping::AllFiles || job.student.submitter.is_some());
        if jobs.is_empty() {
            let cause = "there is no submission there: name the files, or their folder or zip";
            return Err(cause.into());
        }
        jobs.sort_by_cached_key(|Job { student, .. }| {
            (student.person.name.to_lowercase(), student.person.id.clone())
        });
        Ok(jobs)
    }

    fn entries(&self) -> &[RosterEntry] {
        self.roster.as_ref().map_or(&[], |roster| &roster.entries)
    }

    fn submissions(&self, uploads: &[Upload]) -> Result<Vec<Submission>, String> {
        let files = uploads.iter().map(|upload| upload.files(uploads.len() == 1));
        let mut files = files.collect::<Result<Vec<_>, _>>()?;
        let wanted = self.wanted_file.iter().flat_map(|name| for_each_size(name, &self.options));
        let wanted: Vec<_> = wanted.map(|(name, _)| name.to_lowercase()).collect();
        label_files(&mut files, self.naming, &wanted);

        let runs_files = self.commands.as_ref().is_some_and(Commands::takes_file);
        let mut batch = match self.grouping {
            Grouping::ByName => group(files, &wanted, runs_files),
            Grouping::EachFile => files.into_iter().flatten().map(Submission::of_file).collect(),
            Grouping::AllFiles => vec![Submission::merge(group(files, &wanted, runs_files))?],
        };
        for Submission { files, .. } in &mut batch {
            *files = files.drain(..).flat_map(unpack_own).collect();
        }
        Ok(batch)
    }

    /// The jobs of the students on the roster, and of everyone else who handed something in.
    fn assign(&self, batch: &[Submission], is_class_list: bool) -> Vec<Job> {
        let people = batch.iter().map(|it| (it.submitter.person.clone(), it.submitter.trust));
        let rows = Vec::from_iter(self.entries().iter().map(|entry| entry.student.clone()));
        let matches = match_rows(&rows, people.enumerate().collect());

        let mut jobs = Vec::new();
        for (entry, owner) in self.entries().iter().zip(&matches.owners) {
            jobs.push(self.job(Some(entry), owner.map(|index| &batch[index]), batch));
        }
        let owners: BTreeSet<_> = matches.owners.into_iter().flatten().collect();
        let taken: BTreeSet<_> = jobs.iter().flat_map(Job::likeliest_paths).collect();
        let has_platform = batch.iter().any(|it| it.submitter.naming != Naming::Plain);
        for (index, submission) in batch.iter().enumerate().filter(|(at, _)| !owners.contains(at)) {
            let mut job = self.job(None, Some(submission), batch);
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
        let people = jobs.iter().map(|job| job.student.with_trust(&job.student.person));
        let matches = match_rows(&self.enrolled, people.enumerate().collect());
        for (index, (row, owner)) in self.enrolled.iter().zip(matches.owners).enumerate() {
            let person = row.person(None);
            let Some(owner) = owner else {
                let mut job = self.job(None, None, &[]);
                (job.student.row, job.student.person) = (RosterRow::naming(person.clone()), person);
                job.student.gradebook_row = Some(index);
                jobs.push(job);
                continue;
            };
            if row.name.is_some() && !matches.teams.contains(&owner) {
                let student = &mut jobs[owner].student;
                if student.is_listed != Some(true) && student.person.own_id() == row.id.as_deref() {
                    student.row = RosterRow::naming(person.clone());
                }
                student.person = person;
            }
        }
    }

    fn why_name_is_odd(&self, submission: &Submission, has_platform: bool) -> Option<&str> {
        let Submission { submitter, files } = submission;
        let is_odd = |name: &str| name.starts_with(&submitter.short_name) && is_from_platform(name);
        if submitter.naming != Naming::Plain || self.grouping != Grouping::ByName {
            None
        } else if has_platform {
            Some("the platform did not name this")
        } else {
            (self.naming.is_none() && files.iter().any(|file| is_odd(file.name())))
                .then_some("this could be a platform's name, but the batch does not bear that out")
        }
    }

    /// The job for a row of the roster, a submission, or both.
    fn job(
        &self,
        entry: Option<&RosterEntry>,
        own: Option<&Submission>,
        batch: &[Submission],
    ) -> Job {
        let files = own.map_or(&[][..], |own| &own.files);
        let has_file = |name: &&str| files.iter().any(|file| file.is_called(name));
        let listed_file = entry.and_then(|entry| entry.row.cell("file"));
        let wanted_file = self.wanted_file.as_deref().filter(|_| !files.is_empty());
        let options = entry.map_or(&self.options, |entry| &entry.options);
        // In a mixed class, work without a source file is a transcript.
        let is_program = match listed_file.or(wanted_file.filter(has_file)) {
            Some(name) => SourceFile::is_runnable(name),
            None => files.iter().any(|file| SourceFile::is_runnable(file.name())),
        };
        let commands = entry.map_or(&self.commands, |entry| &entry.commands).as_ref();
        let commands = commands.filter(|commands| is_program || !commands.is_auto());

        let select = |name: Option<&str>, options| {
            let found = match name.filter(|name| !has_file(name)) {
                Some(absent) if listed_file.is_some() => self.find_listed_file(absent, batch),
                Some(absent) if wanted_file.is_some_and(|it| it.contains(SIZE)) => {
                    let report =
                        unreadable(FaultKind::MissingRun, format!("there is no file {absent}"));
                    return Selection { found: Err(report), options };
                }
                _ => candidates(files, name, commands),
            };
            let found = found.map_err(|why| private_failure(FaultKind::NoMoves, why));
            Selection { found, options }
        };
        let selections = match listed_file.or(wanted_file).map(|it| for_each_size(it, options)) {
            Some(names) => names.into_iter().map(|(name, it)| select(Some(&name), it)).collect(),
            None => vec![select(None, options.clone())],
        };

        let known = own.map(|own| &own.submitter.person);
        let person =
            entry.map(|it| it.student.person(known)).or(known.cloned()).unwrap_or_default();
        let student = Student {
            row: entry.map_or(RosterRow::naming(person.clone()), |entry| entry.row.clone()),
            person,
            submitter: own.map(|own| own.submitter.clone()),
            is_listed: self.roster.as_ref().map(|_| entry.is_some()),
            gradebook_row: None,
            override_score: entry.and_then(|entry| entry.override_score),
            setup: options.setup.clone(),
        };
        let (files, commands) = (files.into(), commands.cloned());
        Job { student, files, selections, commands, outcomes: Vec::new(), concerns: Vec::new() }
    }

    /// A file that the roster names and that is not the student's own: one in the batch, or else
    /// one from elsewhere.
    fn find_listed_file(&self, name: &str, batch: &[Submission]) -> Result<Vec<Candidate>, String> {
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
    let for_size =
        |disks: u32| (name.replace(SIZE, &disks.to_string()), options.clone().disks(disks));
    sizes.into_iter().map(for_size).collect()
}
