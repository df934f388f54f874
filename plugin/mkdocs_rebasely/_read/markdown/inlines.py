"""Turns markdown-it's inline tokens into nodes."""

import re
from collections.abc import Iterator, Sequence
from typing import cast

from markdown_it.token import Token
from msgspec.structs import replace

from ..._model.body import anchor_for
from ..._model.format import Syntax
from ..._model.nodes import (
    NOWHERE,
    Anchor,
    Code,
    FootnoteReference,
    Inline,
    Inlines,
    LineBreak,
    Link,
    Math,
    Paragraph,
    Styled,
)
from ..._model.plain_text import Passage
from ..._model.span import Span
from .comments import FILLER
from .html import PLAYER_TAGS, Tag, nested, safe_attributes
from .links import make_link, transclusion, vault_image
from .positions import Positions

# Emphasis nested any deeper looks the same, and could overflow the stack of whatever walks the tree.
_MAX_STYLE_DEPTH = 12
_SAME_TAGS = {"b": "strong", "i": "em", "del": "s", "strike": "s", "tt": "code"}
_MEANINGLESS_TAGS = ("font", "picture", "source", "span", "wbr")
# GitLab and Azure DevOps put lists of contents there, which a page has anyway.
_CONTENTS_MARKS = ("_TOC_", "_TOSP_")
_EMOJI_NAME = re.compile(r":[a-z0-9_+-]{1,60}:")


