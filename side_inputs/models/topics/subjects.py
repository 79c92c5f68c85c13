"""The subjects that news is about, in a model's space, and which of them a label stands for."""

import tomllib
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from side_inputs.models.topics.encoder import Encoder, Vectors
from side_inputs.platform.cache import once_per_process

# A name this near to a label means the same, and belongs to it as much as to none.
_SAME_MEANING = 0.7
# Sentences on one subject lie further apart than its names do.
_SAME_STORY = 0.45
_SHARPNESS = 0.05
# A name that both a section and one of its subjects have means the section.
_TIE = 0.02
# "Science and technology" is about as near to two sections. "Culture" is near "society" too, but
# much nearer its own.
_SECTIONS_APART = 0.15


class Subjects(NamedTuple):
    """Typical stories, and for each subject its own names and those of its section."""

    stories: Vectors
    of_story: list[int]  # the subject's number
    names: list[Vectors]
    sections: list[Vectors]

    def shares(self, labels: Vectors) -> Vectors:
        """Share each subject among the labels, given as bare names. The last column is for none."""
        own, by_section = (
            np.array([(names @ labels.T).max(axis=0) for names in kind])
            for kind in (self.names, self.sections)
        )
        nearest = by_section.max(axis=0)
        # "Football" is near "sport", but nearer one of its subjects, and does not take in tennis.
        is_taken = (nearest >= own.max(axis=0) - _TIE) & (by_section >= nearest - _SECTIONS_APART)
        near = np.where(is_taken, np.maximum(own, by_section), own)
        return _shared(near, _SAME_MEANING)

    def story_shares(self, shares: Vectors, told: Vectors, owners: NDArray[np.int_]) -> Vectors:
        """Share each story as its subject is, and what is left by descriptions and examples."""
        near = np.full((shares.shape[1] - 1, len(self.stories)), -np.inf)
        np.maximum.at(near, owners, told @ self.stories.T)
        by_name = shares[self.of_story]
        left = by_name[:, -1:].copy()
        by_name[:, -1] = 0
        return np.asarray(by_name + left * _shared(near.T, _SAME_STORY))


def _shared(near: Vectors, even: float) -> Vectors:
    odds = np.exp(np.column_stack((near, np.full(len(near), even))) / _SHARPNESS)
    return np.asarray(odds / odds.sum(axis=1, keepdims=True))


@once_per_process
def subjects_for(encoder: Encoder) -> Subjects:
    text = (Path(__file__).parent / "data" / "subjects.toml").read_text(encoding="utf-8")
    stories: list[str] = []
    of_story: list[int] = []
    names: list[Vectors] = []
    sections = []
    for section in tomllib.loads(text)["section"]:
        sections += [encoder.encode(section["names"])] * len(section["subjects"])
        for subject, typical in section["subjects"].items():
            called = subject.split(" / ")
            stories += [f"{called[0]}: {story}" for story in typical]
            of_story += [len(names)] * len(typical)
            names.append(encoder.encode(called))
    return Subjects(encoder.encode(stories), of_story, names, sections)
