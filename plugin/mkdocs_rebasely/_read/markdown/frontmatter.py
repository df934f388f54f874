"""Splits a Markdown file into its frontmatter and its text."""

import re
from collections.abc import Collection

from msgspec import Struct

from ..._model.body import Body
from ..._model.format import GITHUB, Syntax
from ..._repo.problems import Problems, UnreadableError
from ..yaml.fields import Fields
from ..yaml.nodes import parse_yaml
from . import parse_markdown

_OPENING = re.compile(r"(?:[ \t]*\n)*+---[ \t]*\n")
_CLOSING = re.compile(r"^(?:---|\.\.\.)[ \t]*(?:\n|\Z)", re.MULTILINE)
_STARTS_WITH_KEY = re.compile(r"(?:[ \t]*(?:#.*)?\n)*+[ \t]*[\"'{]?[\w -]+[\"']?:")


class ParsedFile(Struct, frozen=True):
    fields: Fields | None
    """None where there is no frontmatter, or it could not be read."""
    body: Body
    is_damaged: bool = False


def header_of(text: str) -> tuple[str, int]:
    """The YAML of a file's frontmatter, and the line on which it starts."""
    opening = _OPENING.match(text)
    closing = _CLOSING.search(text, opening.end()) if opening else None
    if not (opening and closing):
        return "", 1
    return text[opening.end() : closing.start()], text.count("\n", 0, opening.end()) + 1


def parse_document(
    text: str, problems: Problems, known: Collection[str] | None = None, syntax: Syntax = GITHUB
) -> ParsedFile:
    """Parses a file. If its frontmatter is broken, the text is still read. Raises `UnreadableError`."""
    fields, start, is_damaged = None, 0, False
    if opening := _OPENING.match(text):
        closing = _CLOSING.search(text, opening.end())
        header = text[opening.end() : closing.start() if closing else None]
        # With no key in it, this is a rule above a heading or a paragraph.
        if not header.strip() or _STARTS_WITH_KEY.match(header):
            first_line = text.count("\n", 0, opening.end()) + 1
            try:
                if not closing:
                    hint = "End it with a line of `---`."
                    raise UnreadableError(first_line - 1, "the frontmatter is never closed", hint)
                start = closing.end()
                fields = Fields(parse_yaml(header, problems, first_line), problems, "the frontmatter", known)
            except UnreadableError as error:
                problems.add_error(error)
                is_damaged = True
    first_line = text.count("\n", 0, start) + 1
    body = parse_markdown(text[start:], first_line, syntax)
    return ParsedFile(fields, body, is_damaged)
