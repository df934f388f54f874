"""Traces the text of a note back to the commits that wrote it."""

import os
from collections.abc import Iterable

from msgspec import Struct

from ..._repo.git import Git
from ..._repo.tree import WorkTree
from .described import TextOf
from .log import Log, Touch, Version
from .uncommitted import same_but_for_line_ends

# The checkout may have been made with other settings, as when a container builds one from Windows.
_HASH_FILTERED = ("-c", "core.autocrlf=input", "hash-object")
_HASH_RAW = ("hash-object", "--no-filters")


class Edits(Struct):
    """The commits that last wrote a note."""

    commits: set[int] = set()
    """More than one where branches that each edited the note were merged."""
    doubtful: set[int] = set()
    """Merges that may have edited it as well."""
    reverts: set[int] = set()
    """The commits that put this text back after another had replaced it. They are no edits."""
    conversions: set[int] = set()
    """The commits that changed only its line endings or its byte order mark. Nor are these."""


def committed_versions(tree: WorkTree, log: Log, paths: Iterable[str]) -> dict[str, Version]:
    """The committed version that has each file's present text. A file with a new text is left out."""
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
    git = Git(tree.top)
    # Git undoes what a checkout may do to a file. A moved file may also be a blob just as it stands.
    commands = (_HASH_FILTERED, _HASH_RAW) if gone else (_HASH_FILTERED,)
    for command in commands:
        blobs = git.hash_files(touched.values(), command)
        for (path, real), blob in zip(list(touched.items()), blobs, strict=True):
            source = real if log.blobs.get(real) == blob else gone.get(blob)
            version = (
                Version(source, blob)
                if source
                else replaced_earlier(log, Version(real, blob), log.graph.head)
            )
            if version:
                versions[path] = version
                del touched[path]
    tracked = {path: Version(real, log.blobs[real]) for path, real in touched.items() if real in log.blobs}
    return versions | dict(same_but_for_line_ends(git, tracked))


def last_edits(log: Log, version: Version, text_of: TextOf | None = None) -> Edits:
    """The commits that first wrote a note's text. An edit that a merge discarded does not count."""
    edits = Edits()
    waiting = [(version, log.graph.head)]
    visited = set()
    while waiting:
        version, descendant = waiting.pop()
        for touch in log.by_path.get(version.path, ()):
            if touch.after != version or touch in visited or not log.graph.reaches(descendant, touch.commit):
                continue
            visited.add(touch)
            if source := touch.unchanged_from:
                waiting.append((source, touch.commit))
            elif not (is_own_work := log.is_own_work(touch)):
                waiting += [(parent_version, touch.commit) for parent_version in touch.before]
                if is_own_work is None:
                    edits.doubtful.add(touch.commit)
            elif source := replaced_earlier(log, version, touch.commit):
                edits.reverts.add(touch.commit)
                waiting.append((source, touch.commit))
            elif text_of and is_conversion(touch, text_of):
                edits.conversions.add(touch.commit)
                waiting.append((touch.before[0], touch.commit))
            else:
                edits.commits.add(touch.commit)
    return edits


def replaced_earlier(log: Log, version: Version, commit: int) -> Version | None:
    """The same content under any name of the file, if a commit or one of its ancestors replaced it."""
    for name in log.names_of(version.path):
        former = Version(name, version.blob)
        for touch in log.by_path.get(name, ()):
            if (
                former in touch.before
                and not touch.unchanged_from
                and log.graph.reaches(commit, touch.commit)
            ):
                return former
    return None


def is_conversion(touch: Touch, text_of: TextOf) -> bool:
    """Whether a file reads the same as before, as after `git add --renormalize`."""
    before = text_of(touch.before[0]) if touch.status == "M" else None
    return before is not None and before == text_of(touch.after)
