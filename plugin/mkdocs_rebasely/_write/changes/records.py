"""A change as JSON values."""

from collections.abc import Iterable, Sequence
from typing import Any

from msgspec.structs import asdict

from ..._model.architecture import Step
from ..._model.base import Base
from ..._model.changes import Difference
from ..._model.findings import Finding
from ..._model.notes import Note
from ..records import Record, freshness_record
from ..report import as_json


def changes_as_json(bases: Iterable[Base], findings: Sequence[Finding], gaps: Sequence[Finding]) -> Record:
    return {
        "bases": [_base(base) | {"map_lacks": list(map(as_json, base.changed_gaps(gaps)))} for base in bases],
        "findings": [as_json(each) for each in findings],
    }


def _base(base: Base) -> Record:
    changes, path = base.changes, base.reported_path
    assert changes

    def note(note: Note) -> Record:
        return {
            "id": base.qualified(note.id),
            "type": note.type,
            "title": note.title,
            "path": path(note.path),
        }

    return {
        "name": base.name or None,
        "revision": changes.revision,
        "merge_base": changes.merge_base,
        "flows": [
            {"name": each.latest.name, "title": each.latest.title, "path": path(each.latest.path)}
            | _difference(each)
            | {
                "steps": [
                    {
                        "change": step.mark,
                        "old": _step(step.old, step.old_number),
                        "new": _step(step.new, step.new_number),
                    }
                    for step in each.steps
                ]
            }
            for each in changes.flows
        ],
        "components": [
            {"name": each.latest.name, "kind": each.latest.kind} | _difference(each)
            for each in changes.components
        ],
        "connections": [
            {"from": each.latest.source, "to": each.latest.target, "via": each.latest.via} | _difference(each)
            for each in changes.connections
        ],
        "views": [{"name": each.latest.name} | _difference(each) for each in changes.views],
        "notes": [
            note(each.latest) | {"change": each.mark, "old_path": path(each.old.path) if each.old else None}
            for each in changes.notes
        ],
        "decisions": [
            note(each.note)
            | {
                "old_status": each.old or None,
                "status": each.note.effective_status or None,
                "superseded_by": each.note.superseded_by or None,
            }
            for each in changes.decisions
        ],
        "untouched_concepts": [
            note(each.note) | {"files": list(map(path, each.paths))} | freshness_record(each.note, base)
            for each in changes.untouched_concepts
        ],
        "not_compared": list(map(path, changes.not_compared)),
    }


def _difference(difference: Difference[Any]) -> Record:
    return {"change": difference.mark, "edits": [asdict(each) for each in difference.edits]}


def _step(step: Step | None, number: int | None) -> Record | None:
    return {"number": number, "from": step.source, "to": step.target, "label": step.label} if step else None
