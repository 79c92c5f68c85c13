import itertools

import pytest

from tests.transforms.stories.reports import article, part, report
from transforms.article import Evidence
from transforms.stories.first import first_of

FERRY = report("ferry")
DAY, NEXT_DAY, NEXT_WEEK = "2024-03-05", "2024-03-06", "2024-03-12"


def first(*articles):
    answers = set()
    for order in itertools.permutations(articles):
        found = first_of(order)
        answers.add(found.because and (order[found.number].identifier, found.because))
    (answer,) = answers
    return answer


def reuters(date, text=f"OSLO (Reuters) - {FERRY}"):
    return article("wire", text, date, url="https://www.reuters.com/world/ferry-sails-again")


@pytest.mark.parametrize(
    ("one", "other", "is_known"),
    [
        (DAY, NEXT_DAY, True),
        (DAY, DAY, False),
        (DAY, f"{DAY}T23:00:00+00:00", False),
        (f"{DAY}T01:00:00+00:00", NEXT_DAY, True),
        ("2024-03", "2024-03-31", False),
        ("2024-02", "2024-03-01", True),
        ("2024", "2024-12-31", False),
        (f"{DAY}T10:00:00+09:00", f"{DAY}T09:00:00+00:00", True),
        (f"{DAY}T10:00:00+01:00", f"{DAY}T09:00:00+00:00", False),
        (f"{DAY}T09:00+00:00", f"{DAY}T09:00:30+00:00", False),
        (f"{DAY}T09:00", f"{DAY}T10:00", True),
        (f"{DAY}T09:00", f"{DAY}T12:00:00+00:00", False),
        (f"{DAY}T09:00", f"{NEXT_DAY}T12:00:00+00:00", True),
        (DAY, None, False),
        (DAY, "soon", False),
        (None, None, False),
    ],
)
def test_dates_tell_only_as_much_as_they_state(one, other, is_known):
    found = first(article("a", FERRY, one), article("b", FERRY, other))

    assert found == (("a", "earliest_date") if is_known else None)


def test_clocks_in_two_countries_cannot_be_compared_without_their_zones():
    one = article("a", FERRY, f"{DAY}T09:00", country_code="US")

    assert first(one, article("b", FERRY, f"{DAY}T10:00", country_code="JP")) is None


@pytest.mark.parametrize(
    "doubt",
    [
        {"date_published": "2024-01-01", "publish_date_estimated": True},
        {"date_published": "2024-01-01", "evidence": {"datePublished": Evidence("text", 0.3)}},
        {"date_created": "2024-01-01"},
    ],
)
def test_a_doubtful_date_makes_nobody_first(doubt):
    dated = article("a", FERRY, DAY), article("b", FERRY, NEXT_DAY)

    assert first(*dated, article("c", FERRY, **doubt)) is None


def test_one_undated_copy_among_dated_ones_is_said_to_be_left_out():
    dated = article("a", FERRY, DAY), article("b", FERRY, NEXT_DAY)

    assert first(*dated, article("c", FERRY)) == ("a", "earliest_known_date")


@pytest.mark.parametrize("date", [None, DAY, NEXT_WEEK])
@pytest.mark.parametrize(
    ("text", "fields", "because"),
    [
        (FERRY, {"links": ("http://www.wire.example/news/wire-101?utm_source=post",)}, "link"),
        (FERRY, {"organizations": ("Harbour Wire",)}, "credit"),
        (f"OSLO (Harbour Wire) - {FERRY}", {}, "credit"),
    ],
    ids=["link", "byline", "dateline"],
)
def test_a_link_or_a_credit_outweighs_the_dates(date, text, fields, because):
    source = article("wire", FERRY, date, publisher="The Harbour Wire")

    assert first(source, article("post", text, DAY, **fields)) == ("wire", because)


def test_a_link_to_a_copy_does_not_make_it_the_first():
    middle = article("b", FERRY, NEXT_DAY)
    last = article("c", FERRY, NEXT_WEEK, links=(middle.url,))

    assert first(article("a", FERRY, DAY), middle, last) == ("a", "earliest_date")


@pytest.mark.parametrize(
    ("date", "expected"), [(DAY, ("wire", "credit")), (NEXT_DAY, ("post", "earliest_date"))]
)
def test_a_closing_note_settles_only_what_the_dates_leave_open(date, expected):
    note = f"{FERRY}\n\nThis report was written for and first appeared in the Harbour Wire."

    assert (
        first(article("wire", FERRY, date, publisher="Harbour Wire"), article("post", note, DAY))
        == expected
    )


@pytest.mark.parametrize(
    ("date", "expected"),
    [
        (DAY, ("wire", "agency")),
        (NEXT_DAY, ("wire", "agency")),
        (NEXT_WEEK, ("post", "earliest_date")),
    ],
)
def test_an_agencys_own_report_is_first_unless_it_is_days_later(date, expected):
    assert first(reuters(date), article("post", FERRY, DAY)) == expected


def test_a_photographs_credit_is_not_the_texts():
    captioned = article("post", f"The ferry in Oslo. (Ann Lee/Reuters)\n\n{FERRY}", DAY)

    assert first(reuters(NEXT_DAY, FERRY), captioned) == ("post", "earliest_date")


def test_an_outlets_main_version_is_whole_and_has_the_plainest_address():
    plain = article("post-z", FERRY, DAY)
    teaser = article("post-a", part(FERRY, 0, 2), DAY, url="https://post.example/a")
    tracked = article("post-b", FERRY, DAY, url=f"{plain.url}?utm_source=feed")
    insecure = article("post-c", FERRY, DAY, url=plain.url.replace("https", "http"))

    assert first(plain, teaser, tracked, insecure) == ("post-z", "only_outlet")
