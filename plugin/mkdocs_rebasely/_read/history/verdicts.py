"""Judges from a log whether committed notes are stale."""

from collections.abc import Collection
from datetime import date
from itertools import islice
from typing import NamedTuple

from ..._model.history import Commit, Freshness
from ..._model.patterns import Pattern
from .changes import CommitFinder
from .edits import Edits, last_edits
from .graph import Graph, newest_first
from .log import Log, Version

MAX_CHANGES = 10
FRESH, UNKNOWN = Freshness("fresh"), Freshness("unknown")


class CommittedNote(NamedTuple):
    """All that a verdict depends on, besides the log and the base's root."""

    version: Version
    describes: tuple[Pattern, ...]
    reviewed: date | None
    reviews: tuple[Version, ...]
    """Its review files. The commit that added one counts as an edit."""


class Verdict(NamedTuple):
    freshness: Freshness
    last_edit: Commit | None
    counted: int = 0
    """The commits that count against it by the format's rule, as bits."""
    freshness_if_minor: Freshness = FRESH
    """The note's freshness if all of those commits turn out to be minor."""


def judge(log: Log, prefix: str, notes: Collection[CommittedNote]) -> dict[CommittedNote, Verdict]:
    """The verdict on each note. They are judged together, so that one git process examines all merges."""
    graph = log.graph
    versions = {version for note in notes for version in (note.version, *note.reviews)}
    written = {version: last_edits(log, version) for version in versions}
    log.examine(number for own_edits in written.values() for number in own_edits.doubtful)
    written |= {
        version: last_edits(log, version) for version, own_edits in written.items() if own_edits.doubtful
    }
    edits = {note: _joined([written[version] for version in (note.version, *note.reviews)]) for note in notes}
    finder, merges = CommitFinder(log, prefix), 0
    for note in notes:
        if doubtful := finder.commits(note.describes).doubtful:
            merges |= doubtful & graph.since(note.reviewed) & ~graph.ancestry(edits[note].commits)
    if merges:
        log.examine(newest_first(merges))
        finder = CommitFinder(log, prefix)
    return {
        note: _verdict(graph, finder, note, note_edits, _newest(graph, written[note.version].commits))
        for note, note_edits in edits.items()
    }


def _joined(edits: list[Edits]) -> Edits:
    return Edits(
        commits={number for part in edits for number in part.commits},
        doubtful={number for part in edits for number in part.doubtful},
    )


def _verdict(
    graph: Graph, finder: CommitFinder, note: CommittedNote, edits: Edits, last_edit: Commit | None
) -> Verdict:
    """One note's verdict. It is unknown if missing commits or doubtful merges could change it."""
    if not note.describes:
        return Verdict(FRESH, last_edit)
    certain, doubtful = finder.commits(note.describes)
    seen = graph.ancestry(edits.commits)
    unseen = graph.since(note.reviewed) & ~seen
    proved = certain & unseen & graph.after_cuts & ~graph.ancestry(edits.doubtful)
    freshness_if_minor = UNKNOWN if (certain | doubtful) & unseen & ~proved or graph.cuts & ~seen else FRESH
    if not proved:
        return Verdict(freshness_if_minor, last_edit)
    changes = [finder.change(number, note.describes) for number in islice(newest_first(proved), MAX_CHANGES)]
    changes.sort(key=lambda change: change.commit.day, reverse=True)
    since = graph.commits[max(edits.commits)].sha if edits.commits else ""
    stale = Freshness("stale", tuple(changes), proved.bit_count(), since=since)
    return Verdict(stale, last_edit, proved, freshness_if_minor)


def _newest(graph: Graph, numbers: set[int]) -> Commit | None:
    commits = (graph.commits[number] for number in sorted(numbers, reverse=True))
    return max(commits, key=lambda commit: commit.day, default=None)
