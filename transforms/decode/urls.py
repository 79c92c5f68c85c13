"""Tells an article's own address from one that a careless template gives to every page."""

import re
from collections.abc import Sequence
from urllib.parse import SplitResult, parse_qsl, urlsplit

# The front page in any language, a section that most sites have, or a script with no query.
_SHARED_PATH = re.compile(
    r"(?:/[a-z]{2}(?:[-_][a-z]{2})?)?"
    r"(?:/(?:home|homepage|index|news|blog|articles?|(?:index|default|home)\.html?)"
    r"|(?:/[^/]*+)*?/[a-z_]{1,16}\d?\.(?:php\d?|aspx?|jsp|cfm|cgi|do))?/*",
    re.IGNORECASE,
)
# A script may also be named after its one story, as ferry.php is. These are not.
_SCRIPT = re.compile(r"/([a-z_]+)\d?\.(?!html?)\w+/*$", re.IGNORECASE)
_ANY_STORY = re.compile(
    r"index|default|home|main|news|arti[ck]|story|view|show|read|detail|page|item|content|post",
    re.IGNORECASE,
)
# Three words or a number in a path's last segment.
_NAMES_A_STORY = re.compile(r"(?:\d{3}|[^\W_][-_+][^\W_]++[-_+][^\W_])[^/]*+/?$")
# These say where a reader came from or how a page is shown, but not which page it is.
# Under the vaguer names, a number of three digits or a page's name does say which.
_NO_CHOICE = re.compile(
    r"(?:(?:utm|mc|at|wt|ns|itm)_.*|.*(?:clid|sess(?:ion)?id|campaign)|(?:cmp|sm|oc|nc|ic|igsh)id"
    r"|xtor|ito|_ga|_gl)=.*|page=\d{0,2}"
    r"|(?:ref(?:err?er)?|s(?:ou)?rce?|from|via|share.*|rss|amp|print|lang|output.*)=(?!.*\d{3}).*",
    re.IGNORECASE,
)


def is_shared_address(url: str) -> bool:
    """Say whether a URL is of a kind that cannot be a single article's."""
    parts = _parts(url)
    return bool(_SHARED_PATH.fullmatch(parts.path)) and not page_choices(parts)


def is_no_article(url: str) -> bool:
    """Say whether a URL is surely not an article's, as that of a front page is not."""
    if not is_shared_address(url):
        return False
    script = _SCRIPT.search(_parts(url).path)
    return script is None or bool(_ANY_STORY.search(script[1]))


def most_specific(urls: Sequence[str]) -> str | None:
    """Return the first of a page's addresses that another does not show to be cut short."""
    own = [url for url in urls if not is_shared_address(url)] or urls
    whole = (url for url in own if not any(_is_cut(_parts(url), _parts(other)) for other in own))
    return next(whole, None)


def _is_cut(url: SplitResult, other: SplitResult) -> bool:
    path, longer = url.path.rstrip("/"), other.path.rstrip("/")
    if _NAMES_A_STORY.search(path):
        return False
    if path == longer:
        return page_choices(url) < page_choices(other)
    is_section = longer.startswith(f"{path}/") and not page_choices(url)
    return is_section and bool(_NAMES_A_STORY.search(longer))


def page_choices(url: SplitResult) -> set[tuple[str, str]]:
    """Return what, beside the path, chooses the page: parameters, and an app's route."""
    pairs = parse_qsl(url.query, keep_blank_values=True)
    choices = {pair for pair in pairs if not _NO_CHOICE.fullmatch("=".join(pair))}
    is_route = url.fragment.startswith(("/", "!")) and url.fragment.strip("!/")
    return choices | {("#", url.fragment)} if is_route else choices


def _parts(url: str) -> SplitResult:
    try:
        return urlsplit(url)
    except ValueError:
        return SplitResult("", "", url, "", "")
