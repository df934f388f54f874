"""The commits and their ancestry.

Commits are numbered so that parents come first, and a set of commits is an int with a bit for each.
"""

import re
from bisect import bisect_left
from collections.abc import Collection, Iterable, Iterator, Sequence
from datetime import date
from functools import cached_property
from itertools import accumulate
from operator import or_
from typing import NamedTuple

from ..._model.history import Commit
from ..._repo.git import Git

_CONTROLS = re.compile(r"[\x00-\x1f\x7f-\x9f]")
_HAS_PARENT = re.compile(rb"tree \w+\nparent ")
_DATE_SLICES = 64


class _Run(NamedTuple):
    """The commits from `first` up to some commit, all of which are its ancestors."""

    first: int
    parents: tuple[int, ...]
    """The earlier commits from which the rest of its ancestry follows."""


class Graph:
    """Answers questions about ancestry and dates.

    It keeps no set of ancestors for each commit, since that would take quadratic memory.
    """

    def __init__(self, commits: Sequence[Commit], parents: Sequence[Sequence[int]], cuts: list[int]) -> None:
        self.commits, self.parents = commits, parents
        self.head = len(commits) - 1
        self.cuts = as_bits(cuts)
        """The commits whose parents a shallow clone lacks. What they changed is not known."""
        self._last_before: dict[date, int | None] = {}
        self._runs = _longest_runs(parents)
        self._by_day = sorted(range(len(commits)), key=lambda number: commits[number].day)
        self._slice = size = len(commits) // _DATE_SLICES + 1
        slices = (self._by_day[start : start + size] for start in range(0, len(commits), size))
        self._before_slice = list(accumulate(map(as_bits, slices), or_, initial=0))
        self.after_cuts = self.since(None)
        """The commits that descend from every cut, and so can be no ancestor of a missing commit."""
        if cuts:
            after = (number for number in range(len(commits)) if not self.cuts & ~self.ancestry([number]))
            self.after_cuts = as_bits(after) & ~self.cuts

    def extended(self, commit: Commit) -> "Graph":
        """The graph with one more commit on its head."""
        return Graph([*self.commits, commit], [*self.parents, [self.head]], list(newest_first(self.cuts)))

    def ancestry(self, numbers: Iterable[int]) -> int:
        """The commits and all their ancestors."""
        runs = list(self._ancestor_ranges(numbers))
        # No two overlap, and the bits of one are 2**stop - 2**start.
        return as_bits(run.stop for run in runs) - as_bits(run.start for run in runs)

    def outside(self, number: int | None) -> bytes:
        """For each commit, 1 unless it is this one or its ancestor. It is quicker to look into than bits."""
        flags = bytearray(b"\1" * len(self.commits))
        for run in self._ancestor_ranges([] if number is None else [number]):
            flags[run.start : run.stop] = bytes(len(run))
        return bytes(flags)

    def reaches(self, number: int, ancestor: int) -> bool:
        return any(ancestor in run for run in self._ancestor_ranges([number]))

    @cached_property
    def numbers(self) -> dict[str, int]:
        """The number of each commit, by its id."""
        return {commit.sha: number for number, commit in enumerate(self.commits) if commit.sha}

    def first_with(self, commits: int) -> int:
        """The newest of some commits if it has all the others, or else the merge that joined them."""
        newest = commits.bit_length() - 1
        if not commits & ~self.ancestry([newest]):
            return newest
        line = self._first_parents
        return line[bisect_left(line, True, key=lambda number: not commits & ~self.ancestry([number]))]

    def arrived_before(self, day: date | None, edits: Collection[int]) -> int:
        """The commits that were made, and merged with one of a note's edits, before a day."""
        if not day:
            return 0
        if day not in self._last_before:
            earlier = (number for number in reversed(self._first_parents) if self.commits[number].day < day)
            self._last_before[day] = next(earlier, None)
        last = self._last_before[day]
        if last is None or (edits and not any(self.reaches(last, edit) for edit in edits)):
            return 0
        return self.ancestry([last]) & ~self.since(day)

    @cached_property
    def _first_parents(self) -> list[int]:
        """The commits that the checked-out branch has pointed at, the oldest first."""
        line = [self.head]
        while parents := self.parents[line[-1]]:
            line.append(parents[0])
        return line[::-1]

    def since(self, day: date | None) -> int:
        """The commits of that day and later, wherever they stand: clocks can be wrong."""
        earlier = bisect_left(self._by_day, day or date.min, key=lambda number: self.commits[number].day)
        slices, rest = divmod(earlier, self._slice)
        before = self._before_slice[slices] | as_bits(self._by_day[earlier - rest : earlier])
        return self._before_slice[-1] ^ before

    def _ancestor_ranges(self, numbers: Iterable[int]) -> Iterator[range]:
        waiting = set(numbers)
        while waiting:
            first, parents = self._runs[last := max(waiting)]
            yield range(first, last + 1)
            waiting = {number for number in (*waiting, *parents) if number < first}


def _longest_runs(parents: Sequence[Iterable[int]]) -> list[_Run]:
    """For each commit, the longest run that ends in it."""
    runs: list[_Run] = []
    for number, waiting in enumerate(map(set, parents)):
        first = number
        while first - 1 in waiting:
            first, further = runs[first - 1]
            waiting = {parent for parent in (*waiting, *further) if parent < first}
        # Of the commits that a branch merged from another, the last one implies the rest.
        last = max(waiting, default=0)
        needed = (parent for parent in waiting if parent == last or parent < runs[last].first)
        runs.append(_Run(first, tuple(needed)))
    return runs


def as_bits(numbers: Iterable[int]) -> int:
    """A set of commits, from their numbers."""
    listed = list(numbers)
    bits = bytearray(max(listed, default=0) // 8 + 1)
    for number in listed:
        bits[number >> 3] |= 1 << (number & 7)
    return int.from_bytes(bits, "little")


def newest_first(bits: int) -> Iterator[int]:
    """The numbers of the commits in a set, from the highest down."""
    while bits:
        yield (number := bits.bit_length() - 1)
        bits ^= 1 << number


def read_graph(git: Git, head: str, shallow: frozenset[str]) -> Graph:
    # NUL is the one byte that git never prints from a message.
    layout = "--format=%x00%H %cs %P%x00%s%x00"
    output = git.run("rev-list", "--topo-order", "--reverse", "--encoding=UTF-8", layout, head, "--")
    fields = output.decode(errors="replace").split("\0")
    numbers: dict[str, int] = {}
    commits: list[Commit] = []
    parents = []
    for header, subject in zip(fields[1::3], fields[2::3], strict=True):
        sha, day, parent_shas = header.split(" ", 2)
        numbers[sha] = len(commits)
        commits.append(Commit(sha, _day(day), _CONTROLS.sub(" ", subject)))
        parents.append([numbers[parent] for parent in parent_shas.split()])
    with git.reader() as read_object:
        # A clone that is just deep enough lists the first commit as shallow, though it has no parent.
        cuts = [sha for sha in shallow if sha in numbers and _HAS_PARENT.match(read_object(sha))]
    return Graph(commits, parents, [numbers[sha] for sha in cuts])


def _day(text: str) -> date:
    try:
        return date.fromisoformat(text)
    except ValueError:
        return date(1970, 1, 1)  # As git shows a date that it can't read.
