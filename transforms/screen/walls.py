"""Recognises a wall by its words: a text that only addresses its reader, and tells no story."""

from collections import Counter
from collections.abc import Sequence
from itertools import takewhile
from typing import NamedTuple

from transforms.record import Reason
from transforms.screen.headlines import Headline
from transforms.screen.notices import KINDS, MAX_NOTICE_CHARS, notice_kind, tells_news
from transforms.screen.phrases import covered, fold, phrases
from transforms.screen.sentences import Sentence, kindred, sentences_of

_NAMES = {
    "paywall": "a paywall",
    "bot_check": "a check for robots",
    "consent": "a consent notice",
    "login": "a login form",
    "error_page": "an error page",
    "empty": "a page that needs scripts",
}
# A wall shows itself at once, so most articles cost one search of this many characters.
_OPENING_CHARS = 500
# Consent walls that list their vendors are long. A longer text is kept unread.
_MAX_WALL_CHARS = 60_000
# One sentence of news, ahead of the wall's first phrase, is a teaser.
_LEAD_WEIGHT = 50
# Two of them after its last word are a story that a banner lay over.
_CLOSING_WEIGHT = 90
# Unbroken prose that makes an article, by what the headline is. Walls have stray sentences too.
_STORY_WEIGHT = {"story": 110, "label": 160, "blank": 160, "wall": 300}
# Under a wall's title alone, this much prose is a story even if it uses the wall's terms.
_TITLE_ONLY_WEIGHT = 80
# One phrase is proof only when it is much of the text, as in "Page not found."
_LONE_PHRASE_SHARE = 0.3
# Or when the text has this many of that wall's terms, and no story's headline.
_MANY_TERMS = 3
_MAX_QUOTED_CHARS = 80


class Wall(NamedTuple):
    """A kind of wall, and in plain words what showed it."""

    kind: Reason
    detail: str


def find_wall(headline: Headline, body: str) -> Wall | None:
    """Return the wall that a text is, or None if any of it may be an article."""
    if len(body) > MAX_NOTICE_CHARS:
        return _wall_by_phrases(headline, body) if len(body) <= _MAX_WALL_CHARS else None
    return _wall_by_phrases(headline, body) or _wall_by_cues(headline, body)


def _wall_by_cues(headline: Headline, body: str) -> Wall | None:
    kind = notice_kind(headline, body)
    return _quoting(kind, " ".join(body.split())) if kind else None


def _quoting(kind: Reason, words: str) -> Wall:
    quoted = words[:_MAX_QUOTED_CHARS]
    return Wall(kind, f"the text is that of {_NAMES[kind]}, with no story: “{quoted}”")


def _wall_by_phrases(headline: Headline, body: str) -> Wall | None:
    if not headline.walls and not phrases("says", "gates").find(fold(body[:_OPENING_CHARS])):
        return None
    sentences = sentences_of(body)
    kind = _likeliest_kind(headline, sentences)
    if kind is None:
        return None
    spoken = [one for one in sentences if any(hit.kind == kind for hit in one.spoken)]
    if not headline.walls and not _is_proof(headline, sentences, body, kind):
        return None
    if _tells_a_story(headline, sentences, kind):
        return None
    is_sure = len(body) > MAX_NOTICE_CHARS or (headline.form == "wall" and bool(spoken))
    if not is_sure and tells_news(headline, sentences):
        return None
    if spoken:
        return _quoting(kind, max(spoken, key=lambda one: not one.is_label).text)
    return Wall(kind, f"{_NAMES[kind]}, with no story: “{headline.text[:_MAX_QUOTED_CHARS]}”")


def _likeliest_kind(headline: Headline, sentences: Sequence[Sentence]) -> Reason | None:
    votes: Counter[str] = Counter(dict.fromkeys(headline.walls, 2))
    for sentence in sentences:
        votes.update(kind for kind, _ in {(hit.kind, hit.start) for hit in sentence.spoken})
        # What is asked for reading on decides, however long the login form below it is.
        if gates := {hit.kind for hit in sentence.spoken if hit.role == "gates"}:
            votes["login" if "login" in gates else "paywall"] += 2
    kind = max(KINDS, key=lambda kind: votes[kind])
    return kind if votes[kind] else None


