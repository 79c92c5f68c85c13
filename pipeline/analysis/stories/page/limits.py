"""How much a page holds. The largest stories come first, and the page says what it leaves out."""

from typing import NamedTuple

# No one story takes more than this part of what is left to share.
_FAIR_PART = 4


class Limits(NamedTuple):
    """Each story gets a small allowance of members and of texts. The rest comes from a reserve.

    So a few huge stories cannot crowd out the many small ones.
    """

    # Of JSON before it is packed: about 100,000 stories, which a phone can still hold in memory.
    listed_bytes: int = 100_000_000
    members_a_story: int = 20
    reserve_members: int = 40_000
    # Finding the shared passages is most of the time that a page takes to write.
    text_chars: int = 24_000_000
    texts_a_story: int = 3
    reserve_text_chars: int = 8_000_000
    outlets: int = 50_000


class Reserve:
    """What is left of an amount that the stories draw on in turn."""

    def __init__(self, amount: int) -> None:
        self.left = amount

    def fair_part(self) -> int:
        return max(0, self.left) // _FAIR_PART

    def take(self, wanted: int) -> int:
        """Take what is wanted, up to a fair part, and return how much that was."""
        taken = min(max(0, wanted), self.fair_part())
        self.left -= taken
        return taken
