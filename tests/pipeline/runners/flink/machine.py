"""Stands in for another machine: its own install and cache, and no sight of the checkout."""

import os
import shutil
import subprocess
import sys
import sysconfig
import venv
from pathlib import Path

from side_inputs.platform.cache import cache_folder
from tests.commands import ROOT
from transforms.runtime.compiled.sources import BUILT


def can_hide_folders():
    probe = ["unshare", "-rm", "mount", "-t", "tmpfs", "none", str(ROOT)]
    return bool(shutil.which("unshare")) and not subprocess.run(probe).returncode


def _linked(source, target):
    try:
        os.link(source, target)
    except OSError:
        shutil.copy2(source, target)


class Machine:
    """``env`` and ``wrapper`` are for ``LocalCluster``. It cannot see the ``hidden`` folders.

    Tests fetch nothing, so the libraries and the model are copies of ours.
    """

    def __init__(self, folder, *hidden):
        home = folder / "environment"
        venv.create(home, symlinks=True)
        packages = Path(sysconfig.get_path("purelib", vars={"base": home}))
        ours = shutil.ignore_patterns("__editable__*", "newsprep-*")
        libraries = sysconfig.get_path("purelib")
        shutil.copytree(libraries, packages, ignore=ours, copy_function=_linked, dirs_exist_ok=True)
        self._install(folder / "source", home)
        # A user's own stages are installed beside newsprep.
        shutil.copytree(ROOT / "tests", packages / "tests")
        shutil.copytree(
            cache_folder() / "packages", folder / "cache" / "packages", copy_function=_linked
        )
        path = f"{home / 'bin'}{os.pathsep}{os.defpath}"
        self.env = {"PATH": path, "HOME": str(folder), "NEWSPREP_CACHE": str(folder / "cache")}
        unseen = (ROOT, cache_folder() / "packages", *hidden)
        script = 'cd /; until [ "$1" = -- ]; do mount -t tmpfs none "$1" || exit; shift; done'
        self.wrapper = ["unshare", "-rm", "sh", "-c", f'{script}; shift; exec "$@"', "sh"]
        self.wrapper += [*map(str, unseen), "--"]
        self.run("newsprep", "setup", "--no-flink")

    def run(self, *command):
        options = {"env": self.env, "check": True, "stdout": subprocess.PIPE, "text": True}
        return subprocess.run([*self.wrapper, *command], **options).stdout

    def _install(self, source, home):
        unbuilt = shutil.ignore_patterns(".*", "*.egg-info", "__pycache__", "build", "out", "tests")
        shutil.copytree(ROOT, source, ignore=unbuilt)
        # A build keeps the modules that it finds unchanged, which saves a minute.
        built = source / "build" / f"lib.{sysconfig.get_platform()}-{sys.implementation.cache_tag}"
        if (ROOT / BUILT).is_dir():
            shutil.copytree(ROOT / BUILT, built / BUILT)
        pip = [sys.executable, "-m", "pip", "--python", home / "bin" / "python", "install", "-q"]
        subprocess.run(
            [*pip, "--no-index", "--no-deps", "--no-build-isolation", source], check=True
        )
        shutil.rmtree(source)
