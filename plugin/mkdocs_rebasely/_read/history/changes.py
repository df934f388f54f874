"""Which commits changed the files that a list of patterns covers."""

from collections.abc import Iterable, Sequence
from functools import reduce
from operator import or_
from typing import NamedTuple

from ..._model.files import FileSet
from ..._model.history import Change
from ..._model.patterns import Pattern
from .graph import as_bits
from .log import Log

_BLOCK_SIZE = 64


class Commits(NamedTuple):
    certain: int
    doubtful: int
    """Merges that are not examined."""


class Changes:
    """Each answer is worked out once, since many notes share patterns and commits."""

    def __init__(self, log: Log, prefix: str) -> None:
        self.log = log
        self._files = FileSet(log.by_path.keys() | log.blobs.keys(), prefix)
        paths, size = self._files.paths, _BLOCK_SIZE
        self._blocks = [frozenset(paths[start : start + size]) for start in range(0, len(paths), size)]
        """Neighbouring paths, which lists that differ only by a few exclusions take in alike."""
        self._submodules = [self._files.from_root(path) for path in log.submodules]
        self._matches: dict[str, frozenset[str]] = {}
        self._of_paths: dict[frozenset[str], Commits] = {}
        self._of_patterns: dict[tuple[str, ...], Commits] = {}
        self._paths_of_commit: dict[int, frozenset[str]] = {}
        self._changes: dict[tuple[int, tuple[str, ...]], Change] = {}

    def examine(self, merges: Iterable[int]) -> None:
        if self.log.examine(merges):
            for answers in (self._of_paths, self._of_patterns, self._paths_of_commit, self._changes):
                answers.clear()

    def commits(self, patterns: Sequence[Pattern]) -> Commits:
        key = tuple(each.text for each in patterns)
        if key not in self._of_patterns:
            if len(patterns) > 1 and not any(each.is_exclusion for each in patterns):
                parts = [self.commits([each]) for each in patterns]
            else:
                selected = self._select(patterns)
                parts = [self._commits_of(paths) for block in self._blocks if (paths := block & selected)]
            self._of_patterns[key] = _union(parts)
        return self._of_patterns[key]

    def change(self, number: int, patterns: Sequence[Pattern]) -> Change:
        key = number, tuple(each.text for each in patterns)
        if key not in self._changes:
            paths = self._select(patterns, among=self._paths_of(number))
            self._changes[key] = Change(self.log.graph.commits[number], tuple(sorted(map(_printable, paths))))
        return self._changes[key]

    def _select(self, patterns: Sequence[Pattern], among: frozenset[str] | None = None) -> set[str]:
        selected: set[str] = set()
        for pattern in patterns:
            matches = self._matching(pattern) if among is None else self._matching(pattern) & among
            selected = selected - matches if pattern.is_exclusion else selected | matches
        return selected

    def _matching(self, pattern: Pattern) -> frozenset[str]:
        if pattern.glob not in self._matches:
            # All that this history knows of a submodule's files is that it moved to another commit.
            entered = [path for path in self._submodules if pattern.prefix.startswith(f"{path}/")]
            self._matches[pattern.glob] = frozenset([*self._files.matching(pattern), *entered])
        return self._matches[pattern.glob]

    def _commits_of(self, paths: frozenset[str]) -> Commits:
        if paths in self._of_paths:
            return self._of_paths[paths]
        if len(paths) > 1:
            commits = _union([self._commits_of(frozenset([path])) for path in paths])
        else:
            touches = self.log.by_path.get(self._files.from_top(*paths), ())
            verdicts = [(each.commit, self.log.is_own_work(each)) for each in touches]
            commits = Commits(
                as_bits(number for number, is_own_work in verdicts if is_own_work),
                as_bits(number for number, is_own_work in verdicts if is_own_work is None),
            )
        return self._of_paths.setdefault(paths, commits)

    def _paths_of(self, number: int) -> frozenset[str]:
        if number not in self._paths_of_commit:
            touches = list(filter(self.log.is_own_work, self.log.by_commit[number]))
            paths = [each.after.path for each in touches]
            paths += [each.before[0].path for each in touches if each.status == "R"]
            self._paths_of_commit[number] = frozenset(map(self._files.from_root, paths))
        return self._paths_of_commit[number]


def _union(parts: Sequence[Commits]) -> Commits:
    return Commits(
        reduce(or_, (each.certain for each in parts), 0), reduce(or_, (each.doubtful for each in parts), 0)
    )


def _printable(path: str) -> str:
    """History can hold names that are not UTF-8, which could be neither printed nor written to a page."""
    return path if path.isascii() else path.encode(errors="surrogateescape").decode(errors="replace")
