"""The confidence stage."""

import functools
import math
from pathlib import Path

import msgspec

from transforms.article import Evidence
from transforms.fields.confidence.features import Features, features_of, source_of
from transforms.record import Record
from transforms.stage import Context, Stage

WEIGHTS_FILE = Path(__file__).parent / "data" / "weights.json"
# The labels are too few to vouch for more.
_MOST = 0.99


class CalibrateConfidence(Stage):
    """Gives the headline, authors, language and publisher the probability that each is right.

    A source that the labelled data has too little of keeps its finder's own estimate.
    """

    name = "confidence"
    is_light = True

    def process(self, record: Record, context: Context) -> Record:
        article = record.article
        evidence = dict(article.evidence)
        for field, weights in _weights().items():
            if (found := evidence.get(field)) and source_of(article, field) in weights:
                chance = probability(features_of(article, field), weights)
                evidence[field] = Evidence(found.source, chance)
        return record.with_article(evidence=evidence)


def probability(features: Features, weights: Features) -> float:
    """Apply a logistic regression."""
    score = sum(weights.get(name, 0.0) * value for name, value in features.items())
    return round(min(1 / (1 + math.exp(-score)), _MOST), 2)


@functools.cache
def _weights() -> dict[str, Features]:
    return msgspec.json.decode(WEIGHTS_FILE.read_bytes(), type=dict[str, Features])
