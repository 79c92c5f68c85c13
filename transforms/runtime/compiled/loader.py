"""Imports the compiled modules in place of their source, if they were built from that very source.

They share C structures, so either all are used or none.
"""

import functools
import json
import os
import sys
from importlib.machinery import ExtensionFileLoader, ModuleSpec
from importlib.util import spec_from_file_location

from transforms.runtime.compiled.sources import BUILT, MODULES, ROOT, SHARED, manifest_name


@functools.cache
def _files() -> dict[str, str]:
    if os.environ.get("NEWSPREP_COMPILED", "").lower() in ("no", "false", "0"):
        return {}
    try:
        names = json.loads((ROOT / BUILT / manifest_name()).read_bytes())
    except (OSError, ValueError):
        return {}
    files = {module: ROOT / BUILT / name for module, name in names.items()}
    is_whole = all(file.is_file() for file in files.values())
    return {module: str(file) for module, file in files.items()} if is_whole else {}


def is_compiled() -> bool:
    """Say whether this process runs the compiled modules."""
    return bool(_files())


class _Finder:
    def find_spec(self, name: str, path: object, target: object = None) -> ModuleSpec | None:
        if (name in MODULES or name == SHARED) and (file := _files().get(name)):
            return spec_from_file_location(name, file, loader=ExtensionFileLoader(name, file))
        return None


def prefer_compiled() -> None:
    """Call it before any of the modules is imported."""
    sys.meta_path.insert(0, _Finder())
