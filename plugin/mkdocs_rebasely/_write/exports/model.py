"""rebasely.json: the whole model. rebasely.schema.json says what each field means."""

import json
from collections.abc import Mapping
from pathlib import Path

from ..._model.base import Base
from ..._model.findings import Finding
from ..._model.notes import Note
from .. import records
from ..records import Record
from ..report import as_json
from .pen import Pen

SCHEMA = Path(__file__).with_name("rebasely.schema.json")
_VERSION = 1


def model_json(pen: Pen, name: str, description: str, texts: Mapping[Note, str]) -> str:
    bases = pen.site.knowledge.bases
    model = {
        "$schema": SCHEMA.name,
        "version": _VERSION,
        "site": {"name": name, "description": description, "url": pen.url or None},
        "bases": [_base(pen, base) for base in bases],
        "notes": [_note(pen, note, text) for note, text in texts.items()],
        **{part: [] for part in ("components", "connections", "views", "flows")},
        "workflows": [records.workflow_record(each, base) for base in bases for each in base.workflows],
        "findings": [_finding(pen, each) for each in pen.site.findings],
    }
    for base in bases:
        _add_architecture(model, pen, base)
    return json.dumps(model, ensure_ascii=False, separators=(",", ":")) + "\n"


def _base(pen: Pen, base: Base) -> Record:
    return {
        "name": base.name or None,
        "format": base.format.name,
        "path": base.location,
        "repository": pen.site.forges[base].url or None,
    }


def _note(pen: Pen, note: Note, text: str) -> Record:
    knowledge = pen.site.knowledge
    sources = (each.source for each in knowledge.backlinks(note))
    return {
        **records.note_details(note, knowledge),
        "url": pen.to_page(pen.site.outline.addresses[note]),
        "markdown_url": pen.href(note),
        "summary": pen.summary(note),
        "headings": [
            {"level": each.level, "text": each.text, "anchor": each.anchor}
            for each in note.body.anchors.values()
        ],
        "links": [records.link_record(*each, knowledge) for each in knowledge.targets(note).items()],
        "backlinks": [records.note_id(each, knowledge) for each in sources if isinstance(each, Note)],
        "text": text,
    }


def _add_architecture(model: Record, pen: Pen, base: Base) -> None:
    if not (architecture := base.architecture):
        return
    components = architecture.components.values()
    model["components"] += (
        records.component_record(each, base) | {"url": pen.href(each)} for each in components
    )
    model["connections"] += (
        records.connection_record(each, pen.site.evidence_for(base, each), base)
        for each in architecture.connections
    )
    model["views"] += (
        records.view_record(each, base) | {"url": pen.href(each)} for each in architecture.views
    )
    model["flows"] += (
        records.flow_record(each, base) | {"url": pen.href(each)} for each in architecture.flows
    )


def _finding(pen: Pen, finding: Finding) -> Record:
    record: Record = as_json(finding)
    if finding.rule == "history-unavailable":
        # Git's own words may name the folder of the checkout.
        for base in pen.site.knowledge.bases:
            for key in ("message", "hint"):
                record[key] = record[key].replace(str(base.top), ".").replace(base.top.as_posix(), ".")
    return record
