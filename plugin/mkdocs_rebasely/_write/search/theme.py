"""Puts a page in the form that the theme's own search plugin indexes."""

import re
from collections.abc import Iterator
from html import escape
from types import SimpleNamespace

from msgspec.structs import replace

from ..._model.knowledge import Knowledge
from ..._model.notes import Note
from .documents import Document, DocumentSection

SUPERSEDED_SUFFIX = " (superseded)"
"""Ends the title of a superseded note. The site's script is given it too, to move such results down."""
_REPLACED_NAMED = 12
# Enough to put a note's best match below its successor's worst. After four, scores round to nothing.
_DEMOTION, _MAX_DEMOTIONS = 0.05, 4


def theme_sections(
    document: Document, note: Note | None, knowledge: Knowledge, *, favours_titles: bool
) -> list[DocumentSection]:
    """The entries of a page in the theme's index. The first stands for the whole page.

    `favours_titles` is for a search in which titles far outweigh text: a note's id then gets a title.
    """
    opening, *rest = document.sections
    title, blocks = document.title, list(opening.blocks)
    if note and not note.is_in_force:
        # As a result of its own, a section would not say that it no longer holds.
        title += f" ({note.effective_status})"
        blocks += (text for section in rest for text in (section.title, *section.blocks))
        rest = []
    if note and note.type != "index":
        for anchor, names in _other_names(note, knowledge):
            if favours_titles:
                rest.append(DocumentSection(anchor, names, ()))
            else:
                blocks.append(names)
    return [replace(opening, anchor="top", title=title, blocks=tuple(blocks)), *rest]


def searchable_html(sections: list[DocumentSection], *, with_title: bool) -> str:
    pieces = []
    for section in sections:
        tag = "h1" if section is sections[0] else "h2"
        if with_title or tag == "h2":
            pieces.append(f'<{tag} id="{escape(section.anchor)}">{escape(section.title)}</{tag}>')
        # Material quotes the whole paragraph round a match.
        pieces += (f"<p>{escape(text)}</p> " for text in section.blocks)
    return "".join(pieces)


def parsed_sections(sections: list[DocumentSection]) -> Iterator[SimpleNamespace]:
    """What Material's parser makes of `searchable_html`."""

    def as_html(text: str) -> str:
        return escape(text, quote=False).replace("\n", " ")

    for section in sections:
        text = [f"<p>{as_html(block)}</p> " for block in section.blocks]
        yield SimpleNamespace(
            id=section is not sections[0] and section.anchor, title=[as_html(section.title)], text=text
        )


def search_weight(note: Note, knowledge: Knowledge) -> float:
    """The boost of a superseded note, which falls with each step between it and the end of its chain."""
    steps = 0
    current: Note | None = note
    while current and current.is_superseded and steps < _MAX_DEMOTIONS:
        steps, current = steps + 1, knowledge.successors.get(current)
    return round(_DEMOTION**steps, 10)


def _other_names(note: Note, knowledge: Knowledge) -> Iterator[tuple[str, str]]:
    """The other names that should find a note, each with the anchor in its header that shows it."""
    if _id_adds_words(note):
        yield "rb-facts", f"Id: {note.id}"
    # By the old titles too, or a search for one could not put the successor first.
    replaced = list(knowledge.predecessors.get(note, ())[:_REPLACED_NAMED])
    for predecessor in replaced:
        earlier = knowledge.predecessors.get(predecessor, ())[: _REPLACED_NAMED - len(replaced)]
        replaced += (other for other in earlier if other is not note)
    if replaced:
        names = (
            f"{predecessor.title} · {predecessor.id}" if _id_adds_words(predecessor) else predecessor.title
            for predecessor in replaced
        )
        yield "rb-replaces", f"Replaces {' · '.join(names)}"


def _id_adds_words(note: Note) -> bool:
    return not _words(note.id) <= _words(note.title)


def _words(text: str) -> set[str]:
    return set(re.split(r"[\s-]+", text.lower()))
