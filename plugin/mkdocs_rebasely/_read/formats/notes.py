"""The `notes` format: a folder of linked notes, as Foam or Obsidian keeps one."""

import os
import posixpath
from collections.abc import Sequence
from pathlib import Path

from msgspec.structs import replace

from ..._model.base import Base
from ..._model.findings import Severity
from ..._model.format import LENIENT_LEVELS, FormatRules
from .documents import authored_files, has_markdown, read_entries
from .folder_format import BaseSource, Format, Place
from .groups import lists_by_folder, make_notebook
from .obsidian_settings import SETTINGS, setting, template_folders
from .vault import read_linked_note, read_obsidian_note, unsupported


def _find(folders: Sequence[Path]) -> Place | None:
    return (folders[0], ".") if has_markdown(folders[0]) else None


def _read(source: BaseSource) -> Base:
    ids = authored_files(source, source.folder)
    is_obsidian = source.base.files.is_folder(posixpath.normpath(f"{source.folder}/{SETTINGS}"))
    unpublished = (*template_folders(source),) if is_obsidian else ()
    held_back = {
        path
        for path, id_ in ids.items()
        if id_.lower().startswith(unpublished) or id_.endswith(".excalidraw")
    }
    source = _as_in_obsidian(source) if is_obsidian else source
    refine = read_obsidian_note if is_obsidian else read_linked_note
    index, entries, private = read_entries(source, ids, refine, held_back=held_back)
    notebook = make_notebook(source.folder, index, lists_by_folder(entries), private)
    notebook = replace(notebook, findings=(*notebook.findings, *unsupported(notebook)))
    return source.with_notes(notebook) if ids else source.base


def _as_in_obsidian(source: BaseSource) -> BaseSource:
    """There each line is a line, a file's name is its title, and links to unwritten notes are usual."""
    rules = source.base.format
    syntax = replace(rules.syntax, breaks_lines=not setting(source, "app.json", "strictLineBreaks"))
    levels = {"missing-note": Severity.INFO, "missing-title": Severity.IGNORE}
    rules = replace(rules, syntax=syntax, max_levels={**rules.max_levels, **levels})
    return replace(source, base=replace(source.base, format=rules))


NOTES = Format(
    # The file's name serves as the title.
    FormatRules("notes", max_levels=LENIENT_LEVELS | {"missing-title": Severity.INFO}),
    _find,
    _read,
    sought="Markdown file",
    advice="Set `root` to the folder that holds the notes.",
    suggest=lambda folders: (
        "vault that is there" if any(os.path.isdir(each / SETTINGS) for each in folders) else ""
    ),
    is_plain_folder=True,
)
