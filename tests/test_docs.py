import json
import re
import shlex
import tomllib

import jsonschema_rs
import pytest

from pipeline.cli.main import COMMANDS
from pipeline.cli.main import newsprep as group
from pipeline.output.json_schema import article_schema
from pipeline.output.rows import encode_row
from tests.commands import ROOT, newsprep, rows
from tests.samples import BODY, json_lines, raw_record, through
from transforms.chain import preprocess

PAGES = [*sorted(ROOT.glob("*.md")), *sorted((ROOT / "docs").rglob("*.md"))]
ARCHITECTURE = (ROOT / "docs" / "architecture.md").read_text(encoding="utf-8")
EXAMPLES = re.findall(r"```python\n(.*?)```", ARCHITECTURE, re.DOTALL)
ONE_RECORD, OWN_PIPELINE, OWN_STAGE = EXAMPLES
SCRIPTS = {"./run_local.sh": "newsprep run", "./run_flink.sh": "newsprep stream"}


def commands_shown():
    texts = [page.read_text(encoding="utf-8") for page in PAGES]
    blocks = [block for text in texts for block in text.split("```")[1::2]]
    lines = [line.removeprefix(".venv/bin/") for block in blocks for line in block.splitlines()]
    lines += [group.get_command(None, name).epilog.removeprefix("Example: ") for name in COMMANDS]
    for line in lines:
        first, _, rest = line.partition(", then")[0].partition(" ")
        if first in ("newsprep", *SCRIPTS) and "INPUT..." not in rest:
            yield (
                f"{SCRIPTS.get(first, first)} {rest}".partition("#")[0]
                .partition(" > ")[0]
                .strip(" \\")
            )


@pytest.mark.parametrize("line", sorted(set(commands_shown())))
def test_a_command_that_is_shown_has_those_options(line):
    _, name, *arguments = shlex.split(line)
    command = group.get_command(None, name)

    _, left_over, _ = command.make_parser(command.context_class(command)).parse_args(arguments)

    assert left_over == []


def test_the_readmes_article_is_what_its_record_gives():
    readme = (ROOT / "README.md").read_text(encoding="utf-8")
    record, shown = map(json.loads, re.findall(r"```json\n(.*?)```", readme, re.DOTALL))

    article = json.loads(encode_row(preprocess(record)))

    article["evidence"] = {name: article["evidence"][name] for name in shown["evidence"]}
    assert {name: article[name] for name in shown} == shown


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    targets = re.findall(r"\]\((?!https?:)([\w./-]+)[#)]", page.read_text(encoding="utf-8"))

    assert [target for target in targets if not (page.parent / target).exists()] == []


def test_the_readmes_python_prints_an_article(monkeypatch, capsys):
    monkeypatch.chdir(ROOT)
    [code] = re.findall(r"```python\n(.*?)```", (ROOT / "README.md").read_text(), re.DOTALL)

    exec(code, {})

    assert capsys.readouterr().out.endswith(
        "hostel ('Imogen Treloar',) 2024-03-09T07:45:00+00:00\n"
    )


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


def test_the_stage_in_examples_is_added_by_its_import_path(tmp_path, monkeypatch):
    monkeypatch.syspath_prepend(ROOT / "examples")
    records = [
        raw_record(identifier="long", text=" ".join(f"{BODY} Day {n}." for n in range(60))),
        raw_record(identifier="paid", title="Sponsored: the best ferries"),
    ]
    (tmp_path / "in.jsonl").write_text(json_lines(records))

    out = tmp_path / "out"
    newsprep("run", tmp_path / "in.jsonl", "-o", out, "--stage", "reading_time:FlagLongReads")

    (article,), (discard,) = rows(out, "articles"), rows(out, "discarded")
    assert (article["keywords"], article["signals"][-1]) == (["12 min read"], "long_read")
    assert (discard["identifier"], discard["reason"]) == ("paid", "filtered")


def test_the_schema_is_that_of_the_articles_written():
    schema = json.loads((ROOT / "docs" / "article.schema.json").read_text())

    assert schema == json.loads(article_schema())
    jsonschema_rs.validate(schema, json.loads(encode_row(preprocess(raw_record()))))


@pytest.mark.parametrize("name", COMMANDS)
def test_each_commands_help_has_an_example(name):
    assert f"Example: newsprep {name}" in " ".join(newsprep(name, "--help").output.split())


def test_each_package_has_its_licence_listed_and_the_citation_has_the_version():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]
    names = {re.match(r"[\w.-]+", one)[0] for one in project["dependencies"]}

    assert names - set(re.findall(r"[\w.-]+", (ROOT / "docs/licences.md").read_text())) == set()
    assert f"version: {project['version']}\n" in (ROOT / "CITATION.cff").read_text()
