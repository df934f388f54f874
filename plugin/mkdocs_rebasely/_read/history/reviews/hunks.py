"""Takes a change to a file apart, and puts together the version that a reviewer saw."""

from collections.abc import Container, Iterable, Iterator, Sequence
from itertools import chain, combinations, islice
from typing import NamedTuple

from ...code.files.line_diff import LineMatcher
from .fingerprints import MODULUS, sum_of_pairs

MAX_CHOICES = 20_000
"""How many choices among the hunks of one change are tried, the smallest first."""


class Hunk(NamedTuple):
    """The lines that take the place of some others."""

    start: int
    stop: int
    lines: tuple[str, ...]


def hunks_between(old: Sequence[str], new: Sequence[str]) -> list[Hunk]:
    return [
        Hunk(start, stop, tuple(new[new_start:new_stop]))
        for kind, start, stop, new_start, new_stop in LineMatcher(old, new).get_opcodes()
        if kind != "equal"
    ]


def patched(old: Sequence[str], hunks: Iterable[Hunk]) -> list[str]:
    lines, done = list[str](), 0
    for hunk in sorted(hunks):
        lines += (*old[done : hunk.start], *hunk.lines)
        done = hunk.stop
    return [*lines, *old[done:]]


def without_some(
    old: Sequence[str], hunks: Sequence[Hunk], amounts: Container[int | None]
) -> Iterator[tuple[list[Hunk], int]]:
    """Each way to leave out hunks that together add one of `amounts` to the file's `sum_of_pairs`.

    Yields the hunks that remain, and that amount.
    """
    padded, added = ["\0", *old, "\0"], []
    for start, stop, lines in hunks:
        neighbours = padded[start], padded[stop + 1]
        added.append(sum_of_pairs(lines, *neighbours) - sum_of_pairs(old[start:stop], *neighbours))
    choices = chain.from_iterable(combinations(range(len(hunks)), size) for size in range(1, len(hunks)))
    for choice in islice(choices, MAX_CHOICES):
        if (amount := sum(added[index] for index in choice) % MODULUS) in amounts:
            yield [hunk for index, hunk in enumerate(hunks) if index not in choice], amount
