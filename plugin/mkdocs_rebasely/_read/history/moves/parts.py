"""Tells which other files took the lines that a change removed from one.

Most changes are ruled out by the sizes of their files; few are read.
"""

import math
import posixpath
import re
from collections import Counter
from collections.abc import Callable, Sequence
from functools import cache as memoize
from functools import partial
from heapq import nsmallest

from ...._repo.cache import BuildCache
from ...._repo.git import Git
from ...code.files.paths import extension
from ...code.languages import is_test, language_of
from ..log import Log, Touch, Version

MAX_TARGETS = 100
"""How many of the files that may have taken the code are read, from the nearest on."""
NEARBY_COMMITS = 3
"""A new file may be added this many commits before or after the one that takes its code from the old file."""
# A file is split when this share of it leaves, or else this many lines, which have at least so many bytes.
MIN_SHARE, MIN_LINES, MIN_BYTES = 0.1, 30, 500
MIN_MERGED_SHARE = 0.5
"""The share for code that joins an existing file, since a few lines do that in any tidying."""

# Imports, and lines such as `} else {`, are alike in unrelated files.
_COMMON_LINE = re.compile(r"(?:import|from|use|using|package)\b.*|.*\brequire\(.*|\W*\w{0,8}\W*")
_MODIFIER = re.compile(r"^(?:export|pub(?:\(\w+\))?) ")

Kind = tuple[object, bool]
"""A file's language or suffix, and whether it is a test. Code moves only between files of one kind."""
Parts = dict[Touch, Counter[str]]
"""The lines that each change to another file took from an old one."""


class PartFinder:
    def __init__(
        self, git: Git, log: Log, text_of: Callable[[Version], str | None], cache: BuildCache
    ) -> None:
        self._git, self._log, self._text_of, self._cache = git, log, text_of, cache
        # One commit may change and add thousands of files.
        self._added, self.arrivals = memoize(self._find_added), memoize(self._find_arrivals)

    def added_near(self, commit: int) -> list[Touch]:
        nearby = range(commit - NEARBY_COMMITS, commit + NEARBY_COMMITS + 1)
        return [touch for number in nearby for touch in self._added(number)]

    def _find_added(self, commit: int) -> list[Touch]:
        return [touch for touch in self._log.by_commit.get(commit, ()) if touch.status == "A"]

    def _find_arrivals(self, commit: int, kind: Kind) -> list[Touch]:
        """The files that a commit changed, and those that it or one near it added."""
        changed = (touch for touch in self._log.by_commit[commit] if touch.status == "M")
        return [touch for touch in (*self.added_near(commit), *changed) if kind_of(touch.after.path) == kind]

    def losses(self, touches: set[Touch]) -> set[Touch]:
        """The changes that moved a file, and those that made one much smaller."""
        losses = {touch for touch in touches if touch.status == "R"}
        sizes = self._sizes(touches - losses)
        for touch in touches - losses:
            # Git has no size for a deleted file, nor for one that is not committed.
            before, after = (sizes.get(version.blob, 0) for version in (touch.before[0], touch.after))
            if before and before - after >= min(MIN_SHARE / 2 * before, MIN_BYTES):
                losses.add(touch)
        return losses

    def targets(self, losses: set[Touch]) -> dict[Touch, tuple[Touch, ...]]:
        """For each loss, the changes that added a file or made one larger, the nearest first."""
        arrivals = {loss: self.arrivals(loss.commit, kind_of(loss.after.path)) for loss in losses}
        sizes = self._sizes({touch for touches in arrivals.values() for touch in touches})

        def has_grown(touch: Touch) -> bool:
            return sizes.get(touch.after.blob, math.inf) > sizes.get(touch.before[0].blob, 0)

        def distance(loss: Touch, touch: Touch) -> tuple[bool, int, int]:
            shared = posixpath.commonpath([loss.after.path, touch.after.path])
            return touch.status != "A", abs(touch.commit - loss.commit), -len(shared)

        return {
            loss: tuple(nsmallest(MAX_TARGETS, filter(has_grown, touches), partial(distance, loss)))
            for loss, touches in arrivals.items()
        }

    def _sizes(self, touches: set[Touch]) -> dict[str, int]:
        versions = {version for touch in touches for version in (*touch.before, touch.after)}
        blobs = "".join(f"{version.blob}\n" for version in versions if version.exists)
        if not blobs:
            return {}
        layout = "--batch-check=%(objectname) %(objectsize)"
        listing = self._git.run("cat-file", layout, stdin=blobs.encode()).decode()
        return {blob: int(size) for blob, size in re.findall(r"(\w+) (\d+)\n", listing)}

    def parts(self, touch: Touch, targets: tuple[Touch, ...]) -> Parts:
        if touch.status == "R":
            return {touch: Counter()}
        key = Parts, touch, targets
        return self._cache.get(key, partial(self._read_parts, touch, targets)) if targets else {}

    def _read_parts(self, touch: Touch, targets: Sequence[Touch]) -> Parts:
        """The changes that mostly add lines which another removed, if those are many."""
        before = self._lines(touch.before[0])
        lost, parts = before - self._lines(touch.after), Parts()
        for target in targets:
            # Most files have none of the lines, and then their older versions need not be read.
            if target.after.path == touch.after.path or not lost & self._lines(target.after):
                continue
            gained = self._lines(target.after) - self._lines(target.before[0])
            taken = lost & gained
            least = 1 if target.status == "A" else min(MIN_MERGED_SHARE * before.total(), MIN_LINES)
            if taken.total() >= max(least, gained.total() / 2):
                parts[target] = taken
        count = sum(taken.total() for taken in parts.values())
        return parts if count >= min(MIN_SHARE * before.total(), MIN_LINES) else {}

    def _lines(self, version: Version) -> Counter[str]:
        def read() -> Counter[str]:
            lines = (_MODIFIER.sub("", line.strip()) for line in (self._text_of(version) or "").split("\n"))
            return Counter(line for line in lines if not _COMMON_LINE.fullmatch(line))

        return self._cache.get((PartFinder, version.blob), read)


def kind_of(path: str) -> Kind:
    return language_of(path) or extension(path), is_test(path)
