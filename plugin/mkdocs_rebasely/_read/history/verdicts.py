"""Judges from a log whether committed notes are stale."""

from collections.abc import Collection, Mapping, Sequence
from datetime import date
from itertools import islice
from typing import NamedTuple

from ..._model.history import Commit, Freshness, Review
from ..._model.patterns import Pattern
from .changes import CommitFinder
from .described import DescribedCode, TextOf
from .edits import Edits, last_edits
from .graph import Graph, as_bits, newest_first
from .log import Log, Touch, Version
from .reviews.seen import SeenByReview, seen_by_rewrites

MAX_CHANGES = 10
FRESH, UNKNOWN = Freshness("fresh"), Freshness("unknown")


class CommittedNote(NamedTuple):
    """All that a verdict depends on, besides the log, the base's root and `stale_on`."""

    version: Version
    describes: tuple[Pattern, ...]
    reviewed: date | None
    reviews: tuple[tuple[Review, Version | None], ...]
    """Its reviews, each with its file's version if that is committed."""


class Verdict(NamedTuple):
    freshness: Freshness
    last_edit: Commit | None
    counted: int = 0
    """The commits that count against it by the format's rule, as bits."""
    freshness_if_minor: Freshness = FRESH
    """The note's freshness if all of those commits turn out to be minor."""
    seen: frozenset[Touch] = frozenset()
    """What those commits did that its author has seen all the same."""
    seen_parts: Mapping[Touch, str] = {}
    """For what its author has seen in part, the file with only that part."""


class _Sight(NamedTuple):
    """What the authors of a note's edits and reviews had before them."""

    edits: Edits
    reviews: list[tuple[Review, set[int]]]
    """The reviews that list what they saw, each with the commits that added it."""
    commits: set[int]
    """The commits that they saw, along with all their ancestors."""
    doubtful: set[int]
    """Those that they may have seen."""


def judge(
    log: Log, prefix: str, notes: Collection[CommittedNote], text_of: TextOf, *, is_lenient: bool
) -> dict[CommittedNote, Verdict]:
    """The verdict on each note. They are judged together, so that one git process examines all merges."""
    graph = log.graph
    # Old texts are read only where a verdict depends on them.
    readers = {note.version: text_of if note.describes else None for note in notes}
    readers |= {version: text_of for note in notes for _, version in note.reviews if version}
    written = {version: last_edits(log, version, reader) for version, reader in readers.items()}
    log.examine(number for edits in written.values() for number in edits.doubtful)
    written |= {
        version: last_edits(log, version, readers[version])
        for version, edits in written.items()
        if edits.doubtful
    }
    sights = {note: _sight(graph, note, written) for note in notes}
    finder, merges = CommitFinder(log, prefix), 0
    for note, sight in sights.items():
        if doubtful := finder.commits(note.describes).doubtful:
            merges |= doubtful & _unseen(graph, note, sight)
    if merges:
        log.examine(newest_first(merges))
        finder = CommitFinder(log, prefix)
    return {
        note: _verdict(DescribedCode(log, prefix, note.describes, text_of), finder, note, sight, is_lenient)
        for note, sight in sights.items()
    }


def _sight(graph: Graph, note: CommittedNote, written: dict[Version, Edits]) -> _Sight:
    edits = written[note.version]
    sight = _Sight(edits, [], set(edits.commits), set(edits.doubtful))
    for review, version in note.reviews:
        added = written[version] if version else Edits()
        if not review.nonce:
            # Version 1 does not say what was seen, so its commit stands for that.
            sight.commits.update(added.commits if version else [graph.head])
            sight.doubtful.update(added.doubtful)
            continue
        sight.reviews.append((review, added.commits))
        if review.commit in graph.numbers:
            sight.commits.add(graph.numbers[review.commit])
        elif graph.cuts:
            # The version that the reviewer started from may be among the missing commits.
            sight.doubtful.update(added.commits)
    return sight


def _unseen(graph: Graph, note: CommittedNote, sight: _Sight) -> int:
    """The commits that neither ancestry nor the `reviewed` day clears."""
    return ~graph.ancestry(sight.commits) & ~graph.arrived_before(note.reviewed, sight.edits.commits)


def _verdict(
    code: DescribedCode, finder: CommitFinder, note: CommittedNote, sight: _Sight, is_lenient: bool
) -> Verdict:
    """One note's verdict. It is unknown if missing commits or doubtful merges could change it."""
    graph = code.log.graph
    last_edit = _newest(graph, sight.edits.commits)
    if not note.describes:
        return Verdict(FRESH, last_edit)
    certain, doubtful = finder.commits(note.describes)
    unseen = (certain | doubtful) & _unseen(graph, note, sight)
    seen, parts = frozenset[Touch](), dict[Touch, str]()
    if sight.reviews or sight.edits.reverts or sight.edits.conversions:
        touches = [touch for touch in code.touches(unseen) if code.log.is_own_work(touch) is not False]
        seen, parts = _seen_by_content(code, sight, touches, is_lenient)
        unseen = as_bits(touch.commit for touch in touches if touch not in seen)
    proved = certain & unseen & graph.after_cuts & ~graph.ancestry(sight.doubtful)
    freshness_if_minor = UNKNOWN if unseen & ~proved or graph.cuts & ~graph.ancestry(sight.commits) else FRESH
    if not proved:
        return Verdict(freshness_if_minor, last_edit)
    changes = [
        finder.change(number, note.describes, seen) for number in islice(newest_first(proved), MAX_CHANGES)
    ]
    changes.sort(key=lambda change: change.commit.day, reverse=True)
    since, until = _start(graph, sight, proved), graph.commits[graph.first_with(proved)].sha
    stale = Freshness("stale", tuple(changes), proved.bit_count(), since, until)
    return Verdict(stale, last_edit, proved, freshness_if_minor, seen, parts)


def _seen_by_content(
    code: DescribedCode, sight: _Sight, touches: Sequence[Touch], is_lenient: bool
) -> tuple[frozenset[Touch], dict[Touch, str]]:
    """What was seen wholly, and what was seen in part."""
    reviews = [SeenByReview(code, review, added, is_lenient=is_lenient) for review, added in sight.reviews]
    paths = {path for touch in touches for path in code.paths_of(touch)}
    commits = {path: {number for review in reviews for number in review.changes(path)} for path in paths}
    seen = {touch for touch in touches if all(touch.commit in commits[path] for path in code.paths_of(touch))}
    rest = [touch for touch in touches if touch not in seen]
    parts = {touch: text for review in reviews for touch, text in review.parts.items()}
    return frozenset((*seen, *seen_by_rewrites(code, sight.edits, rest))), parts


def _start(graph: Graph, sight: _Sight, counted: int) -> str:
    """The last commit that the author saw, or else the last one before those that count."""
    starts = set(sight.commits)
    if sight.reviews:
        starts.update(graph.parents[(counted & -counted).bit_length() - 1][:1])
        added = (number for _, commits in sight.reviews for number in commits)
        starts.update(number for number in added if not counted & graph.ancestry([number]))
    return graph.commits[max(starts)].sha if starts else ""


def _newest(graph: Graph, numbers: set[int]) -> Commit | None:
    commits = (graph.commits[number] for number in sorted(numbers, reverse=True))
    return max(commits, key=lambda commit: commit.day, default=None)
