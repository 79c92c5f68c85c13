"""Text for a terminal."""

from collections.abc import Sequence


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
