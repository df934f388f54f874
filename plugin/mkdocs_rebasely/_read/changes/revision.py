"""The files of a commit, read from git without a checkout."""

import os
from collections.abc import Callable, Collection
from pathlib import PurePath, PurePosixPath
from typing import TypeVar

from ..._model.files import FileSet
from ..git import Git, GitError
from ..tree import WorkTree

T = TypeVar("T")

_LINK, _SUBMODULE = "120000", "160000"
_MAX_LINKS_FOLLOWED = 40


class RevisionTree:
    """A `Tree` with the root of a working tree. Its methods raise `GitError`."""

    def __init__(self, git: Git, commit: str, work: WorkTree) -> None:
        self._git, self._commit, self._work = git, commit, work
        self._contents: dict[str, bytes] = {}
        self._wanted: set[str] = set()
        entries: dict[str, dict[str, str]] = {"": {}, _LINK: {}, _SUBMODULE: {}}
        for line in filter(None, git.run("ls-tree", "-r", "-z", "--full-tree", commit).split(b"\0")):
            facts, _, name = line.partition(b"\t")
            mode, _, blob = facts.decode().split()
            # As in the working tree, a name in another encoding can be neither printed nor linked.
            if (path := name.decode(errors="replace")).encode() == name:
                entries.get(mode, entries[""])[path] = blob
        self._blobs, links, submodules = entries.values()
        self._fetch(set(links.values()))
        self._links: dict[PurePath, str] = {
            git.top / path: os.fsdecode(self._contents[blob]) for path, blob in links.items()
        }
        self._regular = frozenset(self._blobs)
        self._blobs |= {
            path: self._blobs[real] for path in links if (real := self._real(path)) in self._regular
        }
        # A submodule's files are not in the commit, so they are taken to be as they are now.
        folders = tuple(f"{path}/" for path in submodules)
        self._borrowed = {path for path in work.files.repository_paths if f"{path}/".startswith(folders)}
        self.files = FileSet(self._blobs.keys() | self._borrowed, work.files.prefix)

    def serve(self, reader: Callable[[], T]) -> T:
        """Runs a reader once to learn which files it wants, and again when one git process has got them."""
        while True:
            result = reader()
            if not self._wanted:
                return result
            self._fetch(self._wanted)
            self._wanted = set()

    def read(self, path: str, most: int) -> bytes:
        """Only for a reader that `serve` runs."""
        if self.files.from_top(path) in self._borrowed:
            return self._work.read(path, most)
        if path not in self.files:
            raise FileNotFoundError(2, "not a file of the repository")
        blob = self._blobs[self.files.from_top(path)]
        if blob not in self._contents:
            self._wanted.add(blob)
            raise BlockingIOError(11, "not fetched yet")
        return self._contents[blob][:most]

    def follow(self, folder: str) -> str:
        real = self._real(self.files.from_top(folder))
        return self.files.from_root(real) if real else folder

    def changed_files(self) -> FileSet:
        """Those that the working tree adds, deletes or has other content in."""
        then, now = self.files.repository_paths, self._work.files.repository_paths
        # `git diff` would write to the index. This names files that were only touched, too.
        listing = self._git.run("diff-index", "--name-only", "--no-renames", "-z", self._commit, "--")
        suspects = set(map(os.fsdecode, listing.split(b"\0"))) & (then | now)
        in_both = sorted(suspects & self._regular & now)
        blobs = zip(in_both, self._git.hash_files(in_both), strict=True)
        same = (path for path, blob in blobs if blob == self._blobs[path])
        return FileSet(suspects.difference(same) | (now - then), self.files.prefix)

    def _fetch(self, blobs: Collection[str]) -> None:
        if not blobs:
            return
        output, at = self._git.run("cat-file", "--batch", stdin="\n".join(blobs).encode() + b"\n"), 0
        for blob in blobs:
            start = output.index(b"\n", at) + 1
            size = output[at:start].split()[-1]
            if not size.isdigit():
                raise GitError(f"the object {blob} is missing")
            self._contents[blob] = output[start : start + int(size)]
            at = start + int(size) + 1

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
