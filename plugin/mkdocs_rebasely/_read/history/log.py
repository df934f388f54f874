"""What each commit did to each file. It asks only git's plumbing, whose output no setting changes."""

import copy
import os
import sys
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from datetime import date
from functools import partial
from itertools import pairwise
from typing import NamedTuple

from ..._model.files import FileSet
from ..._model.history import Commit
from ..._repo.cache import BuildCache
from ..._repo.git import SUBMODULE, Git, GitError, decode_names
from ..._repo.tree import WorkTree
from .graph import Graph, newest_first, read_graph

_COMMITS_PER_PROCESS = 4000
_MAX_MISSING_OBJECTS = 100


class Version(NamedTuple):
    """A file with a given content."""

    path: str
    """From the top of the repository."""
    blob: str

    @property
    def exists(self) -> bool:
        return bool(self.blob.strip("0"))


class Touch(NamedTuple):
    """A file in which a commit differs from each of its parents."""

    commit: int
    status: str
    """A letter for each parent, as in `git diff --raw`."""
    before: tuple[Version, ...]
    after: Version

    @property
    def unchanged_from(self) -> Version | None:
        """Where its content comes from, if it was only moved or given another mode."""
        return next((version for version in self.before if version.blob == self.after.blob), None)


class Log:
    """The history up to one head. The bases of a repository share it, from one build to the next."""

    def __init__(self, git: Git, head: str, shallow: frozenset[str]) -> None:
        self._git = git
        self.graph: Graph = read_graph(git, head, shallow)
        self.blobs: dict[str, str] = {}
        """The id of each file at the head, by its path."""
        self.committed_blobs = self.blobs
        """The same, less any uncommitted changes that count as a commit."""
        self.submodules: list[str] = []
        for path, mode, blob in git.list_commit(head):
            self.blobs[path] = blob
            if mode == SUBMODULE:
                self.submodules.append(path)
        self.by_path: dict[str, list[Touch]] = defaultdict(list)
        """The oldest first."""
        self.by_commit: dict[int, list[Touch]] = defaultdict(list)
        for touch in self._read_touches():
            self.by_commit[touch.commit].append(touch)
            self.by_path[touch.after.path].append(touch)
            if touch.status == "R":
                self.by_path[touch.before[0].path].append(touch)
        self.files = FileSet(self.by_path.keys() | self.blobs.keys())
        """Every file that there has ever been."""
        self._examined: set[int] = set()
        self._own_work: dict[Touch, bool] = {}
        self.failure = ""
        """Why a merge could not be examined."""
        self._on_disk: Mapping[str, str] = {}

    def extended(self, touches: Sequence[Touch], on_disk: Mapping[str, str]) -> "Log":
        """A copy whose head is a commit of the working tree. `on_disk` has a path for each blob git lacks."""
        log = copy.copy(self)
        log.graph = self.graph.extended(Commit("", date.today(), "Uncommitted changes"))
        log.blobs, log.by_path, log._on_disk = self.blobs.copy(), self.by_path.copy(), on_disk
        log.by_commit = self.by_commit | {log.graph.head: list(touches)}
        for touch in touches:
            for path in {touch.before[0].path, touch.after.path}:
                log.by_path[path] = [*self.by_path.get(path, ()), touch]
                log.blobs.pop(path, None)
        log.blobs |= {touch.after.path: touch.after.blob for touch in touches if touch.after.exists}
        log.files = FileSet(log.by_path.keys() | log.blobs.keys())
        return log

    @contextmanager
    def reader(self) -> Iterator[Callable[[str], bytes]]:
        """Reads the content of any version by its blob, committed or not. Reading raises `GitError`."""

        def read_committed(blob: str) -> bytes:
            # In a partial clone each missing object costs a process, and nearly all old ones are missing.
            if len(missing) >= _MAX_MISSING_OBJECTS and blob not in self.blobs.values():
                raise GitError(f"the object {blob} is missing")
            try:
                return read_object(blob)
            except GitError:
                missing.add(blob)
                raise

        def read(blob: str) -> bytes:
            if blob not in self._on_disk:
                return read_committed(blob)
            file = self._git.top / self._on_disk[blob]
            try:
                return os.fsencode(file.readlink()) if file.is_symlink() else file.read_bytes()
            except OSError as error:
                raise GitError(f"{file} can't be read") from error

        missing: set[str] = set()
        with self._git.reader() as read_object:
            yield read

    def names_of(self, path: str) -> list[str]:
        """A path, and those from which a file was moved there unchanged."""
        names = [path]
        for name in names:
            moves = (touch for touch in self.by_path.get(name, ()) if touch.status == "R")
            names += {move.before[0].path for move in moves if move.after.path == name} - set(names)
        return names

    def touches_of(self, paths: Iterable[str]) -> list[Touch]:
        """All that was done to some files, the oldest first."""
        return sorted({touch for path in paths for touch in self.by_path.get(path, ())})

    def is_own_work(self, touch: Touch) -> bool | None:
        """Whether the commit made the change itself. For a merge, that is None until it is examined."""
        if len(touch.status) == 1:
            return True
        if touch.unchanged_from:
            return False
        if touch.status.strip("M"):
            return True
        return self._own_work.get(touch)

    def examine(self, merges: Iterable[int]) -> None:
        """Finds the files in which a merge did more than take lines from either side.

        This needs the files' contents, so it is done only for merges on which a verdict depends.
        """
        touches = (touch for number in set(merges) - self._examined for touch in self.by_commit[number])
        with self.reader() as read_object:
            for touch in [touch for touch in touches if self.is_own_work(touch) is None]:
                self._examined.add(touch.commit)
                try:
                    self._own_work[touch] = touch.after.path in self.submodules or _is_more_than_merged(
                        [read_object(version.blob) for version in (touch.after, *touch.before)]
                    )
                except GitError as error:
                    self.failure = str(error)

    def _diff(self, numbers: Iterable[int], *options: str) -> bytes:
        shas = "".join(f"{self.graph.commits[number].sha}\n" for number in numbers)
        return self._git.run("diff-tree", "--stdin", "-r", *options, stdin=shas.encode())

    def _read_touches(self) -> Iterator[Touch]:
        cuts = set(newest_first(self.graph.cuts))
        numbers = {
            commit.sha: number for number, commit in enumerate(self.graph.commits) if number not in cuts
        }
        # Exact renames are told from the trees alone, so a blobless clone has all that this needs.
        options = ("--root", "-c", "--combined-all-paths", "-M100%", "--ignore-submodules=none")
        listed, size = list(numbers.values()), _COMMITS_PER_PROCESS
        batches = [listed[start : start + size] for start in range(0, len(listed), size)]
        # Comparing trees is most of the work, and git does it on one core.
        with ThreadPoolExecutor(min(os.cpu_count() or 1, 8)) as pool:
            for output in pool.map(lambda batch: self._diff(batch, "--raw", "-z", *options), batches):
                yield from _parse(decode_names(output), numbers)


