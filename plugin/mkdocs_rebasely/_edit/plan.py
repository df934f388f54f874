"""The changes that a command is about to make."""

import os
from collections.abc import Mapping
from pathlib import Path

from msgspec import Struct

from .._model.findings import UsageError
from .._repo.problems import UnreadableError
from .source_file import SourceFile


class Change(Struct, frozen=True):
    """A change to one file. None stands for no file."""

    path: Path
    before: bytes | None
    """What the command read. The change is refused if the file no longer holds that."""
    after: bytes | None
    moved_from: Path | None = None
    """The file whose mode it takes."""

    @property
    def old_path(self) -> Path:
        """Where `before` was read. It is `path`, or another spelling of it on a disk that ignores case."""
        return self.moved_from if self.moved_from and self.before is not None else self.path


def changed_meanwhile(path: Path) -> UsageError:
    return UsageError(f"{path} was changed while this command ran. No file was changed: run it again.")


def unreadable(path: Path | str, error: UnreadableError) -> UsageError:
    return UsageError(f"{path}:{error.line}: {error.message}. {error.hint}")


class EditPlan(Struct):
    """Edits that are not written yet. A file is known by its real path, so a symbolic link stays a link."""

    loaded: Mapping[Path, bytes] = {}
    """The files as they were before the model was loaded from them. Its spans fit no other content."""
    before: dict[Path, bytes] = {}
    after: dict[Path, SourceFile] = {}
    """A file that is only in `before` is deleted."""
    moved: dict[Path, Path] = {}
    """The old path of each file that moves, by its new one."""
    done: list[str] = []
    """What it changes, in sentences."""
    left: list[str] = []
    """What it leaves alone, and why."""

    def read(self, path: Path) -> SourceFile:
        """A file with the edits so far. Raises `UsageError`."""
        if (real := path.resolve()) not in self.after:
            content = real.read_bytes()
            if content != self.loaded.get(path, content):
                raise changed_meanwhile(path)
            try:
                self.after[real] = SourceFile(content)
            except UnreadableError as error:
                raise unreadable(path, error) from error
            self.before[real] = content
        return self.after[real]

    def original(self, path: Path) -> SourceFile:
        """A file that was read, without the edits."""
        return SourceFile(self.before[path.resolve()])

    def write(self, path: Path, file: SourceFile) -> None:
        """Replaces a file that was read."""
        self.after[path.resolve()] = file

    def create(self, path: Path, file: SourceFile) -> None:
        """Raises `UsageError`."""
        if os.path.lexists(path):
            raise UsageError(f"{path} exists already. Choose another name.")
        self.after[_entry(path)] = file

    def delete(self, path: Path) -> None:
        """Of a symbolic link, only the link goes."""
        self.before[_entry(path)] = path.read_bytes()

    def move(self, old: Path, new: Path) -> None:
        """Raises `UsageError`."""
        if old.is_symlink():
            raise UsageError(f"{old} is a symbolic link. Rename it and its target by hand.")
        file = self.read(old)
        del self.after[_entry(old)]
        if _is_same_entry(old, new):
            self.after[_entry(new)] = file
        else:
            self.create(new, file)
        self.moved[_entry(new)] = _entry(old)

    @property
    def deleted(self) -> list[Path]:
        return [path for path in self.before if path not in self.after]

    @property
    def written(self) -> dict[Path, bytes]:
        """The content of each file that is new or edited."""
        return {
            path: file.content for path, file in self.after.items() if file.content != self.before.get(path)
        }

    @property
    def updated(self) -> list[Path]:
        """The files that are edited where they are."""
        return [path for path in self.written if path in self.before and path not in self.moved]

    def changes(self) -> list[Change]:
        """New files come first and deletions last, so that a text is always under one of its names."""
        deleted = {path: Change(path, self.before[path], None) for path in self.deleted}
        added = []
        for path, file in self.after.items():
            old = self.moved.get(path)
            if old and _is_same_entry(old, path):
                added.append(Change(path, self.before[old], file.content, old))
                deleted.pop(old, None)
            elif path not in self.before:
                added.append(Change(path, None, file.content, old))
        edited = [Change(path, self.before[path], self.after[path].content) for path in self.updated]
        return [*added, *edited, *deleted.values()]


def _entry(path: Path) -> Path:
    """The real path of a folder's entry, which may itself be a symbolic link."""
    return path.parent.resolve() / path.name


def _is_same_entry(old: Path, new: Path) -> bool:
    """Whether two paths are spellings of one, as on a disk that ignores letter case."""
    is_listed = os.path.exists(new) and new.name in os.listdir(new.parent)  # noqa: PTH208
    return os.path.exists(new) and not is_listed and new.samefile(old)
