//! Where `--html` may write. `replay --html moves.txt` is an easy slip, and must not cost the moves.

use std::fs::File;
use std::io::Read;
use std::path::Path;

use super::exit::Failure;
use crate::render::page::is_page;
use crate::{Input, Options, check};

/// A page's title ends within so many bytes.
const HEAD_BYTES: u64 = 4 << 10;

/// Refuses a file that is neither empty, nor an earlier page, nor other HTML without moves.
pub fn protect_from_page(path: &Path) -> Result<(), Failure> {
    if !path.is_file() {
        return Ok(());
    }
    let mut head = Vec::new();
    File::open(path)?.take(HEAD_BYTES).read_to_end(&mut head)?;
    let is_html = path.extension().is_some_and(|kind| kind.eq_ignore_ascii_case("html"));
    if head.is_empty() || is_page(&head) || (is_html && !has_moves(File::open(path)?)) {
        return Ok(());
    }
    Err(Failure::new(format_args!(
        "--html would write over {}, which is not a page of hanoi's: remove it, or choose another output",
        path.display()
    )))
}

fn has_moves(file: File) -> bool {
    let options = Options::default();
    let reports = check(Input::seekable(file), &options).unwrap_or_default();
    reports.iter().any(|report| report.puzzle.is_some())
}
