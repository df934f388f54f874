"""Reads Markdown files of which nothing is required: not frontmatter, a title or a kind of name."""

import os
import posixpath
import re
import unicodedata
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from urllib.parse import unquote

from ..._model.base import Base
from ..._model.body import Body
from ..._model.files import FileSet
from ..._model.findings import Finding
from ..._model.notes import Note
from ..._model.span import Span
from ..cache import BuildCache
from ..fields import Fields
from ..frontmatter import Document, parse_document
from ..note_files import parse_files, stem
from ..problems import Problems, UnreadableError
from ..text import MARKDOWN_SUFFIXES, files_ending
from ..tree import Tree
from ..yaml_nodes import Items, Node, Scalar, Table

INDEX_NAMES = ("index", "readme")

_DEFINITION = re.compile(r"^\[([^\[\]|#\n]++)[^\[\]\n]*+\]:[ \t]*(?:<([^<>#\n]+)|([^\s#]+))", re.MULTILINE)


@dataclass(slots=True, eq=False)
class Entry:
    """A file on its way to being a note. Its format's reader adds what only that format has."""

    note: Note
    fields: Fields
    """With keys in lower case and underscores. A value of the wrong shape is no error."""
    problems: Problems
    first_line: int
    """Where the body starts in the file."""

    @property
    def folders(self) -> tuple[str, ...]:
        return tuple(self.note.id.split("/")[:-1])

    @property
    def name(self) -> str:
        return posixpath.basename(self.note.id)

    def values(self, key: str) -> list[Scalar]:
        """Those of a list that are text."""
        return [each for each in self.fields.items(key) if isinstance(each, Scalar) and each.text.strip()]

    def words(self, key: str, separator: str = ",") -> list[str]:
        """From a list, or from one text that runs them together."""
        values = [each.text for each in self.values(key)]
        if isinstance(self.fields.values.get(key), Scalar):
            values = [word for value in values for word in re.split(separator, value)]
        return [unicodedata.normalize("NFC", each.strip()) for each in values if each.strip()]

    @property
    def tags(self) -> list[str]:
        return list(filter(None, (tag.lstrip("#") for tag in self.words("tags", r"[,\s]"))))

    def show(self, label: str, value: str) -> None:
        if value:
            self.note = replace(self.note, details=(*self.note.details, (label, value)))

    def show_fields(self, keys: Iterable[str]) -> None:
        for key in keys:
            if node := self.fields.values.get(key):
                self.show(key.replace("_", " ").capitalize(), _as_text(node))


def has_markdown(folder: Path) -> bool:
    return any(name.lower().endswith(MARKDOWN_SUFFIXES) for _, _, names in os.walk(folder) for name in names)


def authored_files(files: FileSet, folder: str, skipped: Iterable[str] = ()) -> list[str]:
    """The Markdown files, less those in installed packages, in a site built here or in a `skipped` folder."""
    outputs = {posixpath.dirname(path) for path in files.below(folder) if path.endswith("/rebasely.json")}
    starts = tuple(f"{each}/" for each in outputs - {folder})
    unread = {"node_modules", *skipped}
    return [
        path
        for path in files_ending(files, folder, MARKDOWN_SUFFIXES)
        if not path.startswith(starts) and unread.isdisjoint(path.removeprefix(f"{folder}/").split("/"))
    ]


def ids_below(folder: str, paths: Iterable[str], prefix: str = "") -> dict[str, str]:
    return {path: prefix + stem(path.removeprefix(f"{folder}/")) for path in paths}


def read_entries(tree: Tree, base: Base, ids: Mapping[str, str], cache: BuildCache) -> list[Entry]:
    """Reads the files that `ids` gives an id by their path. Raises `UnreadableError` for too many."""
    entries = [
        _entry(path, ids[path], each) for path, each in parse_files(tree, base, cache, _parse, ids).items()
    ]
    taken = {id_.casefold() for id_ in ids.values()}
    for entry in entries:
        # No page can be called `index`: the address of a folder is that of its list.
        route = "/".join((*entry.folders, "overview"))
        if entry.name.lower() in INDEX_NAMES and route.casefold() not in taken:
            taken.add(route.casefold())
            entry.note = replace(entry.note, route=route)
    return entries


def take_index(entries: list[Entry], names: Sequence[str] = INDEX_NAMES) -> Entry | None:
    """Removes the landing page from the entries."""
    index = next((each for name in names for each in entries if each.note.id.lower() == name), None)
    if index:
        entries.remove(index)
        title = index.note.title if index.note.has_title else "Knowledge base"
        index.note = replace(index.note, type="index", title=title)
    return index


def _entry(path: str, id_: str, parsed: tuple[Document, list[Finding]] | UnreadableError) -> Entry:
    problems = Problems(path, id_)
    if isinstance(parsed, UnreadableError):
        parsed = Document(None, Body(), is_damaged=True), [parsed.finding(path, id_)]
    document, found = parsed
    problems.findings += found
    body, fields = document.body, _lenient(document.fields, problems)
    title = fields.text("title")
    *folders, name = id_.split("/")
    is_overview = name.lower() in INDEX_NAMES
    note = Note(
        id_,
        path,
        "note",
        title or (body.title.text if body.title else folders[-1] if is_overview and folders else name),
        body,
        route=id_,
        definitions={
            name.strip(): unquote(spaced or plain) for name, spaced, plain in _DEFINITION.findall(body.source)
        },
        lines={
            key: fields.line_of(key) for key in fields.values if key == "status" or (key == "title" and title)
        },
        is_damaged=document.is_damaged,
    )
    entry = Entry(note, fields, problems, document.first_line)
    aliases = [*_endings([*folders, name]), *_endings(folders if is_overview else [])]
    entry.note = replace(note, aliases=(*aliases, *entry.words("aliases"), *entry.words("alias")))
    return entry


def _parse(text: str, path: str, id_: str) -> tuple[Document, list[Finding]]:
    # YAML of the wrong shape, such as a template's `{{date}}`, is valid and so no error.
    problems = Problems(path, id_, shape_rule="frontmatter")
    return parse_document(text, problems), problems.findings


def _lenient(fields: Fields | None, problems: Problems) -> Fields:
    table = Table(Span(1, 0, 1, 0))
    for typed, value in fields.values.items() if fields else ():
        key = re.sub(r"[- ]", "_", typed.lower()).replace("superceded", "superseded")
        if fields and key not in table.values:
            table.values[key], table.key_spans[key] = value, fields.key_spans[typed]
    return Fields(table, problems, "the frontmatter", rule="frontmatter")


def _endings(names: Sequence[str]) -> Iterator[str]:
    return ("/".join(names[start:]) for start in range(len(names)))


def _as_text(node: Node) -> str:
    if isinstance(node, Scalar):
        return " ".join(node.text.split())
    if isinstance(node, Items):
        return ", ".join(filter(None, map(_as_text, node.items)))
    return "; ".join(f"{key}: {_as_text(value)}" for key, value in node.values.items())