def _is_more_than_merged(contents: Sequence[bytes]) -> bool:
    """Whether the first content has neighbouring lines that no other has, or lacks some that all have.

    Git merges no changes to neighbouring lines, so a person did that. `git diff --cc` would tell too, but
    obeys a file's attributes.
    """
    merged, *sides = (set(pairwise([None, *content.splitlines(), None])) for content in contents)
    return bool(merged.difference(*sides) or set.intersection(*sides) - merged)


def cached_log(tree: WorkTree, cache: BuildCache) -> Log | None:
    """The history of a repository, or None if it has no commits. Raises `GitError`."""
    head, shallow = tree.repository.head
    if not head:
        return None
    return cache.get((Log, tree.top, head, shallow), partial(Log, Git(tree.top), head, shallow))


def _parse(output: str, numbers: Mapping[str, int]) -> Iterator[Touch]:
    """Reads `diff-tree --raw -z`. Each record says how many names follow, so none is taken for a record."""
    fields = iter(output.split("\0")[:-1])
    commit = 0
    for field in fields:
        if not field.startswith(":"):
            commit = numbers[field]
        elif field.startswith("::"):
            *details, blob, status = field.split(" ")
            before = tuple(Version(next(fields), parent_blob) for parent_blob in details[-len(status) :])
            yield Touch(commit, status, before, Version(next(fields), blob))
        else:
            _, _, old, blob, status = field.split(" ")
            source = sys.intern(next(fields))
            path = next(fields) if status[0] == "R" else source
            yield Touch(commit, status[0], (Version(source, old),), Version(path, blob))
