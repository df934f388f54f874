"""What the site's search sees of a page: its headings and prose, with no diagram, header or backlink."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from html import escape

from .._model.architecture import Component, Flow, View
from .._model.knowledge import Knowledge
from .._model.nodes import Heading
from .._model.notes import Note
from .._pages.outline import PageEntry
from .._pages.site import Site

SUPERSEDED_SUFFIX = " (superseded)"
"""Ends the title of a superseded note. The site's script is given it too, to move such results down."""
_REPLACED_NAMED = 12
# Enough to put a note's best match below its successor's worst. After four, scores round to nothing.
_DEMOTION, _MAX_DEMOTIONS = 0.05, 4


@dataclass(slots=True)
class SearchSection:
    anchor: str
    title: str
    text: list[str] = field(default_factory=list)


def search_sections(page: PageEntry, site: Site, *, favours_titles: bool) -> list[SearchSection]:
    """The entries of a page in the search index. The first stands for the whole page.

    `favours_titles` is for a search in which titles far outweigh text: a note's id then gets a title.
    """
    subject = page.subject
    whole = SearchSection("top", page.title)
    if isinstance(subject, Note):
        return _note_sections(subject, whole, site.knowledge, favours_titles)
    if isinstance(subject, Component):
        whole.text += subject.description, subject.kind, subject.binding
    elif isinstance(subject, Flow):
        whole.text += subject.description, " · ".join(step.label for step in subject.steps)
    elif isinstance(subject, View):
        whole.text.append(subject.description)
    elif page.base and page.kind == "workflows":
        for workflow in page.base.workflows:
            whole.text.append(" · ".join([workflow.name, *(job.name for job in workflow.jobs)]))
    return [whole]


def searchable_html(sections: list[SearchSection], *, with_title: bool) -> str:
    pieces = []
    for section in sections:
        tag = "h1" if section is sections[0] else "h2"
        if with_title or tag == "h2":
            pieces.append(f'<{tag} id="{escape(section.anchor)}">{escape(section.title)}</{tag}>')
        # Material quotes the whole paragraph round a match.
        pieces += (f"<p>{escape(text)}</p> " for text in section.text if text)
    return "".join(pieces)


def search_weight(note: Note, knowledge: Knowledge) -> float:
    """The boost of a superseded note, which falls with each step between it and the end of its chain."""
    steps = 0
    current: Note | None = note
    while current and current.is_superseded and steps < _MAX_DEMOTIONS:
        steps, current = steps + 1, knowledge.successors.get(current)
    return round(_DEMOTION**steps, 10)


def _note_sections(
    note: Note, whole: SearchSection, knowledge: Knowledge, favours_titles: bool
) -> list[SearchSection]:
    sections = [whole]
    if note.is_superseded:
        whole.title += SUPERSEDED_SUFFIX
    for block in note.body.prose():
        if not isinstance(block, Heading):
            sections[-1].text.append(knowledge.plain(block, note))
        elif block is note.body.title:
            continue
        elif note.is_superseded:
            # As a result of its own, a section would not say that it is superseded.
            whole.text.append(block.text)
        else:
            sections.append(SearchSection(block.anchor, block.text))
    if note.type != "index":
        for anchor, names in _other_names(note, knowledge):
            if favours_titles:
                sections.append(SearchSection(anchor, names))
            else:
                whole.text.append(names)
    return sections


def _other_names(note: Note, knowledge: Knowledge) -> Iterator[tuple[str, str]]:
    """The other names that should find a note, each with the anchor in its header that shows it."""
    if _id_adds_words(note):
        yield "rb-facts", f"Id: {note.id}"
    # By the old titles too, or a search for one could not put the successor first.
    replaced = list(knowledge.predecessors.get(note, ())[:_REPLACED_NAMED])
    for each in replaced:
        earlier = knowledge.predecessors.get(each, ())[: _REPLACED_NAMED - len(replaced)]
        replaced += (other for other in earlier if other is not note)
    if replaced:
        names = (f"{each.title} · {each.id}" if _id_adds_words(each) else each.title for each in replaced)
        yield "rb-replaces", f"Replaces {' · '.join(names)}"


def _id_adds_words(note: Note) -> bool:
    return not _words(note.id) <= _words(note.title)


def _words(text: str) -> set[str]:
    return set(re.split(r"[\s-]+", text.lower()))
