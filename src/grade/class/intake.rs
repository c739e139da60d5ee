//! From files and a roster to one job a student.

use std::collections::{BTreeMap, BTreeSet};
use std::io::{self, Read};

use super::choice::{is_called, is_main_name};
use super::concern::{Concern, ConcernKind};
use super::entry::UploadEntry;
use super::gradebook::{self, Gradebook};
use super::identity::{self, LooseFile, Submission};
use super::job::Job;
use super::label::Naming;
use super::listing::Listing;
use super::naming::{self, is_from_platform};
use super::own_zip;
use super::pairing::{Claimant, pair};
use super::people::Person;
use super::project::Project;
use super::roster::{Roster, RosterRow, Student};
use super::selection::{Beyond, SIZE, Search, for_each_size};
use super::settling;
use super::upload::Upload;
use crate::check::{Error, Options};
use crate::input::extension::is_source;
use crate::program::{Commands, SourceFile};
use crate::remedy::{Obstacle, OptionName, Remedy};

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
    options: Options,
    commands: Option<Commands>,
    roster: Option<Roster>,
    /// The gradebook's students.
    enrolled: Vec<Listing>,
    /// The files that the roster names, from outside the uploads.
    elsewhere: BTreeMap<String, UploadEntry>,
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
        Ok(Self {
            wanted_file: None,
            grouping: Grouping::default(),
            naming: None,
            options: Options { for_many: true, ..options },
            commands: None,
            roster: None,
            enrolled: Vec::new(),
            elsewhere: BTreeMap::new(),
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
    /// after. Gives a remark on the headings that mean nothing, in case one is mistyped.
    pub fn read_roster(&mut self, csv: impl Read) -> Result<Option<String>, Obstacle> {
        let roster = self.roster.insert(Roster::read(csv, &self.options, self.commands.as_ref())?);
        if roster.unused.is_empty() {
            return Ok(None);
        }
        let mut remark =
            format!("These columns of the roster are not used: {}.", roster.unused.join(", "));
        if roster.unused.iter().any(|heading| heading.eq_ignore_ascii_case("run")) {
            let remedy = Remedy::set(OptionName::Run, "auto");
            remark += &format!(" A roster alone runs nothing: to have its commands run, {remedy}.");
        }
        Ok(Some(remark))
    }

    /// Takes the gradebook as the class list, unless the roster is one.
    pub fn enrol(&mut self, gradebook: &Gradebook) {
        self.enrolled = gradebook.listings().into_iter().cloned().collect();
    }

    /// A roster, as CSV: all the rows of the one that was read, if any, changed by these.
    pub fn write_roster(&self, changes: &[RosterRow]) -> io::Result<Vec<u8>> {
        settling::write(self.roster.as_ref(), changes)
    }

    /// Asks `find` for each file that the roster names. One is read if no upload has that name.
    pub fn find_roster_files(&mut self, mut find: impl FnMut(&str) -> Option<Upload>) {
        for student in self.roster.iter().flat_map(|roster| &roster.students) {
            let Some(name) = &student.file else { continue };
            for (name, _) in for_each_size(name, &student.options) {
                if let Some(entry) = find(&name).and_then(Upload::into_file) {
                    self.elsewhere.insert(name, entry);
                }
            }
        }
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
        let mut names = self.listed().iter().flat_map(|it| &it.file).chain(&self.wanted_file);
        if self.commands.is_some() && names.any(|name| name.contains(SIZE)) {
            return Err(
                "one program is run for every size: leave {n} out of its file's name".into()
            );
        }
        let mut batch = self.submissions(uploads)?;
        for Submission { files, .. } in &mut batch {
            *files = files.drain(..).flat_map(own_zip::unpack).collect();
        }
        let is_class_list = self.roster.as_ref().is_some_and(|it| it.is_class_list(batch.len()));
        let mut jobs = self.assign(&batch, is_class_list);
        if !is_class_list && !jobs.is_empty() {
            self.add_enrolled(&mut jobs);
        }
        if self.grouping == Grouping::AllFiles {
            jobs.retain(|job| job.submitter.is_some());
        }
        if jobs.is_empty() {
            return Err(
                "there is no submission there: name the files, or their folder or zip".into()
            );
        }
        jobs.sort_by_cached_key(|job| (job.person.name.to_lowercase(), job.person.id.clone()));
        Ok(jobs)
    }

    fn listed(&self) -> &[Student] {
        self.roster.as_ref().map_or(&[], |roster| &roster.students)
    }

    fn submissions(&self, uploads: Vec<Upload>) -> Result<Vec<Submission>, Obstacle> {
        let is_alone = uploads.len() == 1;
        let roots = uploads.into_iter().map(|upload| upload.entries(is_alone));
        let mut roots = roots.collect::<Result<Vec<_>, _>>()?;
        let wanted = self.wanted_file.iter().flat_map(|name| for_each_size(name, &self.options));
        let wanted: Vec<_> = wanted.map(|(name, _)| name.to_lowercase()).collect();
        naming::label(&mut roots, self.naming, &|name| wanted.contains(&name.to_lowercase()));

        let runs_any_file = self.commands.as_ref().is_some_and(Commands::takes_file);
        let loose = |entry: &UploadEntry| match entry.name() {
            _ if entry.label.is_some() => LooseFile::MayBeStudent,
            _ if wanted.iter().any(|name| is_called(entry, name)) => LooseFile::IsEveryones,
            name if is_source(name) && !runs_any_file => LooseFile::Nothing,
            name if is_source(name) && is_main_name(name) => LooseFile::IsEveryones,
            _ => LooseFile::MayBeStudent,
        };
        Ok(match self.grouping {
            Grouping::ByName => identity::group(roots, &loose),
            Grouping::EachFile => identity::separate(roots),
            Grouping::AllFiles => vec![identity::merge(identity::group(roots, &loose))?],
        })
    }

    /// The jobs of the students on the roster, and of everyone else who handed something in.
    fn assign(&self, batch: &[Submission], is_class_list: bool) -> Vec<Job> {
        let submitters = batch.iter().map(|submission| &submission.submitter);
        let people: Vec<_> =
            submitters.map(|it| Claimant { person: &it.person, trust: it.trust }).collect();
        let pairing = pair(&Vec::from_iter(self.listed().iter().map(|it| &it.listing)), &people);

        let mut jobs = Vec::new();
        for (student, owner) in self.listed().iter().zip(&pairing.owners) {
            jobs.push(self.job(Some(student), owner.map(|index| &batch[index]), batch));
        }
        let owners: BTreeSet<_> = pairing.owners.into_iter().flatten().collect();
        let taken: BTreeSet<_> =
            jobs.iter().flat_map(Job::entries).map(|it| it.path.clone()).collect();
        let has_platform = batch.iter().any(|it| it.submitter.naming != Naming::Plain);
        for (index, submission) in batch.iter().enumerate().filter(|(at, _)| !owners.contains(at)) {
            let mut job = self.job(None, Some(submission), batch);
            if job.entries().any(|entry| taken.contains(&entry.path)) {
                continue;
            }
            if pairing.doubted.contains(&index) {
                let why = "the roster has a row that fits them in part, or fits someone else too";
                job.concerns.push(Concern::new(ConcernKind::DoubtfulMatch, why));
            } else if is_class_list {
                job.concerns.push(Concern::new(ConcernKind::NotOnRoster, ""));
            }
            job.concerns.extend(self.odd_name(submission, has_platform));
            jobs.push(job);
        }
        jobs
    }

    /// Names each student as the gradebook does, and adds a job for each row that has no work.
    fn add_enrolled(&self, jobs: &mut Vec<Job>) {
        let people = jobs.iter().map(|job| Claimant::new(&job.person, job.submitter.as_ref()));
        let rows = Vec::from_iter(&self.enrolled);
        let (pairing, teams) = gradebook::assign(&rows, &Vec::from_iter(people));
        for (index, (row, owner)) in rows.into_iter().zip(pairing.owners).enumerate() {
            let person = row.person();
            match owner {
                Some(owner) if row.name.is_some() && !teams.contains(&owner) => {
                    let job = &mut jobs[owner];
                    if job.is_listed != Some(true) && job.in_roster.own_id() == person.id.as_deref()
                    {
                        job.in_roster = person.clone();
                    }
                    job.person = person;
                }
                Some(_) => {}
                None => jobs.push(Job {
                    in_roster: person.clone(),
                    person,
                    gradebook_row: Some(index),
                    ..self.job(None, None, &[])
                }),
            }
        }
    }

    fn odd_name(
        &self,
        Submission { submitter, files }: &Submission,
        has_platform: bool,
    ) -> Option<Concern> {
        if submitter.naming != Naming::Plain || self.grouping != Grouping::ByName {
            return None;
        }
        let is_odd_file = |file: &UploadEntry| {
            file.name().starts_with(&submitter.short_name) && is_from_platform(file.name())
        };
        let why = if has_platform {
            "the platform did not name this"
        } else if self.naming.is_none() && files.iter().any(is_odd_file) {
            "this could be a platform's name, but the batch does not bear that out"
        } else {
            return None;
        };
        Some(Concern::new(ConcernKind::OddName, why))
    }

    /// The job for a row of the roster, a submission, or both.
    fn job(
        &self,
        student: Option<&Student>,
        own: Option<&Submission>,
        batch: &[Submission],
    ) -> Job {
        let files = own.map_or(&[][..], |own| &own.files);
        let submitter = own.map(|own| own.submitter.clone());
        let listed_file = student.and_then(|student| student.file.as_deref());
        let (options, commands) = match student {
            Some(student) => (&student.options, student.commands.as_ref()),
            None => (&self.options, self.commands.as_ref()),
        };
        // In a mixed class, work without a source file is a transcript.
        let name = listed_file.or(self.wanted_file.as_deref());
        let is_program = match name
            .filter(|name| listed_file.is_some() || files.iter().any(|it| is_called(it, name)))
        {
            Some(name) => SourceFile::is_runnable(name),
            None => files.iter().any(|file| SourceFile::is_runnable(file.name())),
        };
        let commands = commands.filter(|commands| is_program || !commands.is_auto());
        let search = Search {
            own: files,
            name,
            beyond: listed_file.and(Some(Beyond { batch, elsewhere: &self.elsewhere })),
            commands,
        };
        let selections = search.selections(options);
        let known = submitter.as_ref().map(|submitter| &submitter.person);
        let person = student.map(|it| it.person(known)).or(known.cloned()).unwrap_or_default();
        let as_listed =
            |it: &Student| Person { name: it.row.student.clone(), id: it.row.id.clone() };
        let project =
            |commands: &Commands| Project { commands: commands.clone(), files: files.into() };
        Job {
            in_roster: student.map_or(person.clone(), as_listed),
            person,
            is_listed: self.roster.as_ref().map(|_| student.is_some()),
            gradebook_row: None,
            files: files.into(),
            project: commands.map(project),
            trials: Vec::new(),
            say: student.map(|student| student.say.clone()).unwrap_or_default(),
            setup: options.setup.clone(),
            submitter,
            selections,
            concerns: Vec::new(),
        }
    }
}
