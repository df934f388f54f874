"""What a note says, apart from how its Markdown is laid out."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from html import escape

from ..body import CodeBlock, Heading, Html, Link, LinkEnd
from ..notes import Note

_BLOCK = re.compile(r"</?(?:p|li|ul|ol|blockquote|table|thead|tbody|tr|h[1-6])\b[^>]*>")
_CELL_END = re.compile(r"</t[dh]>\s*")
_TAG = re.compile(r"<[^>]*>")
# Markdown holds no NUL, so it can mark what is not text.
_LINK = re.compile(r"\0(\d+)\0")
_HEADING = "\0#"
_STATUS_HEADING = re.compile(
    r"(status)\s*(?::|$)|(?:relations|links|related(?: decisions)?):?$", re.IGNORECASE
)
_STATUS_FIELD = re.compile(r"\s*(?:status|date)\s*:", re.IGNORECASE)
_ANY_FIELD = re.compile(r"\s*\w[\w -]{0,30}:\s")
_STATUS_WORD = re.compile(r"\W*(?:accepted|amend|deprecated|proposed|super[sc]ede)", re.IGNORECASE)
_SUCCESSOR = re.compile(r"\W*(?:super[sc]eded|replaced|amended)[ _-]by\b", re.IGNORECASE)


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
    """Less the status below the title, and the entries under headings such as Status and Relations."""
    is_top, is_about_status, holds_status = True, False, False
    for block in filter(str.strip, blocks):
        plain = _TAG.sub("", block).removesuffix(_HEADING).strip()
        has_link = "\0" in plain or "<a " in block
        if block.endswith(_HEADING):
            heading = _STATUS_HEADING.match(plain)
            is_top, is_about_status = False, bool(heading)
            holds_status = bool(heading and heading[1] and heading.end() == len(plain))
            if not heading:
                yield block
        elif holds_status:
            holds_status = False
        elif is_about_status and (has_link or _STATUS_WORD.match(plain)):
            pass
        elif not (_SUCCESSOR.match(plain) and (has_link or is_top)):
            yield from _without_status_fields(block) if is_top or is_about_status else [block]


def _without_status_fields(block: str) -> Iterator[str]:
    """A field runs up to the next one. A row of a table counts as one."""
    is_status = False
    for line in _CELL_END.sub(": ", block).split("\n"):
        plain = _TAG.sub("", line)
        is_status = bool(_STATUS_FIELD.match(plain)) or (is_status and not _ANY_FIELD.match(plain))
        if not is_status:
            yield line
