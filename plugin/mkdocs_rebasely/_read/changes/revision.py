"""The files of a commit, read from git without a checkout."""

import os
from collections.abc import Callable
from pathlib import PurePath, PurePosixPath

from ..._model.files import FileSet
from ..._repo.git import SUBMODULE, SYMBOLIC_LINK, Git
from ..._repo.tree import WorkTree

_MAX_LINKS_FOLLOWED = 40


class RevisionTree:
    """A `Tree` of a commit, with the root of a working tree. Its methods raise `GitError`."""

    def __init__(self, git: Git, read_object: Callable[[str], bytes], commit: str, work: WorkTree) -> None:
        self._git, self._read_object, self._commit, self._work = git, read_object, commit, work
        self._blobs: dict[str, str] = {}
        links, submodules = {}, []
        for path, mode, blob in git.list_commit(commit):
            if "\N{REPLACEMENT CHARACTER}" in path and path not in work.files.repository_paths:
                continue  # As in the working tree, a name in another encoding is left out.
            if mode == SYMBOLIC_LINK:
                links[path] = blob
            elif mode == SUBMODULE:
                submodules.append(path)
            else:
                self._blobs[path] = blob
        self._links: dict[PurePath, str] = {
            git.top / path: os.fsdecode(read_object(blob)) for path, blob in links.items()
        }
        self._regular = frozenset(self._blobs)
        self._blobs |= {
            path: self._blobs[real] for path in links if (real := self._real(path)) in self._regular
        }
        # A submodule's files are not in the commit, so they are taken to be as they are now.
        folders = tuple(f"{path}/" for path in submodules)
        self._borrowed = {path for path in work.files.repository_paths if f"{path}/".startswith(folders)}
        self.files = FileSet(self._blobs.keys() | self._borrowed, work.files.prefix)

    def read(self, path: str, most: int) -> bytes:
        if self.files.from_top(path) in self._borrowed:
            return self._work.read(path, most)
        if path not in self.files:
            raise FileNotFoundError(2, "not a file of the repository")
        return self._read_object(self._blobs[self.files.from_top(path)])[:most]

    def follow(self, folder: str) -> str:
        real = self._real(self.files.from_top(folder))
        return self.files.from_root(real) if real else folder

    def changed_files(self) -> FileSet:
        """The files that the working tree adds, deletes or changes."""
        then, now = self.files.repository_paths, self._work.files.repository_paths
        suspects = self._git.touched_since(self._commit) & (then | now)
        in_both = sorted(suspects & self._regular & now)
        blobs = zip(in_both, self._git.hash_files(in_both), strict=True)
        same = (path for path, blob in blobs if blob == self._blobs[path])
        return FileSet(suspects.difference(same) | (now - then), self.files.prefix)

    def _real(self, repository_path: str) -> str | None:
        """Where a path leads by the commit's own symbolic links; None if out of the repository."""
        real: PurePath = self._git.top
        waiting, followed = list(reversed(PurePosixPath(repository_path).parts)), 0
        while waiting and followed <= _MAX_LINKS_FOLLOWED:
            name = waiting.pop()
            if (target := self._links.get(real / name)) is not None:
                waiting += reversed(PurePosixPath(target).parts)
                followed += 1
            else:
                real = real.parent if name == ".." else real / name
        is_inside = not waiting and real.is_relative_to(self._git.top)
        return real.relative_to(self._git.top).as_posix() if is_inside else None
