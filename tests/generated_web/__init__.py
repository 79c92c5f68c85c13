"""A generated web of news sites, served on loopback.

    from tests.generated_web import Web, news_sites

    with Web(news_sites(12)) as web:
        newsprep("crawl", *web.seeds, "-o", folder, *web.options)
    web.articles    # {URL: headline} of all that a crawl to depth 2 must find
    web.link_graph  # {(from site, to site): number of pages with such a link}
    web.log         # every request, in order

Sites are named ``paper0.test``, ``paper1.test`` and so on. ``web.options`` sends every host name
to this web's server, so no DNS query is made, and lifts the delay between requests.
``news_sites(count, links={0: [1, 2], 1: [0]})`` gives a link graph of your own, and
``faulty_sites()`` adds one site for each thing that goes wrong on the real web.
"""

from tests.generated_web.faults import faulty_sites
from tests.generated_web.news import news_site, news_sites
from tests.generated_web.site import Reply, Site, redirect
from tests.generated_web.web import Web

__all__ = ["Reply", "Site", "Web", "faulty_sites", "news_site", "news_sites", "redirect"]
