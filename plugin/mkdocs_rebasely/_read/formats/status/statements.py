"""Reads what a note says about itself in its text, line by line."""

import re
from collections.abc import Iterable, Iterator

from msgspec import Struct
from msgspec.structs import replace

from ...._model.body import Body
from ...._model.nodes import (
    Block,
    Code,
    Container,
    Heading,
    Inlines,
    Leaf,
    LineBreak,
    Link,
    Styled,
    Table,
    inlines_of,
)
from ...._model.plain_text import Passage
from ...markdown import parse_markdown
from .words import is_status_label

LINK_MARK = "[\N{OBJECT REPLACEMENT CHARACTER}]"
_MAX_LENGTH = 1000
_HEADER_SECTIONS = re.compile(
    r"|meta(?:data|daten)?|(?:document |adr )?(?:info|information|details|properties)"
)
_FIRST_FIELD = re.compile(r"[^:：]{1,40}[:：]")
# Signs that prose has too divide fields only before a capital.
_BETWEEN_FIELDS = re.compile(
    r"(?: ?[|｜·•] ?|(?: [/–—-] |[,;] |(?<=\d) )(?=[A-Z]))"
    r"(?=(?:[^\w\s\[]{1,3} )?[^\W\d]+(?:[ -][^\W\d]+){0,2} ?[:：](?!//))"
)
# What stands beside "Status" in a row of names. Anything else there is its value.
COLUMN_NAMES = re.compile(
    r"(?i)(?:last |decision )?(?:dat\w+|fecha|updated|created|authors?|author\(s\)|owners?|deciders"
    r"|when|by|notes?|comments?|version|日付)"
)


class Statement(Struct, frozen=True):
    line: int
    text: str
    """Plain text, without what is struck out. Each link stands in it as `LINK_MARK`."""
    links: tuple[Link, ...]
    section: str = ""
    """The heading above it, in lower case. It is empty up to the first one after the title."""
    is_heading: bool = False
    is_in_header: bool = True
    """It stands above the first section, or in one with a name such as Metadata."""

    def link_at(self, position: int) -> Link:
        return self.links[self.text.count(LINK_MARK, 0, position)]


def statements(body: Body) -> list[Statement]:
    """Each line of a heading, a paragraph or a table."""
    in_comments = {line for span in body.hidden for line in range(span.line + 1, span.end_line + 1)}
    found: list[Statement] = []
    section, has_title = "", False
    for leaf, inlines in _texts(body.blocks):
        if isinstance(leaf, Heading):
            section = leaf.text.rstrip(" :").lower() if has_title or leaf.level > 1 else ""
            has_title = True
        is_in_header = bool(_HEADER_SECTIONS.fullmatch(section))
        number = leaf.span.line
        for index, line in enumerate(_lines(inlines)):
            text = "".join(piece if isinstance(piece, str) else LINK_MARK for piece in line)
            text = " ".join(text[: 2 * _MAX_LENGTH].split())[:_MAX_LENGTH]
            links = tuple(piece for piece in line if isinstance(piece, Link))
            # A link at the start of a line completes the line above, such as "Superseded by".
            if index and found and text.startswith("[") and not found[-1].links:
                found[-1] = replace(found[-1], text=f"{found[-1].text} {text}", links=links)
            elif text:
                found.append(Statement(number, text, links, section, isinstance(leaf, Heading), is_in_header))
            number += 1
            while number in in_comments:
                number += 1
    return found


def fields_in(statement: Statement) -> Iterator[Statement]:
    """A line such as "Status: Accepted | Date: 2026-01-05" as a statement for each field."""
    text, start = statement.text, 0
    if first := _FIRST_FIELD.match(text):
        for gap in _BETWEEN_FIELDS.finditer(text, first.end()):
            yield _part(statement, start, gap.start())
            start = gap.end()
    yield _part(statement, start, len(text)) if start else statement


def _part(statement: Statement, start: int, end: int) -> Statement:
    first, last = (statement.text.count(LINK_MARK, 0, position) for position in (start, end))
    return replace(statement, text=statement.text[start:end], links=statement.links[first:last])


def _texts(blocks: Iterable[Block]) -> Iterator[tuple[Leaf, Inlines]]:
    """Each block's text. A table gives "name: value", be its names in a row or in a column."""
    for block in blocks:
        if isinstance(block, Table):
            header, *rows = block.children
            names = [Passage(cell).text for cell in header.cells]
            is_field = len(names) == 2 and not (is_status_label(names[1]) or COLUMN_NAMES.fullmatch(names[1]))
            if rows and any(map(is_status_label, names)) and not is_field:
                yield from (
                    (row, (f"{name}: ", *cell))
                    for row in rows
                    for name, cell in zip(names, row.cells, strict=True)
                )
            else:
                for row in (child for child in block.children if len(child.cells) > 1):
                    yield row, (Passage(row.cells[0]).text.rstrip(" :") + ": ", *row.cells[1])
        elif isinstance(block, Container):
            yield from _texts(block.children)
        else:
            yield block, inlines_of(block)


def value_statement(line: int, value: str) -> Statement:
    """A value in the frontmatter, which may hold links too."""
    # After a word, no value can start another kind of block.
    statement = statements(parse_markdown(f"x {' '.join(value.split())}", line))[0]
    return replace(statement, text=statement.text[2:])


def _lines(inlines: Inlines) -> list[list[str | Link]]:
    lines: list[list[str | Link]] = [[]]
    for node in inlines:
        pieces: list[list[str | Link]] = [[]]
        match node:
            case str() | Code():
                text = (node if isinstance(node, str) else node.text).replace(LINK_MARK[1], "")
                pieces = [[line] for line in text.split("\n")]
            case LineBreak():
                pieces = [[], []]
            case Styled():
                pieces = [[] if node.tag == "s" else line for line in _lines(node.children)]
            case Link(children=(Link(kind="image") as badge,)):
                pieces = [[badge]]
            case Link():
                pieces = [[node]]
        lines[-1] += pieces[0]
        lines += pieces[1:]
    return lines
