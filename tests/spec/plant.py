"""Shows that the checks can fail: plant.py ORACLE, from the project's root.

The faults are planted in one copy of the source, each behind a switch, so that one build serves
them all. With none switched on the comparison has to pass, and with any one a check has to fail.
"""

import os
import shutil
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import NamedTuple

COPY = Path("target/planted").resolve()
DIFFERENT = 3
SWITCH = """
fn planted(fault: usize) -> bool {
    static CHOSEN: std::sync::LazyLock<usize> =
        std::sync::LazyLock::new(|| std::env::var("PLANTED").unwrap().parse().unwrap());
    fault == *CHOSEN
}
"""


class Fault(NamedTuple):
    name: str
    file: str
    right: str
    # It means the same as the right text, unless ON is true.
    wrong: str
    check: str = "compare.py"


FAULTS = [
    Fault(
        "a disk may go on the next smaller one",
        "kernel/position.rs",
        "if disk >= onto ||",
        "if (disk >= onto && !(ON && from != to && disk.number() - 1 == onto.number())) ||",
    ),
    Fault(
        "cyclic moves may also go from the first peg to the last",
        "kernel/rules.rs",
        "Self::Cyclic => (from.index() + 1)",
        "Self::Cyclic => (ON && from.0 == 0 && to.0 + 1 == pegs) || (from.index() + 1)",
    ),
    Fault(
        "the shortcut does not look where the disks are",
        "kernel/stretch.rs",
        "&& self.position.has_smallest_on(&stretch.before);",
        "&& (ON || self.position.has_smallest_on(&stretch.before));",
    ),
    Fault(
        "the largest disk never stops on the third peg",
        "solve/three_pegs.rs",
        "if stops_over => allows(a, third(a, b))",
        "if stops_over => !(ON && allows(a, b)) && allows(a, third(a, b))",
    ),
    Fault(
        "the sixth tier has room for one disk more",
        "solve/strategy.rs",
        "/ (tier + 1);",
        "/ (tier + 1) + u64::from(ON && tier == 4);",
    ),
    Fault(
        "on four pegs alone, the tenth tier has room for one disk fewer",
        "solve/strategy.rs",
        "let size = room.min(left);",
        "let size = (room - u64::from(ON && spares == 2 && tier == 9)).min(left);",
    ),
    Fault(
        "under the adjacent rules, a tall tower goes as cheaply to the far peg as to the next",
        "solve/tower_cost.rs",
        "costs[usize::from(!direct)]",
        "costs[usize::from(!direct && !(ON && rules == Rules::Adjacent && height > 12))]",
    ),
    Fault(
        "a tall tower costs under the cyclic rules what it does under the adjacent ones",
        "solve/tower_cost.rs",
        "let table = match rules {",
        "let table = match rules {"
        "Rules::Cyclic if ON && height > 12 => const { &tabulate(Rules::Adjacent) },",
    ),
    Fault(
        "gathering disks does not reverse the cyclic routes",
        "solve/three_pegs.rs",
        "|from, to| allows(to, from);",
        "|from, to| if ON { allows(from, to) } else { allows(to, from) };",
    ),
    Fault(
        "a tower that may go to any other peg takes the dearer route",
        "solve/trip.rs",
        "!self.rules.allows(source, target, self.pegs);",
        "ON == self.rules.allows(source, target, self.pegs);",
    ),
    Fault(
        "under any rules, the nearest tower is the one on the largest disk",
        "solve/trip.rs",
        "(trip.rules == Rules::Classic ||",
        "(ON || trip.rules == Rules::Classic ||",
    ),
    Fault(
        "on more pegs, the largest disk that has to move is left out with those in place",
        "solve/trip.rs",
        "trip.settle_above(0);",
        "trip.settle_above(0);"
        "if ON && trip.pegs > 3 && (2..puzzle.disks() as usize).contains(&trip.start.len())"
        "&& let TripGoal::Placement(goal) = &mut trip.target { goal.pop(); trip.start.pop(); }",
    ),
    Fault(
        "on many pegs, one disk more than a low tower is called proven",
        "solve/minimum.rs",
        "pegs * (pegs - 1) / 2,",
        "pegs * (pegs - 1) / 2 + usize::from(ON),",
        check="searches.py",
    ),
]


def build() -> Path:
    listed = subprocess.run(["git", "ls-files", "-z"], capture_output=True, text=True, check=True)
    for name in filter(None, listed.stdout.split("\0")):
        (COPY / name).parent.mkdir(parents=True, exist_ok=True)
        shutil.copy(name, COPY / name)
    for number, fault in enumerate(FAULTS):
        file = COPY / "src" / fault.file
        source = file.read_text()
        if source.count(fault.right) != 1:
            sys.exit(f"{file} no longer has `{fault.right}` once: plant this fault another way")
        wrong = fault.wrong.replace("ON", f"crate::planted({number})")
        file.write_text(source.replace(fault.right, wrong))
    with (COPY / "src/lib.rs").open("a") as library:
        library.write(SWITCH)
    subprocess.run(["cargo", "build", "--quiet", "--locked"], cwd=COPY, check=True)
    return COPY / "target/debug/hanoi"


def exit_code(check: str, hanoi: Path, fault: int) -> int:
    command = [sys.executable, f"tests/spec/{check}", sys.argv[1], str(hanoi)]
    switched = os.environ | {"PLANTED": str(fault)}
    return subprocess.run(command, env=switched, stdout=subprocess.DEVNULL, check=False).returncode


def main() -> None:
    hanoi = build()
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        unharmed = pool.submit(exit_code, "compare.py", hanoi, len(FAULTS))
        runs = [pool.submit(exit_code, it.check, hanoi, number) for number, it in enumerate(FAULTS)]
    if unharmed.result() != 0:
        sys.exit("the comparison fails with no fault switched on, so it would notice any")
    for number, fault in enumerate(FAULTS):
        if runs[number].result() != DIFFERENT:
            sys.exit(f"not noticed: {fault.name}")
        print(f"noticed: {fault.name}")


if __name__ == "__main__":
    main()
