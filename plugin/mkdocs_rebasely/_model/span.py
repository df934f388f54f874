"""The position of a piece of text in its file."""

from typing import NamedTuple


class Span(NamedTuple):
    """Where a piece of text starts and ends in its file.

    Lines count from 1. Columns count from 0, in characters. The end is exclusive.
    """

    line: int
    column: int
    end_line: int
    end_column: int
