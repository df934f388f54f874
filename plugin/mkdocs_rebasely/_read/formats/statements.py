"""Reads what a note says about itself in its text: its lines, with their sections and links."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from urllib.parse import quote

from ..._model.nodes import Code, Heading, Inlines, LineBreak, Link, Row, Styled, inlines_of, leaves
from .documents import Entry

LINK = r"(?:\[\[[^\[\]]+\]\]|\[[^\[\]]*\](?:\([^()]*\)|\[[^\[\]]*\])?)"
_MAX_LENGTH = 1000


@dataclass(frozen=True, slots=True)
class Statement:
    line: int
    section: str
    """The heading above it, in lower case. Empty up to the first one after the title."""
    text: str
    """Less its bullet, its emphasis and whatever is struck out."""
    links: Sequence[Link] = ()
    is_heading: bool = False


def statements(entry: Entry) -> list[Statement]:
    """Each line of a heading, a paragraph or a table."""
    body = entry.note.body
    in_comments = {line for span in body.hidden for line in range(span.line + 1, span.end_line + 1)}
    found: list[Statement] = []
    section, has_title = "", False
    for leaf in leaves(body.blocks):
        inlines = inlines_of(leaf)
        if isinstance(leaf, Heading):
            section = leaf.text.rstrip(" :").lower() if has_title or leaf.level > 1 else ""
            has_title = True
        elif isinstance(leaf, Row):
            inlines = (*(node for cell in leaf.cells for node in (" | ", *cell)), " |")
        number = leaf.span.line
        for index, line in enumerate(text_lines(inlines)):
            links = [each for each in line if isinstance(each, Link) and each.kind != "image"]
            text = "".join(map(_written, line)).strip()[:_MAX_LENGTH]
            # A link at the start of a line completes the line above, as in "Superseded by".
            if index and found and text.startswith("[") and not found[-1].links:
                found[-1] = replace(found[-1], text=f"{found[-1].text} {text}", links=links)
            elif text:
                found.append(Statement(number, section, text, links, isinstance(leaf, Heading)))
            number += 1
            while number in in_comments:
                number += 1
    return found


def text_lines(inlines: Inlines) -> list[list[str | Link]]:
    lines: list[list[str | Link]] = [[]]
    for node in inlines:
        match node:
            case str() | LineBreak():
                first, *rest = (node if isinstance(node, str) else "\n").split("\n")
                lines[-1].append(first)
                lines += ([each] for each in rest)
            case Styled():
                inner = text_lines(node.children)
                head, *tail = [[] for _ in inner] if node.tag == "s" else inner
                lines[-1] += head
                lines += tail
            case Code() | Link():
                lines[-1].append(node.text if isinstance(node, Code) else node)
    return lines


def _written(part: str | Link) -> str:
    if isinstance(part, str):
        return part
    if part.kind == "wiki":
        return f"[[{part.target}]]"
    if part.url and not part.span.line:
        return part.label
    return f"{'!' * (part.kind == 'image')}[{part.label}]({part.url or quote(part.target)})"
