"""Asks git what the repository held when a line was written."""

import posixpath
import re
from collections import defaultdict
from collections.abc import Collection, Iterable
from functools import partial
from io import StringIO
from itertools import accumulate
from pathlib import Path
from typing import NamedTuple

from ..._model.history import Commit
from ..._repo.git import Git, GitError, decode_names
from ..._repo.text import encoding_of
from ..history.log import Log, Touch

_BLAME = ("blame", "--line-porcelain", "-w", "--no-textconv", "--no-ignore-revs-file")
_BLAMED = re.compile(rb"^([0-9a-f]{40,64}) \d+ (\d+).*?^filename ([^\n]*)\n\t", re.MULTILINE | re.DOTALL)
_MAX_RANGES = 200
"""With more, the whole page is blamed, so that the command stays short."""
_NOT_PROSE = [f":(exclude,icase)*.{suffix}" for suffix in ("md", "markdown", "mdx", "mdc", "rst", "adoc")]


class Writing(NamedTuple):
    """A commit in which a line stood, and the path that its page had then."""

    commit: str
    page: str


def blame(git: Git, page: str, lines: Collection[int]) -> dict[int, Writing]:
    """Where each line was written. One that is not committed is left out. Raises `GitError`."""
    numbers = _numbers_in_git(git.top / page)
    wanted = {line: numbers[min(line, len(numbers)) - 1] for line in lines}
    ranges = {f"-L{number},{number}" for number in wanted.values()}
    output = git.run(*_BLAME, *(ranges if len(ranges) <= _MAX_RANGES else ()), "--", page)
    blamed = {
        int(number): Writing(commit.decode(), _unquoted(name))
        for commit, number, name in _BLAMED.findall(output)
        if commit.strip(b"0")
    }
    return {line: blamed[number] for line, number in wanted.items() if number in blamed}


def _numbers_in_git(file: Path) -> list[int]:
    """What git calls each line of a file. It ends a line at each LF byte, and at nothing else."""
    try:
        content = file.read_bytes()
    except OSError as error:
        raise GitError(f"{file.name} can't be read") from error
    encoding = encoding_of(content)
    lines = StringIO(content.decode(encoding, errors="replace"), newline="")
    return list(accumulate((line.encode(encoding).count(b"\n") for line in lines), initial=1))


def _unquoted(name: bytes) -> str:
    """Git writes an unusual name as a string of C."""
    is_quoted = name.startswith(b'"')
    return decode_names(name[1:-1].decode("unicode_escape").encode("latin-1") if is_quoted else name)


class Past:
    """Tells which files the repository had in a commit, and when they came and went."""

    def __init__(self, git: Git, log: Log, present: frozenset[str]) -> None:
        self._git, self._log, self._present = git, log, present

    def existing(self, pairs: Iterable[tuple[str, str]]) -> set[tuple[str, str]]:
        """Those pairs of a commit and a path in which the commit has the path. Raises `GitError`."""
        asked: dict[str, set[str]] = defaultdict(set)
        for commit, path in pairs:
            if path in self._log.files or (path != "." and self._log.files.is_folder(path)):
                asked[commit].add(path)
        # This reads only trees, which a partial clone has too. With `-t` a folder is listed beside its files.
        listings = {
            commit: decode_names(self._git.run("ls-tree", "-t", "-z", "--name-only", commit, "--", *paths))
            for commit, paths in asked.items()
        }
        return {(commit, path) for commit, listing in listings.items() for path in listing.split("\0")}

    def has_moved_whole(self, commit: str, folder: str, new_folder: str) -> bool:
        """Whether a folder kept its name, or most of what it held in a commit has been in the new one."""
        if posixpath.basename(folder) == posixpath.basename(new_folder):
            return True
        listing = self._git.run("ls-tree", "-r", "-z", "--name-only", f"{commit}:{folder}")
        names = decode_names(listing).split("\0")[:-1]
        paths = (f"{new_folder}/{name}" for name in names)
        return 2 * sum(path in self._log.files or path in self._present for path in paths) > len(names)

    def removal(self, path: str) -> Commit | None:
        """The commit that took a file, or the last file of a folder, away. None if the head still has it."""
        files = [path, *self._log.files.below(path)]
        if any(file in self._log.blobs for file in files):
            return None
        return self._latest(
            touch for file in files for touch in filter(partial(_removes, file), self._touches(file))
        )

    def arrival(self, path: str) -> Commit | None:
        """The commit that gave a file its present path. None if the head does not have it."""
        touches = self._touches(path) if path in self._log.blobs else ()
        return self._latest(touch for touch in touches if touch.status in "AR" and touch.after.path == path)

    def _touches(self, path: str) -> list[Touch]:
        return self._log.by_path.get(path, [])

    def _latest(self, touches: Iterable[Touch]) -> Commit | None:
        number = max((touch.commit for touch in touches), default=None)
        return None if number is None else self._log.graph.commits[number]


def _removes(path: str, touch: Touch) -> bool:
    return touch.after.path != path or not touch.after.exists


def names_in_code(git: Git, names: Collection[str]) -> set[str]:
    """Those of the names of files that stand in any file but prose. Raises `GitError`."""
    search = ("grep", "--no-color", "--untracked", "-I", "-h", "-F", "-f", "-", "--", *_NOT_PROSE)
    lines = git.search(*search, stdin="\n".join(names).encode()).decode(errors="replace")
    return {name for name in names if re.search(rf"(?<![\w.-]){re.escape(name)}(?![\w-])", lines)}
