import json
from urllib.parse import urlencode

import pytest

from tests.mock_server import MockServer, redirect, reply, reset
from tests.samples import BODY, json_lines, raw_record

HEADLINE = "Fähre fährt wieder"
PAGE = f"<!doctype html><title>{HEADLINE}</title><article><h1>{HEADLINE}</h1><p>{BODY}</p>"
REPORT = {"status": 500, "message": "Timed out", "data": {"identifier": "lost"}}


def only_article(reply):
    assert reply.status == 200, reply
    [result] = reply.body["results"]
    return result["article"]


def test_a_list_is_answered_in_order_with_articles_and_discards(service):
    records = [raw_record(identifier=str(number)) for number in range(70)]
    discard = {
        "identifier": "lost",
        "url": None,
        "reason": "crawler_error",
        "detail": "status 500: Timed out",
        "place": {"item": 71},
    }
    alone = [service.post("/v1/articles", record).body for record in records]
    assert service.post("/v1/articles", [*records, REPORT]) == (200, [*alone, discard])


def test_a_list_in_an_envelope_is_answered_as_a_bare_one(service):
    records = [raw_record(identifier=name) for name in "ab"]
    wrapped = {"status": "ok", "articles": records}

    assert service.post("/v1/articles", wrapped) == service.post("/v1/articles", records)
    assert len(service.post("/v1/explain", wrapped).body["results"]) == 2


def test_a_users_own_fields_come_back(service):
    own = {"id": "007", "desk": {"floor": 2}}

    assert service.post("/v1/articles", raw_record(**own)).body["extra"] == own


def test_an_empty_list_is_answered_with_one(service):
    assert service.post("/v1/articles", []) == (200, [])


def test_a_list_with_a_bad_record_is_refused_without_losing_the_others(service):
    cause = "field 'url' must be text, not a number"
    failure = {"identifier": None, "url": None, "stage": "decode", "cause": cause}
    good = service.post("/v1/articles", raw_record()).body

    assert service.post("/v1/articles", [raw_record(), raw_record(url=1)]) == (
        422,
        {
            "status": 422,
            "message": cause,
            "stage": "decode",
            "field": "url",
            "item": 2,
            "results": [good, failure | {"place": {"item": 2}}],
        },
    )


def test_a_list_of_more_than_a_thousand_is_413(service):
    assert service.post("/v1/articles", [{"text": ""}] * 1001).status == 413


def test_an_explanation_holds_the_same_article_and_the_images_that_were_dropped(service):
    record = raw_record(images=["https://cdn.example/logo-32x32.png"])
    [result] = service.post("/v1/explain", record).body["results"]
    images = [(note["value"], note["won"]) for note in result["notes"] if note["field"] == "images"]

    assert result["article"] == service.post("/v1/articles", record).body
    assert images == [("https://cdn.example/logo-32x32.png", False)]


@pytest.mark.parametrize(
    ("text", "headline", "body"),
    [
        (f"[Video] Ferry returns\r\n\r\n{BODY}", "[Video] Ferry returns", BODY),
        (f"<b>Ferry</b> returns\n{BODY}", "Ferry returns", BODY),
        (f"{{Updated}} Ferry returns\n{BODY}", "{Updated} Ferry returns", BODY),
        (BODY, None, BODY),
    ],
)
@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
def test_a_first_line_that_is_no_sentence_is_a_texts_headline(
    service, text, headline, body, encoding
):
    article = only_article(service.post("/v1/explain", text.encode(encoding)))
    assert (article["headline"], article["articleBody"]) == (headline, body)


@pytest.mark.parametrize("own", [{}, {"link": "https://skerry.ie/a"}])
def test_a_typed_address_is_that_of_one_record_and_never_of_several(service, own):
    record, path = {"title": "Ferry returns", "text": BODY} | own, "/v1/explain?url=lemonde.fr/a"

    assert only_article(service.post(path, {"data": record}))["url"] == "https://lemonde.fr/a"
    several = service.post(path, [record, record]).body["results"]
    assert [one["article"]["url"] for one in several] == [own.get("link")] * 2


