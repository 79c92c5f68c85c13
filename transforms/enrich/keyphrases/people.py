"""Finds the people among an article's phrases, so that "Weber" counts for "Anna Weber"."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence

from side_inputs.models.ner.lexicon import entity_lexicon
from side_inputs.models.taggers.lexicon import fold, lexicon_of
from transforms.enrich.keyphrases.forms import Mention
from transforms.enrich.keyphrases.tokens import NAME, Token
from transforms.enrich.surnames import Name, bearers, surname_of

_MOST_NAME_WORDS = 4
_TITLES = frozenset({"titles", "titles_ending", "honorifics"})
# "Senate Democrats", "West Texas" and "Justice Department" are no one's names.
_NOT_PERSONAL = _TITLES | {"organization_words", "place_words", "thing_words", "legal_forms"}
_NOT_PERSONAL |= {"bodies", "peoples", "locatives", "stop", "common"}


def without_titles(mentions: Sequence[Mention], language: str) -> Iterator[Mention]:
    """Make two phrases of "Speaker Anna Weber"."""
    for mention in mentions:
        cuts = range(1, len(mention)) if mention[-1].kind == NAME else ()
        cut = next((at for at in cuts if _begins_name(mention, at, language)), 0)
        yield from filter(None, (mention[:cut], mention[cut:]))


def _begins_name(mention: Mention, at: int, language: str) -> bool:
    before, rest = _lists_of(mention[at - 1], language), mention[at:]
    is_land = fold(mention[at - 1].text) in lexicon_of(language).lands
    if (
        not (before & _TITLES or is_land)
        or "given" in before
        or _lists_of(rest[0], language) & _TITLES
    ):
        return False
    return "given" in _lists_of(rest[0], language) and _is_personal(rest, language)


def people_meant(mentions: Sequence[Mention], language: str) -> Iterator[tuple[Mention, Mention]]:
    """Pair each shorter or rarer form of a person's name with the usual one.

    A surname within a longer phrase, as in "Weber campaign", comes as a mention of its own.
    """
    full = _full_names(mentions, language)
    surnames, lands = set(map(surname_of, full)), lexicon_of(language).lands
    named: list[Mention] = []
    for mention in mentions:
        if _name_of(mention) in full:
            named.append(mention)
        elif len(mention) == 1 or mention[-1].kind != NAME:
            tokens = (one for one in mention if one.stem in surnames and _is_name(one, language))
            found = [one for one in tokens if fold(one.text) not in lands]
            named += [mention] if found and len(mention) == 1 else [[one] for one in found]
    names = list(map(_name_of, named))
    meant = bearers(names, lambda at, name: len(names[at]) > 1 or surname_of(name) == names[at][0])
    forms: dict[Name, Counter[Name]] = defaultdict(Counter)
    for name, bearer in zip(names, meant, strict=True):
        if len(name) > 1:
            forms[bearer][name] += 1
    for mention, name, bearer in zip(named, names, meant, strict=True):
        if counts := forms.get(bearer):
            usual = max(counts, key=lambda form: (form[0] == bearer[0], counts[form], -len(form)))
            if usual != name:
                yield mention, full[usual]


def _full_names(mentions: Sequence[Mention], language: str) -> dict[Name, Mention]:
    found = {_name_of(one): one for one in mentions if len(one) > 1 and _is_personal(one, language)}
    sure = {name for name, one in found.items() if "given" in _lists_of(one[0], language)}
    # Beside "Anna Weber", "Berlin Weber" and "Weber Hall" are slips or other things.
    taken = set(map(surname_of, sure))
    return {name: one for name, one in found.items() if name in sure or taken.isdisjoint(name)}


def _is_personal(mention: Mention, language: str) -> bool:
    if len(mention) > _MOST_NAME_WORDS or not all(_is_name(one, language) for one in mention):
        return False
    if "given" in _lists_of(mention[0], language) and len(mention) <= 2:
        return "peoples" not in _lists_of(mention[-1], language)
    lists = (_lists_of(token, language) for token in mention)
    return all(one.kind == NAME for one in mention) and not any(
        one & _NOT_PERSONAL for one in lists
    )


def _is_name(token: Token, language: str) -> bool:
    """A tagger takes many a surname for a noun. In German, nothing else tells the two apart."""
    return token.text[:1].isupper() and (token.kind == NAME or language != "de")


def _name_of(mention: Mention) -> Name:
    return tuple(token.stem for token in mention)


def _lists_of(token: Token, language: str) -> frozenset[str]:
    return entity_lexicon(language).lists_of(fold(token.text).rstrip("."))
