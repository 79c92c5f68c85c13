import json

import pytest
from msgspec.structs import replace

from tests.samples import raw_record, through
from transforms.decode.envelopes import records_in
from transforms.message import Message, Place
from transforms.record import Discard, Failure

ONE, TWO = raw_record(identifier="1"), raw_record(identifier="2")


def listed(value):
    found = records_in(Message(json.dumps(value).encode(), Place("in.json", line=4)))
    return [(one.place.line, one.place.within, through(one).article.identifier) for one in found]


@pytest.mark.parametrize(
    ("value", "path"),
    [
        ({"status": "ok", "totalResults": 2, "articles": [ONE, TWO]}, "articles"),
        ({"title": "Gazette", "url": "https://gazette.example/", "items": [ONE, TWO]}, "items"),
        ({"status": 200, "data": [ONE, TWO]}, "data"),
        ({"code": 200, "data": {"page": 1, "list": [ONE, TWO]}}, "data.list"),
        ({"meldungen": [ONE, TWO], "sources": [{"name": "Gazette", "url": "a.ie"}]}, "meldungen"),
        ({"took": 3, "hits": {"hits": [{"_source": ONE}, {"_source": TWO}]}}, "hits.hits"),
        ([ONE, TWO], ""),
    ],
)
def test_listed_records_are_read_each_with_its_place(value, path):
    assert listed(value) == [(4, f"{path}[0]", "1"), (4, f"{path}[1]", "2")]


def test_what_is_no_record_in_such_a_list_fails_by_itself():
    messages = records_in(Message(json.dumps({"articles": [None, ONE, {"title": 7}]}).encode()))

    assert [through(one).outcome for one in messages] == ["failed", "articles", "failed"]


@pytest.mark.parametrize(
    "value",
    [
        {"status": "success", "data": ONE},
        {"status": "published", "data": ONE},
        {"success": True, "article": ONE},
        ONE | {"status": "published", "data": {"views": 3}},
        ONE | {"status": 500, "data": {"title": "A chart"}},
        ONE | {"comments": [{"text": "At last", "url": "https://a.example/c/1"}], "items": []},
        ONE | {"items": [{"title": "Fares rise", "url": "https://a.example/fares"}]},
    ],
)
def test_one_record_is_read_whatever_is_around_it_or_in_it(value):
    assert listed(value) == [(4, None, "1")]
    assert through(value).verdict is None
    assert replace(through(value).article, extra={}) == through(ONE).article


@pytest.mark.parametrize(
    ("value", "detail"),
    [
        ({"status": "error", "message": "Key invalid"}, "status error: Key invalid"),
        (
            {"status": "failed", "url": "https://a.example/1", "data": {}},
            "status failed: no message",
        ),
        ({"status": 404, "title": "Not Found", "data": None}, "status 404: no message"),
        ({"status": 503, "data": ONE}, "status 503: no message"),
    ],
)
def test_an_error_report_is_still_one(value, detail):
    assert through(value).verdict == Discard("crawler_error", detail)


def test_an_empty_list_is_discarded():
    verdict = Discard("empty", "field 'articles' lists no records")
    assert through({"status": "ok", "articles": []}).verdict == verdict


@pytest.mark.parametrize(
    ("value", "cause"),
    [
        (
            {"articles": [ONE], "related": [TWO]},
            "fields 'articles' and 'related' each hold records",
        ),
        (ONE | {"items": [TWO]}, "it may be one itself, and field 'items' has more"),
        (ONE | {"data": TWO}, "it may be one itself, and field 'data' has more"),
        ({"title": "Gazette", "more": [TWO]}, "it may be one itself, and field 'more' has more"),
        ({"code": 0, "data": ONE}, "field 'code' is 0, but 'data' has records"),
        ({"status": "error", "items": [ONE]}, "field 'status' is error, but 'items' has records"),
    ],
)
def test_an_ambiguous_message_fails_and_names_the_key(value, cause):
    [message] = records_in(Message(json.dumps(value).encode()))

    assert through(message).verdict == Failure("decode", f"ambiguous record: {cause}")


def test_a_list_fails_where_only_one_record_can_be_returned():
    cause = "field 'articles' lists records, where one record is wanted"
    assert through({"articles": [ONE, TWO]}).verdict == Failure("decode", cause)
