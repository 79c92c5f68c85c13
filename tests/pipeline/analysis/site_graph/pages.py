"""Opens ``graph.html`` in Chromium, and reads what it shows."""

from tests.browser import DESKTOP, opened_file


def opened(browser, path="graph/graph.html", device=DESKTOP):
    return opened_file(browser, path, device)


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
