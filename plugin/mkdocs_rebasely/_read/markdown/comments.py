"""Finds a vault's `%% comments %%`, which are private."""

import re
from collections.abc import Iterator, Sequence

from ..._model.body import Body
from ..._model.nodes import CodeBlock, leaves
from ..._model.span import Span
from .positions import Positions

FILLER = "\ufdd1"
"""Stands in for a comment within a line, so that the rest keeps its columns. No text holds it."""


def find_comments(body: Body) -> Iterator[Span]:
    """One that opens a line and is never closed runs to the end, as in Obsidian."""
    blocks = (each.span for each in leaves(body.blocks) if isinstance(each, CodeBlock))
    code = _covered(body, [*blocks, *(each.span for each in body.code_spans)])
    positions, source = Positions(body.source, body.first_line), body.source
    marks = (found.start() for found in re.finditer("%%", source) if not code[found.start()])
    for start in marks:
        end = next(marks, None)
        if end is None and "%%" in source[start + 2 :]:
            # What looked like code began within the comment.
            end = source.rindex("%%")
        if end is not None or not source[:start].rpartition("\n")[2].strip(" \t>"):
            yield positions.between(start, len(source) if end is None else end + 2)


def without_comments(body: Body, comments: Sequence[Span]) -> str:
    """The source with all that is in a comment blotted out, and all else where it was."""
    covered = _covered(body, comments)
    text = "".join(
        FILLER if is_in and each != "\n" else each for each, is_in in zip(body.source, covered, strict=True)
    )
    return re.sub(
        rf"(?m)^([ \t>]*)({FILLER}[ \t{FILLER}]*)$", lambda found: found[1] + " " * len(found[2]), text
    )


def _covered(body: Body, spans: Sequence[Span]) -> bytearray:
    """For each character of the source, whether it is in one of the spans."""
    positions, covered = Positions(body.source, body.first_line), bytearray(len(body.source))
    for start, end in map(positions.offsets, spans):
        covered[start:end] = b"\1" * len(covered[start:end])
    return covered
