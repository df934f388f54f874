"""The plain text of a block, and the sentences that its links stand in."""

import re
from bisect import bisect_left
from functools import cached_property

from .nodes import Code, Inlines, LineBreak, Link, Math, Styled

Phrase = tuple[str | Link, ...]
"""Plain text. Its `[[links]]` stay nodes, because what they show depends on their targets."""

_MAX_SENTENCE_REACH = 160
_MAX_SUMMARY_LENGTH = 280
_ABBREVIATIONS = (
    "e.g",
    "i.e",
    "vs",
    "cf",
    "approx",
    "incl",
    "excl",
    "resp",
    "Dr",
    "Mr",
    "Mrs",
    "Ms",
    "Fig",
    "No",
)
_CLOSERS = "」』）】》〉”’"
# A word in lower case may follow an abbreviation that is not listed. It starts a sentence if it is a name
# such as "iOS" or "k8s", or if the word before the stop is too long for an abbreviation.
_NEXT_SENTENCE = r"(?:(?<=\w{5}\.)\s++|[\"'”’)]*+(?:\s++(?![a-z]++(?![A-Z0-9]))|$))"
# Chinese and Japanese have no space there. After a quotation, a particle or a comma continues the sentence.
_UNSPACED = rf"(?<![.!?])(?:[{_CLOSERS}]++(?![とっのをがはにも、，。！？])|(?![{_CLOSERS}]))"
# No sentence ends at an initial, as in "U.S.".
SENTENCE_END = re.compile(
    r"[.!?。！？]"
    + "".join(rf"(?<!\b{re.escape(abbreviation)}\.)" for abbreviation in _ABBREVIATIONS)
    + r"(?<!\.[A-Z]\.)(?!(?<=etc\.)\s+[^A-Z])"
    + f"(?:{_NEXT_SENTENCE}|{_UNSPACED})"
)
_BRACKETED = re.compile(r"[「『（“][^「『（“」』）”]*+(?=[」』）”])")


def without_inner_stops(text: str) -> str:
    """The text with a letter for each full-width stop within brackets or quotes, but for one at their end."""
    if text.isascii():
        return text
    return _BRACKETED.sub(lambda inner: re.sub("[。！？](?!$)", "X", inner[0]), text)


class Passage:
    """The text of one block on one line, in which each `[[link]]` counts as one character."""

    def __init__(self, inlines: Inlines) -> None:
        self.positions: dict[Link, int] = {}
        """Where each link starts in the text."""
        self._ends: dict[Link, int] = {}
        self._wiki_links: list[tuple[int, Link]] = []
        self._code: list[tuple[int, int]] = []
        pieces: list[str] = []
        self._add(inlines, pieces, 0)
        self.text = "".join(pieces).replace("\n", " ")

    def _add(self, inlines: Inlines, pieces: list[str], length: int) -> int:
        for node in inlines:
            text = ""
            if isinstance(node, str):
                text = node
            elif isinstance(node, Link):
                self.positions[node] = length
                if node.kind == "wiki":
                    self._wiki_links.append((length, node))
                    text = "\N{OBJECT REPLACEMENT CHARACTER}"
                elif node.kind == "image":
                    text = node.label
                length = self._ends[node] = self._add(node.children, pieces, length)
            elif isinstance(node, Styled):
                length = self._add(node.children, pieces, length)
            elif isinstance(node, Code | Math):
                text = node.text if isinstance(node, Code) else node.tex
                self._code.append((length, length + len(text)))
            elif isinstance(node, LineBreak):
                text = " "
            pieces.append(text)
            length += len(text)
        return length

    def whole(self) -> Phrase:
        return self._phrase(0, len(self.text))

    def opening(self) -> Phrase:
        """As much of its start as a summary holds."""
        if len(self.text) <= _MAX_SUMMARY_LENGTH:
            return self.whole()
        return (*self._phrase(0, self._word_end(0, _MAX_SUMMARY_LENGTH)), "…")

    def sentence(self, link: Link) -> Phrase:
        """The sentence around a link. A long one is cut on either side. The link itself stays a node."""
        at = self.positions[link]
        floor = max(at - _MAX_SENTENCE_REACH, 0)
        ceiling = min(at + _MAX_SENTENCE_REACH, len(self.text))
        text = self._text_without_code
        before: Phrase = ()
        after: Phrase = ()
        start = max((end.end() for end in SENTENCE_END.finditer(text, floor, at)), default=floor)
        if start == floor > 0:
            start, before = self.text.find(" ", floor, at) + 1 or floor, ("…",)
        closing = SENTENCE_END.search(text, self._ends[link], ceiling)
        end = closing.start() + len(closing[0].rstrip()) if closing else ceiling
        if not closing and ceiling < len(self.text):
            end, after = self._word_end(at + 1, ceiling), ("…",)
        if link.kind == "link" and link.label and self._ends[link] <= end:
            return (*before, *self._phrase(start, at), link, *self._phrase(self._ends[link], end), *after)
        return (*before, *self._phrase(start, end), *after)

    @cached_property
    def _text_without_code(self) -> str:
        """Capitals stand in for code, whose signs end no sentence though it may start one."""
        pieces: list[str] = []
        cursor = 0
        for start, end in self._code:
            pieces += self.text[cursor:start], "X" * (end - start)
            cursor = end
        return without_inner_stops("".join(pieces) + self.text[cursor:])

    def _word_end(self, start: int, limit: int) -> int:
        space = self.text.rfind(" ", start, limit)
        return space if space > 0 else limit

    def _phrase(self, start: int, end: int) -> Phrase:
        first, last = (bisect_left(self._wiki_links, (offset,)) for offset in (start, end))
        parts: list[str | Link] = []
        for position, link in self._wiki_links[first:last]:
            parts += self.text[start:position], link
            start = position + 1
        return tuple(filter(None, (*parts, self.text[start:end])))
