//! `hanoi convert`

use std::io::{self, Write};

use super::exit::CommandResult;
use super::flags::TranscriptFlags;
use super::form_flags::{FormFlags, warn_of_unused_labels};
use super::transcript_file::TranscriptFile;
use crate::render::{Colour, report_text};
use crate::spool::spool;
use crate::write::{ConvertError, Form, convert};

/// Rewrite a transcript in another style
///
/// A transcript that is illegal or unreadable is reported, and nothing is written: a part of it
/// could pass for a right answer. Several runs always get headers.
#[derive(clap::Args)]
#[command(after_help = "Example:\n  hanoi solve -n 3 | hanoi convert --style sentence")]
pub struct ConvertArgs {
    #[command(flatten)]
    file: TranscriptFile,
    /// The names to write for the pegs, in order
    #[arg(long, value_name = "A,B,C", value_delimiter = ',')]
    relabel: Vec<String>,
    #[command(flatten)]
    form: FormFlags,
    #[command(flatten)]
    transcript: TranscriptFlags,
}

pub fn run(args: ConvertArgs) -> CommandResult {
    let options = args.transcript.options();
    let form = Form {
        labels: args.relabel.iter().map(|it| it.trim().into()).collect(),
        ..args.form.form()
    };
    warn_of_unused_labels(&form, "--relabel", &form.labels);
    warn_of_unused_labels(&form, "--labels", &options.setup.labels);
    match convert(args.file.open(true)?, &options, &form, spool(), io::stdout().lock()) {
        Ok(()) => Ok(0),
        Err(ConvertError::Check(error)) => Err(args.file.failure(error)),
        Err(ConvertError::Write(error)) => Err(error.into()),
        Err(ConvertError::Rejected(report)) => {
            let text = report_text(&report, &args.file.name(), Colour::Ansi);
            anstream::stderr().write_all(text.as_bytes())?;
            Ok(report.exit_code())
        }
    }
}
