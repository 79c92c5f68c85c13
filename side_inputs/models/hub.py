"""Finds a model's files: in the user's folder, in the cache, or on the Hugging Face hub."""

import contextlib
import hashlib
import importlib.util
import logging
import re
import shutil
from collections.abc import Collection, Iterator, Mapping
from pathlib import Path
from typing import Any, NamedTuple

from side_inputs.platform.cache import cached_folder
from side_inputs.platform.errors import CannotRunError

# The quickest first.
ONNX_FILES = ("onnx/model_quantized.onnx", "model_quantized.onnx", "onnx/model.onnx", "model.onnx")
# An export that was added to a model later keeps its tokenizer beside it.
TOKENIZER_FILES = ("tokenizer.json", "onnx/tokenizer.json")
_HUB_NAME = re.compile(r"(\w[\w.-]{0,95}/)?\w[\w.-]{0,95}", re.ASCII)
# What describes a model, beside its weights. Code and pickles are never fetched.
_DESCRIPTION = re.compile(r"README\.md|(\d_\w+/)?[\w.-]+\.(json|txt|model)|onnx/tokenizer\.json")
_SAFETENSORS = re.compile(r"(\d_\w+/)?model[\w-]*\.safetensors")


def onnx_file(files: Collection[str]) -> str | None:
    """Return the file that onnxruntime can run, if the model has one and needs no more layers."""
    if set(files).isdisjoint(TOKENIZER_FILES) or any("_Dense/" in name for name in files):
        return None
    return next((name for name in ONNX_FILES if name in files), None)


def files_in(folder: Path) -> list[str]:
    """Name a model's files as the hub does."""
    paths = (*folder.glob("*"), *folder.glob("*/*"))
    return sorted(path.relative_to(folder).as_posix() for path in paths if path.is_file())


class HubModels(NamedTuple):
    """The models for one job. Messages call them by ``kind``, and ``option`` leads to a name.

    ``library`` runs one that has no ONNX file. ``pins`` has a revision and checksums by name.
    """

    kind: str
    option: str
    library: str
    pins: Mapping[str, Any] = {}

    def folder(self, model: str, onnx: bool = True) -> Path:
        """Return a model's folder, fetched at first need. Without ``onnx``, it is for torch."""
        own, pin = Path(model).expanduser(), self.pins.get(model)
        if not pin and model and own.is_dir():
            return own
        if not _HUB_NAME.fullmatch(model) or "--" in model or ".." in model:
            raise CannotRunError(f"{self.option}{model} is no folder, and no name on Hugging Face")
        version = pin["revision"][:12] if pin else "any" if onnx else "torch"
        name = f"{self.kind.lower()}-models/{model.replace('/', '--')}-{version}"
        try:
            return cached_folder(name, lambda folder: self._fetch(model, onnx, folder))
        except OSError as error:
            raise CannotRunError(f"cannot keep {self._called(model)}: {error}") from error

    def require_torch(self, model: str) -> None:
        """Raise CannotRunError if what runs a model without ONNX files is not installed."""
        if not all(map(importlib.util.find_spec, (self.library, "torch"))):
            raise CannotRunError(
                f'{self._called(model)} needs the torch extra: run pip install ".[torch]" in the'
                " newsprep clone"
            )

    @contextlib.contextmanager
    def loading(self, model: str) -> Iterator[None]:
        """Turn whatever a runtime raises over a model's files into CannotRunError."""
        try:
            yield
        except Exception as error:  # the runtimes' errors share no base class
            cause = " ".join(str(error).split())[:200]
            raise CannotRunError(f"cannot load {self._called(model)}: {cause}") from error

    def _called(self, model: str) -> str:
        return f"the {self.kind} model {model}"

    def _fetch(self, model: str, onnx: bool, folder: Path) -> None:
        import huggingface_hub as hub

        # It logs each retry, and advertises tokens. The one error below says what matters.
        logging.getLogger("huggingface_hub").setLevel(logging.ERROR)
        pin = self.pins.get(model)
        try:
            if pin:
                revision, offered = pin["revision"], list(pin["sha256"])
            else:
                info = hub.model_info(model, timeout=30)
                revision, offered = info.sha, [one.rfilename for one in info.siblings or ()]
            for name in self._needed(model, offered, onnx):
                hub.hf_hub_download(model, name, revision=revision, local_dir=folder)
                if pin and _sha256(folder / name) != pin["sha256"][name]:
                    raise CannotRunError(f"{name} of {self._called(model)} has the wrong checksum")
        except CannotRunError:
            raise
        except Exception as error:  # the hub's errors and its HTTP client's share no base class
            raise CannotRunError(self._problem(model, error)) from error
        shutil.rmtree(folder / ".cache", ignore_errors=True)

    def _needed(self, model: str, offered: list[str], onnx: bool) -> list[str]:
        if onnx and (graph := onnx_file(offered)):
            parts = (graph, f"{graph}_data", f"{graph}.data")
            weights = [name for name in offered if name in parts]
        else:
            weights = list(filter(_SAFETENSORS.fullmatch, offered))
            if not weights:
                kinds = "ONNX or safetensors" if onnx else "safetensors"
                raise CannotRunError(f"{self._called(model)} has no {kinds} weights")
            self.require_torch(model)
        return [*filter(_DESCRIPTION.fullmatch, offered), *weights]

    def _problem(self, model: str, error: BaseException) -> str:
        error = error.__cause__ or error
        status = getattr(getattr(error, "response", None), "status_code", None)
        # The hub answers 401 for a model that is not there, so as not to reveal private ones.
        if status in (401, 403, 404):
            return (
                f"{self._called(model)} is no folder, and Hugging Face has no such model or refuses"
                f" it (HTTP {status}): check the name, and set HF_TOKEN if the model is private"
            )
        cause = f"HTTP {status}" if status else " ".join(str(error).split())[:200]
        return (
            f"cannot fetch {self._called(model)} from Hugging Face ({cause}): run `newsprep setup`"
            f" with the same options once there is a network, or give {self.option}FOLDER"
        )


def _sha256(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()
