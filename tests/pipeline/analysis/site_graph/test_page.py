"""``graph.html`` in Chromium."""

from pathlib import Path

import pytest
from PIL import Image
from playwright.sync_api import expect

from tests.browser import choose, type_into
from tests.generated_graphs import generated_links, write_edge_list
from tests.pipeline.analysis.site_graph.graphs import graph, links, sites
from tests.pipeline.analysis.site_graph.pages import chosen, opened, place_of
from tests.pipeline.analysis.site_graph.test_command import write_run

pytestmark = pytest.mark.slow

MARKUP = "</script><img src=x onerror=alert(1)>"


def first_ranked(page):
    return page.locator("#ranking tbody td").first


def test_the_page_of_13500_sites_opens_searches_filters_and_selects(browser):
    graph(write_edge_list(Path("edges.csv"), generated_links(13_500, 93_545)), "--sample", 50)
    rows, edges = sites(), links()
    top, other = list(rows)[:5001:5000]

    with opened(browser) as page:
        status = page.get_by_role("status")
        expect(status).to_have_text("Showing 13,500 sites and 93,545 links.")
        expect(first_ranked(page)).to_have_text(top)
        with page.expect_download() as saved:
            page.get_by_role("button", name="Save image").click()
        assert len(Image.open(saved.value.path()).getcolors(2**24)) > 1000

        type_into(page.get_by_label("Search"), f"https://www.{other.upper()}/")
        page.get_by_label("Search").press("Enter")
        expect(chosen(page)).to_have_text(other)
        shown = page.get_by_role("list", name="Links to").locator(".name").all_inner_texts()
        assert set(shown) == {target for source, target in edges if source == other}
        page.keyboard.press("Escape")

        choose(page.locator("#only-community"), 2)
        second = {name for name, row in rows.items() if row["community"] == "2"}
        inside = sum(second.issuperset(edge) for edge in edges)
        expect(status).to_have_text(f"Showing {len(second):,} sites and {inside:,} links.")
        page.get_by_role("button", name="Reset all").click()

        for _ in range(2):
            page.get_by_label("Least weight").press("ArrowRight")
        heavy = [edge for edge, weight in edges.items() if weight >= 3]
        ends = {site for edge in heavy for site in edge}
        expect(status).to_have_text(f"Showing {len(ends):,} sites and {len(heavy):,} links.")


def test_it_sizes_colours_sorts_and_shows_markup_as_text(browser):
    def article(site, language, *cited):
        return {
            "url": f"https://{site}/",
            "language": language,
            "publisher": MARKUP,
            "links": [f"https://{one}/" for one in cited],
        }

    write_run(
        article("a.example", "de", "b.example", "c.example"),
        article("b.example", "fr", "c.example"),
    )
    Path("edges.csv").write_text(f"source,target\n{MARKUP},a.example\n")
    graph("out", "edges.csv", "--title", MARKUP)

    with opened(browser) as page:
        expect(page.get_by_role("heading", level=1)).to_have_text(MARKUP)
        expect(page.locator("#degrees polyline")).to_have_count(2)
        choose(page.get_by_label("Size by"), "out_degree")
        expect(first_ranked(page)).to_have_text("a.example")
        page.get_by_role("button", name="Links to").press("Enter")
        expect(first_ranked(page)).to_have_text("c.example")

        choose(page.get_by_label("Colour by"), "language")
        expect(page.locator("#legend .name")).to_have_text(["German", "French", "Unknown"])
        page.get_by_role("button", name="German").press("Space")
        expect(page.get_by_role("status")).to_have_text("Showing 1 site and 0 links.")
        page.get_by_role("button", name="Reset all").click()

        page.locator("#map").click(position=place_of(page, MARKUP))
        expect(chosen(page)).to_have_text(MARKUP)
        expect(page.locator("img")).to_have_count(0)
