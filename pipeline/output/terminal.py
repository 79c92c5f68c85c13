"""Text for a terminal."""

import re
from collections import Counter
from collections.abc import Mapping, Sequence

_OF_A_LANGUAGE = re.compile(r"Articles in (\S+) (have no .*)", re.DOTALL)
_LANGUAGES_SHOWN = 8


def printable(text: str, most: int = 200) -> str:
    """Return text on one line, cut to ``most`` characters, with no control character in it."""
    shown = "".join(char if char.isprintable() else " " for char in text[:most])
    return f"{shown}…" if len(text) > most else shown


def table(header: Sequence[str], rows: Sequence[Sequence[object]]) -> str:
    """Lay rows out in columns, with numbers to the right. None is an empty cell."""
    cells = [list(header), *([_cell(value) for value in row] for row in rows)]
    widths = [max(map(len, column)) for column in zip(*cells, strict=True)]
    is_number = [isinstance(value, int | float) for value in (rows[0] if rows else header)]
    lines = (
        "  ".join(
            cell.rjust(width) if right else cell.ljust(width)
            for cell, width, right in zip(row, widths, is_number, strict=True)
        )
        for row in cells
    )
    return "\n".join(line.rstrip() for line in lines)


def _cell(value: object) -> str:
    if isinstance(value, float):
        return f"{value:,.0f}" if value >= 1 and value.is_integer() else f"{value:.4f}"
    return f"{value:,}" if isinstance(value, int) else printable(str(value or ""))


def joined_hints(hints: Mapping[str, int]) -> dict[str, int]:
    """Join the hints that differ only in their language, of which a crawl has dozens."""
    kinds: dict[str, Counter[str]] = {}
    for hint, count in hints.items():
        match = _OF_A_LANGUAGE.fullmatch(hint)
        kinds.setdefault(match[2] if match else hint, Counter())[match[1] if match else ""] = count
    return {_sentence(rest, counts): counts.total() for rest, counts in kinds.items()}


def _sentence(rest: str, counts: Counter[str]) -> str:
    if "" in counts:
        return rest
    *codes, last = sorted(counts, key=lambda code: (-counts[code], code))
    if not codes:
        return f"Articles in {last} {rest}"
    if len(codes) > _LANGUAGES_SHOWN:
        codes, last = codes[:_LANGUAGES_SHOWN], f"{len(counts) - _LANGUAGES_SHOWN} more languages"
    plural = rest.replace("know it", "know them").replace("knows it", "knows them")
    return f"Articles in {', '.join(codes)} and {last} {plural}"
