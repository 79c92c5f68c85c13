"""Scores labels by whether a text entails that it is about them."""

import math
from collections.abc import Callable, Sequence

import numpy as np

from side_inputs.models.topics.encoder import MAX_TOKENS, Vectors
from side_inputs.models.topics.labels import Label
from side_inputs.models.topics.models import model_folder, topic_models
from side_inputs.models.topics.torch_models import load_entailment
from side_inputs.platform.cache import once_per_process

_CLAIM = "This news is about {}."
# A claim shares its tokens with the text, so a description must leave room for that.
_MAX_CLAIM_CHARS = 200
_CLAIM_TOKENS = 16


@once_per_process
def _logits(model: str) -> Callable[[str, str], tuple[float, float]]:
    topic_models().require_torch(model)
    folder = model_folder(model, onnx=False)
    with topic_models().loading(model):
        return load_entailment(folder, MAX_TOKENS + _CLAIM_TOKENS)


class Entailment:
    """Runs the model once for each text and label. Examples play no part."""

    def __init__(self, model: str, labels: Sequence[Label]) -> None:
        self._logits = _logits(model)
        meanings = (": ".join(filter(None, (one.name, one.description))) for one in labels)
        self._claims = [_CLAIM.format(one[:_MAX_CLAIM_CHARS].rstrip(".")) for one in meanings]

    def scores(self, texts: Sequence[str]) -> Vectors:
        """Return a row for each text, with a score from 0 to 1 for each label."""
        return np.array([[self._score(text, claim) for claim in self._claims] for text in texts])

    def _score(self, text: str, claim: str) -> float:
        entails, denies = self._logits(text, claim)
        return 1 / (1 + math.exp(denies - entails))
