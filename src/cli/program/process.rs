//! One process, and all that it starts, with limits on its time and its output.

use std::fs::File;
use std::io::{self, Read, Write};
use std::path::Path;
use std::process::{Child, Command, ExitStatus, Stdio};
use std::sync::mpsc::{self, Receiver};
use std::thread;
use std::time::{Duration, Instant};

use super::confinement::Confinement;
use super::group::{ProcessGroup, Stop, stop};
use crate::cli::interrupt::Cleanup;
use crate::program::{Exit, Launch};

const POLL_INTERVAL: Duration = Duration::from_millis(1);
/// How often the use of memory, processes and disk is measured.
const MEASURE_INTERVAL: Duration = Duration::from_millis(10);
/// How long a process has to write out what it has buffered, once it is asked to end.
const GRACE: Duration = Duration::from_millis(300);
/// How long the pipes may stay open after the end, as they do if something has left the group.
const LINGER: Duration = Duration::from_secs(2);
/// How much is kept of each end of standard error.
const ERROR_BYTES: usize = 8 << 10;

/// Runs it in `folder` with its standard output going to `output`. Gives its standard error too.
pub fn run(
    launch: &Launch,
    folder: &Path,
    confinement: Option<&Confinement>,
    mut output: File,
) -> io::Result<(Exit, String)> {
    let mut process = Process::start(launch, folder, confinement)?;
    let Process { child, group, .. } = &mut process;
    let (Some(stdout), Some(stderr)) = (child.stdout.take(), child.stderr.take()) else {
        return Err(io::ErrorKind::BrokenPipe.into());
    };
    // The input always fits in the pipe, and a program need not read it.
    let _ = child.stdin.take().map(|mut stdin| stdin.write_all(launch.input.as_bytes()));
    let mut allowed = stdout.take(launch.max_output);
    let has_more = in_background(move || {
        io::copy(&mut allowed, &mut output)?;
        Ok(allowed.into_inner().read(&mut [0])? > 0)
    })?;
    let errors = in_background(|| both_ends(stderr))?;

    let leader = group.id();
    let check_limits = || confinement.map_or(Ok(()), |it| it.check_limits(leader, folder));
    let (started, mut measured, mut is_capped) = (Instant::now(), Instant::now(), None);
    let exit = loop {
        is_capped = is_capped.or(has_more.try_recv().ok().transpose()?);
        if is_capped == Some(true) {
            break Exit::Capped(launch.max_output);
        } else if let Some(status) = process.child.try_wait()? {
            break exit_of(status);
        } else if started.elapsed() >= launch.timeout {
            process.interrupt()?;
            break Exit::TimedOut(launch.timeout);
        } else if measured.elapsed() >= MEASURE_INTERVAL {
            check_limits()?;
            measured = Instant::now();
        }
        thread::sleep(POLL_INTERVAL);
    };
    process.kill();
    check_limits()?;

    if is_capped.is_none() {
        is_capped = has_more.recv_timeout(LINGER).ok().transpose()?;
    }
    if is_capped == Some(true) && !matches!(exit, Exit::TimedOut(_)) {
        // Its complaint about the closed pipe is not its own error.
        return Ok((Exit::Capped(launch.max_output), String::new()));
    }
    Ok((exit, errors.recv_timeout(LINGER).ok().transpose()?.unwrap_or_default()))
}

/// A running program. It is killed when this is dropped, with its group and any that it has made.
struct Process {
    child: Child,
    _on_signal: Cleanup,
    group: ProcessGroup,
}

impl Process {
    fn start(
        launch: &Launch,
        folder: &Path,
        confinement: Option<&Confinement>,
    ) -> io::Result<Self> {
        // Systems differ in which folder a relative path to the program starts from.
        let is_path = launch.program.contains(std::path::is_separator);
        let program = if is_path { folder.join(&launch.program) } else { (&launch.program).into() };
        let mut command = match confinement {
            Some(confinement) => confinement.command(&program, folder)?,
            None => Command::new(program),
        };
        // On Windows, Python would write to a pipe in a code page that has no arrows.
        command.args(&launch.arguments).current_dir(folder).env("PYTHONUTF8", "1");
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        let ((child, group), _on_signal) = Cleanup::after(|| {
            let group = ProcessGroup::new(&mut command)?;
            let child = match confinement {
                Some(confinement) => confinement.spawn(&mut command, group.id(), folder)?,
                None => command.spawn()?,
            };
            let ids = [group.id(), child.id()];
            Ok(((child, group), move || stop(ids, Stop::Kill)))
        })?;
        Ok(Self { child, _on_signal, group })
    }

    fn interrupt(&mut self) -> io::Result<()> {
        stop([self.group.id(), self.child.id()], Stop::Interrupt);
        let asked = Instant::now();
        while self.child.try_wait()?.is_none() && asked.elapsed() < GRACE {
            thread::sleep(POLL_INTERVAL);
        }
        Ok(())
    }

    fn kill(&mut self) {
        stop([self.group.id(), self.child.id()], Stop::Kill);
        // Either fails only if it has ended already.
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        self.kill();
    }
}

fn in_background<T: Send + 'static>(
    work: impl FnOnce() -> io::Result<T> + Send + 'static,
) -> io::Result<Receiver<io::Result<T>>> {
    let (sender, receiver) = mpsc::channel();
    thread::Builder::new().spawn(move || sender.send(work()))?;
    Ok(receiver)
}

fn exit_of(status: ExitStatus) -> Exit {
    #[cfg(unix)]
    if let Some(signal) = std::os::unix::process::ExitStatusExt::signal(&status) {
        return Exit::Signal(signal);
    }
    Exit::Code(status.code().unwrap_or(-1))
}

/// The start of a stream, where Java names its error, and the end, where Python does.
fn both_ends(mut stream: impl Read) -> io::Result<String> {
    let (mut text, mut last) = (Vec::new(), Vec::new());
    stream.by_ref().take(ERROR_BYTES as u64).read_to_end(&mut text)?;
    while stream.by_ref().take(ERROR_BYTES as u64).read_to_end(&mut last)? > 0 {
        last.drain(..last.len().saturating_sub(ERROR_BYTES));
    }
    // Where the middle is left out, so are the two lines that the cuts fall in.
    if last.len() == ERROR_BYTES
        && let Some(head_end) = text.iter().rposition(|&byte| byte == b'\n')
        && let Some(tail_start) = last.iter().position(|&byte| byte == b'\n')
    {
        text.truncate(head_end);
        last.drain(..tail_start);
    }
    text.extend(last);
    Ok(String::from_utf8_lossy(&text).into_owned())
}
