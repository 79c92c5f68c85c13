"""Finding one's way in ``graph.html``, with keys at a desktop and with fingers on a phone."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser import PHONE, choose, drag_fingers, scrolls_sideways, type_into
from tests.generated_graphs import write_edge_list
from tests.pipeline.analysis.site_graph.graphs import graph
from tests.pipeline.analysis.site_graph.pages import all_that_shows, chosen, opened, place_of

pytestmark = pytest.mark.slow

LEAVES = [f"leaf{number}.example" for number in range(230)]
PAIRS = 310
RING = ["ring-a.example", "ring-b.example", "ring-c.example"]
# A name that a URL must escape, and that no column has room for.
ODD = "żółw&co #1+" + "x" * 70
LINKS = [
    *((leaf, "hub.example", 1) for leaf in LEAVES),
    *((f"from{number}.example", f"to{number}.example", 1) for number in range(PAIRS)),
    *((site, RING[at - 1], 2) for at, site in enumerate(RING)),
    (ODD, RING[0], 3),
]
EVERYTHING = "Showing 855 sites and 544 links."


@pytest.fixture(scope="module")
def path(tmp_path_factory):
    folder = tmp_path_factory.mktemp("graph")
    graph(write_edge_list(folder / "edges.csv", LINKS), "-o", folder / "graph")
    return folder / "graph" / "graph.html"


@pytest.fixture(scope="module")
def pages(browser, path):
    """Opening a page with no graphics card is slow, so the tests share them."""
    narrow = PHONE | {"viewport": {"width": 320, "height": 640}, "color_scheme": "dark"}
    with opened(browser, path) as desktop, opened(browser, path, narrow) as phone:
        yield {"desktop": desktop, "phone": phone}


@pytest.fixture
def desktop(pages):
    named(pages["desktop"], "Reset all").press("Enter")
    return pages["desktop"]


@pytest.fixture
def phone(pages):
    named(pages["phone"], "Reset all").tap()
    return pages["phone"]


def named(page, name):
    return page.get_by_role("button", name=name)


def names_to_the_end(page, name):
    found = page.get_by_role("list", name=name)
    more = found.locator("+ button")
    while more.is_visible():
        more.press("Enter")
        expect(found.locator(":focus")).to_have_count(1)
    return found.locator(".name").all_inner_texts()


def test_back_a_new_load_and_a_link_each_restore_the_whole_view(desktop, path):
    first = all_that_shows(desktop)
    for field in ("Size by", "Colour by"):
        desktop.get_by_label(field).press("ArrowDown")
    desktop.get_by_label("Least weight").press("ArrowRight")
    desktop.locator("#only-ring").press("End")
    desktop.locator("#ranking th button").first.press("Enter")
    desktop.locator("#map").press("ArrowLeft")
    type_into(desktop.get_by_label("Search"), "zo")
    searching = all_that_shows(desktop)
    desktop.keyboard.press("Enter")
    expect(chosen(desktop)).to_have_text(ODD)
    last, link = all_that_shows(desktop), desktop.url

    desktop.go_back()
    assert all_that_shows(desktop) == searching != first
    desktop.goto("about:blank")
    desktop.go_back()
    assert all_that_shows(desktop) == searching
    desktop.goto(link)
    assert all_that_shows(desktop) == last != searching

    named(desktop, "Reset all").press("Enter")
    assert (all_that_shows(desktop), desktop.url) == (first, path.as_uri())
    desktop.go_back()
    assert all_that_shows(desktop) == last


def test_the_keyboard_alone_finds_a_site_and_lets_it_go(desktop):
    search = desktop.get_by_label("Search")
    type_into(search, "hux")
    desktop.keyboard.press("Backspace")
    assert search.input_value() == "hu"

    for key in ("Tab", "Space"):
        desktop.keyboard.press(key)
    expect(chosen(desktop)).to_have_text("hub.example")
    expect(chosen(desktop)).to_be_focused()
    desktop.keyboard.press("Escape")
    expect(chosen(desktop)).to_have_count(0)


def test_every_list_goes_on_to_its_end_and_every_filter_shows(desktop, path):
    stale = "#site=gone.example&size=constructor&at=1_x"
    desktop.goto(path.as_uri() + stale)
    expect(desktop.get_by_role("alert")).to_contain_text(stale[1:].replace("&", ", "))
    status, communities = desktop.get_by_role("status"), desktop.locator("#only-community")

    type_into(desktop.get_by_label("Search"), "leaf")
    assert sorted(names_to_the_end(desktop, "Matches")) == sorted(LEAVES)
    type_into(desktop.get_by_label("Search"), "m.hub.example/a")
    for key in ("ArrowDown", "Enter"):
        desktop.keyboard.press(key)
    assert sorted(names_to_the_end(desktop, "Cited by")) == sorted(LEAVES)
    desktop.keyboard.press("Escape")
    legend = names_to_the_end(desktop, "Legend")
    assert len(legend) == PAIRS + 2
    assert communities.locator("option").all_inner_texts() == ["All", *legend]
    communities.press("End")
    expect(status).to_have_text("Showing 2 sites and 1 link.")

    desktop.get_by_role("list", name="Closed rings").get_by_role("button").press("Enter")
    expect(status).to_have_text("Showing 3 sites and 3 links.")
    expect(desktop.locator("#only-ring :checked")).to_have_text("ring-a.example and 2 more")
    expect(communities).to_have_value("All")
    named(desktop, "Remove the filter Closed ring").press("Enter")
    expect(status).to_have_text(EVERYTHING)

    desktop.locator("#ranking + button").press("Enter")
    desktop.locator("#ranking tbody button").nth(100).focus()
    heading = desktop.locator("#ranking th button").last
    heading.press("Enter")
    expect(desktop.locator("#ranking tbody tr").first).to_be_in_viewport(ratio=1)
    expect(heading).to_be_focused()


def test_on_a_phone_a_choice_comes_into_view_and_one_finger_scrolls(phone):
    the_map, first = phone.locator("#map"), all_that_shows(phone)
    row = phone.locator("#ranking tbody button").first
    row.tap()
    for part in (chosen(phone), the_map):
        expect(part).to_be_in_viewport(ratio=0.99)
    expect(chosen(phone)).to_have_text("hub.example")
    phone.go_back()
    expect(row).to_be_in_viewport()

    phone.get_by_role("list", name="Closed rings").get_by_role("button").tap()
    expect(the_map).to_be_in_viewport(ratio=0.99)
    place = place_of(phone, RING[1])
    the_map.tap(position={"x": place["x"] + 20, "y": place["y"]})
    expect(chosen(phone)).to_have_text(RING[1])
    named(phone, "Reset all").tap()

    y = the_map.bounding_box()["y"] + 200
    drag_fingers(phone, ((150, y), (90, y - 60)), ((210, y), (270, y - 60)))
    expect(phone).to_have_url(re.compile(r"#at="))
    assert phone.evaluate("scrollY") == 0
    named(phone, "Fit").tap()
    drag_fingers(phone, ((180, y), (180, y - 150)))
    phone.wait_for_function("() => scrollY > 50")
    assert all_that_shows(phone) == first


def test_nothing_collides_or_runs_off_a_narrow_phone(phone):
    least_gap = """(cells) => Math.min(...cells.map((cell) => {
        const words = new Range();
        words.selectNodeContents(cell);
        return words.getBoundingClientRect();
    }).map((box, at, all) => (all[at + 1]?.left ?? Infinity) - box.right))"""
    phone.locator("#only-ring").press("ArrowDown")
    for _ in phone.locator("#size option").all():
        assert phone.locator("#ranking th").evaluate_all(least_gap) >= 8
        assert not scrolls_sideways(phone)
        phone.get_by_label("Size by").press("ArrowDown")
    named(phone, "Remove the filter").tap()
    choose(phone.locator("#only-community"), 2)
    phone.locator("#ranking").get_by_text(ODD).tap()
    expect(chosen(phone)).to_have_text(ODD)
    assert not scrolls_sideways(phone)
