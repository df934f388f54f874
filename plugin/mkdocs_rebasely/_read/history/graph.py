"""The commits and their ancestry.

Commits are numbered so that parents come first, and a set of commits is an int with a bit for each.
"""

import re
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from datetime import date
from itertools import accumulate
from operator import or_

from ..._model.history import Commit
from ..git import Git

_CONTROLS = re.compile(r"[\x00-\x1f\x7f-\x9f]")


class Graph:
    def __init__(self, commits: Sequence[Commit], parents: Sequence[Sequence[int]], cuts: list[int]) -> None:
        self.commits = commits
        self.head = len(commits) - 1
        self.cuts = as_bits(cuts)
        """The commits whose parents a shallow clone lacks. What they changed is not known."""
        self._lines = _lines(parents)
        by_day = defaultdict(list)
        for number, commit in enumerate(commits):
            by_day[commit.day].append(number)
        self._days = sorted(by_day)
        latest_first = (as_bits(by_day[day]) for day in reversed(self._days))
        self._since = list(accumulate(latest_first, or_, initial=0))[::-1]
        self.after_cuts = self.since(None)
        """The commits that descend from every cut, and so can be no ancestor of a missing commit."""
        if cuts:
            after = (each for each in range(len(commits)) if not self.cuts & ~self.ancestry([each]))
            self.after_cuts = as_bits(after) & ~self.cuts

    def ancestry(self, numbers: Iterable[int]) -> int:
        """The commits and all their ancestors."""
        bits = 0
        for number in numbers:
            floor, rest = self._lines[number]
            bits |= ((rest + 1) << floor) - 1
        return bits

    def reaches(self, number: int, ancestor: int) -> bool:
        floor, rest = self._lines[number]
        return ancestor < floor or bool(rest >> (ancestor - floor) & 1)

    def since(self, day: date | None) -> int:
        """The commits of that day and later, wherever they stand: clocks can be wrong."""
        return self._since[bisect_left(self._days, day or date.min)]


def as_bits(numbers: Iterable[int]) -> int:
    listed = list(numbers)
    bits = bytearray(max(listed, default=0) // 8 + 1)
    for number in listed:
        bits[number >> 3] |= 1 << (number & 7)
    return int.from_bytes(bits, "little")


def newest_first(bits: int) -> Iterator[int]:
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
        parents.append([numbers[each] for each in parent_shas.split()])
    cuts = _with_parents(git, sorted(shallow & numbers.keys()))
    return Graph(commits, parents, [numbers[sha] for sha in cuts])


def _day(text: str) -> date:
    try:
        return date.fromisoformat(text)
    except ValueError:
        return date(1970, 1, 1)  # As git shows a date that it can't read.


def _with_parents(git: Git, shas: list[str]) -> Iterator[str]:
    """A clone that is just deep enough lists the first commit as shallow, though nothing is missing."""
    output = git.run("cat-file", "--batch", stdin="\n".join([*shas, ""]).encode()) if shas else b""
    position = 0
    for sha in shas:
        start = output.index(b"\n", position) + 1
        position = start + int(output[position:start].split()[2]) + 1
        if output.startswith(b"parent ", output.index(b"\n", start) + 1):
            yield sha


def _lines(parents: Sequence[Sequence[int]]) -> list[tuple[int, int]]:
    """Each commit's ancestry as "all below this number" and the bits from there on, which stays small."""
    lines: list[tuple[int, int]] = []
    for number, numbers in enumerate(parents):
        floor = max((lines[each][0] for each in numbers), default=0)
        rest = 1 << (number - floor)
        for each in numbers:
            rest |= lines[each][1] >> (floor - lines[each][0])
        unbroken = (rest ^ (rest + 1)).bit_length() - 1
        lines.append((floor + unbroken, rest >> unbroken))
    return lines
