"""Fills the report's template from a stored run."""

from collections.abc import Iterator
from typing import Any, NamedTuple

import jinja2
import msgspec

from pipeline.analysis.report.figures import FILTERS
from pipeline.analysis.report.map_drawing import MapDrawing, draw_map
from pipeline.analysis.report.rankings import SiteRow, bars, field_rows, troubled_sites, worst_sites
from pipeline.analysis.report.reading import StoredRun
from pipeline.analysis.report.subjects import ENTITY_TITLES, FEW_ARTICLES, subjects_of
from pipeline.analysis.report.tables import as_csv, as_link
from pipeline.analysis.report.tally import Tally
from pipeline.analysis.report.timeline import timeline
from pipeline.analysis.report.wording import sentence_for
from pipeline.output.look import stylesheet
from pipeline.output.terminal import joined_hints
from side_inputs.platform.errors import CannotRunError
from transforms.enrich.topics.map import topic_map
from transforms.settings import Settings

_KEYPHRASE_ROWS = 20
_ALL_ROWS = 100
_SITES_IN_TABLE = 10_000


class Report(NamedTuple):
    """One HTML page that needs no script and no other file, and its tables as CSV, by name."""

    page: str
    tables: dict[str, bytes]


def report_of(name: str, run: StoredRun) -> Report:
    summary, tally, _ = run
    outcomes = dict(tally.outcomes)
    if summary:  # it knows of articles that went to a database or an index too
        outcomes = {outcome: getattr(summary, outcome) for outcome in outcomes}
    notes = list(_notes(run))
    try:
        drawing = _map(run)
    except CannotRunError as error:
        drawing = None
        notes.append(f"The map of topics is left out: {error}")
    stages = summary.stages if summary else {}
    seconds = {stage: counts.get("microseconds", 0) / 1e6 for stage, counts in stages.items()}
    subjects = subjects_of(tally)
    troubled = troubled_sites(tally.sites) if _knows_sites(run) else []
    tables = subjects.tables | ({"sites": _sites_table(troubled)} if troubled else {})
    page = _template().render(
        _article_charts(tally),
        look=stylesheet(),
        name=name,
        read=sum(outcomes.values()),
        seconds=summary.seconds if summary else None,
        outcomes=outcomes,
        notes=notes,
        reasons=bars(tally.reasons, tally.reasons.total()),
        failed_stages=bars(tally.failed_stages, tally.failed_stages.total()),
        causes=summary.top_failures if summary else [],
        map=drawing,
        details={
            why: min(some, key=lambda one: (-some[one], one))
            for why, some in tally.details.items()
            if some
        },
        sites=worst_sites(troubled),
        troubled_sites=len(troubled),
        subjects=subjects,
        few=FEW_ARTICLES,
        entity_titles=ENTITY_TITLES,
        links={name: as_link(table) for name, table in tables.items()},
        stages=bars(seconds, sum(seconds.values()), _ALL_ROWS),
    )
    return Report(page, tables)


def _sites_table(troubled: list[SiteRow]) -> bytes:
    rows = []
    for row in troubled[:_SITES_IN_TABLE]:
        troubles = ", ".join(f"{count} {trouble}" for trouble, count in row.troubles)
        rows.append((row.sites[0], row.records, row.troubled, round(row.share, 4), troubles))
    return as_csv("sites", rows)


def _article_charts(tally: Tally) -> dict[str, Any]:
    articles = tally.outcomes["articles"]
    pairs = {" + ".join(pair): count for pair, count in tally.topic_pairs.items()}
    phrases = bars(tally.keyphrases, articles, _KEYPHRASE_ROWS)
    return {
        "signals": bars(tally.signals, articles, _ALL_ROWS),
        "timeline": timeline(tally.dates),
        "undated": articles - tally.dates.total(),
        "languages": bars(tally.languages, articles),
        "countries": bars(tally.countries, articles),
        "publishers": bars(tally.publishers, articles),
        "topics": bars(tally.topics, articles, unknown="none") if any(tally.topics) else [],
        # An article has many of these, so the rest would add up to more than all articles.
        "overlaps": [bar for bar in bars(pairs, articles) if not bar.is_rest],
        "keyphrases": [bar for bar in phrases if not bar.is_rest],
        "fields": field_rows(tally.sources, articles) if articles else [],
    }


def _knows_sites(run: StoredRun) -> bool:
    """Without its good articles, any site would seem to be all trouble."""
    summary, tally, _ = run
    return not summary or bool(summary.sites) or tally.outcomes["articles"] >= summary.articles


def _notes(run: StoredRun) -> Iterator[str]:
    summary, tally, _ = run
    if run.note:
        yield run.note
    elif summary is None:
        yield "This folder has no summary.json, so times and the map of topics are left out."
    elif (found := tally.outcomes["articles"]) != summary.articles:
        yield f"This folder's files hold {found:,} of the run's {summary.articles:,} articles."
    if summary is None:
        return
    if summary.dialect != "plain":
        yield (
            f"The dialect {summary.dialect} stores no sources, signals, topics, keyphrases, "
            "entities or fact checks."
        )
    if summary.skipped:
        kinds = ", ".join(f"{count:,} {kind}" for kind, count in summary.skipped.items())
        yield f"Skipped as not records: {kinds}."
    yield from (f"{hint} ({count:,})" for hint, count in joined_hints(summary.hints).items())


def _map(run: StoredRun) -> MapDrawing | None:
    if run.summary is None or not any(run.tally.topics):
        return None
    try:
        settings = msgspec.convert(run.summary.settings, Settings)
    except msgspec.ValidationError as error:
        raise CannotRunError(f"the settings in summary.json cannot be read: {error}") from error
    sample = run.tally.sample
    return draw_map(sample, topic_map(sample, settings))


def _template() -> jinja2.Template:
    environment = jinja2.Environment(
        loader=jinja2.PackageLoader("pipeline.analysis.report", "data"),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.filters |= FILTERS | {"sentence": sentence_for}
    return environment.get_template("report.html")
