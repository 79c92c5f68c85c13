"""The models that need the ``torch`` extra: embeddings with no ONNX file, and entailment."""

import threading
from collections.abc import Callable, Sequence
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from side_inputs.models.runtimes import quiet_transformers


def load_embeddings(
    folder: Path, max_tokens: int
) -> Callable[[Sequence[str]], NDArray[np.float32]]:
    """Load a model, and return what gives each text its vector."""
    quiet_transformers()
    from sentence_transformers import SentenceTransformer

    model = SentenceTransformer(str(folder), device="cpu", local_files_only=True)
    model.max_seq_length = min(max_tokens, model.max_seq_length or max_tokens)
    lock = threading.Lock()  # each call sets the tokenizer up anew, which threads cannot share

    def vectors(texts: Sequence[str]) -> NDArray[np.float32]:
        # Padding to a neighbour's length would change a vector's last digits.
        with lock:
            found = model.encode(list(texts), batch_size=1, show_progress_bar=False)
        return np.asarray(found, np.float32)

    return vectors


def load_entailment(folder: Path, max_tokens: int) -> Callable[[str, str], tuple[float, float]]:
    """Load a model, and return what gives the logits that a text entails and denies a claim."""
    transformers = quiet_transformers()
    import torch

    config = transformers.AutoConfig.from_pretrained(folder, local_files_only=True)
    classes = {name.lower(): int(at) for at, name in config.id2label.items()}
    entails = next((at for name, at in classes.items() if name.startswith("entail")), None)
    if entails is None or len(classes) < 2:
        raise ValueError("it was not trained for entailment, which --topic-method nli needs")
    others = [at for at in classes.values() if at != entails]
    denies = classes.get("contradiction", others[0])
    tokenizer = transformers.AutoTokenizer.from_pretrained(folder, local_files_only=True)
    loader = transformers.AutoModelForSequenceClassification
    model = loader.from_pretrained(folder, local_files_only=True).eval()
    lock = threading.Lock()

    def logits(text: str, claim: str) -> tuple[float, float]:
        with lock:
            pair = tokenizer(
                text,
                claim,
                truncation=True,
                max_length=max_tokens,
                split_special_tokens=True,  # BART cannot read a text that spells out "</s>"
                return_tensors="pt",
            )
        with torch.inference_mode():
            found = model(**pair).logits[0]
        return float(found[entails]), float(found[denies])

    return logits
