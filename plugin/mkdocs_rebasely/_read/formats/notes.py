"""Reads a folder of linked notes, as Foam or Obsidian keeps one."""

from ..._model.base import Base
from ..._model.notes import Notebook
from ..._model.options import BaseOptions
from ..cache import BuildCache
from ..note_files import refuse_too_many
from ..tree import Tree
from .documents import authored_files, ids_below, read_entries, take_index
from .groups import bind, tagged_by_folder


def read_notes(tree: Tree, base: Base, located: BaseOptions, cache: BuildCache) -> Notebook | None:
    paths = authored_files(base.files, located.folder)
    if refusal := refuse_too_many(paths, located.folder):
        return refusal
    entries = read_entries(tree, ids_below(located.folder, paths), cache)
    index = take_index(entries)
    return bind(located.folder, index, tagged_by_folder(entries)) if paths else None
