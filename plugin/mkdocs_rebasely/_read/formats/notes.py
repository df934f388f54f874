"""Reads a folder of linked notes, as Foam or Obsidian keeps one."""

import posixpath
from collections.abc import Iterable

from ..._model.base import Base
from ..._model.files import FileSet
from ..._model.notes import Notebook
from ..._model.options import BaseOptions
from ..memo import Memo
from ..note_files import markdown_files, too_many
from ..tree import Tree
from .documents import Entry, ids_below, read_entries, take_index
from .groups import Listing, bind, by_folder


def read_notes(tree: Tree, base: Base, located: BaseOptions, memo: Memo) -> Notebook | None:
    paths = authored_files(base.files, located.folder)
    if excess := too_many(paths, located.folder):
        return Notebook(located.folder, None, (), (), tuple(excess))
    entries = read_entries(tree, ids_below(located.folder, paths), memo)
    index = take_index(entries)
    return bind(located.folder, index, tagged_by_folder(entries)) if paths else None


def tagged_by_folder(entries: list[Entry]) -> list[Listing]:
    for entry in entries:
        entry.show("Tags", ", ".join(entry.tags))
    return by_folder(entries)


def authored_files(files: FileSet, folder: str, skipped: Iterable[str] = ()) -> list[str]:
    """The Markdown files, less those in installed packages, in a site built here or in a `skipped` folder."""
    outputs = {posixpath.dirname(path) for path in files.below(folder) if path.endswith("/rebasely.json")}
    starts = tuple(f"{each}/" for each in outputs - {folder})
    unread = {"node_modules", *skipped}
    return [
        path
        for path in markdown_files(files, folder)
        if not path.startswith(starts) and unread.isdisjoint(path.removeprefix(f"{folder}/").split("/"))
    ]
