"""Writes the output folder. Files are made in the work folder, and moved when all are whole."""

import codecs
import re
from collections import Counter
from collections.abc import Sequence
from pathlib import Path

import msgspec
import numpy as np

from pipeline.analysis.stories.catalog import catalog_of
from pipeline.analysis.stories.found import described_stories, found_stories
from pipeline.analysis.stories.page.write import write_page
from pipeline.analysis.stories.work import Work
from pipeline.corpus import Part
from pipeline.output.formats import Format, open_writer
from pipeline.output.spreadsheet import SpreadsheetWriter
from pipeline.output.stored import is_article_file
from pipeline.results import SUMMARY_FILE as RUN_SUMMARY
from side_inputs.platform.errors import CannotRunError
from side_inputs.platform.storage.paths import is_url, joined, read_if_there, storage_of
from transforms.message import Message
from transforms.record import Record
from transforms.stories.story import is_copied_from_first

FORMAT_VERSION = 1
STORIES_FILE, EDGES_FILE, PAGE_FILE = "stories.jsonl", "copies.csv", "stories.html"
SUMMARY_FILE = "stories-summary.json"
_OWN_FILE = re.compile(r"stories\.(jsonl|html)|copies\.csv|articles-\d{5}\.(jsonl|parquet|csv)")
_ARTICLES_A_FILE = 20_000


class Summary(msgspec.Struct, frozen=True):
    """``articles`` leaves out the ``repeats``: records of an article that was read already."""

    format_version: int
    articles: int
    repeats: int
    without_text: int
    without_date: int
    stories: int
    without_first: int
    duplicates: int
    copies: int
    uncredited: int
    unique: int
    files: list[str]


def check_folder(folder: str, parts: Sequence[Part], is_unique: bool) -> None:
    """Raise CannotRunError if the output would replace, or mix with, what it did not write."""
    ours, names = _written_before(folder), storage_of(folder).names(folder)
    for name in names:
        is_wanted = name in (STORIES_FILE, EDGES_FILE, PAGE_FILE, SUMMARY_FILE)
        if name not in ours and (is_wanted or (is_unique and _is_of_a_run(name))):
            verb = "be replaced" if is_wanted else "be mixed with the articles of --unique"
            raise CannotRunError(f"{joined(folder, name)} would {verb}: name another -o")
    for name in ours:
        if any(_is_same_file(part.place, joined(folder, name)) for part in parts):
            raise CannotRunError(f"{joined(folder, name)} is also an input: name another -o")


def write_files(work: Work, folder: str, unique: Format | None) -> Summary:
    """Write the stories, the edge list and the page, and with ``unique`` the articles."""
    contents, storage = catalog_of(work).contents, storage_of(folder)
    counts, edges = Counter[str](), Counter[tuple[str, str]]()
    is_kept = np.ones(contents.articles, np.bool_)
    with storage_of(work.folder).create(work.path(STORIES_FILE)) as file:
        for story, numbers in described_stories(work):
            file.write(msgspec.json.encode(story) + b"\n")
            is_kept[numbers[1:]] = False
            counts.update(stories=1, without_first=int(story.first is None))
            for member in story.members:
                counts[member.relation] += 1
                if is_copied_from_first(story, member):
                    counts["uncredited"] += not member.credited
                    if member.site and (source := story.members[0].site):
                        edges[member.site, source] += 1
    _write_edges(work, edges)
    with storage_of(work.folder).create(work.path(PAGE_FILE)) as file:
        write_page(file, found_stories(work), contents.articles)
    names = [STORIES_FILE, EDGES_FILE, PAGE_FILE]
    names += _write_articles(work, np.flatnonzero(is_kept).tolist(), unique) if unique else []
    summary = Summary(
        FORMAT_VERSION,
        contents.articles,
        contents.repeats,
        contents.without_text,
        contents.without_date,
        counts["stories"],
        counts["without_first"],
        counts["duplicate"],
        counts["copy"],
        counts["uncredited"],
        unique=int(is_kept.sum()),
        files=names,
    )
    storage.remove([joined(folder, name) for name in _written_before(folder) - {SUMMARY_FILE}])
    storage.write(joined(folder, SUMMARY_FILE), msgspec.json.format(msgspec.json.encode(summary)))
    work.hand_over(names, folder)
    return summary


def _write_edges(work: Work, edges: Counter[tuple[str, str]]) -> None:
    mark = b"" if all("".join(pair).isascii() for pair in edges) else codecs.BOM_UTF8
    with storage_of(work.folder).create(work.path(EDGES_FILE)) as file:
        sheet = SpreadsheetWriter(file, ("source", "target", "weight"), mark)
        for pair, weight in sorted(edges.items(), key=lambda edge: (-edge[1], edge[0])):
            sheet.write((*pair, weight))


def _write_articles(work: Work, numbers: list[int], format: Format) -> list[str]:
    catalog, names = catalog_of(work), list[str]()
    for start in range(0, max(1, len(numbers)), _ARTICLES_A_FILE):
        names.append(f"articles-{len(names):05}.{format}")
        with storage_of(work.folder).create(work.path(names[-1])) as file:
            writer = open_writer(format, file)
            for number in numbers[start : start + _ARTICLES_A_FILE]:
                writer.write(Record(Message(None), catalog.article(number)))
            writer.close()
    return names


def _written_before(folder: str) -> set[str]:
    try:
        summary = msgspec.json.decode(
            read_if_there(joined(folder, SUMMARY_FILE)) or b"", type=Summary
        )
    except ValueError:
        return set()
    return {SUMMARY_FILE, *filter(_OWN_FILE.fullmatch, summary.files)}


def _is_of_a_run(name: str) -> bool:
    return is_article_file(name) or name == RUN_SUMMARY


def _is_same_file(one: str, other: str) -> bool:
    return (
        one == other
        if is_url(one) or is_url(other)
        else Path(one).resolve() == Path(other).resolve()
    )
