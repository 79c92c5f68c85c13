"""A finished record for a person: each field, its candidates, and why the winner won."""

from collections.abc import Iterator
from typing import Any

from pipeline.output.dialects import article_row
from pipeline.output.terminal import printable
from transforms.record import Discard, Note, Record

_ALWAYS_SHOWN = ("headline", "language", "authors", "publisher", "country", "datePublished")
_MOST_LINES = 30


def explanation(record: Record) -> str:
    """Return the explanation. Candidates appear if the stages ran with ``Settings.explain``."""
    row = article_row(record)
    evidence = row.pop("evidence")
    lines = [f"{printable(str(record.message.place))}: {_verdict(record)}"]
    for field in dict.fromkeys([*row, *(note.field for note in record.notes)]):
        notes = [note for note in record.notes if note.field == field]
        if notes or row[field] or (record.verdict is None and field in _ALWAYS_SHOWN):
            lines += _field(field, row.get(field), evidence.get(field), notes)
    return "\n".join(lines)


def _verdict(record: Record) -> str:
    verdict = record.verdict
    if verdict is None:
        return "an article"
    if isinstance(verdict, Discard):
        return printable(f"discarded as {verdict.reason}: {verdict.detail or 'no detail'}", 500)
    return printable(f"failed in {verdict.stage}: {verdict.cause}", 500)


def _field(
    field: str, value: Any, evidence: dict[str, Any] | None, notes: list[Note]
) -> Iterator[str]:
    lines = list(map(_LINES[field], value or ())) if field in _LINES else []
    shown = "; ".join(map(str, value)) if isinstance(value, list) else str(value or "")
    shown = str(len(lines)) if lines else shown
    source = f"  ({evidence['source']}, confidence {evidence['confidence']})" if evidence else ""
    yield f"{field}: {printable(shown, 120) or 'none'}{source}"
    for line in lines[:_MOST_LINES]:
        yield f"    {printable(line, 400)}"
    if lines[_MOST_LINES:]:
        yield f"    and {len(lines) - _MOST_LINES} more"
    for note in sorted(notes, key=lambda note: not note.won):
        mark = "+" if note.won else "-"
        yield f"    {mark} {printable(note.value, 100)}  [{note.source}] {printable(note.why)}"


def _review_line(review: dict[str, Any]) -> str:
    value, best = review["ratingValue"], review["bestRating"]
    number = "" if value is None else f"{value:g}" if best is None else f"{value:g} of {best:g}"
    verdict = f"{review['rating']} ({number})" if review["rating"] and number else review["rating"]
    origin = ", ".join(filter(None, (review["claimant"], review["claimDate"])))
    claim = f"“{printable(review['claim'], 250)}”" if review["claim"] else "no claim stated"
    return f"{verdict or number or 'No verdict'}: {claim}" + (f" ({origin})" if origin else "")


def _entity_line(entity: dict[str, Any]) -> str:
    others = "; ".join(one for one in entity["mentions"] if one != entity["name"])
    line = f"{entity['name']}  [{entity['type']}] ×{entity['count']}"
    return f"{line}, also as {others}" if others else line


# The fields whose items take a line each.
_LINES = {"claimReviews": _review_line, "entities": _entity_line}
