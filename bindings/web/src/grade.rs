//! A class, from its files to the files that are downloaded.

use std::io::{Cursor, Write};

use hanoi_check::Options;
use hanoi_check::grade::class::{
    Class, Gradebook, GradebookOptions, Job, Mark, Naming, RosterRow, Upload,
};
use hanoi_check::grade::export::{self, Feedback, FeedbackFile, Ledger};
use hanoi_check::grade::{Combine, Scheme};
use serde::Deserialize;
use serde_json::{Value, json};
use zip::ZipWriter;
use zip::write::SimpleFileOptions;

use crate::failure::Failure;
use crate::host::{self, HostFile};

/// The files, and the values of `grade`'s own flags.
#[derive(Deserialize)]
#[serde(rename_all = "kebab-case")]
pub struct Batch {
    uploads: Vec<Dropped>,
    roster: Option<HostFile>,
    gradebook: Option<HostFile>,
    /// What the teacher has settled on the page.
    decisions: Vec<RosterRow>,
    file: Option<String>,
    naming: Option<Naming>,
    combine: Option<Combine>,
    points: Option<String>,
    column: Option<String>,
    id_column: Option<String>,
    group_column: Option<String>,
    comment_column: Option<String>,
}

/// A file, or else a folder.
#[derive(Deserialize)]
struct Dropped {
    path: String,
    file: Option<HostFile>,
    #[serde(default)]
    inside: Vec<Self>,
}

impl Dropped {
    fn upload(&self) -> Upload {
        match self.file {
            Some(file) => Upload::lazy_file(&self.path, file.size, move || Ok(file)),
            None => Upload::folder(&self.path, self.inside.iter().map(Self::upload)),
        }
    }
}

impl Batch {
    /// Delivers `scores.csv`, `gradebook-graded.csv`, `roster.csv`, `feedback.zip`, and each file
    /// of that under `feedback/`. Gives what is needed to settle each student.
    pub fn grade(self, options: Options) -> Result<Value, Failure> {
        let mut class = Class::new(options)?;
        (class.wanted_file, class.naming) = (self.file.clone(), self.naming);
        let remarks = self.read_roster(&mut class).map_err(|why| why.about("the roster"))?;
        let mut remarks = Vec::from_iter(remarks);
        let mut scheme = Scheme::default();
        scheme.combine = self.combine.unwrap_or_default();
        scheme.points = self.points.as_deref().map(Scheme::read_points).transpose()?;
        let gradebook = self.gradebook(scheme.points)?;
        scheme.points = scheme.points.or(gradebook.as_ref().map(Gradebook::points));
        gradebook.iter().for_each(|gradebook| class.enrol(gradebook));

        let jobs = class.jobs(self.uploads.iter().map(Dropped::upload).collect())?;
        let mut marks = Vec::new();
        for job in &jobs {
            host::tell(&format!("Marking student {} of {}", marks.len() + 1, jobs.len()));
            marks.push(job.mark(&scheme));
        }
        if let Some(gradebook) = gradebook {
            let filled = gradebook
                .fill(&mut marks)
                .map_err(|why| Failure::from(why).about("the gradebook"))?;
            remarks.extend(filled.remark);
            host::deliver("gradebook-graded.csv", &filled.bytes);
        }
        let mut csv = Vec::new();
        export::csv(&mut csv, &marks)?;
        host::deliver("scores.csv", &csv);
        let pages = deliver_feedback(&jobs, &marks, &remarks)?;
        let student = |((job, mark), page): ((&Job, &Mark), String)| {
            json!({
                "page": page,
                "title": export::title(mark),
                "row": mark.roster_row(),
                "needsLook": !mark.concerns.is_empty(),
                "points": mark.override_score.and(mark.points.or(mark.score)),
                "maxPoints": mark.max_points.unwrap_or(1.0),
                "comment": mark.comment,
                "files": job.file_names(),
                "offers": mark.offers(),
            })
        };
        Ok(jobs.iter().zip(&marks).zip(pages).map(student).collect())
    }

    /// The decisions count only by way of the roster that is delivered, so the command line gives
    /// the same marks with that.
    fn read_roster(&self, class: &mut Class) -> Result<Option<String>, Failure> {
        let remark = self.roster.map(|roster| class.read_roster(roster)).transpose()?;
        if self.decisions.is_empty() {
            return Ok(remark.flatten());
        }
        let roster = class.write_roster(&self.decisions)?;
        host::deliver("roster.csv", &roster);
        Ok(class.read_roster(&roster[..])?)
    }

    fn gradebook(&self, points: Option<f64>) -> Result<Option<Gradebook>, Failure> {
        let mut options = GradebookOptions::default();
        options.column.clone_from(&self.column);
        options.id_column.clone_from(&self.id_column);
        options.group_column.clone_from(&self.group_column);
        options.comment_column.clone_from(&self.comment_column);
        options.points = points;
        let gradebook = self.gradebook.map(|file| Gradebook::read(file, &options)).transpose();
        gradebook.map_err(|why| Failure::from(why).about("the gradebook"))
    }
}

/// Gives the name of each student's page.
fn deliver_feedback(
    jobs: &[Job],
    marks: &[Mark],
    remarks: &[String],
) -> Result<Vec<String>, Failure> {
    let (mut zip, mut ledger) = (ZipWriter::new(Cursor::new(Vec::new())), Ledger::default());
    let mut deliver = |file: &FeedbackFile| -> Result<(), Failure> {
        let name = format!("feedback/{}", file.name);
        host::deliver(&name, file.text.as_bytes());
        zip.start_file(
            name,
            SimpleFileOptions::DEFAULT.compression_method(zip::CompressionMethod::Deflated),
        )?;
        Ok(zip.write_all(file.text.as_bytes())?)
    };
    let mut pages = Vec::new();
    for (feedback, number) in Feedback::for_class(jobs, marks).iter().zip(1..) {
        host::tell(&format!("Writing feedback {number} of {}", marks.len()));
        for file in feedback.files()? {
            ledger.add(&file);
            deliver(&file)?;
            pages.extend(Some(file.name).filter(|name| name.ends_with(".html")));
        }
    }
    let index = Feedback::index(marks, remarks);
    ledger.add(&index);
    deliver(&index)?;
    deliver(&ledger.file())?;
    host::deliver("feedback.zip", zip.finish()?.get_ref());
    Ok(pages)
}
