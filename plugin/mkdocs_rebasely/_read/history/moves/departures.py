"""Finds the code that left a note's `describes`: it went to other files, or its file left a described folder.

Most commits are ruled out by the log, and most of the rest by the sizes of their files; few are read.
"""

import math
import posixpath
import re
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Sequence
from functools import cache as memoize
from functools import partial
from heapq import nsmallest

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

_Kind = tuple[object, bool]
"""A file's language or suffix, and whether it is a test. Code moves only between files of one kind."""
_Parts = dict[Touch, Counter[str]]
"""The lines that each change to another file took from an old one."""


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
        self._added = memoize(self._find_added)
        self._arrivals, self._has_unlisted = memoize(self._find_arrivals), memoize(self._find_unlisted)

    def find(self, notes: Sequence[Note], moves: Moves) -> dict[str, tuple[Departure, ...]]:
        """By a note's path. A departure stays until `describes` takes in each new file, or excludes it."""
        suspects = [
            (note, pattern, touch)
            for note, pattern, touch in self._suspects(notes)
            if self._may_leave(note, touch)
        ]
        shrunk = {touch for _, _, touch in suspects if touch.status != "R"}
        read = set(sorted(shrunk, reverse=True)[:MAX_READ_CHANGES])
        targets = self._targets(read)
        grouped: dict[tuple[Note, Pattern, int], dict[str, _Parts]] = defaultdict(dict)
        for note, pattern, touch in suspects:
            if parts := self._parts(touch, targets.get(touch, ())):
                grouped[note, pattern, touch.commit][self._files.from_root(touch.before[0].path)] = parts
        departures = defaultdict(list)
        for (note, pattern, commit), by_source in grouped.items():
            if departure := self._departure(note, pattern, commit, by_source, moves):
                departures[note.path].append(departure)
        return {path: tuple(of_note) for path, of_note in departures.items()}

    def _suspects(self, notes: Sequence[Note]) -> Iterator[tuple[Note, Pattern, Touch]]:
        """Each change that moved or shrank a described file, and that is newer than its note."""
        by_source = defaultdict(list)
        for touch in sorted(self._losses(set(self._accompanied(notes)))):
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

    def _accompanied(self, notes: Sequence[Note]) -> Iterator[Touch]:
        """The changes to described files that have a change to another file at hand, to take their code."""
        files, by_commit = self._log.files.seen_from(self._files.prefix), self._log.by_commit
        patterns = {
            pattern.glob: pattern for note in notes for pattern in note.describes if not pattern.symbol
        }
        for path in {path for pattern in patterns.values() for path in files.matching(pattern)}:
            for touch in self._log.by_path.get(files.from_top(path), ()):
                has_company = len(by_commit[touch.commit]) > 1 or self._added_near(touch.commit)
                if touch.status == "R" or (touch.status in ("M", "D") and has_company):
                    yield touch

    def _added_near(self, commit: int) -> list[Touch]:
        nearby = range(commit - NEARBY_COMMITS, commit + NEARBY_COMMITS + 1)
        return [touch for number in nearby for touch in self._added(number)]

    def _find_added(self, commit: int) -> list[Touch]:
        return [touch for touch in self._log.by_commit.get(commit, ()) if touch.status == "A"]

    def _edits(self, note: Note) -> list[Touch]:
        return self._log.by_path.get(self._files.from_top(note.path), [])

    def _may_leave(self, note: Note, touch: Touch) -> bool:
        """Whether a change may have moved code to a file of which the note says nothing."""
        if touch.status == "R":
            return self._is_unlisted(note, touch.after.path)
        return self._has_unlisted(note, touch.commit, _kind(touch.after.path))

    def _find_unlisted(self, note: Note, commit: int, kind: _Kind) -> bool:
        return any(self._is_unlisted(note, touch.after.path) for touch in self._arrivals(commit, kind))

    def _find_arrivals(self, commit: int, kind: _Kind) -> list[Touch]:
        """The files that a commit changed, and those that it or one near it added."""
        changed = (touch for touch in self._log.by_commit[commit] if touch.status == "M")
        return [touch for touch in (*self._added_near(commit), *changed) if _kind(touch.after.path) == kind]

    def _is_unlisted(self, note: Note, path: str) -> bool:
        inside = self._files.from_root(path)
        return not any(pattern.matches(inside) for pattern in note.describes)

    def _losses(self, touches: set[Touch]) -> set[Touch]:
        """The changes that moved a file, and those that made one much smaller."""
        losses = {touch for touch in touches if touch.status == "R"}
        sizes = self._sizes(touches - losses)
        for touch in touches - losses:
            # Git has no size for a deleted file, nor for one that is not committed.
            before, after = (sizes.get(version.blob, 0) for version in (touch.before[0], touch.after))
            if before and before - after >= min(MIN_SHARE / 2 * before, MIN_BYTES):
                losses.add(touch)
        return losses

    def _targets(self, losses: set[Touch]) -> dict[Touch, tuple[Touch, ...]]:
        """For each loss, the changes that added a file or made one larger, the nearest first."""
        arrivals = {loss: self._arrivals(loss.commit, _kind(loss.after.path)) for loss in losses}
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
        listing = Git(self._tree.top).run("cat-file", layout, stdin=blobs.encode()).decode()
        return {blob: int(size) for blob, size in re.findall(r"(\w+) (\d+)\n", listing)}

    def _parts(self, touch: Touch, targets: tuple[Touch, ...]) -> _Parts:
        if touch.status == "R":
            return {touch: Counter()}
        key = _Parts, touch, targets
        return self._cache.get(key, partial(self._read_parts, touch, targets)) if targets else {}

    def _read_parts(self, touch: Touch, targets: Sequence[Touch]) -> _Parts:
        """The changes that mostly add lines which another removed, if those are many."""
        before = self._lines(touch.before[0])
        lost, parts = before - self._lines(touch.after), _Parts()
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

        return self._cache.get((DepartureFinder, version.blob), read)

    def _departure(
        self, note: Note, pattern: Pattern, commit: int, by_source: dict[str, _Parts], moves: Moves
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
