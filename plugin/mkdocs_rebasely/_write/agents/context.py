"""Answers "what should I read before I change this file?"."""

import posixpath
from collections.abc import Iterator, Sequence

from ..._model.base import Base
from ..._model.files import is_outside, relative_path
from ..._model.knowledge import Knowledge
from ..._model.notes import Note
from ..._model.patterns import Pattern, covers
from ..._model.resolver import FileTarget
from ..records import Record, note_record


def context_record(knowledge: Knowledge, path: str) -> Record:
    """What to read about a path from the root. It may be a folder, or a file that is yet to be written."""
    path = posixpath.normpath(path.replace("\\", "/"))
    record: Record = {"path": path, "components": [], "notes": [], "decisions": [], "flows": []}
    notes: dict[Note, None] = {}
    for base in knowledge.bases:
        local = relative_path(knowledge.root / path, base.root)
        files = base.files.below(local) or [local]
        owners = _add_architecture(record, base, files)
        notes |= dict.fromkeys(_notes_about(knowledge, base, files, owners))
    linked = (
        target for note in notes if note.type != "decision" for _, target in knowledge.linked_notes(note)
    )
    latest = (knowledge.chain_ends.get(note, note) for note in (*notes, *linked) if note.type == "decision")
    for key, found in (("notes", (note for note in notes if note.type != "decision")), ("decisions", latest)):
        current = (note for note in dict.fromkeys(found) if note.is_in_force)
        record[key] = [note_record(note, knowledge.base_of[note]) for note in current]
    return record


def _add_architecture(record: Record, base: Base, files: Sequence[str]) -> set[str]:
    """Adds the components that own the files, and their flows. Returns the components' names."""
    if not base.architecture:
        return set()
    owners = [owner for owner in base.components.values() if _touches(owner.owns, files)]
    names = {owner.name for owner in owners}
    record["components"] += [
        {"name": base.qualified(owner.name), "kind": owner.kind, "description": owner.description}
        for owner in owners
    ]
    record["flows"] += [
        {"name": base.qualified(flow.name), "title": flow.title, "path": base.reported_path(flow.path)}
        for flow in base.architecture.flows
        if names.intersection(flow.participants)
    ]
    return names


def _notes_about(knowledge: Knowledge, base: Base, files: Sequence[str], owners: set[str]) -> Iterator[Note]:
    """The notes that describe the files, then those that link to them, then those on their component."""
    wanted = set(files)
    yield from (note for note in base.notes if _touches(note.describes, files))
    for note in base.notes:
        if any(
            isinstance(target, FileTarget) and target.path in wanted
            for target in knowledge.targets(note).values()
        ):
            yield note
    yield from (note for note in base.notes if note.component in owners)


def _touches(patterns: Sequence[Pattern], files: Sequence[str]) -> bool:
    """Whether the patterns cover any of the files."""
    return bool(patterns) and any(covers(patterns, path) for path in files if not is_outside(path))
