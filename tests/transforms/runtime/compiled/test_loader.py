import os
import shutil
import subprocess
import sys

import pytest

from transforms.runtime.compiled.loader import is_compiled
from transforms.runtime.compiled.sources import BUILT, ROOT, source_of

pytestmark = pytest.mark.skipif(
    not is_compiled() and not os.environ.get("CI"), reason="python -m transforms.runtime.compiled"
)

HOW_IT_RUNS = """
from pathlib import Path
from transforms.documents.html import hints, outline
from transforms.runtime.compiled.loader import is_compiled
print(is_compiled(), Path(hints.__file__).suffix, Path(outline.__file__).suffix)
"""
# Nothing in this loop calls Python, and it would run for a quarter of an hour.
ENDLESS = """
from transforms.documents.html.hints import hint
from transforms.documents.html.reading import inline_hints
from transforms.runtime.deadline import Overdue, within
parts, marked = ["word"] * 400_000, [(0, 200_000, hint("caption"))] * 1_000_000
try:
    within(0.2, lambda: inline_hints(parts, marked))
except Overdue:
    print("interrupted")
"""
EXAMPLES = """
from pathlib import Path
from transforms.chain import preprocess
from transforms.settings import Settings
for page in sorted(Path("examples").glob("*.html")):
    record = preprocess({"html": page.read_text()}, Settings(explain=True))
    print(record.article, record.notes, record.candidates, record.verdict)
"""


def output_of(code, root=ROOT, **variables):
    environment = os.environ | {"PYTHONPATH": str(root)} | variables
    return subprocess.check_output(
        [sys.executable, "-c", code], cwd=root, env=environment, text=True, timeout=120
    ).strip()


@pytest.fixture
def checkout(tmp_path):
    for package in ("transforms", "side_inputs"):
        shutil.copytree(ROOT / package, tmp_path / package)
    assert output_of(HOW_IT_RUNS, tmp_path) == "True .so .so"
    return tmp_path


def test_after_an_edit_of_one_module_all_run_from_source(checkout):
    with source_of("transforms.documents.html.walk", checkout).open("a") as source:
        source.write("\n")

    assert output_of(HOW_IT_RUNS, checkout) == "False .py .py"


def test_a_build_that_lacks_a_file_is_not_used(checkout):
    next((checkout / BUILT).glob("*.walk.*")).unlink()

    assert output_of(HOW_IT_RUNS, checkout) == "False .py .py"


def test_the_source_can_be_asked_for():
    assert output_of(HOW_IT_RUNS, NEWSPREP_COMPILED="no") == "False .py .py"


def test_the_deadline_interrupts_a_compiled_loop():
    assert output_of(ENDLESS) == "interrupted"


def test_the_source_gives_the_same_records_as_its_build():
    compiled = output_of(EXAMPLES)

    assert "article_body='" in compiled
    assert output_of(EXAMPLES, NEWSPREP_COMPILED="no") == compiled
