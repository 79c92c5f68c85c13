"""``newsprep crawl --only-listed``."""

import csv
import gzip
import itertools
from pathlib import Path

import pytest

from tests.commands import newsprep, rows
from tests.generated_web import Reply, Site, Web, redirect
from tests.pipeline.crawl.crawling import archived, crawl


def table(*lines, header=("id", "link", "desk"), name="export.csv"):
    with Path(name).open("w", newline="") as file:
        csv.writer(file).writerows([header, *lines])
    return name


def listed(web, *lists, options=()):
    return crawl(web, "--only-listed", *options, seeds=lists)


def outcomes():
    """Return by each row's id its headline, or why it has none."""
    found = [*rows("out", "articles"), *rows("out", "discarded")]
    by_id = {row["extra"]["id"]: row.get("headline") or row["detail"] for row in found}
    assert len(by_id) == len(found)
    return by_id


@pytest.fixture
def site():
    site = Site("paper.test", {"/robots.txt": Reply("User-agent: *\nDisallow: /private")})
    site.stories = [site.add_article(links=[("/other", "Other")]) for _ in range(3)]
    return site


def test_each_row_ends_as_its_article_or_with_its_reason(site):
    (one, first), (two, second), _ = site.stories
    site.replies |= {"/photo": Reply(b"\x89PNG", "image/png"), "/gone": redirect("/")}
    site.add_listing("/", site.stories)
    short = Site("short.test", {"/x": redirect(site.url(two))})
    urls = [site.url(one), site.url(one), "http://short.test/x", f"paper.test{two}"]
    urls += [*map(site.url, ["/none", "/private", "/photo", "/gone", "/shop"]), "", "http://a b/"]
    with Web([site, short]) as web:
        name = table(*((f"00{n}", url, "=home") for n, url in enumerate(urls)))
        listed(web, name, options=["--block", "*/shop", "--timeout", 2])

    assert list(dict(sorted(outcomes().items(), key=lambda pair: int(pair[0]))).values()) == [
        *(first, first, second, second),
        "the page does not exist",
        "robots.txt forbids it",
        "the reply is empty, or is neither a page nor a PDF",
        "it redirects to the front page http://paper.test/",
        "--block names it",
        "the row has no URL",
        "it is no http or https URL",
    ]
    moved = next(row for row in rows("out", "articles") if row["extra"]["id"] == "002")
    assert (moved["url"], moved["sourceDomain"]) == (site.url(two), "paper.test")
    assert moved["extra"] == {"id": "002", "desk": "=home", "listed_url": "http://short.test/x"}
    asked = sorted(web.asked("paper.test"))
    assert asked == sorted(["/robots.txt", one, two, two, "/none", "/photo", "/gone", "/"])


def test_a_row_keeps_its_identifier_under_the_users_own_names(site):
    path, headline = site.stories[0]
    with Web([site]) as web:
        name = table(("d-1", site.url(path)), ("d-2", site.url("/no")), header=("ref", "where"))
        refused = newsprep("crawl", name, "--only-listed", *web.options)
        listed(web, name, options=["--field", "identifier=ref", "--field", "url=where"])

    assert "The fields are ref, where. Try --field url=where" in str(refused.exception)
    [article], [discard] = rows("out", "articles"), rows("out", "discarded")
    assert (article["identifier"], article["headline"], article["extra"]) == ("d-1", headline, {})
    assert (discard["identifier"], discard["url"]) == ("d-2", site.url("/no"))


def test_the_same_command_asks_only_for_what_may_have_changed(site):
    (one, first), (two, second), (three, third) = site.stories
    page, site.replies[two] = site.replies[two], Reply(status=401)
    lines = [("1", site.url(one), "a"), ("2", site.url(two), "a"), ("3", site.url("/no"), "a")]
    with Web([site]) as web:
        assert "the same command tries again: 1" in listed(web, table(*lines))
        site.replies[two] = page
        [archive] = Path("out/warc").iterdir()
        archive.write_bytes(archive.read_bytes() + b"\x1f\x8b torn by a kill")
        web.log.clear()
        listed(web, table(*lines, ("4", site.url(three), "b")))

    assert sorted(web.asked("paper.test")) == sorted(["/robots.txt", two, three])
    assert outcomes() == {"1": first, "2": second, "3": "the page does not exist", "4": third}
    assert archived() == sorted(map(site.url, (one, two, three)))


@pytest.mark.parametrize("name", ["urls.txt", "urls.csv", None])
def test_a_list_with_no_header_loses_no_url_and_is_fetched_politely(site, name):
    urls = [site.url(path) for path, _ in site.stories]
    if name:
        Path(name).write_text("\r\n".join(["# to read", *urls, ""]), "utf-16")
    with Web([site]) as web:
        listed(web, *([name] if name else urls), options=["--delay", 0.2])

    assert sorted(row["url"] for row in rows("out", "articles")) == sorted(urls)
    assert min(b.time - a.time for a, b in itertools.pairwise(web.log)) > 0.1


def test_a_password_is_sent_and_not_stored(site):
    path, headline = site.stories[0]
    with Web([site]) as web:
        listed(web, table(("1", f"http://desk:hunter2@paper.test{path}", "a")))

    assert web.log[-1].headers["authorization"] == "Basic ZGVzazpodW50ZXIy"
    assert outcomes() == {"1": headline}
    assert b"hunter2" not in Path("out/.newsprep-crawl/listed.sqlite").read_bytes()
    assert b"hunter2" not in gzip.decompress(
        Path("out/.newsprep-crawl/listed.jsonl.gz").read_bytes()
    )


def test_a_folder_is_kept_to_its_lists_and_its_kind_of_crawl(site):
    line = ("1", site.url(site.stories[0][0]), "a")
    with Web([site]) as web:
        listed(web, table(line))
        other = newsprep(
            "crawl", table(line, name="b.csv"), "--only-listed", "-o", "out", *web.options
        )
        sites = newsprep("crawl", site.url(), "-o", "out", *web.options)
        crawl(web, "--warc-only", folder="sites")
        mixed = newsprep("crawl", "b.csv", "--only-listed", "-o", "sites", *web.options)

    assert "export.csv: name that too, or a new folder" in str(other.exception)
    assert "holds a crawl with --only-listed" in str(sites.exception)
    assert "holds a crawl of sites" in str(mixed.exception)
    assert list(outcomes()) == ["1"]
