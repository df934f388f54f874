"""Adds a note's line to the index."""

import re
from collections.abc import Callable

from ..._model.knowledge import Knowledge
from ..._model.nodes import Heading, Item, Link, List, inlines_of, leaves
from ..._model.notes import Note
from ..source_file import SourceFile


def extend_list(
    file: SourceFile, index: Note, knowledge: Knowledge, is_alike: Callable[[Note], bool], link: str
) -> SourceFile | None:
    """The index with a link at the end of its last list of such notes, or None if it has no such list."""

    def leads_to_one(item: Item) -> bool:
        inlines = (node for leaf in leaves(item.children) for node in inlines_of(leaf))
        first = next((knowledge.targets(index).get(node) for node in inlines if isinstance(node, Link)), None)
        return isinstance(first, Note) and is_alike(first)

    candidates = (block for block in index.body.blocks if isinstance(block, List))
    lists = [block for block in candidates if all(map(leads_to_one, block.children))]
    if not lists:
        return None
    last = lists[-1].children[-1]
    marker = re.match(r"\s*(?:[-+*]|\d+[.)])\s+", file.lines[last.span.line - 1])
    start = re.sub(r"\d+", lambda number: str(int(number[0]) + 1), marker[0]) if marker else "- "
    gap = "\n" if lists[-1].is_tight else "\n\n"
    return file.edited([(file.end_of_line(last.span.end_line), f"{gap}{start}{link}")])


def start_list(file: SourceFile, index: Note, title: str, link: str) -> SourceFile:
    """The index with a new list, under the heading with this title. That is added if there is none."""
    body = index.body
    headings = (block for block in body.blocks if isinstance(block, Heading))
    heading = next((block for block in headings if block.text.lower() == title.lower()), None)
    if heading:
        return file.edited([(file.end_of_line(heading.span.end_line), f"\n\n- {link}{_gap(file, heading)}")])
    last = file.text.rstrip().count("\n") + 1
    closing = f"\n{body.open_fence}" if body.open_fence else ""
    return file.edited([(file.end_of_line(last), f"{closing}\n\n## {title}\n\n- {link}")])


def _gap(file: SourceFile, heading: Heading) -> str:
    """A blank line, if the text right below a heading would otherwise run on in the new item."""
    return "\n" if "".join(file.lines[heading.span.end_line : heading.span.end_line + 1]).strip() else ""
