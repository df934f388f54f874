"""A text as its author wrote it, with its links resolved."""

import re
from bisect import bisect_right
from collections.abc import Iterable
from itertools import accumulate

from ..._model.body import Body, CodeBlock, Link
from ..._model.notes import Note, SitePage
from ..._model.resolver import Target
from .pen import Pen
from .portable import PortableWriter
from .text import destination, escape

_Edit = tuple[int, int, str]

_DEFINITION = re.compile(r"\[[^\[\]^][^\[\]]*\]:")
_OPENING_TITLE = re.compile(r"\n*# ")
_ACTIVE_BANG = re.compile(r"(?<!\\)(?:\\\\)*!\Z")


def title_and_text(pen: Pen, note: Note) -> tuple[str, str]:
    """Both as Markdown. A program gets the author's own wherever that can be resolved in place."""
    source = None if pen.is_export or not _can_be_copied(note.body) else _resolved(pen, note)
    if source is None:
        writer = PortableWriter(pen, note)
        return writer.title() or escape(note.title), writer.body()
    if not note.body.title_html:
        return escape(note.title), source.strip("\n")
    title, _, text = source.lstrip("\n").partition("\n")
    return title.removeprefix("# ").rstrip().removesuffix(" #"), text.strip("\n")


def _can_be_copied(body: Body) -> bool:
    """Not with a comment, which the site hides, the definition of a link, or a fence that is left open."""
    source = body.source
    ends_in_code = bool(body.html) and isinstance(body.html[-1], CodeBlock)
    return not (
        "<!--" in source
        or ("]:" in source and _DEFINITION.search(source))
        or (body.title_html and not _OPENING_TITLE.match(source))
        or (ends_in_code and not source.rstrip().endswith(("```", "~~~")))
    )


def _resolved(pen: Pen, note: Note) -> str | None:
    edits = []
    for link, target in pen.site.knowledge.targets(note).items():
        if not (edit := _edit(pen, note.body.source, link, target)):
            return None
        edits.append(edit)
    return _edited(note.body.source, edits)


def _edit(pen: Pen, source: str, link: Link, target: Target) -> _Edit | None:
    # Joining two lines could change the block that they are in.
    if not link.span or source.find("\n", *link.span) >= 0:
        return None
    start, end = link.span
    if link.kind == "wiki":
        return start, end, pen.wiki_link(link, target)
    if href := pen.link_href(link, target):
        return start, end, f"]{destination(href, link.tooltip)}"
    opener = "![" if link.kind == "image" else "["
    for label in (link.label, f"`{link.label}`"):
        # Only the end of a label is known, so its start can be found only if it is plain.
        if "[" not in label and source.endswith(opener + label, 0, start):
            return start - len(opener + label), end, label + pen.in_place_of_href(link, target)
    return None


def site_page_text(pen: Pen, page: SitePage, text: str) -> str:
    """`text` is its whole file. A `[[link]]` that names no note stays as typed."""
    # What was parsed lacks the frontmatter, and a line may start otherwise, so places count from the end.
    parsed, written = (
        list(accumulate(len(line) + 1 for line in each.split("\n"))) for each in (page.body.source, text)
    )

    def place(position: int) -> int:
        line = bisect_right(parsed, position)
        return written[line - len(parsed)] - (parsed[line] - position)

    targets = pen.site.knowledge.targets(page).items()
    return _edited(
        text,
        (
            (place(link.span[0]), place(link.span[1]), pen.wiki_link(link, target))
            for link, target in targets
            if link.span and target
        ),
    )


def _edited(source: str, edits: Iterable[_Edit]) -> str:
    pieces, cursor = [], 0
    for start, end, replacement in sorted(edits):
        before = source[cursor:start]
        # A `!` would make an image of the link after it.
        if before.endswith("!") and replacement.startswith("[") and _ACTIVE_BANG.search(before):
            before = f"{before[:-1]}\\!"
        pieces += [before, replacement]
        cursor = end
    return "".join(pieces) + source[cursor:]
