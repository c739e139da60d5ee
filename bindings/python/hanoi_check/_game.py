"""Playing step by step."""

from __future__ import annotations

from collections.abc import Mapping
from typing import TYPE_CHECKING, Any

from . import _engine
from ._options import plain, settings
from ._values import Move, Route

if TYPE_CHECKING:
    from typing_extensions import Self


class Game(_engine.Game):
    """A puzzle that is played move by move. It can be copied and pickled.

    `Game(3)` is the classic puzzle. `pegs`, `from_`, `to`, `start`, `goal` and `rules` state
    another. Pegs count from 0.
    """

    _puzzle: dict[str, Any]

    def __new__(cls, disks: int | None = None, **options: Any) -> Self:
        puzzle = {"disks": disks, **options}
        game = super().__new__(cls, settings(puzzle, pegs_from_zero=True))
        game._puzzle = puzzle
        return game

    @classmethod
    def from_task(cls, task: Mapping[str, Any]) -> Self:
        """The game at the start of a task, as `tasks` gives it or as a table gives it back."""
        fields = plain(task)
        names = ("disks", "pegs", "from", "from_", "to", "start", "goal", "rules", "labels")
        puzzle = {name: fields[name] for name in names if fields.get(name) is not None}
        if "labels" in puzzle:
            # A task names a peg by its label, where an int would be its place.
            puzzle.update({end: str(puzzle[end]) for end in names[2:5] if end in puzzle})
        return cls(**puzzle)

    @property
    def moves(self) -> list[Move]:
        """The moves so far."""
        return [Move(*move) for move in self._moves()]

    @property
    def moves_to_goal(self) -> int | None:
        """The fewest moves that are still needed, unless that is beyond the search limit."""
        left = self._moves_to_goal()
        return None if left is None else int.from_bytes(left, "little")

    def legal_moves(self) -> list[Route]:
        """The moves that can be made now. `game.play(move)` makes one."""
        return [Route(source, target) for _, source, target in self._legal_moves()]

    def hint(self) -> Route | None:
        """A move that brings the goal nearer, if there is one and it can be found."""
        move = self._hint()
        return move and Route(*move[1:])

    def undo(self) -> Move | None:
        """Takes back the last move, and returns it."""
        move = self._undo()
        return move and Move(*move)

    def __getnewargs_ex__(self) -> tuple[tuple[()], dict[str, Any]]:
        return (), self._puzzle

    def __getstate__(self) -> tuple[dict[str, Any], list[tuple[int, int, int]]]:
        return vars(self), self._moves()

    def __setstate__(self, state: tuple[dict[str, Any], list[tuple[int, int, int]]]) -> None:
        attributes, moves = state
        vars(self).update(attributes)
        for disk, source, target in moves:
            self.play(source, target, disk=disk)

    def __repr__(self) -> str:
        return f"<Game at {self.stacks}>"
