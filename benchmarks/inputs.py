"""Tables and archives beside JSON Lines: python -m benchmarks.inputs DATA_FOLDER [same|cpu|memory]

Each file is written as its usual library writes it, with default settings.
"""

import csv
import json
import sys
import tempfile
import zipfile
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context
from pathlib import Path

import pyarrow
import xlsxwriter
from pyarrow import parquet

from benchmarks.measuring import (
    NEWSPREP,
    Row,
    articles_in,
    cost_of,
    cpu_seconds,
    distinct_copies,
    read_rows,
    run_graph,
    write_rows,
)
from pipeline.output.spreadsheet import MAX_CELL_LENGTH
from pipeline.sources.inputs import messages_in
from transforms.decode.raw import parse_json

ROWS = 5000
MEMORY_ROWS = (3000, 30_000)
ROUNDS = 5


def as_csv(path: Path, rows: list[Row]) -> None:
    with path.open("w", encoding="utf-8", newline="") as file:
        csv.writer(file).writerows([list(rows[0]), *map(dict.values, rows)])


def as_parquet(path: Path, rows: list[Row]) -> None:
    parquet.write_table(pyarrow.Table.from_pylist(rows), path)


def as_excel(path: Path, rows: list[Row]) -> None:
    with xlsxwriter.Workbook(path, {"strings_to_urls": False}) as book:
        sheet = book.add_worksheet()
        for number, cells in enumerate([list(rows[0]), *map(dict.values, rows)]):
            sheet.write_row(number, 0, list(map(str, cells)))


def as_zip(path: Path, rows: list[Row]) -> None:
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as archive:
        for number, row in enumerate(rows):
            archive.writestr(f"records/{number}.json", json.dumps(row))


WRITERS: dict[str, Callable[[Path, list[Row]], object]] = {
    "jsonl": write_rows,
    "csv": as_csv,
    "parquet": as_parquet,
    "xlsx": as_excel,
    "zip": as_zip,
}


def written(suffix: str, rows: list[Row], scratch: Path) -> Path:
    WRITERS[suffix](path := scratch / f"{len(rows)}.{suffix}", rows)
    return path


def copies(rows: list[Row], count: int) -> list[Row]:
    """Each has a text of its own, since Parquet and Excel store equal texts once."""
    fitting = [row for row in rows if fits_a_sheet(row)]
    return [
        row | {"text": f"{row['text']} {row['identifier']}"}
        for row in distinct_copies(fitting, count)
    ]


def fits_a_sheet(row: Row) -> bool:
    return all(len(str(value)) <= MAX_CELL_LENGTH for value in row.values())


def same(rows: list[Row], scratch: Path) -> None:
    expected: dict[str, Row] = {}
    for suffix in WRITERS:
        some = [row for row in rows if suffix != "xlsx" or fits_a_sheet(row)]
        run_graph(written(suffix, some, scratch), scratch / suffix)
        found = {one["identifier"]: one for one in articles_in(scratch / suffix)}
        expected = expected or found
        names = [row["identifier"] for row in some]
        alike = sum(found.get(name) == expected.get(name) for name in names)
        print(
            f"{suffix}: {alike} of {len(some)} records as from JSON Lines ({len(found)} articles)"
        )


def read_and_parse(path: Path) -> None:
    for message in messages_in([path]):
        parse_json(message.payload or b"")


def cpu(rows: list[Row], scratch: Path) -> None:
    some = copies(rows, ROWS)
    paths = {suffix: written(suffix, some, scratch) for suffix in WRITERS}
    for suffix, path in paths.items():
        least = min(cpu_seconds(lambda path=path: read_and_parse(path)) for _ in range(3))
        print(f"{suffix}: {least / ROWS * 1e6:.0f} µs a record to read and parse")
    times: dict[str, list[float]] = {"jsonl": [], "parquet": []}
    for number in range(ROUNDS):
        for suffix in sorted(times, reverse=number % 2 == 1):
            times[suffix].append(run_graph(paths[suffix], scratch / f"{suffix}-{number}") / ROWS)
    for suffix, spent in times.items():
        print(f"{suffix}: a run takes", *(f"{one * 1000:.2f}" for one in spent), "ms a record")
    ratio = min(times["parquet"]) / min(times["jsonl"])
    print(f"Parquet takes {ratio:.2f} times the CPU of JSON Lines (target: 1.00 at most)")


def peak_of_reading(path: Path) -> float:
    """In a new process. Unlike ``ru_maxrss``, this peak does not count what its parent held."""
    read_and_parse(path)
    peak = Path("/proc/self/status").read_text().partition("VmHWM:")[2].split()[0]
    return int(peak) / 1024


def memory(rows: list[Row], scratch: Path) -> None:
    sizes = [copies(rows, count) for count in MEMORY_ROWS]
    for suffix in WRITERS:
        with ProcessPoolExecutor(1, get_context("spawn"), max_tasks_per_child=1) as pool:
            few, many = pool.map(peak_of_reading, [written(suffix, one, scratch) for one in sizes])
        print(f"{suffix}: reading takes {few:.0f} MB, and {many:.0f} MB at ten times the rows")
    peaks = []
    for some in sizes:
        path, folder = scratch / f"{len(some)}.parquet", scratch / f"out-{len(some)}"
        peaks.append(cost_of(*NEWSPREP, "run", path, "-o", folder, "--workers", 1).megabytes)
        print(f"A run on {len(some):,} rows in one row group: {peaks[-1]:.0f} MB in all processes")
    print(f"Peak memory grows {peaks[1] / peaks[0]:.2f} times (target: 1.15 at most)")


if __name__ == "__main__":
    records = read_rows(Path(sys.argv[1]) / "pages" / "records.jsonl.gz")
    for part in (same, cpu, memory):
        if part.__name__ in sys.argv[2:] or not sys.argv[2:]:
            with tempfile.TemporaryDirectory() as temporary:
                part(records, Path(temporary))
