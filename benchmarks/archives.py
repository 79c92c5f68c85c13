"""Memory and speed on large inputs: python -m benchmarks.archives DATA_FOLDER [PAGES]

Each input is one file, made of copies of the real records and pages.
"""

import math
import sys
import tempfile
from pathlib import Path

from benchmarks.measuring import NEWSPREP, cost_of, distinct_copies, read_rows, write_rows

RECORDS = (10_000, 100_000)
# One worker is to take three minutes at least, and a short trial is slower than a long run.
SECONDS = 240
TRIAL_PAGES = 2000


def memory(data: Path, scratch: Path) -> None:
    rows, peaks = read_rows(data / "pages" / "records.jsonl.gz"), []
    for count in RECORDS:
        path = write_rows(scratch / "records.jsonl", distinct_copies(rows, count))
        cost = cost_of(*NEWSPREP, "run", path, "-o", scratch / f"records-{count}", "--workers", 1)
        peaks.append(cost.megabytes)
        print(f"{count:,} records: {cost.megabytes:.0f} MB in all processes, {cost.seconds:.0f} s")
    print(f"Peak memory grows {peaks[1] / peaks[0]:.2f} times (target: 1.15 at most)")


def pages_to_fill_the_time(data: Path, scratch: Path) -> int:
    pages = distinct_copies(read_rows(data / "pages" / "pages.jsonl.gz"), TRIAL_PAGES)
    path = write_rows(scratch / "pages.jsonl", pages)
    cost = cost_of(*NEWSPREP, "run", path, "-o", scratch / "trial", "--workers", 1)
    return math.ceil(SECONDS / cost.seconds * TRIAL_PAGES / 1000) * 1000


def workers(data: Path, scratch: Path, count: int) -> None:
    pages = distinct_copies(read_rows(data / "pages" / "pages.jsonl.gz"), count)
    path, times = write_rows(scratch / "pages.jsonl", pages), []
    for number in (1, 2):
        cost = cost_of(*NEWSPREP, "run", path, "-o", scratch / f"by-{number}", "--workers", number)
        times.append(cost.seconds)
        print(f"{count:,} pages, --workers {number}: {cost.seconds:.0f} s, {cost.megabytes:.0f} MB")
    print(f"Two workers are {times[0] / times[1]:.2f} times as fast as one (target: 1.7)")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        folders = Path(sys.argv[1]), Path(folder)
        memory(*folders)
        workers(*folders, int(sys.argv[2]) if sys.argv[2:] else pages_to_fill_the_time(*folders))
