"""Finds where tokens stand in the source. markdown-it itself keeps only the lines of blocks."""

import re
from bisect import bisect_left

from markdown_it.token import Token

from ..._model.span import SourceLines, Span

_QUOTE_MARKERS = re.compile(r"[\s>]*")


class Positions(SourceLines):
    def __init__(self, source: str, first_line: int) -> None:
        super().__init__(source, first_line)
        self._content_lines: list[tuple[int, int, int]] = []
        """For each line of the current inline content: its start there, its line, and its column."""
        self._escapes: list[int] = []
        """Where a table's row has lost the backslash of a `\\|`."""
        self._row, self._row_cursor = "", 0

    def before(self, span: Span) -> str:
        """What stands before a span on its line."""
        return self._lines[span.line - self._first_line][: span.column]

    def of_block(self, token: Token) -> Span:
        first, last = token.map or (0, 1)
        last = min(last, len(self._lines)) - 1
        while last > first and not self._lines[last].strip():
            last -= 1
        if "start" in token.meta:
            column = token.meta["start"] - self._line_starts[first]
        else:
            column = len(self._lines[first]) - len(_QUOTE_MARKERS.sub("", self._lines[first], count=1))
        return Span(self._first_line + first, column, self._first_line + last, len(self._lines[last]))

    def enter_row(self, row: Span) -> None:
        line = self._lines[row.line - self._first_line]
        self._row, self._row_cursor = line.replace("\\|", "|"), row.column
        self._escapes = [match.start() - n for n, match in enumerate(re.finditer(r"\\\|", line))]

    def enter_cell(self, inline: Token) -> None:
        column = max(self._row.find(inline.content, self._row_cursor), 0)
        self._row_cursor = column + len(inline.content)
        self._content_lines = [(0, self._first_line + (inline.map or [0])[0], column)]

    def enter_text(self, inline: Token) -> None:
        """Each line of a paragraph's or heading's content is the end of a line of the source."""
        self._content_lines, self._escapes, start = [], [], 0
        for index, text in enumerate(inline.content.split("\n"), (inline.map or [0])[0]):
            # A tab before the text may have become spaces.
            words = text.lstrip(" \t")
            column = self._lines[index].rfind(words) - (len(text) - len(words))
            self._content_lines.append((start, self._first_line + index, column))
            start += len(text) + 1

    def within_content(self, start: int, end: int) -> Span:
        """The span between two offsets in the cell or the text that was last entered."""
        return Span(*self._point(start), *self._point(end))

    def _point(self, offset: int) -> tuple[int, int]:
        start, line, column = self._content_lines[bisect_left(self._content_lines, (offset + 1,)) - 1]
        column += offset - start
        return line, column + bisect_left(self._escapes, column)
