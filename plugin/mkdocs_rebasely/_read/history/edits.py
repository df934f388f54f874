"""Traces the text of a note back to the commits that wrote it."""

import os
from collections.abc import Iterable
from dataclasses import dataclass, field

from ..git import Git
from ..tree import WorkTree
from .log import Log, Version

# A file is unedited if it is a blob as it stands, or once git has undone what a checkout may do to it. The
# checkout may have been made with other settings, as when a container builds one from Windows.
_HASH_COMMANDS = (("hash-object", "--no-filters"), ("-c", "core.autocrlf=input", "hash-object"))


@dataclass(slots=True)
class Edits:
    """The commits that last wrote a note."""

    commits: set[int] = field(default_factory=set)
    """More than one where branches that each edited the note were merged."""
    doubtful: set[int] = field(default_factory=set)
    """Merges that may have edited it as well."""


def committed_versions(tree: WorkTree, log: Log, paths: Iterable[str]) -> dict[str, Version]:
    """Where the head has each file's present text. A file with an uncommitted edit is left out."""
    repository = tree.repository
    versions: dict[str, Version] = {}
    touched: dict[str, str] = {}
    for path in paths:
        # A note that is reached through a symbolic link has its history under another name.
        real = repository.links.get(listed := tree.files.from_top(path), listed)
        if real in log.blobs and real not in repository.touched:
            versions[path] = Version(real, log.blobs[real])
        elif not real.startswith(repository.nested) and os.access(tree.top / real, os.R_OK):
            touched[path] = real
    deleted = sorted(repository.touched - repository.files.repository_paths)
    gone = {log.blobs[path]: path for path in deleted if path in log.blobs}
    for command in _HASH_COMMANDS:
        blobs = Git(tree.top).hash_files(touched.values(), command)
        for (path, real), blob in zip(list(touched.items()), blobs, strict=True):
            if source := real if log.blobs.get(real) == blob else gone.get(blob):
                versions[path] = Version(source, blob)
                del touched[path]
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
