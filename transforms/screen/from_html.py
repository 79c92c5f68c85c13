"""Tells from a page's structure and status that it is no article, or only the start of one.

Losing an article is the worse error. A page that is in doubt passes, and the screen stage reads it.
"""

import functools
import re

from side_inputs.languages.word_lists import words
from transforms.documents.html.hints import hint
from transforms.documents.html.metadata import articles_in
from transforms.documents.html.page import ParsedPage
from transforms.record import Discard, Reason
from transforms.screen.listings import claims_article, listing_detail

# A notice says what it has to in a sentence or two. A story, however brief, is seldom shorter.
_NOTICE_CHARS = 300
_LABEL_CHARS = 80
# "Loading…" and "Skip to content" are all that a shell shows.
_SPINNER_CHARS = 30
# More than a paywall shows for free, and more than an error page has to say.
_WHOLE_ARTICLE_CHARS = 1500
# The words of a wall are in its title, or at the start of its text.
_WORDS_READ = 600
_BLOCKS_AFTER_TEASER = 6
_CONSENT = hint("consent")
_PAYWALL = hint("paywall")
_ASIDE = hint("footer", "aside", "sidebar", "menu", "hidden", "dialog")
_BY_STATUS: dict[int, Reason] = {401: "login", 407: "login", 402: "paywall", 429: "bot_check"}
_REFUSALS = frozenset({401, 402, 403})
_CHALLENGE = (
    "#challenge-form, #challenge-running, #cf-wrapper, #px-captcha, .g-recaptcha, .h-captcha, "
    ".cf-turnstile, iframe[src*=captcha]"
)


def find_wall(page: ParsedPage, body: str, status: int | None) -> Discard | None:
    """Return the verdict on a page that is no article. ``body`` is its text, as extracted."""
    if status is not None and status >= 300 and status != 304:
        return _by_status(page, body, status)
    if detail := listing_detail(page):
        return Discard("index_page", detail)
    if len(body) > _WHOLE_ARTICLE_CHARS:
        return None
    return (
        _login(page, body) or _consent(page, body) or _challenge(page, body) or _shell(page, body)
    )


def is_teaser(page: ParsedPage, body: str) -> bool:
    """Say whether a paywall stands where the text ends."""
    if not page.body_blocks or len(body) > 2 * _WHOLE_ARTICLE_CHARS:
        return False
    is_short = len(body) <= _WHOLE_ARTICLE_CHARS
    if is_short and _is_declared_paid(page):
        return True
    last = page.body_blocks[-1]
    for block in page.outline.blocks[last + 1 : last + 1 + _BLOCKS_AFTER_TEASER]:
        hints = page.box_hints[block.box]
        marked, worded = bool(hints & _PAYWALL), _says("paywall", block.text)
        if not hints & _ASIDE and ((marked or worded) if is_short else (marked and worded)):
            return True
    return False


def without_paywall(page: ParsedPage) -> list[int]:
    """Return the body's blocks, less a paywall's own box at their end."""
    blocks, body = page.outline.blocks, page.body_blocks
    kept = len(body)
    while kept and page.box_hints[blocks[body[kept - 1]].box] & _PAYWALL:
        kept -= 1
    # Many sites give the class "paywall" to the paid text itself.
    offer = " ".join(blocks[index].text for index in body[kept:])
    is_offer = len(offer) <= 2 * _NOTICE_CHARS and _says("paywall", offer)
    return body[:kept] if kept and is_offer else body


def _by_status(page: ParsedPage, body: str, status: int) -> Discard | None:
    if status in _REFUSALS and claims_article(page) and len(body) > _NOTICE_CHARS:
        return None  # refused in name only: the text, or its teaser, came all the same
    reason = _BY_STATUS.get(status, "error_page")
    if status in {403, 503}:
        text = _wording(page, body)
        if _says("bot_check", text) or page.tree.find(_CHALLENGE):
            reason = "bot_check"
        elif status == 403 and _says("paywall", text):
            reason = "paywall"
        elif status == 403 and _asks_password(page):
            reason = "login"
    return Discard(reason, f"HTTP status {status}")


def _login(page: ParsedPage, body: str) -> Discard | None:
    if len(body) > _NOTICE_CHARS or claims_article(page) or not _asks_password(page):
        return None
    title = page.heading.text if page.heading else ""
    is_label = len(title.split()) <= 5
    if is_label and (len(body) <= _LABEL_CHARS or _says("login", title)):
        return Discard("login", "it has a password field and no article")
    return None


def _consent(page: ParsedPage, body: str) -> Discard | None:
    if claims_article(page):
        return None
    boxes = page.outline.boxes
    inside = [False] * len(boxes)
    for index, box in enumerate(boxes):
        inside[index] = bool(box.hints & _CONSENT) or inside[box.parent]
    blocks = page.outline.blocks
    dialog = " ".join(block.text for block in blocks if inside[block.box])
    beside = sum(len(blocks[i].text) for i in page.body_blocks if not inside[blocks[i].box])
    rest = sum(len(block.text) for block in blocks) - len(dialog)
    heading = page.heading
    # A wrapper of the whole page may be called "cookies-pending", so the title has its say too.
    titled = heading is not None and heading.source == "h1" and len(heading.text.split()) > 5
    if beside <= _LABEL_CHARS and len(dialog) > rest and _says("consent", dialog) and not titled:
        return Discard("consent", "its only text is in a consent dialog")
    return None


def _challenge(page: ParsedPage, body: str) -> Discard | None:
    if len(body) > _NOTICE_CHARS or claims_article(page) or not page.tree.find(_CHALLENGE):
        return None
    if not body or _says("bot_check", _wording(page, body)):
        return Discard("bot_check", "it has a challenge for robots and no article")
    return None


def _shell(page: ParsedPage, body: str) -> Discard | None:
    if body and not page.body_blocks:
        return None  # the text came from its metadata
    outline = page.outline
    shown = (b for b in outline.blocks if outline.boxes[b.box].tag != "noscript")
    unscripted = {
        i for i, box in enumerate(outline.boxes) if outline.boxes[box.parent].tag == "noscript"
    }
    visible = sum(len(block.text) for block in shown if block.box not in unscripted)
    if visible > _SPINNER_CHARS or len(body) > _NOTICE_CHARS or not page.script_count:
        return None
    if claims_article(page) or (
        page.meta.get("og:type") == ["article"] and "og:title" in page.meta
    ):
        return None  # its headline, date and picture are worth having
    return Discard("empty", "a script shell: its text is loaded by JavaScript")


def _is_declared_paid(page: ParsedPage) -> bool:
    stated = [str(a.get("isAccessibleForFree")).lower() for a in articles_in(page.json_ld)[:1]]
    return stated == ["false"] or page.meta.get("article:content_tier") == ["locked"]


def _asks_password(page: ParsedPage) -> bool:
    return page.tree.find("input[type=password i]") is not None


def _wording(page: ParsedPage, body: str) -> str:
    return " ".join([*(heading.text for heading in page.headings[:3]), body])


def _says(kind: str, text: str) -> bool:
    spaced = " ".join(["", *(re.findall(r"\w+", text[:_WORDS_READ].lower()) or [""]), ""])
    return any(map(spaced.__contains__, _phrases(kind)))


@functools.cache
def _phrases(kind: str) -> tuple[str, ...]:
    return tuple(
        phrase if phrase[0] > "\u2e80" else f" {phrase} " for phrase in words("page", kind)
    )
