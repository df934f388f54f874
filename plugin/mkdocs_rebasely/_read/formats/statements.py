"""Reads what a note says about itself in its text: its lines, with their sections and links."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from ..._model.body import Link
from .documents import Entry

LINK = r"(?:\[\[[^\[\]]+\]\]|\[[^\[\]]*\](?:\([^()]*\)|\[[^\[\]]*\])?)"

_MAX_LENGTH = 1000
_FENCE = re.compile(r"[ \t>]*(`{3,}(?!.*`)|~{3,})")
_HEADING = re.compile(r" {0,3}(#{1,6})[ \t]+(.*)")
_UNDERLINE = re.compile(r" {0,3}(=+|-+)[ \t]*")
_MARKERS = re.compile(r"[\s>]*(?:[-*+]\s+)?")
_EMPHASIS = re.compile(r"~~[^~]*~~|[*`]|(?<![^\W_])_|_(?![^\W_])")


@dataclass(frozen=True, slots=True)
class Statement:
    line: int
    section: str
    """The heading above it, in lower case. Empty up to the first one after the title."""
    text: str
    """Less its bullet, its emphasis and whatever is struck out."""
    links: Sequence[Link] = ()
    is_heading: bool = False


def statements(entry: Entry) -> list[Statement]:
    """Each line that is neither blank, nor code, nor a comment. A link alone on the next line joins it."""
    links = defaultdict(list)
    for link in entry.note.body.links:
        if link.kind != "image":
            links[link.line].append(link)
    found: list[Statement] = []
    section, has_title = "", False
    for number, level, line in _prose(entry.note.body.source, entry.first_line):
        text = _EMPHASIS.sub("", line[_MARKERS.match(line).end() :]).strip()  # type: ignore[union-attr]
        if level:
            section = text.rstrip("# :").lower() if has_title or level > 1 else ""
            has_title = True
        if found and found[-1].line == number - 1 and _continues(found[-1], line):
            last = found.pop()
            found.append(Statement(last.line, section, f"{last.text} {text}", [*last.links, *links[number]]))
        elif text:
            found.append(Statement(number, section, text, links[number], bool(level)))
    return found


def _continues(last: Statement, line: str) -> bool:
    return not last.is_heading and not last.links and line.lstrip().startswith("[")


def _prose(source: str, first_line: int) -> Iterator[tuple[int, int, str]]:
    """The number, the level if it is a heading, and the text."""
    lines = [line[:_MAX_LENGTH] for line in source.split("\n")]
    fence, is_comment = "", False
    for number, (line, following) in enumerate(zip(lines, [*lines[1:], ""], strict=True), first_line):
        marker = match[1] if (match := _FENCE.match(line)) else ""
        if fence:
            fence = "" if marker.startswith(fence) else fence
        elif is_comment or line.lstrip().startswith("<!--"):
            is_comment = "-->" not in line
        elif marker:
            fence = marker
        elif heading := _HEADING.match(line):
            yield number, len(heading[1]), heading[2].partition("<!--")[0]
        elif line[:1].isalnum() and _UNDERLINE.fullmatch(following):
            yield number, 1 if "=" in following else 2, line
        elif not _UNDERLINE.fullmatch(line):
            yield number, 0, line.partition("<!--")[0]
