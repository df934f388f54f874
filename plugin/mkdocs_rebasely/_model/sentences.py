"""Splits a note into its sentences and table rows, each with its place in the file."""

import re
from bisect import bisect_left
from collections.abc import Iterator, Sequence
from itertools import pairwise

from msgspec import Struct

from .body import Body
from .nodes import NOWHERE, Code, Heading, Link, Paragraph, Row, leaves
from .plain_text import SENTENCE_END, without_inner_stops
from .span import SourceLines, Span

_LINE_BREAK = re.compile(r"\s*\n[\s>]*")
BLOCK_MARKERS = re.compile(r"(?:[\s>]|(?:[-*+]|\d+[.)]|#+|\[[ xX]\])\s)*")
_CLOSING_EMPHASIS = re.compile(r"([.!?])([*_]{1,3})(?=\s)")


class Sentence(Struct, frozen=True):
    """A sentence, a heading or a table row."""

    span: Span
    text: str
    """Its Markdown on one line, without comments."""
    prose: str
    """The same without its code and the addresses of its links."""
    code_spans: tuple[Code, ...]
    links: tuple[Link, ...]


def sentences_of(body: Body) -> Iterator[Sentence]:
    source = BodySource(body)
    codes = sorted(body.code_spans, key=lambda code: code.span)
    links = sorted(body.links, key=lambda link: link.span)
    code_starts = [source.offsets(code.span)[0] for code in codes]
    link_starts = [source.offsets(link.span)[0] for link in links]
    visible = source.masked(body.source, body.hidden, " ")
    all_links = (*body.links, *body.web_links)
    addresses = [link.destination_span if link.children else link.span for link in all_links]
    prose = source.masked(visible, [*addresses, *(code.span for code in codes)], " ")
    # No sentence ends within code or a link, though one may start with them.
    spans = [code.span for code in codes] + [link.span for link in all_links]
    plain = without_inner_stops(source.masked(visible, spans, "X"))
    plain = _CLOSING_EMPHASIS.sub(lambda match: "X" * len(match[2]) + match[1], plain)
    for leaf in leaves(body.blocks):
        if not isinstance(leaf, Paragraph | Heading | Row) or leaf.span == NOWHERE:
            continue
        first, last = source.offsets(leaf.span)
        ends = SENTENCE_END.finditer(plain, first, last) if isinstance(leaf, Paragraph) else ()
        for start, end in pairwise((first, *(match.end() for match in ends), last)):
            markers = BLOCK_MARKERS.match(visible, start, end)
            start = markers.end() if markers else start
            if text := visible[start:end].rstrip():
                yield Sentence(
                    source.between(start, start + len(text)),
                    re.sub(" +", " ", _LINE_BREAK.sub(" ", text)),
                    prose[start:end],
                    tuple(codes[bisect_left(code_starts, start) : bisect_left(code_starts, end)]),
                    tuple(links[bisect_left(link_starts, start) : bisect_left(link_starts, end)]),
                )


class BodySource(SourceLines):
    """Turns spans into offsets within a body's source, and back."""

    def __init__(self, body: Body) -> None:
        super().__init__(body.source, body.first_line)

    def offsets(self, span: Span) -> tuple[int, int]:
        """Where a span starts and ends in the body's source. Both are -1 for a span in the frontmatter."""
        return (-1, -1) if span.line < self._first_line else super().offsets(span)

    def masked(self, text: str, spans: Sequence[Span], filler: str) -> str:
        """The text with a filler for each character within the spans."""
        characters = list(text)
        for start, end in map(self.offsets, spans):
            characters[start:end] = filler * len(characters[start:end])
        return "".join(characters)
