"""The plain text of a block, and the sentences that its links stand in."""

import re
from bisect import bisect_left
from collections.abc import Sequence

from markdown_it.token import Token

from ..._model.body import Link, Phrase

_REACH = 160
_SUMMARY_LENGTH = 280
# Markdown holds no NUL, so it can stand for a `[[link]]`.
_GAP = "\0"
_SENTENCE_END = re.compile(
    r"[.!?。！？](?<!\be\.g\.)(?<!\bi\.e\.)(?<!\bvs\.)(?<!\bcf\.)(?:[\"'”’)]*(?:\s+|$)|(?<![.!?]))"
)


def plain_text(tokens: Sequence[Token]) -> str:
    return "".join(map(_text, tokens))


def _text(token: Token) -> str:
    if token.type == "text":
        return token.content.replace("\n", " ")
    if token.type in ("softbreak", "hardbreak"):
        return " "
    if token.type == "wiki_link":
        target, fragment, label = token.meta["parts"]
        return str(label or target or fragment)
    return plain_text(token.children or []) if token.type == "image" else token.content


class Passage:
    def __init__(self, tokens: Sequence[Token]) -> None:
        self.positions: dict[Link, int] = {}
        self._gaps: list[Link] = []
        pieces, length = [], 0
        for token in tokens:
            if link := token.meta.get("link"):
                self.positions.setdefault(link, length)
            if token.type == "wiki_link":
                self._gaps.append(token.meta["link"])
            pieces.append(_GAP if token.type == "wiki_link" else _text(token))
            length += len(pieces[-1])
        self.text = "".join(pieces)
        self._gap_positions = [self.positions[link] for link in self._gaps]

    def whole(self) -> Phrase:
        return self._phrase(0, len(self.text))

    def opening(self) -> Phrase:
        if len(self.text) <= _SUMMARY_LENGTH:
            return self.whole()
        return (*self._phrase(0, self._word_end(0, _SUMMARY_LENGTH)), "…")

    def sentence(self, link: Link) -> Phrase:
        at = self.positions[link]
        floor, ceiling = max(at - _REACH, 0), min(at + _REACH, len(self.text))
        before: Phrase = ()
        after: Phrase = ()
        start = max((end.end() for end in _SENTENCE_END.finditer(self.text, floor, at)), default=floor)
        if start == floor > 0:
            start, before = self.text.find(" ", floor, at) + 1 or floor, ("…",)
        closing = _SENTENCE_END.search(
            self.text, at + (0 if link.kind == "wiki" else len(link.label)), ceiling
        )
        end = closing.start() + len(closing[0].rstrip()) if closing else ceiling
        if not closing and ceiling < len(self.text):
            end, after = self._word_end(at + 1, ceiling), ("…",)
        return (*before, *self._phrase(start, end), *after)

    def _word_end(self, start: int, limit: int) -> int:
        space = self.text.rfind(" ", start, limit)
        return space if space > 0 else limit

    def _phrase(self, start: int, end: int) -> Phrase:
        first, *rest = self.text[start:end].split(_GAP)
        parts: list[str | Link] = [first]
        for index, text in enumerate(rest, bisect_left(self._gap_positions, start)):
            parts += [self._gaps[index], text]
        return tuple(part for part in parts if part)
