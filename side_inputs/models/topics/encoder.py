"""Turns texts into vectors, with whichever runtime a model needs."""

from collections.abc import Callable, Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from side_inputs.models.hub import files_in, onnx_file
from side_inputs.models.topics.models import model_folder, topic_models
from side_inputs.models.topics.onnx_models import load_onnx
from side_inputs.models.topics.torch_models import load_embeddings
from side_inputs.platform.cache import once_per_process
from side_inputs.platform.errors import CannotRunError

Vectors = NDArray[np.float64]

# The length that these models were trained at. News says what it is about in its first lines.
MAX_TOKENS = 128


class Encoder(NamedTuple):
    """A loaded model."""

    folder: Path
    raw: Callable[[Sequence[str]], NDArray[np.float32]]

    def encode(self, texts: Sequence[str]) -> Vectors:
        """Return a row of length 1 for each text. None depends on the others."""
        return unit(self.raw(texts).astype(np.float64))


def unit(vectors: Vectors) -> Vectors:
    """Scale a vector, or each row, to length 1."""
    scaled: Vectors = vectors / np.maximum(np.linalg.norm(vectors, axis=-1, keepdims=True), 1e-12)
    return scaled


@once_per_process
def load_encoder(model: str) -> Encoder:
    """Load a model by its name or folder, once in a process."""
    folder = model_folder(model)
    files = files_in(folder)
    if (graph := onnx_file(files)) is None:
        if not any(name.endswith((".safetensors", ".bin")) for name in files):
            raise CannotRunError(
                f"--topic-model {model} holds no model: it needs tokenizer.json and"
                " onnx/model.onnx, or what sentence-transformers saves"
            )
        topic_models().require_torch(model)
    with topic_models().loading(model):
        raw = load_onnx(folder, graph, MAX_TOKENS) if graph else load_embeddings(folder, MAX_TOKENS)
        raw(["news"])
    return Encoder(folder, raw)
