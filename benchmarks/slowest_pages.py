"""The slowest page in a hundred, beside trafilatura: python -m benchmarks.slowest_pages DATA_FOLDER

Each page goes alone through every default stage, from its JSON on. Both tools are warmed up on a
tenth of the pages, and see each of the others once. So a page that is the first in its language
pays for loading that language's words.
"""

import json
import statistics
import sys
from functools import partial
from pathlib import Path

from benchmarks.labelled_pages import SETS
from benchmarks.measuring import cpu_seconds, read_rows, start_measuring
from benchmarks.peers import with_trafilatura
from transforms.chain import preprocess


def main(data: Path) -> None:
    start_measuring()
    for name in SETS:
        pages = read_rows(data / name / "pages.jsonl.gz")
        times = [
            (
                cpu_seconds(partial(preprocess, json.dumps(page, ensure_ascii=False).encode())),
                cpu_seconds(partial(with_trafilatura, page)),
            )
            for page in pages
        ][len(pages) // 10 :]
        ours, theirs = (statistics.quantiles(one, n=100) for one in zip(*times, strict=True))
        for title, at in (("median", 49), ("p99", 98)):
            print(
                f"{name}, {title}: newsprep {ours[at] * 1000:.1f} ms, "
                f"trafilatura {theirs[at] * 1000:.1f} ms: {theirs[at] / ours[at]:.1f} times"
            )


if __name__ == "__main__":
    main(Path(sys.argv[1]))
