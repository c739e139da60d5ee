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
from itertools import cycle, islice
from pathlib import Path

import hanoi_check as hc
import pandas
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
        lambda: hc.score("A to C", disks=1, form_=1),
        lambda: hc.score("A to C", disks=1, progress=2),
        lambda: hc.score({"disks": 1, "num_pegs": 4, "response": "A to C"}),
        lambda: hc.summarise([{"disks": 1, "response": "A to C"}], by="model"),
        lambda: hc.tasks(3, random="all"),
        lambda: hc.check([(0, 2)]),
        lambda: hc.Game(3, to=7),
    ]:
        with pytest.raises(ValueError):
            call()
    with pytest.raises(ValueError, match="no text in `response`$"):
        hc.score({"disks": 1})
    with pytest.raises(FileNotFoundError, match="absent"):
        hc.check(Path("absent"))
    for call in [
        lambda: hc.check(3, disks=3),
        lambda: hc.check(["A C"], disks=1),
        lambda: hc.Game(3).play(*next(hc.solve(3))),
    ]:
        with pytest.raises(TypeError):
            call()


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


def test_a_score_takes_a_chat_and_the_scoring_flags():
    half = "moves = [[1, 0, 1]]"
    chat = [{"role": "user", "content": "Solve it."}, {"role": "assistant", "content": half}]
    assert hc.score(chat, disks=2, progress=0.75).score == 0.25
    assert hc.score(half + " Done.", disks=1, to=1, answer="list").outcome == "malformed"
    assert hc.score({"disks": 1, "from_": 2, "to": 0, "response": "moves = [[1, 2, 0]]"}).passed
    failed = hc.score(half, disks=2, finish_reason="content_filter")
    assert (failed.outcome, failed.score) == ("error", None)


def test_a_score_gives_its_details_late_and_is_pickled_with_them():
    result = hc.score("moves = [[1, 0, 1], [2, 0, 2], [1, 1, 2], [3, 0, 2]]", disks=3)
    assert str(result) == "illegal: move 4: disk 3 cannot go on disk 1"
    assert result.first_wasted_move == 1
    twin = pickle.loads(pickle.dumps(result))
    assert (twin, twin.outcome, twin.moves, str(twin)) == (result, "illegal", 3, str(result))
    assert hc.score("moves = [[1, 0, 1]]", disks=2).diagnosis["kind"] == "stopped-early"


def test_moves_are_checked_as_values():
    assert hc.check(hc.solve(3), disks=3)[0].verdict == "optimal"
    assert hc.check(hc.solve(5, pegs=4, to=1), disks=5, pegs=4, to=1)[0].passed
    [report] = hc.check([[0, 1], (0, 1)], disks=2)
    assert (report.fault["kind"], report.fault["move"]) == ("larger-on-smaller", 2)
    [report] = hc.check(cycle([(0, 1), (1, 0)]), disks=2, max_moves=1000)
    assert report.fault["kind"] == "limit"


def test_tasks_are_the_commands_and_survive_parquet(tmp_path):
    drawn = hc.tasks(disks=[3, 5], each=2, seed=1, random="positions")
    printed = hanoi("tasks", "-n", "3,5", "--each", "2", "--seed", "1", "--random", "positions")
    assert drawn == [json.loads(line) for line in printed.stdout.splitlines()]

    pandas.DataFrame(drawn + hc.tasks(2) + hc.tasks(2, to="any")).to_parquet(tmp_path / "tasks")
    table = pandas.read_parquet(tmp_path / "tasks")
    for task in table.to_dict("records") + [row for _, row in table.iterrows()]:
        game = hc.Game.from_task(task)
        while not game.solved:
            game.play(game.hint())
        assert len(game.moves) == int(task["minimum"])
        assert hc.score({**task, "response": f"moves = {json.dumps(game.moves)}"}).passed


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
        (hc.Move(1, 0, 1), "wrong-disk"),
    ],
)
def test_an_illegal_move_changes_nothing(move, kind):
    game = hc.Game(2)
    game.play(0, 2)
    with pytest.raises(hc.IllegalMove) as raised:
        game.play(move)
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
