"""The decode stage."""

from typing import Any

from msgspec.structs import replace

from side_inputs.publishers.sites import without_credentials
from transforms.article import readable_article
from transforms.candidates import Crawled
from transforms.decode.advice import NO_TEXT
from transforms.decode.envelopes import NoRecord, unwrap
from transforms.decode.extra import extra_of, is_own_article
from transforms.decode.fields import Fields, encodable
from transforms.decode.identity import identify, public_url, supplied_identifier
from transforms.decode.names import Mapped
from transforms.decode.raw import parse_json, url_in
from transforms.decode.text import mend_line, mend_text
from transforms.message import Capture, Message, too_large
from transforms.record import BadRecordError, Discard, Record
from transforms.runtime.counters import count_hint
from transforms.stage import Context, Stage

# In this field our own crawler tells why a listed row has no page.
NOT_FETCHED = "newsprep_not_fetched"
# Crawlers often leave the site's name in a title, or take the wrong heading.
_CRAWLER_HEADLINE_CONFIDENCE = 0.8
_MAX_DETAIL_CHARS = 500
_FROM_THE_PAGE = ("organizations", "links", "claimReviews", "signals")


class Decode(Stage):
    """Reads bare records, envelopes, exports' rows, pages and PDFs.

    Afterwards a record has an identifier and mended text. A crawler's error report is discarded,
    and a message that cannot be read fails with the cause.
    """

    name = "decode"
    is_light = True

    def process(self, record: Record, context: Context) -> Record:
        message = record.message
        try:
            return decode(message, self.settings.max_record_bytes, self.settings.fields)
        except BadRecordError as error:
            url = message.capture.url if message.capture else url_in(message.payload or b"")
            known = record.with_article(url=public_url(url and encodable(url)))
            return known.failed(self.name, str(error))


def decode(message: Message, max_bytes: int, mapped: Mapped = ()) -> Record:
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
    raw = unwrap(parse_json(payload), mapped)
    if isinstance(raw, dict) and isinstance(why := raw.pop(NOT_FETCHED, None), str):
        raw = NoRecord(Discard("crawler_error", why), raw)
    if isinstance(raw, NoRecord):
        return _discard(message, payload, raw, mapped)
    fields = Fields(raw, mapped)
    for field, column in fields.lacking:
        count_hint(f"Records with no field {column!r}, which --field names for {field}")
    return _from_fields(message, fields)


def _discard(message: Message, payload: bytes, report: NoRecord, mapped: Mapped) -> Record:
    fields = Fields(report.fields, mapped)
    try:
        article = identify(fields, payload)
    except BadRecordError:  # the report matters more than a field of the wrong type
        texts = {name: value for name, value in report.fields.items() if isinstance(value, str)}
        article = identify(Fields(texts, mapped), payload)
    detail = without_credentials(encodable((report.verdict.detail or "")[:_MAX_DETAIL_CHARS]))
    record = Record(message, replace(article, extra=extra_of(fields.rest)))
    return record.discarded(report.verdict.reason, detail)


def _from_capture(message: Message, payload: bytes, capture: Capture) -> Record:
    crawled = Crawled(
        html=payload if capture.kind == "html" else None,
        pdf=payload if capture.kind == "pdf" else None,
        content_type=capture.content_type,
        status=capture.status,
        date_created=capture.crawled_at,
    )
    record = Record(message, identify(Fields({"url": capture.url}), payload), crawled)
    return record.with_signal("truncated") if capture.truncated else record


def _from_fields(message: Message, fields: Fields) -> Record:
    crawled = _crawled(fields)
    title = fields.text("title") or ""
    text = fields.text("text") or ""
    description = fields.text("description") or ""
    # A title alone, such as "Weather forecast", does not tell one article from the next.
    content = title + (text or description + (crawled.date_published or ""))
    videos = map(without_credentials, fields.texts("videos", item_key="url"))
    article = replace(
        identify(fields, crawled.pdf or crawled.html or content),
        headline=mend_line(title) or None,
        article_body=mend_text(text) or None,
        description=mend_line(description) or None,
        videos=tuple(dict.fromkeys(videos)),
        keywords=_keywords(fields.texts("keywords")),
        extra=extra_of(fields.rest),
    )
    record = Record(message, article, crawled)
    if is_own_article(fields.rest):
        record = _with_findings(record, fields.rest)
    if not (text or crawled.html or crawled.pdf):
        count_hint(NO_TEXT)
    if article.headline:
        return record.with_evidence("headline", "crawler", _CRAWLER_HEADLINE_CONFIDENCE)
    return record


def _with_findings(record: Record, rest: dict[str, Any]) -> Record:
    """Keep of an article that is read again what only its page could give."""
    known = readable_article({name: rest.get(name) for name in _FROM_THE_PAGE})
    bylines = record.crawled.bylines + known.organizations
    record = replace(record, crawled=replace(record.crawled, bylines=bylines))
    record = record.with_article(links=known.links, claim_reviews=known.claim_reviews)
    return record.with_signal("truncated") if "truncated" in known.signals else record


def _crawled(fields: Fields) -> Crawled:
    status = fields.number("http_status")
    # GDELT tells only when it first saw an article, which is mostly within the hour.
    published, seen = fields.text_or_number("date_published"), fields.text_or_number("date_seen")
    return Crawled(
        has_identifier=supplied_identifier(fields) is not None,
        # Line breaks stay: in a byline they part a name from a role.
        bylines=tuple(filter(None, map(mend_text, fields.texts("authors")))),
        language=fields.text("language"),
        site_name=mend_line(fields.text("site_name") or "") or None,
        date_published=published or seen,
        date_estimated=fields.flag("publish_date_estimated") or bool(seen and not published),
        date_modified=fields.text_or_number("date_modified"),
        date_created=fields.text_or_number("date_created") or seen,
        top_image=fields.text("top_image"),
        images=fields.texts("images", item_key="url"),
        html=fields.raw_text("html"),
        pdf=fields.base64("pdf"),
        status=None if status is None else int(status),
        rating=fields.number("calculatedRating"),
        rating_detail=fields.text("calculatedRatingDetail"),
    )


def _keywords(given: tuple[str, ...]) -> tuple[str, ...]:
    # A lone text is a page's comma-separated meta tag, passed on as it stood.
    words = mend_line(given[0]).split(",") if len(given) == 1 else given
    return tuple(dict.fromkeys(filter(None, map(mend_line, words))))
