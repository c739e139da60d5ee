//! A full disk or a closed pipe leaves no half-written file. `src/cli/output.rs` tests interrupts.
#![cfg(target_os = "linux")]

use std::fs::{self, File};
use std::path::Path;
use std::process::Command;

use crate::binary::{command, outcome};

/// It starts as a page does, so that `--html` may replace it too.
const OLD: &str = "<!doctype html><title>old · Tower of Hanoi</title>\n";

/// A folder with one fixture, whose file is out of date.
fn stale_fixture() -> tempfile::TempDir {
    let folder = tempfile::tempdir().unwrap();
    let manifest = "format = 1\n\n[[fixture]]\nfile = \"big.txt\"\ndisks = 12\n";
    fs::write(folder.path().join("manifest.toml"), manifest).unwrap();
    fs::write(folder.path().join("big.txt"), OLD).unwrap();
    folder
}

fn files(folder: &Path) -> Vec<String> {
    let mut names: Vec<_> = fs::read_dir(folder)
        .unwrap()
        .map(|entry| entry.unwrap().file_name().into_string().unwrap())
        .collect();
    names.sort();
    names
}

fn assert_untouched(folder: &Path) {
    assert_eq!(files(folder), ["big.txt", "manifest.toml"]);
    assert_eq!(fs::read_to_string(folder.join("big.txt")).unwrap(), OLD);
}

/// A limit on file size makes writes fail part of the way through, as a full disk does.
#[test]
fn a_write_that_fails_leaves_the_old_file() {
    let examples = Path::new(env!("CARGO_MANIFEST_DIR")).join("examples");
    for args in [
        "fixtures .",
        "replay \"$1/right.txt\" --html big.txt",
        "grade -n 3 \"$1/class/submissions\" --junit=big.txt",
    ] {
        let folder = stale_fixture();
        let mut shell = Command::new("sh");
        shell.args([
            "-c",
            &format!("trap '' XFSZ; ulimit -f 1; exec \"$0\" {args}"),
            env!("CARGO_BIN_EXE_hanoi"),
        ]);
        let (code, _, errors) = outcome(shell.arg(&examples).current_dir(folder.path()));
        assert!(
            code == 2 && errors.contains("cannot write") && errors.contains("big.txt"),
            "{args}: {errors}"
        );
        assert_untouched(folder.path());
    }
}

#[test]
fn output_that_cannot_be_written_is_an_error_but_a_closed_pipe_is_not() {
    for args in [
        "solve -n 3",
        "count -n 3",
        "trace -n 3",
        "check examples/right.txt",
        "convert examples/right.txt",
        "replay examples/right.txt",
        "grade -n 3 examples/right.txt",
        "man",
        "completions zsh",
    ] {
        let (code, _, errors) = outcome(command(args).stdout(File::create("/dev/full").unwrap()));
        assert!(code == 2 && errors.contains("cannot write"), "{args}: {errors}");
        let (reader, writer) = std::io::pipe().unwrap();
        drop(reader);
        let (code, _, errors) = outcome(command(args).stdout(writer));
        assert_eq!((code, errors.as_str()), (0, ""), "{args}");
    }
}
