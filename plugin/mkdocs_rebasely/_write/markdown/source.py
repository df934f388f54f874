"""A text as its author wrote it, with its links resolved and without what a reader doesn't see."""

import re
from collections.abc import Collection, Iterable, Iterator
from itertools import accumulate

from ..._model.body import Body
from ..._model.knowledge import Source
from ..._model.nodes import NOWHERE, Link
from ..._model.notes import Note, SitePage
from ..._model.resolver import Target
from ..._model.span import Span
from ..links import PageLinks
from .nodes import EmbedWriter, NodeWriter, in_place_of_href, wiki_link
from .syntax import destination, escape_inline

_Edit = tuple[Span, str]
_ACTIVE_BANG = re.compile(r"(?<!\\)(?:\\\\)*!\Z")
_DEFINED_NAME = re.compile(r" *\[([^\]|#]*)")
_BLANKS = re.compile(r"\s*\n| *")


def resolved_source(links: PageLinks, note: Note, embed: EmbedWriter) -> str:
    """A note's text below its title."""
    body, targets = note.body, links.site.knowledge.targets(note)
    edits = [(span, "") for span in body.hidden]
    if body.title:
        edits.append((body.title.span, ""))
    for link in (
        candidate for candidate in (*body.links, *body.web_links) if candidate.line >= body.first_line
    ):
        edits += _embed_edits(note, link, embed) or _link_edits(links, note, link, targets.get(link))
    # Whatever is written after an open fence would be taken for its code.
    return f"{_edited(body.source, body.first_line, edits).rstrip(chr(10))}\n{body.open_fence}".strip("\n")


def site_page_text(links: PageLinks, page: SitePage, text: str, embed: EmbedWriter) -> str:
    """The whole file of one of the site's own pages. A link that leads nowhere stays as typed."""
    edits: list[_Edit] = []
    knowledge = links.site.knowledge
    for link in page.body.links:
        if link in knowledge.private_links:
            edits.append((page.body.whole_span(link), escape_inline(knowledge.private_links[link])))
        elif target := knowledge.targets(page).get(link):
            edits += _embed_edits(page, link, embed) or _link_edits(links, page, link, target)
    if private := {link.target for link in page.body.links if link in knowledge.private_links}:
        edits += ((span, "") for span in _definitions_of(private, page.body))
    return _edited(text, 1, edits)


def _definitions_of(targets: Collection[str], body: Body) -> Iterator[Span]:
    """The lines like `[name]: path.md` that give one of the targets."""
    lines = body.source.split("\n")
    for span in body.hidden:
        found = _DEFINED_NAME.match(lines[span.line - body.first_line], span.column)
        if found and body.definitions.get(found[1].strip()) in targets:
            yield span


def _embed_edits(source: Source, link: Link, embed: EmbedWriter) -> list[_Edit]:
    paragraph = source.body.embeds.get(link)
    if not paragraph or not (markdown := embed(source, link)):
        return []
    # Its further lines stay within the lists and quotes that hold the paragraph.
    line = source.body.source.split("\n")[paragraph.span.line - source.body.first_line]
    indent = re.sub(r"[^>\t]", " ", line[: paragraph.span.column])
    return [(source.body.whole_span(link), markdown.replace("\n", f"\n{indent}"))]


def _link_edits(links: PageLinks, source: Source, link: Link, target: Target) -> Iterator[_Edit]:
    """The edits that make a link an inline one. Definitions from several notes would clash in one file."""
    if link.kind == "wiki":
        yield source.body.whole_span(link), wiki_link(links, link, target)
    elif link.kind == "image" or link.is_html or link.image_form:
        yield link.span, NodeWriter(links, source if isinstance(source, Note) else None).link(link)
    elif link.destination_span == NOWHERE:
        return
    elif href := links.link_href(link, target):
        yield link.destination_span, f"]{destination(href, link.tooltip)}"
    else:
        line, column = link.span[:2]
        yield Span(line, column, line, column + 1), ""
        yield link.destination_span, in_place_of_href(link, target)


def _edited(source: str, first_line: int, edits: Iterable[_Edit]) -> str:
    starts = [0, *accumulate(len(line) + 1 for line in source.split("\n"))]
    pieces: list[str] = []
    cursor = 0
    for span, replacement in sorted(edits, key=lambda edit: edit[0][:2]):
        start = starts[span.line - first_line] + span.column
        end = starts[span.end_line - first_line] + span.end_column
        if start < cursor:
            # It starts within what has just been replaced. A comment may reach further than that.
            cursor = cursor if replacement else max(cursor, end)
            continue
        before, cursor = source[cursor:start], end
        # A `!` would make an image of the link after it.
        if before.endswith("!") and replacement.startswith("[") and _ACTIVE_BANG.search(before):
            before = f"{before[:-1]}\\!"
        is_block = start == 0 or source.endswith("\n\n", 0, start)
        if not replacement and is_block and (blanks := _BLANKS.match(source, cursor)):
            cursor = blanks.end()
        pieces += before, replacement
    return "".join(pieces) + source[cursor:]
