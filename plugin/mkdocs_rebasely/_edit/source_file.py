"""A user's file, edited by the spans that the readers give, with all its other bytes kept."""

import re
from collections.abc import Iterable

from .._model.span import Span
from .._repo.text import decode, encoding_of

Edit = tuple[Span, str]

_LINE_END = re.compile(r"\r\n?|\n")


class SourceFile:
    """A file's bytes and its text. Making one raises `UnreadableError` if the bytes are not text."""

    def __init__(self, content: bytes) -> None:
        self.content = content
        self.text = decode(content)
        """As the readers see it."""
        self.lines = self.text.split("\n")

    def at(self, span: Span) -> str:
        text = "\n".join(self.lines[span.line - 1 : span.end_line])
        return text[span.column : len(text) - len(self.lines[span.end_line - 1]) + span.end_column]

    def end_of_line(self, line: int) -> Span:
        return point(line, len(self.lines[line - 1]))

    def edited(self, edits: Iterable[Edit]) -> "SourceFile":
        """A copy with edits that don't overlap. New lines end as the file's first line does."""
        encoding = encoding_of(self.content)
        if encoding != "utf-8":
            # With the byte order named, the mark is kept as a character, and the order is not the machine's.
            encoding += "-le" if self.content[0] == 0xFF else "-be"
        raw = self.content.decode(encoding)
        ends = list(_LINE_END.finditer(raw))
        starts = [len(raw) - len(raw.lstrip("\ufeff")), *(end.end() for end in ends)]
        pieces, cursor = [], 0
        for span, text in sorted(dict.fromkeys(edits), key=lambda edit: edit[0]):
            pieces.append(raw[cursor : starts[span.line - 1] + span.column])
            pieces.append(text.replace("\n", ends[0][0] if ends else "\n"))
            cursor = starts[span.end_line - 1] + span.end_column
        return SourceFile("".join([*pieces, raw[cursor:]]).encode(encoding))


def point(line: int, column: int) -> Span:
    """The empty span at which to insert."""
    return Span(line, column, line, column)
