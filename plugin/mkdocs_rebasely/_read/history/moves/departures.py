"""Finds the code that left a note's `describes`: a file was split, or moved out of a described folder.

Most commits are ruled out by the log, and most of the rest by the sizes of their files; few are read.
"""

import posixpath
import re
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Sequence
from functools import cache as memoize
from functools import partial

from ...._model.files import FileSet
from ...._model.moves import Departure, Moves
from ...._model.notes import Note
from ...._model.patterns import Pattern, covers, is_spellable
from ...._repo.cache import BuildCache
from ...._repo.git import Git
from ...._repo.text import MARKDOWN_SUFFIXES
from ...._repo.tree import WorkTree
from ...code.files.paths import extension
from ...code.languages import is_code, is_test, language_of
from ..log import Log, Touch, Version

MAX_READ_CHANGES = 200
"""How many changes that shrank a described file are read, from the newest on."""
MAX_NEW_FILES = 100
"""How many of the files that one commit added are read, from the nearest on."""
# A file is split when this share of it leaves, or else this many lines, which have at least so many bytes.
MIN_SHARE, MIN_LINES, MIN_BYTES = 0.1, 30, 500

# Imports, and lines such as `} else {`, are alike in unrelated files.
_COMMON_LINE = re.compile(r"(?:import|from|use|using|package)\b.*|.*\brequire\(.*|\W*\w{0,8}\W*")
_MODIFIER = re.compile(r"^(?:export|pub(?:\(\w+\))?) ")

_Kind = tuple[object, bool]
"""A file's language or suffix, and whether it is a test. Code moves only between files of one kind."""
_Parts = dict[str, Counter[str]]
"""The lines that each new file took from an old one."""


