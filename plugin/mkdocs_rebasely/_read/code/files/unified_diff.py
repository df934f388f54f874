"""Writes a unified diff, of whole files or of some of their lines."""

from collections.abc import Collection, Iterator, Sequence
from itertools import groupby

from .line_diff import LineMatcher

_Line = tuple[int, str | None]
"""A number and a text. One with no text stands for the lines that are left out there."""
_Row = tuple[str, int, int]
"""A line's sign, and its index among the old and the new lines."""


def unified_diff(
    old: Sequence[str],
    new: Sequence[str],
    old_name: str,
    new_name: str,
    wanted: tuple[Collection[int] | None, Collection[int] | None] = (None, None),
) -> Iterator[str]:
    """The lines of the diff, with three lines of context. There are none if nothing changed.

    With the `wanted` lines of each version, it has only those, numbered as the file numbers them.
    """
    before, after = _kept(old, wanted[0]), _kept(new, wanted[1])

    def text_of(row: _Row) -> str | None:
        return after[row[2]][1] if row[0] == "+" else before[row[1]][1]

    header = [f"--- {old_name}", f"+++ {new_name}"]
    for group in LineMatcher([text for _, text in before], [text for _, text in after]).get_grouped_opcodes():
        for is_gap, run in groupby(_rows(group), lambda row: text_of(row) is None):
            rows = list(run)
            if is_gap or all(sign == " " for sign, _, _ in rows):
                continue
            old_range = _range(before, rows[0][1], sum(sign != "+" for sign, _, _ in rows))
            new_range = _range(after, rows[0][2], sum(sign != "-" for sign, _, _ in rows))
            yield from (*header, f"@@ -{old_range} +{new_range} @@")
            yield from (f"{row[0]}{text_of(row)}" for row in rows)
            header = []


def _kept(lines: Sequence[str], wanted: Collection[int] | None) -> list[_Line]:
    kept: list[_Line] = []
    for number, line in enumerate(lines, 1):
        if wanted is None or number in wanted:
            if kept and kept[-1][0] < number - 1:
                kept.append((number - 1, None))
            kept.append((number, line))
    return kept


def _rows(opcodes: Sequence[tuple[str, int, int, int, int]]) -> Iterator[_Row]:
    for tag, start, end, new_start, new_end in opcodes:
        if tag == "equal":
            yield from ((" ", start + offset, new_start + offset) for offset in range(end - start))
        else:
            yield from (("-", index, new_start) for index in range(start, end))
            yield from (("+", end, index) for index in range(new_start, new_end))


def _range(lines: Sequence[_Line], index: int, length: int) -> str:
    """Lines as a hunk's header spells them. An empty range is named by the line before it."""
    if not length:
        return f"{lines[index - 1][0] if index else 0},0"
    return str(lines[index][0]) if length == 1 else f"{lines[index][0]},{length}"
