"""The HTML that GitHub allows. nh3 decides what a tag keeps, and the tags become nodes of the tree."""

import re
from collections.abc import Callable, Iterable
from functools import lru_cache
from html import unescape
from typing import TypeVar

from markdown_it.common.html_re import HTML_TAG_RE
from markdown_it.rules_block import StateBlock
from markdown_it.rules_inline import StateInline
from msgspec import Struct

from ..._model.nodes import Attributes
from ..._model.span import Span

T = TypeVar("T")

_BLOCKS = """
    aside blockquote caption center dd details div dl dt figcaption figure h1 h2 h3 h4 h5 h6 hr li ol p pre
    summary table tbody td tfoot th thead tr ul
"""
_INLINES = """
    a abbr b bdo br cite code del dfn em font i img ins kbd mark picture q rp rt ruby s samp small source span
    strike strong sub sup time tt u var wbr
"""
BLOCK_TAGS = frozenset(_BLOCKS.split())
PLAYER_TAGS = ("audio", "iframe", "video")
"""These become links to what they would play."""
_TAGS = BLOCK_TAGS.union(_INLINES.split(), PLAYER_TAGS)
EMPTY_TAGS = ("br", "hr", "img", "source", "wbr")
_ATTRIBUTES = {
    "*": {"align", "dir", "lang", "title"},
    "a": {"href", "id", "name"},
    "details": {"open"},
    **{name: {"src"} for name in PLAYER_TAGS},
    "img": {"alt", "height", "src", "width"},
    "ol": {"start"},
    "td": {"colspan", "rowspan", "valign", "width"},
    "th": {"colspan", "rowspan", "valign", "width"},
}
# The next such tag ends one that was left open.
_SELF_ENDING = ("dd", "dt", "li", "p", "td", "th", "tr")
_MAX_DEPTH = 12
_MAX_TAG_LENGTH = 10_000
_NAME = re.compile(r"</?([a-zA-Z][a-zA-Z0-9]*)(?=[\s/>])")


class Tag(Struct, frozen=True):
    name: str
    is_end: bool
    attributes: Attributes
    span: Span


def tag_rule(state: StateInline, silent: bool) -> bool:
    """An allowed tag. Any other stays text, since `<user>` is more often a placeholder than markup."""
    name = _NAME.match(state.src, state.pos, state.posMax)
    if not name or name[1].lower() not in _TAGS:
        return False
    if not (
        found := HTML_TAG_RE.match(state.src[state.pos : min(state.pos + _MAX_TAG_LENGTH, state.posMax)])
    ):
        return False
    if not silent:
        token = state.push("tag", name[1].lower(), 0)
        token.content, token.meta = found[0], {"start": state.pos, "end": state.pos + found.end()}
    state.pos += found.end()
    return True


def block_start_rule(state: StateBlock, first: int, limit: int, silent: bool) -> bool:
    """A line that starts with a block's tag ends the paragraph, list or quote before it."""
    name = _NAME.match(state.src, state.bMarks[first] + state.tShift[first]) if silent else None
    return bool(name and name[1].lower() in BLOCK_TAGS and not state.is_code_block(first))


@lru_cache(maxsize=1024)
def safe_attributes(name: str, source: str) -> Attributes:
    """What nh3 leaves of a start tag's attributes."""
    import nh3  # Few notes have HTML.

    # Outside a table, a parser drops the tag of a cell.
    context = "<table><tr>" * (name in ("td", "th"))
    cleaned = nh3.clean(context + source, tags={name}, attributes=_ATTRIBUTES, link_rel=None)
    return tuple((key, unescape(value)) for key, value in re.findall(r' (\w+)="([^"]*)"', cleaned))


def nested(items: Iterable[T | Tag], element: Callable[[Tag, Span, list[T]], Iterable[T]]) -> list[T]:
    """Replaces each pair of tags by what `element` makes of the first, the second's span and their content.

    An element that is left open ends with the items, and an end tag that ends nothing is dropped.
    """
    outermost: list[T] = []
    stack: list[tuple[Tag, list[T]]] = []

    def innermost() -> list[T]:
        return stack[-1][1] if stack else outermost

    def close(depth: int, end: Span | None) -> None:
        while len(stack) > depth:
            tag, children = stack.pop()
            innermost().extend(element(tag, end or tag.span, children))

    for item in items:
        names = [tag.name for tag, _ in stack]
        if not isinstance(item, Tag):
            innermost().append(item)
        elif item.is_end:
            if item.name in names:
                close(len(names) - 1 - names[::-1].index(item.name), item.span)
        elif item.name in EMPTY_TAGS:
            innermost().extend(element(item, item.span, []))
        else:
            close(len(names) - (item.name in _SELF_ENDING and names[-1:] == [item.name]), None)
            stack += [(item, [])] if len(stack) < _MAX_DEPTH else []
    close(0, None)
    return outermost
