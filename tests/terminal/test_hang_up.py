"""What becomes of a student's program when the terminal closes."""

import os
import select
import signal

import pytest

from conftest import PATIENCE_SECONDS


@pytest.fixture
def start(on_terminal, tmp_path):
    """Checks a program that waits for a line. Gives the terminal, and a pipe to the program."""

    def start(launcher):
        pipe = tmp_path / "pipe"
        os.mkfifo(pipe)
        program = f"sh -c 'read line < {pipe}; echo A to C'"
        command = f'exec {launcher} "$HANOI" check -n 1 --timeout 60 --run "{program}"'
        terminal = on_terminal(command, PATH=os.environ["PATH"])
        ends = []

        def is_reading():
            try:
                ends.append(os.open(pipe, os.O_WRONLY | os.O_NONBLOCK))
            except OSError:
                return False
            return True

        terminal.wait_until(is_reading)
        return terminal, os.fdopen(ends[0], "wb", buffering=0)

    return start


def test_the_program_ends_with_the_terminal(start):
    terminal, pipe = start(launcher="")
    with pipe:
        assert terminal.hang_up() == -signal.SIGHUP
        reader_gone = select.poll()
        reader_gone.register(pipe, select.POLLERR)
        assert reader_gone.poll(PATIENCE_SECONDS * 1000)


def test_under_nohup_the_check_goes_on(start, tmp_path):
    terminal, pipe = start(launcher="nohup")
    with pipe:
        terminal.process.send_signal(signal.SIGHUP)
        pipe.write(b"go\n")
    assert terminal.exit_code() == 0
    assert "optimal" in (tmp_path / "nohup.out").read_text()