def _is_proof(headline: Headline, sentences: Sequence[Sentence], body: str, kind: str) -> bool:
    spoken = [sentence for sentence in sentences if sentence.spoken]
    if len(spoken) != 1:
        return bool(spoken)
    (only,) = spoken
    languages = {hit.language for hit in only.spoken}
    if headline.form != "story" and _count_terms(sentences, kind) >= _MANY_TERMS:
        return True
    share = covered(fold(only.text), only.spoken) * len(only.text) / len(body)
    return only.has("voice", languages) or share >= _LONE_PHRASE_SHARE


def _count_terms(sentences: Sequence[Sentence], kind: str) -> int:
    places = {(one.start, hit.start) for one in sentences for hit in one.words if hit.kind == kind}
    return len(places)


def _tells_a_story(headline: Headline, sentences: Sequence[Sentence], kind: str) -> bool:
    is_titled = headline.form == "wall"
    if not is_titled and any(sentence.is_reported for sentence in sentences):
        return True
    first = next((n for n, sentence in enumerate(sentences) if sentence.spoken), None)
    if first is None:
        return _belies_its_title(sentences, kind)
    languages = wall_languages(sentences)
    kinds = kindred(kind)
    lead = [one for one in sentences[:first] if not _is_pitch(one, languages, kinds)]
    if not is_titled and sum(one.weight for one in lead if not one.is_label) >= _LEAD_WEIGHT:
        return True
    if headline.form == "story" and _is_about(headline, languages, kind):
        # A story about such walls uses their terms, and may well say "you".
        return longest_prose(sentences, set(), kinds) >= _LEAD_WEIGHT
    closing = takewhile(lambda one: not _is_walls(one, languages, kinds), reversed(sentences))
    if not is_titled and longest_prose(list(closing), languages, kinds) >= _CLOSING_WEIGHT:
        return True
    return longest_prose(sentences, languages, kinds) >= _STORY_WEIGHT[headline.form]


def _belies_its_title(sentences: Sequence[Sentence], kind: str) -> bool:
    """Judge a text with a wall's title and none of its phrases. A story may be "Access denied"."""
    prose = [sentence for sentence in sentences if not sentence.is_label]
    if sum(one.weight for one in prose) < _STORY_WEIGHT["wall"]:
        # In so short a text, a sentence that says "we" or "you" on the wall's subject is its own.
        prose = [one for one in prose if not _is_pitch_in_any_language(one, kind)]
    if any(one.is_reported or not _count_terms([one], kind) for one in prose):
        return True
    return sum(one.weight for one in prose) >= _TITLE_ONLY_WEIGHT


def _is_pitch_in_any_language(sentence: Sentence, kind: str) -> bool:
    languages = {hit.language for hit in sentence.words}
    return any(_is_pitch(sentence, {language, "any"}, kindred(kind)) for language in languages)


def wall_languages(sentences: Sequence[Sentence]) -> set[str]:
    """Return the languages whose lists apply. "Die" and "my" mean other things in others."""
    languages = {hit.language for sentence in sentences for hit in sentence.spoken} - {"any"}
    return (languages or {"en"}) | {"any"}


def _is_pitch(sentence: Sentence, languages: set[str], kinds: tuple[str, ...]) -> bool:
    """Say whether a sentence both addresses the reader and uses a wall's terms."""
    addresses = sentence.has("voice", languages) and not sentence.is_reported
    return addresses and sentence.has("terms", languages, kinds)


def longest_prose(
    sentences: Sequence[Sentence], languages: set[str], kinds: tuple[str, ...]
) -> int:
    """Return the weight of the longest run of sentences that have nothing of a wall's."""
    longest = run = 0
    for one in sentences:
        if one.is_reported or not (one.is_label or _is_walls(one, languages, kinds)):
            run += one.weight
            longest = max(longest, run)
        elif one.spoken or not one.is_label:
            run = 0
    return longest


def _is_walls(sentence: Sentence, languages: set[str], kinds: tuple[str, ...]) -> bool:
    if sentence.spoken:
        return True
    return sentence.has("voice", languages) or sentence.has("terms", languages, kinds)


def _is_about(headline: Headline, languages: set[str], kind: str) -> bool:
    hits = phrases("terms", "voice", "reporting").find(fold(headline.text))
    hits += phrases("titles", "says", "gates").find(fold(headline.text))
    return any(hit.kind == kind and hit.language in languages for hit in hits)
