"""Many articles through keyphrases and keywords: python -m benchmarks.keywords DATA_FOLDER [N]

The articles are copies of the BBC and AG sets, spread over 50 sites.
"""

import sys
import tempfile
from pathlib import Path

from benchmarks.measuring import NEWSPREP, cost_of, distinct_copies, read_rows, write_rows

ARTICLES = 20_000
SITES = 50


def main(data: Path, scratch: Path, count: int) -> None:
    sets = (data / "enrich" / f"topics-{name}.jsonl" for name in ("bbc", "ag"))
    rows = [row["input"] for path in sets for row in read_rows(path)]
    spread = [
        row | {"url": f"https://site{at % SITES}.example/{at}"} for at, row in enumerate(rows)
    ]
    path = write_rows(scratch / "in.jsonl", distinct_copies(spread, count))
    for workers in (1, 2):
        out, options = scratch / f"by-{workers}", ("--workers", workers)
        run = cost_of(*NEWSPREP, "run", path, "-o", out, "--keyphrases", *options)
        keywords = cost_of(*NEWSPREP, "keywords", out, "--database", out / "k.sqlite", *options)
        print(
            f"{count:,} articles, --workers {workers}: run --keyphrases {run.seconds:.0f} s, "
            f"keywords {keywords.seconds:.0f} s and {keywords.megabytes:.0f} MB"
        )


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        main(Path(sys.argv[1]), Path(folder), int(sys.argv[2]) if sys.argv[2:] else ARTICLES)
