"""Says so if a user's file hides one of our packages, whose names are common ones."""

import importlib.util
import sys
from pathlib import Path

_PACKAGES = ("pipeline", "transforms", "side_inputs")


def check() -> None:
    """Raise ImportError, and name the file. The user's module is not run to find out."""
    for name in _PACKAGES:
        ours = Path(__file__).parent.parent / name / "__init__.py"
        # What is imported already is what we would get, and it need have no spec.
        spec = (
            getattr(sys.modules[name], "__spec__", None)
            if name in sys.modules
            else importlib.util.find_spec(name)
        )
        found = spec and (spec.origin or next(iter(spec.submodule_search_locations or ()), None))
        if found and Path(found).resolve() != ours.resolve():
            raise ImportError(
                f"{found} hides the package {name!r}, which is part of newsprep: rename it, or "
                "run Python from another folder",
                name=name,
                path=found,
            )
