"""Judges what a site calls itself."""

import functools
import re

from rapidfuzz import fuzz

from side_inputs.publishers.brands import Renown, brands_of, title_key
from side_inputs.publishers.hosts import readable
from side_inputs.publishers.listing import Publisher, PublisherList
from side_inputs.publishers.spelling import letters, shape, title_words
from side_inputs.publishers.suffixes import Market, market_of
from transforms.publisher.origin import Origin

# The longest titles of real outlets have about 45 characters. Longer text is a slogan.
_MAX_NAME_CHARS = 60
_MAX_CLAIM_CHARS = 300
_BEFORE_SLOGAN = re.compile(r" [-–—·•»/]+ | ?(?:\||::) ?|: ")
_URL = re.compile(r"https?://|^www\.|[{}<>]|%\w+%", re.IGNORECASE)  # or an unfilled template
# Out of 100: a part of a title that is this like the domain is the name, wherever it stands.
_MIN_DOMAIN_LIKENESS = 70


@functools.cache
def _placeholders() -> frozenset[str]:
    return frozenset(map(letters, title_words("placeholders")))


def name_in(claim: str, origin: Origin, headline: str | None) -> str | None:
    """Return the name in what a site calls itself, without slogan, or None if it holds none."""
    site = origin.site
    parts = [part.strip(" @-–—|") for part in _BEFORE_SLOGAN.split(claim[:_MAX_CLAIM_CHARS])]
    refused = _placeholders() - {letters(site.own_name)} | {""}
    if origin.is_lodger:
        host = origin.folder_host or site.platform
        refused |= {letters(site.name), letters(host), letters(site.domain)}
    own = letters(readable(origin.account or site.own_name))
    names = [
        part
        for part in parts
        if len(part) <= _MAX_NAME_CHARS
        and not _URL.search(part)
        and letters(part) not in refused
        and (part != headline or letters(part) == own)
    ]
    like_domain = (name for name in names if fuzz.ratio(letters(name), own) >= _MIN_DOMAIN_LIKENESS)
    return next(like_domain, names[0] if names else None)


def rightful_owner(name: str, origin: Origin, publishers: PublisherList) -> Publisher | None:
    """Return the listed outlet whose name an unlisted site has taken without a right to it.

    Many papers are honestly "The Herald". A well-known name is allowed where the site's own
    domain bears it out under a national suffix, as for a namesake or an edition abroad.
    """
    brands, key = brands_of(publishers), title_key(name)
    owner = brands.by_title.get(shape(key))
    if owner is None or origin.site.own_domain in brands.owned:
        return None
    whole = letters(name)
    known_as = [key, whole, *(letters(domain.partition(".")[0]) for domain in owner.domains)]
    renown = max(map(brands.renown, known_as))
    if renown is Renown.PLAIN:
        return None
    borne_out = key in letters(origin.site.own_name) and not origin.is_lodger
    market = market_of(origin.site)
    if market is Market.THROWAWAY or not borne_out:
        return owner
    if renown is Renown.NAMESAKE:
        return None
    shared = brands.renown(key) is Renown.PLAIN or brands.is_franchise(key)
    return None if shared and market is not Market.OPEN else owner
