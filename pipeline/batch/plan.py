"""What a run was started with. It resumes only with the same, and is then cut the same way."""

import hashlib
from collections.abc import Sequence
from importlib.metadata import version
from typing import Any

import msgspec

from pipeline.batch.request import Batch
from pipeline.batch.summary import Summary
from side_inputs.storage.paths import StoredFile, file_errors, storage_of

# It covers the marks too, and the way in which shards are cut. A change to any needs a new one.
FORMAT_VERSION = 1
# These change how a lookup is made or how long a record may take, but not what a record becomes.
_FREE_SETTINGS = ("record_timeout", "lookup_timeout", "contact", "whois_cache_days")


class Plan(msgspec.Struct, frozen=True, kw_only=True):
    """``spread`` is the number of workers that the shards are cut for.

    A run that adds to an ``earlier`` one numbers its files from ``first_file``.
    """

    format_version: int = FORMAT_VERSION
    choices: dict[str, Any]
    inputs: list[StoredFile]
    spread: int = 1
    earlier: Summary | None = None
    first_file: int = 0

    @property
    def fingerprint(self) -> str:
        return _digest(msgspec.json.encode([self.choices, self.inputs], order="sorted"))


def plan_for(batch: Batch, inputs: Sequence[StoredFile]) -> Plan:
    settings = msgspec.structs.asdict(batch.settings)
    choices = {name: value for name, value in settings.items() if name not in _FREE_SETTINGS}
    choices |= {
        "date_model": batch.settings.date_model and _file_digest(batch.settings.date_model),
        "publishers": [_file_digest(path) for path in batch.publisher_lists],
        "dialect": batch.dialect,
        "destination": batch.destination.fingerprint(),
        "version": version("newsprep"),
    }
    # As it will be read back: a file's name need not be UTF-8.
    files = [file._replace(path=ascii(file.path)[1:-1]) for file in inputs]
    return Plan(choices=msgspec.json.decode(msgspec.json.encode(choices)), inputs=files)


def difference(stored: Plan, wanted: Plan) -> str | None:
    """Say in which way a run cannot resume another, if in any."""
    if stored.format_version != FORMAT_VERSION or stored.choices.get("version") != version(
        "newsprep"
    ):
        return "it was started by another version of newsprep"
    if names := [name for name, one in wanted.choices.items() if stored.choices.get(name) != one]:
        return f"it has other settings ({', '.join(name.replace('_', ' ') for name in names)})"
    before, now = ({file.path: file for file in plan.inputs} for plan in (stored, wanted))
    for path in sorted(before.keys() | now.keys()):
        if path not in now or path not in before:
            return f"{path} {'was' if path in before else 'was not'} among its inputs"
        if before[path] != now[path]:
            return f"{path} has changed since"
    return None


def _file_digest(path: str) -> str:
    with file_errors(f"read {path}"), storage_of(path).open(path) as file:
        return _digest(file.read())


def _digest(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()[:16]
