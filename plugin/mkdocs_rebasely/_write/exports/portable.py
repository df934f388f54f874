"""Writes a note's text anew, in the Markdown that GitHub and Python-Markdown agree on.

A copy would not do: other hosts run the raw HTML that we show as text, and read lists differently.
"""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from html import escape as escape_html
from itertools import groupby

from markdown.extensions.toc import slugify

from ..._model.body import Link, anchor_for
from ..._model.notes import Note
from .elements import Element, tree_of
from .pen import Pen
from .text import BREAK, blocks, code, escape_inline, fence, guard_lines, heading, link, quotation, table

_HEADINGS = ("h1", "h2", "h3", "h4", "h5", "h6")
_LISTS = ("ul", "ol")
_QUOTES = ("blockquote", "div")
_BLOCKS = (*_HEADINGS, *_LISTS, *_QUOTES, "p", "pre", "hr", "table", "section")
_MARKS = {"em": "*", "strong": "**", "s": "~~", "del": "~~"}
_RULES = {"text-align:left": ":---", "text-align:center": ":---:", "text-align:right": "---:"}
_BARE_ADDRESS = re.compile(r"https?://[\w./?=#%:-]+", re.ASCII)

_Nodes = Sequence[Element | str]


@dataclass(frozen=True, slots=True)
class PortableWriter:
    pen: Pen
    note: Note

    def title(self) -> str:
        """Empty unless the title opens the text."""
        return self._line(tree_of(self.note.body.title_html).children)

    def body(self) -> str:
        return blocks(*self._blocks(tree_of(self.note.body.html).children))

    def _blocks(self, nodes: _Nodes) -> Iterator[str]:
        previous = ""
        for element in _with_paragraphs(nodes):
            if markdown := self._block(element):
                if any(previous in kind and element.tag in kind for kind in (_LISTS, _QUOTES)):
                    yield BREAK
                yield markdown
                previous = element.tag

    def _block(self, element: Element) -> str:
        if element.block:
            return fence(element.block.language, element.block.code)
        if element.tag in _HEADINGS:
            return self._heading(element)
        if element.tag in _LISTS:
            return self._list(element)
        if element.tag in _QUOTES:
            return quotation(blocks(*self._blocks(element.children)))
        if element.tag == "table":
            return self._table(element)
        if element.tag == "section":
            notes = enumerate(element.all("ol")[0].all("li"), 1)
            return blocks(*(self._item(f"[^{number}]:", each) for number, each in notes))
        if element.tag == "hr":
            return "" if element.is_a("footnotes-sep") else "---"
        if element.is_a("markdown-alert-title"):
            return f"[!{element.text.strip().upper()}]"
        lines = (line.lstrip(" ") for line in self._inline(element.children).strip().split("\n"))
        return guard_lines("\n".join(line for line in lines if line))

    def _heading(self, element: Element) -> str:
        anchor, text = element.attributes["id"], element.text
        # Hosts make anchors of plain words alike, and of little else.
        is_agreed = anchor == anchor_for(text) == slugify(text, "-")
        is_plain = not any(each.link for each in element.children if isinstance(each, Element))
        mark = "" if is_agreed and is_plain else f'<a id="{escape_html(anchor)}"></a>'
        return heading(int(element.tag[1]), self._line(element.children) + mark)

    def _list(self, element: Element) -> str:
        numbered = enumerate(element.all("li"), int(element.attributes.get("start", 1)))
        items = [self._item(f"{n}." if element.tag == "ol" else "-", each) for n, each in numbered]
        return ("\n\n" if any("\n\n" in each for each in items) else "\n").join(items)

    def _item(self, marker: str, item: Element) -> str:
        children = _with_paragraphs(item.children)
        boxes = "".join("[x] " if "checked" in each.attributes else "[ ] " for each in item.all("input"))
        # Python-Markdown wants an item to start with text.
        has_lead = bool(children) and children[0].tag == "p"
        lead = (self._block(children.pop(0)) if has_lead else "") or "&nbsp;"
        rest = blocks(*self._blocks(children))
        is_tight = rest.startswith(("- ", "1. ")) and "\n\n" not in rest and not item.all("p")
        text = f"{lead}\n{rest}" if is_tight else blocks(lead, rest)
        indent = " " * max(4, len(marker) + 1 if marker[0].isdigit() else 0)
        return f"{marker} {boxes}" + re.sub("\n(?!\n)", f"\n{indent}", text)

    def _table(self, element: Element) -> str:
        rows = [row.all("th", "td") for part in element.all("thead", "tbody") for row in part.all("tr")]
        columns, *rest = ([self._line(cell.children) for cell in row] for row in rows)
        return table(columns, rest, [_RULES.get(cell.attributes.get("style", ""), "---") for cell in rows[0]])

    def _line(self, nodes: _Nodes) -> str:
        return " ".join(self._inline(nodes).split("\n")).strip()

    def _inline(self, nodes: _Nodes) -> str:
        pieces = [""]
        for node in nodes:
            is_text = isinstance(node, str)
            piece = (
                "\n".join(map(escape_inline, node.split("\n"))) if isinstance(node, str) else self._span(node)
            )
            if not is_text and piece.startswith("[") and pieces[-1].endswith("!"):
                pieces[-1] = f"{pieces[-1][:-1]}\\!"
            if piece.startswith("`") and pieces[-1].endswith("`"):
                pieces.append(BREAK)
            pieces += [piece] if piece else []
        return "".join(pieces)

    def _span(self, element: Element) -> str:
        href, tooltip = element.attributes.get("href", ""), element.attributes.get("title", "")
        if element.link:
            return self._local_link(element.link, element)
        if element.tag == "code":
            return code(element.text)
        if element.tag == "br":
            return "  "
        if element.tag == "img":
            return "!" + link(escape_inline(element.attributes["alt"]), element.attributes["src"], tooltip)
        if element.is_a("footnote-ref"):
            return f"[^{element.text.strip('[]').partition(':')[0]}]"
        if element.is_a("footnote-backref"):
            return ""
        if element.text == href and _BARE_ADDRESS.fullmatch(href):
            return f"<{href}>"
        content = self._inline(element.children)
        mark = _MARKS.get(element.tag, "") if content.strip() else ""
        return link(f"{mark}{content}{mark}", href, tooltip)

    def _local_link(self, written: Link, element: Element) -> str:
        target = self.pen.site.knowledge.targets(self.note).get(written)
        if written.kind == "wiki":
            return self.pen.wiki_link(written, target)
        label = escape_inline(written.label) if written.kind == "image" else self._inline(element.children)
        if href := self.pen.link_href(written, target):
            return "!" * (written.kind == "image") + link(label, href, written.tooltip)
        return label + self.pen.in_place_of_href(written, target)


def _with_paragraphs(nodes: _Nodes) -> list[Element]:
    """The text of a tight list's item is in no paragraph."""
    result = []
    for is_block, run in groupby(nodes, lambda each: isinstance(each, Element) and each.tag in _BLOCKS):
        if is_block:
            result += [each for each in run if isinstance(each, Element)]
        elif content := [*run]:
            paragraph = Element("p", children=content)
            has_spans = any(isinstance(each, Element) and each.tag != "input" for each in content)
            result += [paragraph] if has_spans or paragraph.text.strip() else []
    return result
