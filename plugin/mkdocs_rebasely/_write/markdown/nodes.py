"""Writes a note's tree anew, in the Markdown that GitHub and Python-Markdown agree on.

A copy would not do for an export: other hosts run the raw HTML that we show as text, and read lists
differently.
"""

import re
from collections.abc import Callable, Iterable, Iterator
from html import escape as escape_html

from markdown.extensions.toc import slugify
from msgspec import Struct
from msgspec.structs import replace

from ..._model import nodes
from ..._model.body import anchor_for
from ..._model.knowledge import Source
from ..._model.nodes import Link
from ..._model.notes import Note
from ..._model.resolver import FileTarget, Target, wiki_text
from ..links import PageLinks, shown_path
from .syntax import (
    BREAK,
    blocks,
    code,
    escape,
    escape_inline,
    fence,
    guard_lines,
    heading,
    link,
    quotation,
    table,
)

_MARKS = {"em": "*", "strong": "**", "s": "~~"}
_RULES = {"left": ":---", "center": ":---:", "right": "---:", "": "---"}
_BARE_ADDRESS = re.compile(r"https?://[\w./?=#%:-]+", re.ASCII)

EmbedWriter = Callable[[Source, Link], str]
"""Writes what an embed shows, or nothing if it is to stay a link."""


class NodeWriter(Struct, frozen=True):
    links: PageLinks
    note: Note | None = None
    """The note that the nodes come from, which its links are looked up in."""
    embed: EmbedWriter | None = None
    is_quoting: bool = False
    """The nodes are embedded, so their anchors and footnotes stay on their own page."""
    is_in_html: bool = False
    """A host may take the nodes' Markdown for raw HTML, so backticks would not keep a tag from running."""

    def blocks(self, children: Iterable[nodes.Block]) -> str:
        return blocks(*self._separated(children))

    def _separated(self, children: Iterable[nodes.Block]) -> Iterator[str]:
        previous = None
        for block in children:
            if markdown := self._block(block):
                if isinstance(block, nodes.List | nodes.Quote) and type(block) is previous:
                    yield BREAK
                yield markdown
                previous = type(block)

    def _block(self, block: nodes.Block) -> str:
        match block:
            case nodes.Paragraph(embed=Link() as embed):
                return self._embedded(embed) or guard_lines(self.line((embed,)))
            case nodes.Heading() if self.is_quoting:
                return f"**{self.line(block.children)}**" if block.children else ""
            case nodes.Paragraph():
                lines = (line.lstrip(" ") for line in self._inlines(block.children).strip().split("\n"))
                return guard_lines("\n".join(line for line in lines if line))
            case nodes.Heading():
                return heading(block.level, self.line(block.children) + _anchors(block))
            case nodes.CodeBlock() if self.is_in_html and "<" in block.code:
                return f"<pre><code>{_as_entities(block.code)}</code></pre>"
            case nodes.CodeBlock():
                return fence(block.language, block.code)
            case nodes.List():
                return self._list(block)
            case nodes.Quote():
                title = f"**{self.line(block.title.children, ('strong',))}**" if block.title else ""
                content = self.blocks(block.children[bool(block.title) :])
                return quotation(blocks(block.alert and f"[!{block.alert.upper()}]", title, content))
            case nodes.HtmlBlock():
                # No host reads Markdown within `pre`, and Python-Markdown only where the attribute says so.
                tag = "div" if block.tag == "pre" else block.tag
                opening = _start_tag(tag, (*block.attributes, ("markdown", "1")))
                content = replace(self, embed=None, is_in_html=True).blocks(block.children)
                return blocks(opening, content, f"</{tag}>")
            case nodes.Table():
                columns, *rows = ([self.line(cell) for cell in row.cells] for row in block.children)
                return table(columns, rows, [_RULES[alignment] for alignment in block.alignments])
            case nodes.Footnotes():
                return blocks(
                    *(self._item(f"[^{footnote.number}]:", footnote.children) for footnote in block.children)
                )
        return "---"

    def _embedded(self, link: Link) -> str:
        return self.embed(self.note, link) if self.embed and self.note else ""

    def _list(self, block: nodes.List) -> str:
        items = []
        for number, item in enumerate(block.children, block.start or 0):
            box = {None: "", False: "[ ] ", True: "[x] "}[item.is_done]
            marker = "-" if block.start is None else f"{number}."
            items.append(self._item(marker, item.children, box, is_tight=block.is_tight))
        return ("\n\n" if any("\n\n" in item_text for item_text in items) else "\n").join(items)

    def _item(self, marker: str, children: nodes.Blocks, box: str = "", *, is_tight: bool = False) -> str:
        # Python-Markdown wants an item to start with text.
        has_lead = bool(children) and isinstance(children[0], nodes.Paragraph)
        lead = (self._block(children[0]) if has_lead else "") or "&nbsp;"
        rest = self.blocks(children[has_lead:])
        is_tight = is_tight and rest.startswith(("- ", "1. ")) and "\n\n" not in rest
        text = f"{lead}\n{rest}" if is_tight else blocks(lead, rest)
        indent = " " * max(4, len(marker) + 1 if marker[0].isdigit() else 0)
        return f"{marker} {box}" + re.sub("\n(?!\n)", f"\n{indent}", text)

    def line(self, inlines: nodes.Inlines, within: tuple[str, ...] = ()) -> str:
        return " ".join(self._inlines(inlines, within).replace("  \n", self._break).split("\n")).strip()

    @property
    def _break(self) -> str:
        """What a line break becomes in a cell or a heading."""
        knowledge = self.links.site.knowledge
        return "<br>" if self.note and knowledge.base_of[self.note].format.syntax.has_html else "  \n"

    def _inlines(self, inlines: nodes.Inlines, within: tuple[str, ...] = ()) -> str:
        return run_together(self.inline(node, within) for node in inlines)

    def inline(self, node: nodes.Inline, within: tuple[str, ...] = ()) -> str:
        """`within` holds the styles that are open around the node."""
        match node:
            case str():
                return "\n".join(map(escape_inline, node.split("\n")))
            case nodes.Code():
                return self._code(node.text)
            case nodes.Math():
                # GitHub's form with backticks, which a host that has no math shows as code.
                tex = node.tex.replace("\\|", "\\Vert ").replace("|", "\\vert ").replace("<", "\\lt ")
                return f"${code(tex)}$"
            case nodes.Anchor():
                return "" if self.is_quoting else f"{_start_tag('a', (('id', node.name),))}</a>"
            case nodes.Styled() if node.tag not in _MARKS:
                content = self._inlines(node.children, within)
                return f"{_start_tag(node.tag, node.attributes)}{content}</{node.tag}>"
            case nodes.Styled():
                content = self._inlines(node.children, (*within, node.tag))
                mark = _MARKS[node.tag] if content.strip() and node.tag not in within else ""
                return f"{mark}{content}{mark}"
            case nodes.FootnoteReference() if self.is_quoting and self.note:
                return link(escape(f"[{node.number}]"), self.links.href(self.note))
            case nodes.FootnoteReference():
                return f"[^{node.number}]"
            case Link():
                return self.link(node, within)
        return "  \n"

    def _code(self, text: str) -> str:
        return f"<code>{_as_entities(text)}</code>" if self.is_in_html and "<" in text else code(text)

    def link(self, node: Link, within: tuple[str, ...] = ()) -> str:
        target = self.links.site.knowledge.targets(self.note).get(node) if self.note else None
        if node.kind == "wiki":
            return wiki_link(self.links, node, target)
        if node.kind == "link" and node.label == node.url and _BARE_ADDRESS.fullmatch(node.url):
            return f"<{node.url}>"
        label = escape_inline(node.label) if node.kind == "image" else self._inlines(node.children, within)
        if href := self.links.link_href(node, target):
            return "!" * (node.kind == "image") + link(label, href, node.tooltip)
        return label + in_place_of_href(node, target, self._code)


