"""Finds the entities of articles: the model marks names, and the whole article settles them."""

import statistics
import unicodedata
from collections import defaultdict
from collections.abc import Iterator, Sequence

from side_inputs.models.ner.gazetteer import gazetteer_of
from side_inputs.models.ner.tagger import Entity as Span
from side_inputs.models.ner.tagger import Tagger
from side_inputs.publishers.listing import PublisherList
from transforms.article import Article, Entity
from transforms.enrich.entities.candidates import candidates_of, marks_of
from transforms.enrich.entities.joining import entities_from
from transforms.enrich.entities.mentions import Mention, mentions_of
from transforms.enrich.entities.reading import Reading
from transforms.enrich.entities.scorer import Scorer, bundled_scorer
from transforms.enrich.entities.words import has_words_only
from transforms.enrich.surnames import Name

_MOST_NAME_CHARACTERS = 100


def entities_of(
    articles: Sequence[Article], tagger: Tagger, publishers: PublisherList
) -> list[tuple[Entity, ...]]:
    """Return each article's entities, from one call of the model."""
    readings = [Reading(one, gazetteer_of(one.language or "", publishers)) for one in articles]
    marked = zip(readings, spans_of(readings, tagger), strict=True)
    return [settle(reading, spans, tagger, bundled_scorer()) for reading, spans in marked]


def spans_of(readings: Sequence[Reading], tagger: Tagger) -> list[list[Span]]:
    """Return what the model finds in each text."""
    passages = [one.passages(near_capitals=tagger.small) for one in readings]
    pairs = zip(readings, passages, strict=True)
    texts = [one.text[start:end] for one, some in pairs for start, end in some]
    found = iter(tagger.tag_prose(texts))
    return [
        [Span(at + start, at + end, label) for at, _ in some for start, end, label in next(found)]
        for some in passages
    ]


def settle(
    reading: Reading, spans: Sequence[Span], tagger: Tagger, scorer: Scorer
) -> tuple[Entity, ...]:
    """Make entities of what the model found."""
    text = reading.text
    # Without capitals there is nothing to mend a name by.
    as_found = [] if tagger.small else [one for one in spans if _has_no_capitals(text, one)]
    marks = marks_of(reading, [one for one in spans if _has_capitals(text, one)])
    covered = {at for start, end, _ in as_found for at in range(start, end)}
    candidates = [
        one
        for one in candidates_of(reading, marks)
        if _is_readable(one.form, tagger) and reading.words[one.first].start not in covered
    ]
    chances = scorer.chances(reading, marks, candidates, trusts_model=not tagger.small)
    mentions = mentions_of(reading, candidates, chances)
    return entities_from(reading, sorted((*mentions, *_as_found(reading, as_found, mentions))))


def _has_capitals(text: str, span: Span) -> bool:
    form = text[span.start : span.end]
    return form != form.lower() and has_words_only(form)


def _has_no_capitals(text: str, span: Span) -> bool:
    """Of a word in small letters, a part will not do, as "sub" is of "sub-Saharan"."""
    if not has_words_only(text[span.start : span.end]):
        return True
    edges = text[max(0, span.start - 1) : span.start] + text[span.end : span.end + 1]
    is_whole = not any(char.isalnum() or char == "-" for char in edges)
    return is_whole and text[span.start : span.end].islower() and text[span.end - 1].isalnum()


def _is_readable(form: str, tagger: Tagger) -> bool:
    if tagger.scripts is None or form.isascii():
        return True
    letter = next(filter(str.isupper, form), form[0])
    return unicodedata.name(letter, "").partition(" ")[0] in tagger.scripts


def _as_found(
    reading: Reading, spans: Sequence[Span], others: Sequence[Mention]
) -> Iterator[Mention]:
    """Give each of these names the type that it has elsewhere, or most often."""
    found: dict[Name, list[Mention]] = defaultdict(list)
    for start, end, label in spans:
        form = reading.text[start:end]
        is_word = any(map(str.isalpha, form)) and "stop" not in reading.lists_of(form)
        if label != "other" and is_word and len(form) <= _MOST_NAME_CHARACTERS:
            name = reading.lexicon.name_of(form)
            found[name].append(Mention(start, form, name, label))
    settled = {one.name: one.label for one in others}
    for name, mentions in found.items():
        label = settled.get(name) or statistics.mode(one.label for one in mentions)
        yield from (one._replace(label=label) for one in mentions)
