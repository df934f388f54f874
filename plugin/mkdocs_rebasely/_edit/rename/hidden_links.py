"""Finds the links that a reader doesn't see: those in comments, link definitions and unused footnotes."""

import re
from collections.abc import Iterable, Iterator
from urllib.parse import unquote

from ..._model.body import Body
from ..._model.format import GITHUB
from ..._model.nodes import Link
from ..._read.markdown.comments import find_comments
from ..._read.markdown.links import URL_START
from ..._read.markdown.positions import Positions
from ..._read.markdown.syntax import WIKI_LINK, split_wiki_link

_PATH = r"(?:<([^<>\n]{1,2000})>|((?:\\.|\([^()\s]{0,400}\)|[^\s()<]){1,2000}+))"
_CODE = re.compile(r"(?<!`)(`++)(?:(?!\n\n).){1,4000}?(?<!`)\1(?!`)", re.DOTALL)
_INLINE = re.compile(rf"(?P<destination>\]\([\s>]*+{_PATH})")
_DEFINITION = re.compile(
    rf"\[(?!\^)[^\[\]]{{1,1000}}(?P<destination>\]:[\s>]*+{_PATH})(?=[ \t]*+(?:$|[\"'(]|-->|%%))",
    re.MULTILINE,
)
_ATTRIBUTE = re.compile(r"""<(?:a|img)\s(?:[^<>]*?\s)?(?:href|src)\s*=\s*["']([^"'<>]+)["']""", re.IGNORECASE)


def hidden_links(body: Body, *, is_site_page: bool = False) -> Iterator[Link]:
    positions = Positions(body.source, body.first_line)
    pieces = [positions.offsets(span) for span in body.hidden]
    if is_site_page and "<!--" in body.source:
        pieces += (comment[:2] for comment in find_comments(body, GITHUB))
    return _links_within(body.source, positions, pieces)


def apparent_links(text: str) -> Iterator[Link]:
    """What looks like a link in a text that can't be parsed."""
    return _links_within(text, Positions(text, 1), [(0, len(text))])


def _links_within(text: str, positions: Positions, pieces: Iterable[tuple[int, int]]) -> Iterator[Link]:
    for start, end in pieces:
        piece = _CODE.sub(lambda code: "`" * len(code[0]), text[start:end])
        for found in WIKI_LINK.finditer(piece):
            span = positions.between(start + found.start(), start + found.end())
            yield Link("wiki", *split_wiki_link(found), span.line, span=span)
        for found in (*_INLINE.finditer(piece), *_DEFINITION.finditer(piece)):
            span = positions.between(start + found.start("destination"), start + found.end())
            if target := _target(re.sub(r"\\(\W|_)", r"\1", found[2] or found[3])):
                yield Link("link", target, "", "", span.line, span=span, destination_span=span)
        for found in _ATTRIBUTE.finditer(piece):
            span = positions.between(start + found.start(), start + found.end())
            if target := _target(found[1]):
                yield Link("link", target, "", "", span.line, span=span, is_html=True)


def _target(address: str) -> str:
    return "" if URL_START.match(address) else unquote(re.split("[#?]", address)[0]).replace("\\", "/")
