"""The files of a repository, seen from the root of a base."""

import os
import posixpath
from bisect import bisect_left
from collections.abc import Iterable, Sequence
from functools import cached_property
from pathlib import Path

from .findings import Finding, Severity
from .patterns import Pattern


def relative_path(path: Path, start: Path) -> str:
    """A path relative to `start`, with slashes on any system, and `../` if it lies outside.

    No relative path leads to another drive of Windows, so a path there stays absolute.
    """
    try:
        return Path(os.path.relpath(path, start)).as_posix()
    except ValueError:
        return path.as_posix()


def is_outside(path: str) -> bool:
    """Whether a result of `relative_path` lies outside its start."""
    return path.partition("/")[0] == ".." or os.path.isabs(path)  # noqa: PTH117 (a Path costs more)


def unreadable_image(path: str, error: OSError) -> Finding:
    """It is a warning, as a missing image is."""
    message = f"the image can't be opened: {error.strerror}"
    hint = "Check that it is still there, and that its permissions let you read it."
    return Finding("unreadable", path, 1, posixpath.basename(path), message, hint, level=Severity.WARNING)


class FileSet:
    """Paths given and returned are relative to the root; `../` reaches the rest of the repository."""

    def __init__(self, repository_paths: Iterable[str], prefix: str = "") -> None:
        self.repository_paths = frozenset(repository_paths)
        self.prefix = prefix
        """The root as seen from the top of the repository: empty, or ending in a slash."""
        self._matches: dict[str, list[str]] = {}

    def seen_from(self, prefix: str) -> "FileSet":
        """The same files from another root. They are sorted once for all the roots."""
        files = FileSet(self.repository_paths, prefix)
        files._sorted = self._sorted
        return files

    @cached_property
    def _sorted(self) -> list[str]:
        return sorted(self.repository_paths)

    @cached_property
    def paths(self) -> list[str]:
        """The files at or below the root, sorted."""
        return self._starting_with("")

    def from_top(self, path: str) -> str:
        return posixpath.normpath(self.prefix + path)

    def from_root(self, repository_path: str) -> str:
        if repository_path.startswith(self.prefix):
            return repository_path.removeprefix(self.prefix)
        return posixpath.relpath(f"/{repository_path}", f"/{self.prefix}")

    def __contains__(self, path: str) -> bool:
        return self.from_top(path) in self.repository_paths

    def is_folder(self, path: str) -> bool:
        start = f"{self.from_top(path)}/"
        first = bisect_left(self._sorted, start)
        return start == "./" or (first < len(self._sorted) and self._sorted[first].startswith(start))

    def below(self, folder: str) -> list[str]:
        """The files in a folder at any depth, sorted. `.` is the root."""
        if folder.split("/")[0] == "..":
            start = f"{self.from_top(folder)}/".removeprefix("./")
            return sorted(map(self.from_root, self.seen_from("")._starting_with(start)))
        return self._starting_with("" if folder in ("", ".") else f"{folder}/")

    def matching(self, pattern: Pattern) -> list[str]:
        """The files that fit one pattern, whether or not it is an exclusion."""
        if pattern.glob not in self._matches:
            if pattern.prefix.startswith("../"):
                paths = self.below(pattern.prefix.rpartition("/")[0])
            else:
                paths = self._starting_with(pattern.prefix)
            self._matches[pattern.glob] = list(filter(pattern.matches, paths))
        return self._matches[pattern.glob]

    def select(self, patterns: Sequence[Pattern]) -> list[str]:
        """The files that a list of patterns covers, sorted."""
        selected: set[str] = set()
        for pattern in patterns:
            apply = selected.difference_update if pattern.is_exclusion else selected.update
            apply(self.matching(pattern))
        return sorted(selected)

    def unmatched_hint(self, pattern: Pattern) -> str:
        """What to do about a pattern that matches nothing."""
        for guess in (f"{pattern.glob}/**", f"**/{pattern.glob}"):
            if len(guess) < 200 and self.matching(Pattern(guess)):
                return f"Did you mean `{guess}`? Patterns start at the root, and `*` stays within a folder."
        return "Correct it if the code has moved, or remove it. Files that git ignores don't count."

    def _starting_with(self, start: str) -> list[str]:
        first, end = (
            bisect_left(self._sorted, self.prefix + start + ending) for ending in ("", "\U0010ffff")
        )
        return [path.removeprefix(self.prefix) for path in self._sorted[first:end]]
