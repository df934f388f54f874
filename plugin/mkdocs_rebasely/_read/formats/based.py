"""Reads a Based knowledge base: base.md, the wiki's pages and, if asked to, the memory."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace

from ..._model.base import Base
from ..._model.findings import Finding, Severity
from ..._model.notes import Notebook
from ..._model.options import BaseOptions
from ..cache import BuildCache
from ..note_files import refuse_too_many
from ..text import KIB
from ..tree import Tree
from .documents import Entry, authored_files, ids_below, read_entries, take_index
from .groups import bind, tagged_by_folder

PAGES = ".wiki/pages"

_LOADED_LINES, _LOADED_BYTES = 200, 24 * KIB


def read_based(tree: Tree, base: Base, located: BaseOptions, cache: BuildCache) -> Notebook | None:
    ids = ids_below(located.folder, authored_files(base.files, located.folder))
    if located.memory:
        ids |= ids_below(".memory", authored_files(base.files, ".memory"), "memory/")
    if refusal := refuse_too_many(ids, located.folder):
        return refusal
    entries = read_entries(tree, ids, cache)
    # A page may be called `base` too.
    landing_id = "base.md" if "base" in ids.values() else "base"
    index = _landing(tree, landing_id, cache) if "base.md" in base.files else take_index(entries)
    notebook = bind(located.folder, index, tagged_by_folder(entries))
    findings = (*notebook.findings, *_long_memories(tree))
    return replace(notebook, findings=findings) if notebook.with_index else None


def _landing(tree: Tree, id_: str, cache: BuildCache) -> Entry:
    (entry,) = read_entries(tree, {"base.md": id_}, cache)
    title = entry.note.title if entry.note.has_title else entry.fields.text("name") or "Knowledge base"
    entry.note = replace(entry.note, type="index", title=title)
    entry.show_fields(key for key in entry.fields.values if key != "title")
    return entry


def _long_memories(tree: Tree) -> Iterator[Finding]:
    for path in (".memory/MEMORY.md", "MEMORY.md"):
        with suppress(OSError):
            content = tree.read(path, _LOADED_BYTES + 1)
            lines = len(content.splitlines())
            if lines > _LOADED_LINES or len(content) > _LOADED_BYTES:
                limit = f"{_LOADED_LINES} lines" if lines > _LOADED_LINES else f"{_LOADED_BYTES // KIB} KB"
                message = f"the memory is longer than {limit}, and agents load no more of it"
                hint = "Keep it to an index, and move the detail to files in .memory/topics/."
                line = min(lines, _LOADED_LINES + 1)
                yield Finding("limit", path, line, "MEMORY", message, hint, level=Severity.INFO)
