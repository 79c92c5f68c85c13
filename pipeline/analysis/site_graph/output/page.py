"""``graph.html``: one file, with its data, its scripts and the layout in it."""

import base64
import hashlib
from pathlib import Path
from typing import Any

import jinja2
import msgspec
import numpy as np

from pipeline.analysis.site_graph.analysis import Analysis
from pipeline.analysis.site_graph.measures.names import MEASURES
from pipeline.analysis.site_graph.output.colours import OTHERS, PALETTE
from pipeline.analysis.site_graph.output.libraries import fetch_libraries
from pipeline.analysis.site_graph.output.words import outage_sentence
from pipeline.output.look import stylesheet

_DATA = Path(__file__).parents[1] / "data"
# A browser keeps up with this many. Of more, the heaviest are drawn.
MOST_LINKS = 200_000
_DIGITS = 4
_OWN_SCRIPTS = (
    "elements.js", "sites.js", "view.js", "labels.js", "camera.js", "map.js",
    "search.js", "ranking.js", "details.js", "degrees.js", "controls.js", "start.js",
)  # fmt: skip


def graph_page(analysis: Analysis, title: str) -> str:
    own = "\n".join((_DATA / name).read_text(encoding="utf-8") for name in _OWN_SCRIPTS)
    scripts = [*fetch_libraries(), f'"use strict";\n{own}']
    # Only these very scripts run, so no site's name can become one.
    digests = (base64.b64encode(hashlib.sha256(one.encode()).digest()).decode() for one in scripts)
    notes = list(analysis.measures.notes)
    if analysis.measures.overview.links > MOST_LINKS:
        notes.append(f"The {MOST_LINKS:,} heaviest links are drawn. The measures cover all.")
    environment = jinja2.Environment(loader=jinja2.FileSystemLoader(_DATA), autoescape=True)
    return environment.get_template("graph.html").render(
        title=title,
        notes=notes,
        outage=analysis.outage and outage_sentence(analysis.outage),
        measures=MEASURES,
        style=stylesheet(_DATA / "graph.css"),
        data=msgspec.json.encode(_data(analysis)).decode().replace("<", "\\u003c"),
        scripts=scripts,
        allowed=" ".join(f"'sha256-{digest}'" for digest in digests),
    )


def _data(analysis: Analysis) -> dict[str, Any]:
    graph, places = analysis.graph, analysis.places
    drawn = np.sort(np.argsort(-graph.weights, kind="stable")[:MOST_LINKS])
    known = {
        name: values for name, values in analysis.columns.items() if name in MEASURES or any(values)
    }
    return {
        "columns": {name: list(map(_short, values)) for name, values in known.items()},
        "x": places.real.round(_DIGITS).tolist(),
        "y": places.imag.round(_DIGITS).tolist(),
        "sources": graph.sources[drawn].tolist(),
        "targets": graph.targets[drawn].tolist(),
        "weights": list(map(_short, graph.weights[drawn].tolist())),
        "measures": MEASURES,
        "palette": PALETTE,
        "others": OTHERS,
        "rings": [(ring.number, ring.sites, ring.top_sites) for ring in analysis.measures.rings],
    }


def _short(value: Any) -> Any:
    if not isinstance(value, float):
        return value
    return int(value) if value.is_integer() and value < 2**53 else float(f"{value:.{_DIGITS}g}")
