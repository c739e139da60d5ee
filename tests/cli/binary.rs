//! Runs the `hanoi` binary with arguments written as in a shell, without quoting.

use std::process::Command;

pub fn command(args: &str) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_hanoi"));
    command.args(args.split_whitespace());
    command
}

/// The exit code, standard output and standard error.
pub fn outcome(command: &mut Command) -> (i32, String, String) {
    let output = command.output().unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    (output.status.code().unwrap(), text(output.stdout), text(output.stderr))
}

/// What a command prints, which must succeed without complaint.
pub fn printed(args: &str) -> String {
    let (code, stdout, stderr) = outcome(&mut command(args));
    assert_eq!((code, stderr.as_str()), (0, ""), "hanoi {args}");
    stdout
}

/// Asserts that a command prints nothing but an error that contains `cause`.
pub fn assert_refused(args: &str, cause: &str) {
    let (code, stdout, stderr) = outcome(&mut command(args));
    assert_eq!((code, stdout.as_str()), (2, ""), "hanoi {args}");
    assert!(stderr.contains(cause), "hanoi {args}: {stderr}");
}

/// Each command with what it prints, for a snapshot.
pub fn transcript(commands: impl IntoIterator<Item = impl AsRef<str>>) -> String {
    let show = |args: &str| format!("$ hanoi {args}\n{}\n", printed(args));
    commands.into_iter().map(|args| show(args.as_ref())).collect()
}
