"""Tells which of a folder's files newsprep wrote, so that they are not read again by surprise."""

import functools
import glob
import re
from collections.abc import Callable
from typing import get_args

from pipeline import results
from transforms.record import Outcome

OWN_RESULTS = "newsprep's own results"
OWN_FOLDERS = (results.WORK_FOLDER, results.CRAWL_FOLDER)
_OF_A_CRAWL = re.compile(r"catalog\.sqlite(-wal|-shm)?|links|images")
_STORIES_SUMMARY = "stories-summary.json"
_OF_STORIES = {_STORIES_SUMMARY, "stories.jsonl", "stories.html", "copies.csv"}
_OF_A_GRAPH = {"graph.json", "sites.csv", "links.csv", "graph.gexf"}


def results_among(folder: str, files: list[str], folders: list[str]) -> set[str]:
    """Of a crawl, the archives are not among them."""
    own = {*OWN_FOLDERS, *results.run_files(folder, files)}
    if results.REPORT_FILE in files and results.is_report(f"{folder}/{results.REPORT_FILE}"):
        own.update((results.REPORT_FILE, "report-tables"))
    if results.WORK_FOLDER in folders:  # it may have been stopped before it wrote its summary
        own.update(filter(results.RUN_FILE.fullmatch, files))
    if results.CRAWL_FOLDER in folders:
        own.update(filter(_OF_A_CRAWL.fullmatch, files + folders))
    if results.is_stream(folder, files):
        own.update((results.STREAM_FILE, "pending", *filter(results.ROLLED_FILE.fullmatch, files)))
    if _OF_A_GRAPH.issubset(files):
        own.update((*_OF_A_GRAPH, "graph.html"))
    if _STORIES_SUMMARY in files:
        own.update(_OF_STORIES, filter(results.RUN_FILE.fullmatch, files))
    return own


def result_test(
    pattern: str, entries: Callable[[str], tuple[list[str], list[str]]]
) -> Callable[[str], bool]:
    """Return what tells the results that a glob meets as it reaches into other folders.

    One that names them, as ``runs/*/failed*.jsonl`` does, is given them.
    """
    folders, _, last = pattern.rpartition("/")
    if last.startswith(get_args(Outcome)) or not (glob.has_magic(folders) or last == "**"):
        return lambda _: False
    fixed = next(at for at, part in enumerate(pattern.split("/")) if glob.has_magic(part))
    own = functools.cache(lambda folder: results_among(folder, *entries(folder)))

    def is_result(path: str) -> bool:
        parts = path.split("/")
        start = "/" if path.startswith("/") else "."
        ends = range(fixed, len(parts))
        return any(parts[end] in own("/".join(parts[:end]) or start) for end in ends)

    return is_result
