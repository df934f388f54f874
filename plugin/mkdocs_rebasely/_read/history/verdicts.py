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
    """The commit that added each counts as an edit."""


class Verdict(NamedTuple):
    freshness: Freshness
    last_edit: Commit | None
    counted: int = 0
    """The commits that count against it by the format's rule, as bits."""
    otherwise: Freshness = FRESH
    """What it is if none of those turns out to matter."""


def judge(log: Log, prefix: str, notes: Collection[CommittedNote]) -> dict[CommittedNote, Verdict]:
    """Judges many notes together, so that one git process examines all the merges that they hang on."""
    graph = log.graph
    versions = {version for note in notes for version in (note.version, *note.reviews)}
    written = {version: last_edits(log, version) for version in versions}
    log.examine(number for each in written.values() for number in each.doubtful)
    written |= {version: last_edits(log, version) for version, each in written.items() if each.doubtful}
    edits = {note: _joined([written[each] for each in (note.version, *note.reviews)]) for note in notes}
    finder, merges = CommitFinder(log, prefix), 0
    for note in notes:
        if doubtful := finder.commits(note.describes).doubtful:
            merges |= doubtful & graph.since(note.reviewed) & ~graph.ancestry(edits[note].commits)
    if merges:
        log.examine(newest_first(merges))
        finder = CommitFinder(log, prefix)
    return {
        note: _verdict(graph, finder, note, each, _newest(graph, written[note.version].commits))
        for note, each in edits.items()
    }


def _joined(edits: list[Edits]) -> Edits:
    return Edits({n for each in edits for n in each.commits}, {n for each in edits for n in each.doubtful})


def _verdict(
    graph: Graph, finder: CommitFinder, note: CommittedNote, edits: Edits, last_edit: Commit | None
) -> Verdict:
    """A note is stale or fresh only if it is so whatever the missing commits and the doubtful merges did."""
    if not note.describes:
        return Verdict(FRESH, last_edit)
    certain, doubtful = finder.commits(note.describes)
    seen = graph.ancestry(edits.commits)
    unseen = graph.since(note.reviewed) & ~seen
    proved = certain & unseen & graph.after_cuts & ~graph.ancestry(edits.doubtful)
    otherwise = UNKNOWN if (certain | doubtful) & unseen & ~proved or graph.cuts & ~seen else FRESH
    if not proved:
        return Verdict(otherwise, last_edit)
    found = [finder.change(each, note.describes) for each in islice(newest_first(proved), MAX_CHANGES)]
    found.sort(key=lambda change: change.commit.day, reverse=True)
    since = graph.commits[max(edits.commits)].sha if edits.commits else ""
    return Verdict(Freshness("stale", tuple(found), proved.bit_count(), since), last_edit, proved, otherwise)


def _newest(graph: Graph, numbers: set[int]) -> Commit | None:
    commits = (graph.commits[number] for number in sorted(numbers, reverse=True))
    return max(commits, key=lambda commit: commit.day, default=None)
