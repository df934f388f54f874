"""Writes the elements of a page as HTML. Most are written by the macro of the same name."""

from collections.abc import Callable, Iterable, Mapping
from html import escape
from typing import cast

from markupsafe import Markup

from ..._model.embeds import NoteSection
from ..._model.knowledge import Backlink, Source
from ..._model.nodes import CodeBlock, Heading, Inline, Link
from ..._model.notes import Note
from ..._model.resolver import wiki_text
from ..._pages.elements import Detail, Element, ForgeLink, Marks, NoteLink, NoteText, PageLink, Piece
from ..._pages.kinds.embeds import embedded
from .nodes import NodeWriter

Macros = Mapping[type, Callable[..., str]]
"""The macro that writes each class of element. It takes the element and the writer."""


class ElementWriter:
    """Templates know it as `write`, and call it with the pieces of a text or with blocks."""

    def __init__(self, nodes: NodeWriter, macros: Macros) -> None:
        self._nodes, self._macros = nodes, macros
        self.href = nodes.links.href
        nodes.embed = self.embed

    def embed(self, source: Source, link: Link) -> Markup:
        """What an embed shows, or nothing if it is to stay a link."""
        element = embedded(self._nodes.links.site, source, link)
        return self([element] if element else [])

    def __call__(self, elements: Iterable[Piece | Element]) -> Markup:
        return Markup("".join([self._element(element) for element in elements]))

    def _element(self, element: Piece | Element | NoteSection | CodeBlock) -> str:
        if macro := self._macros.get(type(element)):
            return macro(element, self)
        match element:
            case NoteLink(note=note, heading=Heading() as heading):
                return self._nodes.note_link(note, escape(f"{note.title} › {heading.text}"), heading.anchor)
            case NoteSection():
                return self._nodes.quoted(element.blocks, element.note)
            case CodeBlock():
                return self._nodes.code(element)
            case NoteLink(note=note, hidden_length=length):
                hidden = f"<span hidden>{escape(note.title[:length])}</span>" if length else ""
                return self._nodes.note_link(
                    note, hidden + escape(note.title[length:]), has_preview=element.has_preview
                )
            case Detail():
                return f" <small>{self(element.children)}</small>"
            case PageLink() | ForgeLink():
                href = (
                    element.url if isinstance(element, ForgeLink) else element.key and self.href(element.key)
                )
                text = self._element(element.text)
                return f'<a href="{escape(str(href))}">{text}</a>' if href else text
            case NoteText(note=note):
                return f'<div class="rb-body">\n{self._nodes.blocks(note.body.below_title, note)}</div>\n'
        return self._nodes.inline(cast(Inline, element))

    def mark(self, marks: Marks) -> "ElementWriter":
        """From now on, marks the doubtful sentences of the page's note."""
        self._nodes.marks = marks
        return self

    def says(self, note: Note | None, words: str) -> bool:
        """Whether a note opens with the words."""
        opening = f"{note.title} {self._nodes.links.site.knowledge.summary(note)}" if note else ""
        return words.casefold().strip(" .") in opening.casefold()

    def title(self, note: Note) -> Markup:
        """The heading that a note opens with."""
        return Markup(self._nodes.blocks(filter(None, [note.body.title]), note))

    def backlink(self, backlink: Backlink, note: Note) -> Markup:
        """A link to its source, and its sentence, in which the link to `note` stands out."""
        source = backlink.source
        link = (
            NoteLink(source, has_preview=False)
            if isinstance(source, Note)
            else PageLink(source, source.title)
        )
        targets, pieces = self._nodes.links.site.knowledge.targets(source), []
        for part in backlink.sentence:
            target = None if isinstance(part, str) else targets.get(part)
            text = escape(part if isinstance(part, str) else wiki_text(part, target))
            pieces.append(f"<b>{text}</b>" if target is note else text)
        return Markup(f"{self._element(link)}\n<p>{''.join(pieces).strip()}</p>")
