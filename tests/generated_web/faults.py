"""One site for each thing that goes wrong. Most also have a sound article, which must arrive."""

import gzip
import itertools

from tests.generated_web import markup
from tests.generated_web.site import XML, Reply, Site, redirect

BOMB_BYTES = 60 * 2**20


def faulty_sites():
    moved = Site("moved.test", {"*": lambda asked: redirect(f"http://paper0.test{asked.path}")})
    return [
        Site("dead.test", port="closed"),
        Site("badcert.test", port="tls"),
        Site("silent.test", {"*": Reply(manner="silent")}),
        moved,
        _with("closed.test", {"/robots.txt": Reply("User-agent: *\nDisallow: /")}, findable=False),
        _with("ailing.test", {"/robots.txt": Reply(status=500)}, findable=False),
        _with("loop.test", {"/a": redirect("/b"), "/b": redirect("/a"), "/on": _onwards}),
        _with("huge.test", {"/flood": Reply("<p>more" * 9000, manner="flood"), "/bomb": _bomb()}),
        _with("endless.test", {"/drip": Reply("<p>more", manner="drip")}),
        _with("cut.test", {"/half": Reply("<html>" + "<p>half" * 99, manner="cut")}),
        _with("calendar.test", {"/events": _calendar}),
        _sessions(),
        _copies(),
        _broken_feeds(),
        _busy(),
    ]


def _with(host, replies, findable=True):
    site = Site(host)
    links = [(path, "More") for path in replies if path != "/robots.txt"]
    site.add_listing("/", [site.add_article(findable=findable), *links])
    site.replies |= replies
    return site


def _onwards(asked):
    return redirect(f"/on?step={int(asked.path.partition('=')[2] or 0) + 1}", 302)


def _bomb():
    return Reply(gzip.compress(bytes(BOMB_BYTES), 1), headers={"Content-Encoding": "gzip"})


def _calendar(asked):
    day = int(asked.path.partition("=")[2] or 0)
    days = [(f"/events?day={day * 40 + step}", f"Day {step}") for step in range(1, 41)]
    return Reply(markup.listing(f"Events on day {day}", days))


def _sessions():
    """Every view of the front page starts a new session, which stands in each link."""
    site = Site("sessions.test", validator="none")
    stories = [site.add_article() for _ in range(3)]
    views = itertools.count()

    def front(_):
        token = f"{next(views):032x}"
        marks = (f"?PHPSESSID={token}", f";jsessionid={token}", f"?sid={token}")
        links = [(path + mark, text) for path, text in [*stories, ("/", "Top")] for mark in marks]
        return Reply(markup.listing(site.host, links))

    site.replies["/"] = front
    return site


def _copies():
    """One story also stands at an address that names the first as canonical, and at a mirror."""
    site = Site("copies.test")
    story = markup.story("copied")
    original = site.add_article(story=story)
    canonical = f'<link rel="canonical" href="{site.url(original[0])}">'
    site.add_article("/amp/1", story=story, head=canonical, extra="Lite", findable=False)
    site.add_article("/mirror/1", story=story, findable=False)
    site.add_listing("/more/", [("/amp/1", "Lite"), ("/mirror/1", "Mirror")])
    site.add_listing("/", [original, ("/more/", "More")])
    return site


def _broken_feeds():
    site = Site("feeds.test")
    path, headline = site.add_article("/story?id=1&part=2")
    torn = markup.rss([(site.url(path), headline)]).replace("&amp;", "&").removesuffix("</rss>")
    entities = "".join(f'<!ENTITY e{n + 1} "{f"&e{n};" * 10}">' for n in range(9))
    laughs = f'<!DOCTYPE rss [<!ENTITY e0 "ha">{entities}]><rss><item><link>&e9;</link></item>'
    feeds = {
        "/torn": Reply(torn, XML),
        "/noise": Reply(bytes(range(256)), XML),
        "/laughs": Reply(f"{laughs}</rss>", XML),
    }
    site.add_listing("/", [], "".join(map(markup.feed_link, feeds)))
    site.replies |= feeds | {"/sitemap.xml": Reply(_bomb().body, "application/gzip")}
    return site


def _busy():
    """The article is refused once, with a time to come back."""
    site = _with("busy.test", {})
    path = next(path for path in site.replies if path != "/")
    article, refusals = site.replies[path], [Reply(status=429, headers={"Retry-After": "1"})]
    site.replies[path] = lambda _: refusals.pop() if refusals else article
    return site
