"""The `based` format: base.md, the wiki's pages and, if asked to, the memory."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from pathlib import Path

from msgspec.structs import replace

from ..._model.base import Base
from ..._model.findings import Finding, Severity
from ..._model.format import FormatRules
from ..._repo.text import KIB
from ..._repo.tree import Tree, is_folder
from .documents import Entry, authored_files, read_entries
from .folder_format import BaseSource, Format, Place
from .groups import lists_by_folder, make_notebook
from .vault import read_linked_note

_PAGES = ".wiki/pages"
_MEMORY = ".memory"
_MAX_MEMORY_LINES, _MAX_MEMORY_BYTES = 200, 24 * KIB


def _find(folders: Sequence[Path]) -> Place | None:
    for folder in folders:
        if folder.match(_PAGES):
            return folder.parent.parent, _PAGES
        root = folder.parent if folder.name == ".wiki" else folder
        if is_folder(root / _PAGES) or (root / "base.md").is_file():
            return root, _PAGES
    return None


def _read(source: BaseSource) -> Base:
    ids, has_landing = authored_files(source, source.folder), "base.md" in source.base.files
    if source.options.memory:
        ids |= {path: f"memory/{id_}" for path, id_ in authored_files(source, _MEMORY).items()}
    read = read_entries(source, ids, read_linked_note, has_index=not has_landing)
    if has_landing:
        # A page may be called `base` too.
        id_ = "base.md" if "base" in ids.values() else "base"
        (landing,) = read_entries(source, {"base.md": id_}, _read_landing).results
        read = replace(read, index=landing)
    notebook = make_notebook(source.folder, read, lists_by_folder(read.public))
    notebook = replace(notebook, findings=(*notebook.findings, *_long_memories(source.tree)))
    return source.with_notes(notebook) if notebook.with_index else source.base


def _read_landing(entry: Entry) -> None:
    title = entry.note.title if entry.note.has_title else entry.fields.text("name") or "Knowledge base"
    entry.note = replace(entry.note, type="index", title=title)
    entry.show_fields(key for key in entry.fields.values if key != "title")


def _long_memories(tree: Tree) -> Iterator[Finding]:
    for path in (f"{_MEMORY}/MEMORY.md", "MEMORY.md"):
        with suppress(OSError):
            content = tree.read(path, _MAX_MEMORY_BYTES + 1)
            lines = len(content.splitlines())
            if (has_many_lines := lines > _MAX_MEMORY_LINES) or len(content) > _MAX_MEMORY_BYTES:
                limit = f"{_MAX_MEMORY_LINES} lines" if has_many_lines else f"{_MAX_MEMORY_BYTES // KIB} KB"
                message = f"the memory is longer than {limit}, and agents load no more of it"
                hint = "Keep it to an index, and move the detail to files in .memory/topics/."
                line = min(lines, _MAX_MEMORY_LINES + 1)
                yield Finding("limit", path, line, "MEMORY", message, hint, level=Severity.INFO)


BASED = Format(
    FormatRules("based"),
    _find,
    _read,
    sought=f"base.md or {_PAGES}",
    advice="Set `root` to the folder that holds them.",
    suggest=lambda folders: f"base.md or {_PAGES} that is there" if _find(folders) else "",
    folders=lambda options: (options.folder, _MEMORY) if options.memory else (options.folder,),
    private_folders=lambda options: () if options.memory else (_MEMORY,),
)
