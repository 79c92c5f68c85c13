"""Reads an output folder: its summary, and every record into a tally."""

import re
from collections.abc import Iterator
from typing import NamedTuple, TypeVar

import msgspec

from pipeline.batch.summary import FORMAT_VERSION, Summary
from pipeline.output.stored import article_files, read_articles
from pipeline.report.tally import Tally
from side_inputs.errors import CannotRunError
from side_inputs.storage.paths import file_errors, joined, storage_of

T = TypeVar("T")


class StoredRun(NamedTuple):
    """A stream's folder has no summary."""

    summary: Summary | None
    tally: Tally


class _Discard(msgspec.Struct):
    reason: str
    url: str | None = None


class _Failure(msgspec.Struct):
    stage: str
    url: str | None = None


class _Versioned(msgspec.Struct):
    format_version: int


def read_run(folder: str) -> StoredRun:
    """Raise CannotRunError if the folder holds no run, or one of its files is damaged."""
    files = article_files([folder])
    with file_errors(f"read {folder}"):
        names = storage_of(folder).names(folder)
    summary = _summary(joined(folder, "summary.json")) if "summary.json" in names else None
    tally = Tally()
    for path in files:
        for article in read_articles(path):
            tally.add_article(article)
    for discard in _rows(folder, names, "discarded", _Discard):
        tally.add_discard(discard.url, discard.reason)
    for failure in _rows(folder, names, "failed", _Failure):
        tally.add_failure(failure.url, failure.stage)
    return StoredRun(summary, tally)


def _summary(path: str) -> Summary:
    with file_errors(f"read {path}"), storage_of(path).open(path) as file:
        content = file.read()
    if _decode(content, _Versioned, path).format_version > FORMAT_VERSION:
        raise CannotRunError(f"{path} was written by a later newsprep: upgrade this one")
    return _decode(content, Summary, path)


def _rows(folder: str, names: list[str], outcome: str, kind: type[T]) -> Iterator[T]:
    for name in filter(re.compile(rf"{outcome}.*\.jsonl").fullmatch, names):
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
