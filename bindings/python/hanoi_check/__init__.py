"""Check, solve, play and score the Tower of Hanoi, with the engine of the `hanoi` command.

>>> check("A --> B\\nA --> C\\nB --> C", disks=2)[0].verdict
'optimal'

Keywords are the names of the command's flags, with `_` for `-`, and `from_` for `--from`. A value
that makes no sense raises ValueError. Long calls release the GIL, and Ctrl-C ends them.
"""

from __future__ import annotations

import json
import os
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import lru_cache
from itertools import chain
from pathlib import Path
from typing import Any

from . import _engine
from ._game import Game
from ._options import plain, settings
from ._results import Report, Score, Stored, Summary
from ._values import IllegalMove, Move, Route

__all__ = [
    "Game",
    "IllegalMove",
    "Move",
    "Report",
    "Route",
    "Score",
    "Summary",
    "check",
    "count",
    "score",
    "solve",
    "summarise",
    "tasks",
]

_as_json = json.JSONEncoder(default=plain).encode


def check(
    text: str | bytes | os.PathLike[str] | Iterable[Sequence[int]], **options: Any
) -> list[Report]:
    """Judges a transcript, and gives a report for each run in it.

    `text` is the text, a file's bytes, or a `pathlib.Path`. Wrong or unreadable moves are a
    report, not an exception. A peg is named as the transcript names it: `to="B"`.

    It may also be the moves themselves, each a `Move` or `(source, target)`. Pegs then count from
    0, and the options must state the puzzle.
    """
    if isinstance(text, str):
        text = text.encode(errors="replace")
        options.pop("encoding", None)
    if isinstance(text, (bytes, bytearray, os.PathLike)):
        return [Report(run) for run in _engine.check(text, settings(options))]
    return [Report(_engine.check_moves(text, settings(options, pegs_from_zero=True)))]


def count(disks: int | None = None, **options: Any) -> int:
    """The fewest moves that solve a puzzle. On five pegs or more, it may be only the best known."""
    stated = settings({"disks": disks, **options}, pegs_from_zero=True)
    return int.from_bytes(_engine.count(stated), "little")


def solve(
    disks: int | None = None, *, strategy: str = "frame-stewart", **options: Any
) -> Iterator[Move]:
    """The canonical solution, move by move. No move is made before it is asked for."""
    stated = settings({"disks": disks, **options}, pegs_from_zero=True)
    return chain.from_iterable(iter(_engine.Solution(stated, strategy, Move).batch, []))


def tasks(
    disks: int | Iterable[int] | None = None,
    *,
    each: int = 1,
    seed: int = 0,
    random: str | None = None,
    prompt: str | os.PathLike[str] | None = None,
    **options: Any,
) -> list[dict[str, Any]]:
    """The tasks that `hanoi tasks` prints. `prompt` is a template, or a `pathlib.Path` to one."""
    if each < 1 or seed < 0:
        raise ValueError("`each` must be 1 or more, and `seed` 0 or more")
    if isinstance(prompt, os.PathLike):
        prompt = Path(prompt).read_text(encoding="utf-8")
    stated = settings({"disks": disks, **options}, pegs_from_zero=True)
    return list(json.loads(_engine.tasks(stated, each, seed, random, prompt)))


def score(
    response: str | Sequence[Any] | Mapping[str, Any] | None,
    *,
    finish_reason: str | None = None,
    **options: Any,
) -> Score:
    """Finds the final answer in a model's response, and judges it.

    `response` is the text, a chat's messages, a provider's reply, or a line of `hanoi score` as a
    dict: a task with its `response`. If the provider failed, the outcome is `error` and the score
    is None.
    """
    scorer = _scorer(options)
    if isinstance(response, str) and finish_reason is None:
        return Score(scorer.score(response, False))
    item = response if isinstance(response, (str, list, dict)) else plain(response)
    item = item if isinstance(item, dict) else {"response": item}
    if finish_reason is not None:
        item = {"finish_reason": finish_reason, **item}
    return Score(scorer.score(_as_json(item), True))


def summarise(
    items: Iterable[Mapping[str, Any]], *, by: str | Sequence[str] = (), **options: Any
) -> Summary:
    """Scores lines of `hanoi score`, given as dicts, and totals them for each value of `by`."""
    scorer = _engine.Scorer(settings(options), [by] if isinstance(by, str) else list(by))
    scores, (fields, *texts) = scorer.summarise("".join(_as_json(it) + "\n" for it in items))
    return Summary([Score(Stored(*details)) for details in scores], json.loads(fields), *texts)


def _scorer(options: dict[str, Any]) -> _engine.Scorer:
    """A scorer has its puzzle ready, so it is kept for later calls with the same options."""
    try:
        return _scorer_for_keywords(**options)
    except TypeError:  # A list cannot be a key, but its text can.
        return _scorer_for_settings(*settings(options))


@lru_cache(maxsize=256, typed=True)
def _scorer_for_keywords(**options: Any) -> _engine.Scorer:
    return _scorer_for_settings(*settings(options))


@lru_cache(maxsize=256)
def _scorer_for_settings(*pairs: tuple[str, str]) -> _engine.Scorer:
    return _engine.Scorer(list(pairs), [])
