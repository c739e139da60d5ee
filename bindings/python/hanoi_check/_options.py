"""Keywords as the text that their flags take."""

from __future__ import annotations

import json
from collections.abc import Mapping
from typing import Any


def settings(options: Mapping[str, Any], *, pegs_from_zero: bool = False) -> list[tuple[str, str]]:
    """With `pegs_from_zero`, an int for a peg is its place, and otherwise its label."""
    pairs: list[tuple[str, str]] = []
    for keyword, value in options.items():
        name = keyword.rstrip("_")
        if value is None:
            continue
        if name in ("from", "to") and isinstance(value, int) and pegs_from_zero:
            pairs.append((name, f"@{value + 1}"))
        elif not isinstance(value, (list, tuple, range)):
            pairs.append((name, str(value)))
        elif name in ("pattern", "ignore"):
            pairs.extend((name, str(each)) for each in value)
        elif name in ("start", "goal"):
            pairs.append((name, json.dumps(value)))
        else:
            pairs.append((name, ",".join(map(str, value))))
    return pairs
