import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.fuzz.seeds import SEEDS
from tests.fuzz.targets import TARGETS


@st.composite
def bred(draw, seeds):
    """A seed with stretches replaced by noise or by pieces of other seeds."""

    def stretch(of):
        start = draw(st.integers(0, len(of)))
        return slice(start, start + draw(st.integers(0, 40)))

    content = bytearray(draw(st.sampled_from(seeds)))
    for _ in range(draw(st.integers(1, 4))):
        donor = draw(st.sampled_from(seeds) | st.binary(max_size=8))
        content[stretch(content)] = donor[stretch(donor)]
    return bytes(content)


@pytest.mark.parametrize("name", TARGETS)
def test_a_parser_keeps_its_promises_on_sound_input(name):
    for seed in SEEDS[name]:
        TARGETS[name](seed)


@pytest.mark.parametrize("name", TARGETS)
@settings(max_examples=60)
@given(data=st.data())
def test_a_parser_keeps_its_promises_on_damaged_input(name, data):
    TARGETS[name](data.draw(bred(SEEDS[name])))
