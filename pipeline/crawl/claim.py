"""Keeps a crawl's folder to one crawl, of one kind, at a time."""

import contextlib
from collections.abc import Iterator
from pathlib import Path

from filelock import FileLock, Timeout

from pipeline.batch.folder import RunFolder
from pipeline.crawl.catalog.store import CATALOG_FILE
from pipeline.crawl.ledger import LINKS_FOLDER, WARC_FOLDER
from pipeline.results import CRAWL_FOLDER
from side_inputs.platform.errors import CannotRunError

LISTED_INDEX = f"{CRAWL_FOLDER}/listed.sqlite"


@contextlib.contextmanager
def claimed(folder: Path, is_listed: bool = False) -> Iterator[None]:
    if why := _other_use(folder, is_listed):
        raise CannotRunError(f"{folder} holds {why}: name a new folder with -o")
    RunFolder(folder).check_room()
    (folder / CRAWL_FOLDER).mkdir(parents=True, exist_ok=True)
    try:
        with FileLock(folder / CRAWL_FOLDER / "lock", timeout=0):
            yield
    except Timeout as error:
        raise CannotRunError(f"another crawl is writing to {folder}") from error


def _other_use(folder: Path, is_listed: bool) -> str | None:
    has_results = RunFolder(folder).results()
    if has_results and not (folder / CRAWL_FOLDER).is_dir():
        return "another run"
    if (folder / LISTED_INDEX).exists():
        return None if is_listed else "a crawl with --only-listed"
    of_sites = (folder / name for name in (CATALOG_FILE, WARC_FOLDER, LINKS_FOLDER))
    return (
        "a crawl of sites"
        if is_listed and (has_results or any(map(Path.exists, of_sites)))
        else None
    )
