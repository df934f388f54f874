"""What a search sees of a page: its names, headings and prose, with no diagram, embed or backlink."""

import re
from collections.abc import Iterator

from msgspec import Struct

from ..._model.architecture import Component, Flow, View
from ..._model.knowledge import Knowledge
from ..._model.nodes import Heading
from ..._model.notes import Note
from ..._model.status import ORDINARY
from ..._pages.outline import Outline, PageEntry

UNSEARCHED = ("backlinks", "components", "views", "flows")
"""The kinds of page that only repeat others."""


class DocumentSection(Struct, frozen=True):
    anchor: str
    title: str
    """Empty for what stands above the first heading."""
    blocks: tuple[str, ...]


class Document(Struct, frozen=True):
    key: str
    """The address of a page of ours, or the URL of another."""
    title: str
    sections: tuple[DocumentSection, ...]
    names: tuple[str, ...] = ()
    """Its id, and others that count as its title does."""
    labels: tuple[str, ...] = ()
    """Its owner, its tags and the like, which count as a heading does."""
    type: str = ""
    status: str = ""
    """Empty where it goes without saying."""
    boost: float = 1
    successor: str | None = None
    """The key of the last note in its chain of successors."""
    steps: int = 0
    """How far along the chain that one is."""


def document_of(page: PageEntry, outline: Outline) -> Document:
    subject = page.subject
    if isinstance(subject, Note):
        return _note_document(subject, page, outline)
    blocks: list[str] = []
    if isinstance(subject, Component):
        blocks.append(" · ".join(filter(None, (subject.description, subject.kind, subject.binding))))
    elif isinstance(subject, Flow):
        blocks += subject.description, " · ".join(step.label for step in subject.steps)
    elif isinstance(subject, View):
        blocks.append(subject.description)
    elif page.base and page.kind == "workflows":
        blocks += (
            " · ".join([workflow.name, *(job.name for job in workflow.jobs)])
            for workflow in page.base.workflows
        )
    sections = (DocumentSection("", "", tuple(filter(None, blocks))),)
    if isinstance(subject, Component | View | Flow):
        labels = tuple(pattern.text for pattern in subject.owns) if isinstance(subject, Component) else ()
        return Document(page.address, page.title, sections, (subject.name,), labels, page.kind)
    return Document(page.address, page.title, sections, boost=0.5)


def _note_document(note: Note, page: PageEntry, outline: Outline) -> Document:
    knowledge, is_index = outline.knowledge, note.type == "index"
    end, steps, current = knowledge.chain_ends.get(note), 0, note
    while end and current is not end and steps < 100:
        steps, current = steps + 1, knowledge.successors[current]
    unnumbered = re.sub(r"^\D{0,5}\d+\W*", "", note.title) if note.number else ""
    facts = (note.component, note.owner, *(pattern.text for pattern in note.describes))
    return Document(
        key=page.address,
        title=page.title,
        sections=tuple(_sections(note, knowledge)),
        names=() if is_index else tuple(filter(None, (note.id, unnumbered, *note.aliases))),
        labels=(*facts, *note.tags, *(value for _, value in note.details)),
        type="" if is_index else note.type,
        status="" if note.effective_status in ORDINARY else note.effective_status,
        boost=1 if note.is_in_force and not is_index else 0.5,
        successor=outline.addresses[end] if end else None,
        steps=steps,
    )


def _sections(note: Note, knowledge: Knowledge) -> Iterator[DocumentSection]:
    anchor, title = "", ""
    blocks: list[str] = []
    for block in note.body.prose():
        if not isinstance(block, Heading):
            blocks.append(knowledge.plain(block, note))
        elif block is not note.body.title:
            yield DocumentSection(anchor, title, tuple(filter(None, blocks)))
            anchor, title, blocks = block.anchor, block.text, []
    yield DocumentSection(anchor, title, tuple(filter(None, blocks)))
