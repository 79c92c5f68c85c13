"""One crawl of many sites, with all that goes wrong on the web, and then a repeat."""

import contextlib
import json
from collections import Counter
from importlib.metadata import version
from typing import NamedTuple

import pytest
from warcio.archiveiterator import ArchiveIterator

from tests.commands import by_identifier, newsprep, rows
from tests.generated_web import Web, faulty_sites, news_sites
from tests.generated_web.news import publish
from tests.pipeline.crawl.crawling import catalog, crawl

OPTIONS = ("--timeout", 3, "--max-record-bytes", 2_000_000, "--contact", "desk@isle.example")


class Crawled(NamedTuple):
    web: Web
    folder: object
    log: list
    sites: dict


@pytest.fixture(scope="module")
def first(tmp_path_factory):
    folder = tmp_path_factory.mktemp("crawl") / "out"
    with Web(news_sites(12) + faulty_sites()) as web, contextlib.chdir(folder.parent):
        crawl(web, *OPTIONS, folder=folder)
        yield Crawled(web, folder, list(web.log), catalog(folder))


def headlines(folder):
    return sorted((row["url"], row["headline"]) for row in rows(folder, "articles"))


def test_each_article_arrives_once(first):
    assert headlines(first.folder) == sorted(first.web.articles.items())


def test_no_article_is_downloaded_twice(first):
    fetched = Counter(one.url for one in first.log if one.status == 200)

    assert {fetched[url] for url in first.web.articles} == {1}


def test_nothing_that_robots_txt_forbids_is_requested(first):
    assert [one.url for one in first.log if one.path.startswith("/private/")] == []
    assert set(first.web.asked("closed.test") + first.web.asked("ailing.test")) == {"/robots.txt"}


def test_the_user_agent_says_who_is_asking(first):
    assert {one.headers["user-agent"] for one in first.log} == {
        f"newsprep/{version('newsprep')} (news crawler; +mailto:desk@isle.example)"
    }


def test_each_fault_is_in_the_catalog(first):
    found = {name: (site["state"], *sorted(site["faults"])) for name, site in first.sites.items()}

    assert found == {f"paper{number}.test": ("alive",) for number in range(12)} | {
        "ailing.test": ("dead", "robots_unavailable"),
        "badcert.test": ("dead", "bad_certificate"),
        "busy.test": ("alive",),
        "calendar.test": ("alive", "trap"),
        "closed.test": ("blocked",),
        "copies.test": ("alive",),
        "cut.test": ("alive", "bad_reply"),
        "dead.test": ("dead", "unreachable"),
        "endless.test": ("alive", "timeout"),
        "feeds.test": ("alive", "broken_feed", "not_found"),
        "huge.test": ("alive", "too_large"),
        "loop.test": ("alive", "redirect_loop"),
        "moved.test": ("redirected",),
        "sessions.test": ("alive", "session_ids"),
        "silent.test": ("dead", "timeout"),
    }
    assert first.sites["moved.test"]["redirected_to"] == "paper0.test"
    paper = first.sites["paper3.test"]
    assert (paper["pages"], paper["language"], paper["address"]) == (7, "en", "127.0.0.1")


def test_each_fault_costs_a_bounded_number_of_requests(first):
    costs = Counter(one.host for one in first.log)

    assert costs.pop("calendar.test") < 40
    assert max(costs.values()) < 20


def test_retry_after_is_kept_to(first):
    asked = [one for one in first.log if one.host == "busy.test" and one.path.startswith("/news/")]

    assert [one.status for one in asked] == [429, 200]
    assert asked[1].time - asked[0].time >= 1


def test_the_links_of_index_pages_are_recorded_too(first):
    lines = (
        line for file in first.folder.glob("links/*") for line in file.read_text().splitlines()
    )
    recorded = {row["url"]: row["links"] for row in map(json.loads, lines) if row["links"]}

    assert recorded == {url: away for url, away in first.web.links.items() if away}


def test_the_archives_are_sound_and_give_the_same_articles_again(first):
    (archive,) = first.folder.glob("warc/*")
    with archive.open("rb") as file:
        kinds = {
            one.rec_type
            for one in ArchiveIterator(file, check_digests="raise")
            if one.raw_stream.read()
        }

    newsprep("run", first.folder, "-o", "again")

    assert kinds == {"warcinfo", "response"}
    assert by_identifier("again") == by_identifier(first.folder)


def test_a_repeat_fetches_only_what_is_new(first):
    web, old = first.web, set(first.web.articles)
    new = [url for number in range(3) for url in publish(web.sites[f"paper{number}.test"])]
    web.log.clear()

    crawl(web, *OPTIONS, "--timeout", 1, seeds=[], folder=first.folder)

    assert [one.url for one in web.log if one.url in old] == []
    assert sorted(one.url for one in web.log if one.url in new) == sorted(new)
    unchanged = [one for one in web.log if one.host == "paper3.test" and one.path != "/robots.txt"]
    assert {one.status for one in unchanged} == {304}
    assert headlines(first.folder) == sorted(web.articles.items())
