"""Other people's names for our fields, and the fields that come back in ``extra``."""

import pytest

from side_inputs.platform.errors import CannotRunError
from tests.samples import BODY, raw_record, through
from transforms.chain import preprocess
from transforms.decode.names import mapped_fields
from transforms.record import Failure

URL, TITLE, IMAGE = "https://skerry.ie/ferry", "Ferry returns", "https://skerry.ie/ferry.jpg"
PARAGRAPHS = BODY.split("\n\n")
# fmt: off
EXPORTS = {
    "Media Cloud": (
        {"id": "9f", "url": URL, "title": TITLE, "text": BODY, "language": "en",
         "publish_date": "2024-03-05", "indexed_date": "2024-03-06 01:02:03.4+00:00",
         "media_name": "skerry.ie", "media_url": "skerry.ie"},
        {"id": "9f", "media_url": "skerry.ie"},
    ),
    "news-please": (
        {"url": URL, "title": TITLE, "maintext": BODY, "text": None, "filename": "ferry.json",
         "date_publish": "2024-03-05 09:10:00", "date_download": "2024-03-06 01:02:03",
         "date_modify": "None", "source_domain": "skerry.ie", "image_url": IMAGE},
        {"filename": "ferry.json"},
    ),
    "NewsAPI": (
        {"source": {"id": None, "name": "Skerry News"}, "author": None, "title": TITLE, "url": URL,
         "urlToImage": IMAGE, "publishedAt": "2024-03-05T09:10:00Z", "content": BODY},
        {"source": {"id": None, "name": "Skerry News"}},
    ),
    "Fundus": (
        {"title": TITLE, "authors": [], "publishing_date": "2024-03-05T09:10:00+00:00", "url": URL,
         "topics": ["Ferries"], "free_access": True,
         "body": {"summary": PARAGRAPHS[:1], "sections": [{"headline": [], "paragraphs": PARAGRAPHS[1:]}]}},  # noqa: E501
        {"free_access": True},
    ),
    "trafilatura": (
        {"title": TITLE, "hostname": "skerry.ie", "date": "2024-03-05", "fingerprint": "ab",
         "text": BODY, "filedate": "2024-03-06", "source": URL, "source-hostname": "Skerry News",
         "excerpt": "It sails.", "tags": "ferry;island"},
        {"fingerprint": "ab"},
    ),
    "CC-News": (
        {"requested_url": URL, "plain_text": BODY, "published_date": "2024-03-05", "title": TITLE,
         "sitename": "Skerry News", "image_url": IMAGE, "language_score": 0.9},
        {"language_score": 0.9},
    ),
    "a spreadsheet": (
        {"ID": "007", "Link": URL, "HEADLINE": TITLE, "Body": BODY, "Publish Date": "5 March 2024",
         "Published": "yes", "Source": "a tip", "Author": "NA"},
        {"ID": "007", "Published": "yes", "Source": "a tip"},
    ),
}
# fmt: on


@pytest.mark.parametrize("name", EXPORTS)
def test_an_export_needs_no_option(name):
    raw, extra = EXPORTS[name]

    article = preprocess(raw).article

    assert (article.url, article.headline, article.article_body) == (URL, TITLE, BODY)
    assert (article.date_published[:10], article.authors, article.extra) == (
        "2024-03-05",
        (),
        extra,
    )
    assert article.identifier == preprocess({"url": URL}).article.identifier


@pytest.mark.parametrize(
    ("raw", "is_estimated"),
    [
        ({"url": URL, "seendate": "20240305T142000Z", "language": "English"}, True),
        ({"SOURCEURL": URL, "DATEADDED": 20240305142000}, True),
        ({"DocumentIdentifier": URL, "DATE": "20240305142000"}, False),
    ],
)
def test_gdelts_times_are_read(raw, is_estimated):
    article = preprocess(raw | {"title": "Island ferry returns after repairs"}).article

    assert (article.url, article.date_published[:16]) == (URL, "2024-03-05T14:20")
    assert (article.publish_date_estimated, article.extra) == (is_estimated, {})


def test_a_text_that_newsapi_cut_short_says_so():
    article = preprocess({"url": URL, "content": f"{BODY[:120]}… [+2710 chars]"}).article

    assert "truncated" in article.signals


def test_a_field_that_is_named_wins_and_the_usual_one_comes_back():
    raw = raw_record(desk_id=17, story={"Body": "The real text.", "words": 3}, date="2020-01-02")
    pairs = [("identifier", "DESK_ID"), ("content", "story.body"), ("date", "")]

    record = through(raw, fields=mapped_fields(pairs))

    assert (record.article.identifier, record.article.article_body) == ("17", "The real text.")
    assert record.crawled.date_published is None
    unread = {"identifier": "ferry-1", "text": BODY, "story": {"words": 3}, "date": "2020-01-02"}
    assert record.article.extra == unread


@pytest.mark.parametrize(
    ("pairs", "cause"),
    [
        ([("story", "text")], "'story' is none of our fields: .* Did you swap the two?"),
        ([("text", "a"), ("content", "b")], "text is named twice"),
    ],
)
def test_a_wrong_field_is_refused(pairs, cause):
    with pytest.raises(CannotRunError, match=cause):
        mapped_fields(pairs)


def test_an_envelopes_id_goes_with_its_record_or_its_error():
    good = through({"status": 200, "job": 4, "data": raw_record(desk="a")})
    bad = through({"status": 500, "job": 5, "data": {"url": URL, "desk": "b"}})

    assert good.article.extra == {"job": 4, "desk": "a"}
    assert (bad.verdict.reason, bad.article.extra) == ("crawler_error", {"job": 5, "desk": "b"})


def test_a_field_that_is_nested_too_deeply_fails_by_name():
    nested = []
    for _ in range(100):
        nested = [nested]

    verdict = through(raw_record(tree=nested)).verdict

    assert verdict == Failure("decode", "field 'tree' is nested over 100 levels deep")


def test_a_password_in_a_url_is_all_that_extra_loses():
    own = {"via": [{"feed": "https://desk:hunter2@skerry.ie/rss"}], "by": "https://m.example/@ann"}

    extra = through(raw_record(**own, mail="ann@skerry.ie")).article.extra

    assert extra == own | {"via": [{"feed": "https://skerry.ie/rss"}], "mail": "ann@skerry.ie"}
