"""Parses a text once, for its HTML, its links and its plain text."""

import re
from collections import Counter
from collections.abc import Sequence

from markdown_it.token import Token

from ..._model.body import Body, Heading, Link, Phrase, anchor_for
from ..problems import past_limit
from .html import code_block, render, replace_emoji_names
from .links import LinkFinder
from .phrases import Passage, plain_text
from .syntax import MAX_NESTING, parser

_UNSPACED = re.compile("[\u3040-\u9fff]")
_RECORD_FIELD = re.compile(r"(date|status):", re.IGNORECASE)
_CELL_BREAK = Token("text", "", 0, content=" · ")


def parse_markdown(source: str, first_line: int = 1, *, for_site_page: bool = False) -> Body:
    """`first_line` is where the text starts in its file. Raises `UnreadableError`."""
    md = parser(for_site_page=for_site_page)
    tokens = md.parse(source)
    outline = _Outline(source, first_line)
    outline.read(tokens)
    has_opening_title = bool(tokens) and tokens[0].tag == "h1" and outline.title is tokens[2].meta["heading"]
    return Body(
        source=source,
        title=outline.title,
        title_html=render(md, tokens[1:2]) if has_opening_title else (),
        html=render(md, tokens[3:] if has_opening_title else tokens),
        anchors=outline.anchors,
        links=tuple(outline.links),
        sentences=dict(outline.sentences.values()),
        summary=outline.summary,
        prose=tuple(outline.prose),
        word_count=outline.word_count,
    )


def _count_words(text: str) -> int:
    # Chinese and Japanese have no spaces; a word there is about two characters.
    return len(text.split()) + (0 if text.isascii() else len(_UNSPACED.findall(text)) // 2)


class _Outline:
    def __init__(self, source: str, first_line: int) -> None:
        self.title: Heading | None = None
        self.anchors: dict[str, Heading] = {}
        self.links: list[Link] = []
        self.sentences: dict[str, tuple[Link, Phrase]] = {}
        self.summary: Phrase = ()
        self.prose: list[Heading | Phrase] = []
        self.word_count = 0
        self._finder = LinkFinder(source, first_line)
        self._first_line = first_line
        self._is_in_status = False
        self._repeats: Counter[str] = Counter()

    def read(self, tokens: Sequence[Token]) -> None:
        row: list[Token] = []
        for index, token in enumerate(tokens):
            if token.level >= MAX_NESTING - 1:
                line = self._first_line + (token.map or [0])[0]
                raise past_limit(
                    "the nesting of lists and quotes", f"{MAX_NESTING} levels", "Flatten it.", line
                )
            if token.type == "inline":
                opening, children = tokens[index - 1], token.children or []
                replace_emoji_names(children)
                self.links += self._finder.mark(token)
                if opening.tag in ("td", "th"):
                    row += [_CELL_BREAK, *children] if children else []
                elif opening.type == "heading_open":
                    self._heading(opening, children, tokens[index + 1])
                elif opening.type == "paragraph_open":
                    self._paragraph(children, may_summarise=opening.level == 0)
            elif token.type == "tr_close":
                self._paragraph(row[1:], may_summarise=False)
                row = []
            elif token.type in ("fence", "code_block"):
                self.word_count += _count_words(token.content)
                if not code_block(token).is_diagram:
                    self.prose.append((token.content,))

    def _heading(self, opening: Token, children: list[Token], closing: Token) -> None:
        text = plain_text(children).strip()
        anchor = first_choice = anchor_for(text)
        while anchor in self.anchors:
            self._repeats[first_choice] += 1
            anchor = f"{first_choice}-{self._repeats[first_choice]}"
        heading = self.anchors[anchor] = closing.meta["heading"] = Heading(int(opening.tag[1]), text, anchor)
        opening.attrs["id"] = anchor
        if not self.title and heading.level == 1 and opening.level == 0 and text:
            self.title = heading
        self.prose.append(heading)
        self._is_in_status = text.lower() == "status"
        self._quote(Passage(children))

    def _paragraph(self, children: list[Token], *, may_summarise: bool) -> None:
        passage = Passage(children)
        self.prose.append(passage.whole())
        # A decision record opens with its date and status, which say nothing of the decision.
        may_summarise &= not self._is_in_status and not _RECORD_FIELD.match(passage.text)
        self.word_count += _count_words(passage.text)
        if (
            may_summarise
            and not self.summary
            and any(each.type == "text" and each.content for each in children)
        ):
            self.summary = passage.opening()
        self._quote(passage)

    def _quote(self, passage: Passage) -> None:
        for link in passage.positions:
            if link.kind != "image" and link.target not in self.sentences:
                self.sentences[link.target] = (link, passage.sentence(link))