class InlineBuilder:
    """Builds the running text of one note, and collects its links, comments and footnotes on the way."""

    def __init__(self, positions: Positions, syntax: Syntax) -> None:
        self.links: list[Link] = []
        self.comments: list[Span] = []
        self.footnote_labels: list[str] = []
        """In the order of their first references, which numbers them."""
        self.references: dict[str, list[FootnoteReference]] = {}
        self.inline_footnotes: dict[str, Paragraph] = {}
        """The text of each `^[footnote]`, by a label that no other footnote can have."""
        self.anchors: list[str] = []
        self._is_in_link = False
        self._positions, self._syntax = positions, syntax

    def build(self, inline: Token) -> Inlines:
        return self.nest(self.flat(inline))

    def flat(self, inline: Token) -> list[Inline | Tag]:
        """Its nodes, with each outer HTML tag still standing by itself."""
        return self._until_close(iter(inline.children or ()), 0)

    def nest(self, items: Sequence[Inline | Tag]) -> Inlines:
        has_tags = self._syntax.has_html and any(isinstance(item, Tag) for item in items)
        return tuple(nested(items, self._element) if has_tags else cast(Sequence[Inline], items))

    def _element(self, tag: Tag, end: Span, children: list[Inline]) -> Sequence[Inline]:
        given = dict(tag.attributes)
        span = tag.span._replace(end_line=end.end_line, end_column=end.end_column)
        if tag.name == "br":
            return [LineBreak()]
        if tag.name in PLAYER_TAGS:
            children = [given["src"].partition("?")[0]] if given.get("src") else children
            given = {"href": given.get("src", "")}
        elif tag.name not in ("a", "img"):
            is_plain = tag.name in _MEANINGLESS_TAGS
            return (
                children
                if is_plain
                else [Styled(_SAME_TAGS.get(tag.name, tag.name), tuple(children), tag.attributes)]
            )
        if address := given.get("href") or given.get("src"):
            label = given.get("alt", "") if tag.name == "img" else Passage(tuple(children)).text
            link = make_link("image" if tag.name == "img" else "link", address, label, span)
            shown = tuple(
                attribute for attribute in tag.attributes if attribute[0] in ("width", "height", "align")
            )
            tooltip = given.get("title", "")
            self.links.append(
                replace(link, children=tuple(children), tooltip=tooltip, attributes=shown, is_html=True)
            )
            children = [self.links[-1]]
        if name := given.get("name") or given.get("id"):
            self.anchors.append(anchor_for(name))
            return [Anchor(self.anchors[-1]), *children]
        return children

    def _until_close(
        self, tokens: Iterator[Token], depth: int, *, is_address: bool = False
    ) -> list[Inline | Tag]:
        nodes: list[Inline | Tag] = []
        text: list[str] = []
        skipped = 0
        for token in tokens:
            if token.type == "text":
                text.append(token.content if is_address else with_emoji(token.content.replace(FILLER, "")))
            elif token.type == "softbreak" and not self._syntax.breaks_lines:
                text.append("\n")
            elif token.type == "comment" or (token.type == "wiki_link" and self._asks_for_contents(token)):
                self.comments.append(self._span(token))
            elif token.nesting < 0:
                if not skipped:
                    break
                skipped -= 1
            elif token.nesting and depth >= _MAX_STYLE_DEPTH and token.tag not in ("a", ""):
                skipped += 1
            else:
                nodes += "".join(text), self._node(token, tokens, depth)
                text = []
        return list(filter(None, (*nodes, "".join(text))))

    def _asks_for_contents(self, token: Token) -> bool:
        name, syntax = "".join(token.meta["parts"]), self._syntax
        # In a vault, `[[TOC]]` may well be a note.
        return syntax.has_html and (
            name in _CONTENTS_MARKS or (name.lower() == "toc" and not syntax.is_vault)
        )

    def _reference(self, label: str) -> FootnoteReference:
        earlier = self.references.setdefault(label, [])
        if not earlier:
            self.footnote_labels.append(label)
        earlier.append(
            FootnoteReference(earlier[0].number if earlier else len(self.references), len(earlier))
        )
        return earlier[-1]

    def _node(self, token: Token, following: Iterator[Token], depth: int) -> Inline | Tag:
        match token.type:
            case "wiki_link":
                span = self._span(token)
                target, fragment, label = (part.replace(FILLER, "").strip() for part in token.meta["parts"])
                link = Link("wiki", target, fragment, label, span.line, span=span)
                self.links.append(transclusion(link) if token.markup else link)
                return self.links[-1]
            case "tag":
                is_end = token.content.startswith("</")
                attributes = () if is_end else safe_attributes(token.tag, token.content)
                return Tag(token.tag, is_end, attributes, self._span(token))
            case "math":
                return Math(token.content.replace(FILLER, ""), is_display=token.markup == "display")
            case "anchor":
                self.anchors.append(token.content)
                return Anchor(token.content)
            case "link_open" | "image":
                return self._link(token, following, depth)
            case "code_inline":
                return Code(token.content.replace(FILLER, ""), self._span(token))
            case "hardbreak" | "softbreak":
                return LineBreak()
            case "footnote_reference":
                return self._reference(token.content)
            case "inline_footnote_open":
                reference = self._reference(label := f" {len(self.references)}")
                text = self.nest(self._until_close(following, depth + 1))
                self.inline_footnotes[label] = Paragraph(text, self._span(token))
                return reference
        # What is left is emphasis, and the raw HTML of one of the site's own pages.
        return Styled(token.tag, self.nest(self._until_close(following, depth + 1))) if token.nesting else ""

    def _link(self, token: Token, following: Iterator[Token], depth: int) -> Link:
        is_image, position, is_address = token.type == "image", len(self.links), token.markup == "autolink"
        children: Inlines = ()
        if not is_image:
            self._is_in_link = True
            children = self.nest(self._until_close(following, depth + 1, is_address=is_address))
            self._is_in_link = False
        label = typed_text(token.children or ()) if is_image else Passage(children).text
        label_end = token.meta.get("label_end")
        link = make_link(
            "image" if is_image else "link",
            str(token.attrs["src" if is_image else "href"]),
            label,
            self._span(token),
            tooltip=str(token.attrs.get("title", "")),
            children=children,
            destination_span=self._positions.within_content(label_end, token.meta["end"])
            if label_end
            else NOWHERE,
        )
        if is_image and self._syntax.is_vault:
            link = vault_image(link, is_in_link=self._is_in_link)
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
        return token.content if token.type in ("code_inline", "math") else ""

    pieces, is_in_footnote = [], False
    for token in tokens:
        is_in_footnote ^= token.type.startswith("inline_footnote")
        if not is_in_footnote:
            pieces.append(text(token))
    return "".join(pieces).replace("\n", " ").replace(FILLER, "")


def with_emoji(text: str) -> str:
    return _EMOJI_NAME.sub(_emoji, text) if ":" in text else text


def _emoji(match: re.Match[str]) -> str:
    from pymdownx import gemoji_db  # It is large, and few notes need it.

    entry = gemoji_db.emoji.get(gemoji_db.aliases.get(match[0], match[0]), {})
    points = entry.get("unicode_alt") or entry.get("unicode")
    return "".join(chr(int(point, 16)) for point in points.split("-")) if points else match[0]
