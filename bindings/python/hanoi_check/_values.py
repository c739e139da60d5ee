"""Moves, and what an illegal one raises."""

from typing import NamedTuple


class Move(NamedTuple):
    """A move. Disk 1 is the smallest, and pegs count from 0."""

    disk: int
    source: int
    target: int


class Route(NamedTuple):
    """A move without its disk, as `Game.play` takes it."""

    source: int
    target: int


class IllegalMove(ValueError):
    """A move breaks a rule. `kind` says which, as a report's fault does: `larger-on-smaller`."""

    def __init__(self, message: str, kind: str) -> None:
        super().__init__(message, kind)
        self.kind = kind

    def __str__(self) -> str:
        return str(self.args[0])
