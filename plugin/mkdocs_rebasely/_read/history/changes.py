"""Which commits changed the files that a list of patterns covers."""

from collections.abc import Iterable
from functools import cache, lru_cache
from itertools import groupby
from typing import NamedTuple

from ..._model.history import Change
from ..._model.patterns import Pattern
from .graph import as_bits
from .log import Log, Touch

# A set takes a bit for every commit, so keeping one for each file or pattern would be quadratic.
_MAX_KEPT_SETS = 512
_GROUPS = 128


class Commits(NamedTuple):
    """The commits that changed some files, as sets of bits."""

    certain: int
    doubtful: int
    """Merges that either changed the files or only brought changes in; `Log.examine` tells which."""


class CommitFinder:
    """Finds commits by patterns that start at one root. Make a new one once more merges are examined."""

    def __init__(self, log: Log, prefix: str) -> None:
        self._log, self._files = log, log.files.seen_from(prefix)
        self._submodules = [self._files.from_root(path) for path in log.submodules]
        size = len(self._files.paths) // _GROUPS + 1
        self._group = {path: place // size for place, path in enumerate(self._files.paths)}
        # Many notes share patterns and commits.
        self.change = cache(self._change)
        self._matches = cache(self._matching)
        self._paths_of = cache(self._changed_paths)
        self._of_patterns = lru_cache(_MAX_KEPT_SETS)(self._find_by_patterns)
        self._of_paths = lru_cache(_MAX_KEPT_SETS)(self._find_by_paths)

    def commits(self, patterns: tuple[Pattern, ...]) -> Commits:
        if any(pattern.is_exclusion for pattern in patterns):
            return self._of_patterns(patterns)
        return _union(self._of_patterns((Pattern(pattern.text),)) for pattern in patterns)

    def _change(self, number: int, patterns: tuple[Pattern, ...], seen: frozenset[Touch]) -> Change:
        paths = self._paths_of(number, seen.intersection(self._log.by_commit[number]) if seen else seen)
        return Change(self._log.graph.commits[number], tuple(self._select(patterns, paths)))

    def _find_by_patterns(self, patterns: tuple[Pattern, ...]) -> Commits:
        # Lists that differ by a few exclusions have most groups of neighbouring files in common.
        groups = groupby(self._select(patterns), self._group.get)
        return _union(self._of_paths(tuple(paths)) for _, paths in groups)

    def _find_by_paths(self, paths: tuple[str, ...]) -> Commits:
        touches = (touch for path in paths for touch in self._log.by_path.get(self._files.from_top(path), ()))
        verdicts = [(touch.commit, self._log.is_own_work(touch)) for touch in touches]
        return Commits(
            as_bits(number for number, is_own_work in verdicts if is_own_work),
            as_bits(number for number, is_own_work in verdicts if is_own_work is None),
        )

    def _select(self, patterns: tuple[Pattern, ...], among: frozenset[str] | None = None) -> list[str]:
        selected: set[str] = set()
        for pattern in patterns:
            matches = self._matches(pattern.glob) if among is None else self._matches(pattern.glob) & among
            selected = selected - matches if pattern.is_exclusion else selected | matches
        return sorted(selected)

    def _matching(self, glob: str) -> frozenset[str]:
        pattern = Pattern(f"/{glob}")
        # All that this history knows of a submodule's files is that it moved to another commit.
        entered = [path for path in self._submodules if pattern.prefix.startswith(f"{path}/")]
        return frozenset([*self._files.matching(pattern), *entered])

    def _changed_paths(self, number: int, seen: frozenset[Touch]) -> frozenset[str]:
        touches = [
            touch
            for touch in self._log.by_commit[number]
            if self._log.is_own_work(touch) and touch not in seen
        ]
        paths = [touch.after.path for touch in touches]
        paths += [touch.before[0].path for touch in touches if touch.status == "R"]
        return frozenset(map(self._files.from_root, paths))


def _union(parts: Iterable[Commits]) -> Commits:
    certain = doubtful = 0
    for part in parts:
        certain, doubtful = certain | part.certain, doubtful | part.doubtful
    return Commits(certain, doubtful)
