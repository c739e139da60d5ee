"""Times the Python module and `hanoi score` against the plain Python that they replace.

Give files of replies (lines of `hanoi score`, with `moves = [...]` answers) to time those too.
"""

import json
import re
import resource
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from functools import partial
from inspect import getsource
from pathlib import Path
from statistics import median

import hanoi_check as hc
import reasoning_gym

HANOI = Path(sys.executable).with_name("hanoi")
PLAYS = 200_000
REPLIES = 10_000
# Each side of a round runs for about so many seconds, if one call is shorter.
SLICE = 0.05

SCRIPT = """
import json, re, sys
{}
for line in open(sys.argv[1]):
    item = json.loads(line)
    print(json.dumps({{"id": item["id"], "score": by_hand(item["response"], item["disks"])}}))
"""


def by_hand(reply: str, disks: int) -> bool:
    try:
        moves = json.loads(re.findall(r"moves\s*=\s*(\[[\d\s,\[\]]*\])", reply)[-1])
        pegs = [list(range(disks, 0, -1)), [], []]
        for disk, source, target in moves:
            if pegs[source][-1] != disk or (pegs[target] and pegs[target][-1] < disk):
                return False
            pegs[target].append(pegs[source].pop())
        return len(pegs[2]) == disks
    except (IndexError, ValueError, TypeError):
        return False


def recursion(disks: int) -> list[tuple[int, int, int]]:
    moves = []

    def move(disk: int, source: int, spare: int, target: int) -> None:
        if disk:
            move(disk - 1, source, target, spare)
            moves.append((disk, source, target))
            move(disk - 1, spare, source, target)

    move(disks, 0, 1, 2)
    return moves


class Empty:
    def play(self, source: int, target: int) -> None:
        pass


def processor_time(work: Callable[[], object], calls: int) -> float:
    """The seconds that one call takes, with its threads and its child processes."""

    def now() -> float:
        children = resource.getrusage(resource.RUSAGE_CHILDREN)
        return time.process_time() + children.ru_utime + children.ru_stime

    start = now()
    for _ in range(calls):
        work()
    return (now() - start) / calls


def compare(
    name: str, ours: Callable[[], object], theirs: Callable[[], object], rounds: int = 7
) -> None:
    calls = int(SLICE / max(processor_time(ours, 1), processor_time(theirs, 1), 1e-5)) + 1
    times = [(processor_time(ours, calls), processor_time(theirs, calls)) for _ in range(rounds)]
    here, there = map(median, zip(*times))
    unit, scale = ("ms", 1e3) if min(here, there) > 2e-3 else ("µs", 1e6)
    shown = f"{here * scale:.1f} {unit} | {there * scale:.1f} {unit} | {here / there:.2g}×"
    print(f"| {name} | {shown} |", flush=True)


def reply(disks: int, *, is_right: bool = True) -> str:
    moves = recursion(disks)
    if not is_right:
        del moves[len(moves) // 2]
    return f"Here is the solution.\nmoves = {json.dumps(moves)}"


def compare_score(name: str, text: str, disks: int) -> None:
    assert hc.score(text, disks=disks).passed == by_hand(text, disks)
    compare(name, lambda: hc.score(text, disks=disks).score, lambda: by_hand(text, disks))


def compare_command(name: str, file: Path) -> None:
    def run(*command: "str | Path") -> None:
        subprocess.run(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL, check=True)

    script = SCRIPT.format(getsource(by_hand))
    theirs = partial(run, sys.executable, "-c", script, file)
    compare(name, partial(run, HANOI, "score", file), theirs, 3)


def compare_file(file: Path) -> None:
    items = [json.loads(line) for line in file.read_text().splitlines()]
    compare(
        f"`hc.score`, {len(items):,} replies in {file.name}",
        lambda: [hc.score(item["response"], disks=item["disks"]).score for item in items],
        lambda: [by_hand(item["response"], item["disks"]) for item in items],
        3,
    )


def to_and_fro(game: "hc.Game | Empty") -> None:
    for _ in range(PLAYS // 2):
        game.play(0, 2)
        game.play(2, 0)


def compare_gym(disks: int) -> None:
    line = "Move disk {} from Peg {} to Peg {}".format
    text = "\n".join(line(disk, source + 1, target + 1) for disk, source, target in hc.solve(disks))
    dataset = reasoning_gym.create_dataset("tower_of_hanoi", size=1, seed=1)
    puzzle = {"num_disks": disks, "num_pegs": 3, "start_peg": 1, "target_peg": 3}
    item = {"metadata": {**puzzle, "auxiliary_pegs": [2], "solution_length": 2**disks - 1}}
    assert hc.check(text, disks=disks)[0].passed and dataset.score_answer(text, item) == 1
    compare(
        f"`hc.check`, {disks} disks in sentences, against reasoning-gym's scorer",
        partial(hc.check, text, disks=disks),
        partial(dataset.score_answer, text, item),
        3,
    )


def main() -> None:
    for disks in (3, 7, 12):
        compare_score(f"`hc.score`, {disks} disks", reply(disks), disks)
    compare_score("`hc.score`, 7 disks, wrong", reply(7, is_right=False), 7)
    compare_score("`hc.score`, 7 disks, then a remark", reply(7) + "\nThat takes 127 moves.", 7)
    thought = f"<think>{('Let me see whether that works. ' * 100 + reply(6)) * 10}</think>"
    compare_score("`hc.score`, 7 disks, after 38 kB of thought", thought + reply(7), 7)

    with tempfile.TemporaryDirectory() as folder:
        file = Path(folder, "replies.jsonl")
        for name, is_right in [("replies", True), ("wrong replies", False)]:
            item = {"disks": 7, "response": reply(7, is_right=is_right)}
            file.write_text("".join(json.dumps({"id": n, **item}) + "\n" for n in range(REPLIES)))
            compare_command(f"`hanoi score`, {REPLIES:,} {name} of 7 disks", file)

    moves, text = list(hc.solve(8)), reply(8)
    sentences = "".join(f"Move disk {n} from {'ABC'[a]} to {'ABC'[b]}\n" for n, a, b in moves)
    forms: dict[str, str | list[hc.Move]]
    forms = {"values": moves, "plain sentences": sentences, "other text": sentences.upper()}
    for name, answer in forms.items():
        assert hc.check(answer, disks=8)[0].passed
        ours = partial(hc.check, answer, disks=8)
        compare(f"`hc.check`, 8 disks as {name}", ours, partial(by_hand, text, 8))
    assert moves == recursion(8)
    compare(
        "`list(hc.solve(8))`, against recursion", lambda: list(hc.solve(8)), lambda: recursion(8)
    )
    compare(
        "`Game.play`, 200,000 times, against an empty method",
        lambda: to_and_fro(hc.Game(3)),
        lambda: to_and_fro(Empty()),
    )
    compare_gym(20)
    for name in sys.argv[1:]:
        compare_file(Path(name))


if __name__ == "__main__":
    main()
