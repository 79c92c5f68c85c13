"""Builds the compiled modules. A module that has not changed since the last build is kept."""

import hashlib
import importlib.metadata
import importlib.util
import json
import os
import re
import shlex
import subprocess
import sys
import sysconfig
import tempfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from transforms.runtime.compiled.declarations import declared
from transforms.runtime.compiled.sources import BUILT, MODULES, SHARED, manifest_name, source_of

PACKAGED_COMPILER = "ziglang>=0.17,<0.18"
_HEADERS = sysconfig.get_path("include")
_PYTHON_H = Path(_HEADERS, "Python.h")
# None is checked for, so that a wrong annotation raises an error as Python would, and no crash.
_CYTHON = ("-3", "-X", "infer_types=True,nonecheck=True,auto_pickle=False")
# Fused multiplications would round otherwise than Python does.
_C_FLAGS = ("-O2", "-g0", "-w", "-DNDEBUG", "-fwrapv", "-ffp-contract=off", "-fPIC", "-shared")
_LINK_FLAGS = ("-undefined", "dynamic_lookup") if sys.platform == "darwin" else ("-lm",)
_MAX_JOBS = 8


class CannotCompileError(Exception):
    """The message says what is missing, or has the compiler's own."""


def lacks_only_a_compiler() -> bool:
    return _PYTHON_H.is_file() and not _system_compiler()


def _system_compiler() -> list[str] | None:
    """Return the command of the machine's C compiler, if it has one that can read Python.h."""
    command = shlex.split(os.environ.get("CC") or "cc")
    try:
        _run(*command, f"-I{_HEADERS}", "-E", "-x", "c", _PYTHON_H)
    except CannotCompileError:
        return None
    return command


def build(source_root: Path, target_root: Path) -> None:
    """Compile the source under one root to where the loader will look under the other."""
    compiler, folder = _compiler(), target_root / BUILT
    manifest = folder / manifest_name(source_root)
    texts = declared({one: source_of(one, source_root).read_text("utf-8") for one in MODULES})
    files = {module: _file_name(module, texts) for module in (SHARED, *MODULES)}
    folder.mkdir(parents=True, exist_ok=True)
    missing = [module for module, name in files.items() if not (folder / name).exists()]
    jobs = min(os.cpu_count() or 1, _MAX_JOBS)
    with tempfile.TemporaryDirectory() as scratch, ThreadPoolExecutor(jobs) as pool:
        root = Path(scratch)
        _lay_out(texts, root)
        list(pool.map(lambda job: _translate(missing[job::jobs], root), range(jobs)))
        list(pool.map(lambda one: _compile(one, root, compiler, folder / files[one]), missing))
    manifest.write_text(json.dumps(files, indent=1))
    for path in folder.iterdir():
        if path.is_file() and path != manifest and path.name not in files.values():
            path.unlink(missing_ok=True)


def _compiler() -> list[str]:
    if not _PYTHON_H.is_file():
        raise CannotCompileError("Python's header files are missing: Debian has python3-dev")
    if not importlib.util.find_spec("Cython"):
        raise CannotCompileError("Cython is not installed")
    if command := _system_compiler():
        return command
    if importlib.util.find_spec("ziglang"):
        return [sys.executable, "-m", "ziglang", "cc", "-mcpu=baseline"]
    raise CannotCompileError("there is no C compiler")


def _file_name(module: str, texts: dict[str, tuple[str, str]]) -> str:
    """Name a file after its source, and after the declarations that it was built against."""
    used = [module] if module in texts else []
    for one in used:
        imported = re.findall(r"from (transforms\S+) cimport", texts[one][1])
        used += [name for name in dict.fromkeys(imported) if name not in used]
    tools = (importlib.metadata.version("Cython"), _CYTHON, _C_FLAGS)
    made_of = repr((tools, texts.get(module), [texts[one][1] for one in used]))
    digest = hashlib.sha256(made_of.encode()).hexdigest()[:16]
    return f"{module}.{digest}{sysconfig.get_config_var('EXT_SUFFIX')}"


def _lay_out(texts: dict[str, tuple[str, str]], root: Path) -> None:
    for module in (SHARED, *texts):
        source = source_of(module, root)
        source.parent.mkdir(parents=True, exist_ok=True)
        for package in source.relative_to(root).parents[:-1]:
            (root / package / "__init__.py").touch()
        if module in texts:
            source.write_text(texts[module][0], "utf-8")
            source.with_suffix(".pxd").write_text(texts[module][1], "utf-8")


def _translate(modules: list[str], root: Path) -> None:
    """Cython is slow to start, so it gets many modules at once."""
    cython = (sys.executable, "-P", "-m", "cython", *_CYTHON)
    if SHARED in modules:
        _run(*cython, "--generate-shared", source_of(SHARED, root).with_suffix(".c"), folder=root)
    if sources := [source_of(module, Path()) for module in modules if module != SHARED]:
        _run(*cython, "--shared", SHARED, *sources, folder=root)


def _compile(module: str, root: Path, compiler: list[str], target: Path) -> None:
    source, draft = source_of(module, root).with_suffix(".c"), target.with_suffix(f".{os.getpid()}")
    _run(*compiler, *_C_FLAGS, f"-I{_HEADERS}", source, "-o", draft, *_LINK_FLAGS)
    draft.replace(target)


def _run(*command: str | Path, folder: Path | None = None) -> None:
    try:
        subprocess.run(command, cwd=folder, check=True, capture_output=True, errors="replace")
    except OSError as error:
        raise CannotCompileError(f"cannot run {command[0]}: {error.strerror}") from error
    except subprocess.CalledProcessError as error:
        raise CannotCompileError(error.stderr) from error
