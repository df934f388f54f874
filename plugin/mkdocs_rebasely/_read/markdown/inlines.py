"""Turns markdown-it's inline tokens into nodes."""

import re
from collections.abc import Iterator, Sequence
from typing import Any
from urllib.parse import unquote

from markdown_it.token import Token

from ..._model.nodes import NOWHERE, Code, FootnoteReference, Inline, Inlines, LineBreak, Link, Styled
from ..._model.plain_text import Passage
from ..._model.span import Span
from .positions import Positions

# Emphasis nested any deeper looks the same, and could overflow the stack of whatever walks the tree.
_MAX_STYLE_DEPTH = 12
_WEB_ADDRESS = re.compile(r"[a-zA-Z][a-zA-Z0-9+.-]*:|//")
_EMOJI_NAME = re.compile(r":[a-z0-9_+-]{1,60}:")


class InlineBuilder:
    """Builds the running text of one note, and collects its links, comments and footnotes on the way."""

    def __init__(self, positions: Positions) -> None:
        self.links: list[Link] = []
        self.comments: list[Span] = []
        self.footnote_labels: list[str] = []
        """In the order of their first references, which numbers them."""
        self.references: dict[str, list[FootnoteReference]] = {}
        self._positions = positions

    def build(self, inline: Token) -> Inlines:
        return self._until_close(iter(inline.children or ()), 0)

    def _until_close(self, tokens: Iterator[Token], depth: int, *, is_address: bool = False) -> Inlines:
        nodes: list[Inline] = []
        text: list[str] = []
        skipped = 0
        for token in tokens:
            if token.type == "text":
                text.append(token.content if is_address else with_emoji(token.content))
            elif token.type == "softbreak":
                text.append("\n")
            elif token.type == "comment":
                self.comments.append(self._span(token))
            elif token.nesting < 0:
                if not skipped:
                    break
                skipped -= 1
            elif token.nesting and depth >= _MAX_STYLE_DEPTH and token.type != "link_open":
                skipped += 1
            else:
                nodes += "".join(text), self._node(token, tokens, depth)
                text = []
        return tuple(filter(None, (*nodes, "".join(text))))

    def _node(self, token: Token, following: Iterator[Token], depth: int) -> Inline:
        match token.type:
            case "wiki_link":
                span = self._span(token)
                target, fragment, label = token.meta["parts"]
                self.links.append(Link("wiki", target, fragment, label, span.line, span=span))
                return self.links[-1]
            case "link_open" | "image":
                return self._link(token, following, depth)
            case "code_inline":
                return Code(token.content, self._span(token))
            case "hardbreak":
                return LineBreak()
            case "footnote_reference":
                earlier = self.references.setdefault(token.content, [])
                self.footnote_labels += [] if earlier else [token.content]
                earlier.append(
                    FootnoteReference(earlier[0].number if earlier else len(self.references), len(earlier))
                )
                return earlier[-1]
        tag: Any = token.tag
        # What is left is emphasis, and the raw HTML of one of the site's own pages.
        return Styled(tag, self._until_close(following, depth + 1)) if token.nesting else ""

    def _link(self, token: Token, following: Iterator[Token], depth: int) -> Link:
        is_image, position = token.type == "image", len(self.links)
        address = str(token.attrs["src" if is_image else "href"])
        url = address if _WEB_ADDRESS.match(address) else ""
        path, _, fragment = ("" if url else address).partition("#")
        children = (
            () if is_image else self._until_close(following, depth + 1, is_address=token.markup == "autolink")
        )
        span, label_end = self._span(token), token.meta.get("label_end")
        link = Link(
            kind="image" if is_image else "link",
            target=unquote(path.partition("?")[0]).replace("\\", "/"),
            fragment=unquote(fragment),
            label=typed_text(token.children or ()) if is_image else Passage(children).text,
            line=span.line,
            tooltip=str(token.attrs.get("title", "")),
            url=url,
            children=children,
            span=span,
            destination_span=self._positions.within_content(label_end, token.meta["end"])
            if label_end
            else NOWHERE,
        )
        # A link comes before the images in its label.
        self.links.insert(position, link)
        return link

    def _span(self, token: Token) -> Span:
        meta = token.meta
        return self._positions.within_content(meta["start"], meta["end"]) if "end" in meta else NOWHERE


def typed_text(tokens: Sequence[Token], *, shows_emoji: bool = False) -> str:
    """The text of inline tokens with no markup, on one line."""

    def text(token: Token) -> str:
        match token.type:
            case "text":
                return with_emoji(token.content) if shows_emoji else token.content
            case "softbreak" | "hardbreak":
                return " "
            case "wiki_link":
                target, fragment, label = token.meta["parts"]
                return str(label or target or fragment)
            case "image":
                return typed_text(token.children or ())
        return token.content if token.type == "code_inline" else ""

    return "".join(map(text, tokens)).replace("\n", " ")


def with_emoji(text: str) -> str:
    return _EMOJI_NAME.sub(_emoji, text) if ":" in text else text


def _emoji(match: re.Match[str]) -> str:
    from pymdownx import gemoji_db  # It is large, and few notes need it.

    entry = gemoji_db.emoji.get(gemoji_db.aliases.get(match[0], match[0]), {})
    points = entry.get("unicode_alt") or entry.get("unicode")
    return "".join(chr(int(point, 16)) for point in points.split("-")) if points else match[0]
