"""Token classifiers from the Hugging Face hub or a folder, on onnxruntime or on torch."""

import json
from pathlib import Path
from typing import Any

from side_inputs.models.hub import HubModels, files_in, onnx_file
from side_inputs.models.ner.tagger import Tagger
from side_inputs.models.ner.windows import Classify, TokenClassifier, read_tag
from side_inputs.models.runtimes import (
    onnx_output,
    onnx_session,
    quiet_transformers,
    saved_tokenizer,
)
from side_inputs.models.topics.model_languages import languages_of
from side_inputs.platform.errors import CannotRunError

_MODELS = HubModels("NER", "--ner hub:", "transformers")
_SHOWN_TAGS = 8


def load_hub_tagger(name: str) -> Tagger:
    """Load a model by its name or folder."""
    folder = _MODELS.folder(name)
    files = files_in(folder)
    graph = onnx_file(files)
    has_weights = graph or any(file.endswith((".safetensors", ".bin")) for file in files)
    if not has_weights or "config.json" not in files:
        raise CannotRunError(
            f"--ner hub:{name} holds no model: it needs config.json, and either tokenizer.json"
            " with onnx/model.onnx, or what transformers saves"
        )
    with _MODELS.loading(name):
        config = json.loads((folder / "config.json").read_bytes())
        tags = _tags(config)
    if not graph:
        _MODELS.require_torch(name)
    with _MODELS.loading(name):
        tokenizer, classify = _on_onnx(folder, graph) if graph else _on_torch(folder)
        model = TokenClassifier(tokenizer, classify, tags, config.get("max_position_embeddings"))
        model(["news"])
    languages = languages_of(folder)
    return Tagger(model, ("LATIN",) if languages == frozenset({"en"}) else None, languages)


def _tags(config: dict[str, Any]) -> list[str]:
    by_number = {int(number): str(tag) for number, tag in config.get("id2label", {}).items()}
    tags = [by_number[number] for number in range(len(by_number))]
    if not {read_tag(tag).label for tag in tags} - {None, "other"}:
        raise ValueError(
            "it has no label for people, organisations or places, such as B-PER (config.json has"
            f" {', '.join(tags[:_SHOWN_TAGS]) or 'none'})"
        )
    return tags


def _on_onnx(folder: Path, graph: str) -> tuple[Any, Classify]:
    session = onnx_session(folder / graph)
    return saved_tokenizer(folder), onnx_output(session, session.get_outputs()[0].name)


def _on_torch(folder: Path) -> tuple[Any, Classify]:
    transformers = quiet_transformers()
    import torch

    # Left unsaid, transformers would ask at the terminal whether to run a model's own code.
    safely = {"local_files_only": True, "trust_remote_code": False}
    tokenizer = transformers.AutoTokenizer.from_pretrained(folder, **safely)
    model, report = transformers.AutoModelForTokenClassification.from_pretrained(
        folder, output_loading_info=True, **safely
    )
    if report["missing_keys"]:  # which would be filled with random numbers
        raise ValueError(f"it is no token classifier, as it lacks {min(report['missing_keys'])}")
    model = model.float().eval()

    def classify(tokens: list[int]) -> Any:
        with torch.inference_mode():
            return model(input_ids=torch.tensor([tokens])).logits[0].numpy()

    return tokenizer.backend_tokenizer, classify
