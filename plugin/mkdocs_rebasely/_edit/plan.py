"""The changes that a command is about to make."""

from dataclasses import dataclass, field
from pathlib import Path

from .._model.base import Base
from .source_file import SourceFile


@dataclass(slots=True)
class EditPlan:
    """Files are known by their real paths, so that one reached through a symbolic link stays a link."""

    before: dict[Path, bytes] = field(default_factory=dict)
    after: dict[Path, SourceFile] = field(default_factory=dict)
    done: list[str] = field(default_factory=list)
    """What it changes, in sentences."""
    left: list[str] = field(default_factory=list)
    """What it leaves alone, and why."""

    def read(self, base: Base, path: str) -> SourceFile:
        """A file with the edits so far."""
        if (real := (base.root / path).resolve()) not in self.after:
            self.before[real] = real.read_bytes()
            self.after[real] = SourceFile(self.before[real])
        return self.after[real]

    def write(self, base: Base, path: str, file: SourceFile) -> None:
        self.after[(base.root / path).resolve()] = file

    @property
    def changes(self) -> dict[Path, bytes]:
        return {
            path: each.content for path, each in self.after.items() if each.content != self.before.get(path)
        }
