"""A small study of a scripted player. It is no model: it makes a random move now and then."""

import json
import random
import sys
from typing import Any

import hanoi_check as hc

dice = random.Random(1)


def next_move(game: hc.Game, slips: float) -> tuple[int, int]:
    """Put the call to your model here. `game.stacks` is the board to show it."""
    if dice.random() < slips:
        return int(3 * dice.random()), int(3 * dice.random())
    return game.hint() or (0, 0)


def respond(task: dict[str, Any], slips: float, tries: int) -> str:
    """Plays until the puzzle is solved, or until so many moves have been refused."""
    game = hc.Game.from_task(task)
    refused: list[tuple[int, int]] = []
    while not game.solved and len(refused) < tries:
        move = next_move(game, slips)
        try:
            game.play(move)
        except hc.IllegalMove:
            refused.append(move)
    moves = [move[1:] for move in game.moves] + ([] if game.solved else refused[-1:])
    return "".join(f"Move from peg {source} to peg {target}\n" for source, target in moves)


for task in map(json.loads, sys.stdin):
    for player, tries in [("one shot", 1), ("step by step", 10)]:
        print(json.dumps({**task, "player": player, "response": respond(task, 0.1, tries)}))
