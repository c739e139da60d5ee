"""Times the Python module against reasoning-gym's scorer, and against an empty method."""

import time
from collections.abc import Callable
from statistics import median

import hanoi_check as hc
import reasoning_gym

DISKS = 20
PLAYS = 200_000


class Empty:
    def play(self, source: int, target: int) -> None:
        pass


def compare(name: str, ours: Callable[[], None], theirs: Callable[[], None], rounds: int) -> None:
    times: tuple[list[float], list[float]] = ([], [])
    for _ in range(rounds):
        for work, taken in zip((ours, theirs), times):
            start = time.process_time()
            work()
            taken.append(time.process_time() - start)
    time_here, time_there = (1e3 * median(taken) for taken in times)
    ratio = time_here / time_there
    shown = f"{ratio:.1f}×" if ratio > 0.5 else f"1/{1 / ratio:.0f}"
    print(f"| {name} | {time_here:.1f} ms | {time_there:.1f} ms | {shown} |")


def to_and_fro(game: "hc.Game | Empty") -> None:
    for _ in range(PLAYS // 2):
        game.play(0, 2)
        game.play(2, 0)


def main() -> None:
    line = "Move disk {} from Peg {} to Peg {}".format
    text = "\n".join(line(disk, source + 1, target + 1) for disk, source, target in hc.solve(DISKS))
    dataset = reasoning_gym.create_dataset("tower_of_hanoi", size=1, seed=1)
    puzzle = {"num_disks": DISKS, "num_pegs": 3, "start_peg": 1, "target_peg": 3}
    item = {"metadata": {**puzzle, "auxiliary_pegs": [2], "solution_length": 2**DISKS - 1}}

    def check() -> None:
        assert hc.check(text, disks=DISKS)[0].passed

    def gym() -> None:
        assert dataset.score_answer(text, item) == 1

    compare("check, against reasoning-gym", check, gym, 3)
    compare(
        "Game.play, against an empty method",
        lambda: to_and_fro(hc.Game(3)),
        lambda: to_and_fro(Empty()),
        11,
    )


if __name__ == "__main__":
    main()
