"""Copies in a stream: python -m benchmarks.live_stories DATA_FOLDER [cost|delay [DATABASE]]

The cost is this process's CPU time, so it leaves out a PostgreSQL server's. A delay runs from a
copy's sending to its report's arrival at a consumer, beside that of the article itself.
"""

import json
import statistics
import sys
import tempfile
import threading
import time
from collections import defaultdict
from collections.abc import Sequence
from contextlib import closing
from pathlib import Path

from benchmarks.measuring import Row, read_rows
from benchmarks.stream import send_at_pace
from pipeline.runners.broker import LocalBroker
from pipeline.runners.flink.options import Flink
from pipeline.sources.kafka.connection import Kafka
from pipeline.stream.local import feed, results
from pipeline.stream.run import streaming
from pipeline.stream.stories.finder import CopyFinder
from pipeline.stream.stories.preparation import prepare_window
from pipeline.stream.stories.window import Window
from transforms.article import Article
from transforms.message import Message
from transforms.settings import Settings

BATCH = 20
ARTICLES = 3_000
STORY = 5_000
PART = 200
RATE = 2
PAIRS = 50
# Until then models load, and the JVM compiles.
WARM_UP_PAIRS = 150


def cost(rows: list[Row], window: Window) -> None:
    def milliseconds(articles: Sequence[Article]) -> float:
        started = time.process_time()
        for at in range(0, len(articles), BATCH):
            found = finder.find(articles[at : at + BATCH])
            assert not any(isinstance(one, str) for one in found), found
        return (time.process_time() - started) / len(articles) * 1000

    def article(number: int, text: str) -> Article:
        return Article(str(number), f"https://outlet{number}.example/a-1", article_body=text)

    prepare_window(str(window.database))
    with closing(CopyFinder(window)) as finder:
        crawl = [article(at, row["text"]) for at, row in enumerate(rows[:ARTICLES])]
        print(f"An article of a crawl: {milliseconds(crawl):.1f} ms")
        if (file := Path(str(window.database))).exists():
            print(f"It takes {file.stat().st_size / len(crawl) / 1000:.1f} kB")
        text = sorted((row["text"] for row in rows[ARTICLES:]), key=len)[
            (len(rows) - ARTICLES) // 2
        ]
        story = [article(ARTICLES + at, f"{text}\n\nNumber {at}.") for at in range(STORY)]
        first, _, last = map(milliseconds, (story[:PART], story[PART:-PART], story[-PART:]))
        print(f"A copy, of {STORY:,}: {first:.1f} ms for the first {PART}, {last:.1f} for the last")


def delay(rows: list[Row], window: Window) -> None:
    records = [
        {"url": f"https://{outlet}.example/a-{number}", "title": row["title"], "text": row["text"]}
        for number, row in enumerate(rows[: WARM_UP_PAIRS + PAIRS])
        for outlet in ("wire", "paper")
    ]
    warm_up, timed = records[: 2 * WARM_UP_PAIRS], records[2 * WARM_UP_PAIRS :]
    sent: dict[str, float] = {}
    arrived: dict[str, dict[str, float]] = defaultdict(dict)

    def receive(count: int) -> None:
        while (result := next(arriving)) or count > 0:
            if result:
                count -= result.outcome != "reports"
                arrived[result.outcome].setdefault(result.row["identifier"], time.monotonic())

    with LocalBroker() as broker:
        kafka = Kafka(broker=broker.address, stories_topic="stories")
        with (
            streaming(Settings(), (), kafka, "plain", Flink(), None, window) as job,
            closing(results(kafka, job.check)) as arriving,
        ):
            receive(feed(kafka, (Message(json.dumps(one).encode()) for one in warm_up)))
            threading.Thread(target=send_at_pace, args=(kafka, timed, RATE, sent)).start()
            receive(len(timed))
    for kind in ("articles", "reports"):
        delays = [at - sent[name] for name, at in arrived[kind].items() if name in sent]
        median = statistics.median(delays)
        print(f"{len(delays)} {kind}: median delay {median:.2f} s, longest {max(delays):.2f} s")


if __name__ == "__main__":
    crawled = [
        row["input"] for row in read_rows(Path(sys.argv[1], "corpus/crawl-allsides.jsonl.gz"))
    ]
    for name in sys.argv[2:3] or ("cost", "delay"):
        with tempfile.TemporaryDirectory() as folder:
            database = sys.argv[3] if sys.argv[3:] else f"{folder}/window.sqlite"
            {"cost": cost, "delay": delay}[name](crawled, Window(database))
