//! The kinds of file that are not read, and what to do about each.

use super::error::{Flaw, InputError, USE_PLAIN_TEXT};
use crate::remedy::{Obstacle, OptionName, Remedy};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Unsupported {
    Archive,
    DamagedZip,
    OldOffice,
    OtherDocument,
    Pdf,
    Picture,
    Program,
    Spreadsheet,
    /// Bytes without a known signature, and the encoding in which they might be text.
    Binary(Option<&'static str>),
}

impl From<Unsupported> for InputError {
    fn from(format: Unsupported) -> Self {
        let (what, advice) = match format {
            Unsupported::Archive => ("an archive", "unpack it and give the file with the moves"),
            Unsupported::DamagedZip => return Flaw::Damaged.of("a zip archive or Word document"),
            Unsupported::OldOffice => (
                "an old or encrypted Office file",
                "save it as .docx without a password, as CSV or as plain text",
            ),
            Unsupported::OtherDocument => {
                ("a kind of document that is not read", "save it as .docx or as plain text")
            }
            Unsupported::Pdf => ("a PDF, whose text cannot be extracted reliably", USE_PLAIN_TEXT),
            Unsupported::Picture => (
                "a picture",
                "send the program's output to a text file, as in `./program > moves.txt`",
            ),
            Unsupported::Program => {
                ("a program", "run it and save what it prints, as in `./program > moves.txt`")
            }
            Unsupported::Spreadsheet => ("a spreadsheet", "save the sheet as CSV"),
            Unsupported::Binary(_) => ("binary data (it has NUL bytes)", USE_PLAIN_TEXT),
        };
        let mut obstacle = Obstacle::new(format!("this is {what}: {advice}"));
        if let Unsupported::Binary(encoding) = format {
            obstacle = obstacle.remedy(match encoding {
                Some(label) => {
                    Remedy::set(OptionName::Encoding, label).when("if it is UTF-16 text")
                }
                None => Remedy::give(OptionName::Encoding).when("if it is text"),
            });
        }
        Self::Unsupported(obstacle)
    }
}
