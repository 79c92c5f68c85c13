"""Shows that the page stage's CPU time grows in step with a page's size.

    python -m benchmarks.page_scaling DATA

Each of the first pages in DATA is read as it is, and with its body's markup ten times over.
"""

import argparse
import gzip
import json
import time
from itertools import islice
from pathlib import Path

from transforms.article import Article
from transforms.crawled import Crawled
from transforms.message import Message
from transforms.page.stage import ExtractPage
from transforms.record import Record
from transforms.stage import Context

PAGES = 100


def repeated(html: str, times: int) -> str:
    head, tag, rest = html.partition("<body")
    attributes, end, body = rest.partition(">")
    return head + tag + attributes + end + body * times


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    with gzip.open(parser.parse_args().data / "pages" / "pages.jsonl.gz") as lines:
        pages = [json.loads(line) for line in islice(lines, PAGES)]
    stage, context = ExtractPage(), Context()
    for times in (0, 1, 10):  # the first pass only loads the weights and the word lists
        seconds = size = failed = 0.0
        for page in pages:
            html = repeated(page["html"], times or 1)
            record = Record(Message(b""), Article(url=page.get("url")), Crawled(html=html))
            started = time.process_time()
            failed += stage.run([record], context)[0].outcome == "failed"
            seconds += time.process_time() - started
            size += len(html)
        if times:
            each = f"{size / len(pages) / 1000:.0f} KB and {seconds / len(pages) * 1000:.1f} ms"
            print(f"body × {times}: {each} a page, {failed:.0f} failed")


if __name__ == "__main__":
    main()
