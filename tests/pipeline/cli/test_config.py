from pathlib import Path

import pytest

from pipeline.cli.main import COMMANDS
from pipeline.cli.main import newsprep as group
from tests.commands import ROOT, newsprep


@pytest.fixture(autouse=True)
def _in_a_scratch_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def parsed(*arguments):
    root = group.context_class(group)
    return group.get_command(root, "run").make_context("run", list(arguments), root).params


def test_a_flag_beats_a_variable_which_beats_the_commands_table_and_then_the_file(monkeypatch):
    toml = 'workers = 2\ndialect = "fandango"\nbody = "markdown"\nsince = 2020-01-02\n'
    Path("newsprep.toml").write_text(toml + "[run]\nworkers = 3\nuntil = 2021", "utf-16")
    monkeypatch.setenv("NEWSPREP_DIALECT", "fandango-v1")
    monkeypatch.setenv("NEWSPREP_BODY", "markdown")

    values = parsed("--body", "text")

    names = ("workers", "dialect", "body", "since", "until")
    assert [values[name] for name in names] == [3, "fandango-v1", "text", "2020-01-02", "2021"]


def test_lists_are_read_from_each_place(monkeypatch):
    Path("newsprep.toml").write_text('language = ["de", "EN"]\nhost = "https://Skerry.ie/news"')
    monkeypatch.setenv("NEWSPREP_LOOKUP", "whois, images")
    monkeypatch.setenv("NEWSPREP_PUBLISHERS", "my outlets.csv")

    values = parsed()

    assert [values[name] for name in ("languages", "hosts", "lookups", "publisher_lists")] == [
        ("de", "en"),
        ("skerry.ie",),
        ("whois", "images"),
        ("my outlets.csv",),
    ]


def test_another_commands_option_may_stand_at_the_top():
    Path("newsprep.toml").write_text('group = "mine"\nworkers = 2')

    assert parsed()["workers"] == 2


@pytest.mark.parametrize(
    ("toml", "problem"),
    [
        ("wokers = 2", "there is no option 'wokers'"),
        ("workers = ", "newsprep.toml: Invalid value"),
        ("workers = [1]", "workers takes one value"),
        ('format = "xml"', "'--format' in newsprep.toml"),
        ('since = "2024-02-31"', "'2024-02-31'"),
        ('since = "2024-02"\nuntil = "2023"', "--since is after --until"),
        ('language = "english"', "not an ISO 639-1 code"),
    ],
)
def test_a_wrong_setting_is_wrong_usage(toml, problem):
    Path("newsprep.toml").write_text(toml)

    done = newsprep("run", "in.jsonl")

    assert done.exit_code == 2
    assert problem in done.stderr


@pytest.mark.parametrize("name", COMMANDS)
def test_every_option_is_in_the_manual(name):
    manual = "".join(page.read_text(encoding="utf-8") for page in (ROOT / "docs").glob("*.md"))
    flags = [flag for option in group.get_command(None, name).params for flag in option.opts]

    assert [flag for flag in flags if flag.startswith("--") and flag not in manual] == []


def test_a_property_keeps_the_dots_of_its_name():
    Path("newsprep.toml").write_text('[kafka-property]\nssl.key.password = "ebb"\n"client.id" = 7')

    assert parsed()["kafka_property"] == {"ssl.key.password": "ebb", "client.id": "7"}


def test_a_flag_may_have_a_commands_name(tmp_path):
    (config := tmp_path / "newsprep.toml").write_text("stories = true")
    taken = newsprep("stream", "--config", config, "--stories-topic", "input_raw")
    assert "reports need a topic of their own" in taken.output
    assert "must be a table" not in newsprep("stories", "--config", config, tmp_path).output
