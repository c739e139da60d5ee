//! The library gives, to the byte, what the command line prints.
#![cfg(unix)]

mod cases;

use std::path::Path;
use std::process::Command;

#[test]
fn each_command_prints_what_the_library_gives() {
    let binaries = Path::new(env!("CARGO_BIN_EXE_hanoi")).parent().unwrap();
    let path = format!("{}:{}", binaries.display(), std::env::var("PATH").unwrap());
    for (command, expected) in cases::all() {
        let scratch = tempfile::tempdir().unwrap();
        let mut shell = Command::new("sh");
        shell.args(["-c", &command]).env("PATH", &path).env("OUT", scratch.path());
        let printed = shell.env("NO_COLOR", "1").output().unwrap().stdout;
        assert!(!printed.is_empty(), "{command}");
        assert_eq!(String::from_utf8(printed).unwrap(), expected, "{command}");
    }
}
