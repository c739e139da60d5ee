"""`hanoi score` agrees with reasoning-gym's own scorer on its answers, whole and damaged."""

import json
import random
import subprocess
from collections.abc import Callable

import reasoning_gym
from reasoning_gym.utils import extract_answer

ITEMS = 60
SEED = 1
RANDOM = random.Random(SEED)


def tagged(moves: list[str], between: str = "\n") -> str:
    return f"Let me think.\n<answer>\n{between.join(moves)}\n</answer>"


def lifted(move: str) -> str:
    """The same disk, put back where it was."""
    words = move.split()
    return " ".join([*words[:-1], words[5]])


def undone(move: str) -> str:
    words = move.split()
    words[5], words[8] = words[8], words[5]
    return " ".join(words)


def mistyped(text: str) -> str:
    at = RANDOM.randrange(len(text))
    return text[:at] + RANDOM.choice(["", *"0123 \n\t\x1c\xa0.+-_x"]) + text[at + 1 :]


# Each way to write a solution, with the outcome that it must have here, if only one is right.
WRITERS: list[tuple[Callable[[list[str]], str], str | None]] = [
    (tagged, "optimal"),
    ("\n".join, "optimal"),
    (lambda moves: tagged(moves, "  \r\n\r\n "), "optimal"),
    (lambda moves: tagged([f"{move}." for move in moves]), "optimal"),
    (lambda moves: tagged([f"{n}. {move}" for n, move in enumerate(moves, 1)]), "optimal"),
    (lambda moves: tagged([f"- {move}" for move in moves]), "optimal"),
    (lambda moves: tagged([f"*{move}" for move in moves]), "optimal"),
    (lambda moves: tagged([move.lower() for move in moves]), "optimal"),
    (lambda moves: tagged(["```", *moves, "```"]), "optimal"),
    (lambda moves: tagged(moves, ", "), "optimal"),
    (lambda moves: tagged(moves[1:]) + tagged(moves), "optimal"),
    (lambda moves: tagged([moves[0], undone(moves[0]), *moves]), "suboptimal"),
    (lambda moves: tagged(moves) + tagged(moves[:-1]), "unsolved"),
    (lambda moves: tagged([lifted(moves[0]), *moves]), "illegal"),
    (lambda moves: tagged([lifted(moves[1]), *moves]), "illegal"),
    (lambda moves: tagged(moves[1:]), "illegal"),
    (lambda moves: tagged([*moves[:2], "...", moves[-1]]), "elided"),
    (lambda moves: tagged(moves)[: -RANDOM.randint(12, 60)], "cut-off"),
    (lambda _: tagged([]), "no-answer"),
    (lambda _: " ", "no-answer"),
    (lambda moves: tagged(RANDOM.sample(moves, len(moves))), None),
    *[(lambda moves: mistyped(tagged(moves)), None)] * 5,
]


def main() -> None:
    dataset = reasoning_gym.create_dataset("tower_of_hanoi", size=ITEMS, seed=SEED, max_pegs=5)
    cases = [
        (item, write(item["answer"].split("\n")), outcome)
        for item in dataset
        for write, outcome in WRITERS
    ]
    lines = (
        json.dumps({"metadata": item["metadata"], "response": text}) for item, text, _ in cases
    )
    rows = subprocess.check_output(["hanoi", "score"], input="\n".join(lines), text=True)
    faults = []
    for (item, text, outcome), line in zip(cases, rows.rstrip("\n").split("\n"), strict=True):
        row = json.loads(line)
        theirs = dataset.score_answer(extract_answer(text), item)
        if row["reasoning_gym_score"] != theirs or outcome not in (None, row["outcome"]):
            faults.append(f"{text!r}\nexpected {theirs} and {outcome}, but got {line}")
    assert not faults, f"{len(faults)} answers differ:\n" + "\n".join(faults[:5])
    print(f"reasoning-gym agrees on {len(cases)} answers")


if __name__ == "__main__":
    main()
