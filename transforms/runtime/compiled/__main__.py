"""Compiles a checkout in place: python -m transforms.runtime.compiled"""

import sys

from transforms.runtime.compiled.build import CannotCompileError, build
from transforms.runtime.compiled.sources import ROOT

try:
    build(ROOT, ROOT)
except (CannotCompileError, OSError) as error:
    sys.exit(f"Cannot compile: {error}")
