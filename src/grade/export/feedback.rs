//! A report for each student, and an index of the reports and replay pages.

use std::collections::BTreeSet;
use std::io::Read;

use askama::Template;
use unicode_normalization::UnicodeNormalization;

use super::describe::{full_report, reason, shown_score, status, title};
use crate::check::Error;
use crate::grade::class::{Job, Mark};

const MAX_STEM_CHARS: usize = 50;
/// The most that is kept of what a program printed for one size.
const MAX_OUTPUT_BYTES: u64 = 4 << 20;
/// Names that Windows gives to devices, with a digit or without.
const DEVICES: [&str; 6] = ["aux", "com", "con", "lpt", "nul", "prn"];

/// What one student gets back.
#[derive(Debug)]
pub struct Feedback<'a> {
    job: &'a Job,
    mark: &'a Mark,
    /// The name of their files, without the extension.
    stem: String,
    has_replay: bool,
    /// The sizes for which there is a file of output.
    outputs: BTreeSet<u32>,
}

/// A file for the folder of feedback.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct FeedbackFile {
    /// Only letters, digits and dashes, and extensions. No two in a class are alike.
    pub name: String,
    /// What it holds.
    pub text: String,
}

#[derive(Template)]
#[template(path = "index.html", config = "src/grade/export/askama.toml")]
struct IndexPage<'a> {
    class: &'a [Feedback<'a>],
}

impl<'a> Feedback<'a> {
    /// The feedback for each job and its mark.
    pub fn for_class(jobs: &'a [Job], marks: &'a [Mark]) -> Vec<Self> {
        let mut taken = BTreeSet::from(["index".to_owned()]);
        let feedback = |(job, mark)| Self {
            job,
            mark,
            stem: free_stem(mark, &mut taken),
            has_replay: false,
            outputs: BTreeSet::new(),
        };
        jobs.iter().zip(marks).map(feedback).collect()
    }

    /// The mark that it is about.
    pub fn mark(&self) -> &'a Mark {
        self.mark
    }

    /// Their score, and the report on each run.
    pub fn report(&self) -> FeedbackFile {
        let mark = self.mark;
        let score =
            if mark.score.is_some() { shown_score(mark) + " of 1" } else { "none yet".into() };
        let text = format!("student: {}\nscore: {score}\n{}", title(mark), full_report(mark));
        FeedbackFile { name: format!("{}.txt", self.stem), text }
    }

    /// Their replay page, if they have a move to show. Once it is made, the index links to it.
    ///
    /// # Errors
    ///
    /// If their work cannot be read a second time.
    pub fn replay_page(&mut self) -> Result<Option<FeedbackFile>, Error> {
        let Some(replay) = self.job.replay(self.mark)? else { return Ok(None) };
        self.has_replay = true;
        let text = replay.page(&title(self.mark)).to_string();
        Ok(Some(FeedbackFile { name: format!("{}.html", self.stem), text }))
    }

    /// What their program printed, in a file for each size. Once made, the index links to them.
    ///
    /// # Errors
    ///
    /// If the output cannot be read a second time.
    pub fn outputs(&mut self) -> Result<Vec<FeedbackFile>, Error> {
        let mut files = Vec::new();
        for ran in self.job.executions().iter().flat_map(|executions| &executions.0) {
            if ran.is_build || !self.outputs.insert(ran.disks) {
                continue;
            }
            let (mut output, mut kept) = (ran.transcript()?, Vec::new());
            output.by_ref().take(MAX_OUTPUT_BYTES).read_to_end(&mut kept)?;
            let mut text = String::from_utf8_lossy(&kept).into_owned();
            if output.read(&mut [0])? > 0 {
                text += &format!("\n# Only the first {} MiB are kept.\n", MAX_OUTPUT_BYTES >> 20);
            }
            files.push(FeedbackFile { name: format!("{}.n{}.txt", self.stem, ran.disks), text });
        }
        Ok(files)
    }

    /// The page that lists everyone, with links to their files.
    pub fn index(class: &[Self]) -> FeedbackFile {
        FeedbackFile { name: "index.html".into(), text: IndexPage { class }.to_string() }
    }
}

/// A file name for the student that is not yet taken.
fn free_stem(mark: &Mark, taken: &mut BTreeSet<String>) -> String {
    let name: String = title(mark).to_lowercase().nfc().take(MAX_STEM_CHARS).collect();
    let words = name.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty());
    let mut base = words.collect::<Vec<_>>().join("-");
    if base.is_empty() || DEVICES.contains(&base.trim_end_matches(char::is_numeric)) {
        base.insert_str(0, "student");
    }
    let (mut stem, mut number) = (base.clone(), 1);
    while !taken.insert(stem.clone()) {
        number += 1;
        stem = format!("{base}-{number}");
    }
    stem
}
