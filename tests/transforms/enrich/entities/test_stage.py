import subprocess
import sys
import time

import pytest
import spacy
from msgspec.structs import replace

from side_inputs.models.ner import registry
from side_inputs.models.ner.tagger import Tagger
from side_inputs.publishers.files import load_publishers
from tests.commands import environment, newsprep, rows
from tests.samples import json_lines, raw_record
from transforms.article import Article, Entity
from transforms.chain import preprocess
from transforms.enrich.entities.find import entities_of
from transforms.enrich.entities.stage import FindEntities
from transforms.message import as_message
from transforms.record import Record
from transforms.settings import Settings
from transforms.stage import Context

STORY = (
    "Helen Marrack, who runs the Island Ferry Authority (IFA), said on Monday that the boats would"
    " sail to Norway again. Ms Marrack told Reuters that the IFA had waited long enough.\n\n"
    "Marrack's plan was agreed in May."
)
JAPANESE = "島のフェリーは三か月の修理を終えて、月曜日から運航を再開すると運営会社が発表した。" * 3
FILLER = "The boats were late again, and nobody on the quay could say why. "


def record_of(body, language="en"):
    return replace(Record(as_message({})), article=Article(article_body=body, language=language))


def test_a_run_lists_each_entity_once_and_gives_one_hint_for_a_language_that_is_not_read(tmp_path):
    texts = {"en": STORY, "ja": JAPANESE, "ja-2": JAPANESE + "。"}
    records = (raw_record(identifier=key, title="", text=text) for key, text in texts.items())
    (tmp_path / "in.jsonl").write_text(json_lines(records), encoding="utf-8")

    result = newsprep(
        "run", tmp_path / "in.jsonl", "-o", tmp_path / "out", "--entities", "--workers", 1
    )

    found = {row["identifier"]: row["entities"] for row in rows(tmp_path / "out", "articles")}
    assert [tuple(one.values()) for one in found.pop("en")] == [
        ("Helen Marrack", "person", ["Helen Marrack", "Marrack"], 3),
        ("Island Ferry Authority", "organization", ["Island Ferry Authority", "IFA"], 3),
        ("Norway", "location", ["Norway"], 1),
        ("Reuters", "organization", ["Reuters"], 1),
    ]
    assert found == {"ja": [], "ja-2": []}
    assert [line.strip() for line in result.output.splitlines() if "no entities" in line] == [
        "Articles in ja have no entities, as the model of --ner multilingual does not know it:"
        " give --ner hub:MODEL with one that does (2)"
    ]


def test_entities_are_found_only_when_asked_for():
    assert preprocess(raw_record(text=STORY)).article.entities == ()


def test_a_run_without_entities_does_not_load_their_search():
    code = "import sys, transforms.stages; print(*(m for m in sys.modules if '.entities.' in m))"

    done = subprocess.run(
        [sys.executable, "-c", code], capture_output=True, text=True, env=environment()
    )

    assert done.stdout.split() == ["transforms.enrich.entities.stage"]


def test_an_article_has_the_same_entities_whatever_shares_its_batch():
    articles = [
        Article(article_body=text, language="en") for text in (FILLER, STORY, "", STORY[6:])
    ]
    tagger, publishers = registry.tagger_for("multilingual"), load_publishers()

    together = entities_of(articles, tagger, publishers)

    assert together == [entities_of([one], tagger, publishers)[0] for one in articles]
    assert list(map(bool, together)) == [False, True, False, True]


def test_a_name_at_the_end_of_a_very_long_text_is_found():
    [record] = FindEntities().run([record_of(FILLER * 4000 + STORY)], Context())

    assert record.article.entities[0].name == "Helen Marrack"


@pytest.mark.parametrize(("repeats", "outcome"), [(1, "failed"), (1500, "articles")])
def test_the_time_limit_grows_with_the_text(monkeypatch, repeats, outcome):
    def slow(texts):
        time.sleep(0.8)
        return [()] * len(texts)

    monkeypatch.setattr(registry, "_named", lambda setting: Tagger(slow))
    stage = FindEntities(Settings(ner="slow", record_timeout=0.5))

    [record] = stage.run([record_of(FILLER * repeats)], Context())

    assert (record.verdict is None) == (outcome == "articles")


def test_the_model_that_reads_the_bylines_is_loaded_once_and_finds_the_entities(
    tmp_path, monkeypatch
):
    nlp = spacy.blank("xx")
    nlp.add_pipe("entity_ruler").add_patterns([{"label": "ORG", "pattern": "harbourwatch"}])
    nlp.to_disk(tmp_path)
    loads, load = [], registry.load_spacy
    monkeypatch.setattr(registry, "load_spacy", lambda folder: loads.append(folder) or load(folder))
    raw = raw_record(title="", authors="Zanele Dlamini", text=f"{FILLER * 3}So harbourwatch sued.")

    article = preprocess(raw, Settings(ner=str(tmp_path), entities=True)).article

    assert article.entities == (Entity("harbourwatch", "organization", ("harbourwatch",), 1),)
    assert loads == [tmp_path]
