"""Says in plain words what a run's codes mean."""

import functools
import json
from importlib import resources


def sentence_for(code: str, kind: str) -> str:
    """Return what the service's page says too. A user's own stage may give any code."""
    return _words()[kind].get(code) or code.replace("_", " ").capitalize()


@functools.cache
def _words() -> dict[str, dict[str, str]]:
    file = resources.files("pipeline") / "service" / "data" / "static" / "words.json"
    words: dict[str, dict[str, str]] = json.loads(file.read_bytes())
    return words
