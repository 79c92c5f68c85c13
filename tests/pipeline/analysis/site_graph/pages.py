"""Opens ``graph.html`` in Chromium, and reads what it shows."""

import contextlib
from pathlib import Path

from tests.browser import DESKTOP, PATIENCE_MS


@contextlib.contextmanager
def opened(browser, path="graph/graph.html", device=DESKTOP):
    """The test fails on any request, dialog or error."""
    faults, address = [], Path(path).resolve().as_uri()
    with browser.new_context(**device) as context:
        context.set_default_timeout(PATIENCE_MS)
        page = context.new_page()
        page.on("pageerror", faults.append)
        page.on("dialog", faults.append)
        page.on("console", lambda line: line.type == "error" and faults.append(line.text))
        page.on("request", lambda one: one.url.startswith(address) or faults.append(one.url))
        page.goto(address)
        yield page
    assert faults == []


def chosen(page):
    return page.get_by_label("Selected site").get_by_role("heading", level=2)


def place_of(page, site):
    find = """name => map.sigma.graphToViewport(
        map.sigma.getGraph().getNodeAttributes(columns.site.indexOf(name)))"""
    return page.evaluate(find, site)


def all_that_shows(page):
    """The fields, the words, and what sigma has on the map."""
    return page.evaluate("""() => ({
        fields: [...document.querySelectorAll("input, select")].map((field) => field.value),
        words: document.body.innerText,
        sites: everySite.map((site) => map.sigma.getNodeDisplayData(site))
            .map(({ hidden, size, color }) => [hidden, size, color].join()).join(" "),
        camera: Object.values(map.sigma.getCamera().getState()).map((one) => one.toFixed(3)),
    })""")
