"""Compares a `hanoi` binary with the model: compare.py ORACLE HANOI. Exits 3 where they differ."""

from __future__ import annotations

import json
import random
import subprocess
import sys
from collections import Counter
from itertools import permutations, product
from typing import Any

import cases
from cases import Move, Puzzle

ROUNDS = 250
LEAST_MOVES = 1_000_000
DIFFERENT = 3
RULES = ["classic", "adjacent", "cyclic"]
FAULTS = [
    "unknown-peg",
    "same-peg",
    "forbidden-route",
    "empty-peg",
    "wrong-disk",
    "larger-on-smaller",
]
SENTENCE = "Move disk {disk} from {from} to {to}"
# The wording is given, since how it would be inferred is no part of the model.
FORMS = [
    (cases.plain, ["--format", "native"]),
    (cases.worded, ["--smallest-first", "--pattern", SENTENCE]),
    (cases.numbered, ["--smallest-first", "--pattern", "{step}. " + SENTENCE]),
]

dice = random.Random(1)
seen: Counter[str] = Counter()
oracle = subprocess.Popen([sys.argv[1]], stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True)


def ask(*words: str | int) -> Any:
    assert oracle.stdin and oracle.stdout
    print(*words, file=oracle.stdin, flush=True)
    return json.loads(oracle.stdout.readline())


def run(*args: str, text: str = "") -> subprocess.CompletedProcess[str]:
    command = [sys.argv[2], *args]
    return subprocess.run(command, input=text, capture_output=True, text=True, check=False)


def hanoi(*args: str, text: str = "") -> Any:
    done = run(*args, text=text)
    if not done.stdout:
        expect(done.args, "an answer", done.stderr)
    return json.loads(done.stdout)


def expect(what: object, model: object, rust: object) -> None:
    if model != rust:
        print(f"{what}\nthe model: {str(model)[:400]}\nthe Rust:  {str(rust)[:400]}")
        sys.exit(DIFFERENT)


def modelled(puzzle: Puzzle, moves: list[Move]) -> dict[str, Any]:
    """The fields of a report that the model has an answer for."""
    sizes = [puzzle.pegs, len(puzzle.start), len(puzzle.goal)]
    numbers = [number for move in moves for number in move]
    model = ask(puzzle.rules, *sizes, *puzzle.start, *puzzle.goal, *numbers)
    made, fault = model["moves"], model["fault"]
    fields = {"moves": made, "fault": fault and (fault, made + 1)}
    if "minimum" in model:
        fields |= {"minimum": str(model["minimum"]), "moves_to_goal": str(model["left"])}
        seen[f"{puzzle.rules} distances"] += 1
    elif (height := puzzle.height_to_move()) is not None:
        fields["minimum"] = str(ask("count", puzzle.pegs, height))
        seen["towers on larger disks"] += 0 < height < len(puzzle.start)
    if "minimum" in fields:
        seen["minimums to any peg"] += not puzzle.goal
        if puzzle.pegs <= 4:
            fields["minimum_basis"] = "proven"
    if "on_course" in model:
        wasted = model["on_course"] + 1 if model["on_course"] < made else None
        fields["first_wasted_move"] = wasted
        seen["wasted moves"] += wasted is not None

    if fault or not model["solved"]:
        fields["verdict"] = "illegal" if fault else "unsolved"
    elif "minimum" in fields:
        fields["verdict"] = "optimal" if fields["minimum"] == str(made) else "suboptimal"
    else:
        fields["passed"] = True
    seen.update({"moves": made, "transcripts": 1, fault or fields.get("verdict", "solved"): 1})
    return fields


def compare_report(puzzle: Puzzle, moves: list[Move]) -> None:
    write, reading = dice.choice(FORMS)
    if write is cases.plain:
        moves = [(source, target, 0) for source, target, _ in moves]
    # A search is no part of the model either, so it is kept short.
    flags = ["--json", "--require", "solved", "--search-limit", "1000", *puzzle.flags(), *reading]
    report = hanoi("check", *flags, text=write(moves))
    if report["fault"] and report["fault"]["kind"] == "ambiguous":
        # A solution that comes twice may be two runs. The model knows only one, so say so.
        report = hanoi("check", *flags, "--lines", "1-", text=write(moves))
        seen["asked again as one run"] += 1
    report["fault"] = report["fault"] and (report["fault"]["kind"], report["fault"]["move"])
    model = modelled(puzzle, moves)
    expect(flags, model, {field: report[field] for field in model})


