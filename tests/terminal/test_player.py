"""Drives the player in a pseudo-terminal."""

import pytest

from conftest import GIVE_BACK_SCREEN, TAKE_SCREEN

# Wastes its second move, and breaks a rule with its fifth.
ASTRAY = """\
Move disk 1 from A to C
Move disk 1 from C to B
Move disk 2 from A to C
Move disk 1 from B to C
Move disk 3 from A to C
"""
RIGHT, LEFT, HOME, END = "\x1b[C", "\x1b[D", "\x1b[H", "\x1b[F"


@pytest.fixture
def start(on_terminal, tmp_path):
    (tmp_path / "moves.txt").write_text(ASTRAY)

    def start(command='"$HANOI" replay moves.txt', **variables):
        return on_terminal(command, **variables)

    return start


def test_it_steps_and_jumps(start):
    terminal = start()
    terminal.shows("illegal: move 5", "start · 7 moves from the goal", "===3===")
    terminal.press(RIGHT, "move 1 of 5: disk 1 from A to C", ">   1 │ Move disk 1 from A to C")
    terminal.press("f", "✕ illegal: disk 3 cannot go on disk 1", ">   5 ✕ Move disk 3")
    terminal.press(LEFT, "move 4 of 5")
    terminal.press("w", "move 2 of 5", "A --> B would have been right")
    terminal.press("g3", "go to move (0-5): 3")
    terminal.press("\r", "move 3 of 5")
    terminal.press(HOME, "start ·")
    terminal.press(END, "move 5 of 5")


def test_it_takes_keys_from_the_terminal_and_moves_from_a_pipe(start):
    terminal = start('"$HANOI" solve -n 8 | "$HANOI" replay')
    terminal.shows("optimal", "paused")
    terminal.press(" ", "playing")
    terminal.press(" ", "paused")
    terminal.press("+++++ ", "250/s", "move 255 of 255", "paused")
    terminal.press("q")
    assert terminal.exit_code() == 0
    assert terminal.is_restored()


@pytest.mark.parametrize("keys", ["q", "\x1b", "\x03", " \x03", "g1\x03"])
def test_quitting_restores_the_terminal_and_leaves_the_report(start, keys):
    terminal = start()
    terminal.shows("paused")
    terminal.press(keys)
    assert terminal.exit_code() == 1
    assert terminal.is_restored()
    assert b"larger-on-smaller" in terminal.received.split(GIVE_BACK_SCREEN)[1]


def test_a_kill_request_restores_the_terminal(start):
    terminal = start('"$HANOI" solve -n 3 > moves.txt; exec "$HANOI" replay moves.txt')
    terminal.shows("paused")
    terminal.process.terminate()
    assert terminal.exit_code() == -15
    assert terminal.is_restored()


@pytest.mark.parametrize(("keys", "state"), [("", "paused"), (" ", "playing")])
def test_it_ends_with_its_terminal_though_hang_ups_are_ignored(start, keys, state):
    terminal = start('trap "" HUP; "$HANOI" solve -n 8 | "$HANOI" replay')
    terminal.shows("paused")
    terminal.press(keys, state)
    assert terminal.hang_up() == 2


def test_it_follows_a_resize(start):
    terminal = start('"$HANOI" solve -n 8 | "$HANOI" replay')
    terminal.shows("========8========")
    terminal.resize(40, 14)
    terminal.shows("A: 8 7 6 5 4 3 2 1")
    terminal.resize(120, 30)
    terminal.shows("========8========")
    terminal.wait_until(lambda: terminal.screen.display[28].endswith("2/s"))


def test_tall_towers_are_numbers(start):
    terminal = start('"$HANOI" solve -n 60 -k 6 | "$HANOI" replay -n 60 -k 6')
    terminal.shows("A: 60 59 58", "3 2 1")


@pytest.mark.parametrize(("variables", "colours"), [({}, 3), ({"NO_COLOR": "1"}, 1)])
def test_disks_have_colours_unless_told_otherwise(start, variables, colours):
    terminal = start(**variables)
    terminal.shows("paused")
    disks = ["=1=", "==2==", "===3==="]
    assert len(set().union(*map(terminal.colours_of, disks))) == colours


def test_escape_codes_in_a_transcript_do_not_reach_the_terminal(start, tmp_path):
    (tmp_path / "moves.txt").write_text("A --> C # \x1b]0;title\x07 remark\n")
    terminal = start()
    terminal.shows("remark")
    assert b"\x1b]" not in terminal.received


@pytest.mark.parametrize(
    ("command", "code", "text"),
    [
        ('"$HANOI" replay moves.txt --plain', 1, b"move 4: disk 1"),
        ('TERM=dumb "$HANOI" replay moves.txt', 1, b"move 4: disk 1"),
        ('echo nothing | "$HANOI" replay', 2, b"no-moves"),
    ],
)
def test_the_player_opens_only_where_it_is_of_use(start, command, code, text):
    terminal = start(command)
    assert terminal.exit_code() == code
    assert text in terminal.received
    assert TAKE_SCREEN not in terminal.received
