"""How readers see files: from the root of a base, and only those that its repository lists."""

import os
import stat
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Protocol

from .._model.files import FileSet
from .git import Git, repository_top
from .repository import Repository


class Tree(Protocol):
    """The working tree or a revision. Paths are relative to the root."""

    files: FileSet

    def read(self, path: str, most: int) -> bytes:
        """At most so many bytes of a file. Raises `OSError`."""

    def follow(self, folder: str) -> str:
        """Where a folder really is, if it is reached through a symbolic link."""


class WorkTree:
    """A `Tree` of the files on disk. Bases share a repository by a `repository_at` that caches."""

    def __init__(self, root: Path, repository_at: Callable[[Path], Repository] = Repository) -> None:
        repository = repository_at(repository_top(root) or root)
        folder = repository.listed_spelling(root.relative_to(repository.top).as_posix())
        # A folder that its repository ignores, such as an unpacked archive, is not part of it.
        if not repository.files.is_folder(folder) and _is_ignored(repository.top, folder):
            repository, folder = repository_at(root), "."
        self.root, self.repository, self.top, self.git = root, repository, repository.top, repository.git
        self.files = repository.files.seen_from(f"{folder}/".removeprefix("./"))

    def read(self, path: str, most: int) -> bytes:
        if (repository_path := self.files.from_top(path)) not in self.files.repository_paths:
            raise FileNotFoundError(2, "not a file of the repository")
        with open(f"{self.top}/{repository_path}", "rb") as file:  # noqa: PTH123 (a Path costs more)
            return file.read(min(most, os.fstat(file.fileno()).st_size))

    def follow(self, folder: str) -> str:
        real = self.repository.real_path(self.files.from_top(folder))
        return self.files.from_root(real) if real else folder


def folders_upwards(start: Path) -> list[Path]:
    """A folder and those above it, as far as the top of its repository."""
    top = repository_top(start)
    return [folder for folder in (start, *start.parents) if not top or folder.is_relative_to(top)]


def within_roots(path: Path, roots: Sequence[Path]) -> Path | None:
    """An absolute path as it lies in one of the roots, to which symbolic links may lead. None if in none.

    A link that is itself in a root keeps its own name, as it does in git.
    """
    if "\0" in str(path):
        return None
    real = os.path.realpath
    spellings = (os.path.normpath(Path(real(path.parent), path.name)), real(path), os.path.normpath(path))
    return next((found for found in map(Path, spellings) if any(map(found.is_relative_to, roots))), None)


def is_folder(path: Path) -> bool:
    """Raises `PermissionError` if a closed folder hides the answer, unlike `Path.is_dir` from Python 3.14."""
    try:
        return stat.S_ISDIR(path.stat().st_mode)
    except PermissionError:
        raise
    except (OSError, ValueError):
        return False


def _is_ignored(top: Path, folder: str) -> bool:
    listing = ("ls-files", "--others", "--ignored", "--exclude-standard", "--directory", "-z", "--", folder)
    ignored = Git(top).answer(*listing).split("\0")
    return any(entry.endswith("/") and f"{folder}/".startswith(entry) for entry in ignored)
