"""Reads an output folder: its summary, and every record into a tally."""

from collections.abc import Iterator
from typing import NamedTuple, TypeVar

import msgspec

from pipeline.analysis.report.tally import Tally
from pipeline.batch.summary import FORMAT_VERSION, Summary
from pipeline.corpus import ArticlesElsewhereError, articles_in, is_database, parts_of
from pipeline.results import SUMMARY_FILE, is_stream, result_files
from side_inputs.platform.errors import CannotRunError
from side_inputs.platform.storage.paths import file_errors, joined, storage_of
from transforms.decode.raw import url_in

T = TypeVar("T")


class StoredRun(NamedTuple):
    """A stream's folder and a database have no summary. ``note`` tells of articles elsewhere."""

    summary: Summary | None
    tally: Tally
    note: str | None = None


class _Discard(msgspec.Struct):
    reason: str
    detail: str | None = None
    url: str | None = None


class _Failure(msgspec.Struct):
    stage: str
    url: str | None = None
    payload: str | None = None


class _Versioned(msgspec.Struct):
    format_version: int


def read_run(folder: str, database: str | None = None) -> StoredRun:
    """Read a folder, or a database in its place.

    Raise CannotRunError if it holds no run, or one of its files is damaged.
    """
    tally, note, names = Tally(), None, []
    try:
        parts = parts_of([folder], database)
    except ArticlesElsewhereError as error:
        parts, note = [], f"The charts have no articles, since {error}."
    if is_database(folder):
        note = "A database holds no discards, failures or times. Its run's folder has them."
    else:
        with file_errors(f"read {folder}"):
            names = storage_of(folder).names(folder)
    is_run = SUMMARY_FILE in names and not is_stream(folder, names)
    summary = _summary(joined(folder, SUMMARY_FILE)) if is_run else None
    for part in parts:
        for article in articles_in(part):
            tally.add_article(article)
    if summary and summary.sites:
        tally.sites.clear()  # a database may hold other runs' articles, but not their troubles
        for site, counts in summary.sites.items():
            tally.add_to_site(site, counts)
    if summary and summary.database and parts:
        note = f"The charts show all {tally.outcomes['articles']:,} articles of the run's database."
    for discard in _rows(folder, names, "discarded", _Discard):
        tally.add_discard(discard.url, discard.reason, discard.detail)
    for failure in _rows(folder, names, "failed", _Failure):
        tally.add_failure(failure.url or url_in((failure.payload or "").encode()), failure.stage)
    return StoredRun(summary, tally, note)


def _summary(path: str) -> Summary:
    with file_errors(f"read {path}"), storage_of(path).open(path) as file:
        content = file.read()
    if _decode(content, _Versioned, path).format_version > FORMAT_VERSION:
        raise CannotRunError(f"{path} was written by a later newsprep: upgrade this one")
    return _decode(content, Summary, path)


def _rows(folder: str, names: list[str], outcome: str, kind: type[T]) -> Iterator[T]:
    for name in result_files(folder, names, outcome):
        path = joined(folder, name)
        with file_errors(f"read {path}"), storage_of(path).open(path) as lines:
            for number, line in enumerate(lines, 1):
                if not line.isspace():
                    yield _decode(line, kind, f"{path}, line {number}")


def _decode(content: bytes, kind: type[T], place: str) -> T:
    try:
        return msgspec.json.decode(content.removeprefix(b"\xef\xbb\xbf"), type=kind)
    except (msgspec.DecodeError, UnicodeDecodeError) as error:
        raise CannotRunError(f"cannot read {place}: {error}") from error
