//! A class, from its files to the files that are downloaded.

use std::io::{Cursor, Write};

use hanoi_check::Options;
use hanoi_check::grade::class::{Class, Gradebook, GradebookOptions, Job, Mark, Naming, Upload};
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
    /// Delivers `scores.csv`, `gradebook.csv`, `feedback.zip`, and each file of that under `feedback/`.
    pub fn grade(self, options: Options) -> Result<Value, Failure> {
        let mut class = Class::new(options)?;
        (class.wanted_file, class.naming) = (self.file.clone(), self.naming);
        let roster = self.roster.map(|roster| class.read_roster(roster)).transpose();
        let mut remarks =
            Vec::from_iter(roster.map_err(|why| Failure::from(why).about("the roster"))?.flatten());
        let mut scheme = Scheme::default();
        scheme.combine = self.combine.unwrap_or_default();
        scheme.points = self.points.as_deref().map(Scheme::read_points).transpose()?;
        let gradebook = self.gradebook(scheme.points)?;
        scheme.points = scheme.points.or(gradebook.as_ref().map(Gradebook::points));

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
            remarks.extend(filled.remark());
            host::deliver("gradebook.csv", &filled.bytes);
        }
        let mut csv = Vec::new();
        export::csv(&mut csv, &marks)?;
        host::deliver("scores.csv", &csv);
        deliver_feedback(&jobs, &marks, &remarks)?;
        Ok(json!(marks.len()))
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

fn deliver_feedback(jobs: &[Job], marks: &[Mark], remarks: &[String]) -> Result<(), Failure> {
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
    for (feedback, number) in Feedback::for_class(jobs, marks).iter().zip(1..) {
        host::tell(&format!("Writing feedback {number} of {}", marks.len()));
        for file in feedback.files()? {
            ledger.add(&file);
            deliver(&file)?;
        }
    }
    let index = Feedback::index(marks, remarks);
    ledger.add(&index);
    deliver(&index)?;
    deliver(&ledger.file())?;
    host::deliver("feedback.zip", zip.finish()?.get_ref());
    Ok(())
}
