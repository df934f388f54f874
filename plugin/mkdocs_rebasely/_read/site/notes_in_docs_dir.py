"""Tells a base's files from the site's own, where `docs_dir` holds the folder of its notes."""

from collections.abc import Iterable, Sequence
from pathlib import Path

from ..._model.base import Base
from ..._model.files import relative_path
from ..._model.notes import Note
from ..._model.resolver import FileTarget, Resolver


class NotesInDocsDir:
    """The notes and notes' folders that lie in `docs_dir`, by their paths within it."""

    def __init__(self, docs_dir: Path, bases: Sequence[Base]) -> None:
        self.notes: dict[str, Note] = {}
        self._folders: list[tuple[str, Base]] = []
        self._docs_dir = docs_dir
        self._private: set[str] = set()
        """The private notes, and the files that only they show."""
        for base in bases:
            self._private |= {relative_path(base.root / each, docs_dir) for each in _private_files(base)}
            if not base.notebook or base.format.has_fixed_layout:
                continue
            start, root = f"{docs_dir.as_posix()}/", base.root.as_posix()
            files = ((f"{root}/{note.path}", note) for note in base.notes_with_index)
            self.notes |= {file.removeprefix(start): note for file, note in files if file.startswith(start)}
            if (folder := base.root / base.notebook.folder).is_relative_to(docs_dir):
                self._folders.append((f"{relative_path(folder, docs_dir)}/".removeprefix("./"), base))

    def excludes(self, uri: str) -> bool:
        """Whether MkDocs must leave a file alone: all in a notes' folder but plain images, even if unread."""
        if uri in self._private:
            return True
        base = next((base for folder, base in self._folders if uri.startswith(folder)), None)
        if base is None:
            return uri in self.notes
        path = relative_path(self._docs_dir / uri, base.root)
        is_image = FileTarget(base, path, is_folder=False).is_image and not path.lower().endswith(".svg")
        return not (is_image and path in base.files)


def _private_files(base: Base) -> set[str]:
    if not base.private_notes:
        return set()
    resolver = Resolver([base])

    def images(notes: Iterable[Note]) -> set[str]:
        shown = ((link, note) for note in notes for link in note.body.links if link.kind == "image")
        return {found.path for link, note in shown if (found := resolver.target(link, note, base))}

    paths = {note.path for note in base.private_notes}
    return paths | (images(base.private_notes) - images(base.notes_with_index))
