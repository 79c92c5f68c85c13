"""Reads a page's clues into candidates, and rules out those that cannot be its date."""

import re
from collections.abc import Iterator, Sequence

import msgspec

from transforms.dates.clues import DateClue
from transforms.dates.cues import cue_for
from transforms.dates.finding import find_dates, read_date
from transforms.dates.reading import Reading
from transforms.dates.stated import StatedDate
from transforms.dates.url_dates import date_in_url

# Sources of one family are written by the same hand, so their agreement proves little.
_FAMILIES = {
    **dict.fromkeys(("url", "canonical_url"), "url"),
    **dict.fromkeys(("open_graph", "dublin_core", "highwire", "meta"), "meta"),
    **dict.fromkeys(("microdata", "time_element"), "element"),
    **dict.fromkeys(("title", "page_top", "post_footer", "text"), "text"),
}
AT_THE_TOP = frozenset({"over_headline", "under_headline", "before_text"})
_NEVER = {
    "of_comment": "a comment's date",
    "in_comments": "a comment's date",
    "in_consent": "in a consent notice",
    "after_contents": "after a book's table of contents",
}
# Templates put the byline in an <aside> or a table too, so these are spared beside the headline.
_ELSEWHERE = {
    "in_references": "in the references",
    "in_related": "among other articles",
    "in_sidebar": "in a sidebar",
    "in_aside": "in a sidebar",
    "in_cell": "in a table",
    "in_embed": "in an embedded post",
    "in_quote": "in a quotation",
}
_CUES = {
    "earlier": "when it was received, accepted or filed",
    "other": "the date of something else",
}
# More words than this around a date make a sentence, which tells of an event.
_MAX_LINE_WORDS = 14
_MAX_DATES_IN_A_LINE = 4
_PLACE = re.compile(r"[^\d.!?]{0,40}[,(/–—-]\s?(?:den\s|le\s|am\s)?|")
_DATELINE_END = re.compile(r"\s?(?:[)/:|–—(-]|\.\s)")
_YEAR = re.compile(r"(?<![\d./:-])(?:19|20)\d\d(?![\d/–-])")


class Candidate(msgspec.Struct):
    """One statement of a date. ``excluded`` says why it cannot be the date of publication."""

    date: StatedDate
    clue: DateClue
    form: str
    role: str | None = None
    before: str = ""
    after: str = ""
    excluded: str | None = None

    @property
    def family(self) -> str:
        return _FAMILIES.get(self.clue.source, self.clue.source)

    @property
    def zone(self) -> str:
        """Its place on the page, or nothing if it is not shown."""
        return (
            self.clue.traits[0] if self.family in ("element", "text") and self.clue.traits else ""
        )


def candidates_from(clues: Sequence[DateClue], reading: Reading) -> list[Candidate]:
    """Return every date that the clues state, each marked if a rule excludes it."""
    candidates = [candidate for clue in clues for candidate in _read(clue, reading)]
    newest = _newest_reference(clues, reading)
    for candidate in candidates:
        if late := reading.too_late(candidate.date):
            candidate.excluded = late
        # A paper may cite one that is due in the next year.
        elif candidate.date.year < newest - 1:
            candidate.excluded = f"older than its newest reference, of {newest}"
        else:
            candidate.excluded = _exclusion(candidate)
    return candidates


def _read(clue: DateClue, reading: Reading) -> Iterator[Candidate]:
    family = _FAMILIES.get(clue.source)
    if family == "text":
        yield from _read_line(clue, reading)
    elif family == "url" or clue.source == "image_url":
        if found := date_in_url(clue.text):
            yield Candidate(found[0], clue, found[1])
    elif clue.source != "reference" and (date := read_date(clue.text, reading)):
        role: str | None = clue.role
        if family == "element":
            shown = re.split(r"\d", clue.after, maxsplit=1)[0]
            cue = cue_for(f"{clue.before} {shown}", "", reading.languages)
            role = cue if cue and (role is None or clue.source == "time_element") else role
        yield Candidate(date, clue, "field", role, clue.before)


def _read_line(clue: DateClue, reading: Reading) -> Iterator[Candidate]:
    mentions = find_dates(clue.text, reading)[:_MAX_DATES_IN_A_LINE]
    for index, mention in enumerate(mentions):
        before = clue.text[mentions[index - 1].end if index else 0 : mention.start]
        end = mentions[index + 1].start if index + 1 < len(mentions) else len(clue.text)
        after = clue.text[mention.end : end]
        is_last = end == len(clue.text)
        role = cue_for(before or clue.before, after if is_last else "", reading.languages)
        form = mention.form
        if _is_sentence(before, after) or len(clue.text) > 250:
            opens = not index and _PLACE.fullmatch(before) and _DATELINE_END.match(after)
            form = "dateline" if opens else "prose"
        yield Candidate(mention.date, clue, form, role, before or clue.before, after)


def _is_sentence(before: str, after: str) -> bool:
    words = f"{before} {after}".split()
    if after.rstrip().endswith((".", "。", "!", "?")) and len(before) + len(after) > 40:
        return True
    return sum(word[0].isalpha() for word in words) > _MAX_LINE_WORDS


def _exclusion(candidate: Candidate) -> str | None:
    traits, role = candidate.clue.traits, candidate.role
    if role in _CUES:
        return _CUES[role]
    at_the_top = candidate.zone in AT_THE_TOP
    for trait in traits:
        if trait in _NEVER:
            return _NEVER[trait]
        if trait in _ELSEWHERE and not (at_the_top or role):
            return _ELSEWHERE[trait]
    if candidate.form == "prose" and role is None:
        return "part of a sentence"
    return None


def _newest_reference(clues: Sequence[DateClue], reading: Reading) -> int:
    """Return the latest year of the references. Each entry's first is its own: pages follow."""
    found = (_YEAR.search(clue.text) for clue in clues if clue.source == "reference")
    years = sorted((int(match[0]) for match in found if match), reverse=True)
    years = [year for year in years if not reading.crawled or year <= reading.crawled.year]
    return years[0] if years else 0