def test_broken_json_is_told_its_line(service):
    reply = service.post("/v1/explain", b'{\n  "title": "Ferry"\n  "text": "It sails."\n}')

    assert reply.body["message"].endswith("delimiter at line 3, column 3 of the record")


def test_a_pasted_page_is_read_as_sent_whatever_encoding_it_declares(service):
    page = PAGE.replace("<title>", '<meta charset="koi8-r"><title>').encode()
    path = f"/v1/explain?{urlencode({'url': 'https://www.talbote.at/a'})}"
    article = only_article(service.post(path, page, {"Content-Type": "text/plain;charset=UTF-8"}))
    assert (article["headline"], article["sourceDomain"]) == (HEADLINE, "www.talbote.at")


@pytest.mark.parametrize("layout", [json_lines, lambda records: json.dumps(records, indent=2)])
def test_only_the_first_hundred_records_of_a_file_are_explained(service, layout):
    records = [raw_record(identifier=str(number)) for number in range(101)]
    status, body = service.post("/v1/explain", layout(records).encode())
    identifiers = [result["article"]["identifier"] for result in body["results"]]
    assert (status, identifiers, body["more"]) == (200, list(map(str, range(100))), True)


@pytest.mark.parametrize("body", [b"", b" \n", b"[]", b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR"])
def test_nothing_or_an_unknown_kind_of_file_is_422(service, body):
    assert service.post("/v1/explain", body).status == 422


def test_a_url_is_fetched_through_its_redirects_in_its_own_encoding(service):
    page = reply(PAGE.encode("cp1252"), headers={"Content-Type": "text/html; charset=cp1252"})
    with MockServer({"/short": redirect("/ferry"), "/ferry": page}) as site:
        article = only_article(service.post("/v1/explain-url", {"url": site.url("/short")}))
    assert (article["headline"], article["url"]) == (HEADLINE, site.url("/ferry"))


def test_a_url_that_answers_404_is_discarded_as_an_error_page(service):
    with MockServer() as site:
        [result] = service.post("/v1/explain-url", {"url": site.url("/gone")}).body["results"]
    assert (result["outcome"], result["verdict"]["reason"]) == ("discarded", "error_page")


@pytest.mark.parametrize(
    ("route", "status"),
    [
        (reset, 422),
        (redirect("/"), 422),
        (reply(b"GIF89a\1\0\1\0"), 422),
        (reply(headers={"Content-Length": 10**10}), 413),
    ],
    ids=["reset", "loop", "image", "huge"],
)
def test_a_url_that_gives_no_page_is_refused_by_its_field(service, route, status):
    with MockServer({"/": route}) as site:
        refusal = service.post("/v1/explain-url", {"url": site.url("/")})
    assert (refusal.status, refusal.body["field"]) == (status, "url")


@pytest.mark.parametrize("sent", [{}, [], {"url": 5}, {"url": ""}, {"url": "mailto:a"}])
def test_what_is_not_a_web_address_is_422(service, sent):
    status, body = service.post("/v1/explain-url", sent)
    assert (status, body["field"]) == (422, "url")


def test_a_private_address_is_not_fetched_unless_it_is_allowed(locked):
    with MockServer({"/": reply(PAGE)}) as site:
        status, body = locked.post("/v1/explain-url", {"url": site.url("/")})
    assert (status, "--allow-host" in body["message"], site.requests) == (422, True, [])


def test_the_url_of_a_record_or_a_paste_is_never_fetched(service):
    with MockServer({"*": reply(PAGE)}) as site:
        service.post("/v1/explain", {"url": site.url("/a"), "images": [site.url("/b.jpg")]})
        service.post(f"/v1/explain?{urlencode({'url': site.url('/c')})}", BODY.encode())
    assert site.requests == []
