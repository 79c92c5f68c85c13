"""Tells the files that newsprep wrote from the user's own, which may have names like theirs."""

import re
from collections.abc import Collection
from typing import TypeVar

import msgspec

from side_inputs.platform.storage.paths import joined, read_if_there, storage_of

T = TypeVar("T")

SUMMARY_FILE = "summary.json"
STREAM_FILE = "stream.json"
REPORT_FILE = "report.html"
WORK_FOLDER = ".newsprep-work"
CRAWL_FOLDER = ".newsprep-crawl"
RUN_FILE = re.compile(r"(articles|discarded|failed)-\d{5}\.(jsonl|parquet|csv)")
ROLLED_FILE = re.compile(r"articles-\d{8}T\d{6}Z-[0-9a-f]{8}\.(jsonl|parquet|csv)")
LINKS_FILE = re.compile(r"\d{8}T\d{6}Z-[0-9a-f]{6}\.jsonl")
_PIPED_FILE = re.compile(r"piped-[0-9a-f]{12}")
_REPORT_TITLE = b": newsprep report</title>"
_REPORT_HEAD_BYTES = 4096


class _Run(msgspec.Struct):
    """As much of a summary as tells it from any other ``summary.json``."""

    format_version: int
    read: int
    discard_reasons: dict[str, int]
    format: str = "jsonl"
    files: dict[str, int] | None = None
    stages: dict[str, msgspec.Raw] = {}
    database: str | None = None


class _Stream(msgspec.Struct):
    format_version: int
    format: str
    dialect: str


def run_files(folder: str, names: Collection[str]) -> list[str]:
    """Return those of a folder's files that a finished run wrote, with its summary last."""
    run = _decoded(folder, SUMMARY_FILE, _Run) if SUMMARY_FILE in names else None
    if run is None:
        return []
    if run.files is not None:
        return [*(name for name in sorted(names) if name in run.files), SUMMARY_FILE]
    # A summary need not list them, and then their names are all there is to go by.
    suffixes = {"articles": run.format, "discarded": "jsonl", "failed": "jsonl"}
    numbered = filter(None, map(RUN_FILE.fullmatch, names))
    own = [found[0] for found in numbered if found[2] == suffixes[found[1]]]
    return [*sorted([*own, *filter(_PIPED_FILE.fullmatch, names)]), SUMMARY_FILE]


def result_files(folder: str, names: Collection[str], outcome: str) -> list[str]:
    """Return the files of one outcome, in the folder of a run or a stream, or copied from one."""
    copied = (name for name in names if RUN_FILE.fullmatch(name) or ROLLED_FILE.fullmatch(name))
    return [name for name in run_files(folder, names) or copied if name.startswith(outcome)]


def sink_of(folder: str) -> tuple[str | None, str | None]:
    """Say whether a run's articles went to a ``database`` or an ``index``, and name a database."""
    run = _decoded(folder, SUMMARY_FILE, _Run)
    if run is None:
        return None, None
    if run.database or "database" in run.stages:
        return "database", run.database
    return "index" if "index" in run.stages else None, None


def is_stream(folder: str, names: Collection[str]) -> bool:
    return STREAM_FILE in names and _decoded(folder, STREAM_FILE, _Stream) is not None


def is_report(path: str) -> bool:
    with storage_of(path).open(path) as file:
        return _REPORT_TITLE in file.read(_REPORT_HEAD_BYTES)


def _decoded(folder: str, name: str, kind: type[T]) -> T | None:
    content = read_if_there(joined(folder, name)) or b""
    try:
        return msgspec.json.decode(content.removeprefix(b"\xef\xbb\xbf"), type=kind)
    except (ValueError, RecursionError):
        return None
