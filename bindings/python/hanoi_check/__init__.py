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
from itertools import chain
from typing import Any

from . import _engine
from ._game import Game
from ._options import settings
from ._results import Report, Score, Summary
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
]


def check(text: str | bytes | os.PathLike[str], **options: Any) -> list[Report]:
    """Judges a transcript, and gives a report for each run in it.

    `text` is the text, a file's bytes, or a `pathlib.Path`. Wrong or unreadable moves are a
    report, not an exception. A peg is named as the transcript names it: `to="B"`.
    """
    if isinstance(text, str):
        text = text.encode(errors="replace")
        options.pop("encoding", None)
    return [
        Report(json.loads(fields), words)
        for fields, words in _engine.check(text, settings(options))
    ]


def count(disks: int | None = None, **options: Any) -> int:
    """The fewest moves that solve a puzzle. On five pegs or more, it may be only the best known."""
    stated = settings({"disks": disks, **options}, pegs_from_zero=True)
    return int.from_bytes(_engine.count(stated), "little")


def solve(
    disks: int | None = None, *, strategy: str = "frame-stewart", **options: Any
) -> Iterator[Move]:
    """The canonical solution, move by move. No move is made before it is asked for."""
    solution = _engine.Solution(
        settings({"disks": disks, **options}, pegs_from_zero=True), strategy
    )
    return map(Move._make, chain.from_iterable(iter(solution.batch, [])))


def score(
    response: str | Mapping[str, Any] | None, *, finish_reason: str | None = None, **options: Any
) -> Score:
    """Finds the final answer in a model's response, and judges it.

    `response` is the text, or a line of `hanoi score` as a dict: a task with its `response`.
    """
    item = dict(response) if isinstance(response, Mapping) else {"response": response}
    item.setdefault("finish_reason", finish_reason)
    [result] = summarise([item], **options).scores
    if result.outcome == "error":
        raise ValueError(result.to_dict()["error"])
    return result


def summarise(
    items: Iterable[Mapping[str, Any]], *, by: str | Sequence[str] = (), **options: Any
) -> Summary:
    """Scores lines of `hanoi score`, given as dicts, and totals them for each value of `by`."""
    lines = "".join(json.dumps(dict(item), default=str) + "\n" for item in items)
    groups = [by] if isinstance(by, str) else list(by)
    results, (fields, table, page) = _engine.score(lines, settings(options), groups)
    return Summary(
        [Score(json.loads(result)) for result in results], json.loads(fields), table, page
    )
