"""A whole crawl: a round of fetching, and then the graph on what is new."""

import contextlib
import logging
import time
from collections import Counter
from dataclasses import dataclass, replace
from pathlib import Path

from pipeline.batch.folder import RunFolder
from pipeline.batch.run import Batch, run_batch
from pipeline.batch.summary import Summary
from pipeline.crawl.catalog.hosting import Hosting
from pipeline.crawl.catalog.store import add_seeds, open_catalog
from pipeline.crawl.claim import claimed
from pipeline.crawl.cookies import Jar
from pipeline.crawl.images import save_images
from pipeline.crawl.lacks import lacks_of
from pipeline.crawl.ledger import WARC_FOLDER, Ledger
from pipeline.crawl.plan import Crawl
from pipeline.crawl.progress import fetch_all
from pipeline.crawl.round import Round
from pipeline.crawl.topic import RawTopic
from pipeline.output.stored import article_files
from side_inputs.platform.storage.paths import file_errors

log = logging.getLogger("newsprep")


@dataclass(frozen=True)
class Outcome:
    """One round. ``summary`` covers all rounds in the folder, and is None if no batch ran."""

    requests: int
    unchanged: int
    kept: int
    seconds: float
    states: Counter[str]
    faults: Counter[str]
    lacks: dict[str, str]  # why seeds gave nothing
    summary: Summary | None = None
    images: int | None = None


class Crawler:
    """``batch`` says how pages become articles. Else they stay WARC, or go to ``topic``."""

    def __init__(
        self, crawl: Crawl, batch: Batch | None = None, topic: RawTopic | None = None
    ) -> None:
        self._crawl = replace(crawl, folder=crawl.folder.expanduser().absolute())
        self._batch = batch
        self._topic = topic
        self._hosting = Hosting(crawl.geoip)
        self._jar = Jar(crawl.cookies)

    def run_round(self) -> Outcome:
        """Fetch what is new. After a kill or a CannotRunError, the next call resumes."""
        crawl = self._crawl
        with (
            file_errors(f"write to {crawl.folder}"),
            claimed(crawl.folder),
            open_catalog(crawl.catalog_url, create=bool(crawl.seeds)) as engine,
            contextlib.closing(Ledger(engine, crawl.folder, self._topic)) as ledger,
        ):
            with engine.begin() as connection:
                seeded = [site.site for site in add_seeds(connection, crawl.seeds)] or None
            self._process(ledger)  # what a round before has left, before more is added to it
            outcome = self._fetch(ledger, seeded)
            summary = self._process(ledger, even_nothing=not RunFolder(crawl.folder).summary())
            return replace(outcome, summary=summary, images=self._save_images(ledger))

    def _fetch(self, ledger: Ledger, seeded: list[str] | None) -> Outcome:
        started = time.monotonic()
        if ledger.start_round():
            log.info("Resuming the crawl.")
        round_ = Round(self._crawl, ledger, self._jar, self._hosting)
        round_.start(seeded)
        fetch_all(round_.scheduler, ledger.commit, lambda: round_.counts["requests"])
        ledger.end_round()
        visited = {*(seeded or ()), *round_.scope.visits}
        sites = [site for name, site in ledger.sites().items() if not seeded or name in visited]
        return Outcome(
            round_.counts["requests"],
            round_.counts["unchanged"],
            ledger.kept,
            time.monotonic() - started,
            Counter(site.state for site in sites),
            Counter(fault for site in sites for fault in site.faults),
            lacks_of(self._crawl, sites, round_.lacks, round_.scope.visits),
        )

    def _process(self, ledger: Ledger, even_nothing: bool = False) -> Summary | None:
        if self._batch is None:
            return None
        closed, folder = ledger.files("closed"), self._crawl.folder
        archives = [folder / name for name in closed if name.startswith(WARC_FOLDER)]
        inputs = [str(path) for path in archives if path.exists()]
        batch = replace(self._batch, inputs=inputs, folder=folder, append=True)
        summary = run_batch(batch) if inputs or even_nothing else None
        ledger.set_state(closed, "processed")
        return summary

    def _save_images(self, ledger: Ledger) -> int | None:
        if not self._crawl.save_images:
            return None
        done = ledger.files("processed")
        files = [
            one for one in article_files([str(self._crawl.folder)]) if Path(one).name not in done
        ]
        saved = save_images(self._crawl, self._jar, files)
        ledger.set_state({Path(one).name: Path(one).stat().st_size for one in files}, "processed")
        return saved
