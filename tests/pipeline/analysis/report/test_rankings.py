from collections import Counter

from pipeline.analysis.report.rankings import Bar, bars, troubled_sites, worst_sites
from pipeline.analysis.report.tally import SiteTally


def test_the_long_tail_and_the_unknown_get_one_bar_each():
    counts = {"fr": 2, None: 8, "de": 4, "el": 1, "az": 1}
    assert bars(counts, 16, rows=2) == [
        Bar("de", 4, 0.25, 1),
        Bar("fr", 2, 0.125, 0.5),
        Bar("2 others", 2, 0.125, 0.5, is_rest=True),
        Bar("unknown", 8, 0.5, 1, is_rest=True),
    ]


def test_a_tail_of_one_keeps_its_name():
    assert [bar.label for bar in bars({"de": 2, "fr": 1}, 3, rows=1)] == ["de", "fr"]


def test_much_trouble_in_many_records_is_worse_than_one_bad_record():
    sites = {
        "once.example": SiteTally(1, 1, Counter(failed=1)),
        "walled.example": SiteTally(100, 90, Counter(paywall=90)),
        "sound.example": SiteTally(100, 0),
    }
    assert [row.sites for row in troubled_sites(sites)] == [("walled.example",), ("once.example",)]


def test_sites_that_tie_and_do_not_all_fit_share_one_row():
    sites = {f"s{n:02}.example": SiteTally(1, 1, Counter(empty=1)) for n in range(62)}
    sites |= {"worst.example": SiteTally(9, 9, Counter(failed=9))}
    sites |= {"mild.example": SiteTally(9, 1, Counter(failed=1))}

    rows = worst_sites(troubled_sites(sites))

    assert [(len(row.sites), row.records, row.troubles) for row in rows] == [
        (1, 9, [("failed", 9)]),
        (62, 1, [("empty", 62)]),
        (1, 9, [("failed", 1)]),
    ]
