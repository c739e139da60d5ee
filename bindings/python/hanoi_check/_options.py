"""Keywords as the text that their flags take."""

from __future__ import annotations

import json
import math
from collections.abc import Mapping
from typing import Any


def plain(value: Any) -> Any:
    """A value of NumPy, pandas or pydantic as lists, dicts and numbers.

    A table has NaN for what a row lacks, and then floats for the whole numbers in that column.
    """
    for convert in ("model_dump", "to_dict", "tolist"):
        if hasattr(value, convert):
            value = getattr(value, convert)()
            break
    if isinstance(value, Mapping):
        return {key: plain(each) for key, each in value.items()}
    if isinstance(value, (list, tuple, range)):
        return [plain(each) for each in value]
    if isinstance(value, float):
        return int(value) if value.is_integer() else None if math.isnan(value) else value
    if value is None or type(value).__name__ == "NAType":
        return None
    return value if isinstance(value, (str, int)) else str(value)


def settings(options: Mapping[str, Any], *, pegs_from_zero: bool = False) -> list[tuple[str, str]]:
    """With `pegs_from_zero`, an int for a peg is its place, and otherwise its label."""
    pairs: list[tuple[str, str]] = []
    for keyword, value in options.items():
        name = keyword.rstrip("_")
        if not isinstance(value, (str, int)):
            value = plain(value)
        if value is None:
            continue
        if name in ("from", "to") and isinstance(value, int) and pegs_from_zero:
            pairs.append((name, f"@{value + 1}"))
        elif not isinstance(value, list):
            pairs.append((name, str(value)))
        elif name in ("pattern", "ignore"):
            pairs.extend((name, str(each)) for each in value)
        elif name in ("start", "goal"):
            pairs.append((name, json.dumps(value)))
        else:
            pairs.append((name, ",".join(map(str, value))))
    return pairs
