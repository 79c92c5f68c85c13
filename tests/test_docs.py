import re

import pytest

from tests.commands import ROOT
from tests.samples import raw_record, through

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
ARCHITECTURE = (ROOT / "docs" / "architecture.md").read_text(encoding="utf-8")
ONE_RECORD, OWN_PIPELINE, OWN_STAGE = re.findall(r"```python\n(.*?)```", ARCHITECTURE, re.DOTALL)


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    targets = re.findall(r"\]\((?!https?:)([\w./-]+)[#)]", page.read_text(encoding="utf-8"))

    assert [target for target in targets if not (page.parent / target).exists()] == []


def test_the_example_of_one_record_runs():
    names = {}
    exec(ONE_RECORD, names)

    assert names["record"].article.country == "France"


def test_the_example_pipeline_prints_the_german_article(monkeypatch, capsys):
    monkeypatch.chdir(ROOT)

    exec(OWN_PIPELINE, {})

    assert re.findall(r"'identifier': '(\w+)'", capsys.readouterr().out) == ["bibliothek"]


def test_the_example_stage_flags_a_question():
    names = {}
    exec(OWN_STAGE, names)

    record = through(raw_record(title="Will it sail?"), names["FlagQuestions"])
    assert record.article.signals == ("question_headline",)
