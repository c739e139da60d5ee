//! One process, and all that it starts, within a time and a cap on its output.

use std::collections::VecDeque;
use std::fs::File;
use std::io::{self, Read, Write};
use std::path::Path;
use std::process::{Child, Command, ExitStatus, Stdio};
use std::sync::mpsc::{self, Receiver, TryRecvError};
use std::thread;
use std::time::{Duration, Instant};

use crate::cli::interrupt::OnInterrupt;
use crate::program::{Exit, Launch};

/// How often the process is looked at.
const POLL: Duration = Duration::from_millis(1);
/// How long a process has to write out what it has buffered, once it is asked to end.
const GRACE: Duration = Duration::from_millis(300);
/// How long the pipes may stay open after the end, as they do if something has left the group.
const LINGER: Duration = Duration::from_secs(2);
/// How much is kept of each end of standard error.
const ERROR_BYTES: usize = 8 << 10;
const SPAWN_TRIES: u32 = 50;

/// Runs it in `folder` with its standard output going to `output`. Gives its standard error too.
pub fn run(launch: &Launch, folder: &Path, mut output: File) -> io::Result<(Exit, String)> {
    let (_ending, child) = OnInterrupt::after(|| {
        let child = spawn(launch, folder);
        let group = child.as_ref().ok().map(Group::of);
        (move || group.into_iter().for_each(Group::kill), child)
    });
    let mut child = child?;
    let result = feed(&mut child, launch).and_then(|(stdout, stderr)| {
        let cap = launch.max_output;
        let is_capped = in_background(move || {
            let mut within = stdout.take(cap);
            io::copy(&mut within, &mut output)?;
            Ok(within.into_inner().read(&mut [0])? > 0)
        })?;
        watch(&mut child, launch, &is_capped, &in_background(|| both_ends(stderr))?)
    });
    end(&mut child);
    result
}

fn spawn(launch: &Launch, folder: &Path) -> io::Result<Child> {
    // Where a relative path starts is not the same on every system, unless it is said.
    let is_path = launch.program.contains(std::path::is_separator);
    let program = if is_path { folder.join(&launch.program) } else { (&launch.program).into() };
    let mut command = Command::new(program);
    command.args(&launch.arguments).current_dir(folder);
    command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
    #[cfg(unix)]
    std::os::unix::process::CommandExt::process_group(&mut command, 0);
    // A file that was just copied is busy while another thread's child, about to start, holds it.
    for _ in 1..SPAWN_TRIES {
        match command.spawn() {
            Err(error) if error.kind() == io::ErrorKind::ExecutableFileBusy => thread::sleep(POLL),
            started => return started,
        }
    }
    command.spawn()
}

/// Gives it its input, and takes its two outputs.
fn feed(child: &mut Child, launch: &Launch) -> io::Result<(impl Read + use<>, impl Read + use<>)> {
    let pipes = (child.stdin.take(), child.stdout.take(), child.stderr.take());
    let (Some(mut stdin), Some(stdout), Some(stderr)) = pipes else {
        return Err(io::ErrorKind::BrokenPipe.into());
    };
    // A line always fits in the pipe, and a program need not read it.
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
    child: &mut Child,
    launch: &Launch,
    capping: &Pending<bool>,
    errors: &Pending<String>,
) -> io::Result<(Exit, String)> {
    let (deadline, mut is_capped) = (Instant::now() + launch.timeout, None);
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
            interrupt(child)?;
            break Exit::TimedOut(launch.timeout);
        }
        thread::sleep(POLL);
    };
    end(child);

    if is_capped.is_none() {
        is_capped = capping.recv_timeout(LINGER).ok().transpose()?;
    }
    if is_capped == Some(true) && !matches!(exit, Exit::TimedOut(_)) {
        // What it said of the pipe that was closed on it is not its own error.
        return Ok((Exit::Capped(launch.max_output), String::new()));
    }
    Ok((exit, errors.recv_timeout(LINGER).ok().transpose()?.unwrap_or_default()))
}

/// As with Ctrl-C. Python, for one, then writes out its moves and says where it was.
fn interrupt(child: &mut Child) -> io::Result<()> {
    Group::of(child).interrupt();
    let asked = Instant::now();
    while child.try_wait()?.is_none() && asked.elapsed() < GRACE {
        thread::sleep(POLL);
    }
    Ok(())
}

fn end(child: &mut Child) {
    Group::of(child).kill();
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
    text.extend(last);
    Ok(String::from_utf8_lossy(&text).into_owned())
}

/// A process and all that it has started. Only Unix has such a thing.
#[derive(Clone, Copy)]
struct Group(#[cfg(unix)] rustix::process::Pid);

#[cfg(unix)]
impl Group {
    fn of(leader: &Child) -> Self {
        Self(rustix::process::Pid::from_child(leader))
    }

    fn interrupt(self) {
        // It fails only if nothing is left to signal.
        let _ = rustix::process::kill_process_group(self.0, rustix::process::Signal::INT);
    }

    fn kill(self) {
        let _ = rustix::process::kill_process_group(self.0, rustix::process::Signal::KILL);
    }
}

#[cfg(not(unix))]
impl Group {
    fn of(_: &Child) -> Self {
        Self()
    }

    fn interrupt(self) {}

    fn kill(self) {}
}
