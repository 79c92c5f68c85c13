"""Bad input, on every route that takes a record."""

import json
import socket

import pytest

from tests.pipeline.service.running import PATIENCE, SMALL_LIMIT, reply_on
from tests.samples import raw_record

ROUTES = ["/v1/articles"] + [
    prefix + route
    for prefix in ("/api/preprocessing", "/preprocessing")
    for route in ("/online/preprocess_article", "/manual_annotation/preprocess_annotation")
]
MALFORMED = {
    "empty": b"",
    "cut short": b'{"title": "Fer',
    "two values": b'{"title": "a"} {"title": "b"}',
    "not UTF-8": b'{"title": "caf\xe9", "text": "x"}',
    "nested without end": b"[" * 100_000,
    "a number without end": b'{"title": "a", "text": "b", "n": [NaN, ' + b"9" * 5000 + b"]}",
    "a form": b"title=Ferry&text=Sails",
}
WRONG_FIELDS = {
    "url": 5,
    "text": {"a": 1},
    "authors": [1],
    "images": True,
    "date_published": [2024],
    "publish_date_estimated": "perhaps",
    "pdf": "not base64!",
    "calculatedRating": "high",
}


def on_every_route(service, body, *details):
    replies = [service.post(route, body) for route in ROUTES]
    return {(status, body["status"], *map(body.get, details)) for status, body in replies}


@pytest.mark.parametrize("body", MALFORMED.values(), ids=MALFORMED)
def test_malformed_json_is_400(service, body):
    assert on_every_route(service, body) == {(400, 400)}


@pytest.mark.parametrize("field", WRONG_FIELDS)
def test_a_wrong_field_is_422_with_its_name(service, field):
    record = raw_record(**{field: WRONG_FIELDS[field]})
    assert on_every_route(service, record, "field") == {(422, 422, field)}


@pytest.mark.parametrize("value", [None, 7, "text", {}, {"colour": "red"}, [[]]])
def test_json_that_is_no_record_is_422(service, value):
    assert on_every_route(service, value) == {(422, 422)}


def test_an_envelope_without_a_record_names_its_data(service):
    assert on_every_route(service, {"status": 200, "data": 1}, "field") == {(422, 422, "data")}


def test_a_pdf_that_cannot_be_read_is_422_with_its_field(service):
    status, body = service.post("/v1/articles", {"pdf": "JVBERi0xLjQgYnJva2Vu"})
    assert (status, body["field"]) == (422, "pdf")


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_json_saved_by_windows_is_ordinary(service, encoding):
    for route, sent in [*((one, raw_record()) for one in ROUTES), (ROUTES[0], [raw_record()])]:
        assert service.post(route, json.dumps(sent).encode(encoding)) == service.post(route, sent)


def test_a_lone_surrogate_is_mended_and_never_a_500(service):
    record = raw_record(identifier=None, title="Ferry \ud83d returns", url="https://a.es/\udc00")
    assert {service.post(route, record).status for route in ROUTES} == {200}


def test_a_body_at_the_limit_is_read_and_one_byte_more_is_413(locked):
    body = json.dumps(raw_record(identifier=None, title="Fähre " * 99), ensure_ascii=False).encode()
    assert {locked.post(route, body.ljust(SMALL_LIMIT)).status for route in ROUTES} == {200}
    assert on_every_route(locked, body.ljust(SMALL_LIMIT + 1)) == {(413, 413)}


def test_an_annotation_within_the_limit_is_not_pushed_over_it_by_its_script(locked):
    text = "Το πλοίο επιστρέφει στο νησί τη Δευτέρα. " * 240
    body = json.dumps({"title": "Πλοίο", "text": text}, ensure_ascii=False).encode()
    assert locked.post(ROUTES[-1], body).status == 200


@pytest.mark.parametrize(
    ("header", "value", "start"),
    [
        ("Content-Length", 10**12, b""),
        ("Transfer-Encoding", "chunked", (b"1000\r\n" + b" " * 0x1000 + b"\r\n") * 5),
    ],
    ids=["declared", "chunked"],
)
def test_a_large_body_is_refused_before_it_has_ended(locked, header, value, start):
    with locked.connection() as connection:
        connection.putrequest("POST", "/v1/articles")
        for name, text in (locked.headers | {header: value}).items():
            connection.putheader(name, text)
        connection.endheaders(start)
        assert reply_on(connection).status == 413


def test_a_client_that_hangs_up_halfway_leaves_no_traceback(service):
    with socket.create_connection(("127.0.0.1", service.port), PATIENCE) as client:
        client.sendall(b"POST /v1/articles HTTP/1.1\r\nHost: localhost\r\n")
        client.sendall(b"Content-Length: 99\r\n\r\n{")
    assert service.post("/v1/articles", raw_record()).status == 200
    assert "Traceback" not in service.log


@pytest.mark.parametrize(("has_key", "status"), [(True, 413), (False, 401)])
def test_a_client_that_sends_all_before_it_reads_gets_the_refusal_not_a_reset(
    locked, has_key, status
):
    headers = (locked.headers if has_key else {}) | {"Connection": "close"}  # as urllib sends
    assert locked.post("/v1/articles", bytes(40 * 2**20), headers).status == status


def test_a_stored_failure_is_replayed_even_if_its_file_name_was_not_utf8(service):
    stored = {"stage": "decode", "cause": "?", "place": {"file": "caf\udce9"}}
    status, body = service.post("/v1/articles", stored | {"payload": '{"status": 500}'})
    assert (status, body["reason"], body["place"]) == (200, "crawler_error", {"file": "caf\ufffd"})
