"""Searches each tower that `hanoi` calls proven without a theorem: searches.py ORACLE HANOI.

The binary says which those are, so that its table cannot outgrow the searches. Exits 3 where a
search is refused, or finds another minimum than the model's count.
"""

import json
import sys

from compare import ask, expect, run

# Theorems cover three and four pegs. Many come first, since a search on them is refused soonest.
PEGS = range(20, 4, -1)
MOST_DISKS = 250


def main() -> None:
    searched = 0
    for pegs in PEGS:
        table = run("count", "-n", str(MOST_DISKS), "-k", str(pegs), "--table", "--json").stdout
        rows = [json.loads(line) for line in table.splitlines()]
        expect(f"the rows for {pegs} pegs", MOST_DISKS, len(rows))
        # LowTowersNeedTheCount covers the first rows.
        for row in rows[pegs * (pegs - 1) // 2 :]:
            if row["minimum_basis"] != "proven":
                continue
            tower = f"{row['disks']} disks on {pegs} pegs"
            count = ask("count", pegs, row["disks"])
            search = run("prove", "-n", str(row["disks"]), "-k", str(pegs))
            found = search.stdout.partition("\n")[0] or search.stderr
            expect(tower, (f"minimum: {count}", 0), (found, search.returncode))
            print(f"searched: {tower} need {count} moves")
            searched += 1
    if not searched:
        sys.exit("no tower was searched")


if __name__ == "__main__":
    main()
