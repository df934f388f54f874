"""Lists the files of a checkout that may be read: those that git tracks or would."""

import os
import re
import stat
from collections.abc import Iterable, Iterator
from contextlib import suppress
from functools import cached_property
from pathlib import Path

from pathspec import GitIgnoreSpec

from .._model.files import FileSet
from .git import Git, GitError, decode_names, is_repository

# Only by this warning does git tell of a folder whose untracked files it could not list.
_UNOPENED_FOLDER = re.compile(
    r"^warning: could not open directory '(.+?)/?': Permission denied$", re.MULTILINE
)


class Repository:
    """A checkout, or a plain folder, as one build sees it. Paths are relative to its top."""

    def __init__(self, top: Path) -> None:
        self.top = top
        self.git = Git(top) if is_repository(top) else None
        """Set in any repository, even where git is missing or refuses it."""
        self.failure: GitError | None = None
        """Why git could not list the files, so that its ignore files were read here."""
        self.unreadable_folders: set[str] = set()
        self.links: dict[str, str] = {}
        """The file that each symbolic link leads to."""
        self.nested: tuple[str, ...] = ()
        """The folders that are repositories of their own, each with a final slash."""
        self.tracked: set[str] = set()
        """The files that git tracks or has staged."""
        self._unwatched: set[str] = set()
        """The files marked `assume-unchanged` or `skip-worktree`, whose edits git does not report."""
        self._skipped: set[str] = set()
        self.files = FileSet(self._readable(set(self._list())))
        self.absent = FileSet(self._skipped - self.files.repository_paths)
        """The files that a sparse checkout has left out."""

    @cached_property
    def head(self) -> tuple[str, frozenset[str]]:
        """The commit that is checked out, if any, and those at which a shallow clone ends."""
        output = Git(self.top).run("rev-parse", "--git-path", "shallow", "--revs-only", "HEAD^{commit}")
        folder, _, commit = os.fsdecode(output).rpartition("shallow")
        return commit.strip(), frozenset(_read_if_there(self.top / f"{folder}shallow").split())

    @cached_property
    def touched(self) -> set[str]:
        """The tracked files that may differ from the head."""
        return Git(self.top).touched_since(self.head[0], "--ignore-submodules") | self._unwatched

    def real_path(self, path: str) -> str | None:
        """Where a path leads by symbolic links; None if that is out of the repository."""
        real = Path(os.path.realpath(self.top / path))
        if not real.is_relative_to(self.top):
            return None
        found = real.relative_to(self.top).as_posix()
        # Windows answers in the letter case of the disk, which may not be that of git's index.
        return path if os.path.normcase(found) == os.path.normcase(path) else found

    def listed_spelling(self, folder: str) -> str:
        """A folder's name in the letter case that git lists, on a system that ignores case."""
        if self.files.is_folder(folder):
            return folder
        starts = {path[: len(folder) + 1] for path in self.files.repository_paths}
        for start in sorted(start for start in starts if start.lower() == f"{folder.lower()}/"):
            with suppress(OSError):
                if (self.top / start).samefile(self.top / folder):
                    return start.removesuffix("/")
        return folder

    def _list(self) -> Iterable[str]:
        if self.git:
            try:
                listing, warnings = self.git.run_with_warnings("ls-files", "-zcov", "--exclude-standard")
                self.unreadable_folders.update(_UNOPENED_FOLDER.findall(warnings))
                tags = {entry[2:].rstrip("/"): entry[0] for entry in decode_names(listing).split("\0")[:-1]}
                self._unwatched = {path for path, tag in tags.items() if tag in "hSs"}
                self._skipped = {path for path, tag in tags.items() if tag in "Ss"}
                self.tracked = {path for path, tag in tags.items() if tag != "?"}
                return tags
            except GitError as error:
                self.failure = error
        return self._walk()

    def _walk(self) -> Iterator[str]:
        """Lists the files without git, less those that its ignore rules name."""
        waiting: list[tuple[str, list[tuple[str, GitIgnoreSpec]]]] = [("", [])]
        while waiting:
            folder, rules = waiting.pop()
            try:
                entries = {decode_names(os.fsencode(e.name)): e for e in os.scandir(self.top / folder)}
            except OSError as error:
                if isinstance(error, PermissionError):
                    self.unreadable_folders.add(folder.rstrip("/") or ".")
                continue
            if entries.pop(".git", None):
                excludes = Git(self.top / folder).exclude_files()
                rules = [*rules, *((folder, _ignore_rules(exclude_file)) for exclude_file in excludes)]
            if ".gitignore" in entries and entries[".gitignore"].is_file(follow_symlinks=False):
                rules = [(folder, _ignore_rules(self.top / folder / ".gitignore")), *rules]
            for name, entry in entries.items():
                is_folder = entry.is_dir(follow_symlinks=False)
                path = folder + name + ("/" if is_folder else "")
                verdicts = (spec.check_file(path.removeprefix(start)).include for start, spec in rules)
                if next((verdict for verdict in verdicts if verdict is not None), False):
                    continue
                if is_folder:
                    waiting.append((path, rules))
                else:
                    yield path

    def _readable(self, listed: set[str]) -> Iterator[str]:
        """The listed files that are there, and that no symbolic link takes out of the list."""
        is_real_folder = {"": True}
        for path in listed:
            folder = path.rpartition("/")[0]
            if folder not in is_real_folder:
                is_real_folder[folder] = self.real_path(folder) == folder
            try:
                mode = os.lstat(f"{self.top}/{path}").st_mode if is_real_folder[folder] else 0
            except OSError as error:
                if isinstance(error, PermissionError):
                    self.unreadable_folders.add(folder or ".")
                continue  # Otherwise it is tracked, but deleted.
            if stat.S_ISREG(mode):
                yield path
            elif stat.S_ISLNK(mode) and (real := self._link_target(path, listed)):
                self.links[path] = real
                yield path
            elif stat.S_ISDIR(mode) and is_repository(self.top / path):
                inner = Repository(self.top / path)
                self.nested += (f"{path}/",)
                self.unreadable_folders.update(
                    f"{path}/{inner_folder}" for inner_folder in inner.unreadable_folders
                )
                if path in self.tracked:
                    self.tracked.update(f"{path}/{file}" for file in inner.tracked)
                yield from (f"{path}/{inner_path}" for inner_path in inner.files.paths)
            elif stat.S_ISDIR(mode):
                yield path  # A submodule that is not checked out.

    def _link_target(self, link: str, listed: set[str]) -> str | None:
        """The listed file that a symbolic link leads to, if any."""
        if (real := self.real_path(link)) is None:
            return None
        try:
            is_file = stat.S_ISREG((self.top / real).stat().st_mode)
        except PermissionError:
            return real  # It may be such a file. Whoever needs it fails to open it, and reports that.
        except OSError:
            return None
        return real if is_file and real in listed else None


def _ignore_rules(path: Path) -> GitIgnoreSpec:
    rules = GitIgnoreSpec([])
    for line in _read_if_there(path).splitlines():
        with suppress(ValueError):  # Git passes over a malformed line too.
            rules += GitIgnoreSpec.from_lines([line])
    return rules


def _read_if_there(path: Path) -> str:
    try:
        return path.read_text(encoding="utf-8-sig", errors="replace")
    except OSError:
        return ""
