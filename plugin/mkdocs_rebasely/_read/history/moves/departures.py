"""Finds the code that left a note's `describes`, for other files or along with its own file."""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cache as memoize
from heapq import nlargest

from ...._model.files import FileSet
from ...._model.moves import Departure, Moves
from ...._model.notes import Note
from ...._model.patterns import Pattern, covers, is_spellable
from ...._repo.cache import BuildCache
from ...._repo.git import Git
from ...._repo.text import MARKDOWN_SUFFIXES
from ...._repo.tree import WorkTree
from ...code.languages import is_code, is_test
from ..log import Log, Touch, Version
from .parts import Kind, PartFinder, Parts, kind_of

MAX_READ_CHANGES = 200
"""How many changes that shrank a described file are read: the newest, and first those near a new file."""


class DepartureFinder:
    """Finds the code that moved out of the files that notes describe.

    `place_of` tells where a file is now, by its former path from the root.
    """

    def __init__(
        self,
        tree: WorkTree,
        log: Log,
        text_of: Callable[[Version], str | None],
        place_of: Callable[[str], str],
        cache: BuildCache,
    ) -> None:
        self._files, self._log, self._cache = tree.files, log, cache
        self._text_of, self._place_of = text_of, place_of
        self._finder = PartFinder(Git(tree.top), log, text_of, cache)
        # One commit may change and add thousands of files.
        self._has_unlisted = memoize(self._find_unlisted)

    def find(self, notes: Sequence[Note], moves: Moves) -> dict[str, tuple[Departure, ...]]:
        """The departures from each note, by its path.

        A departure is reported until `describes` matches each new file, or excludes it.
        """
        suspects = [
            (note, pattern, touch)
            for note, pattern, touch in self._suspects(notes)
            if self._may_leave(note, touch)
        ]
        shrunk = {touch for _, _, touch in suspects if touch.status != "R"}
        read = nlargest(
            MAX_READ_CHANGES, shrunk, lambda touch: (bool(self._finder.added_near(touch.commit)), touch)
        )
        targets = self._finder.targets(set(read))
        grouped: dict[tuple[Note, Pattern, int], dict[str, Parts]] = defaultdict(dict)
        for note, pattern, touch in suspects:
            if parts := self._finder.parts(touch, targets.get(touch, ())):
                grouped[note, pattern, touch.commit][self._files.from_root(touch.before[0].path)] = parts
        departures = defaultdict(list)
        for (note, pattern, commit), by_source in grouped.items():
            if departure := self._departure(note, pattern, commit, by_source, moves):
                departures[note.path].append(departure)
        return {path: tuple(of_note) for path, of_note in departures.items()}

    def _suspects(self, notes: Sequence[Note]) -> Iterator[tuple[Note, Pattern, Touch]]:
        """Each change that moved or shrank a described file, and that is newer than its note."""
        patterns = {
            pattern.glob: pattern for note in notes for pattern in note.describes if not pattern.symbol
        }
        # A save under `serve` seldom changes the patterns, and never the log.
        key = (DepartureFinder, self._log, self._files.prefix, frozenset(patterns))
        by_source = self._cache.get(key, lambda: self._losses_by_source(patterns.values()))
        if not by_source:
            return
        sources = FileSet(by_source, self._files.prefix)
        for note in notes:
            edits = self._edits(note)
            if not (edits and (paths := sources.select(note.describes))):
                continue
            older = self._log.graph.ancestry([edits[0].commit])
            for path in paths:
                touches = [
                    touch for touch in by_source[sources.from_top(path)] if not older >> touch.commit & 1
                ]
                if touches and (pattern := _whole_file_pattern(note, path)):
                    yield from ((note, pattern, touch) for touch in touches)

    def _losses_by_source(self, patterns: Iterable[Pattern]) -> dict[str, list[Touch]]:
        by_source = defaultdict(list)
        for touch in sorted(self._finder.losses(set(self._possible_moves(patterns)))):
            by_source[touch.before[0].path].append(touch)
        return dict(by_source)

    def _possible_moves(self, patterns: Iterable[Pattern]) -> Iterator[Touch]:
        """The renames of described files, and the edits and deletions that may have moved their code.

        That needs another file that changed in the same commit, or was added in one nearby.
        """
        files, by_commit = self._log.files.seen_from(self._files.prefix), self._log.by_commit
        for path in {path for pattern in patterns for path in files.matching(pattern)}:
            for touch in self._log.by_path.get(files.from_top(path), ()):
                has_company = len(by_commit[touch.commit]) > 1 or self._finder.added_near(touch.commit)
                if touch.status == "R" or (touch.status in ("M", "D") and has_company):
                    yield touch

    def _edits(self, note: Note) -> list[Touch]:
        return self._log.by_path.get(self._files.from_top(note.path), [])

    def _may_leave(self, note: Note, touch: Touch) -> bool:
        """Whether a change may have moved code to a file of which the note says nothing."""
        if touch.status == "R":
            return self._is_unlisted(note, touch.after.path)
        return self._has_unlisted(note, touch.commit, kind_of(touch.after.path))

    def _find_unlisted(self, note: Note, commit: int, kind: Kind) -> bool:
        return any(self._is_unlisted(note, touch.after.path) for touch in self._finder.arrivals(commit, kind))

    def _is_unlisted(self, note: Note, path: str) -> bool:
        inside = self._files.from_root(path)
        return not any(pattern.matches(inside) for pattern in note.describes)

    def _departure(
        self, note: Note, pattern: Pattern, commit: int, by_source: dict[str, Parts], moves: Moves
    ) -> Departure | None:
        """What is left of a departure once the files are set aside that the note names, or will by --fix."""
        listed = moves.with_new_places(note)
        sources, targets, is_certain = [], set[str](), True
        for source, parts in by_source.items():
            places = {touch: self._present_path(touch.after.path) for touch in parts}
            unlisted = {
                touch: path
                for touch, path in places.items()
                if path and not any(known.matches(path) for known in listed)
            }
            if unlisted:
                sources.append(source)
                targets.update(unlisted.values())
                # An existing file holds other code too, and a file of another commit may be a mere copy.
                is_split = all(touch.status != "M" and touch.commit == commit for touch in unlisted)
                is_certain = is_certain and is_split and not _overlap(list(parts.values()))
        if not (targets and self._had_pattern(note, pattern, commit)):
            return None
        is_certain = is_certain and all(is_spellable(path) and not path.startswith("../") for path in targets)
        return Departure(
            pattern, self._log.graph.commits[commit], tuple(sources), tuple(sorted(targets)), is_certain
        )

    def _present_path(self, path: str) -> str:
        inside = self._files.from_root(path)
        return inside if inside in self._files else self._place_of(inside)

    def _had_pattern(self, note: Note, pattern: Pattern, commit: int) -> bool:
        """Whether a note had the pattern before a commit. A newer one was written for the code as it is."""
        earlier = [edit for edit in self._edits(note) if not self._log.graph.reaches(edit.commit, commit)]
        text = self._text_of(earlier[-1].after) if earlier else None
        return bool(text and re.search(rf"(?<![\w/.-]){re.escape(pattern.text)}(?![\w/*#.-])", text))


def _whole_file_pattern(note: Note, path: str) -> Pattern | None:
    """The pattern by which a note describes all of a file. Of a folder, only the code is followed."""
    is_wanted = is_code(path) and not is_test(path)
    if not covers(note.describes, path):
        return None
    for pattern in note.describes:
        is_named = pattern.glob == path and not path.lower().endswith(MARKDOWN_SUFFIXES)
        if not (pattern.symbol or pattern.is_exclusion) and (is_named or is_wanted) and pattern.matches(path):
            return pattern
    return None


def _overlap(parts: list[Counter[str]]) -> bool:
    """Whether most of what one file took is in another as well."""
    return any(
        2 * (part & other).total() > max(part.total(), other.total())
        for index, part in enumerate(parts)
        for other in parts[:index]
    )
