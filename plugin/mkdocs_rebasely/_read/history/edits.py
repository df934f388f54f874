"""Traces the text of a note back to the commits that wrote it."""

import hashlib
import os
from collections.abc import Iterable
from dataclasses import dataclass, field

from ..git import Git
from ..text import MIB
from ..tree import WorkTree
from .log import Log, Version


@dataclass(slots=True)
class Edits:
    commits: set[int] = field(default_factory=set)
    """More than one where branches that each edited the note were merged."""
    doubtful: set[int] = field(default_factory=set)
    """Merges that may have edited it as well."""


def committed_versions(tree: WorkTree, git: Git, log: Log, paths: Iterable[str]) -> dict[str, Version]:
    """Where the head has each file's present text. A file with an uncommitted edit is left out."""
    gone = {blob: path for path, blob in log.blobs.items() if path not in tree.files.repository_paths}
    algorithm = "sha1" if len(log.graph.commits[0].sha) == 40 else "sha256"
    versions: dict[str, Version] = {}
    differing: dict[str, str] = {}

    def find(path: str, real: str, blob: str) -> bool:
        if source := real if log.blobs.get(real) == blob else gone.get(blob):
            versions[path] = Version(source, blob)
        return bool(source)

    for path in paths:
        # A note that is reached through a symbolic link has its history under another name.
        is_link = os.path.islink(f"{tree.root}/{path}")  # noqa: PTH114 (a Path costs more than the call)
        real = tree.files.from_top(tree.follow(path) if is_link else path)
        try:
            content = tree.read(path, 2 * MIB)
        except OSError:
            continue  # The note's reader reports it.
        if not any(find(path, real, _blob_id(each, algorithm)) for each in _spellings(content)):
            differing[path] = real
    # Only git can undo the rest of what a checkout may do: filters, `ident`, another encoding.
    if differing:
        blobs = git.hash_files(differing.values())
        for (path, real), blob in zip(differing.items(), blobs, strict=True):
            find(path, real, blob)
    return versions


def last_edits(log: Log, version: Version) -> Edits:
    """Going by content passes over an edit that a merge threw away."""
    edits = Edits()
    waiting = [(version, log.graph.head)]
    visited = set()
    while waiting:
        version, horizon = waiting.pop()
        for touch in log.by_path.get(version.path, ()):
            if touch.after != version or touch in visited or not log.graph.reaches(horizon, touch.commit):
                continue
            visited.add(touch)
            if source := touch.unchanged_from:
                waiting.append((source, touch.commit))
            elif is_own_work := log.is_own_work(touch):
                edits.commits.add(touch.commit)
            else:
                waiting += [(each, touch.commit) for each in touch.before]
                if is_own_work is None:
                    edits.doubtful.add(touch.commit)
    return edits


def _spellings(content: bytes) -> Iterable[bytes]:
    yield content
    yield (unix := content.replace(b"\r\n", b"\n"))
    yield unix.replace(b"\n", b"\r\n")


def _blob_id(content: bytes, algorithm: str) -> str:
    return hashlib.new(algorithm, b"blob %d\0%b" % (len(content), content), usedforsecurity=False).hexdigest()
