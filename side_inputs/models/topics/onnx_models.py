"""Sentence embeddings on onnxruntime, with no torch."""

import json
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from side_inputs.models.runtimes import onnx_output, onnx_session, saved_tokenizer


def load_onnx(
    folder: Path, graph: str, max_tokens: int
) -> Callable[[Sequence[str]], NDArray[np.float32]]:
    """Load a model, and return what gives each text its vector."""
    tokenizer = saved_tokenizer(folder)
    tokenizer.enable_truncation(max_tokens)
    session = onnx_session(folder / graph)
    outputs = [one.name for one in session.get_outputs()]
    if outputs == ["logits"]:
        raise ValueError("it is a classifier, and gives no embeddings")
    output = "sentence_embedding" if "sentence_embedding" in outputs else outputs[0]
    run = onnx_output(session, output)
    first_token_only = _pools_first_token(folder / "1_Pooling" / "config.json")

    def vector(text: str) -> Any:
        states = run(tokenizer.encode(text).ids)
        if states.ndim == 1:
            return states
        return states[0] if first_token_only else states.mean(axis=0)

    # A quantised model takes one scale for all that it is given at once, so a text's vector would
    # depend on its neighbours. Its tokens are batch enough for one core, and need no padding.
    return lambda texts: np.array([vector(text) for text in texts], np.float32)


def _pools_first_token(config: Path) -> bool:
    pooling = json.loads(config.read_bytes()) if config.is_file() else {}
    return bool(pooling.get("pooling_mode_cls_token") or pooling.get("pooling_mode") == "cls")
