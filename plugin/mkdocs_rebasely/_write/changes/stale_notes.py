"""The notes that a branch leaves stale, with what to read again in each."""

from typing import NamedTuple

from ..._model.base import Base
from ..._model.knowledge import Knowledge
from ..._model.notes import Note
from ..._model.passages import Rereading
from ..._model.rereading import Rereadings

STALE_NOTES = "Stale notes, and what to check in them"


class StaleNote(NamedTuple):
    note: Note
    rereading: Rereading


def stale_notes_of(base: Base, knowledge: Knowledge) -> list[StaleNote]:
    """The stale notes whose code the branch changes in more than a minor way, those with passages first."""
    assert base.changes
    changed, rereadings, found = base.changes.files, Rereadings(knowledge), []
    for note in base.notes_with_index:
        freshness = base.freshness(note)
        files = freshness.files if freshness and freshness.state == "stale" else ()
        if any(file.path in changed and not file.minor_because for file in files):
            found.append(StaleNote(note, rereadings.of(note, changed)))
    return sorted(found, key=lambda stale: not stale.rereading.passages)
