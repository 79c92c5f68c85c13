"""Reads the rows of a CSV or TSV file. Every cell stays the text that it is."""

import contextlib
import io
import itertools
from collections import Counter
from collections.abc import Iterator
from typing import BinaryIO, NamedTuple

from msgspec.structs import replace

from pipeline.sources import compression
from pipeline.sources.skipped import Skipped
from pipeline.sources.tables.csv_cells import Cells, EndlessRowError, RowCutter
from pipeline.sources.tables.header import MAX_COLUMNS, Header, header_of
from pipeline.sources.tables.rows import (
    ABOVE_HEADER,
    NO_RECORDS,
    REPEATED_HEADER,
    Row,
    Rows,
    table_messages,
)
from side_inputs.platform import tables
from side_inputs.platform.text_files import encoding_of
from transforms.decode import shapes
from transforms.decode.names import Mapped, field_named
from transforms.message import Message, Place

_START_BYTES = 2**20
_SAMPLE_BYTES = 2**16


class Layout(NamedTuple):
    """``is_spaced`` says that a space follows each delimiter, and so is no part of a cell.

    ``is_regular`` says that nearly all of the first rows are as wide as the header.
    """

    delimiter: str
    is_spaced: bool
    header: Header
    is_regular: bool


def csv_messages(
    place: Place, file: BinaryIO, limit: int, mapped: Mapped
) -> Iterator[Message | Skipped]:
    """Yield a message for each row. Damage to the file is one last message with a fault."""
    encoding = encoding_of(_sample(file))
    head, _ = compression.peek(compression.chunks_of(file), _START_BYTES)
    layout = layout_of(head.decode(encoding, "replace"), mapped)
    if len(layout.header.names) > MAX_COLUMNS:
        fault = f"the table has over {MAX_COLUMNS:,} columns"
        yield Message(None, replace(place, onwards=True), fault=fault)
        return

    def rows() -> Rows:
        position = file.tell()
        # A byte that is not of the encoding makes its row fail, as it does a line of JSON.
        errors = "replace" if encoding.startswith(("utf-16", "utf-32")) else "surrogateescape"
        content = compression.stream_of(compression.chunks_of(file, verified=True))
        text = io.TextIOWrapper(content, encoding, errors, newline="")
        cutter = RowCutter(text, layout.delimiter, layout.is_spaced, limit)
        yield from _rows(place, cutter, layout, mapped)
        file.seek(position)

    has_rows = False
    for found in table_messages(place, rows, limit, mapped):
        has_rows = has_rows or isinstance(found, Message)
        yield found
    if not (has_rows or layout.header.known):
        yield Message(None, replace(place, onwards=True), fault=NO_RECORDS)


def layout_of(start: str, mapped: Mapped) -> Layout:
    """Tell the delimiter and the header of a text that starts so."""

    def fit(rows: list[tables.Row]) -> float:
        header = header_of(rows, mapped)
        widths = Counter(len(cells) for line, cells in rows if line >= header.after)
        width = len(header.names)
        # A list of URLs has commas in some of them, and a table the same number in each row.
        share = widths[width] / max(1, widths.total()) * (1 if width > 1 else 0.6)
        return 2 * (header.known or "url" in header.names) + share * (1 - 0.1 / max(1, width))

    lines = io.StringIO(start, newline="").readlines()
    table = tables.read_table(lines, "", fit=fit)
    header = header_of(table.start, mapped)
    line = lines[header.after - 1] if header.after else ""
    is_spaced = 0 < line.count(table.delimiter) == line.count(f"{table.delimiter} ")
    below = [cells for line, cells in table.start if line > header.after]
    if below and all(len(one) == len(header.names) + 1 and one[0].isdecimal() for one in below):
        header = header._replace(names=["", *header.names])  # R gives its row numbers no name
    fitting = sum(len(cells) == len(header.names) for cells in below)
    return Layout(table.delimiter, is_spaced, header, fitting > 0.7 * len(below))


def _sample(file: BinaryIO) -> bytes:
    """Return lines that can tell the encoding. The first accent may come late."""
    sample = bytearray()
    with contextlib.suppress(*compression.READ_ERRORS):  # reading the rows reports it
        content = compression.stream_of(compression.chunks_of(file))
        if (head := content.peek(_SAMPLE_BYTES)).count(0) > len(head) // 100:
            return head[:_SAMPLE_BYTES]  # UTF-16
        while len(sample) < _SAMPLE_BYTES and (line := content.readline(_START_BYTES)):
            sample += b"" if line.isascii() else line
    return bytes(sample)


def _rows(table: Place, cutter: RowCutter, layout: Layout, mapped: Mapped) -> Rows:
    header, width, is_in_broken = layout.header, len(layout.header.names), False
    for number in itertools.count(1):
        place = replace(table, line=cutter.line, row=number)
        try:
            if (row := cutter.next_row(width)) is None:
                return
        except (*compression.READ_ERRORS, EndlessRowError) as error:
            fault = f"the rest of the file cannot be read: {error}"
            yield Message(None, replace(place, onwards=True), fault=fault)
            return
        if row.line == header.after or not (row.problem or _is_filled(row.cells)):
            continue
        if row.line < header.after:
            yield ABOVE_HEADER
        elif header.is_repeated_in(row.cells):
            yield REPEATED_HEADER
        elif row.cells and row.cells[0].startswith(("# ", "```")) and not _is_filled(row.cells[1:]):
            yield Skipped("comments")
        elif is_in_broken and len(row.cells) < width and not row.problem:
            continue  # the further lines of a cell whose quoting is broken
        else:
            is_in_broken = bool(row.problem)
            problem = row.problem or _misfit(row, layout, mapped)
            cells = row.cells[:width]
            fault = f"the row cannot be read: {problem}"
            yield Message(None, place, fault=fault) if problem else Row(place, header.named(cells))


def _is_filled(cells: list[str]) -> bool:
    return any(cell.strip(tables.PADDING) for cell in cells)


def _misfit(row: Cells, layout: Layout, mapped: Mapped) -> str | None:
    """Some programs leave out the empty cells at a row's end, so a short row may be sound."""
    names, cells = layout.header.names, row.cells
    if len(cells) >= len(names):
        if not _is_filled(cells[len(names) :]):
            return None
        fix = f"put quotes around a cell that holds {layout.delimiter!r}"
    else:
        pairs = zip(names, cells, strict=False)
        urls = [cell for name, cell in pairs if cell and field_named(name, mapped) == "url"]
        if shapes.address(urls[0]) if urls else len(cells) > 1:
            return None
        fix = "put quotes around a cell that holds a line break"
    return f"the header has {len(names)} cells and this row {len(cells)}; {fix}"
