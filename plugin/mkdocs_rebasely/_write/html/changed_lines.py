"""Sets off the part of a changed line that differs."""

import re
from collections.abc import Iterator
from itertools import takewhile

from ..._model.passages import ChangedLine
from ..rereading import signed_lines

_TOKEN = re.compile(r"\w+|.", re.DOTALL)


def line_parts(change: ChangedLine) -> Iterator[tuple[str, str, str, str]]:
    """For the old line and the new: its sign, the start that they share, what differs, and the shared end."""
    sides = signed_lines(change)
    tokens = [_TOKEN.findall(text) for _, text in sides]
    if len(sides) < 2:
        yield from ((sign, text, "", "") for sign, text in sides)
        return
    start = _shared_length(tokens[0], tokens[1])
    end = _shared_length(tokens[0][start:][::-1], tokens[1][start:][::-1])
    for (sign, _), own in zip(sides, tokens, strict=True):
        stop = len(own) - end
        yield sign, "".join(own[:start]), "".join(own[start:stop]), "".join(own[stop:])


def _shared_length(first: list[str], second: list[str]) -> int:
    return sum(takewhile(bool, map(str.__eq__, first, second)))
