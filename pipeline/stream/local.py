"""Feeds files to a local broker's input topic, and reads back what the job makes of them."""

import time
from collections.abc import Callable, Generator, Iterable
from typing import Any, Literal, NamedTuple

import msgspec
from confluent_kafka import OFFSET_BEGINNING, KafkaError, Producer, TopicPartition
from msgspec.structs import replace

from pipeline.output.rows import encode_row
from pipeline.runners.broker import MAX_MESSAGE_BYTES
from pipeline.sources.kafka.connection import (
    ANSWER_SECONDS,
    Kafka,
    client_config,
    open_consumer,
    partitions_of,
)
from side_inputs.platform.errors import CannotRunError
from transforms.message import Message
from transforms.record import Outcome, Record

_POLL_SECONDS = 0.2
_CHECK_SECONDS = 1.0
# Room for Kafka's own framing.
_MAX_VALUE_BYTES = MAX_MESSAGE_BYTES - 1024


class Result(NamedTuple):
    outcome: Outcome | Literal["reports"]
    row: dict[str, Any]


def kafka_value(message: Message) -> bytes:
    """Return a JSON record as it is, and anything else in the form of a stored failure.

    That form is the one in which a page's own bytes, its headers and its place survive the trip.
    """
    if message.fault:
        value = encode_row(Record(replace(message, payload=None)).failed("read", message.fault))
    elif message.capture or message.payload is None:
        value = encode_row(Record(message).failed("read", "not processed yet"))
    else:
        value = message.payload
    if len(value) > _MAX_VALUE_BYTES:
        fault = f"too large for the local broker: {len(value):,} bytes"
        return kafka_value(replace(message, fault=fault))
    return value


def feed(kafka: Kafka, messages: Iterable[Message]) -> int:
    """Write the messages to the input topic, evenly over its partitions. Return how many."""
    errors: list[KafkaError] = []

    def delivered(error: KafkaError | None, _: object) -> None:
        if error:
            errors.append(error)

    config = {"message.max.bytes": MAX_MESSAGE_BYTES, "sticky.partitioning.linger.ms": 0}
    config["queue.buffering.max.kbytes"] = 2 * MAX_MESSAGE_BYTES // 1024
    producer = Producer(client_config(kafka) | config)
    count = 0
    for message in messages:
        value = kafka_value(message)
        while True:
            try:
                producer.produce(kafka.input_topic, value, on_delivery=delivered)
                break
            except BufferError:
                producer.poll(_POLL_SECONDS)
        producer.poll(0)
        count += 1
    while producer.flush(_POLL_SECONDS):  # in short waits, between which a signal is heard
        pass
    if errors:
        raise CannotRunError(f"cannot write to the topic {kafka.input_topic}: {errors[0]}")
    return count


def results(kafka: Kafka, *checks: Callable[[], None]) -> Generator[Result | None]:
    """Yield all that reaches the job's topics, for ever, and None whenever there is a lull."""
    with open_consumer(kafka) as consumer:
        consumer.assign(
            [
                TopicPartition(topic, one.partition, OFFSET_BEGINNING)
                for topic in dict.fromkeys(kafka.topics[1:])
                for one in partitions_of(consumer, topic, ANSWER_SECONDS)
            ]
        )
        checked = time.monotonic()
        while True:
            found = consumer.poll(_POLL_SECONDS)
            yield None if found is None or found.error() else _result(found.value() or b"{}")
            if time.monotonic() - checked > _CHECK_SECONDS:
                for check in checks:
                    check()
                checked = time.monotonic()


def _result(value: bytes) -> Result:
    # Told by the row and not by the topic, since the three topics may be one and the same.
    row = msgspec.json.decode(value)
    if "relation" in row:
        return Result("reports", row)
    return Result(
        "failed" if "cause" in row else "discarded" if "reason" in row else "articles", row
    )
