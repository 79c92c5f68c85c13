"""Where the stream reads and writes, and the questions that Python asks the broker itself."""

import contextlib
import logging
from collections.abc import Iterator
from typing import Any

import msgspec
from confluent_kafka import Consumer, KafkaError, KafkaException, TopicCollection, TopicPartition
from confluent_kafka.admin import AdminClient

from pipeline.sources.kafka.properties import JavaOnlyError, librdkafka_properties, redacted
from side_inputs.platform.errors import CannotRunError
from transforms.message import Message, Place

# A broker that is up answers in milliseconds, but a new one first elects a group coordinator.
ANSWER_SECONDS = 15.0

# librdkafka writes to stderr unless it is given a logger. Its errors reach us as values.
_CLIENT_LOG = logging.getLogger("librdkafka")
_CLIENT_LOG.addHandler(logging.NullHandler())


class Kafka(msgspec.Struct, frozen=True, kw_only=True):
    """A broker, the four topics and the consumer group. The defaults are FANDANGO's topics.

    ``broker`` is HOST:PORT, or several parted by commas, and None when none was named.
    ``properties`` have the names of Java's client. A stream that reports copies has a fifth topic.
    """

    broker: str | None = None
    input_topic: str = "input_raw"
    output_topic: str = "input_preprocessed"
    discarded_topic: str = "input_preprocessed_discarded"
    failed_topic: str = "input_preprocessed_failed"
    stories_topic: str | None = None
    group: str = "newsprep"
    properties: dict[str, str] = {}

    def __repr__(self) -> str:
        shown = msgspec.structs.asdict(self) | {"properties": sorted(self.properties)}
        return f"Kafka({', '.join(f'{name}={value!r}' for name, value in shown.items())})"

    @property
    def topics(self) -> tuple[str, ...]:
        """The input topic, and then those that are written to."""
        four = self.input_topic, self.output_topic, self.discarded_topic, self.failed_topic
        return (*four, self.stories_topic) if self.stories_topic else four

    def redact(self, text: str) -> str:
        """Return the text without any secret of this connection."""
        return redacted(text, self.properties)


def client_config(kafka: Kafka) -> dict[str, Any]:
    """Return the configuration with which a confluent-kafka client reaches the broker."""
    if kafka.broker is None:
        raise CannotRunError("no Kafka broker is named: give --broker HOST:PORT")
    return {
        "bootstrap.servers": kafka.broker,
        "client.id": kafka.properties.get("client.id", "newsprep"),
        "logger": _CLIENT_LOG,
        **librdkafka_properties(kafka.properties),
    }


@contextlib.contextmanager
def open_consumer(kafka: Kafka) -> Iterator[Consumer]:
    """Yield a consumer that never joins the group or commits. Errors become CannotRunError."""
    config = client_config(kafka) | {
        "group.id": kafka.group,
        "enable.auto.commit": False,
        "auto.offset.reset": "error",
        "fetch.wait.max.ms": 100,
    }
    with broker_errors(kafka), contextlib.closing(Consumer(config)) as consumer:
        yield consumer


@contextlib.contextmanager
def broker_errors(kafka: Kafka) -> Iterator[None]:
    """Turn a client's errors into a CannotRunError that names the broker and the cause."""
    try:
        yield
    except KafkaException as error:
        cause = kafka.redact(error.args[0].str())
        raise CannotRunError(f"the Kafka broker at {kafka.broker}: {cause}") from error


def partitions_of(consumer: Consumer, topic: str, seconds: float) -> list[TopicPartition]:
    """Return a topic's partitions, and none if it does not exist."""
    found = consumer.list_topics(topic, timeout=seconds).topics[topic]
    if found.error and found.error.code() != KafkaError.UNKNOWN_TOPIC_OR_PART:
        raise KafkaException(found.error)
    return [TopicPartition(topic, number) for number in sorted(found.partitions)]


def topic_id(kafka: Kafka, topic: str) -> str:
    """Return what tells a topic from one of its name elsewhere, however the broker is addressed.

    That is the address after all, if the broker is older than Kafka 2.8 or only Java can log in.
    """
    by_address = f"{topic} at {sorted(str(kafka.broker).split(','))}"
    try:
        config = client_config(kafka)
    except JavaOnlyError:
        return by_address
    with broker_errors(kafka):
        admin = AdminClient(config)
        asked = admin.describe_topics(TopicCollection([topic]), request_timeout=ANSWER_SECONDS)
        found = asked[topic].result().topic_id
    halves = found.get_most_significant_bits(), found.get_least_significant_bits()
    return str(halves) if any(halves) else by_address


def consumer_lag(kafka: Kafka, seconds: float = ANSWER_SECONDS) -> int:
    """Return how many messages of the input topic lie past the group's committed offsets.

    Raise CannotRunError if the broker takes longer than ``seconds`` over an answer.
    """
    with open_consumer(kafka) as consumer:
        partitions = partitions_of(consumer, kafka.input_topic, seconds)
        lag = 0
        for committed in consumer.committed(partitions, timeout=seconds) if partitions else ():
            first, end = consumer.get_watermark_offsets(committed, timeout=seconds)
            lag += max(0, end - max(first, committed.offset))
        return lag


def fetch_message(kafka: Kafka, place: Place) -> Message:
    """Return the message at a topic, partition and offset, with a fault if it is no longer there.

    Raise CannotRunError if the broker does not answer.
    """
    gone = Message(None, place, fault=f"{place} is no longer on the broker")
    if place.topic is None or place.partition is None or place.offset is None:
        return gone
    with open_consumer(kafka) as consumer:
        partitions = partitions_of(consumer, place.topic, ANSWER_SECONDS)
        if not 0 <= place.partition < len(partitions):
            return gone
        first, end = consumer.get_watermark_offsets(partitions[place.partition], ANSWER_SECONDS)
        if not first <= place.offset < end:
            return gone
        consumer.assign([TopicPartition(place.topic, place.partition, place.offset)])
        found = consumer.poll(ANSWER_SECONDS)
        if found is None:
            raise KafkaException(KafkaError(KafkaError._TIMED_OUT))
        if found.error():
            raise KafkaException(found.error())
        # In a compacted topic, the next message that is left answers for one that has gone.
        return Message(found.value(), place) if found.offset() == place.offset else gone
