"""Reads what only a vault's notes have: tags, properties and queries."""

import re
from collections.abc import Iterator

from msgspec.structs import replace

from ..._model.body import anchor_for
from ..._model.findings import Finding
from ..._model.nodes import CodeBlock, Inline, Link, inlines_of, leaves
from ..._model.notes import Note, Notebook
from ..._model.truncate import first_few, plural
from ..markdown.syntax import WIKI_LINK, split_wiki_link
from ..yaml.nodes import Items, Node, Scalar
from .documents import Entry

_TAG = re.compile(r"(?<!\S)#([\w/-]*[^\W\d][\w/-]*)")
# These are read in other ways, or are meant for a tool and not for readers.
_UNSHOWN = re.compile(r"title|alias(?:es)?|tags?|cssclass(?:es)?|draft|private|publish|permalink|dg_.*")
_QUERY_LANGUAGES = ("dataview", "dataviewjs", "base", "query", "tasks")


def read_linked_note(entry: Entry, *, shows_all_properties: bool = False) -> None:
    """Gives a note its tags, and the properties that hold links."""
    note, body = entry.note, entry.note.body
    texts = (inline for leaf in leaves(body.blocks) for inline in inlines_of(leaf) if isinstance(inline, str))
    tags = [*entry.tags, *(tag for text in texts if "#" in text for tag in _TAG.findall(text))]
    properties, links = [], []
    for key, node in entry.fields.values.items():
        values = [] if _UNSHOWN.fullmatch(key) else list(_values(node))
        own = [value for value in values if isinstance(value, Link) and not value.url]
        if own or (values and shows_all_properties):
            properties.append(
                (key.replace("_", " ").capitalize(), tuple(e for v in values for e in (", ", v))[1:])
            )
            links += own
    # Below other text, a heading that does not repeat the note's name opens a section.
    names = map(anchor_for, (entry.name, entry.fields.text("title") or entry.name))
    is_title = not body.title or body.title is body.blocks[0] or anchor_for(body.title.text) in names
    body = replace(body, properties=tuple(properties), links=(*body.links, *links), may_have_title=is_title)
    title = note.title if is_title or "title" in note.lines else entry.name
    entry.note = replace(note, body=body, title=title, tags=tuple(dict.fromkeys(tags)))


def read_obsidian_note(entry: Entry) -> None:
    """Obsidian shows all properties above the text, and many notes have nothing else."""
    read_linked_note(entry, shows_all_properties=True)


def _values(node: Node) -> Iterator[Inline]:
    match node:
        # YAML reads `[[name]]` with no quotes as a list within a list.
        case Items(items=[Items(items=[Scalar(text=name)])]):
            yield from _values(Scalar(node.span, f"[[{name}]]"))
        case Items():
            yield from (value for item in node.items for value in _values(item))
        case Scalar() if text := " ".join(node.text.split()):
            if found := WIKI_LINK.fullmatch(text):
                yield Link("wiki", *split_wiki_link(found), node.line, span=node.span)
            elif address := re.fullmatch(r"https?://([^\s/]+)\S*", text):
                yield Link("link", "", "", address[1], node.line, url=text)
            else:
                yield text


def unsupported(notebook: Notebook) -> list[Finding]:
    """One notice for all the notes that have something which only Obsidian can run."""
    public = (note for note in notebook.with_index if not note.is_private)
    places = [(note, line) for note in public if (line := min(_query_lines(note), default=0))]
    if not places:
        return []
    (note, line), names = places[0], first_few([holder.id for holder, _ in places], 3)
    count = plural(len(places), "note")
    message = f"queries, bases and canvases are not run, and show as source or links in {count}"
    return [
        note.finding("unsupported", line, f"{message}: {names}", "Write out what readers of the site need.")
    ]


def _query_lines(note: Note) -> Iterator[int]:
    body = note.body
    yield from (
        e.span.line
        for e in leaves(body.blocks)
        if isinstance(e, CodeBlock) and e.language in _QUERY_LANGUAGES
    )
    yield from (link.line for link in body.links if link.target.endswith((".base", ".canvas", ".excalidraw")))
    yield from (code.span.line for code in body.code_spans if re.match(r"\$?= *(?:this|dv)\.", code.text))
