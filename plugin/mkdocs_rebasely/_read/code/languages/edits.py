"""Aligns the tokens of two versions of a file, and pairs each changed line with what it was."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from difflib import SequenceMatcher
from typing import NamedTuple

from ...._model.mentions import WORD
from ..files.line_diff import LineMatcher
from .tokens import TEXT, Lines

MAX_ALIGNED_TOKENS = 300
"""A longer run of changed tokens is one edit, since aligning them takes quadratic time."""

# The 500 of `text-gray-500` is part of a name.
_TEXT_PIECE = re.compile(r"\d+(?:\.\d+)+|[^\W\d][\w$]*(?:-\d+)+\b|[\w$]+|\s+|.")


class Token(NamedTuple):
    text: str
    line: int
    whole: str
    """The string or other text that it is a piece of, if any."""


class Edit(NamedTuple):
    removed: Sequence[Token]
    added: Sequence[Token]


class Hunk(NamedTuple):
    """A run of changed lines."""

    edits: list[Edit]
    pairs: list[tuple[int, int]]
    """The old and the new number of each line with an edit. A version that lacks the line has 0."""
    old_line: int
    line: int
    """Where it starts."""


def find_hunks(old: Lines, new: Lines) -> Iterator[Hunk]:
    if old == new:
        return
    old_numbers, new_numbers = list(old), list(new)
    matcher = LineMatcher(list(map(tuple, old.values())), list(map(tuple, new.values())))
    for tag, start, end, new_start, new_end in matcher.get_opcodes():
        if tag == "equal":
            continue
        old_lines, new_lines = old_numbers[start:end], new_numbers[new_start:new_end]
        edits, shared = _align(_tokens(old, old_lines), _tokens(new, new_lines))
        # Lines that were only wrapped anew hold the same tokens in the same order.
        if edits:
            pairs = _pairs(old_lines, new_lines, edits, shared)
            yield Hunk(edits, pairs, _place(old_numbers, start), _place(new_numbers, new_start))


def _place(numbers: Sequence[int], index: int) -> int:
    return numbers[min(index, len(numbers) - 1)] if numbers else 1


def _tokens(lines: Lines, numbers: Sequence[int]) -> list[Token]:
    tokens = []
    for number in numbers:
        for token in lines[number]:
            if token.startswith(TEXT):
                text = token[1:]
                tokens += [Token(piece, number, text) for piece in _TEXT_PIECE.findall(text)]
            else:
                tokens.append(Token(token, number, ""))
    return tokens


def _align(before: list[Token], after: list[Token]) -> tuple[list[Edit], Counter[tuple[int, int]]]:
    """The edits that turn some tokens into others, and how many words each old line shares with a new one."""
    old, new = ([(token.text, not token.whole) for token in tokens] for tokens in (before, after))
    head = _common_length(old, new)
    tail = _common_length(old[head:][::-1], new[head:][::-1])
    old, new = old[head : len(old) - tail], new[head : len(new) - tail]
    same = [*zip(before[:head], after, strict=False), *zip(before[::-1][:tail], after[::-1], strict=False)]
    before, after = before[head : head + len(old)], after[head : head + len(new)]
    edits = []
    if len(old) == len(new) == 1 or max(len(old), len(new)) > MAX_ALIGNED_TOKENS:
        edits.append(Edit(before, after))
    else:
        for tag, start, end, new_start, new_end in SequenceMatcher(None, old, new, False).get_opcodes():
            if tag == "equal":
                same += zip(before[start:end], after[new_start:new_end], strict=True)
            else:
                edits.append(Edit(before[start:end], after[new_start:new_end]))
    return edits, Counter((first.line, second.line) for first, second in same if WORD.match(first.text))


def _common_length(old: Sequence[object], new: Sequence[object]) -> int:
    differing = (
        index for index, (first, second) in enumerate(zip(old, new, strict=False)) if first != second
    )
    return next(differing, min(len(old), len(new)))


def _pairs(
    old_lines: list[int], new_lines: list[int], edits: list[Edit], shared: Counter[tuple[int, int]]
) -> list[tuple[int, int]]:
    """A line is paired with the one that has most of its words, or else with the one in its place."""
    old_of, new_of = dict[int, int](), dict[int, int]()
    in_place = zip(old_lines, new_lines, strict=True) if len(old_lines) == len(new_lines) else ()
    for old, new in (*(pair for pair, _ in shared.most_common()), *in_place):
        if old not in new_of and new not in old_of:
            new_of[old], old_of[new] = new, old
    removed = _lines_of([edit.removed for edit in edits])
    added = _lines_of([edit.added for edit in edits])
    pairs = [
        *((line, new_of.get(line, 0)) for line in removed),
        *((old_of.get(line, 0), line) for line in added),
    ]
    return list(dict.fromkeys(pairs))


def _lines_of(runs: list[Sequence[Token]]) -> Iterator[int]:
    """The lines of some runs of tokens, but for one that only gains or loses the comma before an item."""
    for run in runs:
        is_next_item = len(run) > 1 and run[0].text == "," and run[0].line < run[1].line
        yield from (token.line for token in run[is_next_item:])
