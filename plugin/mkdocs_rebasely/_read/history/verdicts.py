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


class Verdict(NamedTuple):
    freshness: Freshness
    last_edit: Commit | None


def judge(log: Log, prefix: str, notes: Collection[CommittedNote]) -> dict[CommittedNote, Verdict]:
    """Judges many notes together, so that one git process examines all the merges that they hang on."""
    graph = log.graph
    edits = {note: last_edits(log, note.version) for note in notes}
    log.examine(number for each in edits.values() for number in each.doubtful)
    edits |= {note: last_edits(log, note.version) for note, each in edits.items() if each.doubtful}
    finder, merges = CommitFinder(log, prefix), 0
    for note in notes:
        if doubtful := finder.commits(note.describes).doubtful:
            merges |= doubtful & graph.since(note.reviewed) & ~graph.ancestry(edits[note].commits)
    if merges:
        log.examine(newest_first(merges))
        finder = CommitFinder(log, prefix)
    return {
        note: Verdict(_freshness(graph, finder, note, each), _newest(graph, each.commits))
        for note, each in edits.items()
    }


def _freshness(graph: Graph, finder: CommitFinder, note: CommittedNote, edits: Edits) -> Freshness:
    """A note is stale or fresh only if it is so whatever the missing commits and the doubtful merges did."""
    if not note.describes:
        return FRESH
    certain, doubtful = finder.commits(note.describes)
    seen = graph.ancestry(edits.commits)
    unseen = graph.since(note.reviewed) & ~seen
    if proved := certain & unseen & graph.after_cuts & ~graph.ancestry(edits.doubtful):
        found = [finder.change(each, note.describes) for each in islice(newest_first(proved), MAX_CHANGES)]
        found.sort(key=lambda change: change.commit.day, reverse=True)
        return Freshness("stale", tuple(found), proved.bit_count())
    return UNKNOWN if (certain | doubtful) & unseen or graph.cuts & ~seen else FRESH


def _newest(graph: Graph, numbers: set[int]) -> Commit | None:
    commits = (graph.commits[number] for number in sorted(numbers, reverse=True))
    return max(commits, key=lambda commit: commit.day, default=None)
