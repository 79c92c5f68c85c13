from pipeline.analysis.stories.page.limits import Limits
from pipeline.analysis.stories.page.texts import TextPicker
from tests.transforms.stories.reports import article, report
from transforms.stories.fingerprints import MAX_CHARS


def offered(picker, *seeds):
    """Each text costs 2,000 characters."""
    numbers = [picker.add(article("wire", report(seed, 20)[:2000])) for seed in seeds]
    return numbers, picker.finish_story()


def test_a_large_story_leaves_room_for_the_texts_of_smaller_ones():
    picker = TextPicker(Limits(text_chars=12_000, texts_a_story=2, reserve_text_chars=16_000))

    numbers = [offered(picker, *"abcdea")[0] for _ in range(4)]

    assert numbers == [
        [0, 1, 2, 3, None, 0],
        [0, 1, 2, None, None, 0],
        [0, 1, 2, None, None, 0],
        [None] * 6,
    ]


def test_comparisons_grow_no_faster_than_the_texts():
    _, comparisons = offered(TextPicker(Limits()), *range(8))

    early = {f"{one}-{other}" for other in range(5) for one in range(other)}
    assert set(comparisons.passages) == early | {"0-5", "0-6", "0-7"}


def test_of_a_book_the_page_holds_what_was_compared_and_knows_that_it_is_cut():
    picker = TextPicker(Limits())
    for length in MAX_CHARS, MAX_CHARS + 1:
        picker.add(article("wire", "a" * length))

    held = [(len(text.body), text.is_cut) for text in picker.finish_story().texts]

    assert held == [(MAX_CHARS, False), (MAX_CHARS, True)]
