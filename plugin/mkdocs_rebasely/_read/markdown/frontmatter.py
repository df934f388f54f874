"""Splits a Markdown file into its frontmatter and its text."""

import re
from collections.abc import Collection, Iterator
from typing import NamedTuple

from msgspec import Struct

from ..._model.body import Body
from ..._model.format import GITHUB, Syntax
from ..._repo.problems import Problems, UnreadableError
from ..yaml.fields import Fields
from ..yaml.nodes import Node, Scalar, Table, parse_yaml
from . import parse_markdown
from .comments import may_have_comments, without_comments

_OPENING = re.compile(r"(?:[ \t]*\n)*+---[ \t]*\n")
_CLOSING = re.compile(r"^(?:---|\.\.\.)[ \t]*(?:\n|\Z)", re.MULTILINE)
_STARTS_WITH_KEY = re.compile(r"(?:[ \t]*(?:#.*)?\n)*+[ \t]*+[\"'{]?[\w -]+[\"']?:")


class ParsedFile(Struct, frozen=True):
    fields: Fields | None
    """None where there is no frontmatter, or it could not be read."""
    body: Body
    is_damaged: bool = False


class Header(NamedTuple):
    """The frontmatter of a file, as text."""

    yaml: str
    first_line: int
    end: int | None
    """The offset of the text below it, or None if it is never closed."""


def find_header(text: str) -> Header | None:
    if not (opening := _OPENING.match(text)):
        return None
    closing = _CLOSING.search(text, opening.end())
    yaml = text[opening.end() : closing.start() if closing else None]
    # With no key in it, this is a rule above a heading or a paragraph.
    if yaml.strip() and not (_STARTS_WITH_KEY.match(yaml) or (closing and _is_mapping(yaml))):
        return None
    return Header(yaml, text.count("\n", 0, opening.end()) + 1, closing.end() if closing else None)


def header_of(text: str) -> tuple[str, int]:
    """The YAML of a file's frontmatter, and the line on which it starts."""
    header = find_header(text)
    return (header.yaml, header.first_line) if header and header.end else ("", 1)


def parse_document(
    text: str, problems: Problems, known: Collection[str] | None = None, syntax: Syntax = GITHUB
) -> ParsedFile:
    """Parses a file. If its frontmatter is broken, the text is still read. Raises `UnreadableError`."""
    fields, header = None, find_header(text)
    if header and header.end is None:
        message = "the frontmatter is never closed"
        problems.add("unreadable", header.first_line - 1, message, "End it with a line of `---`.")
    elif header:
        with problems.catching():
            node = parse_yaml(header.yaml, problems, header.first_line)
            if may_have_comments(header.yaml, syntax):
                _drop_comments(node, syntax, problems)
            fields = Fields(node, problems, "the frontmatter", known)
    start = (header and header.end) or 0
    body = parse_markdown(text[start:], text.count("\n", 0, start) + 1, syntax)
    return ParsedFile(fields, body, is_damaged=bool(header and not fields))


def _is_mapping(yaml: str) -> bool:
    try:
        return isinstance(parse_yaml(yaml, Problems("", "")), Table)
    except UnreadableError:
        return False


def _drop_comments(node: Node, syntax: Syntax, problems: Problems) -> None:
    """Takes the comments out of each value. One may also open in a value and close in a later one."""
    values, in_doubt = list(_values(node, syntax)), list[int]()
    for index, value in enumerate(values):
        value.text, is_doubtful = without_comments(value.text, syntax)
        if is_doubtful or ("-->" in value.text and in_doubt):
            in_doubt.append(index)
            message = "part of the value may be a comment, and is not published"
            problems.add("held-back", value.line, message, "Give each `%%` or `<!--` its partner.")
    if in_doubt:
        for value in values[in_doubt[0] + 1 : in_doubt[-1] + 1]:
            value.text = ""


def _values(node: Node, syntax: Syntax) -> Iterator[Scalar]:
    """The values at any depth, in order. A key that has a comment is removed with its value."""
    if isinstance(node, Scalar):
        yield node
        return
    if isinstance(node, Table):
        for key in [key for key in node.values if may_have_comments(key, syntax)]:
            del node.values[key], node.key_spans[key]
    children = node.values.values() if isinstance(node, Table) else node.items
    for child in children:
        yield from _values(child, syntax)
