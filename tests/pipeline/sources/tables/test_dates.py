import pytest

from tests.pipeline.sources.files import as_csv, messages_of
from tests.samples import BODY
from transforms.chain import preprocess


def records_with(*rows):
    rows = [{"url": "https://skerry.example/a", "text": BODY} | row for row in rows]
    return [preprocess(message) for message in messages_of(as_csv(rows), "a.csv")]


@pytest.mark.parametrize(
    ("cells", "first"),
    [
        (["03/04/2024", *["01/02/2024"] * 60, "25/04/2024"], "2024-04-03"),
        (["3/4/2024 2:05 PM", "4/25/2024 9:00 AM"], "2024-03-04T14:05"),
        (["Wed, 03-04-24 14:05", "Thu, 25-04-24 09:00"], "2024-04-03T14:05"),
        (["03.04.2024"], "2024-04-03"),
        (["03.04.2024", "04.25.2024"], "2024-03-04"),
        (["45385"], "2024-04-03"),
        (["45385,5868055556"], "2024-04-03T14:05:00"),
        (["2024"], "2024"),
    ],
)
def test_the_rest_of_the_column_tells_the_day_from_the_month(cells, first):
    [message, *_] = messages_of(as_csv([{"text": BODY, "date": one} for one in cells]), "a.csv")

    assert (preprocess(message).article.date_published, bool(message.hint)) == (first, False)


@pytest.mark.parametrize(
    "clue", [{"url": "https://skerry.example/2024/05/06/b"}, {"crawl_date": "25/06/2024"}]
)
def test_the_urls_or_another_column_decide_where_the_column_does_not(clue):
    rows = {"date": "03/04/2024", "crawl_date": ""}, {"date": "06/05/2024", "crawl_date": ""} | clue

    assert records_with(*rows)[0].article.date_published == "2024-04-03"


@pytest.mark.parametrize(
    ("others", "why"),
    [(["05/05/2024"], "no other row decides"), (["25/04/2024", "04/25/2024"], "both orders")],
)
def test_a_date_that_stays_ambiguous_says_so(others, why):
    first, *rest = records_with(*({"date": one} for one in ["03/04/2024", *others]))

    assert "column 'date'" in first.message.hint and why in first.message.hint
    assert not any(record.message.hint for record in rest)


def test_a_column_of_dates_that_is_not_read_comes_back_unchanged():
    rows = [dict.fromkeys(("publish_date", "date", "due"), one) for one in ("3/4/24", "25/4/24")]

    article = records_with(*rows)[0].article

    assert article.date_published == "2024-04-03"
    assert article.extra == {"date": "3/4/24", "due": "3/4/24"}
