"""Compiles the hot modules, and lets Beam's ``--setup_file`` ship the code to workers.

The metadata is in pyproject.toml. Where nothing can be compiled, the source is installed alone.
"""

import sys
from pathlib import Path

from setuptools import Distribution, setup
from setuptools.command.build_py import build_py

ROOT = Path(__file__).resolve().parent
sys.path.insert(0, str(ROOT))

from transforms.runtime.compiled import build  # noqa: E402


class BuildAndCompile(build_py):
    def run(self) -> None:
        super().run()
        try:
            build.build(ROOT, ROOT if self.editable_mode else Path(self.build_lib).resolve())
        except build.CannotCompileError as error:
            print(f"Cannot compile: {error}", file=sys.stderr)


class ForThisPlatform(Distribution):
    def has_ext_modules(self) -> bool:
        return True


setup(
    cmdclass={"build_py": BuildAndCompile},
    distclass=ForThisPlatform,
    setup_requires=[build.PACKAGED_COMPILER] if build.lacks_only_a_compiler() else [],
)
