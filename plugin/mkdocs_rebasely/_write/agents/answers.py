"""The answers of the MCP tools. An agent works in the repository, so links lead to paths there."""

from collections.abc import Iterable

from ..._model.architecture import Architecture, Component, View
from ..._model.base import Base
from ..._model.knowledge import Knowledge, Source
from ..._model.nodes import Link
from ..._model.notes import Note
from ..._model.rereading import Rereadings
from ..._model.resolver import Target
from ..._pages.site import Site
from .. import records
from ..links import PageLinks
from ..markdown.pages import PageWriter
from ..records import Record
from ..rereading import rereading_record

_MAX_LISTED_PASSAGES = 2


def note_entry(note: Note, knowledge: Knowledge) -> Record:
    """A note as a list shows it."""
    record = records.note_record(note, knowledge.base_of[note])
    return record | records.succession_record(note, knowledge) if note.is_superseded else record


def listed_notes(notes: Iterable[Note], knowledge: Knowledge) -> list[Record]:
    """The entry of each note. That of a stale one has its strongest passages."""
    rereadings, entries = Rereadings(knowledge), []
    for note in notes:
        entry = note_entry(note, knowledge)
        if entry["state"] == "stale":
            entry = {
                "id": entry["id"],
                **rereading_record(rereadings.of(note), _MAX_LISTED_PASSAGES),
                **entry,
            }
        entries.append(entry)
    return entries


def note_answer(note: Note, site: Site) -> Record:
    """A note in full, with its text, links and backlinks."""
    knowledge, links = site.knowledge, PageLinks(site, "", "repository")

    def link(written: Link, target: Target) -> Record:
        about = (
            {"title": target.title, "status": target.effective_status or None}
            if isinstance(target, Note)
            else {}
        )
        return records.link_record(written, target, knowledge) | about

    def source(page: Source) -> Record:
        if isinstance(page, Note):
            return note_entry(page, knowledge)
        return {"title": page.title, "path": page.path}

    return {
        "id": records.note_id(note, knowledge),
        **rereading_record(Rereadings(knowledge).of(note)),
        **records.note_details(note, knowledge),
        "text": PageWriter(links).note_text(note),
        "links": [link(written, target) for written, target in knowledge.targets(note).items()],
        "backlinks": [
            source(backlink.source) | {"sentence": knowledge.plain(backlink.sentence, backlink.source)}
            for backlink in knowledge.backlinks(note)
        ],
    }


def architecture_answer(site: Site, chosen: tuple[Base, Component | View] | None) -> Record:
    """The whole architecture, one view, or one component with its neighbours."""
    answer: Record = {"components": [], "connections": [], "views": [], "flows": []}
    bases, subject = ([chosen[0]], chosen[1]) if chosen else (site.knowledge.bases, None)
    for base in bases:
        if base.architecture:
            _add_architecture(answer, site, base, base.architecture, subject)
    return answer


def _add_architecture(
    answer: Record, site: Site, base: Base, whole: Architecture, subject: Component | View | None
) -> None:
    names, connections = list(whole.components), list(whole.connections)
    views, flows = list(whole.views), list(whole.flows)
    if isinstance(subject, View):
        names, views = [name for name in subject.components if name in whole.components], [subject]
        connections = [
            connection
            for connection in connections
            if {connection.source, connection.target} <= subject.components.keys()
        ]
        flows = [flow for flow in flows if set(flow.participants) <= {*names, *flow.actors}]
    elif subject:
        connections = [
            connection for connection in connections if subject.name in (connection.source, connection.target)
        ]
        names = [
            subject.name,
            *(name for connection in connections for name in (connection.source, connection.target)),
        ]
        views, flows = site.views_with(base, subject), site.flows_through(base, subject)
        answer["notes"] = [records.note_id(note, site.knowledge) for note in site.notes_about(base, subject)]
    answer["components"] += (
        records.component_record(whole.components[name], base) for name in dict.fromkeys(names)
    )
    for connection in connections:
        record = records.connection_record(connection, site.evidence_for(base, connection), base)
        # The code is read for one component only, and an empty list would say that it holds no evidence.
        if not isinstance(subject, Component):
            del record["evidence"]
        answer["connections"].append(record)
    answer["views"] += (records.view_record(view, base) for view in views)
    answer["flows"] += (records.flow_record(flow, base) for flow in flows)
