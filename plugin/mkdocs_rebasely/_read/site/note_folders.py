"""Tells a base's files from the site's own, where `docs_dir` holds notes or links to them."""

import os
from collections.abc import Sequence
from functools import cached_property
from pathlib import Path

from ..._model.base import Base
from ..._model.notes import Note


class NoteFolders:
    """The folders of notes in formats that have no fixed place for them."""

    def __init__(self, bases: Sequence[Base]) -> None:
        self._bases = [base for base in bases if not base.format.has_fixed_layout]
        self._folders = {base.root / base.notebook.folder: base for base in self._bases if base.notebook}

    @cached_property
    def _notes(self) -> dict[Path, Note]:
        return {base.root / note.path: note for base in self._bases for note in base.notes_with_index}

    def note_at(self, file: Path) -> Note | None:
        return next(filter(None, map(self._notes.get, self._names(file))), None)

    def base_holding(self, file: Path, docs_dir: Path) -> Base | None:
        """The base in whose folder a file lies. A folder above `docs_dir` does not count."""
        folders = (folder for name in self._names(file) for folder in name.parents)
        found = (folder for folder in folders if folder in self._folders and folder not in docs_dir.parents)
        return next(map(self._folders.get, found), None)

    def holds(self, file: Path, docs_dir: Path) -> bool:
        return bool(self.note_at(file) or self.base_holding(file, docs_dir))

    def _names(self, file: Path) -> tuple[Path, ...]:
        """A file's path and its real path, since MkDocs follows symbolic links."""
        return (file, Path(os.path.realpath(file))) if self._bases else ()
