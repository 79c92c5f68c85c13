import pytest

from pipeline.output.dialects import article_row
from tests.samples import BODY, raw_record, through

COMMON = {
    "identifier": "ferry-1",
    "url": "https://www.islandcourier.example/news/ferry",
    "headline": "Island ferry returns after repairs",
    "articleBody": BODY,
    "sourceDomain": "www.islandcourier.example",
    "language": "",
    "dateCreated": "",
    "dateModified": "",
    "datePublished": "",
    "publishDateEstimated": "yes",
    "publisher": ["N/A"],
    "country": "N/A",
    "nationality": "N/A",
    "images": [],
    "videos": [],
    "keywords": [],
    "calculatedRating": -99,
    "calculatedRatingDetail": "",
}


def test_fandango_is_an_envelope_with_its_own_words_for_unknown():
    assert article_row(through(raw_record()), "fandango") == {
        "status": 200,
        "message": "Successful Operation",
        "data": COMMON | {"authors": ["Anonymous"]},
    }


def test_v1_is_bare_and_carries_a_supplied_rating_in_both_spellings():
    record = through(raw_record(calculatedRating=0, calculatedRatingDetail="false"))

    assert article_row(record, "fandango-v1") == COMMON | {
        "author": ["Unknown"],
        "calculatedRating": 0,
        "calculateRating": 0,
        "calculatedRatingDetail": "false",
        "calculateRatingDetail": "false",
    }


@pytest.mark.parametrize(
    ("published", "written", "estimated"),
    [
        ("2023-12-31T23:30:00-08:00", "2024-01-01T07:30:00Z", "no"),
        ("2024-03-05T14:20", "2024-03-05T14:20:00Z", "no"),
        ("2024-03-05", "2024-03-05T00:00:00Z", "no"),
        ("2024-03", "2024-03-01T00:00:00Z", "yes"),
        ("2024", "2024-01-01T00:00:00Z", "yes"),
        (None, "2024-06-01T08:00:00Z", "yes"),
    ],
)
def test_fandango_dates_are_utc_instants(published, written, estimated):
    dates = {"date_published": published, "date_created": "2024-06-01T10:00:00+02:00"}

    row = article_row(through(raw_record()).with_article(**dates), "fandango-v1")

    assert (row["datePublished"], row["publishDateEstimated"]) == (written, estimated)
