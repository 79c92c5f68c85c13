"""Crawls a generated web, and reads what came of it."""

import json
from pathlib import Path

from pipeline.sources.inputs import messages_in
from tests.commands import newsprep


def crawl(web, *options, seeds=None, folder="out"):
    done = newsprep(
        "crawl", *(web.seeds if seeds is None else seeds), "-o", folder, *web.options, *options
    )
    assert done.exit_code == 0, (done.output, done.exception)
    return done.output


def archived(folder="out"):
    """Return the URLs in a crawl's WARC files."""
    files = sorted(Path(folder).glob("warc/*"))
    return sorted(message.capture.url for message in messages_in(files))


def catalog(*where):
    lines = newsprep("sites", *(where or ["out"]), "--export", "sites.jsonl")
    assert lines.exit_code == 0, lines.exception
    rows = map(json.loads, Path("sites.jsonl").read_text().splitlines())
    return {row["site"]: row for row in rows}
