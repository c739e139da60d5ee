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
    /// Bytes without a known signature.
    Binary,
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
            Unsupported::Binary => ("binary data (it has NUL bytes)", USE_PLAIN_TEXT),
        };
        let mut obstacle = Obstacle::new(format!("this is {what}: {advice}"));
        if format == Unsupported::Binary {
            let case = "if it is text in an encoding such as utf-16le";
            obstacle = obstacle.remedy(Remedy::give(OptionName::Encoding).when(case));
        }
        Self::Unsupported(obstacle)
    }
}
