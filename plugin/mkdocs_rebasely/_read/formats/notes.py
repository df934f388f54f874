"""The `notes` format: a folder of linked notes, as Foam or Obsidian keeps one."""

import os
from collections.abc import Sequence
from pathlib import Path

from msgspec.structs import replace

from ..._model.base import Base
from ..._model.findings import Severity
from ..._model.format import LENIENT_LEVELS, FormatRules
from .documents import authored_files, has_markdown, read_entries
from .folder_format import BaseSource, Format, Place
from .groups import lists_by_folder, make_notebook
from .obsidian_settings import SETTINGS, VaultSettings
from .vault import read_linked_note, read_obsidian_note, unsupported


def _find(folders: Sequence[Path]) -> Place | None:
    return (folders[0], ".") if has_markdown(folders[0]) else None


def _read(source: BaseSource) -> Base:
    ids = authored_files(source, source.folder)
    settings = VaultSettings(source)
    source = _as_in_obsidian(source, settings) if settings.is_obsidian else source
    refine = read_obsidian_note if settings.is_obsidian else read_linked_note
    read = read_entries(source, ids, refine, vault=settings.choices(ids.values()))
    notebook = make_notebook(source.folder, read, lists_by_folder(read.public))
    notebook = replace(notebook, findings=(*notebook.findings, *settings.findings(), *unsupported(notebook)))
    return source.with_notes(notebook) if ids else source.base


def _as_in_obsidian(source: BaseSource, settings: VaultSettings) -> BaseSource:
    """There each line is a line, a file's name is its title, and links to unwritten notes are usual."""
    rules = source.base.format
    syntax = replace(rules.syntax, breaks_lines=not settings.get("app.json", "strictLineBreaks"))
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
        "vault that is there" if any(os.path.isdir(folder / SETTINGS) for folder in folders) else ""
    ),
    is_plain_folder=True,
)
