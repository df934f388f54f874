"""What an agent is told. It works in the repository, so links lead to paths there."""

from ..._model.architecture import Architecture, Component, View
from ..._model.base import Base
from ..._model.knowledge import Knowledge, Source
from ..._model.nodes import Link
from ..._model.notes import Note
from ..._model.resolver import Target
from ..._pages.site import Site
from .. import records
from ..links import PageLinks
from ..markdown.pages import PageWriter
from ..records import Record


def note_entry(note: Note, knowledge: Knowledge) -> Record:
    """A note as a list shows it."""
    if not note.is_superseded:
        return records.note_record(note, knowledge.base_of[note])
    return records.note_record(note, knowledge.base_of[note]) | records.succession_record(note, knowledge)


def note_answer(note: Note, site: Site) -> Record:
    knowledge, links = site.knowledge, PageLinks(site, "", "repository")

    def link(written: Link, target: Target) -> Record:
        about = (
            {"title": target.title, "status": target.effective_status or None}
            if isinstance(target, Note)
            else {}
        )
        return records.link_record(written, target, knowledge) | about

    def source(each: Source) -> Record:
        return (
            note_entry(each, knowledge)
            if isinstance(each, Note)
            else {"title": each.title, "path": each.path}
        )

    return {
        **records.note_details(note, knowledge),
        "text": PageWriter(links).note_text(note),
        "links": [link(*each) for each in knowledge.targets(note).items()],
        "backlinks": [
            source(each.source) | {"sentence": knowledge.plain(each.sentence, each.source)}
            for each in knowledge.backlinks(note)
        ],
    }


def architecture_answer(site: Site, chosen: tuple[Base, Component | View] | None) -> Record:
    """The whole architecture, one view, or one component with its neighbours."""
    answer: Record = {"components": [], "connections": [], "views": [], "flows": []}
    for base in [chosen[0]] if chosen else site.knowledge.bases:
        if base.architecture:
            _add(answer, site, base, base.architecture, chosen[1] if chosen else None)
    return answer


def _add(
    answer: Record, site: Site, base: Base, whole: Architecture, subject: Component | View | None
) -> None:
    names, connections = list(whole.components), list(whole.connections)
    views, flows = list(whole.views), list(whole.flows)
    if isinstance(subject, View):
        names, views = [name for name in subject.components if name in whole.components], [subject]
        connections = [
            each for each in connections if {each.source, each.target} <= subject.components.keys()
        ]
        flows = [each for each in flows if set(each.participants) <= {*names, *each.actors}]
    elif subject:
        connections = [each for each in connections if subject.name in (each.source, each.target)]
        names = [subject.name, *(name for each in connections for name in (each.source, each.target))]
        views, flows = site.views_with(base, subject), site.flows_through(base, subject)
        answer["notes"] = [records.note_id(each, site.knowledge) for each in site.notes_about(base, subject)]
    answer["components"] += (
        records.component_record(whole.components[name], base) for name in dict.fromkeys(names)
    )
    for connection in connections:
        record = records.connection_record(connection, site.evidence_for(base, connection), base)
        # The code is read for one component only, and an empty list would say that it holds no evidence.
        if not isinstance(subject, Component):
            del record["evidence"]
        answer["connections"].append(record)
    answer["views"] += (records.view_record(each, base) for each in views)
    answer["flows"] += (records.flow_record(each, base) for each in flows)
