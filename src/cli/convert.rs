//! `hanoi convert`

use std::io::{self, Write};

use super::exit::CommandResult;
use super::flags::{FormFlags, TranscriptFlags};
use super::transcript_file::TranscriptFile;
use crate::render::{Colour, report_text};
use crate::spool::spool;
use crate::write::{ConvertError, convert};

/// Rewrite a transcript in another style
///
/// A transcript that is illegal or unreadable is reported, and nothing is written: a part of it
/// could pass for a right answer. Several runs always get headers.
#[derive(clap::Args)]
#[command(after_help = "Example:\n  hanoi solve -n 3 | hanoi convert --style sentence")]
pub struct ConvertArgs {
    #[command(flatten)]
    file: TranscriptFile,
    #[command(flatten)]
    form: FormFlags,
    #[command(flatten)]
    transcript: TranscriptFlags,
}

pub fn run(args: ConvertArgs) -> CommandResult {
    let (options, form) = (args.transcript.options(), args.form.form());
    match convert(args.file.open(true)?, &options, &form, spool(), io::stdout().lock()) {
        Ok(()) => Ok(0),
        Err(ConvertError::Check(error)) => Err(args.file.check_failure(error)),
        Err(ConvertError::Write(error)) => Err(error.into()),
        Err(ConvertError::Rejected(report)) => {
            let text = report_text(&report, &args.file.name(), Colour::Ansi);
            anstream::stderr().write_all(text.as_bytes())?;
            Ok(report.exit_code())
        }
    }
}
