#!/usr/bin/env bash
# Sets up what is missing, then runs the linters, the type checker and the tests.
# --quick leaves out the tests that start a JVM or a browser. Other arguments go to pytest.
set -euo pipefail
source "$(dirname "$0")/scripts/environment.sh"
install dev '.[dev]'
cd "$ROOT"
export PATH=$VENV/bin:$PATH

ruff check .
ruff format --check .
lint-imports --no-logo
mypy
MODELS=(--topics news --keyphrases --language en,de)
if [ "${1:-}" = --quick ]; then
    newsprep setup --no-flink "${MODELS[@]}"
    exec pytest -m 'not slow and not heavy' "${@:2}"
fi
newsprep setup "${MODELS[@]}"
exec pytest "$@"
