"""Healthy news sites, on which each way of finding articles finds some that no other does."""

import gzip
import random

from tests.generated_web import markup
from tests.generated_web.site import XML, Reply, Site, redirect

_WAYS = ("front", "section", "feed", "sitemap", "news_sitemap")
_VALIDATORS = ("etag", "date", "none")


def news_sites(count, articles=5, links=None):
    """``links`` maps a site's number to those it links to. Without it, each picks two."""
    hosts = [f"paper{number}.test" for number in range(count)]
    if links is None:
        pick = random.Random(count)
        links = {number: pick.sample(range(count), min(count, 2)) for number in range(count)}
    sites = []
    for number, host in enumerate(hosts):
        others = [hosts[other] for other in links.get(number, ()) if other != number]
        sites.append(news_site(host, articles, others, atom=number % 2 == 1))
        sites[-1].validator = _VALIDATORS[number % len(_VALIDATORS)]
    return sites


def news_site(host, articles=5, links_to=(), atom=False):
    """The front page links to every host of ``links_to``, and the first article to the first."""
    site = Site(host)
    away = [(f"http://{other}/", f"Our friends at {other}") for other in links_to]
    by_way = {way: [] for way in _WAYS}
    for number in range(articles):
        path, headline = site.add_article(links=away[:1] if number == 0 else ())
        by_way[_WAYS[number % len(_WAYS)]].append((site.url(path), headline))
    private = site.add_article("/private/draft", findable=False)
    del site.links[site.url("/private/draft")]
    site.add_listing("/local/", by_way["section"] + _other_addresses(site, by_way["front"][:1]))
    links = [*by_way["front"], ("/local/", "Local"), private, *away]
    site.add_listing("/", links, markup.feed_link("/feed", "atom" if atom else "rss"))
    feed = (markup.atom if atom else markup.rss)(by_way["feed"] + by_way["front"])
    maps = [site.url("/archive.xml.gz"), site.url("/news.xml")]
    archive = markup.sitemap([*by_way["sitemap"], (site.url(private[0]), "")])
    robots = f"User-agent: *\nDisallow: /private/\n\nSitemap: {site.url('/maps.xml')}\n"
    site.replies |= {
        "/robots.txt": Reply(robots, "text/plain"),
        "/feed": Reply(feed, XML),
        "/maps.xml": Reply(markup.sitemap_index(maps), XML),
        "/archive.xml.gz": Reply(gzip.compress(archive.encode(), mtime=0), "application/gzip"),
        "/news.xml": Reply(markup.sitemap(by_way["news_sitemap"], news=True), XML),
    }
    return site


def _other_addresses(site, stories):
    """Return more links to the same stories, as sites really write them."""
    links = []
    for url, headline in stories:
        site.replies["/s/1"] = redirect(url)
        variants = (f"{url}?utm_source=local&fbclid=1", f"{url}#comments", "/s/1")
        links += [(variant, headline) for variant in variants]
    return links


def publish(site):
    """Add a story to a news site's feed and another to its section page. Return their URLs."""
    in_feed, in_section = (site.url(site.add_article()[0]) for _ in range(2))
    feed, section = site.replies["/feed"], site.replies["/local/"]
    feed.body = feed.body.replace(
        "</channel>", f"<item><link>{in_feed}</link></item></channel>"
    ).replace("</feed>", f'<entry><link href="{in_feed}"/></entry></feed>')
    section.body = section.body.replace("<ul>", f'<ul><li><a href="{in_section}">New</a></li>')
    return [in_feed, in_section]