def solution(puzzle: Puzzle, most: int) -> list[Move]:
    triples = hanoi("solve", "--quiet", "--style", "triples", "--take", str(most), *puzzle.flags())
    return [(source, target, disk) for disk, source, target in triples]


def compare_solution(puzzle: Puzzle, most: int) -> None:
    moves = solution(puzzle, most)
    if not moves:
        return
    if puzzle.is_classic_tower() and len(moves) < most:
        ends = [puzzle.start[0], puzzle.goal[0]]
        spares = [peg for peg in range(puzzle.pegs) if peg not in ends]
        built = ask("solve", len(puzzle.start), *ends, *spares)
        expect(puzzle, built, [[source, target] for source, target, _ in moves])
        seen["constructions"] += 1
    compare_report(puzzle, moves)
    compare_report(puzzle, cases.damaged(dice, puzzle, moves))


def compare_counts() -> None:
    for pegs in range(3, 9):
        for disks in [*range(65), 100, 500]:
            count = hanoi("count", "--quiet", "-n", str(disks), "-k", str(pegs))
            expect(f"{disks} disks on {pegs} pegs", ask("count", pegs, disks), count)
            seen["counts"] += 1


def compare_three_peg_minimums() -> None:
    """The Rust looks up the costs of towers below 64 disks, and works out the others."""
    for rules, disks in product(RULES, [1, 2, 3, 5, 8, 13, 63, 64, 65, 200]):
        towers = [Puzzle(rules, 3, [a] * disks, [b] * disks) for a, b in permutations(range(3), 2)]
        puzzles = towers + [cases.scattered(dice, disks, 3, rules) for _ in range(4)]
        for puzzle in puzzles + [cases.to_any_peg(puzzle) for puzzle in puzzles[::2]]:
            model = ask(rules, 3, disks, len(puzzle.goal), *puzzle.start, *puzzle.goal)
            expect(puzzle, model["minimum"], hanoi("count", "--quiet", *puzzle.flags()))
            seen["counts"] += 1


def compare_other_goals(disks: int, rules: str) -> None:
    """The goal "any other peg", and towers that stand on larger disks."""
    three_pegs = dice.choice([cases.tower, cases.scattered])(dice, disks, 3, rules)
    compare_solution(cases.to_any_peg(three_pegs), 300)
    tower = cases.tower(dice, disks, dice.randint(4, 6))
    raised = cases.on_larger_disks(dice, tower)
    puzzle = dice.choice([raised, cases.to_any_peg(raised), cases.to_any_peg(tower)])
    if puzzle.height_to_move():
        compare_solution(puzzle, 300)


def main() -> None:
    compare_counts()
    compare_three_peg_minimums()
    for _ in range(ROUNDS):
        disks = dice.choice([dice.randint(1, 6), dice.randint(7, 13), dice.randint(14, 64)])
        rules = dice.choice(["classic", "classic", "adjacent", "cyclic"])
        compare_solution(cases.tower(dice, disks, 3, rules), 1 << dice.randint(9, 13))
        compare_solution(cases.tower(dice, disks, dice.randint(4, 8)), 20_000)
        compare_solution(cases.scattered(dice, disks, 3, rules), 1_000)
        compare_other_goals(disks, rules)
        board = cases.scattered(dice, disks, dice.choice([3, dice.randint(3, 8)]), rules)
        puzzle, moves = cases.wander(dice, board, dice.randint(1, 1_000))
        compare_report(puzzle, moves)
        compare_report(puzzle, cases.damaged(dice, puzzle, moves))

    print("The Rust agrees with the model:", dict(seen))
    outcomes = [*FAULTS, "optimal", "suboptimal", "solved", "unsolved", "wasted moves"]
    outcomes += [f"{rules} distances" for rules in RULES]
    outcomes += ["minimums to any peg", "towers on larger disks"]
    if seen["moves"] < LEAST_MOVES or not all(seen[outcome] for outcome in outcomes):
        sys.exit("but the cases are too few, or leave out an outcome")


if __name__ == "__main__":
    main()
