"""Leaves the private notes out of what has changed since a revision."""

from collections.abc import Iterator, Mapping

from msgspec.structs import replace

from .._model.base import Base
from .._model.changes import Changes, NoteChange, UntouchedConcept
from .._model.knowledge import Knowledge
from .._model.notes import Note
from .._model.resolver import FileTarget


def public_changes(knowledge: Knowledge, notes: Mapping[Note, Note]) -> dict[Base, Changes]:
    """The changes of each base that has any. `notes` has the public copy of each public note."""
    compared = {base: base.changes for base in knowledge.with_checked if base.changes}
    # A note that is gone may live on as a new private one, under another name and in other words.
    shows_removals = not any(
        change.presence == "added" and change.latest.is_private
        for changes in compared.values()
        for change in changes.notes
    )
    # The `describes` of a note may take in another base, and so its private notes, of then or now.
    private = knowledge.private_files | {
        FileTarget(base, change.old.path, is_folder=False).file
        for base, changes in compared.items()
        for change in changes.notes
        if change.old and change.latest.is_private
    }
    return {
        base: replace(
            _public(changes, notes, shows_removals),
            untouched_concepts=tuple(_public_concepts(base, changes, notes, private)),
        )
        for base, changes in compared.items()
    }


def _public_concepts(
    base: Base, changes: Changes, notes: Mapping[Note, Note], private_files: frozenset[str]
) -> Iterator[UntouchedConcept]:
    for concept in changes.untouched_concepts:
        files = (FileTarget(base, path, is_folder=False) for path in concept.paths)
        paths = tuple(file.path for file in files if file.file not in private_files)
        if paths and concept.note in notes:
            yield UntouchedConcept(notes[concept.note], paths)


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
    )
