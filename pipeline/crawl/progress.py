"""Runs a round's requests, with a bar on a terminal."""

import asyncio
import sys
from collections.abc import Callable

from tqdm import tqdm

from pipeline.crawl.scheduler import Scheduler


def fetch_all(scheduler: Scheduler, commit: Callable[[], None], made: Callable[[], int]) -> None:
    """Call ``commit`` every second. ``made`` counts the requests so far."""
    with tqdm(unit=" requests", leave=False, disable=not sys.stderr.isatty()) as bar:

        def tick() -> None:
            commit()
            bar.update(made() - bar.n)

        asyncio.run(scheduler.run(tick))
