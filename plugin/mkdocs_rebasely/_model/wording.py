"""What a note says, apart from how its Markdown is laid out."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from html import escape

from .body import CodeBlock, Heading, Html, Link, LinkEnd
from .notes import Note

_BLOCK = re.compile(r"</?(?:p|li|ul|ol|blockquote|table|thead|tbody|tr|h[1-6])\b[^>]*>")
_TAG = re.compile(r"<[^>]*>")
# Markdown holds no NUL, so it can mark what is not text.
_LINK = re.compile(r"\0(\d+)\0")
_HEADING = "\0#"
_STATUS_HEADING = re.compile(r"\s*(status|relations)\s*(?::|$)", re.IGNORECASE)
_STATUS_FIELD = re.compile(r"\s*(?:status|date|super[sc]eded[ _-]by)\s*:", re.IGNORECASE)
_ANY_FIELD = re.compile(r"\s*\w[\w -]{0,30}:\s")
_STATUS_WORD = re.compile(r"\W*(?:accepted|amend|deprecated|proposed|super[sc]ede)", re.IGNORECASE)


@dataclass(frozen=True, slots=True)
class Wording:
    text: str
    """With no white space, and a gap where each link within the repository leads."""
    links: tuple[Link, ...]


def wording(note: Note, *, keeps_status_in_text: bool) -> Wording:
    links: list[Link] = []
    title, html = ("".join(_pieces(each, links)) for each in (note.body.title_html, note.body.html))
    blocks: Iterable[str] = _BLOCK.split(html.replace("<br />", ""))
    if keeps_status_in_text:
        blocks = _without_status(blocks)
    if note.number:
        # A clash of numbers is mended by giving one decision another.
        title = re.sub(r"^(\D{0,5})\d+", r"\1", title)
    text = "".join("".join([title, *blocks]).replace(_HEADING, "").split())
    return Wording(_LINK.sub("\0", text), tuple(links[int(each)] for each in _LINK.findall(text)))


def _pieces(html: Html, links: list[Link]) -> Iterator[str]:
    for part in html:
        match part:
            case Link():
                yield f"\0{len(links)}\0" + ("" if part.kind == "link" else escape(part.label))
                links.append(part)
            case CodeBlock():
                yield f"<p><pre>{escape(part.code)}</pre></p>"
            case Heading():
                yield _HEADING if part.level > 1 else ""
            case LinkEnd():
                pass
            case _:
                yield part


def _without_status(blocks: Iterable[str]) -> Iterator[str]:
    """Less the fields below the title that give its status, and the entries under Status and Relations."""
    section, is_first = "top", False
    for block in filter(str.strip, blocks):
        plain = _TAG.sub("", block)
        if block.endswith(_HEADING):
            heading = _STATUS_HEADING.match(plain.removesuffix(_HEADING))
            section, is_first = ("status", not plain[heading.end() : -2].strip()) if heading else ("", False)
            if not heading:
                yield block
        elif section == "status":
            if not (is_first or "\0" in block or "<a " in block or _STATUS_WORD.match(plain)):
                yield block
            is_first = False
        else:
            yield from _without_status_fields(block) if section == "top" else [block]


def _without_status_fields(block: str) -> Iterator[str]:
    is_status = False
    for line in block.split("\n"):
        plain = _TAG.sub("", line)
        is_status = bool(_STATUS_FIELD.match(plain)) or (is_status and not _ANY_FIELD.match(plain))
        if not is_status:
            yield line
