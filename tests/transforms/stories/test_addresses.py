import pytest

from transforms.article import Article, Evidence
from transforms.stories.addresses import normalised_url, outlet_of


@pytest.mark.parametrize(
    "url",
    [
        "https://www.post.example/news/ferry",
        "http://POST.example:80/news/ferry/",
        "https://post.example/news/ferry?utm_source=feed&fbclid=1#top",
        "https://m.post.example/news/%66erry?page=1",
        "https://amp.post.example/amp/news/ferry",
        "https://post.example/news/ferry/amp/",
        "https://post.example/news/ferry.amp?outputType=amp",
        "https://post.example/news/ferry/print?view=print",
        "https://post.example/news/ferry/index.html",
        "https://web.archive.org/web/20240305/https://post.example/news/ferry",
        "https://post-example.cdn.ampproject.org/c/s/post.example/news/ferry/amp",
    ],
)
def test_the_addresses_of_one_page_are_one(url):
    assert normalised_url(url) == "post.example/news/ferry"


def test_what_chooses_the_page_stays():
    ends = (
        "/a?id=1",
        "/a?id=2",
        "/a?id=1&page=2",
        "/a#!/1",
        "/A",
        "/a",
        ":81/a",
        "/a-camp",
        "/a-c",
    )

    assert len({normalised_url(f"http://127.0.0.1{end}") for end in ends}) == len(ends)


@pytest.mark.parametrize(
    "url",
    [
        None,
        "ferry",
        "http://[",
        "https://post.example/",
        "https://post.example/amp/",
        "https://post.example/index.php",
    ],
)
def test_an_address_that_many_articles_may_have_is_none(url):
    assert normalised_url(url) is None


@pytest.mark.parametrize(("source", "outlets"), [("publisher_list", 1), ("site_name", 2)])
def test_only_the_publisher_list_makes_two_sites_one_outlet(source, outlets):
    named = {"publisher": "The Post", "evidence": {"publisher": Evidence(source, 1)}}
    articles = [Article(url=f"https://{host}/a", **named) for host in ("post.com", "post.co.uk")]

    assert len(set(map(outlet_of, articles))) == outlets
