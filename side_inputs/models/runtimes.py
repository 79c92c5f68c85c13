"""Starts the libraries that run transformer models, quietly and on one core."""

import os
from collections.abc import Callable
from pathlib import Path
from typing import Any

import numpy as np

from side_inputs.models.hub import TOKENIZER_FILES

_QUIET = 4  # onnxruntime's level for fatal errors only; the rest reach us as exceptions


def onnx_session(graph: Path) -> Any:
    # Only this, before the import, keeps onnxruntime from reporting to Microsoft as it starts.
    os.environ["ORT_DISABLE_TELEMETRY"] = "1"
    import onnxruntime

    onnxruntime.disable_telemetry_events()
    options = onnxruntime.SessionOptions()
    # Work is spread over processes, so threads within one would only fight over the cores.
    options.intra_op_num_threads = options.inter_op_num_threads = 1
    options.log_severity_level = _QUIET
    return onnxruntime.InferenceSession(str(graph), options, ["CPUExecutionProvider"])


def onnx_output(session: Any, output: str) -> Callable[[list[int]], Any]:
    """Return what gives one output of a model for the tokens of one text."""
    inputs = [one.name for one in session.get_inputs()]

    def run(tokens: list[int]) -> Any:
        ids = np.array([tokens], np.int64)
        feed = {
            "input_ids": ids,
            "attention_mask": np.ones_like(ids),
            "token_type_ids": np.zeros_like(ids),
        }
        return session.run([output], {name: feed[name] for name in inputs})[0][0]

    return run


def saved_tokenizer(folder: Path) -> Any:
    """Load the tokenizer of a model that has ONNX files."""
    import tokenizers

    path = next(path for name in TOKENIZER_FILES if (path := folder / name).is_file())
    tokenizer = tokenizers.Tokenizer.from_file(str(path))
    tokenizer.no_padding()
    return tokenizer


def quiet_transformers() -> Any:
    """Import transformers, of the ``torch`` extra."""
    import transformers

    transformers.logging.set_verbosity_error()
    transformers.logging.disable_progress_bar()
    return transformers
