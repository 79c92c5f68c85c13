"""Turns the ``--ner`` setting into a tagger for each language."""

from pathlib import Path

from side_inputs.models.ner.flair_models import DEFAULT_MODEL, load_flair
from side_inputs.models.ner.spacy_models import (
    BY_LANGUAGE,
    MULTILINGUAL,
    fetch_model,
    languages_of_spacy,
    load_spacy,
)
from side_inputs.models.ner.tagger import Tagger
from side_inputs.platform.cache import once_per_process
from side_inputs.platform.errors import CannotRunError

_PINNED = {"multilingual": (MULTILINGUAL,), "by-language": (MULTILINGUAL, *BY_LANGUAGE.values())}
# The multilingual model learnt from nine Wikipedias, of which only the Russian is not in Latin.
_SCRIPTS = {MULTILINGUAL: ("LATIN", "CYRILLIC"), BY_LANGUAGE["el"]: ("GREEK", "LATIN")}
_LANGUAGES = {
    MULTILINGUAL: ("de", "en", "es", "fr", "it", "nl", "pl", "pt", "ru"),
    DEFAULT_MODEL: ("de", "en", "es", "nl"),
    **{name: (language,) for language, name in BY_LANGUAGE.items()},
}


def prepare_ner(setting: str) -> None:
    """Fetch the models that a setting needs, or raise CannotRunError if they cannot be had."""
    if setting in _PINNED:
        for name in _PINNED[setting]:
            fetch_model(name)
    else:
        tagger_for(setting)  # only loading the user's model shows that it is one


def tagger_for(setting: str, language: str | None = None) -> Tagger:
    """Return the tagger for an article's language. Each model loads once in a process."""
    if setting == "multilingual":
        return _pinned(MULTILINGUAL)
    if setting == "by-language":
        return _pinned(BY_LANGUAGE.get(language or "", MULTILINGUAL))
    return _named(setting)


@once_per_process
def _pinned(name: str) -> Tagger:
    model = load_spacy(fetch_model(name), is_pinned=True)
    return Tagger(model, _SCRIPTS.get(name, ("LATIN",)), _LANGUAGES[name], small=True)


@once_per_process
def _named(setting: str) -> Tagger:
    kind, _, name = setting.partition(":")
    if kind == "flair" and name:
        return Tagger(load_flair(name))
    if kind == "flair":
        return Tagger(load_flair(DEFAULT_MODEL), ("LATIN",), _LANGUAGES[DEFAULT_MODEL])
    if kind == "hub" and name:
        from side_inputs.models.ner.hub_models import load_hub_tagger

        return load_hub_tagger(name)
    folder = Path(setting).expanduser()
    if not (folder / "config.cfg").is_file():
        is_for_hub = (folder / "config.json").is_file() or (
            setting.count("/") == 1 and setting[0].isalnum() and not folder.parent.exists()
        )
        raise CannotRunError(
            f"--ner {setting} is not multilingual, by-language, hub:MODEL, flair, flair:MODEL "
            "or a spaCy model's folder (the one that holds config.cfg)"
            + (f". For a Hugging Face model, give --ner hub:{setting}" if is_for_hub else "")
        )
    return Tagger(load_spacy(folder), None, languages_of_spacy(folder))
