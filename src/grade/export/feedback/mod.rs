//! The folder that is handed back: a page and a report for each student, and an index.

mod file_name;
mod ledger;
mod student;

use std::collections::BTreeSet;
use std::io::Read;

use askama::Template;

pub use self::ledger::Ledger;
use super::describe::{
    full_report, in_points, mistake, out_of, outcome, reason, run_of, sizes, status, title,
};
use super::summary;
use crate::error::Error;
use crate::grade::class::{Job, Mark};
use crate::render::page::STYLE;
use crate::render::report::counted;
use crate::text::printable;

const OWN_STYLE: &str = include_str!("../../../render/page/assets/index.css");
const SCRIPT: &str = concat!(
    include_str!("../../../render/page/assets/dom.js"),
    include_str!("../../../render/page/assets/index.js"),
);
/// On the index, a longer list of students who need a look is folded.
const MOST_UNFOLDED: usize = 8;
/// The most that is kept of what a program printed for one size.
const MAX_OUTPUT_BYTES: u64 = 4 << 20;

/// What one student gets back.
#[derive(Debug)]
pub struct Feedback<'a> {
    job: &'a Job,
    /// The mark that it is about.
    pub mark: &'a Mark,
    /// The name of their files, without the extension.
    stem: String,
}

/// A file for the folder of feedback.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct FeedbackFile {
    /// Only letters, digits, dashes and dots. No two in a class are alike.
    pub name: String,
    /// What it holds.
    pub text: String,
}

#[derive(Template)]
#[template(path = "index.html", config = "src/render/page/askama.toml")]
struct IndexPage<'a> {
    title: &'static str,
    marks: &'a [Mark],
    remarks: &'a [String],
}

impl<'a> Feedback<'a> {
    /// The feedback for each job and its mark.
    pub fn for_class(jobs: &'a [Job], marks: &'a [Mark]) -> Vec<Self> {
        let all = jobs.iter().zip(marks).zip(file_name::stems(marks));
        all.map(|((job, mark), stem)| Self { job, mark, stem }).collect()
    }

    /// The teacher's page: what needs a look, the `remarks`, and a row for everyone.
    pub fn index(marks: &[Mark], remarks: &[String]) -> FeedbackFile {
        let text = IndexPage { title: "Feedback", marks, remarks }.to_string();
        FeedbackFile { name: "index.html".into(), text }
    }

    /// Their score, and the report on each run, as text.
    pub fn report(&self) -> FeedbackFile {
        let (mark, score) = (self.mark, out_of(self.mark, self.mark.score));
        let text = format!("student: {}\nscore: {score}\n{}", title(mark), full_report(mark));
        FeedbackFile { name: format!("{}.txt", self.stem), text }
    }

    /// Their page, which is all that they need. It has none of the teacher's options or paths.
    ///
    /// # Errors
    ///
    /// If their work cannot be read a second time.
    pub fn page(&self) -> Result<FeedbackFile, Error> {
        let text = student::page(self.job, self.mark)?;
        Ok(FeedbackFile { name: format!("{}.html", self.stem), text })
    }

    /// Their report, their page, and what their program printed for each size.
    ///
    /// # Errors
    ///
    /// If their work cannot be read a second time.
    pub fn files(&self) -> Result<Vec<FeedbackFile>, Error> {
        let (mut files, mut sizes) = (vec![self.report(), self.page()?], BTreeSet::new());
        for ran in self.job.executions(self.mark).iter().filter(|ran| sizes.insert(ran.disks)) {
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
}
