"""Finds the status or the date on a line of a decision record, in any of the ways that people write them."""

import re
from collections.abc import Callable, Iterator
from typing import NamedTuple

from ..._model.nodes import Block, Container, Table
from ..._model.notes import Note
from ..._read.formats.status.statements import COLUMN_NAMES
from ..._read.formats.status.words import is_status_label
from ..source_file import SourceFile

# A field may be a plain or bold line, a bullet or a heading. A value may also fill its own line.
_LABEL = re.compile(r"(?P<label>[^:：\[|]{1,60})[:：][*_]*\s*")
_NEXT_FIELD = re.compile(r" [|·•] (?=[^:：\[|·•]{1,30}[:：])")
_MARKER = re.compile(r"[\s>]*(?:[-+*] +)?")
_PIPE = re.compile(r"(?<!\\)\|")
_IMAGE = r"!\[[^\]]*\](?:\([^)]*\)|\[[^\]]*\])?"
BADGE = re.compile(rf"\[{_IMAGE}\](?:\([^)]*\)|\[[^\]]*\])|{_IMAGE}|<img\s[^>]*>")


class Field(NamedTuple):
    """A line, split around a value."""

    before: str
    value: str
    after: str
    has_label: bool = True
    header_line: int = 0
    """For a column of a table, the line that has the columns' names."""
    start: int = 0
    """Where its label starts, if other fields stand before it."""

    def with_value(self, value: str) -> str:
        return self.before + value + self.after

    def alone(self, value: str) -> str:
        """As `with_value`, without the other fields of the line."""
        return (
            self.before[self.start :] + value + ("" if _NEXT_FIELD.match(self.after) else self.after)
        ).rstrip()


def is_date_label(text: str) -> bool:
    return re.sub(r"[\W_]", "", text).lower() in ("date", "datum", "fecha", "data")


def find_field(
    file: SourceFile, note: Note, number: int, is_label: Callable[[str], bool] = is_status_label
) -> Field:
    """The value on a line of a record. With no such label, it is the whole line."""
    line = file.lines[number - 1]
    if table := next(
        (t for t in _tables(note.body.blocks) if t.span.line <= number <= t.span.end_line), None
    ):
        row, header = cells(line), cells(file.lines[table.span.line - 1])
        if len(row) > 1 and is_label(row[0].value) and not _is_header(table, number, row):
            return row[1]
        for name, cell in zip(header, row, strict=False):
            if (
                is_label(name.value)
                and number > table.span.line + 1
                and _is_header(table, table.span.line, header)
            ):
                return cell._replace(header_line=table.span.line)
    else:
        for start in (0, *(gap.end() for gap in _NEXT_FIELD.finditer(line))):
            if (found := _LABEL.match(line, start)) and is_label(found["label"]):
                following = _NEXT_FIELD.search(line, found.end())
                end = following.start() if following else len(line)
                return _split(line, found.end(), end)._replace(start=start)
    marker = _MARKER.match(line)
    return _split(line, marker.end() if marker else 0, len(line))._replace(has_label=False)


def cells(row: str) -> list[Field]:
    pipes = [pipe.start() for pipe in _PIPE.finditer(row)]
    found = [_split(row, a + 1, b) for a, b in zip([-1, *pipes], [*pipes, len(row)], strict=True)]
    # The outer pipes are optional.
    return found[not found[0].value.strip("> ") : len(found) - (not found[-1].value)]


def _is_header(table: Table, number: int, row: list[Field]) -> bool:
    """Whether a row names columns. The first row of a table of fields may be a field itself."""
    is_field = len(row) == 2 and not _is_column_name(row[1].value)
    return number == table.span.line and not is_field


def _is_column_name(text: str) -> bool:
    return is_status_label(text) or bool(COLUMN_NAMES.fullmatch(text.strip("*_ ")))


def _split(line: str, start: int, end: int) -> Field:
    piece = line[start:end]
    start += len(piece) - len(piece.lstrip())
    return Field(line[:start], piece.strip(), line[start + len(piece.strip()) :])


def _tables(blocks: tuple[Block, ...]) -> Iterator[Table]:
    for block in blocks:
        if isinstance(block, Table):
            yield block
        elif isinstance(block, Container):
            yield from _tables(block.children)
