"""What a note says, apart from how its Markdown is laid out."""

import re
from collections.abc import Iterable, Iterator
from html import escape

from msgspec import Struct

from ..nodes import (
    Block,
    Code,
    CodeBlock,
    Container,
    FootnoteReference,
    Heading,
    Inlines,
    Item,
    LineBreak,
    Link,
    Math,
    Paragraph,
    Row,
    Styled,
)
from ..notes import Note
from ..status import starts_with_status

_STATUS_HEADING = re.compile(
    r"(status)\s*(?::|$)|(?:relations|links|related(?: decisions)?):?$", re.IGNORECASE
)
_STATUS_FIELD = re.compile(r"\s*(?:status|date)\s*:", re.IGNORECASE)
_ANY_FIELD = re.compile(r"\s*\w[\w -]{0,30}:\s")
_SUCCESSOR = re.compile(r"\W*(?:super[sc]eded|replaced|amended)[ _-]by\b", re.IGNORECASE)


class NormalizedText(Struct, frozen=True):
    text: str
    """Its words and their styles, with no white space, and without the targets of `links`."""
    links: tuple[Link, ...]
    """Those that stay within the repository."""


class _Line(Struct):
    plain: str = ""
    marked: str = ""
    """The same with tags for its styles and links, only to be compared."""
    links: list[Link] = []

    def add(self, text: str, tag: str = "") -> None:
        self.plain += text
        self.marked += f"<{escape(tag)}>{escape(text)}</>" if tag else escape(text)


_Block = tuple[Block, list[_Line]]


def normalized_text(note: Note, *, keeps_status_in_text: bool) -> NormalizedText:
    """A note's text for comparing. A status that the format keeps in the text is left out."""
    title = _lines(note.body.title.children if note.body.title else ())
    if note.number:
        # A clash of numbers is mended by giving one decision another.
        title[0].marked = re.sub(r"^(\D{0,5})\d+", r"\1", title[0].marked)
    blocks = list(_blocks(note.body.below_title))
    if keeps_status_in_text:
        # Reading has found the status in whatever language or layout.
        status = _line_at(blocks, note.line_of("status")) if note.line_of("status") > 1 else None
        lines = [*title, *(line for line in _without_status(blocks) if line is not status)]
    else:
        lines = [*title, *(line for _, block_lines in blocks for line in block_lines)]
    text = "".join("".join(line.marked for line in lines).split())
    return NormalizedText(text, tuple(link for line in lines for link in line.links if not link.url))


def _line_at(blocks: Iterable[_Block], number: int) -> _Line | None:
    for block, lines in blocks:
        if isinstance(block, Row | Paragraph | Heading) and 0 <= number - block.span.line < len(lines):
            return lines[number - block.span.line]
    return None


def _blocks(blocks: Iterable[Block]) -> Iterator[_Block]:
    for block in blocks:
        if isinstance(block, Item) and block.is_done is not None:
            yield block, [_Line(marked=f"<task {block.is_done}>")]
        if isinstance(block, Container):
            yield from _blocks(block.children)
        elif isinstance(block, Row):
            # A row reads as a field does, like "Status: accepted".
            yield block, _lines(tuple(node for cell in block.cells for node in (*cell, ": ")))
        elif isinstance(block, Paragraph | Heading):
            yield block, _lines(block.children)
        else:
            yield block, _lines((Code(block.code if isinstance(block, CodeBlock) else "---"),))


def _lines(inlines: Inlines) -> list[_Line]:
    lines = [_Line()]

    def add(nodes: Inlines) -> None:
        for node in nodes:
            match node:
                case str() | LineBreak():
                    for index, text in enumerate((node if isinstance(node, str) else "\n").split("\n")):
                        if index:
                            lines.append(_Line())
                        lines[-1].add(text)
                case Code():
                    lines[-1].add(node.text, "code")
                case Math():
                    lines[-1].add(node.tex, "math")
                case FootnoteReference():
                    lines[-1].add("", f"footnote {node.number}")
                case Styled():
                    lines[-1].add("", node.tag)
                    add(node.children)
                    lines[-1].add("", f"/{node.tag}")
                case Link():
                    lines[-1].links.append(node)
                    lines[-1].add("" if node.children else node.label, f"link {node.url}")
                    add(node.children)

    add(inlines)
    return lines


def _without_status(blocks: Iterable[_Block]) -> Iterator[_Line]:
    """Leaves out the status below the title, and the entries under headings such as Status and Relations."""
    is_top, is_about_status, holds_status = True, False, False
    for block, lines in blocks:
        plain = "\n".join(line.plain for line in lines).strip()
        has_link = any(line.links for line in lines)
        if isinstance(block, Heading) and block.level > 1:
            heading = _STATUS_HEADING.match(plain)
            is_top, is_about_status = False, bool(heading)
            holds_status = bool(heading and heading[1] and heading.end() == len(plain))
            if not heading:
                yield from lines
        elif holds_status:
            holds_status = False
        elif is_about_status and (has_link or starts_with_status(plain)):
            pass
        elif not (_SUCCESSOR.match(plain) and (has_link or is_top)):
            if is_top or is_about_status:
                yield from _without_status_fields(lines)
            else:
                yield from lines


def _without_status_fields(lines: Iterable[_Line]) -> Iterator[_Line]:
    """Leaves out the status and date fields. A field runs up to the line of the next one."""
    is_status = False
    for line in lines:
        is_status = bool(_STATUS_FIELD.match(line.plain)) or (is_status and not _ANY_FIELD.match(line.plain))
        if not is_status:
            yield line
