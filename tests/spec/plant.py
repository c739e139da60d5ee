"""Shows that the comparison can fail: plant.py ORACLE, from the project's root.

Each fault is planted in a copy of the source, and compare.py has to notice it.
"""

import shutil
import subprocess
import sys
from pathlib import Path

COPY = Path("target/planted").resolve()
DIFFERENT = 3
# What goes wrong, the file, the right text and the wrong one.
FAULTS = [
    (
        "a disk may go on the next smaller one",
        "kernel/position.rs",
        "if disk >= onto ||",
        "if (disk >= onto && (from == to || disk.number() - 1 != onto.number())) ||",
    ),
    (
        "cyclic moves may also go from the first peg to the last",
        "kernel/rules.rs",
        "Self::Cyclic => (from.index() + 1)",
        "Self::Cyclic => (from.0 == 0 && to.0 + 1 == pegs) || (from.index() + 1)",
    ),
    (
        "the shortcut does not look where the disks are",
        "kernel/stretch.rs",
        "&& self.position.has_smallest_on(&stretch.before);",
        "&& self.position.has_smallest_on(&stretch.before[..0]);",
    ),
    (
        "the largest disk never stops on the third peg",
        "solve/three_pegs.rs",
        "if stops_over => allows(a, third(a, b))",
        "if stops_over => !allows(a, b) && allows(a, third(a, b))",
    ),
    (
        "the sixth tier has room for one disk more",
        "solve/strategy.rs",
        "/ (tier + 1);",
        "/ (tier + 1) + u64::from(tier == 4);",
    ),
]


def is_noticed(file: Path, right: str, wrong: str) -> bool:
    source = file.read_text()
    if source.count(right) != 1:
        sys.exit(f"{file} no longer has `{right}` once: plant this fault another way")
    file.write_text(source.replace(right, wrong))
    subprocess.run(["cargo", "build", "--quiet", "--locked"], cwd=COPY, check=True)
    file.write_text(source)
    compare = [sys.executable, "tests/spec/compare.py", sys.argv[1], f"{COPY}/target/debug/hanoi"]
    return subprocess.run(compare, stdout=subprocess.DEVNULL, check=False).returncode == DIFFERENT


listed = subprocess.run(["git", "ls-files", "-z"], capture_output=True, text=True, check=True)
for name in filter(None, listed.stdout.split("\0")):
    (COPY / name).parent.mkdir(parents=True, exist_ok=True)
    shutil.copy(name, COPY / name)
for fault, file, right, wrong in FAULTS:
    if not is_noticed(COPY / "src" / file, right, wrong):
        sys.exit(f"not noticed: {fault}")
    print(f"noticed: {fault}")
