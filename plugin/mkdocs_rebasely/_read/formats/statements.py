"""Reads what a note says about itself in its text, line by line."""

from dataclasses import dataclass, replace

from ..._model.body import Body
from ..._model.nodes import Code, Heading, Inlines, LineBreak, Link, Row, Styled, inlines_of, leaves
from ..markdown import parse_markdown

LINK_MARK = "[\N{OBJECT REPLACEMENT CHARACTER}]"
_MAX_LENGTH = 1000


@dataclass(frozen=True, slots=True)
class Statement:
    line: int
    text: str
    """Plain text, without what is struck out. Each link stands in it as `LINK_MARK`."""
    links: tuple[Link, ...]
    section: str = ""
    """The heading above it, in lower case. It is empty up to the first one after the title."""
    is_heading: bool = False

    def link_at(self, position: int) -> Link:
        return self.links[self.text.count(LINK_MARK, 0, position)]


def statements(body: Body) -> list[Statement]:
    """Each line of a heading, a paragraph or a table."""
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
        for index, line in enumerate(_lines(inlines)):
            text = "".join(each if isinstance(each, str) else LINK_MARK for each in line)
            text = text.strip()[:_MAX_LENGTH]
            links = tuple(each for each in line if isinstance(each, Link))
            # A link at the start of a line completes the line above, such as "Superseded by".
            if index and found and text.startswith("[") and not found[-1].links:
                found[-1] = replace(found[-1], text=f"{found[-1].text} {text}", links=links)
            elif text:
                found.append(Statement(number, text, links, section, isinstance(leaf, Heading)))
            number += 1
            while number in in_comments:
                number += 1
    return found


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
                pieces = [[each] for each in text.split("\n")]
            case LineBreak():
                pieces = [[], []]
            case Styled():
                pieces = [[] if node.tag == "s" else each for each in _lines(node.children)]
            case Link():
                pieces = [[node]]
        lines[-1] += pieces[0]
        lines += pieces[1:]
    return lines
