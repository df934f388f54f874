"""The files that may be read: those that git tracks or would, and nothing outside the repository."""

import os
import stat
from collections.abc import Iterator
from pathlib import Path
from typing import Protocol

from pathspec import GitIgnoreSpec

from .._model.files import FileSet
from .git import Git, GitError, repository_top


class Tree(Protocol):
    """The working tree or a revision. Paths are relative to the root."""

    files: FileSet

    def read(self, path: str, most: int) -> bytes:
        """At most so many bytes of a file. Raises `OSError`."""

    def follow(self, folder: str) -> str:
        """Where a folder really is, if it is reached through a symbolic link."""


class WorkTree:
    def __init__(self, root: Path) -> None:
        self.root = root
        top = repository_top(root)
        # A folder that its repository ignores, such as an unpacked archive, is not part of it.
        if top and top != root and _is_ignored(top, root):
            top = None
        self.top = top or root
        self.git = Git(top) if top else None
        """Set in any repository, even where git is missing or refuses it."""
        prefix = "" if self.top == root else f"{root.relative_to(self.top).as_posix()}/"
        self.files = FileSet(self._readable(set(_list(self.top))), prefix)

    def read(self, path: str, most: int) -> bytes:
        if (repository_path := self.files.from_top(path)) not in self.files.repository_paths:
            raise FileNotFoundError(2, "not a file of the repository")
        with open(f"{self.top}/{repository_path}", "rb") as file:  # noqa: PTH123 (a Path costs more)
            return file.read(min(most, os.fstat(file.fileno()).st_size))

    def follow(self, folder: str) -> str:
        real = self._real(self.files.from_top(folder))
        return self.files.from_root(real) if real else folder

    def _real(self, repository_path: str) -> str | None:
        real = Path(os.path.realpath(self.top / repository_path))
        return real.relative_to(self.top).as_posix() if real.is_relative_to(self.top) else None

    def _readable(self, listed: set[str]) -> Iterator[str]:
        is_real_folder = {"": True}
        for path in listed:
            folder = path.rpartition("/")[0]
            if folder not in is_real_folder:
                is_real_folder[folder] = self._real(folder) == folder
            try:
                mode = os.lstat(f"{self.top}/{path}").st_mode
            except OSError:
                continue  # Tracked, but deleted.
            if not is_real_folder[folder] or not _is_unicode(path):
                continue
            is_safe_link = stat.S_ISLNK(mode) and self._real(path) in listed and (self.top / path).is_file()
            if stat.S_ISREG(mode) or is_safe_link:
                yield path
            elif stat.S_ISDIR(mode) and (self.top / path / ".git").exists():
                nested = WorkTree(self.top / path).files.paths
                yield from (f"{path}/{each}" for each in nested)
            elif stat.S_ISDIR(mode):
                yield path  # A submodule that is not checked out.


def folders_upwards(start: Path) -> list[Path]:
    """A folder and those above it, as far as the top of its repository."""
    top = repository_top(start)
    return [folder for folder in (start, *start.parents) if not top or folder.is_relative_to(top)]


def _is_ignored(top: Path, folder: Path) -> bool:
    relative = folder.relative_to(top).as_posix()
    listing = ("ls-files", "--others", "--ignored", "--exclude-standard", "--directory", "-z", "--", relative)
    ignored = Git(top).answer(*listing).split("\0")
    return any(each.endswith("/") and f"{relative}/".startswith(each) for each in ignored)


def _is_unicode(path: str) -> bool:
    """A name in another encoding can be neither printed nor linked."""
    return path.isascii() or not any("\ud800" <= character <= "\udfff" for character in path)


def _list(top: Path) -> Iterator[str]:
    if (top / ".git").exists():
        try:
            listing = Git(top).run("ls-files", "-z", "--cached", "--others", "--exclude-standard")
            return (os.fsdecode(path).rstrip("/") for path in listing.split(b"\0") if path)
        except GitError:
            pass  # Reading the history reports why.
    return _walk(top)


def _walk(top: Path) -> Iterator[str]:
    """The tree less what its .gitignore files name."""
    waiting: list[tuple[str, list[tuple[str, GitIgnoreSpec]]]] = [("", [])]
    while waiting:
        folder, rules = waiting.pop()
        try:
            entries = list(os.scandir(top / folder))
        except OSError:
            continue
        if any(entry.name == ".gitignore" and entry.is_file(follow_symlinks=False) for entry in entries):
            rules = [(folder, _ignore_rules(top / folder / ".gitignore")), *rules]
        for entry in entries:
            is_folder = entry.is_dir(follow_symlinks=False)
            path = folder + entry.name + ("/" if is_folder else "")
            verdicts = (spec.check_file(path.removeprefix(start)).include for start, spec in rules)
            if entry.name == ".git" or next((each for each in verdicts if each is not None), False):
                continue
            if is_folder:
                waiting.append((path, rules))
            else:
                yield path


def _ignore_rules(path: Path) -> GitIgnoreSpec:
    rules = GitIgnoreSpec([])
    for line in path.read_text(encoding="utf-8-sig", errors="replace").splitlines():
        try:
            rules += GitIgnoreSpec.from_lines([line])
        except ValueError:
            continue  # Git passes over a malformed line too.
    return rules
