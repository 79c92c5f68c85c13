"""The page stage."""

from msgspec.structs import replace

from transforms.candidates import Candidates
from transforms.decode.identity import with_url
from transforms.decode.text import mend_text
from transforms.page.bylines import find_bylines
from transforms.page.date_clues import find_date_clues
from transforms.page.document_type import document_type_of, doi_of
from transforms.page.encoding import as_utf8
from transforms.page.notes import body_notes, headline_notes
from transforms.page.parsed import NEXT_TO_NO_TEXT, ParsedPage, parse_page
from transforms.page.pictures import find_images
from transforms.page.recovery import text_in_scripts
from transforms.page.rendering import as_markdown, as_text, escaped
from transforms.page.summary import description_of, keywords_of, links_of, locale_of
from transforms.page.titles import without_site
from transforms.page.videos import find_videos
from transforms.page.walls import find_wall, is_teaser, without_paywall
from transforms.record import Record
from transforms.stage import Context, Stage

# The page's visible text gives way only to one that is this many times as long.
_MUCH_LONGER = 3
# An article of this length is whole, and a crawler with three times as much took the comments.
_WHOLE_CHARS = 1000
_LINES_COMPARED = 50
_SAME_START_CHARS = 60


class ExtractPage(Stage):
    """Parses a record's page, once, and lets go of it.

    Afterwards the article has the page's headline, text, description, keywords, videos and
    links, and the record has candidates for its authors, dates, publisher and images. What a
    crawler said stands where the page has nothing better. A page that its structure or status
    shows to be no article is discarded, and one that is binary or beyond the limits fails.
    """

    name = "page"

    def process(self, record: Record, context: Context) -> Record:
        crawled, html = record.crawled, record.crawled.html
        if html is None:
            return record
        record = replace(record, crawled=replace(crawled, html=None))
        if isinstance(html, bytes):
            if html.startswith(b"%PDF-"):  # served or saved under the wrong type
                return replace(record, crawled=replace(record.crawled, pdf=html))
            html = as_utf8(html, crawled.content_type)
        page = parse_page(html, record.article.url)
        if page.url and not record.article.url:
            record = with_url(record, page.url)
        return self._read(record, page)

    def _read(self, record: Record, page: ParsedPage) -> Record:
        page.body_blocks = without_paywall(page)
        text, source = _text_of(page)
        crawlers = record.article.article_body or ""
        if wall := find_wall(page, text, record.crawled.status):
            # A crawler that ran the scripts, or was let in, saw the article behind the wall.
            if _is_other_story(crawlers, page):
                return record
            return record.discarded(wall.reason, wall.detail)
        title = record.article.headline
        record = _with_headline(record, page, bool(text))
        if _outweighs(crawlers, text) and (not text or _is_other_story(crawlers, page)):
            source, text = "crawler", crawlers
        elif source == "page_text" and is_teaser(page, text):
            record = record.with_signal("truncated")
        if self.settings.explain:
            record = record.with_notes(
                *headline_notes(page, record.article, title),
                *body_notes(page, {source: text, "crawler": crawlers}, source),
            )
        if self.settings.body == "markdown":
            own = source == "page_text"
            text = as_markdown(page.outline, page.body_blocks, page.base) if own else escaped(text)
        return _with_fields(record, page, text)


def _text_of(page: ParsedPage) -> tuple[str, str]:
    """Return the page's text, and its source: what it shows, unless it states much more."""
    text = as_text(page.outline, page.body_blocks)
    stated, source = page.stated.body, "json_ld"
    if not stated and len(text) < NEXT_TO_NO_TEXT and page.heading:
        stated, source = text_in_scripts(page.scripts, page.heading.text), "script"
    if _outweighs(stated, text) and _outweighs(stated := mend_text(stated), text):
        return stated, source
    return text, "page_text"


def _outweighs(other: str, text: str) -> bool:
    return len(text) < _WHOLE_CHARS and len(other) > len(text) * _MUCH_LONGER


def _is_other_story(crawlers: str, page: ParsedPage) -> bool:
    """Say whether a crawler has real text that it did not take from this page's furniture."""
    shown = " ".join(block.text for block in page.outline.blocks)
    lines = crawlers.splitlines()[:_LINES_COMPARED]
    unseen = sum(len(line) for line in lines if line[:_SAME_START_CHARS] not in shown)
    return unseen * 2 > sum(map(len, lines))


def _with_headline(record: Record, page: ParsedPage, has_text: bool) -> Record:
    heading, crawlers = page.heading, record.article.headline
    # A shell's <title> is the same on every page of its site.
    if heading and not (crawlers and heading.source == "title" and not has_text):
        record = record.with_article(headline=heading.text)
        return record.with_evidence("headline", heading.source, heading.confidence)
    return record.with_article(headline=without_site(crawlers, page.site)) if crawlers else record


def _with_fields(record: Record, page: ParsedPage, text: str) -> Record:
    article = record.article
    candidates = Candidates(
        bylines=find_bylines(page),
        dates=find_date_clues(page),
        images=find_images(page),
        site_name=page.site.declared,
        locale=locale_of(page),
        doi=doi_of(page),
    )
    return replace(record, candidates=candidates).with_article(
        article_body=text or None,
        description=description_of(page) or article.description,
        keywords=keywords_of(page) or article.keywords,
        videos=tuple(dict.fromkeys(article.videos + find_videos(page))),
        links=links_of(page),
        document_type=document_type_of(page),
    )
