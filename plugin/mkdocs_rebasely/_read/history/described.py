"""The code that one note describes, at any point in history."""

from collections.abc import Callable, Iterator
from functools import cache

from ..._model.files import FileSet
from ..._model.patterns import Pattern, covers, symbols_named
from ..code.languages.symbols import only_lines, symbol_lines
from .graph import newest_first
from .log import Log, Touch, Version

TextOf = Callable[[Version], str | None]
"""Gives the text of a version, or None if it has none that can be read."""


class DescribedCode:
    """The files and symbols that one note describes. Paths are from the top of the repository."""

    def __init__(self, log: Log, prefix: str, patterns: tuple[Pattern, ...], text_of: TextOf) -> None:
        self.log, self.text_of = log, text_of
        self._patterns, self._root = patterns, FileSet((), prefix)
        self.covers = cache(self._covers)
        self.text = cache(self._text)

    def symbols(self, *paths: str) -> tuple[str, ...]:
        """The described symbols of a file, by any of its paths. There are none if all of it is described."""
        return symbols_named(self._patterns, *map(self._root.from_root, paths))

    def touches(self, commits: int) -> Iterator[Touch]:
        """What some commits did to the described files, the oldest first."""
        for number in reversed(list(newest_first(commits))):
            yield from (touch for touch in self.log.by_commit.get(number, ()) if self.paths_of(touch))

    def paths_of(self, touch: Touch) -> list[str]:
        """The described files that a touch changed. A move changes two."""
        paths = [touch.before[0].path, touch.after.path] if touch.status == "R" else [touch.after.path]
        return list(filter(self.covers, paths))

    def is_changed_by(self, touch: Touch) -> bool:
        """Whether a change to a described file may have been one to its described part."""
        if not self.symbols(touch.before[0].path, touch.after.path):
            return True
        before = self.text(touch.before[0])
        return before is None or before != self.text(touch.after)

    def _covers(self, path: str) -> bool:
        inside = self._root.from_root(path)
        # All that this history knows of a submodule's files is that it moved to another commit.
        is_in_submodule = path in self.log.submodules and any(
            pattern.prefix.startswith(f"{inside}/") for pattern in self._patterns
        )
        return is_in_submodule or covers(self._patterns, inside)

    def _text(self, version: Version) -> str | None:
        """The described part of a version."""
        if (text := self.text_of(version)) is None or not (symbols := self.symbols(version.path)):
            return text
        return "\n".join(only_lines(version.path, text, symbol_lines(version.path, text, symbols)))
