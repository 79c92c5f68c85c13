import itertools

import numpy as np
import pytest

from tests.transforms.stories.reports import article, joined, part, report
from transforms.stories.compare import compare
from transforms.stories.grouping import LINK, group
from transforms.stories.profile import Profile

FERRY, STORM = report("ferry"), report("storm", 6)
UNKNOWN = float("nan")


def groups(texts, days=None):
    profiles = [Profile(article(name, text)) for name, text in texts.items()]
    pairs = itertools.combinations(range(len(texts)), 2)
    matches = ((pair, compare(*(profiles[at] for at in pair))) for pair in pairs)
    links = np.array([(pair, *match[1:]) for pair, match in matches if match], LINK)
    starts = np.array([(days or {}).get(name, UNKNOWN) for name in texts], float)
    roots = dict(zip(texts, group(links, starts, starts + 1), strict=True))
    return sorted(
        {"".join(sorted(n for n in texts if roots[n] == root)) for root in roots.values()}
    )


@pytest.mark.parametrize("days", [None, {"f": 1, "s": 1, "r": 3}, {"f": 1, "r": 2, "s": 3}])
@pytest.mark.parametrize(
    "round_up",
    [joined(FERRY, STORM), joined(part(FERRY, 0, 6), part(STORM, 0, 4))],
    ids=["whole", "cut"],
)
def test_a_round_up_goes_with_the_story_that_it_has_most_of(round_up, days):
    texts = {"r": round_up, "f": FERRY, "s": STORM, "t": part(STORM, 0, 5)}

    assert groups(texts, days) == ["fr", "st"]


def test_nor_do_two_versions_of_it_that_lean_different_ways_join_the_stories():
    one, other = joined(FERRY, part(STORM, 0, 4)), joined(part(FERRY, 0, 5), STORM)

    found = groups({"f": FERRY, "s": STORM, "q": one, "r": other})

    assert [len({"f", "s"} & set(story)) for story in found] == [1, 1]


def test_two_cuts_of_an_earlier_report_are_its_story_even_if_a_late_copy_has_both():
    texts = {"a": part(FERRY, 0, 4), "b": part(FERRY, 4), "f": FERRY, "l": FERRY}

    assert groups(texts, {"f": 1, "a": 2, "b": 2, "l": 3}) == ["abfl"]


def test_a_chain_of_rewrites_is_one_story():
    texts = {
        name: part(report("long", 12), at, at + 6)
        for name, at in zip("abcd", (0, 2, 4, 6), strict=True)
    }

    assert groups(texts | {"x": STORM}) == ["abcd", "x"]
