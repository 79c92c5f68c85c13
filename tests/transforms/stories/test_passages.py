from tests.transforms.stories.reports import report
from transforms.stories.fingerprints import MAX_CHARS, VERSION, Fingerprints
from transforms.stories.passages import shared_passages


def test_passages_are_offsets_in_each_text_as_it_was_typed():
    one = "🚢 Good news! The island ferry will sail again on Monday, I hear. Its owners were glad."
    other = "THE ISLAND FÉRRY will  sail again on Monday. Two said: its owners were glad"

    here, there = shared_passages(one, other)

    assert [one[slice(*span)] for span in here] == [
        "The island ferry will sail again on Monday",
        "Its owners were glad",
    ]
    assert [other[slice(*span)] for span in there] == [
        "THE ISLAND FÉRRY will  sail again on Monday",
        "its owners were glad",
    ]


def test_a_few_words_or_none_are_no_passage():
    assert shared_passages("on Monday", "on Monday") == shared_passages("", report(1)) == ([], [])


def test_only_the_start_of_a_book_is_compared():
    book = "ferry " * MAX_CHARS

    assert shared_passages(book, book)[0] == [(0, MAX_CHARS)]


def test_a_change_of_the_sample_comes_with_a_new_version():
    sample = Fingerprints(report("ferry")).sample()

    assert (VERSION, len(sample), int(sample.sum())) == (1, 128, 260607734436)
