"""Runs the command line in this process, and reads what it wrote."""

import json
from pathlib import Path

from click.testing import CliRunner

from pipeline.cli import main

ROOT = Path(__file__).parent.parent


def newsprep(*arguments, env=None):
    return CliRunner().invoke(main.newsprep, list(map(str, arguments)), env=env)


def rows(folder, outcome):
    files = sorted(Path(folder).glob(f"{outcome}*.jsonl"))
    return [json.loads(line) for file in files for line in file.read_bytes().splitlines()]
