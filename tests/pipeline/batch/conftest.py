import pytest

from tests.pipeline.batch.small_shards import shrink


@pytest.fixture(autouse=True)
def _in_a_scratch_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.fixture
def tiny_shards(monkeypatch):
    """Of about ten records."""
    shrink(monkeypatch.setattr, 200_000)
