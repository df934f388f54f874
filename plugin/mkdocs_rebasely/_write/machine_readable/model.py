"""rebasely.json: the whole model. rebasely.schema.json says what each field means."""

import json
from pathlib import Path

from ..._model.base import Base
from ..._model.findings import Finding
from ..._model.notes import Note
from .. import records
from ..links import PageLinks
from ..markdown.pages import PageWriter
from ..records import Record
from ..report import as_json

SCHEMA = Path(__file__).with_name("rebasely.schema.json")
_VERSION = 1


def model_json(links: PageLinks, name: str, description: str) -> str:
    bases = links.site.knowledge.bases
    model = {
        "$schema": SCHEMA.name,
        "version": _VERSION,
        "site": {"name": name, "description": description, "url": links.site_url or None},
        "bases": [_base(links, base) for base in bases],
        "notes": [_note(links, note) for note in links.site.knowledge.base_of],
        **{part: [] for part in ("components", "connections", "views", "flows")},
        "workflows": [
            records.workflow_record(workflow, base) for base in bases for workflow in base.workflows
        ],
        "findings": [_finding(links, finding) for finding in links.site.findings],
    }
    for base in bases:
        _add_architecture(model, links, base)
    return json.dumps(model, ensure_ascii=False, separators=(",", ":")) + "\n"


def _base(links: PageLinks, base: Base) -> Record:
    return {
        "name": base.name or None,
        "format": base.format.name,
        "path": base.location,
        "repository": links.site.forges[base].url or None,
    }


def _note(links: PageLinks, note: Note) -> Record:
    knowledge = links.site.knowledge
    sources = (backlink.source for backlink in knowledge.backlinks(note))
    return {
        **records.note_details(note, knowledge),
        "url": links.to(links.site.outline.addresses[note]),
        "markdown_url": links.href(note),
        "summary": links.site.knowledge.summary(note),
        "headings": [
            {"level": heading.level, "text": heading.text, "anchor": heading.anchor}
            for heading in note.body.anchors.values()
        ],
        "links": [
            records.link_record(link, target, knowledge) for link, target in knowledge.targets(note).items()
        ],
        "backlinks": [records.note_id(source, knowledge) for source in sources if isinstance(source, Note)],
        "text": PageWriter(links).note_text(note),
    }


def _add_architecture(model: Record, links: PageLinks, base: Base) -> None:
    if not (architecture := base.architecture):
        return
    components = architecture.components.values()
    model["components"] += (
        records.component_record(component, base) | {"url": links.href(component)} for component in components
    )
    model["connections"] += (
        records.connection_record(connection, links.site.evidence_for(base, connection), base)
        for connection in architecture.connections
    )
    model["views"] += (
        records.view_record(view, base) | {"url": links.href(view)} for view in architecture.views
    )
    model["flows"] += (
        records.flow_record(flow, base) | {"url": links.href(flow)} for flow in architecture.flows
    )


def _finding(links: PageLinks, finding: Finding) -> Record:
    record: Record = as_json(finding)
    if finding.rule == "history-unavailable":
        # Git's own words may name the folder of the checkout.
        for base in links.site.knowledge.bases:
            for key in ("message", "hint"):
                record[key] = record[key].replace(str(base.top), ".").replace(base.top.as_posix(), ".")
    return record
