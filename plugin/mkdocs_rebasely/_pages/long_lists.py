"""Decides how much of each list the navigation shows, so that a page's size does not grow with the base."""

from collections.abc import Iterator, Sequence

MAX_ALWAYS_SHOWN = 48
"""How many entries of our lists every page may carry."""
MAX_SHOWN_WHOLE = 36
"""The longest list that its own pages show whole."""
WINDOW = 12
"""How many entries of a longer list they show."""


def folded_lists(lengths: Sequence[int]) -> Iterator[int]:
    """The positions of the lists that unfold only on their own pages. The shortest stay whole."""
    allowance = MAX_ALWAYS_SHOWN
    for position in sorted(range(len(lengths)), key=lengths.__getitem__):
        allowance -= lengths[position]
        if allowance < 0 or lengths[position] > MAX_SHOWN_WHOLE:
            yield position


def shown_around(position: int, length: int) -> slice:
    """The part of a folded list that the page at a position in it shows."""
    size = WINDOW if length > MAX_SHOWN_WHOLE else length
    start = max(min(position - size // 2, length - size), 0)
    return slice(start, start + size)
