"""The screen stage."""

from side_inputs.publishers.sites import host_of, site_of
from transforms.documents.html.addresses import is_front_page
from transforms.documents.html.page import NEXT_TO_NO_TEXT
from transforms.record import Reason, Record
from transforms.screen.filler import before_placeholder, is_cut, without_advert_labels
from transforms.screen.headlines import Headline, judge_headline
from transforms.screen.phrases import phrases, weight
from transforms.screen.teasers import teaser_of
from transforms.screen.walls import find_wall
from transforms.stage import Context, Stage

_WALL_BY_STATUS: dict[int, Reason] = {401: "login", 402: "paywall", 429: "bot_check"}
# "Loading" and "Skip to content" are short, and looking for them in every text would cost time.
_MAX_PLACEHOLDER_CHARS = 100


class Screen(Stage):
    """Discards records that are empty or whose text is a wall, and says which words showed it.

    A record with any story in it is kept. A teaser loses its paywall's text and gets the signal
    ``truncated``. A story's headline with no text gets ``no_body``.
    """

    name = "screen"
    is_light = True

    def setup(self) -> None:
        phrases("titles", "says", "gates")

    def process(self, record: Record, context: Context) -> Record:
        body = record.article.article_body or ""
        if not any(map(str.isalnum, body)) or (
            len(body) <= _MAX_PLACEHOLDER_CHARS
            and judge_headline(body, _site_names(record)).form == "blank"
        ):
            body = ""
        if body and (kept := without_advert_labels(body)) != body:
            body, record = kept, record.with_article(article_body=kept or None)
        if body and ((kept := before_placeholder(body)) != body or is_cut(body)):
            record = record.with_article(article_body=kept or None)
            body, record = kept, record.with_signal("truncated") if kept else record
        if record.article.claim_reviews:
            return _judge_fact_check(record, body)
        headline = _headline(record)
        if wall := find_wall(headline, body):
            # A banner or a script notice lies over a page that was delivered, byline and all.
            if (
                wall.kind in ("consent", "empty")
                and headline.form == "story"
                and _is_signed(record)
            ):
                return _without_body(record)
            return record.discarded(wall.kind, wall.detail)
        if _is_bare_front_page(record, headline, body):
            return record.discarded("index_page", "it is a front page with no story")
        if not body:
            return _judge_bodiless(record, headline)
        if teaser := teaser_of(body):
            return record.with_article(article_body=teaser).with_signal("truncated")
        return record


def _judge_fact_check(record: Record, body: str) -> Record:
    """A verdict is worth having with no text. And a hoax that is quoted may read like a wall."""
    said = (text for one in record.article.claim_reviews for text in (one.claim, one.rating))
    is_wall = find_wall(Headline("story", frozenset(), ""), body) is not None
    if not body or (is_wall and not any(text and text.lower() in body.lower() for text in said)):
        return _without_body(record)
    if not is_wall and (teaser := teaser_of(body)):
        return record.with_article(article_body=teaser).with_signal("truncated")
    return record


def _headline(record: Record) -> Headline:
    headline = judge_headline(record.article.headline, _site_names(record))
    status = record.crawled.status or 0
    if not record.crawled.has_error_status or headline.form in ("story", "wall"):
        return headline
    wall = _WALL_BY_STATUS.get(status, "error_page")
    return Headline("wall", frozenset({wall}), f"HTTP status {status}")


def _site_names(record: Record) -> list[str]:
    names = [record.crawled.site_name, record.candidates and record.candidates.site_name]
    if host := host_of(record.article.url):
        site = site_of(host)
        names += [host, site.domain, site.name]
    return [name for name in names if name]


def _is_bare_front_page(record: Record, headline: Headline, body: str) -> bool:
    """Say whether a page is a site's root with little more than "Welcome to" and its name."""
    is_front = record.candidates is not None and is_front_page(record.article.url or "")
    would_pass = bool(body) or headline.form == "story"
    return is_front and would_pass and weight(body) < NEXT_TO_NO_TEXT and not _is_signed(record)


def _judge_bodiless(record: Record, headline: Headline) -> Record:
    if headline.form == "story" or (headline.form == "label" and _is_signed(record)):
        return _without_body(record)
    if not headline.text:
        return record.discarded("empty", "it has no text and no headline")
    return record.discarded("empty", f"it has no text, and “{headline.text}” is not a headline")


def _is_signed(record: Record) -> bool:
    """Say whether the record has a byline or a date, which walls and front pages lack."""
    crawled = record.crawled
    if crawled.bylines or (crawled.date_published and not crawled.date_estimated):
        return True
    found = record.candidates
    return bool(found and (found.bylines or any(clue.role == "published" for clue in found.dates)))


def _without_body(record: Record) -> Record:
    return record.with_article(article_body=None).with_signal("no_body")
