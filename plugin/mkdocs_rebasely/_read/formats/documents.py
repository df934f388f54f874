"""Reads Markdown files of which nothing is required: not frontmatter, a title or a kind of name."""

import os
import posixpath
import re
import unicodedata
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from copy import copy
from pathlib import Path
from typing import Any, Generic, TypeVar

from msgspec import Struct
from msgspec.structs import replace

from ..._model.format import Syntax
from ..._model.notes import Note
from ..._model.span import Span
from ..._repo.problems import Problems
from ..._repo.text import MARKDOWN_SUFFIXES, files_ending
from ..privacy.notes import PrivateNotes, VaultChoices, find_private
from ..yaml.fields import Fields
from ..yaml.nodes import Items, Node, Scalar, Table
from .describes import with_describes, with_patterns_from_root
from .folder_format import BaseSource
from .note_files import Content, parse_note, privacy_of, read_files, stem

T = TypeVar("T")
INDEX_NAMES = ("index", "readme")


class Entry(Struct, eq=False):
    """A note that is still being read, with its frontmatter."""

    note: Note
    fields: Fields
    """With keys in lower case and underscores. A value of the wrong shape is no error."""

    @property
    def folders(self) -> tuple[str, ...]:
        return tuple(self.note.id.split("/")[:-1])

    @property
    def name(self) -> str:
        return posixpath.basename(self.note.id)

    def values(self, key: str) -> list[Scalar]:
        """The items of a list that are text."""
        return [item for item in self.fields.items(key) if isinstance(item, Scalar) and item.text.strip()]

    def words(self, key: str, separator: str = ",") -> list[str]:
        """The items of a list, or the parts of one text that `separator` divides."""
        values = [scalar.text for scalar in self.values(key)]
        if isinstance(self.fields.values.get(key), Scalar):
            values = [word for value in values for word in re.split(separator, value)]
        return [unicodedata.normalize("NFC", value.strip()) for value in values if value.strip()]

    @property
    def tags(self) -> list[str]:
        return list(filter(None, (tag.lstrip("#") for tag in self.words("tags", r"[,\s]"))))

    def show(self, label: str, value: str) -> None:
        """Adds a fact to the note's header."""
        if value:
            self.note = replace(self.note, details=(*self.note.details, (label, value)))

    def show_fields(self, keys: Iterable[str]) -> None:
        for key in keys:
            if node := self.fields.values.get(key):
                self.show(key.replace("_", " ").capitalize(), _as_text(node))


def has_markdown(folder: Path) -> bool:
    """Whether it has any, or may have some in a folder that is closed to us, which loading reports."""
    errors: list[OSError] = []
    names = (name.lower() for _, _, files in os.walk(folder, onerror=errors.append) for name in files)
    return any(name.endswith(MARKDOWN_SUFFIXES) for name in names) or PermissionError in map(type, errors)


def authored_files(source: BaseSource, folder: str, skipped: Iterable[str] = ()) -> dict[str, str]:
    """The id of each Markdown file by its path, except in packages, built sites and `skipped` folders."""
    files, unread = source.base.files, {"node_modules", *skipped}
    sites = {posixpath.dirname(path) for path in files.below(folder) if path.endswith("/rebasely.json")}
    starts = tuple(f"{site}/" for site in sites - {folder})
    paths = (path for path in files_ending(files, folder, MARKDOWN_SUFFIXES) if not path.startswith(starts))
    ids = {path: stem(path.removeprefix(f"{folder}/")) for path in paths}
    return {path: id_ for path, id_ in ids.items() if unread.isdisjoint(id_.split("/")[:-1])}


class Entries(Struct, Generic[T], frozen=True):
    """The files of a base, read."""

    index: Entry | None
    results: dict[Entry, T]
    """Each other entry, with what `refine` returned for it."""
    private: PrivateNotes

    @property
    def public(self) -> list[Entry]:
        """Those of `results` that lists show."""
        return [entry for entry in self.results if not entry.note.is_private]


