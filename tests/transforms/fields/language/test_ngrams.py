import pytest

from side_inputs.languages.detectors import fast_model
from transforms.fields.language.ngrams import likely_labels


@pytest.mark.parametrize(
    "sample",
    [
        "Die Fähre fährt ab Montag wieder zur Insel",
        "THE FERRY SAILS AGAIN",
        "Trajekt ponovo plovi od ponedeljka",
        "Трајект поново плови од понедељка",
        "渡轮周一恢复航行",
        "",
    ],
)
def test_the_labels_are_those_that_the_library_ranks_first(sample):
    ranked = [one for one in fast_model().rank(sample) if one[1] >= 0.001]

    found = likely_labels(sample, 0.001)

    assert [label for label, _ in found] == [label for label, _ in ranked]
    assert dict(found) == pytest.approx(dict(ranked), abs=1e-5)
