import hashlib

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.endings import assert_ends_well
from tests.samples import BODY, raw_record, through
from transforms.candidates import Crawled
from transforms.chain import preprocess
from transforms.message import Capture, Message
from transforms.record import Discard, Failure

URL = "https://skerry.ie/a"


def sha(text):
    return hashlib.sha256(text.encode()).hexdigest()


@pytest.mark.parametrize(
    "status", [{"status": 200}, {"code": 200}, {"status": "200"}, {"status": 200.0}, {}]
)
def test_an_envelope_gives_the_same_article_as_its_bare_record(status):
    wrapped = through(status | {"message": "Successful Operation", "data": raw_record()})

    assert wrapped.article == through(raw_record()).article


def test_a_crawlers_error_report_is_discarded():
    record = through({"status": 500, "message": "Timed out", "data": {"identifier": "x", "url": 4}})

    assert record.article.identifier == "x"
    assert record.verdict == Discard("crawler_error", "status 500: Timed out")


@pytest.mark.parametrize("nothing", ["n/a", "#N/A", "NaN"])
def test_a_spreadsheets_word_for_nothing_is_no_number_and_no_flag(nothing):
    fields = {"http_status": nothing, "publish_date_estimated": nothing}

    assert through({"text": BODY} | fields).crawled == Crawled()


def test_news_please_names_are_read():
    record = through(
        {
            "maintext": BODY,
            "text": None,
            "authors": "Ines Duarte",
            "date_download": "2020-01-03 10:00:00",
            "date_modify": "2020-01-02 10:00:00",
            "date_publish": "2020-01-01 10:00:00",
            "image_url": "https://a.example/1.jpg",
        }
    )

    assert record.article.article_body == BODY
    assert record.crawled == Crawled(
        bylines=("Ines Duarte",),
        date_created="2020-01-03 10:00:00",
        date_modified="2020-01-02 10:00:00",
        date_published="2020-01-01 10:00:00",
        top_image="https://a.example/1.jpg",
    )


def test_newspapers_name_for_the_date_is_read():
    record = through({"text": BODY, "publish_date": "2020-01-01T10:00:00"})

    assert record.crawled.date_published == "2020-01-01T10:00:00"


def test_supplied_keys_are_never_rewritten():
    article = through(raw_record(identifier=" A&amp;1", source_domain="Courier.Example")).article

    assert (article.identifier, article.source_domain) == (" A&amp;1", "Courier.Example")


def test_a_missing_identifier_comes_from_the_url_else_the_content():
    url = "https://www.skerry.ie/a?b=1"

    assert through({"url": url}).article.identifier == sha("www.skerry.ie") + sha(url)
    assert through({"title": "A", "text": "b"}).article.identifier == sha("Ab")


@pytest.mark.parametrize(
    ("raw", "cause"),
    [
        (b'{"title": "a', "invalid JSON: Unterminated string starting at character 10"),
        (b'{"title": "\xe9t\xe9"}', "invalid UTF-8 at byte 11"),
        (b"[" * 100_000, "invalid JSON: nested too deeply"),
        (b"[1]", "a record must be a JSON object, not a list"),
        (
            b'{"price": 3}',
            "not a news record: it has no url, title, text, html or pdf. The fields are price. "
            "Name the text with --field text=NAME",
        ),
        (Message(None), "the message has a null value"),
        ({"title": 7}, "field 'title' must be text, not a number"),
        (
            {"title": "a", "authors": [1]},
            "field 'authors' must be text or a list of texts, not a number",
        ),
        ({"status": 200, "data": "x"}, "field 'data' must be an object, not text"),
        ({"pdf": "%%%"}, "field 'pdf' must be base64"),
    ],
)
def test_a_bad_record_fails_with_the_cause(raw, cause):
    assert through(raw).verdict == Failure("decode", cause)


@pytest.mark.parametrize(
    "raw",
    [
        {"images": [{"url": "https://cdn.example/1.jpg"}], "title": 7, "url": URL},
        {"status": 200, "data": {"url": URL, "title": 7}},
        b'{"url": "https:\\/\\/skerry.ie\\/a", "title": "cut o',
        b'{"title": "\xe9t\xe9 \\"url\\": [", "url": "https://desk:hunter2@skerry.ie/a"}',
        Message(None, capture=Capture("html", URL), fault="too large"),
    ],
)
def test_a_failure_has_its_payloads_url(raw):
    record = through(raw)

    assert (record.outcome, record.article.url) == ("failed", URL)


def test_no_url_of_an_article_keeps_a_password():
    secret = "https://desk:hunter2@skerry.ie"
    html = f"""<h1>Island ferry returns</h1><img src="/quay.jpg" width=800 height=600>
        <p>{BODY} <a href="/timetable">Timetable</a> <a href="{secret}/fares">Fares</a>"""
    raw = {"url": f"{secret}/a", "html": html, "videos": f"{secret}/v.mp4"}

    article = preprocess(raw | {"images": [f"{secret}/deck.jpg"]}).article

    assert (article.url, article.videos) == (URL, ("https://skerry.ie/v.mp4",))
    assert article.links == ("https://skerry.ie/timetable", "https://skerry.ie/fares")
    assert sorted(article.images) == ["https://skerry.ie/deck.jpg", "https://skerry.ie/quay.jpg"]
    assert article.identifier == sha("skerry.ie") + sha(raw["url"])


@pytest.mark.parametrize("url", ["desk:hunter2@skerry.ie/a", "//token@skerry.ie/a"])
def test_a_url_without_a_scheme_loses_its_password_too(url):
    assert through({"url": url}).article.url == URL


def test_a_record_past_the_limit_fails():
    cause = "record too large: 14 bytes, over the limit of 10 bytes (--max-record-bytes)"
    assert through({"title": "a"}, max_record_bytes=10).verdict == Failure("decode", cause)


def test_what_python_and_pandas_write_is_read():
    article = through(b'{"title": "Half \\ud83d an emoji", "description": NaN}').article

    assert (article.headline, article.description) == ("Half \ufffd an emoji", None)


NAMES = "identifier url title text authors images top_image videos language html date_published"
NAMES += " date_created date_modified source_domain status data http_status calculatedRating"
SCALARS = st.none() | st.booleans() | st.integers() | st.floats() | st.text()
VALUES = st.text() | SCALARS | st.lists(SCALARS, max_size=2)


@given(st.dictionaries(st.sampled_from(NAMES.split()), VALUES, max_size=3))
def test_odd_fields_raise_nothing_unforeseen_and_can_be_written(fields):
    assert_ends_well(preprocess(raw_record(**fields)))
