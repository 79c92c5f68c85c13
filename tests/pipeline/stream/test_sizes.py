import json

import pytest

from pipeline.stream.sizes import encode, encode_failure, encode_within
from transforms.article import Article
from transforms.message import Message, Place
from transforms.record import Failure, Record

PLACE = Place(topic="raw", partition=0, offset=4)
ROW = {
    "identifier": "ferry-1",
    "url": None,
    "stage": "dates",
    "cause": "no luck",
    "place": {"topic": "raw", "partition": 0, "offset": 4},
    "payload": "{}",
}


def record(payload=b"{}", place=PLACE, **article):
    return Record(Message(payload, place), Article(**{"identifier": "ferry-1"} | article))


def written(failed, limit):
    encoded = encode_failure(failed, limit)
    assert encoded.size <= limit
    return encoded.key, json.loads(encoded.value)


@pytest.mark.parametrize("one", [record(headline="Ferry"), record().discarded("login")])
def test_the_limit_is_exact(one):
    encoded = encode(one)
    size = encoded.size
    assert encode_within(one, "plain", "out", size) == (b"ferry-1", encoded.value)
    assert encode_within(one, "plain", "out", size - 1).verdict == Failure(
        "write", f"too large for the topic out: {size} bytes, over its {size - 1}"
    )


def test_an_article_that_is_not_json_fails_and_its_failure_can_be_written():
    failed = encode_within(record(keywords=(object(),)), "plain", "out", 10_000)
    _, row = written(failed, 10_000)
    assert (row["stage"], row["cause"].split(":")[0]) == ("write", "cannot be written as JSON")


def test_a_failure_keeps_its_payload_only_while_that_fits():
    small, large = (record(one).failed("dates", "no luck") for one in (b"{}", b"x" * 1000))
    assert written(small, 1000) == (b"ferry-1", ROW)
    assert written(large, 1000) == (b"ferry-1", ROW | {"payload": None})


@pytest.mark.parametrize("identifier", ["x" * 1000, "\ud800"])
def test_a_failure_whose_identifier_cannot_be_written_keeps_its_place(identifier):
    failed = record(identifier=identifier).failed("dates", "no luck")
    bare = ROW | {"identifier": None, "payload": None}
    assert written(failed, 1000) == (b"raw, partition 0, offset 4", bare)


def test_a_failure_fits_whatever_its_cause_and_its_place():
    _, row = written(record(place=Place(file="f" * 5000)).failed("dates", "é" * 1000), 1000)
    assert (row["cause"], row["place"]) == ("é" * 60, {"file": "f" * 60})
