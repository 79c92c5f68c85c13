"""Words that carry no subject, and the tagger that knows nothing else."""

import functools
import importlib.util
import itertools
import re
import runpy
from pathlib import Path

from side_inputs.models.taggers.lexicon import fold, lexicon_of
from side_inputs.models.taggers.word import OTHER, UNTAGGED, Word

# Languages that spaCy files under another code, or whose twin's list serves.
_SPACY_CODES = {"no": "nb", "bs": "hr", "ku": "kmr"}
# Where a language has no list, its short words are taken for the grammar.
_LONGEST_UNLISTED_STOP_WORD = 3
_HIRAGANA = re.compile("[ぁ-ゟ]$")  # it spells Japanese particles and the endings of verbs
_ELIDED = re.compile(r"\w{1,5}['’](?=\w)")


@functools.cache
def stop_words(language: str) -> frozenset[str]:
    """Return spaCy's list for a language, folded. It is empty where spaCy has none."""
    spacy = importlib.util.find_spec("spacy")
    assert spacy and spacy.origin
    path = (
        Path(spacy.origin).parent / "lang" / _SPACY_CODES.get(language, language) / "stop_words.py"
    )
    if not (language.isalpha() and path.is_file()):
        return frozenset()
    # Importing it would build the language's tokenizer too, which takes seconds for French.
    return frozenset(map(fold, runpy.run_path(str(path))["STOP_WORDS"]))


def tag_by_stop_words(language: str, text: str) -> list[Word]:
    """Split a text by ICU's rules, which has dictionaries for the scripts without spaces."""
    from icu4py.breakers import WordBreaker

    stops, lexicon = stop_words(language), lexicon_of(language)
    words = []
    # ICU's own offsets count UTF-16 units, which an emoji has two of.
    ends = itertools.accumulate(map(len, WordBreaker(text, "root")), initial=0)
    for start, end in itertools.pairwise(ends):
        if (elided := _ELIDED.match(text, start, end)) and fold(elided[0]) in lexicon.elisions:
            words.append(Word(elided[0], start, elided.end(), OTHER))
            start = elided.end()
        word = text[start:end]
        if word == " ":
            continue
        folded = fold(word)
        if stops:
            is_stop = (
                folded in stops or folded in lexicon.stop_words or bool(_HIRAGANA.search(word))
            )
        else:
            is_stop = len(word) <= _LONGEST_UNLISTED_STOP_WORD and not word.isupper()
        words.append(Word(word, start, end, OTHER if is_stop else UNTAGGED))
    return words
