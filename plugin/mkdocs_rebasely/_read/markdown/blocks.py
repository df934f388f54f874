"""Turns markdown-it's block tokens into a tree."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import pairwise, takewhile
from typing import cast
from urllib.parse import unquote

from markdown_it.common.utils import unescapeAll
from markdown_it.token import Token
from msgspec.structs import replace

from ..._model import nodes
from ..._model.body import Body, anchor_for
from ..._model.format import Syntax
from ..._model.span import Span
from ..._repo.problems import past_limit
from .comments import FILLER
from .html import Tag, nested
from .inlines import InlineBuilder, typed_text
from .paragraphs import callout, html_block, split_paragraph
from .positions import Positions
from .syntax import MAX_NESTING

_LEVELS = {
    "blockquote_open": 1,
    "alert_open": 1,
    "admonition_open": 1,
    "bullet_list_open": 2,
    "ordered_list_open": 2,
}


class TreeBuilder:
    def __init__(self, source: str, first_line: int, tokens: Sequence[Token], syntax: Syntax) -> None:
        self._source, self._first_line, self._tokens = source, first_line, tokens
        self._positions = Positions(source, first_line)
        self._inlines = InlineBuilder(self._positions, syntax)
        self._syntax = syntax
        self._places: dict[str, nodes.Blocks] = {}
        self._heading_names = _heading_names(tokens)
        self._anchors: dict[str, nodes.Heading] = {}
        self._embeds: dict[nodes.Link, nodes.Paragraph] = {}
        self._hidden: list[Span] = []
        self._definitions: dict[str, str] = {}
        self._footnotes: dict[str, tuple[Span, list[Token]]] = {}
        self._open_fence = ""

    def body(self) -> Body:
        """Raises `UnreadableError` if the text is nested too deep."""
        blocks = self._blocks(iter(self._tokens))
        if footnotes := self._referenced_footnotes():
            blocks += (nodes.Footnotes(footnotes),)
        unreferenced = (span for span, _ in self._footnotes.values())
        return Body(
            source=self._source,
            first_line=self._first_line,
            blocks=blocks,
            anchors=self._anchors,
            links=tuple(link for link in self._inlines.links if not link.url),
            web_links=tuple(link for link in self._inlines.links if link.url),
            embeds=self._embeds,
            hidden=tuple(sorted((*self._hidden, *self._inlines.comments, *unreferenced))),
            definitions=self._definitions,
            open_fence=self._open_fence,
            places=dict.fromkeys(self._inlines.anchors, ()) | self._places,
        )

    def _blocks(self, tokens: Iterator[Token]) -> nodes.Blocks:
        """The blocks up to the token that closes their container."""
        items: list[nodes.Block | Tag] = []
        for token in _until_close(tokens):
            if token.type == "paragraph_open":
                for piece in self._paragraphs(token, tokens):
                    items.append(piece)
                    self._name_place(items)
            elif block := self._block(token, tokens):
                items.append(block)
        return tuple(nested(items, html_block) if self._syntax.has_html else cast(list[nodes.Block], items))

    def _name_place(self, items: Sequence[nodes.Block | Tag]) -> None:
        """A block's name ends it or, for a table or a quote, has the paragraph after it to itself."""
        match items[-1]:
            case nodes.Paragraph(children=(*text, nodes.Anchor(name=name))):
                named = items[-1] if text or len(items) == 1 else items[-2]
                self._places[name] = () if isinstance(named, Tag) else (named,)

    def _block(self, token: Token, following: Iterator[Token]) -> nodes.Block | None:
        span = self._positions.of_block(token)
        if token.level + _LEVELS.get(token.type, 0) > MAX_NESTING:
            limit = f"{MAX_NESTING} levels, where a list counts as two"
            raise past_limit("the nesting of lists and quotes", limit, "Flatten it.", span.line)
        match token.type:
            case "math_block":
                return nodes.CodeBlock("math", token.content.replace(FILLER, ""), span)
            case "heading_open":
                text, anchor = self._heading_names[id(token)]
                self._anchors[anchor] = nodes.Heading(
                    int(token.tag[1]), text, anchor, self._text(following), span
                )
                return self._anchors[anchor]
            case "fence" | "code_block":
                has_no_closing_line = len(token.content.splitlines()) >= span.end_line - span.line
                self._open_fence = token.markup if has_no_closing_line and not token.level else ""
                language = next(iter(unescapeAll(token.info).split()), "")
                return nodes.CodeBlock(language, token.content.replace(FILLER, ""), span)
            case "bullet_list_open" | "ordered_list_open":
                return self._list(token, following, span)
            case "table_open":
                return self._table(following, span)
            case "blockquote_open" | "alert_open" | "admonition_open":
                quote = nodes.Quote(self._blocks(following), token.meta.get("kind", "").lower(), span)
                return callout(quote) if self._syntax.is_vault else quote
            case "hr":
                return nodes.Rule(span)
            case "comment":
                self._hidden.append(self._positions.between(token.meta["start"], token.meta["end"]))
            case "definition":
                name = token.meta["label"].partition("|")[0].partition("#")[0].strip()
                self._definitions[name] = unquote(token.meta["url"].partition("#")[0])
                self._hidden.append(span)
            case "footnote_reference_open":
                content = _content(token, following)
                if self._footnotes.setdefault(token.meta["label"].casefold(), (span, content))[0] != span:
                    self._hidden.append(span)
            case "alert_title_open":
                _content(token, following)
            case "admonition_title_open":
                self._text(following)
        return None

    def _text(self, following: Iterator[Token]) -> nodes.Inlines:
        inline, _closing = next(following), next(following)
        self._positions.enter_text(inline)
        return self._inlines.build(inline)

    def _paragraphs(self, opening: Token, following: Iterator[Token]) -> Iterator[nodes.Paragraph | Tag]:
        span, inline, _closing = self._positions.of_block(opening), next(following), next(following)
        self._positions.enter_text(inline)
        if self._syntax.has_html:
            pieces = list(split_paragraph(self._inlines.flat(inline), span, self._inlines))
        else:
            pieces = [nodes.Paragraph(self._inlines.build(inline), span)]
        for piece in pieces:
            if isinstance(piece, nodes.Paragraph) and (link := piece.embed or self._embed_in(piece)):
                self._embeds[link] = replace(piece, embed=link)
                yield self._embeds[link]
            else:
                yield piece

    def _embed_in(self, paragraph: nodes.Paragraph) -> nodes.Link | None:
        match paragraph.children:
            case (nodes.Link(kind="link", tooltip="embed", url="", is_html=False) as link,):
                return link
            case ("!", nodes.Link(kind="wiki") as link):
                # A backslash before the `!` keeps the link a link.
                return None if self._positions.before(link.span).endswith("\\!") else link
        return None

    def _list(self, opening: Token, following: Iterator[Token], span: Span) -> nodes.List:
        items: list[nodes.Item] = []
        for token in _until_close(following):
            item_span = self._positions.of_block(token)
            # Other markers may precede that of the first item on its line.
            item_span = item_span if items else item_span._replace(column=span.column)
            is_done, mark = token.meta.get("checked"), token.meta.get("mark", "")
            items.append(nodes.Item(self._blocks(following), is_done, item_span, mark))
        start = int(opening.attrs.get("start", 1)) if opening.tag == "ol" else None
        return nodes.List(tuple(items), start, opening.meta.get("is_tight", False), span)

    def _table(self, following: Iterator[Token], span: Span) -> nodes.Table:
        rows: list[nodes.Row] = []
        cells: list[nodes.Inlines] = []
        alignments, row_span = [], span
        while (token := next(following)).type != "table_close":
            if token.type == "tr_open":
                row_span = self._positions.of_block(token)
                row_span = row_span if rows else row_span._replace(column=span.column)
                self._positions.enter_row(row_span)
            elif token.type == "th_open":
                alignments.append(str(token.attrs.get("style", "")).removeprefix("text-align:"))
            elif token.type == "inline":
                self._positions.enter_cell(token)
                cells.append(self._inlines.build(token))
            elif token.type == "tr_close":
                rows.append(nodes.Row(tuple(cells), row_span))
                cells = []
        return nodes.Table(tuple(rows), tuple(alignments), span)

    def _referenced_footnotes(self) -> tuple[nodes.Footnote, ...]:
        # The list of labels grows on the way where one footnote refers to another.
        found = [(label, self._footnote(label)) for label in self._inlines.footnote_labels]
        return tuple(
            nodes.Footnote(blocks, number, len(self._inlines.references[label]))
            for number, (label, blocks) in enumerate(found, 1)
        )

    def _footnote(self, label: str) -> nodes.Blocks:
        if paragraph := self._inlines.inline_footnotes.get(label):
            return (paragraph,)
        return self._blocks(iter(self._footnotes.pop(label, (None, []))[1]))


def _until_close(tokens: Iterator[Token]) -> Iterator[Token]:
    return takewhile(lambda token: token.nesting >= 0, tokens)


def _content(opening: Token, following: Iterator[Token]) -> list[Token]:
    """Takes the tokens up to the one that closes `opening`."""
    return list(takewhile(lambda token: token.level > opening.level, following))


def _heading_names(tokens: Sequence[Token]) -> dict[int, tuple[str, str]]:
    """The text and anchor of each heading, by the identity of its token."""
    names, taken = {}, Counter[str]()
    for token, inline in pairwise(tokens):
        if token.type == "heading_open":
            children = inline.children or []
            anchor = _numbered(anchor_for(token.meta.get("id") or typed_text(children).strip()), taken)
            names[id(token)] = typed_text(children, shows_emoji=True).strip(), anchor
    return names


def _numbered(wanted: str, taken: Counter[str]) -> str:
    """Takes an anchor, with a number after it if it is a repeat."""
    anchor = wanted
    while anchor in taken:
        taken[wanted] += 1
        anchor = f"{wanted}-{taken[wanted]}"
    taken[anchor] = 0
    return anchor
