"""The stage that reads the authors and the date that a site's rule has selected."""

import functools

from msgspec.structs import replace

from side_inputs.models.ner.registry import tagger_for
from side_inputs.platform.errors import CannotRunError
from transforms.candidates import SITE_RULE, Byline, RuleMatch
from transforms.decode.text import mend_line
from transforms.documents.html.selectors import check_selector
from transforms.fields.authors.choose import choose
from transforms.fields.authors.parsing.reading import Credits, read_signatures
from transforms.fields.dates.choose import reading_of
from transforms.fields.dates.parsing.finding import find_dates, read_date
from transforms.fields.site_rules.from_html import overruled
from transforms.record import Note, Record
from transforms.runtime.counters import count_hint
from transforms.stage import Context, Stage

_MAX_TEXTS = 100
_MAX_CHARS = 600


class ApplySiteRules(Stage):
    """Replaces the authors and the date with those that the site's rule has selected, if any."""

    name = "rules"
    is_light = True

    def is_wanted(self) -> bool:
        return bool(self.settings.site_rules)

    def prepare(self) -> None:
        for rule in self.settings.site_rules:
            try:
                for key, selector in rule.selectors().items():
                    check_selector(key, selector, may_name_attribute=key != "drop")
            except ValueError as error:
                raise CannotRunError(f"in the rule for {rule.site}, {error}") from error

    def process(self, record: Record, context: Context) -> Record:
        readers = {"authors": self._with_authors, "date": _with_date}
        for match in record.candidates.rule if record.candidates else ():
            if match.key in readers and match.texts:
                if ruled := readers[match.key](record, _texts(match)):
                    record = ruled
                    continue
                count_hint(f"The rule for {match.site} matched text with no {match.key} in it")
                record = replace(record, notes=tuple(_unread(one, match) for one in record.notes))
        return record

    def _with_authors(self, record: Record, texts: list[str]) -> Record | None:
        # As the page's own byline is read: "By" and roles go, and agencies are told from people.
        bylines = tuple(Byline(text, "byline", is_name=True) for text in texts)
        taggers = functools.partial(tagger_for, self.settings.ner)
        choice = choose(read_signatures([Credits(bylines, record.article.language)], taggers)[0])
        if not (choice.people or choice.organizations):
            return None
        record = overruled(record, "authors", "organizations").with_article(
            authors=tuple(one.text for one in choice.people),
            organizations=tuple(one.text for one in choice.organizations),
        )
        return _without(record, "no_byline").with_evidence("authors", SITE_RULE, 1.0)


def _texts(match: RuleMatch) -> list[str]:
    return [mend_line(text[:_MAX_CHARS]) for text in match.texts[:_MAX_TEXTS]]


def _with_date(record: Record, texts: list[str]) -> Record | None:
    reading = reading_of(record)
    for text in texts:
        mentioned = (one.date for one in find_dates(text, reading))
        if date := read_date(text, reading) or next(mentioned, None):
            record = _without(overruled(record, "datePublished"), "date_conflict")
            record = record.with_article(date_published=str(date), publish_date_estimated=False)
            return record.with_evidence("datePublished", SITE_RULE, 1.0)
    return None


def _without(record: Record, signal: str) -> Record:
    return record.with_article(signals=tuple(s for s in record.article.signals if s != signal))


def _unread(note: Note, match: RuleMatch) -> Note:
    is_its = note.source == SITE_RULE and note.why.startswith(match.key)
    return (
        replace(note, why=f"{note.why}, with no {match.key} in it", won=False) if is_its else note
    )
