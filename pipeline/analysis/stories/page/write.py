"""Writes the page: its template, style and scripts, and the stories as packed data."""

import base64
import hashlib
from collections import Counter
from collections.abc import Iterable
from pathlib import Path
from typing import IO

import jinja2
import msgspec

from pipeline.analysis.stories.found import Found
from pipeline.analysis.stories.page.blocks import Blocks
from pipeline.analysis.stories.page.limits import Limits, Reserve
from pipeline.analysis.stories.page.listing import Date, Listed, Row, listed
from pipeline.analysis.stories.page.outlets import Outlet, count_outlets, role_of
from pipeline.analysis.stories.page.texts import TextPicker
from pipeline.output.look import stylesheet

_DATA = Path(__file__).parent / "data"
# The page calls a date's source what the service's page calls it.
_SERVICE_WORDS = Path(__file__).parents[3] / "service" / "data" / "static" / "words.json"
_SCRIPTS = (
    *("elements", "store", "view", "dates", "spelling", "search", "list"),
    *("outlets", "verdict", "timeline", "passages", "compare", "start"),
)
_COUNTS = (
    *("stories", "withoutFirst", "copy", "uncredited", "duplicate"),
    *("listed", "membersLeftOut", "textsLeftOut", "outletsLeftOut"),
)
_DEFAULT_LIMITS = Limits()


def write_page(
    file: IO[bytes], stories: Iterable[Found], articles: int, limits: Limits = _DEFAULT_LIMITS
) -> None:
    """Write the page of stories, given the largest first, that were found among ``articles``."""
    counts, blocks = _gather(stories, limits)
    parts = ((_DATA / f"{name}.js").read_text(encoding="utf-8") for name in _SCRIPTS)
    script = "\n".join(('"use strict";', *parts))
    facts = {
        "counts": counts,
        "fields": {kind.__name__: kind.__struct_fields__ for kind in (Listed, Row, Date)},
        "sources": msgspec.json.decode(_SERVICE_WORDS.read_bytes())["sources"],
    }
    environment = jinja2.Environment(
        loader=jinja2.FileSystemLoader(_DATA),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
    )
    environment.filters["number"] = "{:,}".format
    pieces = environment.get_template("stories.html").generate(
        articles=articles,
        counts=counts,
        facts=facts,
        blocks=blocks,
        style=stylesheet(_DATA / "stories.css"),
        script=script,
        # Only this very script runs, so nothing that an article says can become one.
        digest=base64.b64encode(hashlib.sha256(script.encode()).digest()).decode(),
    )
    for piece in pieces:
        file.write(piece.encode())


def _gather(
    stories: Iterable[Found], limits: Limits
) -> tuple[dict[str, int], dict[str, list[str]]]:
    listing, texts, ranking = Blocks(), Blocks(), Blocks()
    reserve, picker = Reserve(limits.reserve_members), TextPicker(limits)
    counts, outlets = Counter[str](), dict[str, Outlet]()
    for found in stories:
        roles = [role_of(found.story, member) for member in found.story.members]
        count_outlets(outlets, found.story, roles)
        counts.update(member.relation for member in found.story.members)
        counts.update(uncredited=roles.count("uncredited"))
        counts.update(stories=1, withoutFirst=int(found.story.first is None))
        if listing.size >= limits.listed_bytes:
            continue
        most = min(len(roles), limits.members_a_story)
        entry = listed(found, roles, most + reserve.take(len(roles) - most), picker)
        if comparisons := picker.finish_story():
            entry.texts = texts.add(comparisons)
        listing.add(entry)
        counts.update(
            listed=1,
            membersLeftOut=entry.size - len(entry.members),
            textsLeftOut=sum(row.text == "left_out" for row in entry.members),
        )
    busiest = sorted(outlets.values(), key=lambda one: (-one.first - one.uncredited, one.key))
    for outlet in busiest[: limits.outlets]:
        ranking.add(outlet)
    counts["outletsLeftOut"] = max(0, len(outlets) - limits.outlets)
    packed = {"stories": listing.finish(), "outlets": ranking.finish(), "texts": texts.finish()}
    return {name: counts[name] for name in _COUNTS}, packed
