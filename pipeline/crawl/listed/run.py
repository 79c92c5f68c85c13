"""A whole crawl of listed URLs: fetch those that are due, and make articles of all the rows."""

import contextlib
import filecmp
import gzip
import itertools
import time
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from pipeline.batch.folder import RunFolder
from pipeline.batch.plan import plan_for
from pipeline.batch.run import Batch, run_batch
from pipeline.batch.summary import Summary
from pipeline.crawl.catalog.seeds import login_of
from pipeline.crawl.claim import claimed
from pipeline.crawl.cookies import Jar
from pipeline.crawl.images import save_images
from pipeline.crawl.listed.fetching import Fetcher, address_of, is_due
from pipeline.crawl.listed.joining import raw_record
from pipeline.crawl.listed.rows import Lists, Row
from pipeline.crawl.listed.store import PageStore
from pipeline.crawl.plan import Crawl
from pipeline.crawl.progress import fetch_all
from pipeline.output.stored import article_files
from pipeline.results import CRAWL_FOLDER
from pipeline.sources.listing import list_inputs
from side_inputs.platform.errors import CannotRunError
from side_inputs.platform.storage.paths import file_errors
from transforms.decode.advice import advice

_RECORDS_FILE = "listed.jsonl.gz"
_ROWS_TO_ADVISE_ON = 100


class ListedOutcome(NamedTuple):
    """``due`` URLs gave no page, and are asked for again by the next crawl."""

    requests: int
    kept: int
    due: int
    seconds: float
    summary: Summary | None
    images: int | None


def crawl_listed(crawl: Crawl, names: Sequence[str], batch: Batch | None) -> ListedOutcome:
    """Leave in the folder one article, discard or failure for each row, as the lists are now.

    A page is fetched once, however often this is called. With no ``batch``, it only fetches.
    """
    started, lists, jar = time.monotonic(), Lists(names, crawl.settings), Jar(crawl.cookies)
    addresses, logins = _addresses(lists, crawl)
    crawl = replace(crawl, folder=crawl.folder.expanduser().absolute(), logins=logins)
    with (
        file_errors(f"write to {crawl.folder}"),
        claimed(crawl.folder, is_listed=True),
        contextlib.closing(PageStore(crawl.folder)) as store,
    ):
        _refuse_to_drop_rows(store, lists, crawl.folder)
        fetcher = _fetch(crawl, jar, store, addresses)
        due = sum(is_due(store.answers.get(address)) for address in addresses)
        seconds = time.monotonic() - started
        summary = (
            _process(batch, _write_records(lists, store, crawl), crawl.folder) if batch else None
        )
        files = article_files([str(crawl.folder)]) if crawl.save_images else None
        images = None if files is None else save_images(crawl, jar, files)
    return ListedOutcome(fetcher.requests, fetcher.kept, due, seconds, summary, images)


def _addresses(lists: Lists, crawl: Crawl) -> tuple[list[str], dict[str, str]]:
    addresses, logins = dict[str, None](), dict[str, str]()
    for row in lists:
        if isinstance(row, Row) and (address := address_of(row.url)):
            addresses[address] = None
            logins |= login_of(row.url or "", address)
    if addresses:
        return list(addresses), logins
    some = list(itertools.islice(lists, _ROWS_TO_ADVISE_ON))
    if rows := [one.fields for one in some if isinstance(one, Row)]:
        raise CannotRunError(f"no row has a URL. {advice(rows, crawl.settings.fields, 'url')}")
    faults = (f"{one.place}: {one.fault}" for one in some if not isinstance(one, Row) and one.fault)
    raise CannotRunError(next(faults, "there is no row with a URL"))


def _refuse_to_drop_rows(store: PageStore, lists: Lists, folder: Path) -> None:
    """The folder's articles are made anew, so those of another list would go."""
    names = [*lists.files, *["URLs that were typed"] * (not lists.files)]
    if others := [name for name in store.lists() if name not in names]:
        raise CannotRunError(
            f"{folder} holds the articles of {others[0]}: name that too, or a new folder with -o"
        )
    store.note_lists(names)


def _fetch(crawl: Crawl, jar: Jar, store: PageStore, addresses: list[str]) -> Fetcher:
    fetcher = Fetcher(crawl, jar, store)
    fetcher.queue(addresses)
    fetch_all(fetcher.scheduler, store.commit, lambda: fetcher.requests)
    store.commit()
    return fetcher


def _write_records(lists: Lists, store: PageStore, crawl: Crawl) -> Path:
    """An unchanged file is left as it is, so that its run is known again, or resumed."""
    path = crawl.folder / CRAWL_FOLDER / _RECORDS_FILE
    draft = path.with_suffix(".draft")
    with draft.open("wb") as file, gzip.GzipFile("", "wb", 1, file, mtime=0) as packed:
        for row in lists:
            packed.write(raw_record(row, store, crawl.settings) + b"\n")
    if path.exists() and filecmp.cmp(draft, path, shallow=False):
        draft.unlink()
    else:
        draft.replace(path)
    return path


def _process(batch: Batch, records: Path, folder: Path) -> Summary:
    batch, there = replace(batch, inputs=[str(records)], folder=folder), RunFolder(folder)
    earlier = there.plan() or there.summary()
    wanted = plan_for(batch, list_inputs(batch.inputs).files).fingerprint
    return run_batch(replace(batch, overwrite=not earlier or earlier.fingerprint != wanted))
