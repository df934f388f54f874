"""The changes that a command is about to make."""

import os
from pathlib import Path

from msgspec import Struct

from .._model.findings import UsageError
from .source_file import SourceFile


class EditPlan(Struct):
    """Files are known by their real paths, so that one reached through a symbolic link stays a link."""

    before: dict[Path, bytes] = {}
    after: dict[Path, SourceFile] = {}
    """A file that is only in `before` is deleted."""
    done: list[str] = []
    """What it changes, in sentences."""
    left: list[str] = []
    """What it leaves alone, and why."""

    def read(self, path: Path) -> SourceFile:
        """A file with the edits so far."""
        if (real := path.resolve()) not in self.after:
            self.before[real] = real.read_bytes()
            self.after[real] = SourceFile(self.before[real])
        return self.after[real]

    def write(self, path: Path, file: SourceFile) -> None:
        self.after[path.resolve()] = file

    def delete(self, path: Path) -> None:
        """Of a symbolic link, only the link goes."""
        self.before[path.parent.resolve() / path.name] = path.read_bytes()

    def move(self, old: Path, new: Path) -> None:
        """Raises `UsageError`."""
        if old.is_symlink():
            raise UsageError(f"{old} is a symbolic link. Rename it and its target by hand.")
        if os.path.lexists(new) and not (new.exists() and new.samefile(old)):
            raise UsageError(f"{new} exists already. Choose another name.")
        file = self.read(old)
        del self.after[old.resolve()]
        self.write(new, file)

    @property
    def deleted(self) -> list[Path]:
        return [path for path in self.before if path not in self.after]

    @property
    def changes(self) -> dict[Path, bytes]:
        return {
            path: each.content for path, each in self.after.items() if each.content != self.before.get(path)
        }
