//! One process, and all that it starts, within a time and a cap on its output.

use std::collections::VecDeque;
use std::fs::File;
use std::io::{self, Read, Write};
use std::path::Path;
use std::process::{Child, Command, ExitStatus, Stdio};
use std::sync::mpsc::{self, Receiver, TryRecvError};
use std::thread;
use std::time::{Duration, Instant};

use super::Confinement;
use super::group::{Group, Stop};
use crate::cli::interrupt::OnInterrupt;
use crate::program::{Exit, Launch};

/// How often the process is looked at.
const POLL: Duration = Duration::from_millis(1);
/// How often its use of memory, processes and disk is measured.
const MEASURE: Duration = Duration::from_millis(10);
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
    let (_ending, started) = OnInterrupt::after(|| {
        let started = spawn(launch, folder, confinement);
        let stop = started.as_ref().ok().map(|(group, child)| group.stopper(child));
        (move || stop.into_iter().for_each(|stop| stop(Stop::Kill)), started)
    });
    let (group, mut child) = started?;
    let check_limits = || confinement.map_or(Ok(()), |it| it.check_limits(group.id(), folder));
    let result = feed(&mut child, launch).and_then(|(stdout, stderr)| {
        let cap = launch.max_output;
        let is_capped = in_background(move || {
            let mut within = stdout.take(cap);
            io::copy(&mut within, &mut output)?;
            Ok(within.into_inner().read(&mut [0])? > 0)
        })?;
        watch(
            &group,
            &mut child,
            launch,
            check_limits,
            &is_capped,
            &in_background(|| both_ends(stderr))?,
        )
    });
    end(&group, &mut child);
    result
}

fn spawn(
    launch: &Launch,
    folder: &Path,
    confinement: Option<&Confinement>,
) -> io::Result<(Group, Child)> {
    // Where a relative path starts is not the same on every system, unless it is said.
    let is_path = launch.program.contains(std::path::is_separator);
    let program = if is_path { folder.join(&launch.program) } else { (&launch.program).into() };
    let mut command = match confinement {
        Some(confinement) => confinement.command(&program, folder)?,
        None => Command::new(program),
    };
    // On Windows, Python would write to a pipe in a code page that has no arrows.
    command.args(&launch.arguments).current_dir(folder).env("PYTHONUTF8", "1");
    command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
    let group = Group::new()?;
    group.admit(&mut command);
    let child = match confinement {
        Some(confinement) => confinement.spawn(&mut command, group.id(), folder)?,
        None => command.spawn()?,
    };
    Ok((group, child))
}

/// Gives it its input, and takes its two outputs.
fn feed(child: &mut Child, launch: &Launch) -> io::Result<(impl Read + use<>, impl Read + use<>)> {
    let pipes = (child.stdin.take(), child.stdout.take(), child.stderr.take());
    let (Some(mut stdin), Some(stdout), Some(stderr)) = pipes else {
        return Err(io::ErrorKind::BrokenPipe.into());
    };
    // The input always fits in the pipe, and a program need not read it.
    let _ = stdin.write_all(launch.input.as_bytes());
    Ok((stdout, stderr))
}

type Pending<T> = Receiver<io::Result<T>>;

fn in_background<T: Send + 'static>(
    work: impl FnOnce() -> io::Result<T> + Send + 'static,
) -> io::Result<Pending<T>> {
    let (sender, receiver) = mpsc::channel();
    thread::Builder::new().spawn(move || sender.send(work()))?;
    Ok(receiver)
}

fn watch(
    group: &Group,
    child: &mut Child,
    launch: &Launch,
    check_limits: impl Fn() -> io::Result<()>,
    capping: &Pending<bool>,
    errors: &Pending<String>,
) -> io::Result<(Exit, String)> {
    let (deadline, mut is_capped) = (Instant::now() + launch.timeout, None);
    let mut measured = Instant::now();
    let exit = loop {
        match capping.try_recv() {
            Ok(outcome) => is_capped = Some(outcome?),
            Err(TryRecvError::Empty | TryRecvError::Disconnected) => {}
        }
        if is_capped == Some(true) {
            break Exit::Capped(launch.max_output);
        }
        if let Some(status) = child.try_wait()? {
            break exit_of(status);
        }
        if Instant::now() >= deadline {
            interrupt(group, child)?;
            break Exit::TimedOut(launch.timeout);
        }
        if measured.elapsed() >= MEASURE {
            check_limits()?;
            measured = Instant::now();
        }
        thread::sleep(POLL);
    };
    end(group, child);
    check_limits()?;

    if is_capped.is_none() {
        is_capped = capping.recv_timeout(LINGER).ok().transpose()?;
    }
    if is_capped == Some(true) && !matches!(exit, Exit::TimedOut(_)) {
        // What it said of the pipe that was closed on it is not its own error.
        return Ok((Exit::Capped(launch.max_output), String::new()));
    }
    Ok((exit, errors.recv_timeout(LINGER).ok().transpose()?.unwrap_or_default()))
}

fn interrupt(group: &Group, child: &mut Child) -> io::Result<()> {
    group.stopper(child)(Stop::Interrupt);
    let asked = Instant::now();
    while child.try_wait()?.is_none() && asked.elapsed() < GRACE {
        thread::sleep(POLL);
    }
    Ok(())
}

fn end(group: &Group, child: &mut Child) {
    group.stopper(child)(Stop::Kill);
    // Either fails only if it has ended already.
    let _ = child.kill();
    let _ = child.wait();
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
    let (mut text, mut last, mut buffer) = (Vec::new(), VecDeque::<u8>::new(), [0; ERROR_BYTES]);
    stream.by_ref().take(ERROR_BYTES as u64).read_to_end(&mut text)?;
    while let count @ 1.. = stream.read(&mut buffer)? {
        last.extend(&buffer[..count]);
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
