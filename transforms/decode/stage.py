"""The decode stage."""

from msgspec.structs import replace

from side_inputs.sites import host_of
from transforms.article import Article
from transforms.crawled import Crawled
from transforms.decode.fields import Fields, encodable
from transforms.decode.identity import sha256hex, tidy_url, url_identifier
from transforms.decode.raw import CrawlerError, parse_json, unwrap
from transforms.decode.text import mend_line, mend_text
from transforms.message import Capture, Message, too_large
from transforms.record import BadRecordError, Record
from transforms.stage import Context, Stage

# Crawlers often leave the site's name in a title, or take the wrong heading.
_CRAWLER_HEADLINE_CONFIDENCE = 0.8
_MAX_DETAIL_CHARS = 500


class Decode(Stage):
    """Reads bare records, envelopes, news-please records, pages and PDFs.

    Afterwards a record has an identifier and mended text. A crawler's error report is discarded,
    and a message that cannot be read fails with the cause.
    """

    name = "decode"

    def process(self, record: Record, context: Context) -> Record:
        return decode(record.message, self.settings.max_record_bytes)


def decode(message: Message, max_bytes: int) -> Record:
    """Return the record that a message holds, or raise BadRecordError."""
    payload = message.payload
    if message.fault:
        raise BadRecordError(message.fault)
    if payload is None:
        raise BadRecordError("the message has a null value")
    if len(payload) > max_bytes:
        raise BadRecordError(too_large(len(payload), max_bytes))
    if message.capture:
        return _from_capture(message, payload, message.capture)
    raw = unwrap(parse_json(payload))
    if isinstance(raw, CrawlerError):
        known = {name: value for name, value in raw.fields.items() if isinstance(value, str)}
        article = _identify(Fields(known), payload)
        detail = encodable(raw.detail[:_MAX_DETAIL_CHARS])
        return Record(message, article).discarded("crawler_error", detail)
    return _from_fields(message, Fields(raw))


def _from_capture(message: Message, payload: bytes, capture: Capture) -> Record:
    crawled = Crawled(
        html=payload if capture.kind == "html" else None,
        pdf=payload if capture.kind == "pdf" else None,
        content_type=capture.content_type,
        status=capture.status,
        date_created=capture.crawled_at,
    )
    record = Record(message, _identify(Fields({"url": capture.url}), payload), crawled)
    return record.with_signal("truncated") if capture.truncated else record


def _from_fields(message: Message, fields: Fields) -> Record:
    crawled = _crawled(fields)
    title = fields.text("title", "headline") or ""
    text = fields.text("maintext", "text", "articleBody") or ""
    article = replace(
        _identify(fields, crawled.pdf or crawled.html or title + text),
        headline=mend_line(title) or None,
        article_body=mend_text(text) or None,
        description=mend_line(fields.text("description", "summary") or "") or None,
        videos=tuple(dict.fromkeys(fields.texts("videos", "movies", item_key="url"))),
        keywords=_keywords(fields.texts("keywords")),
    )
    record = Record(message, article, crawled)
    if article.headline:
        return record.with_evidence("headline", "crawler", _CRAWLER_HEADLINE_CONFIDENCE)
    return record


def _identify(fields: Fields, content: str | bytes) -> Article:
    url = tidy_url(fields.text("url"))
    return Article(
        identifier=fields.text_or_number("identifier") or url_identifier(url) or sha256hex(content),
        url=url,
        source_domain=fields.text("source_domain", "sourceDomain") or host_of(url),
    )


def _crawled(fields: Fields) -> Crawled:
    status = fields.number("http_status")
    return Crawled(
        has_identifier=fields.text_or_number("identifier") is not None,
        # Line breaks stay: in a byline they part a name from a role.
        bylines=tuple(filter(None, map(mend_text, fields.texts("authors", "author")))),
        language=fields.text("language"),
        site_name=mend_line(fields.text("site_name") or "") or None,
        date_published=fields.text_or_number(
            "date_published", "date_publish", "publish_date", "datePublished"
        ),
        date_estimated=fields.flag("publish_date_estimated", "publishDateEstimated"),
        date_modified=fields.text_or_number("date_modified", "date_modify", "dateModified"),
        date_created=fields.text_or_number("date_created", "date_download", "dateCreated"),
        top_image=fields.text("top_image", "image_url", "topImage"),
        images=fields.texts("images", item_key="url"),
        html=fields.raw_text("html"),
        pdf=fields.base64("pdf"),
        status=None if status is None else int(status),
        rating=fields.number("calculatedRating", "calculateRating"),
        rating_detail=fields.text("calculatedRatingDetail", "calculateRatingDetail"),
    )


def _keywords(given: tuple[str, ...]) -> tuple[str, ...]:
    # A lone text is a page's comma-separated meta tag, passed on as it stood.
    words = mend_line(given[0]).split(",") if len(given) == 1 else given
    return tuple(dict.fromkeys(filter(None, map(mend_line, words))))
