"""What `check`, `score` and `summarise` give. Each wraps the JSON that the command prints."""

from __future__ import annotations

from copy import deepcopy
from dataclasses import dataclass, field
from decimal import Decimal
from typing import Any, cast


@dataclass(frozen=True, repr=False)
class Report:
    """The judgement of one run. `str` gives it as `hanoi check` prints it."""

    _fields: dict[str, Any]
    _text: str = ""

    def to_dict(self) -> dict[str, Any]:
        """The object that the command prints as JSON."""
        return deepcopy(self._fields)

    @property
    def verdict(self) -> str:
        """`optimal`, `suboptimal`, `solved`, `unsolved`, `illegal` or `unreadable`."""
        return cast("str", self._fields["verdict"])

    @property
    def passed(self) -> bool:
        """Whether the run is what `require` and `strict` ask for."""
        return cast("bool", self._fields["passed"])

    @property
    def moves(self) -> int:
        """How many legal moves were made."""
        return cast("int", self._fields["moves"])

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
        return self._text or repr(self)

    def __repr__(self) -> str:
        return f"<Report {self.verdict}, after {self.moves} legal moves>"


class Score(Report):
    """The report on a model's answer."""

    @property
    def outcome(self) -> str:
        """A verdict, or `cut-off`, `elided`, `malformed` or `error`."""
        return cast("str", self._fields["outcome"])

    @property
    def score(self) -> float | None:
        """From 0 to 1, unless the line is at fault or the minimum is unknown."""
        return cast("float | None", self._fields["score"])

    @property
    def span(self) -> slice | None:
        """The part of the response that was taken for the answer: `response[score.span]`."""
        span = self._fields["answer_span"]
        return span and slice(span["start"], span["end"])

    def __repr__(self) -> str:
        return f"<Score {self.outcome}, after {self.moves} legal moves>"


@dataclass(frozen=True)
class Summary:
    """The totals of many answers. `str` gives the table that `hanoi score` prints."""

    scores: list[Score] = field(repr=False)
    """One for each answer, in order."""
    _fields: dict[str, Any] = field(repr=False)
    _table: str = field(repr=False)
    page: str = field(repr=False)
    """A self-contained web page that plots accuracy against size."""

    def to_dict(self) -> dict[str, Any]:
        """The object that `hanoi score --summary` writes."""
        return deepcopy(self._fields)

    def __str__(self) -> str:
        return self._table


def _whole(digits: str | None) -> int | None:
    # `int` refuses a text of over 4,300 digits.
    return None if digits is None else int(Decimal(digits))
