"""What `check`, `score` and `summarise` give. Each wraps the JSON that the command prints."""

from __future__ import annotations

import json
from copy import deepcopy
from dataclasses import dataclass
from decimal import Decimal
from functools import cached_property
from typing import Any, NamedTuple, Protocol, cast


class Source(Protocol):
    """A result in the engine. Its details take longer than the rest, so they wait until needed."""

    @property
    def brief(self) -> tuple[Any, ...]:
        """The values of the first few of `BRIEF`."""

    def details(self) -> tuple[str, str]:
        """The result as JSON, and in words."""


BRIEF = ("verdict", "passed", "moves", "outcome", "score")


class Stored(NamedTuple):
    """A result whose details are known. Unlike one in the engine, it can be pickled."""

    json: str
    words: str

    @property
    def brief(self) -> tuple[Any, ...]:
        return tuple(map(json.loads(self.json).get, BRIEF))

    def details(self) -> tuple[str, str]:
        return self.json, self.words


class Report:
    """The judgement of one run. `str` gives it as `hanoi check` prints it."""

    def __init__(self, source: Source) -> None:
        self._source = source
        self._brief = source.brief

    @cached_property
    def _details(self) -> tuple[str, str]:
        return self._source.details()

    @cached_property
    def _fields(self) -> dict[str, Any]:
        return cast("dict[str, Any]", json.loads(self._details[0]))

    def to_dict(self) -> dict[str, Any]:
        """The object that the command prints as JSON."""
        return deepcopy(self._fields)

    @property
    def verdict(self) -> str:
        """`optimal`, `suboptimal`, `solved`, `unsolved`, `illegal` or `unreadable`."""
        return cast("str", self._brief[0])

    @property
    def passed(self) -> bool:
        """Whether the run is what `require` and `strict` ask for."""
        return cast("bool", self._brief[1])

    @property
    def moves(self) -> int:
        """How many legal moves were made."""
        return cast("int", self._brief[2])

    @property
    def minimum(self) -> int | None:
        """The fewest moves that solve the puzzle, if that is known."""
        return _whole(self._fields["minimum"])

    @property
    def moves_to_goal(self) -> int | None:
        """The fewest moves from the last legal position, if that is known."""
        return _whole(self._fields["moves_to_goal"])

    @property
    def first_wasted_move(self) -> int | None:
        """The first legal move that brings the goal no nearer, counted from 1."""
        return cast("int | None", self._fields["first_wasted_move"])

    @property
    def fault(self) -> dict[str, Any] | None:
        """Why it is illegal or unreadable: `kind`, `move`, `line` and `message`."""
        return cast("dict[str, Any] | None", self._fields["fault"])

    @property
    def diagnosis(self) -> dict[str, Any] | None:
        """A mistake that would give these moves: `kind`, `message` and `program`."""
        return cast("dict[str, Any] | None", self._fields["diagnosis"])

    def __str__(self) -> str:
        return self._details[1]

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Report) and self._details == other._details

    def __reduce__(self) -> tuple[type[Report], tuple[Stored]]:
        return type(self), (Stored(*self._details),)

    def __repr__(self) -> str:
        return f"<Report {self.verdict}, moves={self.moves}>"


class Score(Report):
    """The report on a model's answer. `str` gives its outcome and the reason."""

    @property
    def outcome(self) -> str:
        """A verdict, or `no-answer`, `cut-off`, `elided`, `malformed` or `error`."""
        return cast("str", self._brief[3])

    @property
    def score(self) -> float | None:
        """From 0 to 1, unless the outcome is `error` or the minimum is unknown."""
        return cast("float | None", self._brief[4])

    @property
    def span(self) -> slice | None:
        """The part of the response that was taken for the answer: `response[score.span]`."""
        span = self._fields["answer_span"]
        return span and slice(span["start"], span["end"])

    def __repr__(self) -> str:
        return f"<Score {self.outcome}, moves={self.moves}>"


@dataclass(frozen=True)
class Summary:
    """The totals of many answers. `str` gives the table that `hanoi score` prints."""

    scores: list[Score]
    """One for each answer, in order."""
    _fields: dict[str, Any]
    _table: str
    page: str
    """A self-contained web page that plots accuracy against size."""
    plot: str
    """That plot alone, as SVG."""

    def to_dict(self) -> dict[str, Any]:
        """The object that `hanoi score --summary` writes."""
        return deepcopy(self._fields)

    def __str__(self) -> str:
        return self._table

    def __repr__(self) -> str:
        return f"<Summary, answers={len(self.scores)}>"


def _whole(digits: str | None) -> int | None:
    # `int` refuses a text of over 4,300 digits.
    return None if digits is None else int(Decimal(digits))
