"""What is checked, and created, on the broker before any JVM starts."""

import logging
import socket
import time
from concurrent.futures import ThreadPoolExecutor
from typing import Any, NamedTuple

from confluent_kafka import KafkaError, KafkaException
from confluent_kafka.admin import (  # type: ignore[attr-defined]
    AdminClient,
    ConfigResource,
    NewTopic,
    ResourceType,
)

from pipeline.sources.kafka.connection import ANSWER_SECONDS, Kafka, broker_errors, client_config
from pipeline.sources.kafka.properties import JavaOnlyError
from side_inputs.platform.errors import CannotRunError

_CONNECT_SECONDS = 4
# A login is tried in turns of this length, so that a refusal is reported at once.
_TURN_SECONDS = (1, 2, 4)
_KAFKA_DEFAULT_MESSAGE_BYTES = 2**20
# A broker drops the connection on a request over 100 MB, whatever its topics allow.
_LARGEST_MESSAGE_BYTES = 64 * 2**20
_REFUSALS = (KafkaError._AUTHENTICATION, KafkaError._SSL)
_POLL_SECONDS = 0.1

log = logging.getLogger("newsprep")


class Topics(NamedTuple):
    """The input topic's partitions, if known, and the largest message that each topic takes."""

    partitions: int | None
    message_bytes: dict[str, int]


def prepare_topics(kafka: Kafka, partitions: int) -> Topics:
    """Log in, and create the topics that are missing with so many partitions.

    Raise CannotRunError within seconds if the broker is out of reach or refuses.
    """
    errors: list[KafkaError] = []
    try:
        config: dict[str, Any] = client_config(kafka) | {"error_cb": errors.append}
    except JavaOnlyError as error:
        _connect(kafka)
        log.info("The topics are not checked or created, as %s.", error)
        return Topics(None, {topic: _size_limit(kafka, None) for topic in kafka.topics[1:]})
    _connect(kafka)
    with broker_errors(kafka):
        admin = AdminClient(config)
        existing = _log_in(admin, kafka, errors)
        _create(admin, [name for name in kafka.topics if name not in existing], partitions)
        limits = {name: _size_limit(kafka, _topic_limit(admin, name)) for name in kafka.topics[1:]}
        _warn_of_members(admin, kafka.group)
        return Topics(_count_partitions(admin, kafka.input_topic), limits)


def _connect(kafka: Kafka) -> None:
    def refusal(address: str) -> str | None:
        host, _, port = address.rpartition(":")
        try:
            socket.create_connection((host.strip("[]"), int(port)), _CONNECT_SECONDS).close()
        except (OSError, ValueError) as error:
            return str(getattr(error, "strerror", None) or error)
        return None

    with ThreadPoolExecutor() as pool:
        refusals = list(pool.map(refusal, str(kafka.broker).split(",")))
    if all(refusals):
        raise CannotRunError(
            f"cannot reach the Kafka broker at {kafka.broker}: {refusals[0]}. "
            "Check --broker, or KAFKA_SERVER and KAFKA_PORT"
        )


def _log_in(admin: AdminClient, kafka: Kafka, errors: list[KafkaError]) -> dict[str, Any]:
    """Return the topics that this login can see."""
    for seconds in _TURN_SECONDS:
        try:
            return admin.list_topics(timeout=seconds).topics
        except KafkaException:
            admin.poll(0)
        if any(error.code() in _REFUSALS for error in errors):
            break
    telling = [error for error in errors if error.code() != KafkaError._ALL_BROKERS_DOWN]
    telling.sort(key=lambda error: error.code() not in _REFUSALS)
    cause = telling[0].str().split(": ", 1)[-1].split(" (after ")[0] if telling else "no answer"
    raise CannotRunError(
        f"cannot log in to the Kafka broker at {kafka.broker}: {kafka.redact(cause).rstrip('.')}. "
        "Check the port, security.protocol and the other Kafka properties"
    )


def _create(admin: AdminClient, names: list[str], partitions: int) -> None:
    wanted = [NewTopic(name, partitions) for name in dict.fromkeys(names)]
    asked = admin.create_topics(wanted, request_timeout=ANSWER_SECONDS) if wanted else {}
    for name, answer in asked.items():
        try:
            answer.result()
        except KafkaException as refusal:
            error = refusal.args[0]
            if error.code() == KafkaError._TIMED_OUT:
                raise
            if error.code() != KafkaError.TOPIC_ALREADY_EXISTS:
                raise CannotRunError(
                    f"the topic {name} is missing or hidden, and cannot be created: "
                    f"{error.str().rstrip('.')}. Have it created, or name another"
                ) from refusal
        _count_partitions(admin, name)


def _count_partitions(admin: AdminClient, name: str) -> int:
    """A new topic takes a moment to reach every broker."""
    deadline = time.monotonic() + ANSWER_SECONDS
    while (topic := admin.list_topics(name, timeout=ANSWER_SECONDS).topics[name]).error:
        if time.monotonic() > deadline:
            raise CannotRunError(f"the topic {name} cannot be used: {topic.error.str()}")
        time.sleep(_POLL_SECONDS)
    return len(topic.partitions)


def _topic_limit(admin: AdminClient, name: str) -> int | None:
    """Return None where this login may write to the topic but not read its settings."""
    resource = ConfigResource(ResourceType.TOPIC, name)
    try:
        config = admin.describe_configs([resource], request_timeout=ANSWER_SECONDS)[
            resource
        ].result()
    except KafkaException as error:
        if error.args[0].code() == KafkaError._TIMED_OUT:
            raise
        return None
    return int(config["max.message.bytes"].value) if "max.message.bytes" in config else None


def _size_limit(kafka: Kafka, topic_limit: int | None) -> int:
    given = {}
    for name in ("max.request.size", "buffer.memory"):
        if (value := kafka.properties.get(name)) is not None:
            if not value.isdecimal():
                raise CannotRunError(f"the Kafka property {name} must be a number of bytes")
            given[name] = int(value)
    limit = topic_limit or given.get("max.request.size", _KAFKA_DEFAULT_MESSAGE_BYTES)
    return min(limit, _LARGEST_MESSAGE_BYTES, *given.values())


def _warn_of_members(admin: AdminClient, group: str) -> None:
    """Flink reads without joining the group, and Kafka refuses its commits while others are in."""
    try:
        found = admin.describe_consumer_groups([group], request_timeout=ANSWER_SECONDS)
        members = found[group].result().members
    except KafkaException as error:
        if error.args[0].code() == KafkaError.GROUP_AUTHORIZATION_FAILED:
            raise CannotRunError(
                f"this login may not use the consumer group {group}: name another with --group"
            ) from error
        return
    if members:
        log.warning(
            "Another consumer is in the group %s: no offset is saved until it stops.", group
        )
