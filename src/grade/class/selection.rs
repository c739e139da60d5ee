//! Finds the files that a student's mark may rest on: one set, or one for each size.

use std::collections::BTreeMap;

use super::choice::{Candidate, Sought, is_called};
use super::entry::UploadEntry;
use super::identity::Submission;
use crate::check::Options;
use crate::program::Commands;

/// In a file's name, the number of disks.
pub const SIZE: &str = "{n}";

/// The files to be judged, the likeliest first, or why there is none.
#[derive(Debug)]
pub struct Selection {
    pub found: Result<Vec<Candidate>, Absence>,
    /// With just its own size, if there is a file a size.
    pub options: Options,
}

impl Selection {
    pub fn candidates(&self) -> &[Candidate] {
        self.found.as_deref().unwrap_or_default()
    }
}

/// Why there is no file.
#[derive(Debug)]
pub enum Absence {
    /// The student left out the file of this name, which was for one size.
    OfSize(String),
    /// For this reason, which is worded for the teacher.
    Other(String),
}

/// Where one student's files are looked for.
pub struct Search<'a> {
    pub own: &'a [UploadEntry],
    /// The name that the teacher gave, which may have [`SIZE`] in it.
    pub name: Option<&'a str>,
    /// If that name is the roster's, the other places that it may mean.
    pub beyond: Option<Beyond<'a>>,
    pub commands: Option<&'a Commands>,
}

/// The files that are not the student's own.
#[derive(Clone, Copy)]
pub struct Beyond<'a> {
    pub batch: &'a [Submission],
    /// By the roster's name for them.
    pub elsewhere: &'a BTreeMap<String, UploadEntry>,
}

/// The names that `name` stands for, each with its options.
pub fn for_each_size(name: &str, options: &Options) -> Vec<(String, Options)> {
    let sizes = options.setup.sizes();
    if !name.contains(SIZE) || sizes.is_empty() {
        return vec![(name.into(), options.clone())];
    }
    let for_size = |disks: u32| {
        let mut options = options.clone();
        options.setup.disks = vec![disks];
        (name.replace(SIZE, &disks.to_string()), options)
    };
    sizes.into_iter().map(for_size).collect()
}

impl Search<'_> {
    /// At least one selection.
    pub fn selections(&self, options: &Options) -> Vec<Selection> {
        let wanted = match self.name {
            Some(name) if !self.own.is_empty() || self.beyond.is_some() => {
                let names = for_each_size(name, options).into_iter();
                names.map(|(name, options)| (Some(name), options)).collect()
            }
            _ => vec![(None, options.clone())],
        };
        let select = |(name, options): (Option<String>, _)| {
            let sought = Sought { name: name.as_deref(), commands: self.commands };
            Selection { found: self.find(sought), options }
        };
        wanted.into_iter().map(select).collect()
    }

    fn find(&self, sought: Sought) -> Result<Vec<Candidate>, Absence> {
        let absent = sought.name.filter(|name| !self.own.iter().any(|file| is_called(file, name)));
        match (absent, self.beyond) {
            (Some(name), Some(beyond)) => beyond.find(name).map(|it| vec![Candidate::named(it)]),
            (Some(name), None) if self.name.is_some_and(|it| it.contains(SIZE)) => {
                return Err(Absence::OfSize(name.into()));
            }
            _ => sought.candidates(self.own),
        }
        .map_err(Absence::Other)
    }
}

impl Beyond<'_> {
    /// The file so named in the batch, or else from elsewhere.
    fn find(self, name: &str) -> Result<UploadEntry, String> {
        // A bare `output.txt` must never find the one inside somebody else's folder.
        let is_meant =
            |it: &&UploadEntry| it.parts == [name] || (name.contains('/') && is_called(it, name));
        let mut found = self.batch.iter().flat_map(|submission| &submission.files).filter(is_meant);
        let entry = match (found.next(), found.next()) {
            (Some(only), None) => Some(only),
            _ => self.elsewhere.get(name),
        };
        entry.cloned().ok_or_else(|| {
            format!("the roster names the file {name}, but no one file is called that")
        })
    }
}
