"""The tables behind the charts, as CSV: inside the page, and as files in a folder beside it."""

import base64
import codecs
import io
from collections.abc import Iterable, Mapping, Sequence

from pipeline.output.spreadsheet import SpreadsheetWriter
from side_inputs.platform.errors import CannotRunError
from side_inputs.platform.storage.paths import joined, storage_of

HEADERS = {
    "people": ("person", "articles", "share", "mentions"),
    "organisations": ("organisation", "articles", "share", "mentions"),
    "places": ("place", "articles", "share", "mentions"),
    "entities-by-month": ("month", "type", "name", "articles", "share", "all_articles", "mentions"),
    "topics-by-month": ("month", "topic", "articles", "share", "all_articles", "listed"),
    "fact-checks": ("verdict", "claims", "share", "articles"),
    "sites": ("site", "records", "in_trouble", "share", "troubles"),
}


def as_csv(name: str, rows: Iterable[Sequence[object]]) -> bytes:
    file = io.BytesIO()
    writer = SpreadsheetWriter(file, HEADERS[name])
    for row in rows:
        writer.write(row)
    return file.getvalue()


def as_link(table: bytes) -> str:
    return f"data:text/csv;charset=utf-8;base64,{base64.b64encode(table).decode()}"


def write_tables(report: str, tables: Mapping[str, bytes]) -> None:
    """Write the tables, and remove an earlier report's others. The user's own files stay."""
    folder = f"{report.removesuffix('.html')}-tables"
    storage = storage_of(folder)
    paths = {name: joined(folder, f"{name}.csv") for name in HEADERS}
    there = storage.names(folder)
    ours = {name: _is_table(paths[name], name) for name in HEADERS if f"{name}.csv" in there}
    if taken := [paths[name] for name in tables if ours.get(name) is False]:
        raise CannotRunError(
            f"{taken[0]} is no table of a report, and would be replaced: name another -o"
        )
    if tables:
        storage.make_folder(folder)
    for name, table in tables.items():
        storage.write(paths[name], table)
    if stale := [paths[name] for name in ours if ours[name] and name not in tables]:
        storage.remove(stale)


def _is_table(path: str, name: str) -> bool:
    header = as_csv(name, [])
    with storage_of(path).open(path) as file:
        start = file.read(len(header))
    return start.removeprefix(codecs.BOM_UTF8).startswith(header.removeprefix(codecs.BOM_UTF8))
