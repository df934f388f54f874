"""Asks git where the files went that a base's patterns and links no longer find."""

from collections import Counter
from collections.abc import Callable
from contextlib import suppress
from functools import cache, cached_property

from ..._model.base import Base
from ..._model.moves import Moves
from ..._model.patterns import Pattern, is_spellable
from ..._model.resolver import file_target, linked_path
from ..cache import BuildCache
from ..git import Git, GitError, decode_names
from ..tree import WorkTree
from .log import Log, cached_log

MAX_MOVES = 20
"""Of one file."""
_RENAMES = ("-r", "-M", "-l5000", "--diff-filter=R", "--name-status", "-z")


def read_moves(tree: WorkTree, base: Base, cache: BuildCache) -> Moves:
    """This costs nothing while every pattern and link finds its files."""
    lists = (*(each.owns for each in base.components.values()), *(each.describes for each in base.notes))
    broken = (
        each for each in lists if not all(base.files.matching(one) for one in each if not one.is_exclusion)
    )
    patterns = {each.glob: each for listed in broken for each in listed if not base.files.matching(each)}
    links = (
        (link, note) for note in base.notes_with_index for link in note.body.links if link.kind != "wiki"
    )
    paths = {linked_path(*each, base) for each in links if each[0].target and not file_target(*each, base)}
    with suppress(GitError):
        if (patterns or paths) and tree.git and (log := cached_log(tree, cache)):
            tracker = _Tracker(tree, tree.git, log)
            return Moves(_found(tracker.glob, set(patterns)), _found(tracker.path, paths))
    return Moves()


def _found(follow: Callable[[str], str], names: set[str]) -> dict[str, str]:
    return {name: moved for name in names if (moved := follow(name))}


class _Tracker:
    def __init__(self, tree: WorkTree, git: Git, log: Log) -> None:
        self._tree, self._git, self._log = tree, git, log
        self._former = log.files.seen_from(tree.files.prefix)
        self._renames_in = cache(self._read_renames)

    def glob(self, glob: str) -> str:
        pattern = Pattern(f"/{glob}")
        if pattern.prefix == glob:
            start, moved = glob, self.path(glob)
        else:
            start = pattern.prefix.rpartition("/")[0]
            moved = self._folder(start, self._former.matching(pattern))
        if not moved or moved.startswith("../") or not is_spellable(moved):
            return ""
        rest = glob.removeprefix(start).lstrip("/")
        found = "/".join(each for each in (moved, rest) if each not in ("", "."))
        # A pattern for everything would take in the files of other components too.
        return found if found != "**" and self._tree.files.matching(Pattern(found)) else ""

    def path(self, path: str) -> str:
        """Where a file or a folder is now."""
        return self._file(path) if path in self._former else self._folder(path, self._former.below(path))

    def _folder(self, folder: str, paths: list[str]) -> str:
        """The folder that most of the files that were last in this one have gone to, under the same names."""
        ends = {path: self._last_commit(self._former.from_top(path)) for path in paths}
        latest = max(ends.values(), default=0)
        last = [path for path in paths if ends[path] == latest]
        votes: Counter[str] = Counter()
        for path in last:
            rest, moved = "/" + path.removeprefix(f"{folder}/"), f"/{self._file(path)}"
            if moved.endswith(rest):
                votes[moved.removesuffix(rest)[1:] or "."] += 1
        return next((each for each, count in votes.items() if 2 * count > len(last)), "")

    def _file(self, path: str) -> str:
        path = self._former.from_top(path)
        for _ in range(MAX_MOVES):
            if not path or path in self._tree.files.repository_paths:
                return path and self._former.from_root(path)
            renames = (
                self._uncommitted if path in self._log.blobs else self._renames_in(self._last_commit(path))
            )
            path = renames.get(path, "")
        return ""

    def _last_commit(self, path: str) -> int:
        """The one that deleted a file. For a file that the head still has, it is one past the head."""
        touches = () if path in self._log.blobs else self._log.by_path.get(path, ())
        return max((each.commit for each in touches), default=self._log.graph.head + 1)

    def _read_renames(self, number: int) -> dict[str, str]:
        if number > self._log.graph.head:
            return {}
        return self._renames(
            "diff-tree", "--no-commit-id", "-m", *_RENAMES, self._log.graph.commits[number].sha
        )

    @cached_property
    def _uncommitted(self) -> dict[str, str]:
        """Git compares only the files that it tracks, so the others are matched by their content."""
        present = self._tree.files.repository_paths
        added = sorted(path for path in present - self._log.blobs.keys() if (self._tree.top / path).is_file())
        blobs = self._git.hash_files(added)
        by_name = {(blob, path.rpartition("/")[2]): path for blob, path in zip(blobs, added, strict=True)}
        by_blob = dict(zip(blobs, added, strict=True))
        gone = ((path, blob) for path, blob in self._log.blobs.items() if path not in present)
        same = {
            path: by_name.get((blob, path.rpartition("/")[2])) or by_blob.get(blob, "") for path, blob in gone
        }
        return same | self._renames("diff-index", *_RENAMES, "HEAD", "--")

    def _renames(self, *command: str) -> dict[str, str]:
        fields = decode_names(self._git.run(*command)).split("\0")
        return dict(zip(fields[1::3], fields[2::3], strict=False))
