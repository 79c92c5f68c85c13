"""spaCy's models: the pinned ones from conda-forge, or a folder of the user's."""

from collections.abc import Sequence
from pathlib import Path

from side_inputs.conda_forge import fetch_package
from side_inputs.errors import CannotRunError
from side_inputs.ner.tagger import Entities, Entity, Model, label_of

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
_VERSION = "3.8.0"
_SHA256 = {
    "xx_ent_wiki_sm": "f81ff07a6519e196ff787ecf994ddc613ede0d728347d2ee70035b595a507693",
    "en_core_web_sm": "27649bd0e680285e186c71d8e3e7ac393a6ead2b857b5fb45e391579280e4121",
    "de_core_news_sm": "5b21a34874c4b6c77b34f3df43e5c95c6215551d92961ddaaf208f4887ab9dfc",
    "es_core_news_md": "d9326356f53a8dc9c140d7475989ccf737dc1e66748ad22fe51ea8f64fa26037",
    "it_core_news_md": "a0d34cf1941398dd4f237e7cfeaef6e67b5ba597fc03bb97818e363a902cfdbe",
    "nl_core_news_md": "9294de0e292e9519d617381f803e26b7714388bd59ec19dcdb858833814f21d7",
    "el_core_news_md": "d6824e2fa3f880f4277a032d2864022523de888d1f9bf95c27c9f8a87e0a90ea",
}
# Components that find no entities, and would cost time and memory.
_UNUSED = ("tagger", "morphologizer", "parser", "senter", "attribute_ruler", "lemmatizer")
# Models work on hashes. The words behind them take the multilingual one 2 s and 400 MB to load.
_TRAINING_WORDS = "strings"


def fetch_model(name: str) -> Path:
    """Return the folder of a pinned model, downloading it at first need."""
    package = fetch_package(f"spacy-model-{name}-{_VERSION}-pyhd8ed1ab_0.conda", _SHA256[name])
    return package / "site-packages" / name / f"{name}-{_VERSION}"


def load_spacy(folder: Path) -> Model:
    """Load the parts of a spaCy pipeline that find entities."""
    import spacy

    try:
        nlp = spacy.load(folder, exclude=(*_UNUSED, _TRAINING_WORDS))
    except (OSError, ValueError, KeyError, ImportError) as error:
        cause = " ".join(str(error).split())[:200]
        raise CannotRunError(f"cannot load the spaCy model in {folder}: {cause}") from error
    if not any("doc.ents" in nlp.get_pipe_meta(name).assigns for name in nlp.pipe_names):
        raise CannotRunError(f"the spaCy model in {folder} has no component that finds entities")
    if "tok2vec" in nlp.pipe_names and not getattr(nlp.get_pipe("tok2vec"), "listeners", True):
        nlp.remove_pipe("tok2vec")

    def tag(texts: Sequence[str]) -> list[Entities]:
        # Outside a memory zone, spaCy keeps every new word for as long as the worker lives.
        with nlp.memory_zone():
            return [
                tuple(Entity(e.start_char, e.end_char, label_of(e.label_)) for e in doc.ents)
                for doc in nlp.pipe(texts)
            ]

    return tag
