"""Says which headlines and texts were weighed, for ``newsprep explain``."""

from collections.abc import Iterator

from transforms.article import Article
from transforms.page.parsed import ParsedPage
from transforms.record import Note

# A page has dozens of headings, and those far down the ranking were never in the running.
_MAX_HEADLINES = 12
_SHOWN_CHARS = 80


def headline_notes(page: ParsedPage, article: Article, crawlers: str | None) -> Iterator[Note]:
    """Yield the winner and the nearest losers, each with its points and their reasons."""
    evidence = article.evidence.get("headline")
    crawler_won = evidence is not None and evidence.source == "crawler"
    for heading in page.headings[:_MAX_HEADLINES]:
        won = heading is page.heading and not crawler_won
        why = f"{heading.score:.1f} points: it {heading.why}"
        yield Note("headline", heading.text, heading.source, why, won)
    if crawlers:
        why = "the page has no better one" if crawler_won else "the page itself counts for more"
        yield Note("headline", crawlers, "crawler", why, crawler_won)


def body_notes(page: ParsedPage, others: dict[str, str], winner: str) -> Iterator[Note]:
    """Yield the start of each text on offer. ``winner`` is the source of the one taken."""
    blocks = page.outline.blocks
    shown = " ".join(blocks[index].text for index in page.body_blocks)
    for source, text in ({"page_text": shown, "json_ld": page.stated.body} | others).items():
        if not text:
            continue
        if source == "page_text":
            why = f"{len(page.body_blocks)} of the page's {len(blocks)} blocks read as the article"
        elif source == winner:
            why = "the page shows little or none of it"
        else:
            why = "it is not much longer than the text that was taken"
        start = text[:_SHOWN_CHARS] + "…" * (len(text) > _SHOWN_CHARS)
        yield Note(
            "articleBody", start, source, f"{len(text):,} characters: {why}", source == winner
        )
