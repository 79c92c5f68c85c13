"""Where a window is kept, and what another version of newsprep makes of it."""

from pathlib import Path

import pytest
from msgspec.structs import replace

from pipeline.database.schema import VERSIONS
from pipeline.sources.kafka.topics import prepare_topics
from pipeline.stream.stories.preparation import prepare_window, prepared
from pipeline.stream.stories.window import Window
from side_inputs.platform.errors import CannotRunError
from tests.pipeline.stream.broker import fresh_kafka
from tests.pipeline.stream.stories.windows import execute, said, worker
from tests.transforms.stories.reports import article, report
from transforms.stories import fingerprints
from transforms.stories.profile import Profile

TEXT = report("ferry")


def test_it_counts_the_articles(database_url):
    assert prepare_window(database_url) == 0
    with worker(database_url, most_articles=2) as finder:
        said(finder, *(article(name, report(name)) for name in "abc"))
    assert prepare_window(database_url) == 2


def test_new_fingerprints_are_made_from_the_stored_texts(database_url, monkeypatch):
    keys = Profile.keys
    with worker(database_url) as old:
        said(old, article("a", TEXT))
        with monkeypatch.context() as patch:
            patch.setattr(fingerprints, "VERSION", fingerprints.VERSION + 1)
            patch.setattr(Profile, "keys", lambda profile: keys(profile) ^ 2**20)
            with worker(database_url) as new:
                assert said(new, article("b", TEXT)) == ["b copy a"]
        (cause,) = said(old, article("c", TEXT))
    assert cause.startswith("another version of newsprep has taken over the window in ")


def test_a_later_format_is_refused(tmp_path):
    prepare_window(database := str(tmp_path / "window.sqlite"))
    execute(database, VERSIONS.update().values(version=99))
    with pytest.raises(CannotRunError, match="has version 99 of the story window schema"):
        prepare_window(database)


@pytest.mark.slow
def test_the_default_file_goes_with_the_topic(broker, secure_broker, tmp_path, monkeypatch):
    def file_of(kafka):
        prepare_topics(kafka, 1)
        return Path(prepared(Window(), kafka).database)

    monkeypatch.setenv("XDG_STATE_HOME", str(tmp_path))
    kafka = fresh_kafka(broker, stories_topic="desk_stories")
    file = file_of(kafka)
    assert file.parent == tmp_path / "newsprep/stories"
    address = kafka.broker.replace("127.0.0.1", "localhost")
    assert file_of(replace(kafka, broker=address, group="another")) == file
    elsewhere = secure_broker.local.addresses["SASL_SSL"]
    login = secure_broker.with_password()
    assert file_of(replace(kafka, broker=elsewhere, properties=login)) != file
