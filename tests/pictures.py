"""Image files made on the spot."""

import io
import random

from PIL import Image


def picture(width, height, kind="PNG", mode="RGB", noisy=False, **options):
    """Return a file's bytes. A noisy one does not compress, so it is as large as a photo."""
    image = Image.new(mode, (width, height))
    if noisy:
        image.frombytes(random.Random(0).randbytes(width * height * len(mode)))
    file = io.BytesIO()
    image.save(file, kind, **({"speed": 10} if kind == "AVIF" else {}), **options)
    return file.getvalue()
