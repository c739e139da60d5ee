//! Writes results: to standard output, or to a file atomically and never over an input.

use std::fmt::Display;
use std::fs;
use std::io::{self, BufWriter, Read, Write};
use std::path::{Path, PathBuf};

use super::exit::Failure;
use super::interrupt::Cleanup;
use crate::render::page::is_page;
use crate::{Input, Options, check};

/// A page's title ends within so many bytes.
const HEAD_BYTES: u64 = 4 << 10;

/// Prints text with colour codes, and says whether anyone still reads it. A closed pipe is no
/// error, since the exit code is the verdict.
pub fn print(text: &str) -> io::Result<bool> {
    is_still_read(anstream::stdout().write_all(text.as_bytes()))
}

/// The same for the result of any write to standard output.
pub fn is_still_read(written: io::Result<()>) -> io::Result<bool> {
    match written {
        Err(error) if error.kind() == io::ErrorKind::BrokenPipe => Ok(false),
        written => written.map(|()| true),
    }
}

/// Writes a file whole or not at all, and never over one of `inputs`.
pub fn write_file(
    path: &Path,
    inputs: &[&Path],
    fill: impl FnOnce(&mut dyn Write) -> io::Result<()>,
) -> Result<(), Failure> {
    let existing = fs::canonicalize(path).ok();
    if existing.is_some() && inputs.iter().any(|input| fs::canonicalize(input).ok() == existing) {
        let path = path.display();
        return Err(Failure::new(format_args!("{path} is an input: choose another output file")));
    }
    replace(path, fill).map_err(|error| cannot("write", path, error))
}

/// The failure `cannot read PATH: why`, or the same with another verb.
pub fn cannot(verb: &str, path: &Path, why: impl Display) -> Failure {
    Failure::new(format_args!("cannot {verb} {}: {why}", path.display()))
}

fn replace(path: &Path, fill: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> io::Result<()> {
    if path.metadata().is_ok_and(|existing| !existing.is_file()) {
        return Err(io::Error::other("it is not a regular file"));
    }
    // Unlike `tempfile_in`, this leaves the permissions to the user's umask.
    let (draft, _removal) = Cleanup::after(|| {
        let (folder, mut builder) = (path.parent().unwrap_or(path), tempfile::Builder::new());
        let draft = builder.prefix(".hanoi-").make_in(folder, |it| fs::File::create_new(it))?;
        let path = draft.path().to_owned();
        Ok((draft, move || drop(fs::remove_file(&path))))
    })?;
    keep_permissions(path, draft.path())?;
    let mut out = BufWriter::new(draft);
    fill(&mut out)?;
    out.into_inner().map_err(io::IntoInnerError::into_error)?.persist(path)?;
    Ok(())
}

/// `replay --html moves.txt` is an easy slip, and must not cost the moves. So this refuses a file
/// that is neither empty, nor an earlier page, nor other HTML without moves.
pub fn protect_from_page(path: &Path) -> Result<(), Failure> {
    let mut head = Vec::new();
    if path.is_file() {
        fs::File::open(path)?.take(HEAD_BYTES).read_to_end(&mut head)?;
    }
    let is_html = path.extension().is_some_and(|kind| kind.eq_ignore_ascii_case("html"));
    let has_moves = |file| {
        let reports = check(Input::seekable(file), &Options::default()).unwrap_or_default();
        reports.iter().any(|report| report.puzzle.is_some())
    };
    if head.is_empty() || is_page(&head) || (is_html && !has_moves(fs::File::open(path)?)) {
        return Ok(());
    }
    Err(Failure::new(format_args!(
        "--html would write over {}, which is not a page of hanoi's: remove it, or choose another output",
        path.display()
    )))
}

/// The canonical path of a file, which need not exist yet.
pub fn resolved(path: &Path) -> PathBuf {
    let path = std::path::absolute(path).unwrap_or_else(|_| path.into());
    let from_existing = |ancestor: &Path| {
        let (known, rest) = (fs::canonicalize(ancestor).ok()?, path.strip_prefix(ancestor).ok()?);
        Some(PathBuf::from_iter(known.iter().chain(rest)))
    };
    path.ancestors().find_map(from_existing).unwrap_or(path.clone())
}

/// Gives a draft the permissions of the file that it will replace, if there is one.
pub fn keep_permissions(old: &Path, draft: &Path) -> io::Result<()> {
    match fs::metadata(old) {
        Ok(about) if about.is_file() => fs::set_permissions(draft, about.permissions()),
        _ => Ok(()),
    }
}

#[cfg(all(test, unix))]
mod tests {
    use std::os::unix::process::ExitStatusExt;
    use std::process::Command;
    use std::{env, thread, time};

    use signal_hook::consts::{SIGINT, SIGTERM};

    use super::*;

    /// The test runs itself as a child, which signals itself in the middle of a write.
    #[test]
    fn an_interrupt_leaves_the_old_file_and_no_draft() {
        if let Ok(signal) = env::var("HANOI_TEST_SIGNAL") {
            let outcome = write_file(Path::new("kept"), &[], |out| {
                out.write_all(&[b'x'; 1 << 16])?;
                signal_hook::low_level::raise(signal.parse().unwrap())?;
                thread::sleep(time::Duration::from_secs(60));
                Ok(())
            });
            panic!("the signal did not end the process: {outcome:?}");
        }
        for signal in [SIGINT, SIGTERM] {
            let folder = tempfile::tempdir().unwrap();
            fs::write(folder.path().join("kept"), "old").unwrap();
            let mut child = Command::new(env::current_exe().unwrap());
            child.arg("an_interrupt_leaves").env("HANOI_TEST_SIGNAL", signal.to_string());
            let status = child.current_dir(folder.path()).output().unwrap().status;
            assert_eq!(status.signal(), Some(signal));
            assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1);
            assert_eq!(fs::read_to_string(folder.path().join("kept")).unwrap(), "old");
        }
    }
}
