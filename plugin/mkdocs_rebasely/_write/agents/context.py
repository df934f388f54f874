"""Answers "what should I read before I change this file?"."""

import posixpath
from collections import defaultdict
from collections.abc import Iterator, Sequence

from ..._model.base import Base
from ..._model.files import is_outside, relative_path
from ..._model.knowledge import Knowledge
from ..._model.notes import Note
from ..._model.patterns import Pattern, covers
from ..._model.resolver import FileTarget
from ..._model.truncate import first_few
from ..records import Record, note_id, note_record

_MAX_NAMED = 3
_Reasons = dict[Note, list[str]]
"""Why each note is listed. A reason completes "it ...", as in "describes src/**"."""


def context_record(knowledge: Knowledge, path: str) -> Record:
    """What to read about a path from the root. It may be a folder, or a file that is yet to be written."""
    path = posixpath.normpath(path.replace("\\", "/"))
    record: Record = {"path": path, "components": [], "notes": [], "decisions": [], "flows": []}
    reasons: _Reasons = defaultdict(list)
    for base in knowledge.with_checked:
        local = relative_path(knowledge.root / path, base.root)
        files = base.files.below(local) or [local]
        owners = _add_architecture(record, base, files)
        for note, reason in _notes_about(knowledge, base, files, owners):
            reasons[note].append(reason)
    notes = {note: why for note, why in reasons.items() if note.type != "decision" and note.is_in_force}
    for key, listed in (("notes", notes), ("decisions", _decisions_in_force(knowledge, reasons))):
        record[key] = [
            note_record(note, knowledge.base_of[note]) | {"summary": knowledge.summary(note), "why": why}
            for note, why in listed.items()
        ]
    return record


def _decisions_in_force(knowledge: Knowledge, reasons: _Reasons) -> _Reasons:
    """The decisions among the notes or linked from them, with its latest successor for a superseded one."""
    found = [(note, reason) for note, why in reasons.items() if note.type == "decision" for reason in why]
    for note in reasons:
        if note.type != "decision":
            linked = (target for _, target in knowledge.linked_notes(note) if target.type == "decision")
            found += [
                (target, f"is linked from {note_id(note, knowledge)}") for target in dict.fromkeys(linked)
            ]
    decisions: _Reasons = defaultdict(list)
    for decision, reason in found:
        latest = knowledge.chain_ends.get(decision, decision)
        if latest.is_in_force:
            why = (
                reason if latest is decision else f"supersedes {note_id(decision, knowledge)}, which {reason}"
            )
            decisions[latest].append(why)
    return decisions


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


def _notes_about(
    knowledge: Knowledge, base: Base, files: Sequence[str], owners: set[str]
) -> Iterator[tuple[Note, str]]:
    """The notes that describe the files, then those that link to them, then those on their component."""
    for note in base.notes:
        if _touches(note.describes, files):
            covered = [path for path in files if covers(note.describes, path)]
            included = (pattern for pattern in note.describes if not pattern.is_exclusion)
            patterns = [pattern.text for pattern in included if any(map(pattern.matches, covered))]
            yield note, f"describes {first_few(patterns, _MAX_NAMED)}"
    wanted = set(files)
    for note in base.notes:
        targets = knowledge.targets(note).values()
        paths = {target.path for target in targets if isinstance(target, FileTarget)} & wanted
        if paths:
            yield note, f"links to {first_few(sorted(paths), _MAX_NAMED, base.reported_path)}"
    for note in base.notes:
        if note.component in owners:
            yield note, f"is about the component {base.qualified(note.component)}"


def _touches(patterns: Sequence[Pattern], files: Sequence[str]) -> bool:
    """Whether the patterns cover any of the files."""
    reaches_out = any(is_outside(pattern.glob) for pattern in patterns)
    reached = (path for path in files if reaches_out or not is_outside(path))
    return bool(patterns) and any(covers(patterns, path) for path in reached)
