"""The installed wheel: the module, and the command beside it."""

import copy
import doctest
import json
import os
import pickle
import signal
import subprocess
import sys
import threading
from itertools import islice
from pathlib import Path

import hanoi_check as hc
import pytest

ROOT = Path(__file__).parents[2]
HANOI = Path(sys.executable).with_name("hanoi")
TRANSCRIPTS = sorted([*ROOT.glob("examples/*.txt"), *ROOT.glob("tests/wrong/*.txt")])
# No formula covers this, so it takes a search of some seconds.
SEARCH = [("disks", "13"), ("pegs", "4"), ("rules", "adjacent"), ("search-limit", "100000000")]


def hanoi(*args, text=""):
    return subprocess.run([HANOI, *args], input=text, capture_output=True, text=True, check=False)


def test_it_is_not_the_checkout_that_is_tested():
    assert ROOT / "bindings" not in Path(hc.__file__).parents
    assert doctest.testmod(hc) == (0, 1)


@pytest.mark.parametrize("path", TRANSCRIPTS, ids=lambda path: path.name)
def test_a_report_is_the_commands(path):
    printed = hanoi("check", "--json", "-n", "3", "--explain", path).stdout.splitlines()
    for given in [path, path.read_bytes(), path.read_text()]:
        reports = hc.check(given, disks=3, explain=True)
        assert [report.to_dict() for report in reports] == [json.loads(it) for it in printed]
    assert str(hc.check(path)[0]) == hanoi("check", path).stdout


def test_keywords_are_the_flags():
    text = "x of y\nnote: y of z\n"
    options = {"labels": ["x", "y", "z"], "from_": "y", "to": "x", "ignore": ["note"]}
    [report] = hc.check(text, disks=1, pattern="{to} of {from}", **options)
    assert (report.passed, report.minimum, report.moves_to_goal) == (True, 1, 0)
    assert hc.check("1 2", disks=[1], to=2)[0].passed
    assert hc.check("A C", start=[[1], [2], []], require="solved")[0].verdict == "unsolved"


def test_bad_arguments_raise_ordinary_exceptions():
    for call in [
        lambda: hc.check("", disks=-1),
        lambda: hc.check("", colour="red"),
        lambda: hc.count(3, pegs=2),
        lambda: hc.solve(),
        lambda: hc.score("A to C"),
        lambda: hc.Game(3, to=7),
    ]:
        with pytest.raises(ValueError):
            call()
    with pytest.raises(FileNotFoundError, match="absent"):
        hc.check(Path("absent"))
    with pytest.raises(TypeError):
        hc.check(3)


def test_counts_and_solutions():
    assert (hc.count(64, pegs=4), hc.count(20_000)) == (18_433, 2**20_000 - 1)
    assert list(hc.solve(2, to=1)) == [(1, 0, 2), (2, 0, 1), (1, 2, 1)]
    assert next(hc.solve(100))._asdict() == {"disk": 1, "source": 0, "target": 1}
    assert sum(1 for _ in hc.solve(11)) == 2047


def test_a_score_is_the_commands():
    response = "<think>é</think> moves = [[1, 0, 2]]"
    result = hc.score(response, disks=1)
    assert (result.outcome, result.score, response[result.span]) == ("optimal", 1, "[[1, 0, 2]]")
    item = {"id": 7, "disks": 2, "response": response, "cost": float("nan")}
    assert hc.score(item).to_dict() == json.loads(hanoi("score", text=json.dumps(item)).stdout)
    assert hc.score("A to B\n", disks=2, finish_reason="length").outcome == "cut-off"
    assert (
        str(hc.summarise([item], by="id"))
        == hanoi("score", "--by", "id", text=json.dumps(item)).stderr
    )


def test_a_game_is_played_to_its_end():
    game = hc.Game(3)
    assert (game.play(0, 2), game.legal_moves()) == (1, [(0, 1), (2, 0), (2, 1)])
    assert (game.stacks, game.moves_to_goal, game.solved) == ([[3, 2], [], [1]], 6, False)
    while not game.solved:
        game.play(*game.hint())
    assert game.moves == list(hc.solve(3))
    assert (game.undo(), game.moves_to_goal) == ((1, 0, 2), 1)


@pytest.mark.parametrize(
    "move, kind",
    [
        ((0, 2), "larger-on-smaller"),
        ((1, 0), "empty-peg"),
        ((0, 0), "same-peg"),
        ((0, -1), "unknown-peg"),
        ((0, 1, 0), "wrong-disk"),
    ],
)
def test_an_illegal_move_changes_nothing(move, kind):
    game = hc.Game(2)
    game.play(0, 2)
    with pytest.raises(hc.IllegalMove) as raised:
        game.play(*move)
    assert pickle.loads(pickle.dumps(raised.value)).kind == kind
    assert (game.stacks, len(game.moves)) == ([[2], [], [1]], 1)


def test_a_game_is_pickled_and_copied_with_its_rules():
    game = hc.Game(start=[[2], [1], []], rules="cyclic")
    game.play(1, 2)
    for twin in [pickle.loads(pickle.dumps(game)), copy.copy(game), copy.deepcopy(game)]:
        assert (twin.moves, twin.legal_moves()) == (game.moves, [(0, 1), (2, 0)])
        twin.undo()
    assert game.stacks == [[2], [], [1]]


def test_a_long_call_lets_threads_run_and_is_interrupted():
    """The timer needs the GIL to send its signal."""
    # A shell starts background jobs with interrupts ignored, and Python then sets no handler.
    signal.signal(signal.SIGINT, signal.default_int_handler)
    threading.Timer(0.1, os.kill, [os.getpid(), signal.SIGINT]).start()
    finished = []
    with pytest.raises(KeyboardInterrupt):
        # No Python code runs between the call and the append, where a signal could be handled.
        finished.extend(map(hc._engine.count, [SEARCH]))
    assert not finished


def test_the_command_has_its_exit_codes_and_ends_on_a_signal():
    assert [hanoi("check", "-n", "1", text=it).returncode for it in ["A C", "A B", ""]] == [0, 1, 2]
    with subprocess.Popen([HANOI, "solve", "-n", "60"], stdout=subprocess.PIPE) as endless:
        assert list(islice(endless.stdout, 1)) == [b"A --> B\n"]
        endless.send_signal(signal.SIGINT)
        assert endless.wait() == -signal.SIGINT
