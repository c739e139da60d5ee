"""Seeded puzzles and moves. Nothing here says what the verdict on them is."""

from __future__ import annotations

import json
import random
from dataclasses import dataclass, replace
from string import ascii_uppercase as LABELS

# Source, target, and the disk that it is said to take.
Move = tuple[int, int, int]


@dataclass(frozen=True)
class Puzzle:
    rules: str
    pegs: int
    # Each disk's peg, smallest disk first. An empty goal is "any other peg".
    start: list[int]
    goal: list[int]

    def stacks(self, placed: list[int]) -> list[list[int]]:
        disks = range(len(placed), 0, -1)
        return [[disk for disk in disks if placed[disk - 1] == peg] for peg in range(self.pegs)]

    def flags(self) -> list[str]:
        goal = ("--goal", json.dumps(self.stacks(self.goal))) if self.goal else ("--to", "any")
        return [
            *("--rules", self.rules, "--labels", ",".join(LABELS[: self.pegs])),
            *("--start", json.dumps(self.stacks(self.start))),
            *goal,
        ]

    def is_classic_tower(self) -> bool:
        ends = (set(self.start), set(self.goal))
        return self.rules == "classic" and ends[0] != ends[1] and all(len(e) == 1 for e in ends)

    def height_to_move(self) -> int | None:
        """The height of the one tower that has to move under the classic rules, if that is all."""
        if self.rules != "classic":
            return None
        if not self.goal and len(set(self.start)) == 1:
            return len(self.start)  # AnyOtherPegSavesNothing
        goal = self.goal or [self.start[-1]] * len(self.start)  # LargestDiskMayStay
        routes = list(zip(self.start, goal))
        while routes and routes[-1][0] == routes[-1][1]:
            routes.pop()  # SettledDisksChangeNothing
        return len(routes) if len(set(routes)) <= 1 else None


def tower(dice: random.Random, disks: int, pegs: int, rules: str = "classic") -> Puzzle:
    source, target = dice.sample(range(pegs), 2)
    return Puzzle(rules, pegs, [source] * disks, [target] * disks)


def on_larger_disks(dice: random.Random, puzzle: Puzzle) -> Puzzle:
    """The puzzle on top of larger disks that are in place, often all under the goal's largest."""
    pegs = dice.choice([range(puzzle.pegs), puzzle.goal[-1:]])
    larger = dice.choices(pegs, k=dice.randint(1, 4))
    return replace(puzzle, start=puzzle.start + larger, goal=puzzle.goal + larger)


def to_any_peg(puzzle: Puzzle) -> Puzzle:
    return replace(puzzle, goal=[])


def scattered(dice: random.Random, disks: int, pegs: int, rules: str) -> Puzzle:
    start, goal = (dice.choices(range(pegs), k=disks) for _ in range(2))
    # Often the largest disks are in place already, so that tall puzzles can be finished too.
    loose = dice.choice([disks, dice.randint(1, min(disks, 9))])
    return Puzzle(rules, pegs, start, goal[:loose] + start[loose:])


def wander(dice: random.Random, puzzle: Puzzle, length: int) -> tuple[Puzzle, list[Move]]:
    """Random moves that are meant to be legal. Half the time, where they end becomes the goal."""
    stacks, placed = puzzle.stacks(puzzle.start), list(puzzle.start)
    moves: list[Move] = []
    while len(moves) < length:
        source, target = dice.sample(range(puzzle.pegs), 2)
        if puzzle.rules == "cyclic":
            target = (source + 1) % puzzle.pegs
        if puzzle.rules == "adjacent" and abs(source - target) > 1:
            continue
        if stacks[source] and (not stacks[target] or stacks[source][-1] < stacks[target][-1]):
            disk = stacks[source].pop()
            stacks[target].append(disk)
            placed[disk - 1] = target
            moves.append((source, target, disk))
    return (replace(puzzle, goal=placed) if dice.random() < 0.5 else puzzle), moves


def damaged(dice: random.Random, puzzle: Puzzle, moves: list[Move]) -> list[Move]:
    at = dice.randrange(len(moves))
    before, (source, target, disk), after = moves[:at], moves[at], moves[at + 1 :]
    # One more than there are, for a peg that does not exist.
    other = dice.randrange(puzzle.pegs + 1)
    middles = [
        [],
        [(source, target, disk)] * 2,
        [(source, target, disk), (target, source, disk), (source, target, disk)],
        [(source, other, disk), (other, target, disk)],
        [(target, source, disk)],
        [(source, other, disk)],
        [(other, target, disk)],
        [(source, target, dice.randint(1, len(puzzle.start)))],
    ]
    if dice.random() < 0.1:
        return moves[: at + 1]
    large = [index for index, move in enumerate(moves) if move[2] > 7 and index > 512]
    if puzzle.pegs == 3 and large and dice.random() < 0.4:
        # Moves that the shortcut knows come again, but their disks are now elsewhere.
        at = dice.choice(large)
        return moves[: at + 1] + moves[at - 127 : at] + moves[at + 128 :]
    return before + dice.choice(middles) + after or moves


def plain(moves: list[Move]) -> str:
    return "".join(f"{LABELS[source]} --> {LABELS[target]}\n" for source, target, _ in moves)


def worded(moves: list[Move]) -> str:
    return "".join(f"Move disk {d} from {LABELS[a]} to {LABELS[b]}\n" for a, b, d in moves)


def numbered(moves: list[Move]) -> str:
    return "".join(f"{step}. {line}\n" for step, line in enumerate(worded(moves).splitlines(), 1))
