//! Writes files atomically, and never over an input.

use std::fmt::Display;
use std::fs;
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

use super::exit::Failure;
use super::interrupt::Cleanup;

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
