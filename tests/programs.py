"""Programs of other projects that tests run, fetched once from conda-forge into the cache."""

import asyncio

from side_inputs.cache import cache_folder, cached_folder
from side_inputs.conda_forge import channel


def fetched_programs(build):
    """Return the folder of a package's programs. ``build`` is ``NAME ==VERSION``."""
    from rattler import VirtualPackage, install, solve

    name = f"programs/{build.replace(' ==', '-')}"

    async def fetch(draft):
        records = await solve([channel()], [build], virtual_packages=VirtualPackage.detect())
        # The programs have their folder's name written into them, so it is given its last one.
        final = cache_folder().absolute() / name
        await install(records, draft, show_progress=False, alternative_target_prefix=final)

    return cached_folder(name, lambda draft: asyncio.run(fetch(draft))) / "bin"
