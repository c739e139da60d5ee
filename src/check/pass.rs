//! The pass over an input in which its runs are judged.

use std::cell::OnceCell;
use std::io;
use std::sync::Arc;

use super::execution::SizedExecution;
use super::opening::Opening;
use super::options::Options;
use super::plan::Plan;
use super::report::Report;
use crate::findings::{FaultKind, Note, NoteKind};
use crate::input::Document;
use crate::limits::MAX_IDLE_BYTES;
use crate::remedy::{OptionName, Remedy};
use crate::transcript::{Frozen, Reader, Refusal};

/// What one run leaves for the next.
pub struct Pass<'a> {
    pub plan: Plan<'a>,
    pub origin: Origin,
    pub opening: Opening,
    /// The reader, for as long as there is a run to read.
    pub reader: Option<Reader<'a>>,
    /// The offset up to which text that is not judged is still read, to find the next run.
    pub read_limit: u64,
    /// What printed the text, if that was a program that was run for one size.
    pub ran: Option<&'a SizedExecution>,
    /// The layout of the same writer's answer for a larger size.
    pub known: Option<Arc<Frozen>>,
}

impl<'a> Pass<'a> {
    pub fn new(
        options: &'a Options,
        ran: Option<&'a SizedExecution>,
        known: Option<Arc<Frozen>>,
    ) -> Self {
        let plan = Plan {
            options,
            sizes: options.setup.sizes(),
            surveys: Vec::new(),
            is_unparted: OnceCell::new(),
        };
        Self {
            plan,
            origin: Origin::default(),
            opening: Opening::default(),
            reader: None,
            read_limit: MAX_IDLE_BYTES,
            ran,
            known,
        }
    }
}

/// Where an input's text came from.
#[derive(Clone, Copy, Debug, Default)]
pub struct Origin {
    /// The kind of document that it was extracted from.
    pub document: Option<Document>,
    /// Whether it has bytes that are not UTF-8, and no encoding was given.
    pub needs_encoding: bool,
}

impl Origin {
    /// Adds to a report what its reader has to know of the text's origin.
    pub fn annotate(self, report: &mut Report) {
        if let Some(document) = self.document
            && report.names_lines()
        {
            let message = format!(
                "lines are counted in the text that was extracted from {}",
                document.name()
            );
            report.assumptions.push(Note::new(NoteKind::ExtractedText, message));
        }
        if let Some(fault) = &mut report.fault
            && matches!(
                fault.kind,
                FaultKind::NoMoves | FaultKind::MalformedMove | FaultKind::Ambiguous
            )
            && self.needs_encoding
        {
            fault
                .add_remedy(Remedy::give(OptionName::Encoding).when("since the text is not UTF-8"));
        }
    }
}

/// Damaged data is the transcript's fault and gets a verdict. Any other error is not.
pub fn damage(error: io::Error) -> io::Result<Refusal> {
    match error.kind() {
        io::ErrorKind::InvalidData => {
            Ok(Refusal::new(FaultKind::UnsupportedFile, error.to_string()))
        }
        _ => Err(error),
    }
}
