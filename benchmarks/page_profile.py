"""Where the time for a page goes: python -m benchmarks.page_profile DATA_FOLDER

It times a few large calls of a run. Compiled code has no frames for a profiler to sample.
"""

import sys
import tempfile
import time
from collections import Counter
from collections.abc import Callable
from contextlib import ExitStack
from pathlib import Path
from typing import Any
from unittest import mock

from benchmarks.measuring import read_rows, run_graph, start_measuring, write_rows
from transforms.documents.html import parse
from transforms.fields import page, page_stage
from transforms.stage import Stage

# By the module that calls them. Time counts for the innermost of these that is running.
_PARTS = {
    "lexbor, limits and metadata": (
        parse,
        "check_page Tree read_scripts read_meta linked base_url _stated",
    ),
    "walking the tree": (page, "parse_html"),
    "scoring and choosing blocks": (page, "Layout block_chances choose_body"),
    "finding the headline": (page, "site_names stated_titles rank_headlines"),
    "finding bylines": (page_stage, "find_bylines"),
    "finding dates": (page_stage, "find_date_clues"),
    "finding images": (page_stage, "find_images"),
    "the rest of the page stage": (page_stage.ExtractPage, "process"),
    "the other stages": (Stage, "run"),
}


class Clock:
    """Charges this thread's CPU time to the part that is running."""

    def __init__(self) -> None:
        self.spent: Counter[str] = Counter()
        self._running = ["Beam, reading and writing"]
        self._since = time.thread_time()

    def charge(self) -> None:
        before, self._since = self._since, time.thread_time()
        self.spent[self._running[-1]] += self._since - before

    def timed(self, part: str, function: Callable[..., Any]) -> Callable[..., Any]:
        def call(*arguments: Any) -> Any:
            self.charge()
            self._running.append(part)
            try:
                return function(*arguments)
            finally:
                self.charge()
                self._running.pop()

        return call


def shares(work: Callable[[], object]) -> dict[str, float]:
    """Return each part's share of the CPU time of a call, the largest first."""
    clock = Clock()
    with ExitStack() as patches:
        for part, (caller, names) in _PARTS.items():
            for name in names.split():
                timed = clock.timed(part, getattr(caller, name))
                patches.enter_context(mock.patch.object(caller, name, timed))
        work()
        clock.charge()
    return {part: seconds / clock.spent.total() for part, seconds in clock.spent.most_common()}


def main(data: Path, scratch: Path) -> None:
    start_measuring()
    pages = read_rows(data / "pages" / "pages.jsonl.gz")
    run_graph(write_rows(scratch / "warm.jsonl", pages[: len(pages) // 10]), scratch / "warm")
    path = write_rows(scratch / "timed.jsonl", pages[len(pages) // 10 :])
    for name, share in shares(lambda: run_graph(path, scratch / "timed")).items():
        print(f"{share:4.0%}  {name}")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        main(Path(sys.argv[1]), Path(folder))
