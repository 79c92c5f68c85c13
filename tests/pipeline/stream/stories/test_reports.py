"""What is reported of which articles."""

import itertools

import msgspec
import pytest

from tests.pipeline.stream.stories.windows import said, worker
from tests.transforms.stories.reports import article, joined, part, report
from transforms.stories.story import story_of

TEXT = report("ferry")


@pytest.fixture
def finder(tmp_path):
    with worker(str(tmp_path / "window.sqlite")) as finder:
        yield finder


def test_a_report_names_both_articles_and_the_evidence(finder):
    wire = article("wire", TEXT, "2024-03-05T09:10:00+00:00", publisher="Harbour Wire")
    text = joined(part(TEXT, 0, 6), report("own", 2))
    copy = article("courier", text, "2024-03-05T14:20:00+00:00", headline="Ferry is back")

    assert msgspec.to_builtins(finder.find([wire, copy])) == [
        [],
        [
            {
                "identifier": "courier",
                "url": "https://courier.example/news/courier-101",
                "site": "courier.example",
                "publisher": None,
                "headline": "Ferry is back",
                "datePublished": "2024-03-05T14:20:00+00:00",
                "relation": "copy",
                "shared": pytest.approx(0.75, abs=0.02),
                "credited": False,
                "agency": None,
                "source": {
                    "identifier": "wire",
                    "url": "https://wire.example/news/wire-101",
                    "site": "wire.example",
                    "publisher": "Harbour Wire",
                    "headline": None,
                    "datePublished": "2024-03-05T09:10:00+00:00",
                },
                "firstBecause": "earliest_date",
            }
        ],
    ]


def test_without_evidence_the_first_to_arrive_is_the_source_and_nobody_is_blamed(finder):
    _, (found,) = finder.find([article("z", part(TEXT, 0, 6)), article("a", TEXT)])
    assert (found.source.identifier, found.first_because, found.credited) == ("z", None, None)


def test_dates_that_leave_the_first_open_still_order_a_later_copy(finder):
    days = {"a": "2024-03-05", "b": "2024-03-05", "c": "2024-03-07"}
    *_, (found,) = finder.find([article(name, TEXT, day) for name, day in days.items()])
    assert (found.source.identifier, found.first_because) == ("a", "earliest_date")


def test_an_original_that_arrives_late_is_the_source_of_what_came_before(finder):
    copy = article("b", part(TEXT, 0, 4), links=("https://a.example/news/a-101",))
    _, (found,) = finder.find([copy, article("a", TEXT)])
    told = found.identifier, found.source.identifier, found.first_because, found.credited
    assert (*told, found.shared) == ("b", "a", "link", True, 1.0)


def test_it_stays_the_source_however_many_copies_follow(finder):
    copies = [article(f"c{number}", TEXT, "2024-03-06") for number in range(20)]
    said(finder, *copies[:8], article("a", TEXT, "2024-03-05"))
    assert said(finder, *copies[8:]) == [f"c{number} copy a" for number in range(8, 20)]


def test_a_copy_that_is_delivered_again_keeps_the_original_that_came_late(finder):
    days = {"b": "2024-03-06", "c": "2024-03-07", "a": "2024-03-05"}
    articles = [article(name, TEXT, day) for name, day in days.items()]
    assert said(finder, *articles) == ["c copy b", "b copy a", "c copy a"]
    assert said(finder, articles[1]) == ["c copy a"]


def test_a_late_article_can_be_the_copy_of_one_and_the_source_of_another(finder):
    own = report("own")
    first, last = article("a", TEXT, "2024-03-05"), article("c", own, "2024-03-07")
    between = article("b", joined(TEXT, own), "2024-03-06")
    assert sorted(said(finder, first, last, between)) == ["b copy a", "c copy b"]


def test_a_revised_article_is_no_copy_of_itself_or_of_its_copies(finder):
    revised = article("a", joined(TEXT, report("update", 1)))
    assert said(finder, article("a", TEXT), revised) == []
    assert said(finder, article("b", TEXT)) == ["b copy a"]
    assert said(finder, article("a", joined(TEXT, report("update", 2)))) == ["b copy a"]


def test_an_address_alone_finds_a_page_that_has_no_text(finder):
    page = article("a", None)
    again = article("a-again", None, url=f"{page.url}?utm_source=feed")
    assert said(finder, page, article("b", None), again) == ["a-again duplicate a"]


def test_articles_that_only_share_a_passage_are_not_reported(finder):
    texts = (joined(report(name, 3), part(TEXT, 0, 1), report(name * 2, 3)) for name in "ab")
    assert said(finder, *map(article, "ab", texts)) == []


def test_in_any_order_the_last_word_on_each_article_is_the_batch_jobs(tmp_path):
    articles = [
        article("a", TEXT, "2024-03-05"),
        article("b", part(TEXT, 0, 6), "2024-03-06"),
        article("b-amp", part(TEXT, 0, 6), "2024-03-06", url="https://b.example/news/b-101/amp"),
        article("c", TEXT, "2024-03-07", links=("https://a.example/news/a-101",)),
    ]
    _, *members = story_of(articles)[0].members
    expected = {one.identifier: (one.relation, one.credited or None) for one in members}
    for number, order in enumerate(itertools.permutations(articles)):
        with worker(str(tmp_path / f"{number}.sqlite")) as finder:
            last = {one.identifier: one for found in finder.find(order) for one in found}
        found = {name: (one.relation, one.credited or None) for name, one in last.items()}
        assert found == expected
        assert [last[name].source.identifier for name in ("b", "b-amp", "c")] == ["a", "b", "a"]
