"""Runs the command line, in this process or in its own, and reads what it wrote."""

import json
import os
import subprocess
import sys
from pathlib import Path

from click.testing import CliRunner

from pipeline.cli import main

ROOT = Path(__file__).parent.parent


def newsprep(*arguments, env=None):
    return CliRunner().invoke(main.newsprep, list(map(str, arguments)), env=env)


def command_line(*arguments, module="pipeline"):
    return [sys.executable, "-m", module, *map(str, arguments)]


def environment():
    return os.environ | {"PYTHONPATH": str(ROOT)}


def as_process(*arguments, module="pipeline", **options):
    options = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "env": environment()} | options
    return subprocess.run(
        command_line(*arguments, module=module), text=True, timeout=600, **options
    )


def by_identifier(folder, outcome="articles"):
    return sorted(rows(folder, outcome), key=lambda row: row["identifier"] or "")


def rows(folder, outcome):
    files = sorted(Path(folder).glob(f"{outcome}*.jsonl"))
    return [json.loads(line) for file in files for line in file.read_bytes().splitlines()]
