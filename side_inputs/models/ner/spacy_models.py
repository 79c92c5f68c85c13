"""spaCy's models: the pinned ones from conda-forge, or a folder of the user's."""

import json
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from side_inputs.models.ner.tagger import Entities, Entity, Model, label_of
from side_inputs.models.spacy_packages import fetch_model, load_pipeline
from side_inputs.platform.errors import CannotRunError

__all__ = ["BY_LANGUAGE", "MULTILINGUAL", "fetch_model", "languages_of_spacy", "load_spacy"]

MULTILINGUAL = "xx_ent_wiki_sm"
# The languages that FANDANGO's deliverable D3.3 gives a model of their own.
BY_LANGUAGE = {
    "en": "en_core_web_sm",
    "de": "de_core_news_sm",
    "es": "es_core_news_md",
    "it": "it_core_news_md",
    "nl": "nl_core_news_md",
    "el": "el_core_news_md",
}
# Components that find no entities, and would cost time and memory.
_UNUSED = ("tagger", "morphologizer", "parser", "senter", "attribute_ruler", "lemmatizer")
# All that the pinned models ask of a word. Working out the rest takes a tenth of their time.
_USED_ATTRIBUTES = ("NORM", "PREFIX", "SUFFIX", "SHAPE", "IS_SPACE", "LOWER", "LANG")


def languages_of_spacy(folder: Path) -> frozenset[str] | None:
    """Return the language that a loadable pipeline is made for, or None if it is for any."""
    language = json.loads((folder / "meta.json").read_bytes()).get("lang", "xx")
    return None if language in ("xx", "mul") else frozenset({language.replace("nb", "no")})


def load_spacy(folder: Path, is_pinned: bool = False) -> Model:
    """Load the parts of a spaCy pipeline that find entities."""
    nlp = load_pipeline(folder, _UNUSED)
    if not any("doc.ents" in nlp.get_pipe_meta(name).assigns for name in nlp.pipe_names):
        raise CannotRunError(f"the spaCy model in {folder} has no component that finds entities")
    if "tok2vec" in nlp.pipe_names and not getattr(nlp.get_pipe("tok2vec"), "listeners", True):
        nlp.remove_pipe("tok2vec")
    if is_pinned:
        vocab: Any = nlp.vocab
        used = {vocab.strings[name] for name in _USED_ATTRIBUTES}
        vocab.lex_attr_getters = {
            key: get for key, get in vocab.lex_attr_getters.items() if key in used
        }

    def tag(texts: Sequence[str]) -> list[Entities]:
        # Outside a memory zone, spaCy keeps every new word for as long as the worker lives.
        with nlp.memory_zone():
            return [
                tuple(Entity(e.start_char, e.end_char, label_of(e.label_)) for e in doc.ents)
                for doc in nlp.pipe(texts)
            ]

    return tag
