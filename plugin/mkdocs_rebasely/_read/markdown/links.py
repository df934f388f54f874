"""Makes a `Link` of each token that points into the repository."""

import re
from bisect import bisect_left
from collections.abc import Iterator, Sequence
from itertools import accumulate
from urllib.parse import unquote

from markdown_it.token import Token

from ..._model.body import Link
from .phrases import plain_text

_ELSEWHERE = re.compile(r"[a-zA-Z][a-zA-Z0-9+.-]*:|//")


class LinkFinder:
    def __init__(self, source: str, first_line: int) -> None:
        self._source, self._first_line = source, first_line
        self._line_starts = [0, *accumulate(len(line) + 1 for line in source.split("\n"))]
        self._cursor = 0

    def mark(self, inline: Token) -> list[Link]:
        """Leaves each link in the `meta` of its tokens too."""
        found = list(_local_links(inline.children or []))
        if not found:
            return []
        first, last = inline.map or (0, 1)
        spans = self._spans(inline.content, [token for token, _, _ in found], first, last)
        breaks = [match.start() for match in re.finditer("\n", inline.content)]
        for token, label, closing in found:
            line = self._first_line + first + bisect_left(breaks, token.meta["start"])
            token.meta["link"] = closing.meta["link"] = _link(token, label, line, spans.get(id(token)))
        return [token.meta["link"] for token, _, _ in found]

    def _spans(self, content: str, tokens: list[Token], first: int, last: int) -> dict[int, tuple[int, int]]:
        """Content is source less markers, so the nth of a text in one is the nth in the other."""
        start, end = self._line_starts[first], self._line_starts[last]
        # The cells of a table share a line.
        cursor = self._cursor if start <= self._cursor < end else start
        spans: dict[int, tuple[int, int]] = {}
        content_cursor = 0
        for token in sorted(tokens, key=lambda each: each.meta["tail"]):
            tail_start, tail_end = token.meta["tail"]
            # A pipe may be escaped in the source, and a new line may have a quote's marker.
            opening = re.split(r"\\?\||\n", content[tail_start:tail_end], maxsplit=1)[0]
            position = cursor - len(opening)
            for _ in range(content.count(opening, content_cursor, tail_start) + 1):
                position = self._source.find(opening, position + len(opening), end)
                if position < 0:
                    return spans
            cursor, closer = position, content[tail_end - 1]
            for _ in range(content.count(closer, tail_start, tail_end)):
                cursor = self._source.find(closer, cursor, end) + 1
            spans[id(token)] = (position, cursor)
            self._cursor, content_cursor = cursor, tail_end
        return spans


def _local_links(tokens: Sequence[Token]) -> Iterator[tuple[Token, str, Token]]:
    """Each one's first token, label and last token."""
    for index, token in enumerate(tokens):
        if "start" not in token.meta or _ELSEWHERE.match(_destination(token)):
            continue
        if token.type == "link_open":
            end = index + 1
            while tokens[end].type != "link_close" or tokens[end].level != token.level:
                end += 1
            yield token, plain_text(tokens[index + 1 : end]), tokens[end]
        else:
            yield token, plain_text(token.children or []), token


def _destination(token: Token) -> str:
    return str(token.attrs.get("href") or token.attrs.get("src") or "")


def _link(token: Token, label: str, line: int, span: tuple[int, int] | None) -> Link:
    if token.type == "wiki_link":
        target, fragment, label = token.meta["parts"]
        return Link("wiki", target, fragment, label, line, span=span)
    address, _, fragment = _destination(token).partition("#")
    path = unquote(address.partition("?")[0]).replace("\\", "/")
    tooltip = str(token.attrs.get("title", ""))
    return Link(
        "image" if token.type == "image" else "link", path, unquote(fragment), label, line, tooltip, span
    )
