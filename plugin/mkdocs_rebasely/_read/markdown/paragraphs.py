"""What a paragraph or a quote turns out to be, once its text is known: an embed, HTML or a callout."""

import re
from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from ..._model import nodes
from ..._model.nodes import Inline, LineBreak, Link
from ..._model.span import Span
from .html import BLOCK_TAGS, Tag
from .inlines import InlineBuilder

_CALLOUT = re.compile(r"\[!([\w-]{1,40})(?:\|[^\]]*)?\]([+-]?) *")
# Obsidian's kinds, by the kind of GitHub's alerts that looks most like each. Any other is a note.
_ALERTS = {
    "tip": "tip hint success check done",
    "important": "important example",
    "warning": "warning attention question help faq",
    "caution": "caution failure fail missing danger error bug",
}


def split_paragraph(
    items: Sequence[Inline | Tag], span: Span, inlines: InlineBuilder
) -> Iterator[nodes.Paragraph | Tag]:
    """Sets the tags of blocks, and a vault's embeds that have a line each, apart from the other text."""
    is_bare = any(map(_is_block_tag, items))
    run: list[Inline | Tag] = []
    for index, item in enumerate(items):
        if _is_block_tag(item) or _is_embed_line(items, index):
            yield from _paragraph(inlines.nest(_trimmed(run)), span, is_bare=is_bare)
            run = []
            if isinstance(item, Link):
                yield nodes.Paragraph((item,), item.span, item)
            elif isinstance(item, Tag):
                yield item
        else:
            run.append(item)
    yield from _paragraph(
        inlines.nest(run if len(run) == len(items) else _trimmed(run)), span, is_bare=is_bare
    )


def html_block(tag: Tag, end: Span, children: list[nodes.Block]) -> list[nodes.Block]:
    ends = [
        end[2:],
        *(child.span[2:] for child in children if not isinstance(child, nodes.Footnote | nodes.Footnotes)),
    ]
    span = Span(*tag.span[:2], *max(ends))
    return [
        nodes.Rule(span)
        if tag.name == "hr"
        else nodes.HtmlBlock(tag.name, tuple(children), tag.attributes, span)
    ]


def callout(quote: nodes.Quote) -> nodes.Quote:
    """The quote as a callout, if it starts like `[!tip]- Title`."""
    match quote.children:
        case (nodes.Paragraph(children=(str(start), *more)) as first, *rest) if found := _CALLOUT.match(
            start
        ):
            line, text = _first_line([start[found.end() :], *more])
        case _:
            return quote
    kind = found[1].lower()
    alert = next((name for name, kinds in _ALERTS.items() if kind in kinds.split()), "note")
    title = (
        replace(first, children=line or (kind.capitalize(),)) if line or kind != alert or found[2] else None
    )
    blocks = (*filter(None, [title]), *_paragraph(text, first.span, is_bare=False), *rest)
    return nodes.Quote(blocks, alert, quote.span, title, {"+": True, "-": False}.get(found[2]))


def _first_line(inlines: Sequence[Inline]) -> tuple[nodes.Inlines, nodes.Inlines]:
    for index, node in enumerate(inlines):
        if isinstance(node, LineBreak) or (isinstance(node, str) and "\n" in node):
            before, _, after = node.partition("\n") if isinstance(node, str) else ("", "", "")
            line, rest = (*inlines[:index], before), (after, *inlines[index + 1 :])
            return tuple(filter(None, line)), tuple(filter(None, rest))
    return tuple(filter(None, inlines)), ()


def _paragraph(children: nodes.Inlines, span: Span, *, is_bare: bool) -> list[nodes.Paragraph]:
    return [nodes.Paragraph(children, span, is_bare=is_bare)] if children else []


def _is_block_tag(item: Inline | Tag) -> bool:
    return isinstance(item, Tag) and item.name in BLOCK_TAGS


def _is_embed_line(items: Sequence[Inline | Tag], index: int) -> bool:
    link = items[index]
    if not (isinstance(link, Link) and link.is_vault_embed):
        return False
    before = items[index - 1] if index else "\n"
    after = items[index + 1] if index + 1 < len(items) else "\n"
    starts = isinstance(before, LineBreak) or (isinstance(before, str) and before.endswith("\n"))
    return starts and (isinstance(after, LineBreak) or (isinstance(after, str) and after.startswith("\n")))


def _trimmed(run: list[Inline | Tag]) -> list[Inline | Tag]:
    """Without the blanks and the ends of lines at its start and its end."""
    for end, strip in ((0, str.lstrip), (-1, str.rstrip)):
        while run and isinstance(last := run[end], str | LineBreak):
            if isinstance(last, str) and strip(last):
                run[end] = strip(last)
                break
            del run[end]
    return run
