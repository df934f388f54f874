"""Follows files and folders through the renames that git finds."""

from collections import Counter
from functools import cache, cached_property

from ...._model.patterns import Pattern, is_spellable
from ...._repo.git import Git, decode_names
from ...._repo.tree import WorkTree
from ..log import Log

MAX_MOVES = 20
"""How many moves of one file are followed."""
_RENAMES = ("-r", "-M", "-l5000", "--diff-filter=R", "--name-status", "-z")


class FileTracker:
    """Tells where former paths are now. An empty path means "not found"."""

    def __init__(self, tree: WorkTree, git: Git, log: Log) -> None:
        self._tree, self._git, self._log = tree, git, log
        self._former = log.files.seen_from(tree.files.prefix)
        self._renames_in = cache(self._read_renames)

    def glob(self, glob: str) -> str:
        """A glob as it should read now that its files have moved."""
        pattern = Pattern(f"/{glob}")
        if pattern.prefix == glob:
            start, moved = glob, self.path(glob)
        else:
            start = pattern.prefix.rpartition("/")[0]
            moved = self._folder(start, self._former.matching(pattern))
        if not moved or moved.startswith("../") or not is_spellable(moved):
            return ""
        rest = glob.removeprefix(start).lstrip("/")
        new_glob = "/".join(part for part in (moved, rest) if part not in ("", "."))
        # A pattern for everything would take in the files of other components too.
        return new_glob if new_glob != "**" and self._tree.files.matching(Pattern(new_glob)) else ""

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
        return next((destination for destination, count in votes.items() if 2 * count > len(last)), "")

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
        """The commit that deleted a file. For a file that the head still has, it is one past the head."""
        touches = () if path in self._log.blobs else self._log.by_path.get(path, ())
        # A branch that was merged later may still have edited it under this name.
        removals = [touch for touch in touches if touch.after.path != path or not touch.after.exists]
        return max((touch.commit for touch in removals or touches), default=self._log.graph.head + 1)

    def _read_renames(self, number: int) -> dict[str, str]:
        if number > self._log.graph.head:
            return {}
        return self._renames(
            "diff-tree", "--no-commit-id", "-m", *_RENAMES, self._log.graph.commits[number].sha
        )

    @cached_property
    def _uncommitted(self) -> dict[str, str]:
        """The uncommitted moves. Git compares only tracked files, so others are matched by content."""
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