class DepartureFinder:
    """`place_of` tells where a file is now, by its former path from the root."""

    def __init__(
        self,
        tree: WorkTree,
        log: Log,
        text_of: Callable[[Version], str | None],
        place_of: Callable[[str], str],
        cache: BuildCache,
    ) -> None:
        self._tree, self._files, self._log = tree, tree.files, log
        self._text_of, self._place_of, self._cache = text_of, place_of, cache
        # One commit may change and add thousands of files.
        self._new_files, self._adds_unlisted = memoize(self._find_new_files), memoize(self._find_unlisted)

    def find(self, notes: Sequence[Note], moves: Moves) -> dict[str, tuple[Departure, ...]]:
        """By a note's path. A departure stays until `describes` takes in each new file, or excludes it."""
        suspects = [
            (note, pattern, touch)
            for note, pattern, touch in self._suspects(notes)
            if self._may_leave(note, touch)
        ]
        losses = self._losses({touch for _, _, touch in suspects})
        grouped: dict[tuple[Note, Pattern, int], dict[str, _Parts]] = defaultdict(dict)
        for note, pattern, touch in suspects:
            if touch in losses and (parts := self._cache.get((_Parts, touch), partial(self._parts, touch))):
                grouped[note, pattern, touch.commit][self._files.from_root(touch.before[0].path)] = parts
        departures = defaultdict(list)
        for (note, pattern, commit), by_source in grouped.items():
            if departure := self._departure(note, pattern, commit, by_source, moves):
                departures[note.path].append(departure)
        return {path: tuple(of_note) for path, of_note in departures.items()}

    def _suspects(self, notes: Sequence[Note]) -> Iterator[tuple[Note, Pattern, Touch]]:
        """Each change to a described file that is newer than its note, in a commit that added a file."""
        by_source = defaultdict(list)
        for touches in self._log.by_commit.values() if notes else ():
            if any(touch.status in ("A", "R") for touch in touches):
                for touch in touches:
                    if touch.status in ("M", "D", "R"):
                        by_source[touch.before[0].path].append(touch)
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

    def _edits(self, note: Note) -> list[Touch]:
        return self._log.by_path.get(self._files.from_top(note.path), [])

    def _may_leave(self, note: Note, touch: Touch) -> bool:
        """Whether a change may have moved code to a file of which the note says nothing."""
        if touch.status == "R":
            return self._is_unlisted(note, touch.after.path)
        return self._adds_unlisted(note, touch.commit, _kind(touch.after.path))

    def _find_unlisted(self, note: Note, commit: int, kind: _Kind) -> bool:
        return any(self._is_unlisted(note, version.path) for version in self._new_files(commit, kind))

    def _find_new_files(self, commit: int, kind: _Kind) -> list[Version]:
        added = (touch.after for touch in self._log.by_commit[commit] if touch.status == "A")
        return [version for version in added if _kind(version.path) == kind]

    def _is_unlisted(self, note: Note, path: str) -> bool:
        inside = self._files.from_root(path)
        return not any(pattern.matches(inside) for pattern in note.describes)

    def _losses(self, touches: set[Touch]) -> set[Touch]:
        """The changes that moved a file, and the newest of those that made one much smaller."""
        moved = {touch for touch in touches if touch.status == "R"}
        sizes = self._sizes(
            {version for touch in touches - moved for version in (*touch.before, touch.after)}
        )
        shrunk = []
        for touch in touches - moved:
            # Git has no size for a deleted file, nor for one that is not committed.
            before, after = (sizes.get(version.blob, 0) for version in (touch.before[0], touch.after))
            if before and before - after >= min(MIN_SHARE / 2 * before, MIN_BYTES):
                shrunk.append(touch)
        return moved | set(sorted(shrunk, reverse=True)[:MAX_READ_CHANGES])

    def _sizes(self, versions: set[Version]) -> dict[str, int]:
        blobs = "".join(f"{version.blob}\n" for version in versions if version.exists)
        if not blobs:
            return {}
        layout = "--batch-check=%(objectname) %(objectsize)"
        listing = Git(self._tree.top).run("cat-file", layout, stdin=blobs.encode()).decode()
        return {blob: int(size) for blob, size in re.findall(r"(\w+) (\d+)\n", listing)}

    def _parts(self, touch: Touch) -> _Parts:
        """The new files that are mostly made of lines which a change removed, if those are many."""
        if touch.status == "R":
            return {touch.after.path: Counter()}
        before = self._lines(touch.before[0])
        lost, parts = before - self._lines(touch.after), {}
        added = sorted(
            self._new_files(touch.commit, _kind(touch.after.path)),
            key=lambda version: -len(posixpath.commonpath([version.path, touch.after.path])),
        )
        for version in added[:MAX_NEW_FILES]:
            lines = self._lines(version)
            if (taken := lost & lines) and 2 * taken.total() >= lines.total():
                parts[version.path] = taken
        count = sum(taken.total() for taken in parts.values())
        return parts if count >= min(MIN_SHARE * before.total(), MIN_LINES) else {}

    def _lines(self, version: Version) -> Counter[str]:
        def read() -> Counter[str]:
            lines = (_MODIFIER.sub("", line.strip()) for line in (self._text_of(version) or "").split("\n"))
            return Counter(line for line in lines if not _COMMON_LINE.fullmatch(line))

        return self._cache.get((DepartureFinder, version.blob), read)

    def _departure(
        self, note: Note, pattern: Pattern, commit: int, by_source: dict[str, _Parts], moves: Moves
    ) -> Departure | None:
        """What is left of a departure once the files are set aside that the note names, or will by --fix."""
        listed = moves.with_new_places(note)
        sources, targets, is_certain = [], set(), True
        for source, parts in by_source.items():
            places = (self._present_path(path) for path in parts)
            unlisted = {path for path in places if path and not any(known.matches(path) for known in listed)}
            if unlisted:
                sources.append(source)
                targets |= unlisted
                is_certain = is_certain and not _overlap(list(parts.values()))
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
    for pattern in note.describes if covers(note.describes, path) else ():
        is_named = pattern.glob == path and not path.lower().endswith(MARKDOWN_SUFFIXES)
        if not (pattern.symbol or pattern.is_exclusion) and (is_named or is_wanted) and pattern.matches(path):
            return pattern
    return None


def _kind(path: str) -> _Kind:
    return language_of(path) or extension(path), is_test(path)


def _overlap(parts: list[Counter[str]]) -> bool:
    """Whether most of what one file took is in another as well."""
    return any(
        2 * (part & other).total() > max(part.total(), other.total())
        for index, part in enumerate(parts)
        for other in parts[:index]
    )
