"""The two detectors, each giving a probability for every language that it thinks possible."""

from side_inputs.languages.detectors import (
    full_langdetect,
    langdetect_among,
    langdetect_profiles,
)
from transforms.fields.language.codes import detected_code
from transforms.fields.language.ngrams import likely_labels

Odds = dict[str, float]

# Stands for text in no language, or in one that has no ISO 639-1 code.
NO_CODE = "und"
# The fast model takes its languages to be equally common. These have little or no press, and
# draw short texts away from their large neighbours, so they need this much more evidence.
_SELDOM_WEIGHT = 0.15
_SELDOM = frozenset(
    {NO_CODE, "an", "br", "eo", "fo", "fy", "gd", "jv", "la", "lb", "oc", "qu", "sa", "vo", "wa"}
    | {"uzs"}  # Uzbek in the Arabic script
)
# And most of the web's articles are in these, which matters when there is only a headline.
_COMMON_WEIGHT = 3.0
_ENGLISH_WEIGHT = 6.0
_COMMON = frozenset({"de", "en", "es", "fr", "it", "nl", "pt", "ru"})
_WEIGHTS = dict.fromkeys(_SELDOM, _SELDOM_WEIGHT) | dict.fromkeys(_COMMON, _COMMON_WEIGHT)
_WEIGHTS["en"] = _ENGLISH_WEIGHT
# Below this a language is no contender, and adding it up would only cost time.
_NEGLIGIBLE = 0.001


def fast_odds(sample: str) -> Odds:
    """Return py3langid's probabilities, best first."""
    odds: Odds = {}
    lost = 1.0
    for label, probability in likely_labels(f" {sample} ", _NEGLIGIBLE):
        code = detected_code(label) or NO_CODE
        odds[code] = odds.get(code, 0) + probability * _WEIGHTS.get(label, _WEIGHTS.get(code, 1))
        lost -= probability
    return _best_first(odds, sum(odds.values()) + max(lost, 0))


def langdetect_knows(language: str) -> bool:
    return language in langdetect_profiles()


def langdetect_odds(sample: str, among: tuple[str, ...] | None = None) -> Odds:
    """Return langdetect's probabilities, best first, or none if it knows none of the letters."""
    from langdetect import LangDetectException

    detector = (langdetect_among(tuple(sorted(among))) if among else full_langdetect()).create()
    detector.append(sample)
    try:
        found = detector.get_probabilities()
    except LangDetectException:
        return {}
    odds: Odds = {}
    for one in found:
        code = detected_code(one.lang) or NO_CODE
        odds[code] = odds.get(code, 0) + one.prob
    return _best_first(odds, 1)


def _best_first(odds: Odds, total: float) -> Odds:
    return {code: odds[code] / total for code in sorted(odds, key=lambda code: -odds[code])}
