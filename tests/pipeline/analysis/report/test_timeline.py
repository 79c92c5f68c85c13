from datetime import date

from hypothesis import given, settings
from hypothesis import strategies as st

from pipeline.analysis.report.timeline import Timeline, timeline


def test_days_without_articles_keep_their_place():
    columns = [("2024-02-28", 2), ("2024-02-29", 0), ("2024-03-01", 1)]
    assert timeline({"2024-03-01": 1, "2024-02-28": 2}) == Timeline("day", columns, 0, 0, 0)


def test_too_many_days_are_charted_by_month():
    chart = timeline({"2023-11-01": 1, "2023-11-30": 2, "2024-04-01": 1, "2024": 1})
    months = ["2023-11", "2023-12", "2024-01", "2024-02", "2024-03", "2024-04"]
    assert chart == Timeline("month", list(zip(months, [3, 0, 0, 0, 0, 1], strict=True)), 0, 0, 1)


def test_a_few_strays_do_not_squeeze_the_rest_into_one_column():
    chart = timeline({"1970-01-01": 1, "2024-03-01": 100, "2024-03-02": 100, "2031-01-01": 2})
    assert chart == Timeline("day", [("2024-03-01", 100), ("2024-03-02", 100)], 1, 2, 0)


def test_no_dates_give_no_chart():
    assert timeline({}) is None


ISO_DATES = st.builds(
    lambda day, width: date.isoformat(day)[:width], st.dates(), st.sampled_from([4, 7, 10])
)


@settings(derandomize=True, deadline=None)
@given(st.dictionaries(ISO_DATES, st.integers(1, 500), min_size=1, max_size=8))
def test_every_article_is_on_the_chart_or_counted_beside_it(dates):
    chart = timeline(dates)
    shown = sum(count for _, count in chart.columns)
    assert shown > 0
    assert shown + chart.earlier + chart.later + chart.vague == sum(dates.values())


def test_months_that_are_asked_for_outlast_a_tail_of_old_articles():
    dates = {"1998-03-01": 4, "2020-01-05": 48, "2020-02-05": 48}
    assert timeline(dates).unit == "year"
    assert timeline(dates, "month") == ("month", [("2020-01", 48), ("2020-02", 48)], 4, 0, 0)
