"""Runs commands in a pseudo-terminal. HANOI names the binary."""

import fcntl
import os
import select
import signal
import subprocess
import termios
import time

import pyte
import pytest

TAKE_SCREEN, GIVE_BACK_SCREEN = b"\x1b[?1049h", b"\x1b[?1049l"
PATIENCE_SECONDS = 20


def take_terminal():
    fcntl.ioctl(0, termios.TIOCSCTTY, 0)
    # The tests themselves may have been started with hang-ups ignored.
    signal.signal(signal.SIGHUP, signal.SIG_DFL)


class Terminal:
    """A shell command on a terminal of its own, and what that terminal shows."""

    def __init__(self, command, folder, variables):
        self.master, self.slave = os.openpty()
        self.open_ends = [self.master, self.slave]
        self.modes = termios.tcgetattr(self.slave)
        self.screen = pyte.Screen(80, 24)
        self.stream = pyte.ByteStream(self.screen)
        self.received = b""
        self.resize(80, 24)
        self.process = subprocess.Popen(
            ["sh", "-c", command],
            cwd=folder,
            env={"HANOI": os.environ["HANOI"], "TERM": "xterm-256color", **variables},
            stdin=self.slave,
            stdout=self.slave,
            stderr=self.slave,
            start_new_session=True,
            preexec_fn=take_terminal,  # noqa: PLW1509
        )

    def resize(self, columns, rows):
        self.screen.resize(rows, columns)
        termios.tcsetwinsize(self.master, (rows, columns))

    def read(self):
        """Takes in what has been printed, and says whether there was any."""
        if not select.select([self.master], [], [], 0.05)[0]:
            return False
        printed = os.read(self.master, 1 << 16)
        self.received += printed
        self.stream.feed(printed)
        return True

    def wait_until(self, condition):
        deadline = time.monotonic() + PATIENCE_SECONDS
        while not condition():
            assert time.monotonic() < deadline, "\n".join(self.screen.display)
            self.read()

    def shows(self, *texts):
        self.wait_until(lambda: all(it in "\n".join(self.screen.display) for it in texts))

    def press(self, keys, *expected):
        os.write(self.master, keys.encode())
        self.shows(*expected)

    def exit_code(self):
        self.wait_until(lambda: self.process.poll() is not None and not self.read())
        return self.process.returncode

    def is_restored(self):
        return (
            self.received.count(TAKE_SCREEN) == self.received.count(GIVE_BACK_SCREEN) == 1
            and not self.screen.cursor.hidden
            and termios.tcgetattr(self.slave) == self.modes
        )

    def colours_of(self, text):
        row = next(at for at, line in enumerate(self.screen.display) if text in line)
        start = self.screen.display[row].index(text)
        return {self.screen.buffer[row][start + at].fg for at in range(len(text))}

    def hang_up(self):
        """Ends whatever still runs on the terminal, and gives its exit code."""
        while self.open_ends:
            os.close(self.open_ends.pop())
        try:
            return self.process.wait(PATIENCE_SECONDS)
        except subprocess.TimeoutExpired:
            os.killpg(self.process.pid, signal.SIGKILL)
            raise


@pytest.fixture
def on_terminal(tmp_path):
    terminals = []

    def start(command, **variables):
        terminals.append(Terminal(command, tmp_path, variables))
        return terminals[-1]

    yield start
    for terminal in terminals:
        terminal.hang_up()
