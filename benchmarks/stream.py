"""Kafka to Kafka beside a batch, on pages: python -m benchmarks.stream DATA_FOLDER [PAGES]

Both have all cores, which the stream shares with its broker and with this script. Neither's rate
includes its start. Delays run from a page's sending to its result's arrival at a consumer.
"""

import json
import statistics
import sys
import tempfile
import threading
import time
from collections.abc import Iterator
from contextlib import closing
from pathlib import Path

import psutil
from confluent_kafka import Producer

from benchmarks.measuring import NEWSPREP, Row, cost_of, distinct_copies, read_rows, write_rows
from pipeline.runners.broker import MAX_MESSAGE_BYTES, LocalBroker
from pipeline.runners.flink.options import Flink
from pipeline.runners.machine import core_count
from pipeline.sources.inputs import messages_in
from pipeline.sources.kafka.connection import Kafka, client_config
from pipeline.sources.kafka.topics import prepare_topics
from pipeline.stream.local import Result, feed, results
from pipeline.stream.run import streaming
from transforms.settings import Settings

PAGES = 8_000
# Until then models load, and the JVM compiles.
WARM_UP_SHARE = 0.25
PACE_SHARE = 0.2
PACED_SECONDS = 60


def batch_rate(path: Path, pages: list[Row], count: int) -> float:
    few = write_rows(path.with_name("few.jsonl"), pages[: core_count()])
    start, whole = (
        cost_of(*NEWSPREP, "run", one, "-o", one.with_suffix(""), "--workers", core_count()).seconds
        for one in (few, path)
    )
    return count / (whole - start)


def arrivals(arriving: Iterator[Result | None], count: int) -> dict[str, float]:
    times: dict[str, float] = {}
    while len(times) < count:
        if result := next(arriving):
            times.setdefault(result.row["identifier"], time.monotonic())
    return times


def send_at_pace(kafka: Kafka, pages: list[Row], rate: float, sent: dict[str, float]) -> None:
    config = {"message.max.bytes": MAX_MESSAGE_BYTES, "sticky.partitioning.linger.ms": 0}
    producer, started = Producer(client_config(kafka) | config), time.monotonic()
    for number, page in enumerate(pages):
        value = json.dumps(page | {"identifier": f"paced-{number}"}).encode()
        time.sleep(max(0, started + number / rate - time.monotonic()))
        sent[f"paced-{number}"] = time.monotonic()
        producer.produce(kafka.input_topic, value)
        producer.poll(0)
    producer.flush()


def main(data: Path, scratch: Path, count: int) -> None:
    pages = read_rows(data / "pages" / "pages.jsonl.gz")
    path = write_rows(scratch / "pages.jsonl", distinct_copies(pages, count))
    batch = batch_rate(path, pages, count)
    print(f"Batch on {core_count()} cores: {batch:.0f} pages a second")
    with LocalBroker() as broker:
        kafka = Kafka(broker=broker.address)
        prepare_topics(kafka, core_count())
        feed(kafka, messages_in([path]))
        with (
            streaming(Settings(), (), kafka, "plain", Flink()) as job,
            closing(results(kafka, job.check)) as arriving,
        ):
            times = sorted(arrivals(arriving, count).values())[int(count * WARM_UP_SHARE) :]
            rate = len(times) / (times[-1] - times[0])
            print(f"Stream: {rate:.0f} a second, {rate / batch:.2f} times the batch (target: 0.7)")
            family: list[psutil.Process] = job.server.process.family()
            sizes = sorted((one.memory_info().rss // 2**20 for one in family), reverse=True)
            print(f"Its largest processes take {sizes[: 1 + core_count()]} MB")

            pace, sent = rate * PACE_SHARE, {}
            paced = list(distinct_copies(pages, int(pace * PACED_SECONDS)))
            threading.Thread(target=send_at_pace, args=(kafka, paced, pace, sent)).start()
            delays = [at - sent[name] for name, at in arrivals(arriving, len(paced)).items()]
    median, p99 = statistics.median(delays), statistics.quantiles(delays, n=100)[98]
    print(f"At {pace:.0f} a second: median delay {median:.2f} s (target: under 1), p99 {p99:.2f} s")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        main(Path(sys.argv[1]), Path(folder), int(sys.argv[2]) if sys.argv[2:] else PAGES)
