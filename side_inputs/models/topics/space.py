"""Places the labels in a model's space, and scores texts against them.

A bare word such as "sport" lies far from a match report. So a label also stands for the subjects
whose names mean the same, and for the user's own description and examples.
"""

import re
from collections.abc import Sequence

import numpy as np

from side_inputs.models.topics.encoder import Encoder, Vectors, unit
from side_inputs.models.topics.labels import Label
from side_inputs.models.topics.subjects import subjects_for

_TEMPLATES = ("{}", "{} news", "This article is about {}.", "The latest news on {}")
# A text's fit to a label is mostly its fit to the nearest of what that stands for. The figures are
# differences of cosines: the first is how much nearer counts as e times as telling.
_POOLING = 0.1
_POOLED_SHARE = 0.8
_CONTRAST = 0.05
# No label fits if the subjects that belong to none fit better by this much, or if none reaches the
# cosine that unrelated texts have. Broad labels that cover much of the news are meant to sort all
# of it, so the doubt grows from the first figure to the second with their breadth and their share.
_BENEFIT_OF_DOUBT = (0.045, 0.14)
_COVERAGE = (0.22, 0.42)
_UNRELATED = 0.18
# One such subject alone is enough if it is much nearer, as football is than tennis to a cup tie.
_RIVAL_HANDICAP = 0.09
# A whole section, such as "politics", is meant to take in its fringes. "Immigration" is not meant
# to take a plane crash. So a label with fewer subjects than this has that much less of the doubt,
# unless the text names it, or the user has said what it takes in.
_SUBJECTS_OF_A_SECTION = 8


class LabelSpace:
    """``labels`` has a vector for each label, in the middle of all that it stands for."""

    def __init__(self, encoder: Encoder, labels: Sequence[Label]) -> None:
        self._encoder = encoder
        self._names = [label.name.casefold() for label in labels]
        subjects = subjects_for(encoder)
        names = [encoder.encode([one.format(label.name) for one in _TEMPLATES]) for label in labels]
        told = [_told(label) for label in labels]
        texts = [text for of_label in told for text in of_label]
        owners = np.repeat(np.arange(len(labels)), list(map(len, told)))
        examples = encoder.encode(texts) if texts else subjects.stories[:0]
        self._points = np.vstack([subjects.stories, examples])
        shares = subjects.shares(np.array([vectors[0] for vectors in names]))
        of_stories = subjects.story_shares(shares, examples, owners)
        self._shares = np.vstack([of_stories, np.eye(len(labels) + 1)[owners]])
        self._breadth = np.minimum(shares[:, :-1].sum(axis=0) / _SUBJECTS_OF_A_SECTION, 1)
        self._breadth[owners] = 1
        coverage = (1 - shares[:, -1].mean()) * self._breadth.mean()
        self._doubt = np.interp(coverage, _COVERAGE, _BENEFIT_OF_DOUBT)
        theirs = self._shares[len(of_stories) :, :-1].T @ examples
        self._own = unit(unit(np.array([vectors.sum(axis=0) for vectors in names])) + theirs)
        self.labels = unit(self._own + self._shares[:, :-1].T @ self._points)

    def place(self, texts: Sequence[str]) -> Vectors:
        return self._encoder.encode(texts)

    def scores(self, texts: Sequence[str]) -> Vectors:
        """Return a row for each text. A label has 0.5 or more if nothing else fits as well."""
        return np.array(list(map(self._scores, texts, self.place(texts))))

    def _scores(self, text: str, vector: Vectors) -> Vectors:
        own = self._own @ vector
        nearness = np.exp(self._points @ vector / _POOLING)
        votes = nearness @ self._shares
        votes += np.append(np.exp(own / _POOLING), np.exp(_UNRELATED / _POOLING))
        # A broad label has more chances of a near subject, which is only partly its due.
        pooled = _POOLING * np.log(votes / np.sqrt(self._shares.sum(axis=0) + 1))
        fits = _POOLED_SHARE * pooled[:-1] + (1 - _POOLED_SHARE) * own
        rival = _POOLING * np.log((nearness * self._shares[:, -1]).max()) - _RIVAL_HANDICAP
        doubts = self._doubt * np.where(self._named_in(text), 1, self._breadth)
        none = np.maximum(max(pooled[-1], rival) - doubts, _UNRELATED)
        second, first = np.sort(np.append(fits, -np.inf))[-2:]
        best_other = np.maximum(np.where(fits == first, second, first), none)
        return np.asarray(1 / (1 + np.exp((best_other - fits) / _CONTRAST)))

    def _named_in(self, text: str) -> list[bool]:
        folded = text.casefold()
        return [
            name in folded and re.search(rf"\b{re.escape(name)}s?\b", folded) is not None
            for name in self._names
        ]


def _told(label: Label) -> list[str]:
    return [*([f"{label.name}: {label.description}"] if label.description else []), *label.examples]
