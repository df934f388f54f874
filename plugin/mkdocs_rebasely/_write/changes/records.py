"""A change as JSON values."""

from collections.abc import Sequence
from typing import Any

from ..._model.architecture import Step
from ..._model.base import Base
from ..._model.changes import Difference, FlowChange
from ..._model.findings import Finding
from ..._model.knowledge import Knowledge
from ..._model.notes import Note
from ..records import Record, freshness_record
from ..report import as_json
from ..rereading import rereading_record
from .stale_notes import stale_notes_of


def changes_as_json(knowledge: Knowledge, findings: Sequence[Finding], gaps: Sequence[Finding]) -> Record:
    return {
        "bases": [
            _base(base, knowledge) | {"map_lacks": list(map(as_json, base.changed_gaps(gaps)))}
            for base in knowledge.bases
        ],
        "findings": [as_json(finding) for finding in findings],
    }


def _base(base: Base, knowledge: Knowledge) -> Record:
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
        "stale_notes": [
            note(stale.note) | rereading_record(stale.rereading) for stale in stale_notes_of(base, knowledge)
        ],
        "flows": [_flow(flow, base) for flow in changes.flows],
        "components": [
            {"name": change.latest.name, "kind": change.latest.kind} | _difference(change)
            for change in changes.components
        ],
        "connections": [
            {"from": change.latest.source, "to": change.latest.target, "via": change.latest.via}
            | _difference(change)
            for change in changes.connections
        ],
        "views": [{"name": change.latest.name} | _difference(change) for change in changes.views],
        "notes": [
            note(change.latest)
            | {"change": change.mark, "old_path": path(change.old.path) if change.old else None}
            for change in changes.notes
        ],
        "decisions": [
            note(change.note)
            | {
                "old_status": change.old or None,
                "status": change.note.effective_status or None,
                "superseded_by": change.note.superseded_by or None,
            }
            for change in changes.decisions
        ],
        "untouched_concepts": [
            note(concept.note)
            | {"files": list(map(path, concept.paths))}
            | freshness_record(concept.note, base)
            for concept in changes.untouched_concepts
        ],
        "not_compared": list(map(path, changes.not_compared)),
    }


def _flow(change: FlowChange, base: Base) -> Record:
    flow = change.latest
    steps = [
        {
            "change": step.mark,
            "old": _step(step.old, step.old_number),
            "new": _step(step.new, step.new_number),
        }
        for step in change.steps
    ]
    names = {"name": flow.name, "title": flow.title, "path": base.reported_path(flow.path)}
    return names | _difference(change) | {"steps": steps}


def _difference(difference: Difference[Any]) -> Record:
    edits = [{"field": edit.field, "old": edit.old, "new": edit.new} for edit in difference.edits]
    return {"change": difference.mark, "edits": edits}


def _step(step: Step | None, number: int | None) -> Record | None:
    return {"number": number, "from": step.source, "to": step.target, "label": step.label} if step else None
