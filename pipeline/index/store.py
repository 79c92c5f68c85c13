"""Merges versions of articles into their documents, while other writers do the same."""

import time
from collections.abc import Sequence
from typing import NamedTuple

from pipeline.index.client import (
    Answer,
    BusyError,
    IndexOutageError,
    SearchIndex,
    error_type,
    reason_of,
)
from pipeline.index.documents import bulk_lines, document_of, found_version
from pipeline.index.write_only import scripted_update
from pipeline.output.versions.merge import Change, Written, merge
from pipeline.output.versions.specimen import specimen
from pipeline.output.versions.version import Version

# Long enough for a node to restart, and well short of Flink's ten minutes for a checkpoint.
PATIENCE_SECONDS = 60.0
_FIRST_PAUSE_SECONDS = 0.1
_LONGEST_PAUSE_SECONDS = 5.0
_CONFLICT = 409
_REFUSED = (400, 413)
_CHANGES: dict[str | None, Change] = {"created": "added", "updated": "replaced", "noop": "kept"}


class _Plan(NamedTuple):
    """With no ``lines`` there is nothing to write. With no ``change``, the server tells it."""

    lines: bytes | None
    change: Change | None = None


def write_versions(index: SearchIndex, versions: Sequence[Version], patience: float) -> Written:
    """Store versions in their order. When it returns, all but the rejected are acknowledged."""
    batch = _Batch(index, versions)
    pause, give_up = _FIRST_PAUSE_SECONDS, time.monotonic() + patience
    while batch.waiting:
        try:
            batch.advance()
        except BusyError as error:
            if time.monotonic() + pause > give_up:
                raise IndexOutageError(f"{error}; tried for {patience:g} s") from None
            time.sleep(pause)
            pause = min(pause * 2, _LONGEST_PAUSE_SECONDS)
    return batch.written


class _Batch:
    def __init__(self, index: SearchIndex, versions: Sequence[Version]) -> None:
        self._index = index
        self.waiting = dict(enumerate(versions))
        self.written = Written()
        self._taken: set[int] = set()  # its id turned out to have a document
        self._unanswered: set[int] = set()  # sent as new, and the answer was lost

    def advance(self) -> None:
        """Try the first waiting version of each article."""
        self._index.create_if_missing()
        if any(version.dialect == "plain" for version in self.waiting.values()):
            self._index.map_new_fields()
        firsts: dict[str, int] = {}
        for place, version in self.waiting.items():
            firsts.setdefault(version.article.identifier, place)
        found = self._index.get(list(firsts))
        plans = {place: self._plan(place, found) for place in firsts.values()}
        sent = {place: plan.lines for place, plan in plans.items() if plan.lines}
        try:
            results = self._index.bulk(list(sent.values())) if sent else []
        except BusyError:
            if found is not None:
                self._unanswered.update(at for name, at in firsts.items() if name not in found)
            raise
        answers = dict(zip(sent, results, strict=True))
        self._settle(plans, {place: answers.get(place, {"status": 200}) for place in plans})

    def _plan(self, place: int, found: dict[str, Answer] | None) -> _Plan:
        new, with_origins = self.waiting[place], self._index.keeps_origins
        name = new.article.identifier
        if found is None and place in self._taken:
            return _Plan(bulk_lines("update", name, scripted_update(new)))
        if found is None or name not in found:
            return _Plan(bulk_lines("create", name, document_of(new, with_origins)), "added")
        stored, held = found[name], found_version(found[name])
        merged, change = merge(held, new)
        if merged is not new and merged.flat_row() == held.flat_row():
            change = "kept"  # whatever else differs is no field of the dialect
        if change == "kept" and (merged.origins == held.origins or not with_origins):
            return _Plan(None, change)
        # What other programs have added to a document stays, unless all of it is replaced.
        others = {} if merged is new else stored.get("_source", {})
        read = {"if_seq_no": stored["_seq_no"], "if_primary_term": stored["_primary_term"]}
        lines = bulk_lines("index", name, others | document_of(merged, with_origins), **read)
        return _Plan(lines, "added" if place in self._unanswered else change)

    def _settle(self, plans: dict[int, _Plan], results: dict[int, Answer]) -> None:
        outage, refused = None, {}
        for place, result in results.items():
            status = result["status"]
            if status < 300:
                self.written.changes[plans[place].change or _CHANGES[result.get("result")]] += 1
                del self.waiting[place]
            elif status == _CONFLICT:
                # Once is the usual way to learn of a document. More often, writers are racing.
                if place in self._taken:
                    outage = outage or self._index.outage(429, result)
                self._taken.add(place)
                self._unanswered.discard(place)
            elif status in _REFUSED:
                refused[place] = result
            else:
                outage = self._index.outage(status, result)
        self._reject(refused)
        if outage:
            raise outage

    def _reject(self, refused: dict[int, Answer]) -> None:
        """Set documents aside, unless an ordinary one is refused too."""
        if not refused:
            return
        ordinary = specimen(self.waiting[min(refused)].dialect)
        name, document = ordinary.article.identifier, document_of(ordinary, False)
        # The server reads a document before it tests the condition, which no new id can meet.
        [trial] = self._index.bulk(
            [bulk_lines("index", name, document, if_seq_no=0, if_primary_term=1)]
        )
        if trial["status"] == 429 or trial["status"] >= 500:
            raise self._index.outage(trial["status"], trial)
        takes_none = trial["status"] in _REFUSED and not self.written.changes["added"]
        for place, result in refused.items():
            why = reason_of(result["status"], result)
            if takes_none:
                raise self._index.refusal(f"it refuses every article: {why}")
            if _is_the_scripts(result):
                raise self._index.refusal(f"it lets newsprep neither read nor run a script: {why}")
            self.written.rejected[place] = why
            del self.waiting[place]


def _is_the_scripts(result: Answer) -> bool:
    """The server allows no scripts, or keeps no source for them to change."""
    return error_type(result) == "document_source_missing_exception" or (
        error_type(result) == "illegal_argument_exception"
        and result["error"].get("reason") == "failed to execute script"
    )
