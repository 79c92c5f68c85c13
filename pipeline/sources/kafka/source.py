"""Reads the input topic."""

from typing import Any

import apache_beam as beam
from apache_beam.io.kafka import ReadFromKafka
from msgspec.structs import replace

from pipeline.runners.flink.job_secrets import with_references
from pipeline.sources.kafka.connection import Kafka, fetch_message
from pipeline.sources.kafka.properties import secrets_of
from pipeline.sources.replay import records_at, replayed
from side_inputs.platform.errors import CannotRunError
from transforms.decode.envelopes import records_in
from transforms.decode.names import Mapped
from transforms.message import Message, Place


class ReadMessages(beam.PTransform):  # type: ignore[type-arg]
    """Gives a Message for each record in the input topic, from where the group last committed.

    An offset is committed only once a checkpoint covers it. A stored failure gives the message
    that failed, so a failures topic can be the input.
    """

    def __init__(self, kafka: Kafka, expansion_service: str, mapped: Mapped = ()) -> None:
        super().__init__()
        self._kafka = kafka
        self._mapped = mapped
        self._expansion_service = expansion_service

    def expand(self, begin: Any) -> Any:
        kafka = self._kafka
        defaults = {"auto.offset.reset": "earliest", "isolation.level": "read_committed"}
        fixed = {
            "bootstrap.servers": kafka.broker,
            "group.id": kafka.group,
            "enable.auto.commit": "false",
        }
        rows = begin | ReadFromKafka(
            defaults | with_references(kafka.properties, secrets_of(kafka.properties)) | fixed,
            [kafka.input_topic],
            commit_offset_in_finalize=True,
            with_metadata=True,
            expansion_service=self._expansion_service,
        )
        return rows | beam.FlatMap(_as_messages, kafka, self._mapped)


def _as_messages(row: Any, kafka: Kafka, mapped: Mapped) -> list[Message]:
    place = Place(topic=row.topic, partition=int(row.partition), offset=int(row.offset))
    return records_of(Message(row.value, place), kafka, mapped)


def records_of(message: Message, kafka: Kafka, mapped: Mapped = ()) -> list[Message]:
    """Return a message's records. A stored failure's come from the broker if need be."""
    original = replayed(message)
    if original is message or original.payload is not None or original.place.topic is None:
        return records_in(original, mapped)
    try:
        return records_at(original.place, replayed(fetch_message(kafka, original.place)), mapped)
    except CannotRunError as error:
        return [replace(original, fault=f"cannot read it again: {error}")]
