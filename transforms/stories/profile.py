"""An article, with what comparing it takes."""

import functools
import zlib

import numpy as np
from numpy.typing import NDArray

from transforms.article import Article
from transforms.stories.addresses import normalised_url, outlet_of
from transforms.stories.fingerprints import Fingerprints
from transforms.stories.letters import folded


class Profile:
    """Make one for each article, and keep it for as many comparisons as the article is in."""

    def __init__(self, article: Article) -> None:
        self.article = article
        self.text = Fingerprints(article.article_body or "")
        self.address = normalised_url(article.url)
        self.outlet = outlet_of(article)

    @functools.cached_property
    def headline(self) -> str:
        """Its letters and digits."""
        return folded(self.article.headline or "")

    def keys(self) -> NDArray[np.uint32]:
        """Return the numbers to index the article under: its text's sample, and its address.

        The text's are even and the address's is odd. ``candidates`` says which of the articles
        that share keys with it are worth comparing.
        """
        sample = self.text.sample()
        if self.address is None:
            return sample
        return np.append(sample, np.uint32(zlib.crc32(self.address.encode(errors="replace")) | 1))
