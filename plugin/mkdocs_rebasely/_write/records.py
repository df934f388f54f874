"""The model as JSON values."""

from collections.abc import Iterable
from typing import Any

from .._model.architecture import Component, Connection, Flow, View
from .._model.base import Base
from .._model.code import Evidence
from .._model.history import Commit
from .._model.knowledge import Knowledge
from .._model.nodes import Link
from .._model.notes import Note
from .._model.passages import Rereading
from .._model.resolver import Target
from .._model.workflows import Workflow
from .rereading import rereading_record

Record = dict[str, Any]


def note_record(note: Note, base: Base) -> Record:
    return {
        "id": base.qualified(note.id),
        "type": note.type,
        "title": note.title,
        "owner": note.owner or None,
        "path": base.reported_path(note.path),
        "status": note.effective_status or None,
        **freshness_record(note, base),
    }


def freshness_record(note: Note, base: Base) -> Record:
    freshness, (reviewed, reviewer) = base.freshness(note), base.last_review(note)
    minor_changes = freshness.minor_changes if freshness else ()
    return {
        "state": base.state(note),
        "reviewed": reviewed.isoformat() if reviewed else None,
        "reviewed_by": reviewer or None,
        "minor_changes": [
            {"path": base.reported_path(change.path), "reason": change.minor_because}
            for change in minor_changes
        ],
    }


def note_details(note: Note, knowledge: Knowledge) -> Record:
    """The record of a note, without its text and links. Other notes are named by their ids."""
    base = knowledge.base_of[note]
    freshness, edited = base.freshness(note), base.history.last_edits.get(note.path)
    changes = freshness.changes if freshness else ()
    return {
        **note_record(note, base),
        "in_force": note.is_in_force,
        **succession_record(note, knowledge),
        "replaces": [note_id(predecessor, knowledge) for predecessor in knowledge.predecessors.get(note, ())],
        "number": note.number or None,
        "component": base.qualified(note.component) if note.component else None,
        "describes": [pattern.text for pattern in note.describes],
        "last_edit": _commit_record(edited) if edited else None,
        "commits_behind": freshness.change_count if freshness else 0,
        "changes": [
            {**_commit_record(change.commit), "paths": [base.reported_path(path) for path in change.paths]}
            for change in changes
        ],
        "details": dict(note.details),
    }


def review_record(note: Note, knowledge: Knowledge, rereading: Rereading, *, with_diffs: bool) -> Record:
    """A note with all that has changed in its code since its last edit or review."""
    base = knowledge.base_of[note]
    freshness = base.freshness(note)
    files, vanished = (freshness.files, freshness.vanished) if freshness else ((), ())
    return {
        "id": note_id(note, knowledge),
        **rereading_record(rereading),
        **note_details(note, knowledge),
        "touched_names": sorted({name for file in files for name in file.names}),
        "vanished_names": [
            {
                "name": mention.name,
                "line": mention.line,
                "commit": mention.commit.sha,
                "new_name": mention.new_name or None,
            }
            for mention in vanished
        ],
        "files": [
            {
                "path": base.reported_path(file.path),
                "minor_because": file.minor_because or None,
                "not_compared_because": f"it {file.problem}" if file.problem else None,
                "changed_tokens": file.size,
                "names": list(file.names),
                **({"diff": file.diff} if with_diffs else {}),
            }
            for file in files
        ],
    }


def succession_record(note: Note, knowledge: Knowledge) -> Record:
    successor, last = knowledge.successors.get(note), knowledge.chain_ends.get(note)
    return {
        "superseded_by": note_id(successor, knowledge) if successor else note.superseded_by or None,
        "in_force_today": note_id(last, knowledge) if last and last.is_in_force else None,
    }


def note_id(note: Note, knowledge: Knowledge) -> str:
    return knowledge.base_of[note].qualified(note.id)


def link_record(link: Link, target: Target, knowledge: Knowledge) -> Record:
    if isinstance(target, Note):
        heading = target.body.heading(link.fragment)
        kind, name, fragment = "note", note_id(target, knowledge), heading.anchor if heading else ""
    elif target:
        kind = "image" if link.kind == "image" else "file"
        name, fragment = target.base.reported_path(target.path), link.fragment
    else:
        kind, name, fragment = "missing", link.target, link.fragment
    return {"kind": kind, "target": name, "fragment": fragment or None, "line": link.line}


def component_record(component: Component, base: Base) -> Record:
    return {
        "name": base.qualified(component.name),
        "kind": component.kind,
        "description": component.description,
        **({"technology": component.technology} if component.technology else {}),
        "binding": component.binding or None,
        "owns": [pattern.text for pattern in component.owns],
        "path": base.reported_path(component.path),
        "line": component.line,
    }


def connection_record(connection: Connection, evidence: Iterable[Evidence], base: Base) -> Record:
    return {
        "from": base.qualified(connection.source),
        "to": base.qualified(connection.target),
        "via": connection.via,
        "evidence": [
            {"path": base.reported_path(place.path), "line": place.line, "description": place.description}
            for place in evidence
        ],
    }


def view_record(view: View, base: Base) -> Record:
    return {
        "name": base.qualified(view.name),
        "description": view.description,
        "components": [base.qualified(name) for name in view.components],
        "path": base.reported_path(view.path),
    }


def flow_record(flow: Flow, base: Base) -> Record:
    def named(participant: str) -> str:
        return participant if participant in flow.actors else base.qualified(participant)

    return {
        "name": base.qualified(flow.name),
        "title": flow.title,
        "description": flow.description,
        "actors": list(flow.actors),
        "steps": [
            {"from": named(step.source), "to": named(step.target), "label": step.label} for step in flow.steps
        ],
        "path": base.reported_path(flow.path),
    }


def workflow_record(workflow: Workflow, base: Base) -> Record:
    return {
        "name": workflow.name,
        "triggers": list(workflow.triggers),
        "jobs": [
            {"id": job.id, "name": job.name or job.id, "needs": list(job.needs)} for job in workflow.jobs
        ],
        "path": base.reported_path(workflow.path),
    }


def _commit_record(commit: Commit) -> Record:
    return {"sha": commit.sha, "day": commit.day.isoformat(), "subject": commit.subject}