def wiki_link(links: PageLinks, node: Link, target: Target) -> str:
    text = escape(wiki_text(node, target))
    tooltip = target.mark.capitalize() if isinstance(target, Note) else ""
    return link(text, links.link_href(node, target), tooltip) if target else f"{text} (missing)"


def in_place_of_href(node: Link, target: Target, as_code: Callable[[str], str] = code) -> str:
    """What follows the label of a link that leads nowhere."""
    path = shown_path(node, target)
    return f" ({as_code(path)})" if path else "" if isinstance(target, FileTarget) else " (missing)"


def run_together(pieces: Iterable[str]) -> str:
    """Joins pieces of a line so that none changes the meaning of the next."""
    joined = [""]
    for piece in filter(None, pieces):
        if piece.startswith("[") and joined[-1].endswith("!"):
            joined[-1] = f"{joined[-1][:-1]}\\!"
        if piece.startswith("`") and joined[-1].endswith("`"):
            joined.append(BREAK)
        joined.append(piece)
    return "".join(joined)


def _start_tag(tag: str, attributes: nodes.Attributes) -> str:
    return "<{}{}>".format(tag, "".join(f' {key}="{_as_entities(value)}"' for key, value in attributes))


def _as_entities(text: str) -> str:
    """Text in which no sign can start a tag or any Markdown, or end a cell."""
    return re.sub(r"[^\w .-]", lambda found: f"&#{ord(found[0])};", text)


def _anchors(block: nodes.Heading) -> str:
    """Hosts make the same anchor of plain words, but of little else, so any other is spelled out."""
    is_plain = not any(isinstance(child, Link) for child in block.children)
    is_agreed = is_plain and block.anchor == anchor_for(block.text) == slugify(block.text, "-")
    return "" if is_agreed else f'<a id="{escape_html(block.anchor)}"></a>'
