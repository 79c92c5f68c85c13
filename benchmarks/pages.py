"""Accuracy and speed on pages, beside the peers: python -m benchmarks.pages DATA_FOLDER [PEER...]

Needs the ``benchmarks`` extra. Each tool is warmed up on a tenth of the pages and timed on the
rest, and scored on all.
"""

import io
import re
import sys
import tempfile
import time
from collections import Counter
from collections.abc import Callable
from pathlib import Path

from warcio.statusandheaders import StatusAndHeaders
from warcio.warcwriter import WARCWriter

from benchmarks.gate import COLUMNS
from benchmarks.labelled_pages import SETS, labelled
from benchmarks.measuring import (
    Row,
    articles_in,
    page_scores,
    read_rows,
    run_graph,
    stage_times,
    start_measuring,
    write_rows,
)
from benchmarks.peers import PEERS

# The tools take turns, since a shared machine's speed drifts within minutes.
ROUNDS = 6


def show(name: str, scores: Row, milliseconds: float | None = None) -> None:
    cells = "".join(f"{scores[column] or 0:>12.3f}" for column in COLUMNS)
    print(f"{name:<22}{cells}{'' if milliseconds is None else f'{milliseconds:>12.1f}'}")


def run_peer(extract: Callable[[Row], Row], pages: list[Row]) -> tuple[list[Row], float]:
    started, articles = time.process_time(), []
    for page in pages:
        try:
            articles.append({"identifier": page["identifier"]} | extract(page))
        except Exception as error:  # noqa: BLE001 - a peer's crash scores as an empty article
            print(f"  {page['identifier']}: {type(error).__name__}", file=sys.stderr)
    return articles, time.process_time() - started


def compare(data: Path, scratch: Path, pairs: list[tuple[Row, Row]], peers: list[str]) -> None:
    scratch.mkdir()
    pages = [page for page, _ in pairs]
    labels = write_rows(scratch / "labels.jsonl", (label for _, label in pairs))
    warm_up, timed = pages[: len(pages) // 10], pages[len(pages) // 10 :]
    ours = scratch / "ours"
    run_graph(write_rows(scratch / "warm.jsonl", warm_up), ours / "warm")
    articles = {name: run_peer(PEERS[name], warm_up)[0] for name in peers}
    nothing = write_rows(scratch / "nothing.jsonl", [])
    spent: Counter[str] = Counter()
    for turn in range(ROUNDS):
        share = timed[turn::ROUNDS]
        set_up = run_graph(nothing, scratch / f"nothing-{turn}")
        spent["set-up"] += set_up / ROUNDS
        path = write_rows(scratch / "timed.jsonl", share)
        spent["newsprep"] += run_graph(path, ours / str(turn)) - set_up
        for name in peers:
            found, seconds = run_peer(PEERS[name], share)
            articles[name] += found
            spent[name] += seconds

    each = 1000 / len(timed)
    print(" " * 22 + "".join(f"{column:>12}" for column in (*COLUMNS, "CPU ms")))
    show("newsprep", page_scores(data, ours, labels), spent["newsprep"] * each)
    for name in peers:
        output = write_rows(scratch / f"{name}.jsonl", articles[name])
        show(name, page_scores(data, output, labels), spent[name] * each)
    print(f"Building a pipeline takes {spent['set-up']:.2f} s a run, whatever its size.")
    for name in peers:
        alone, whole = spent["newsprep"], spent["newsprep"] + spent["set-up"]
        print(
            f"{name}: {spent[name] / alone:.2f} times our CPU, {spent[name] / whole:.2f} with that"
        )
    print(f"newsprep by stage, ms a page: {stage_times(ours / str(ROUNDS - 1))}")


def compare_with_warc(scratch: Path, pages: list[Row]) -> None:
    """A WARC has no identifiers and always a crawl time, so the JSON is made to match."""
    crawls = [
        {"url": page["url"], "html": page["html"], "date_created": "2030-01-01T00:00:00Z"}
        for page in pages
    ]
    with (scratch / "pages.warc.gz").open("wb") as file:
        writer = WARCWriter(file, gzip=True)
        for crawl in crawls:
            http = StatusAndHeaders("200 OK", [("Content-Type", "text/html")], "HTTP/1.1")
            payload = io.BytesIO(crawl["html"].encode())
            extra = {
                "http_headers": http,
                "warc_headers_dict": {"WARC-Date": crawl["date_created"]},
            }
            writer.write_record(
                writer.create_warc_record(crawl["url"], "response", payload, **extra)
            )
    run_graph(scratch / "pages.warc.gz", scratch / "warc")
    run_graph(write_rows(scratch / "crawls.jsonl", crawls), scratch / "json")
    from_warc, from_json = articles_in(scratch / "warc"), articles_in(scratch / "json")
    equal = sum(article in from_json for article in from_warc)
    print(f"WARC: {len(from_warc)} articles, JSON: {len(from_json)}, equal: {equal}")


def show_growth(scratch: Path, pages: list[Row]) -> None:
    def enlarged(page: Row, times: int) -> Row:
        body = re.search(r"(?i)<body[^>]*>", page["html"])
        head, rest = page["html"][: body.end()], page["html"][body.end() :]
        return page | {"html": head + re.sub(r"(?i)</(body|html)>", "", rest) * times}

    sample = [page for page in pages[::8] if re.search(r"(?i)<body[^>]*>", page["html"])]
    costs = []
    for times in (1, 12):
        path = write_rows(scratch / f"{times}.jsonl", (enlarged(page, times) for page in sample))
        costs.append((path.stat().st_size, run_graph(path, scratch / f"times-{times}")))
    (size, seconds), (large_size, large_seconds) = costs
    print(f"Pages {large_size / size:.1f} times as large take {large_seconds / seconds:.1f} times")


if __name__ == "__main__":
    start_measuring()
    data_folder = Path(sys.argv[1])
    all_pages = read_rows(data_folder / "pages" / "pages.jsonl.gz")
    with tempfile.TemporaryDirectory() as folder:
        sets = {name: labelled(data_folder, name) for name in SETS}
        sets["set-aside"] = labelled(data_folder, SETS[1], set_aside=True)
        for title, rows in sets.items():
            print(f"{title}: {len(rows)} pages")
            compare(data_folder, Path(folder, title), rows, sys.argv[2:] or list(PEERS))
        compare_with_warc(Path(folder), all_pages)
        show_growth(Path(folder), all_pages)
