"""Writes a note's tree as HTML. The markup is markdown-it's, which the styles expect."""

from collections.abc import Callable, Iterable
from html import escape
from typing import TypeVar, cast

from ..._model import nodes
from ..._model.nodes import Link
from ..._model.notes import Note
from ..._model.resolver import wiki_text
from ..._pages.elements import Marks
from ..links import PageLinks, shown_path

_Leaf = TypeVar("_Leaf", nodes.Paragraph, nodes.Heading, nodes.Row)


class NodeWriter:
    """Writes the notes and the links to notes of one page."""

    def __init__(
        self, links: PageLinks, code: Callable[[nodes.CodeBlock, int], str], permalink: str = ""
    ) -> None:
        """`code` highlights or draws a block, given its number. `permalink` is the mark beside a heading."""
        self.links, self._code, self._permalink = links, code, permalink
        self._knowledge = links.site.knowledge
        self._previewed: set[Note] = set()
        self._code_count = 0
        self._is_quoting = False
        self.marks: Marks = {}
        """Those of the page's own note."""
        self.embed: Callable[[Note, Link], str] = lambda *_: ""
        """Writes what an embed shows, or nothing if it is to stay a link."""

    def quoted(self, blocks: nodes.Blocks, note: Note) -> str:
        """An embedded section. Its anchors stay on its own page, so its headings have none here."""
        was_quoting, self._is_quoting = self._is_quoting, True
        html = self.blocks(blocks, note)
        self._is_quoting = was_quoting
        return html

    def blocks(self, blocks: Iterable[nodes.Block], note: Note) -> str:
        return "".join([self._block(block, note) for block in blocks])

    def _block(self, block: nodes.Block, note: Note) -> str:
        match block:
            case nodes.Paragraph(embed=Link() as link):
                return self._embed(block, link, note)
            case nodes.Paragraph():
                html = self._inlines(self._marked(block).children, note)
                return html if block.is_bare else f"<p>{html}</p>\n"
            case nodes.HtmlBlock():
                return _element(block.tag, block.attributes, self.blocks(block.children, note)) + "\n"
            case nodes.CodeBlock(is_math=True):
                return f'<p class="rb-math rb-math--display">{escape(block.code)}</p>\n'
            case nodes.Heading() if self._is_quoting:
                return f"<p><strong>{self._inlines(block.children, note)}</strong></p>\n"
            case nodes.Heading():
                return self._heading(block, note)
            case nodes.CodeBlock():
                return self.code(block)
            case nodes.List():
                return self._list(block, note)
            case nodes.Table():
                return self._table(block, note)
            case nodes.Quote(alert=""):
                return f"<blockquote>\n{self.blocks(block.children, note)}</blockquote>\n"
            case nodes.Quote():
                return self._alert(block, note)
            case nodes.Footnotes():
                items = "".join(self._footnote(footnote, note) for footnote in block.children)
                opening = (
                    '<hr class="footnotes-sep">\n<section class="footnotes">\n<ol class="footnotes-list">'
                )
                return f"{opening}\n{items}</ol>\n</section>\n"
        return "<hr>\n"

    def _marked(self, leaf: _Leaf) -> _Leaf:
        return cast(_Leaf, self.marks.get(id(leaf), leaf)) if self.marks and not self._is_quoting else leaf

    def _embed(self, paragraph: nodes.Paragraph, link: Link, note: Note) -> str:
        """What it shows, or else its link alone, without the `!` that asked for more."""
        html = self.embed(note, link)
        if not html:
            html = self._link(link, note) if paragraph.is_bare else f"<p>{self._link(link, note)}</p>\n"
        marked = self._marked(paragraph)
        if marked is not paragraph and isinstance(mark := marked.children[0], nodes.Styled):
            return _element("section", mark.attributes, html) + "\n"
        return html

    def _alert(self, quote: nodes.Quote, note: Note) -> str:
        title = quote.alert.capitalize()
        if quote.title:
            title = self._inlines(self._marked(quote.title).children, note)
        content = self.blocks(quote.children[bool(quote.title) :], note)
        outer, inner = ("div", "p") if quote.is_open is None else ("details", "summary")
        opening = (
            f'<{outer} class="markdown-alert markdown-alert-{quote.alert}"{" open" * bool(quote.is_open)}>'
        )
        return f'{opening}\n<{inner} class="markdown-alert-title">{title}</{inner}>\n{content}</{outer}>\n'

    def code(self, block: nodes.CodeBlock) -> str:
        self._code_count += 1
        return self._code(block, self._code_count)

    def _heading(self, heading: nodes.Heading, note: Note) -> str:
        anchor, content = escape(heading.anchor), self._inlines(self._marked(heading).children, note)
        permalink = f'<a class="headerlink" href="#{anchor}" title="Permanent link">{self._permalink}</a>'
        content += permalink if self._permalink else ""
        # A link to a section opens the page below its banner.
        mark = f' data-mark="{note.mark}"' if note.mark and heading is not note.body.title else ""
        return f'<h{heading.level} id="{anchor}"{mark}>{content}</h{heading.level}>\n'

    def _list(self, block: nodes.List, note: Note) -> str:
        tag = "ul" if block.start is None else "ol"
        start = "" if block.start in (None, 1) else f' start="{block.start}"'
        tasks = ' class="contains-task-list"' * any(item.is_done is not None for item in block.children)
        items = "".join(self._item(item, note, is_tight=block.is_tight) for item in block.children)
        return f"<{tag}{start}{tasks}>\n{items}</{tag}>\n"

    def _item(self, item: nodes.Item, note: Note, *, is_tight: bool) -> str:
        html = "<li>"
        if item.is_done is not None:
            state, checked = ("Done", " checked") if item.is_done else ("To do", "")
            mark = f"Marked {item.mark}"
            names = _attributes({"aria-label": mark, "title": mark} if item.mark else {"aria-label": state})
            html = f'<li class="task-list-item"><input type="checkbox"{names} disabled{checked}> '
        pieces = [html]
        for block in item.children:
            if is_tight and isinstance(block, nodes.Paragraph) and not block.embed:
                pieces.append(self._inlines(self._marked(block).children, note))
            else:
                pieces += "" if pieces[-1].endswith("\n") else "\n", self._block(block, note)
        return f"{''.join(pieces)}</li>\n"

    def _table(self, table: nodes.Table, note: Note) -> str:
        styles = [f' style="text-align:{alignment}"' if alignment else "" for alignment in table.alignments]

        def row(cells: Iterable[nodes.Inlines], tag: str) -> str:
            written = (
                f"<{tag}{style}>{self._inlines(cell, note)}</{tag}>\n"
                for cell, style in zip(cells, styles, strict=True)
            )
            return f"<tr>\n{''.join(written)}</tr>\n"

        header = row(self._marked(table.children[0]).cells, "th")
        body = "".join(row(self._marked(other).cells, "td") for other in table.children[1:])
        body = f"<tbody>\n{body}</tbody>\n" if body else ""
        return f"<table>\n<thead>\n{header}</thead>\n{body}</table>\n"

    def _footnote(self, footnote: nodes.Footnote, note: Note) -> str:
        # The variation selector keeps iOS from showing the arrow as an emoji.
        ways_back = "".join(
            f' <a href="#fnref{_numbered(footnote.number, repeat)}" class="footnote-backref">↩\ufe0e</a>'
            for repeat in range(footnote.reference_count)
        )
        content = self.blocks(footnote.children, note)
        closing = "</p>\n" if footnote.children and isinstance(footnote.children[-1], nodes.Paragraph) else ""
        content = content.removesuffix(closing) + ways_back + closing
        return f'<li id="fn{footnote.number}" class="footnote-item">{content}</li>\n'

    def _inlines(self, inlines: nodes.Inlines, note: Note | None) -> str:
        return "".join([self.inline(node, note) for node in inlines])

    def inline(self, node: nodes.Inline, note: Note | None = None) -> str:
        match node:
            case str():
                return escape(node, quote=False)
            case Link():
                return self._link(node, note)
            case nodes.Code():
                return f"<code>{escape(node.text, quote=False)}</code>"
            case nodes.Styled():
                return _element(node.tag, node.attributes, self._inlines(node.children, note))
            case nodes.Math():
                return (
                    f'<span class="rb-math{" rb-math--display" * node.is_display}">{escape(node.tex)}</span>'
                )
            case nodes.Anchor():
                return "" if self._is_quoting else f'<span id="{escape(node.name)}"></span>'
            case nodes.FootnoteReference() if self._is_quoting and note:
                link = f'<a href="{escape(self.links.href(note))}#fn{node.number}">[{node.number}]</a>'
                return f'<sup class="footnote-ref">{link}</sup>'
            case nodes.FootnoteReference():
                name = _numbered(node.number, node.repeat)
                link = f'<a href="#fn{node.number}" id="fnref{name}">[{name}]</a>'
                return f'<sup class="footnote-ref">{link}</sup>'
        return "<br>\n"

    def note_link(self, note: Note, html: str, fragment: str = "", *, has_preview: bool = True) -> str:
        """A link to a note, around text that is HTML already."""
        return f"<a{_attributes(self._note_attributes(note, fragment, has_preview=has_preview))}>{html}</a>"

    def _link(self, link: Link, note: Note | None) -> str:
        target = self._knowledge.targets(note).get(link) if note else None
        attributes = dict(link.attributes) | ({"title": link.tooltip} if link.tooltip else {})
        missing = {"class": "rb-missing", "title": f"Missing: {link.written_target}"}
        label = escape(wiki_text(link, target)) if link.kind == "wiki" else self._inlines(link.children, note)
        if link.kind != "image" and isinstance(target, Note):
            if link.target or self._is_quoting:
                attributes = self._note_attributes(target, link.fragment, has_preview=True) | attributes
            else:
                attributes["href"] = f"#{target.body.anchor(link.fragment) or link.fragment}"
            return f"<a{_attributes(attributes)}>{label}</a>"
        href = self.links.link_href(link, target) if link.url or link.target else ""
        if link.kind == "image":
            return (
                f"<img{_attributes({'alt': link.label} | attributes | ({'src': href} if href else missing))}>"
            )
        if href:
            return f"<a{_attributes(attributes | {'href': href})}>{label}</a>"
        if not target:
            tag = "span" if link.kind == "wiki" else "a"
            return f"<{tag}{_attributes(attributes | missing)}>{label}</{tag}>"
        path = shown_path(link, target) if link.kind == "link" else ""
        after = f" (<code>{escape(path)}</code>)" if path else ""
        return f"<a{_attributes(attributes | {'class': 'rb-path'})}>{label}</a>{after}"

    def _note_attributes(self, note: Note, fragment: str, *, has_preview: bool) -> dict[str, str]:
        classes = "rb-link rb-link--superseded" if note.is_superseded else "rb-link"
        attributes = {"class": classes, "href": self.links.note_href(note, fragment)}
        attributes |= {"data-mark": note.mark} if note.mark else {}
        return attributes | self._preview(note) if has_preview else attributes

    def _preview(self, note: Note) -> dict[str, str]:
        """A page opened from disk can fetch nothing, so its first link to a note carries the preview."""
        if note in self._previewed:
            return {"data-title": ""}
        self._previewed.add(note)
        is_stale = self._knowledge.base_of[note].state(note) == "stale"
        facts = {
            "data-type": note.type,
            "data-status": note.effective_status,
            "data-freshness": "stale" if is_stale else "",
            "data-summary": self._knowledge.summary(note),
        }
        return {"data-title": note.title} | {name: value for name, value in facts.items() if value}


def _element(tag: str, attributes: nodes.Attributes, html: str) -> str:
    # Where a browser ends a misplaced `div` early, its end tag would close one of the page's own.
    name = "section" if tag == "div" else tag
    if name == "section" and ("align", "center") in attributes:
        attributes = (("style", "text-align:center"),)
    return f"<{name}{_attributes(dict(attributes))}>{html}</{name}>"


def _numbered(number: int, repeat: int) -> str:
    return f"{number}:{repeat}" if repeat else str(number)


def _attributes(attributes: dict[str, str]) -> str:
    return "".join([f' {name}="{escape(value)}"' for name, value in attributes.items()])
