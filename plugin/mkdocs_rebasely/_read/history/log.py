"""What each commit did to each file. Only git's plumbing is asked, which users' settings leave alone."""

import os
import re
import sys
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from concurrent.futures import ThreadPoolExecutor
from typing import NamedTuple

from ..git import Git, GitError
from .graph import Graph, newest_first, read_graph

_SUBMODULE = "160000"
_COMMITS_PER_PROCESS = 4000
_BLOBS = re.compile(rb"^index ([0-9a-f,]+)\.\.([0-9a-f]+)$", re.MULTILINE)


class Version(NamedTuple):
    path: str
    """From the top of the repository."""
    blob: str


class Touch(NamedTuple):
    """A file that differs from that of every parent."""

    commit: int
    status: str
    """A letter for each parent, as in `git diff --raw`."""
    before: tuple[Version, ...]
    after: Version

    @property
    def unchanged_from(self) -> Version | None:
        """Where its content comes from, if it was only moved or given another mode."""
        return next((each for each in self.before if each.blob == self.after.blob), None)


class Log:
    def __init__(self, git: Git, head: str, shallow: frozenset[str]) -> None:
        self._git = git
        self.graph: Graph = read_graph(git, head, shallow)
        self.blobs: dict[str, str] = {}
        """By path, at the head."""
        self.submodules: list[str] = []
        self._read_tree(head)
        self.by_path: dict[str, list[Touch]] = defaultdict(list)
        self.by_commit: dict[int, list[Touch]] = defaultdict(list)
        for touch in self._read_touches():
            self.by_commit[touch.commit].append(touch)
            self.by_path[touch.after.path].append(touch)
            if touch.status == "R":
                self.by_path[touch.before[0].path].append(touch)
        self._examined: set[int] = set()
        self._own_work: dict[int, set[tuple[str, str]]] = {}
        self.failure = ""
        """Why a merge could not be examined."""

    def is_own_work(self, touch: Touch) -> bool | None:
        """Whether the commit made the change itself. For a merge, that is None until it is examined."""
        if len(touch.status) == 1:
            return True
        if touch.unchanged_from:
            return False
        if touch.status.strip("M"):
            return True
        if touch.commit not in self._own_work:
            return None
        blobs = ",".join(each.blob for each in touch.before), touch.after.blob
        return blobs in self._own_work[touch.commit]

    def examine(self, merges: Iterable[int]) -> bool:
        """Finds the files with lines that a merge took from neither side. True if that told us more.

        This needs the files' contents, so it is done only for merges on which a verdict hangs.
        """
        if not (new := sorted(set(merges) - self._examined)):
            return False
        self._examined.update(new)
        try:
            patch = self._diff(new, "--cc", "--unified=0", "--full-index", "--no-renames")
        except GitError as error:
            self.failure = str(error)
            return False
        blobs = {(before.decode(), after.decode()) for before, after in _BLOBS.findall(patch)}
        self._own_work |= dict.fromkeys(new, blobs)
        return True

    def _diff(self, numbers: Iterable[int], *options: str) -> bytes:
        shas = "".join(f"{self.graph.commits[number].sha}\n" for number in numbers)
        return self._git.run("diff-tree", "--stdin", "-r", *options, stdin=shas.encode())

    def _read_tree(self, head: str) -> None:
        for entry in os.fsdecode(self._git.run("ls-tree", "-r", "-z", head)).split("\0")[:-1]:
            details, path = entry.split("\t", 1)
            mode, _, self.blobs[path] = details.split(" ")
            if mode == _SUBMODULE:
                self.submodules.append(path)

    def _read_touches(self) -> Iterator[Touch]:
        cuts = set(newest_first(self.graph.cuts))
        numbers = {each.sha: n for n, each in enumerate(self.graph.commits) if n not in cuts}
        # Exact renames are told from the trees alone, so a blobless clone has all that this needs.
        options = ("--root", "-c", "--combined-all-paths", "-M100%", "--ignore-submodules=none")
        listed, size = list(numbers.values()), _COMMITS_PER_PROCESS
        batches = [listed[start : start + size] for start in range(0, len(listed), size)]
        # Comparing trees is most of the work, and git does it on one core.
        with ThreadPoolExecutor(min(os.cpu_count() or 1, 8)) as pool:
            for output in pool.map(lambda each: self._diff(each, "--raw", "-z", *options), batches):
                yield from _parse(os.fsdecode(output), numbers)


def _parse(output: str, numbers: Mapping[str, int]) -> Iterator[Touch]:
    """Each record says how many names follow it, so no name is ever taken for a record."""
    fields = iter(output.split("\0")[:-1])
    commit = 0
    for field in fields:
        if not field.startswith(":"):
            commit = numbers[field]
        elif field.startswith("::"):
            *details, blob, status = field.split(" ")
            before = tuple(Version(next(fields), each) for each in details[-len(status) :])
            yield Touch(commit, status, before, Version(next(fields), blob))
        else:
            _, _, old, blob, status = field.split(" ")
            source = sys.intern(next(fields))
            path = next(fields) if status[0] == "R" else source
            yield Touch(commit, status[0], (Version(source, old),), Version(path, blob))
