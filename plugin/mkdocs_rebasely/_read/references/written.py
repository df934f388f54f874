"""Finds what may be a link or a path into the repository, in a text that need not have been parsed."""

import re
from collections.abc import Iterator
from typing import Literal, NamedTuple
from urllib.parse import unquote

from ..markdown.links import URL_START

_DESTINATION = r"(?:<(?P<angled>[^<>\n]{1,1000})>|(?P<bare>(?:\\.|[^\s()]|\([^\s()]{0,200}\)){1,1000}+))"
_LINKS = (
    re.compile(rf"\]\([ \t]*\n?[ \t]*{_DESTINATION}(?=\s*[)\"'(])"),
    re.compile(rf"""\]:[ \t]*\n?[ \t]*{_DESTINATION}(?=[ \t]*(?:$|["'(]))""", re.MULTILINE),
    re.compile(r"""=(?:(?<=\shref=)|(?<=\ssrc=)|(?<=\ssrcset=))["'](?P<bare>[^"'<>\n]{1,1000})["']"""),
)
_DEFINITION_START = re.compile(r"[ \t>]*\[[^\]^][^\]]*")
_WEB_ADDRESS = re.compile(
    r"""https?://(?:[^\s<>"'`()\[\]|]|\([^\s()]{0,200}\)|\[[^\s\[\]]{1,200}\]){1,2000}+"""
)
_CODE = re.compile(r"`([^`\n]{2,500})`")
# A path may be followed by its lines, a heading or a symbol, and a folder by a pattern for its files.
_PATH_IN_CODE = re.compile(r"@?(?P<path>[^\s:#*=<>|,;'\"][^:#*=<>|,;'\"]*?)(?:[:#][\w:#.,()-]+|(?<=/)\*\S*)?")
_REST_OF_WORD = re.compile(r"/[\w./+@-]{0,500}")
_START_OF_WORD = re.compile(r"[\w.+-]{0,200}")
_BEFORE_WORD = " \t\n`([>\"'*|@="
_AFTER_WORD = ("{", "<", "[", "$", "\\", "?", "%")
_SUFFIX = re.compile(r"[^/]\.[a-zA-Z]\w*$")


class Reference(NamedTuple):
    start: int
    end: int
    """The offsets of its path in the text."""
    kind: Literal["link", "web link", "code", "word"]
    """`code` fills a pair of backticks. A `word` stands in prose or in a command."""
    path: str
    """With no percent-encoding. That of a web link starts at the top of the repository."""

    @property
    def is_link(self) -> bool:
        return self.kind in ("link", "web link")

    @property
    def name(self) -> str:
        return self.path.rstrip("/").rpartition("/")[2]

    @property
    def has_suffix(self) -> bool:
        return bool(_SUFFIX.search(self.path))


def find_references(text: str, own_address: re.Pattern[str] | None) -> list[Reference]:
    """Every possible reference in a text, even in code blocks and comments, which only a parse can tell."""
    taken = bytearray(len(text))
    found = []
    for start, end, reference in (*_web_links(text, own_address), *_links(text), *_code(text)):
        if taken.find(1, start, end) < 0:
            taken[start:end] = b"\1" * (end - start)
            if reference:
                found.append(reference)
    return sorted([*found, *_words(text, taken)])


_Piece = tuple[int, int, Reference | None]
"""A part of the text in which nothing else is to be looked for, and the reference in it."""


def _web_links(text: str, own_address: re.Pattern[str] | None) -> Iterator[_Piece]:
    for address in _WEB_ADDRESS.finditer(text):
        reference = None
        if own := own_address and own_address.match(text, *address.span()):
            path = re.split(r"[#?]", text[own.end() : address.end()])[0].rstrip(".,;:!*")
            reference = Reference(own.end(), own.end() + len(path), "web link", unquote(path))
        yield *address.span(), reference if reference and reference.path else None


def _links(text: str) -> Iterator[_Piece]:
    for pattern in _LINKS:
        for link in pattern.finditer(text):
            if link[0].startswith("]:"):
                line = text[max(link.start() - 1000, 0) : link.start()].rpartition("\n")[2]
                if not _DEFINITION_START.fullmatch(line):
                    continue
            start, end = link.span(link.lastgroup or 0)
            typed = re.split(r"[#?]", text[start:end])[0]
            path = unquote(re.sub(r"\\(\W)", r"\1", typed))
            is_local = path and not URL_START.match(typed)
            yield start, end, Reference(start, start + len(typed), "link", path) if is_local else None


def _code(text: str) -> Iterator[_Piece]:
    for code in _CODE.finditer(text):
        is_path_like = "/" in code[1] or "." in code[1] or code[1].endswith("file")
        if is_path_like and (found := _PATH_IN_CODE.fullmatch(text, *code.span(1))):
            # With a space it is a file's name or a command, and so its words are tried too.
            end = found.start() + 1 if " " in found["path"] else found.end()
            yield found.start(), end, Reference(*found.span("path"), "code", found["path"])


def _words(text: str, taken: bytearray) -> Iterator[Reference]:
    """The words with a slash and a suffix. The search starts from the slash, which is far quicker."""
    for rest in _REST_OF_WORD.finditer(text):
        if taken[rest.start()] or "." not in rest[0]:
            continue
        backwards = _START_OF_WORD.match(text[max(rest.start() - 200, 0) : rest.start()][::-1])
        start = rest.start() - (backwards.end() if backwards else 0)
        end = rest.start() + len(rest[0].rstrip("."))
        word = Reference(start, end, "word", text[start:end])
        is_whole = text[max(start - 1, 0) : start] in _BEFORE_WORD and not text.startswith(_AFTER_WORD, end)
        if is_whole and word.has_suffix and not (taken[start] or text.endswith("[[", 0, start)):
            yield word
