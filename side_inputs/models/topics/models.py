"""The topic models that newsprep names itself, and where the files of any other are found."""

import functools
import tomllib
from pathlib import Path

from side_inputs.models.hub import HubModels

DEFAULT_MODEL = "Xenova/all-MiniLM-L6-v2"
MULTILINGUAL_MODEL = "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2"
NLI_MODEL = "facebook/bart-large-mnli"


@functools.cache
def topic_models() -> HubModels:
    pins = (Path(__file__).parent / "data" / "models.toml").read_text(encoding="utf-8")
    return HubModels("topic", "--topic-model ", "sentence_transformers", tomllib.loads(pins))


def multilingual_languages() -> list[str]:
    """Return what that model's card lists, so that it can be recommended without being fetched."""
    return str(topic_models().pins[MULTILINGUAL_MODEL]["languages"]).split()


def model_folder(model: str, onnx: bool = True) -> Path:
    """Return the folder of a model, fetched at first need. Without ``onnx``, it is for torch."""
    return topic_models().folder(model, onnx)
