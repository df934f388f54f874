"""Writes a page as Markdown: for an export, which another host renders, or for a program to read."""

from collections.abc import Iterable, Iterator

from msgspec import Struct

from ..._model.embeds import NoteSection
from ..._model.knowledge import Backlink, Source
from ..._model.nodes import Link
from ..._model.notes import Note
from ..._pages import elements
from ..._pages.diagrams.kinds import style_of
from ..._pages.diagrams.mermaid import Node
from ..._pages.elements import Element, Fact, Figure, Page, Piece, Text
from ..._pages.kinds.embeds import embedded
from ..._pages.kinds.pieces import joined
from ..links import PageLinks
from .nodes import NodeWriter, run_together
from .source import resolved_source
from .syntax import (
    BREAK,
    blocks,
    bullets,
    code,
    escape,
    escape_inline,
    fence,
    guard_lines,
    heading,
    link,
    quotation,
    section,
    table,
)


class PageWriter(Struct, frozen=True):
    links: PageLinks

    @property
    def _is_export(self) -> bool:
        return self.links.output == "export"

    def page(self, page: Page) -> str:
        note, sidebar = page.note, page.sidebar
        title = note.body.title if note else None
        banners = (self._element(banner) for banner in (*page.banners, page.problems) if banner)
        facts = self._facts(page.facts)
        return blocks(
            heading(1, NodeWriter(self.links, note).line(title.children) if title else escape(page.title)),
            f"\n\n{BREAK}\n\n".join(banners),
            facts,
            "---" if facts and note and note.body.below_title else "",
            self._elements(page.blocks),
            section(
                "Linked from",
                self._element(sidebar.backlinks),
                self._text(filter(None, [sidebar.all_backlinks])),
            )
            if sidebar
            else "",
        )

    def note_text(self, note: Note) -> str:
        """A note's text below its title: written anew for another host, but as typed for a program."""
        if self._is_export:
            return NodeWriter(self.links, note, self.embed).blocks(note.body.below_title)
        return resolved_source(self.links, note, self.embed)

    def embed(self, source: Source, link: Link) -> str:
        """What an embed shows, or nothing if it is to stay a link."""
        site = self.links.site
        # An agent is told where code is, and reads it for itself.
        if self.links.output == "repository" and not isinstance(site.embeds.of(source, link), NoteSection):
            return ""
        element = embedded(site, source, link)
        return self._embedded(element) if element else ""

    def _embedded(self, element: elements.Embedded) -> str:
        caption, content = self._text(element.caption), element.content
        if isinstance(content, NoteSection):
            writer = NodeWriter(self.links, content.note, self.embed, is_quoting=True)
            return blocks(caption, quotation(writer.blocks(content.blocks)))
        return blocks(
            caption,
            self._figure(content) if isinstance(content, Figure) else fence(content.language, content.code),
        )

    def _elements(self, children: Iterable[Element]) -> str:
        return blocks(*map(self._element, children))

    def _element(self, element: Element) -> str:
        match element:
            case elements.NoteText():
                return self.note_text(element.note)
            case elements.Embedded():
                return self._embedded(element)
            case elements.Prose():
                return self._text(element.text)
            case elements.Facts():
                return self._facts(element.facts)
            case elements.Entries():
                return bullets(map(self._text, element.items))
            case elements.Backlinks():
                return bullets(map(self._backlink, element.shown))
            case elements.NoteList():
                return self._element(element.listing)
            case elements.Listing(shown=shown):
                rows = ([self._text(row[n]) for n, _ in shown] for row in element.rows)
                return table([column.title for _, column in shown], rows)
            case Figure():
                return self._figure(element)
            case elements.Section():
                badge = f" ({element.badge.text})" if element.badge else ""
                title = self._text([elements.PageLink(element.key, element.title), badge])
                return blocks(heading(element.level, title), self._elements(element.blocks))
            case elements.Banner():
                return quotation(blocks(f"**{element.title}**", self._elements(element.blocks)))
            case elements.DoubtfulSentences():
                return blocks(element.lead, bullets(map(self._doubtful_sentence, element.sentences)))
            case elements.Switcher() | elements.Tallies():
                return ""  # These only lead to what the page has further down.

    def _facts(self, facts: Iterable[Fact]) -> str:
        return bullets(f"**{escape(fact.label)}:** {self._text(fact.value)}" for fact in facts if fact.value)

    def _doubtful_sentence(self, sentence: elements.DoubtfulSentence) -> str:
        places = joined((change.place for change in sentence.changes), ", ")
        return self._text(["“", *sentence.quote, "” (", *places, ")"])

    def _backlink(self, backlink: Backlink) -> str:
        source = backlink.source
        mark = f" ({source.effective_status})" if isinstance(source, Note) and not source.is_in_force else ""
        sentence = self.links.site.knowledge.plain(backlink.sentence, source) if self._is_export else ""
        return self._text([elements.PageLink(source, source.title), mark, sentence and f": {sentence}"])

    def _figure(self, figure: Figure) -> str:
        """The diagram, and the same as a list. A program has more use for the list alone."""
        diagram = figure.diagram
        drawing = fence("mermaid", diagram.source) if diagram.source and self._is_export else ""
        # The page of a component has its connections in tables.
        entries = (
            [] if any(node.is_focus for node in diagram.nodes) else list(map(self._text, _entries(figure)))
        )
        if diagram.type == "flow" and not figure.steps:
            return blocks(drawing, "\n".join(f"{number}. {entry}" for number, entry in enumerate(entries, 1)))
        return blocks(
            drawing, section(figure.list_title, bullets(entries)) if figure.list_title else bullets(entries)
        )

    def _text(self, text: Iterable[Piece]) -> str:
        """One line. A badge is bold where it opens the line, and in brackets where it follows something."""
        written: list[str] = []
        pieces = list(text)
        for piece in pieces:
            markdown = self._piece(piece)
            if isinstance(piece, elements.Badge) and len(pieces) > 1:
                markdown = f"({markdown})" if written else f"**{markdown}**"
            elif isinstance(piece, elements.Detail) and written:
                markdown = f": {markdown}"
            written += [markdown] if markdown else []
        return guard_lines(run_together(written).strip())

    def _piece(self, piece: Piece) -> str:
        match piece:
            case str():
                return escape_inline(piece)
            case elements.PageLink():
                return link(self._piece(piece.text), self.links.href(piece.key) if piece.key else "")
            case elements.NoteLink(note=note, heading=at):
                title, anchor = (f"{note.title} › {at.text}", at.anchor) if at else (note.title, "")
                return link(escape(title), self.links.note_href(note, anchor)) + (
                    f" ({note.mark})" if note.mark else ""
                )
            case elements.ForgeLink():
                return link(self._piece(piece.text), piece.url)
            case elements.SourceLink():
                return link(code(piece.path), piece.url if self._is_export else "")
            case elements.Detail() | elements.Folded():
                return self._text(piece.children)
            case elements.Badge():
                return escape(piece.text)
            case elements.Missing():
                return code(piece.name)
            case elements.Day():
                return str(piece.day)
            case elements.ComponentKind():
                return escape(style_of(piece.kind).name)
            case elements.TypeDot() | elements.Meter():
                return ""
        return NodeWriter(self.links).inline(piece)


def _entries(figure: Figure) -> Iterator[Text]:
    def name(node: Node) -> Piece:
        return elements.PageLink(node.component, node.name)

    diagram = figure.diagram
    for index, edge in enumerate(diagram.edges):
        step = figure.steps[index] if figure.steps else None
        number, label = (step.number, step.text) if step else (None, [edge.label])
        joint = ": " if diagram.type == "flow" else " via " if edge.label else ""
        yield [
            f"Step {number}, " if number else "",
            name(edge.source),
            " → ",
            name(edge.target),
            joint,
            *label,
        ]
    if diagram.type == "jobs":
        yield from ([name(node)] for node in diagram.unconnected)
