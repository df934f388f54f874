"""Pairs off the `%%` marks of a vault's comments. Where they don't pair, it hides whatever may be one."""

import re
from bisect import bisect_right
from collections.abc import Iterator, Sequence
from itertools import groupby, pairwise
from typing import NamedTuple

# A percentage, an escape, part of a word or an address, or a command of a Jupyter notebook.
_MAY_BE_TEXT = re.compile(
    r"(?<=[\d\\])%%|(?<=\w)%%\w|%%(?:time|timeit|bash|sh|capture|writefile|html|sql|script|cython)\b"
)
_PARAGRAPH_END = re.compile(r"\n[ \t>]*\n|\n?\Z")

Range = tuple[int, int]
"""The offsets at which a piece of text starts and ends."""


class Comment(NamedTuple):
    start: int
    end: int
    is_doubtful: bool = False


class _Mark(NamedTuple):
    start: int
    is_optional: bool
    """It may be plain text, and no mark."""

    @property
    def end(self) -> int:
        return self.start + 2


def marked_comments(text: str, code: Sequence[Range] = ()) -> Iterator[Comment]:
    """The comments in a text. `code` has, in order, the pieces in which no comment starts."""
    lone: list[_Mark] = []
    paired: list[Comment] = []
    is_open, seen_code = False, set[int]()
    for line in _marks_by_line(text):
        marks, is_open_after = [], is_open
        for start in line:
            index = bisect_right(code, (start, len(text))) - 1
            if index < 0 or code[index][1] <= start:
                marks.append(_Mark(start, bool(_MAY_BE_TEXT.match(text, start))))
                is_open_after ^= not marks[-1].is_optional
            elif is_open_after and index not in seen_code:
                # What looks like code began within a comment, perhaps at a lone backtick.
                seen_code.add(index)
                marks.append(_Mark(start, is_optional=True))
        if len(marks) % 2 == 0 and not any(_follows_digit(text, mark) for mark in marks[::2]):
            # Within a longer comment, such a pair may instead close it and open another.
            pairs = zip(marks[::2], marks[1::2], strict=True)
            paired += (Comment(first.start, second.end, is_open) for first, second in pairs)
        else:
            lone += marks
            is_open = is_open_after
    yield from (comment._replace(is_doubtful=False) if is_open else comment for comment in paired)
    # A last mark that starts a paragraph of text closes nothing, so it leaves no doubt about the others.
    is_last_stray = len(lone) % 2 and _starts_paragraph(text, lone[-1]) and not lone[-1].is_optional
    yield from _between(lone[:-1] if is_last_stray else lone)
    yield from _beside_stray(text, lone, paired)


def _marks_by_line(text: str) -> Iterator[list[int]]:
    for is_mark, found in groupby(re.finditer(r"%%|\n", text), lambda match: match[0] == "%%"):
        if is_mark:
            yield [match.start() for match in found]


def _follows_digit(text: str, mark: _Mark) -> bool:
    return text[mark.start - 1 : mark.start].isdigit()


def _between(marks: Sequence[_Mark]) -> Iterator[Comment]:
    """Each stretch between two marks that some way of pairing them all makes a comment."""
    optional = [index for index, mark in enumerate(marks) if mark.is_optional]
    if len(marks) % 2 and not optional:
        optional = [0, len(marks) - 1]  # Any of them may be the stray one.
    for before, (first, second) in enumerate(pairwise(marks), 1):
        # Each side of a comment has an odd number of marks, and one with an optional mark has either.
        is_free_before = bool(optional) and optional[0] < before
        is_free_after = bool(optional) and optional[-1] >= before
        if (is_free_before or before % 2) and (is_free_after or (len(marks) - before) % 2):
            yield Comment(first.start, second.end, is_doubtful=is_free_before and is_free_after)


def _beside_stray(text: str, marks: Sequence[_Mark], paired: Sequence[Comment]) -> Iterator[Comment]:
    """What a mark without a partner may open or close."""
    certain = [mark for mark in marks if not mark.is_optional]
    if len(certain) % 2 == 0:
        return
    first, last = certain[0], certain[-1]
    if _opens_line(text, last):
        # Obsidian hides the rest of the note.
        yield Comment(last.start, len(text), is_doubtful=True)
    elif len(certain) == len(marks) or not _ends_line(text, last):
        paragraph_end = _PARAGRAPH_END.search(text, last.end)
        following = next((comment.start for comment in paired if comment.start > last.start), 0)
        yield Comment(last.start, max(paragraph_end.start() if paragraph_end else 0, following), True)
    earlier = [comment.end for comment in paired if comment.start < first.start]
    if earlier and len(certain) == len(marks) and _ends_line(text, first) and not _opens_line(text, first):
        yield Comment(earlier[-1], first.end, is_doubtful=True)


def _starts_paragraph(text: str, mark: _Mark) -> bool:
    return text.endswith("\n\n", 0, mark.start) and not _ends_line(text, mark)


def _opens_line(text: str, mark: _Mark) -> bool:
    return not text[: mark.start].rpartition("\n")[2].strip(" \t>-*+")


def _ends_line(text: str, mark: _Mark) -> bool:
    return not text[mark.end :].partition("\n")[0].strip()
