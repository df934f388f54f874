"""The `notes` format: a folder of linked notes, as Foam or Obsidian keeps one."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from ..._model.base import Base
from ..._model.findings import Severity
from ..._model.format import LENIENT_LEVELS, FormatRules
from ..._model.options import BaseOptions
from ..cache import BuildCache
from ..folder_format import Format, Place
from ..tree import Tree
from .documents import authored_files, has_markdown, ids_below, read_entries, take_index
from .groups import lists_by_folder, make_notebook


def _find(folders: Sequence[Path]) -> Place | None:
    return (folders[0], ".") if has_markdown(folders[0]) else None


def _read(tree: Tree, base: Base, located: BaseOptions, cache: BuildCache) -> Base:
    paths = authored_files(base.files, located.folder)
    entries = read_entries(tree, base, ids_below(located.folder, paths), cache)
    index = take_index(entries)
    return (
        replace(base, notebook=make_notebook(located.folder, index, lists_by_folder(entries)))
        if paths
        else base
    )


NOTES = Format(
    # The file's name serves as the title.
    FormatRules("notes", max_levels=LENIENT_LEVELS | {"missing-title": Severity.INFO}),
    _find,
    _read,
    sought="Markdown file",
    advice="Set `root` to the folder that holds the notes.",
    is_plain_folder=True,
)
