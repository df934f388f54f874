"""Finds sentences in a note's tree, given their places in its file. The tree's plain text has no spans."""

import re
from collections.abc import Iterator, Sequence
from itertools import groupby

from msgspec.structs import replace

from .body import Body
from .nodes import NOWHERE, Code, Heading, Inline, Inlines, Link, Math, Paragraph, Row, Styled, leaves
from .sentences import BLOCK_MARKERS, BodySource
from .span import Span

Run = tuple[int | None, Inlines]
"""A stretch of a paragraph, with the position of its sentence among those sought, or None for other text."""

_TOKEN = re.compile(r"[^\W_]+|\s+|.")
_SIGNS = re.compile(r"(?:</?\w+>|[\W_]){0,20}")
_SPACE = re.compile(r"(?:[*_~=]|</\w+>){0,20}(\s+)")
# Between two words of the text, the source may have a tag with its attributes.
_MAX_MARKUP_LENGTH = 500


def find_sentences(
    body: Body, spans: Sequence[Span]
) -> Iterator[tuple[Paragraph | Heading | Row, list[Run]]]:
    """Each block that holds any of the sentences, with its text in runs. A row has a run for each cell."""
    finder = _Finder(body, spans)
    for leaf in leaves(body.blocks):
        if isinstance(leaf, Paragraph | Heading | Row) and (runs := finder.runs_of(leaf)):
            yield leaf, runs


class _Finder:
    """Follows the source while it walks the tree. Code and links say where they are; words are looked for."""

    def __init__(self, body: Body, spans: Sequence[Span]) -> None:
        self._source = BodySource(body)
        self._text = self._source.masked(body.source, body.hidden, " ")
        self._sentences = [range(*self._source.offsets(span)) for span in spans]
        self._span, self._cursor, self._end = NOWHERE, 0, 0

    def runs_of(self, leaf: Paragraph | Heading | Row) -> list[Run]:
        start, self._end = self._source.offsets(leaf.span)
        own = [number for number, found in enumerate(self._sentences) if start <= found.start < self._end]
        if not own:
            return []
        if isinstance(leaf, Row):
            return [(own[0], cell) for cell in leaf.cells]
        if isinstance(leaf, Heading) or leaf.embed:
            return [(own[0], leaf.children)]
        # HTML tags may split one paragraph of the source into several, which share its span.
        if leaf.span != self._span:
            markers = BLOCK_MARKERS.match(self._text, start, self._end)
            self._span, self._cursor = leaf.span, markers.end() if markers else start
        return self._runs(leaf.children)

    def _runs(self, inlines: Inlines) -> list[Run]:
        parts = (part for node in inlines for part in self._parts(node))
        groups = groupby(parts, key=lambda part: part[0])
        return [(number, tuple(node for _, node in group)) for number, group in groups]

    def _parts(self, node: Inline) -> Iterator[tuple[int | None, Inline]]:
        if isinstance(node, str):
            for number, tokens in groupby(_TOKEN.findall(node), key=self._pass):
                yield number, "".join(tokens)
        elif isinstance(node, Styled) and node.children:
            for number, children in self._runs(node.children):
                yield number, replace(node, children=children)
        elif isinstance(node, Code | Link) and node.span != NOWHERE:
            start, self._cursor = self._source.offsets(node.span)
            yield self._sentence_at(start), node
        else:
            yield self._pass(node.tex if isinstance(node, Math) else " "), node

    def _pass(self, token: str) -> int | None:
        """Moves the cursor past a token, and returns the index of the sentence that holds it.

        If the source spells the token differently, the cursor stays where it is.
        """
        if token.isspace():
            space = _SPACE.match(self._text, self._cursor)
            start, self._cursor = space.span(1) if space else (self._cursor, self._cursor)
            return self._sentence_at(start)
        reach = self._cursor + _MAX_MARKUP_LENGTH + len(token)
        if len(token) == 1 and not token.isalnum() and (signs := _SIGNS.match(self._text, self._cursor)):
            reach = signs.end()
        found = self._text.find(token, self._cursor, min(reach, self._end))
        if found < 0:
            return self._sentence_at(self._cursor)
        self._cursor = found + len(token)
        return self._sentence_at(found)

    def _sentence_at(self, offset: int) -> int | None:
        return next((number for number, found in enumerate(self._sentences) if offset in found), None)
