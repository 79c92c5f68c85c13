"""The modules that are compiled, and where a build of today's source would be."""

import hashlib
import sysconfig
from pathlib import Path

ROOT = Path(__file__).parents[3]
BUILT = Path("transforms", "runtime", "compiled", "built")  # under a root
# Each adds about three seconds of CPU to an installation, so it has to earn its place.
_BY_PACKAGE = {
    "documents.html": "addresses controls hints json_ld layout metadata outline page reading tree "
    "walk",
    "fields.authors": "from_html signed_lines",
    "fields.authors.html": "blocks lines marks places",
    "fields.body": "anchors blocks context extras features furniture insets live_blogs "
    "other_stories rendering shapes standing structures table wording",
    "fields.dates": "from_html",
    "fields.dates.html": "lines others places",
    "fields.headline": "from_html",
    "fields.images": "from_html placement",
    "fields.language": "ngrams",
    "screen": "listings",
}
MODULES = tuple(
    f"transforms.{package}.{name}"
    for package, names in _BY_PACKAGE.items()
    for name in names.split()
)
# Cython's own helpers, which every module would else compile again.
SHARED = "transforms.runtime.compiled.shared"


def source_of(module: str, root: Path = ROOT) -> Path:
    return root.joinpath(*module.split(".")).with_suffix(".py")


def manifest_name(root: Path = ROOT) -> str:
    """Name the list of a build's files after all that went into it, so no other is found."""
    digest = hashlib.sha256(str(sysconfig.get_config_var("EXT_SUFFIX")).encode())
    tools = (f"{__package__}.{name}" for name in ("build", "c_types", "declarations", "sources"))
    for module in (*MODULES, *tools):
        digest.update(hashlib.sha256(source_of(module, root).read_bytes()).digest())
    return f"{digest.hexdigest()[:24]}.json"
