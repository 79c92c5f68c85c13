"""Fills a record from the content of its PDF."""

import re
from collections.abc import Sequence
from itertools import takewhile

from msgspec.structs import replace

from side_inputs.sites import host_of
from transforms.candidates import Candidates
from transforms.dates.clues import DateClue
from transforms.dates.doi import doi_in
from transforms.pdf.body import SAME_SIZE, Spelling, paragraphs_of
from transforms.pdf.bylines import bylines_of
from transforms.pdf.content import Content, Line
from transforms.pdf.date_clues import date_clues
from transforms.pdf.document_type import document_type
from transforms.pdf.headline import Title, title_of
from transforms.pdf.layout import Sheet, body_size, sheets_of
from transforms.pdf.vocabulary import is_heading
from transforms.record import Note, Record
from transforms.settings import Settings

_MAX_HEADING_CHARS = 120
_MARKDOWN = re.compile(r"[\\`*_\[\]<>]|^[#+-]")
# A scan may carry a line of real text on each page, such as a scanner's or a library's stamp.
_STAMP_CHARS = 100


def with_content(record: Record, content: Content, settings: Settings) -> Record:
    """Return the record with what the PDF says, or discarded if the PDF has no text."""
    sheets = [sheet for sheet in sheets_of(content.pages) if sheet.lines]
    lines = [line for sheet in sheets for line in sheet.lines]
    if detail := _why_empty(content, lines):
        # The crawler may have had the text from elsewhere.
        return record if record.article.article_body else record.discarded("empty", detail)
    text_size, spelling = body_size(sheets), Spelling(lines)
    title = title_of(content, sheets[0], text_size, spelling)
    kind = document_type(content, sheets, host_of(record.article.url))
    dates = date_clues(content, sheets, kind, text_size)
    if (given := record.crawled.date_published) and not record.crawled.date_estimated:
        dates += (DateClue(given, "crawler", role="published"),)
    candidates = Candidates(
        bylines=bylines_of(content, sheets[0], title.lines, kind),
        dates=dates,
        locale=content.language or next(iter(content.xmp.get("dc:language", ())), None),
        doi=_doi(content, sheets[0]),
    )
    untitled = [line for line in sheets[0].lines if line not in title.lines]
    untitled += lines[len(sheets[0].lines) :]
    body = _body(untitled or lines, spelling, text_size, settings.body == "markdown")
    record = replace(record, candidates=candidates).with_article(
        article_body=body,
        document_type=kind,
        keywords=record.article.keywords or _keywords(content),
    )
    record = _with_title(record, title, settings.explain)
    return record if content.is_whole else record.with_signal("truncated")


def _why_empty(content: Content, lines: Sequence[Line]) -> str | None:
    pages = f"{content.page_count:,} page{'s' * (content.page_count != 1)}"
    letters = sum(sum(map(str.isalpha, text)) for text in {line.text for line in lines[:1000]})
    if content.pages[0].is_picture and letters < _STAMP_CHARS:
        return f"the PDF is a scan with no text ({pages}): it needs OCR"
    return None if letters else f"the PDF has no text ({pages}): if it is a scan, it needs OCR"


def _body(lines: Sequence[Line], spelling: Spelling, text_size: float, as_markdown: bool) -> str:
    paragraphs = []
    for paragraph in paragraphs_of(lines):
        text = spelling.join([line.text for line in paragraph])
        if as_markdown:
            text = _MARKDOWN.sub(r"\\\g<0>", text)
            if paragraph[0].size > SAME_SIZE * text_size and len(text) <= _MAX_HEADING_CHARS:
                text = f"## {text}"
        paragraphs.append(text)
    return "\n\n".join(paragraphs)


def _with_title(record: Record, title: Title, explain: bool) -> Record:
    found, given = title.headline, record.article.evidence.get("headline")
    notes = title.notes
    if found and (given is None or given.confidence < found.confidence):
        record = record.with_article(headline=found.value)
        record = record.with_evidence("headline", found.source, found.confidence)
    elif given:
        why = "the PDF offers no better title"
        notes = (
            *(replace(note, won=False) for note in notes),
            Note("headline", record.article.headline or "", given.source, why, won=True),
        )
    return record.with_notes(*notes) if explain else record


def _doi(content: Content, first: Sheet) -> str | None:
    """Return the document's own DOI. Those of its references come after their heading."""
    stated = [text for name in ("prism:doi", "dc:identifier") for text in content.xmp.get(name, ())]
    own = takewhile(lambda line: not is_heading(line.text, "references"), first.lines)
    printed = [line.text for line in (*first.margins, *own)]
    return next(
        filter(None, map(doi_in, (*stated, content.info.get("Subject", ""), *printed))), None
    )


def _keywords(content: Content) -> tuple[str, ...]:
    listed = (" ".join(one.split()) for one in re.split("[,;]", content.info.get("Keywords", "")))
    return tuple(dict.fromkeys(filter(None, listed)))
