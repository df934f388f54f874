"""Leaves the private notes out of what has changed since a revision."""

from collections.abc import Mapping, Sequence

from msgspec.structs import replace

from .._model.base import Base
from .._model.changes import Changes, NoteChange
from .._model.notes import Note


def public_changes(bases: Sequence[Base], notes: Mapping[Note, Note]) -> dict[Base, Changes]:
    """The changes of each base that has any. `notes` has the public copy of each public note."""
    compared = {base: base.changes for base in bases if base.changes}
    # A note that is gone may live on as a new private one, under another name and in other words.
    shows_removals = not any(
        change.presence == "added" and change.latest.is_private
        for changes in compared.values()
        for change in changes.notes
    )
    return {base: _public(changes, notes, shows_removals) for base, changes in compared.items()}


def _public(changes: Changes, notes: Mapping[Note, Note], shows_removals: bool) -> Changes:
    kept, were_private = [], set()
    for change in changes.notes:
        if change.new is None:
            if shows_removals and not change.latest.is_private:
                kept.append(change)
        elif change.new in notes and change.old and change.old.is_private:
            were_private.add(change.new)
            kept.append(NoteChange(None, notes[change.new]))
        elif change.new in notes:
            kept.append(replace(change, new=notes[change.new]))
    return replace(
        changes,
        notes=tuple(kept),
        decisions=tuple(
            replace(change, note=notes[change.note])
            for change in changes.decisions
            if change.note in notes and change.note not in were_private
        ),
        untouched_concepts=tuple(
            replace(concept, note=notes[concept.note])
            for concept in changes.untouched_concepts
            if concept.note in notes
        ),
    )
