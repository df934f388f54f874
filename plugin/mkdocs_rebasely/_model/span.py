"""The position of a piece of text in its file."""

from bisect import bisect_right
from itertools import accumulate
from typing import NamedTuple


class Span(NamedTuple):
    """Where a piece of text starts and ends in its file.

    Lines count from 1. Columns count from 0, in characters. The end is exclusive.
    """

    line: int
    column: int
    end_line: int
    end_column: int


class SourceLines:
    """Turns spans into offsets within a text, and back. `first_line` is where the text starts in its file."""

    def __init__(self, source: str, first_line: int) -> None:
        self._lines, self._first_line = source.split("\n"), first_line
        self._line_starts = [0, *accumulate(len(line) + 1 for line in self._lines)]

    def between(self, start: int, end: int) -> Span:
        """The span between two offsets in the source."""
        first, last = (bisect_right(self._line_starts, offset) - 1 for offset in (start, end))
        column, end_column = start - self._line_starts[first], end - self._line_starts[last]
        return Span(self._first_line + first, column, self._first_line + last, end_column)

    def offsets(self, span: Span) -> tuple[int, int]:
        first, last = (self._line_starts[line - self._first_line] for line in (span.line, span.end_line))
        return first + span.column, last + span.end_column