def read_entries(
    source: BaseSource,
    ids: Mapping[str, str],
    refine: Callable[[Entry], T],
    *,
    has_index: bool = True,
    vault: VaultChoices | None = None,
) -> Entries[T]:
    """`refine` adds what only one format has. Its work is cached, so it may look at nothing but its entry."""
    landings = (path for name in INDEX_NAMES for path, id_ in ids.items() if id_.lower() == name)
    index_path = next(landings, None) if has_index else None
    jobs = {
        path: (id_, route, None if path == index_path else refine, source.base.format.syntax)
        for (path, id_), route in zip(ids.items(), _routes(ids.values()), strict=True)
    }
    entries = {copy(entry): result for entry, result in read_files(source, _read_entry, jobs)}
    private = find_private(source, [entry.note for entry in entries], vault)
    for entry in entries:
        entry.note = with_patterns_from_root(private.marked(entry.note), source.base.files)
    if index := next((entry for entry in entries if entry.note.path == index_path), None):
        del entries[index]
    return Entries(index, entries, private)


def _routes(ids: Collection[str]) -> Iterator[str]:
    """Each note's address. A folder's index or README is its `overview`, as its list has the folder's own."""
    taken = {id_.casefold() for id_ in ids}
    for id_ in ids:
        name = posixpath.basename(id_)
        route = f"{id_.removesuffix(name)}overview"
        is_overview = name.lower() in INDEX_NAMES and route.casefold() not in taken
        if is_overview:
            taken.add(route.casefold())
        yield route if is_overview else id_


def _read_entry(
    content: Content, path: str, id_: str, route: str, refine: Callable[[Entry], Any] | None, syntax: Syntax
) -> tuple[Entry, Any]:
    """One file's entry and the result of `refine`, which is None for the landing page."""
    # YAML of the wrong shape, such as a template's `{{date}}`, is valid and so no error.
    problems = Problems(path, id_, shape_rule="frontmatter")
    document = parse_note(content, problems, syntax=syntax)
    body, fields = document.body, _lenient(document.fields, problems)
    title = fields.text("title")
    *folders, name = id_.split("/")
    is_overview = name.lower() in INDEX_NAMES
    untitled = "Knowledge base" if not refine else folders[-1] if is_overview and folders else name
    mark = privacy_of(content, problems)
    keys = ("status", "title") if title else ("status",)
    note = Note(
        id_,
        path,
        "note" if refine else "index",
        title or (body.title.text if body.title else untitled),
        body,
        route=route,
        lines={key: fields.line_of(key) for key in keys},
        is_damaged=document.is_damaged,
        privacy=mark.privacy,
        says_publish=mark.says_publish,
    )
    note = with_describes(note, fields)
    entry = Entry(note, fields)
    aliases = [*_endings([*folders, name]), *_endings(folders if is_overview else [])]
    entry.note = replace(note, aliases=(*aliases, *entry.words("aliases"), *entry.words("alias")))
    return entry, refine(entry) if refine else None


def _lenient(fields: Fields | None, problems: Problems) -> Fields:
    """The frontmatter with its keys as `Entry` has them. Of two keys that become one, the first counts."""
    table = Table(Span(1, 0, 1, 0))
    if fields:
        for typed, span in fields.key_spans.items():
            key = re.sub(r"[- ]", "_", typed.lower()).replace("superceded", "superseded")
            if key not in table.values:
                table.values[key], table.key_spans[key] = fields.values[typed], span
    return Fields(table, problems, "the frontmatter")


def _endings(names: Sequence[str]) -> Iterator[str]:
    return ("/".join(names[start:]) for start in range(len(names)))


def _as_text(node: Node) -> str:
    if isinstance(node, Scalar):
        return " ".join(node.text.split())
    if isinstance(node, Items):
        return ", ".join(filter(None, map(_as_text, node.items)))
    return "; ".join(f"{key}: {_as_text(value)}" for key, value in node.values.items())
