"""The stage that finds whom and what an article names."""

import math
from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from side_inputs.models.ner.registry import prepare_ner, tagger_for
from side_inputs.models.ner.tagger import Tagger
from side_inputs.platform.redaction import without_url_secrets
from transforms.record import Record
from transforms.runtime.counters import count_hint
from transforms.stage import Context, Stage

# A large model reads this much in about ten seconds. Each such stretch gets the time limit anew,
# so that neither a long article nor a full batch runs out of time.
_CHARACTERS_IN_TIME = 10_000
# Enough for the model to work in batches, and little enough to bound the memory and the limit.
_CHARACTERS_AT_ONCE = 100_000


class FindEntities(Stage):
    """Lists the people, organisations and places that are named, the most prominent first."""

    name = "entities"
    reads_publishers = True

    def is_wanted(self) -> bool:
        return self.settings.entities

    def prepare(self) -> None:
        prepare_ner(self.settings.ner)

    def setup(self) -> None:
        tagger_for(self.settings.ner)

    def run(self, batch: Sequence[Record], context: Context) -> list[Record]:
        done = []
        for records, characters in _groups(batch):
            seconds = self.settings.record_timeout * math.ceil(characters / _CHARACTERS_IN_TIME)
            patient = type(self)(replace(self.settings, record_timeout=seconds))
            done += Stage.run(patient, records, context)
        return done

    def process_batch(self, records: Sequence[Record], context: Context) -> list[Record]:
        from transforms.enrich.entities.find import entities_of

        done = list(records)
        places: dict[Tagger, list[int]] = {}
        for at, record in enumerate(records):
            language = record.article.language
            tagger = tagger_for(self.settings.ner, language)
            if tagger.reads(language):
                places.setdefault(tagger, []).append(at)
        for tagger, some in places.items():
            found = entities_of([records[at].article for at in some], tagger, context.publishers)
            for at, entities in zip(some, found, strict=True):
                done[at] = records[at].with_article(entities=entities)
        for before, after in zip(records, done, strict=True):
            if before is after:
                count_hint(_remedy(str(before.article.language), self.settings.ner))
        return done


def _groups(batch: Sequence[Record]) -> Iterator[tuple[list[Record], int]]:
    from transforms.enrich.entities.reading import MOST_CHARACTERS

    records: list[Record] = []
    characters = 0
    for record in batch:
        length = min(len(record.article.article_body or "") + 1, MOST_CHARACTERS)
        if records and characters + length > _CHARACTERS_AT_ONCE:
            yield records, characters
            records, characters = [], 0
        records.append(record)
        characters += length
    if records:
        yield records, characters


def _remedy(language: str, ner: str) -> str:
    return (
        f"Articles in {language} have no entities, as the model of --ner {without_url_secrets(ner)}"
        " does not know it: give --ner hub:MODEL with one that does"
    )
