"""Splits a text into words, and says what is known of each."""

import functools
import re
from collections.abc import Iterator

import msgspec

from side_inputs.models.ner.gazetteer import Gazetteer
from side_inputs.models.ner.lexicon import entity_lexicon
from side_inputs.models.taggers.lexicon import fold

# Digits, and the scripts that have capitals: Latin, Greek, Cyrillic and Armenian.
_LETTER = "[0-9A-Za-zÀ-ÖØ-öø-ʯʻ\u0300-\u036f\u0386-\u0586\u1e00-\u1fbc]"
_JOINER = r"[-‐‑&]|['’](?!(?:[sSdm]|re|ll|ve)\b)|\.(?=[a-z]{2,3}\b)|(?<=[A-Z])\.(?=[A-Z]{2}\b)"
_WORD = re.compile(
    r"(?:Inc|Corp|Co|Ltd|Bros|Jr|Sr)\.(?=[,'’]| [a-z(])|"
    rf"(?:[A-Z]\.){{2,8}}(?![A-Z]\b)|(?:[A-Z]\.){{1,8}}[A-Z]\b|&"
    rf"|{_LETTER}{{1,60}}(?:(?:{_JOINER}){_LETTER}{{1,60}}){{0,8}}"
)
_JOINT = re.compile("[-‐‑'’]")
_SENTENCE_END = re.compile(r"[\n.!?:…|•]| [«“„\"‘—–-]")
_SHORTENED = frozenset({"honorifics", "initial"})
_SHORTENED_WORDS = frozenset({"st", "mt", "ft", "ул"})
_PARTICIPLE = re.compile("[a-z]{3,}(?:ed|ing)")


class Word(msgspec.Struct, gc=False):
    """``traits`` are its shape and the lists that have it. ``gap`` is what stands before it."""

    text: str
    folded: str
    traits: frozenset[str]
    is_capital: bool
    start: int
    end: int
    gap: str
    opens_sentence: bool


def words_of(text: str, language: str, gazetteer: Gazetteer) -> list[Word]:
    words: list[Word] = []
    end = 0
    for start, spelling in _spellings(text, language, gazetteer):
        gap, opens = text[end:start], not words
        if gap != " " and words:
            before = words[-1]
            is_short = before.folded in _SHORTENED_WORDS or before.traits & _SHORTENED
            if gap == ". " and is_short and before.is_capital:
                gap = " "
            opens = bool(_SENTENCE_END.search(gap))
        end = start + len(spelling)
        words.append(Word(spelling, *_read(spelling, language), start, end, gap, opens))
    return words


def has_words_only(text: str) -> bool:
    """Say whether all the letters of a text are of scripts that have capitals."""
    return text.isascii() or not any(map(str.isalpha, _WORD.sub("", text)))


def _spellings(text: str, language: str, gazetteer: Gazetteer) -> Iterator[tuple[int, str]]:
    """Yield the words, with "anti-", "-based" and "l'" apart, and "Russia-Ukraine" as two."""
    lexicon = entity_lexicon(language)
    for found in _WORD.finditer(text):
        start, word = found.start(), found[0]
        while not word.isalnum() and (joint := _JOINT.search(word)):
            head, tail = word[: joint.start()], word[joint.end() :]
            if fold(word[: joint.end()]) in lexicon.elisions:
                if _is_one_name(word, tail, gazetteer):
                    break
                head = word[: joint.end()]
            elif (
                joint[0] in "'’"
                or gazetteer.find(word)
                or not (
                    fold(head) in lexicon.prefixes
                    or tail in lexicon.suffixes
                    or (language == "en" and _PARTICIPLE.fullmatch(tail))
                    or (_is_country(head, gazetteer) and _is_country(tail, gazetteer))
                )
            ):
                break
            yield start, head
            start, word = start + joint.end(), tail
        yield start, word


def _is_one_name(word: str, tail: str, gazetteer: Gazetteer) -> bool:
    """Tell "D'Alema" and "L'Express" from "L'Union européenne"."""
    if not (word[0].isupper() and tail[0].isupper()) or fold(tail) in gazetteer.openers:
        return False
    return not _is_country(tail, gazetteer) and (word[0] == "D" or bool(gazetteer.find(word)))


def _is_country(name: str, gazetteer: Gazetteer) -> bool:
    known = gazetteer.find(name)
    return bool(known and known.kind == "country")


@functools.lru_cache(maxsize=50_000)
def _read(text: str, language: str) -> tuple[str, frozenset[str], bool]:
    folded = fold(text)
    lexicon = entity_lexicon(language)
    traits = set(lexicon.lists_of(folded.removesuffix(".")))
    is_capital = text != text.lower() and folded not in lexicon.elisions
    if not is_capital:
        traits -= {"given", "womens_names", "mens_names"}
        traits.add("number" if text[0].isdigit() else "small")
    elif len(text) == 1:
        traits = {"initial"} | (traits & {"stop", "honorifics"})
    elif text.isupper():
        # "US", "WHO" and "MS" are not the words that they spell.
        traits -= (
            {"stop", "speech", "honorifics", "articles", "particles"} if len(text) < 4 else set()
        )
        traits.add("acronym" if len(text.replace(".", "")) <= 5 else "shouted")
    elif "-" in text:
        head, _, tail = text.rpartition("-")
        traits.add("acronym_compound" if head.isupper() else "compound")
        traits |= {"particle_compound"} if "particles" in lexicon.lists_of(fold(head)) else set()
        traits |= {"small_ending"} if tail.islower() else set()
    elif not text.istitle():
        traits.add("camel_case")
    if is_capital and any(map(str.isdigit, text)):
        traits.add("digits")
    if folded.endswith("n't"):
        traits.add("stop")
    return folded, frozenset(traits or {"unlisted"}), is_capital
