"""The `notes` format: a folder of linked notes, as Foam or Obsidian keeps one."""

from collections.abc import Sequence
from pathlib import Path

from ..._model.base import Base
from ..._model.findings import Severity
from ..._model.format import LENIENT_LEVELS, FormatRules
from ..folder_format import BaseSource, Format, Place
from .documents import authored_files, has_markdown, read_entries
from .groups import lists_by_folder, make_notebook, show_tags


def _find(folders: Sequence[Path]) -> Place | None:
    return (folders[0], ".") if has_markdown(folders[0]) else None


def _read(source: BaseSource) -> Base:
    ids = authored_files(source, source.folder)
    index, entries = read_entries(source, ids, show_tags)
    notebook = make_notebook(source.folder, index, lists_by_folder(entries))
    return source.with_notes(notebook) if ids else source.base


NOTES = Format(
    # The file's name serves as the title.
    FormatRules("notes", max_levels=LENIENT_LEVELS | {"missing-title": Severity.INFO}),
    _find,
    _read,
    sought="Markdown file",
    advice="Set `root` to the folder that holds the notes.",
    is_plain_folder=True,
)
