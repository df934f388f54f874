"""Reads the changes that are not committed yet, as the commit that they would make."""

import hashlib
import os
from collections.abc import Iterator, Mapping
from contextlib import suppress
from pathlib import Path

from ..._repo.cache import BuildCache
from ..._repo.git import Git, GitError, is_repository
from ..._repo.repository import Repository
from ..._repo.tree import WorkTree
from .log import Log, Touch, Version


def cached_with_uncommitted(log: Log, tree: WorkTree, cache: BuildCache) -> Log:
    """The log, and one more commit if there are staged, unstaged or new files. Raises `GitError`."""
    key = _with_uncommitted, log, tree.repository
    return cache.get(key, lambda: _with_uncommitted(log, tree.repository))


def _with_uncommitted(log: Log, repository: Repository) -> Log:
    git, head = Git(repository.top), repository.head[0]
    listed = (path for path in repository.files.paths if not path.startswith(repository.nested))
    paths = {*git.touched_since(head, "--ignore-submodules"), *(set(listed) - log.blobs.keys())}
    on_disk = _disk_blobs(git, log, sorted(paths))
    # A staged change is committed even if the file on disk has been put back since.
    blobs = git.staged_since(head) | on_disk | dict(_moved_submodules(log, repository.top))
    touches = list(_touches(log, blobs))
    return log.extended(touches, {blob: path for path, blob in on_disk.items()}) if touches else log


def _disk_blobs(git: Git, log: Log, paths: list[str]) -> dict[str, str]:
    """The id of each file that differs from the head. That of a deleted file is all zeros."""
    missing = "0" * len(log.graph.commits[-1].sha)
    links = {path for path in paths if (git.top / path).is_symlink()}
    files = [path for path in paths if path not in links and (git.top / path).is_file()]
    blobs = {path: missing for path in paths if path in log.blobs and path not in log.submodules}
    blobs |= {path: _link_blob(git.top / path, len(missing)) for path in links}
    blobs |= dict(zip(files, git.hash_files(files), strict=True))
    changed = {path: blob for path, blob in blobs.items() if blob != log.blobs.get(path)}
    edited = {path: Version(path, log.blobs[path]) for path in files if path in changed and path in log.blobs}
    for path, _ in same_but_for_line_ends(git, edited):
        del changed[path]
    return changed


def _link_blob(link: Path, length: int) -> str:
    """Git stores a symbolic link as its target's name, but `hash-object` would follow it."""
    target = os.fsencode(link.readlink())
    algorithm = "sha1" if length == 40 else "sha256"
    return hashlib.new(algorithm, b"blob %d\0%b" % (len(target), target)).hexdigest()


def _moved_submodules(log: Log, top: Path) -> Iterator[tuple[str, str]]:
    for path in log.submodules:
        commit = is_repository(top / path) and Git(top / path).answer("rev-parse", "HEAD")
        if commit and commit != log.blobs[path]:
            yield path, commit


def _touches(log: Log, blobs: Mapping[str, str]) -> Iterator[Touch]:
    """What a commit of these files would do. As in the log, only an unchanged file can have moved."""
    number = log.graph.head + 1
    changed = [Version(path, blob) for path, blob in sorted(blobs.items()) if blob != log.blobs.get(path)]
    deleted: dict[str, list[Version]] = {}
    for version in changed:
        if not version.exists and version.path in log.blobs:
            deleted.setdefault(log.blobs[version.path], []).append(version)
    for after in changed:
        if not after.exists:
            continue
        if after.path in log.blobs:
            yield Touch(number, "M", (Version(after.path, log.blobs[after.path]),), after)
        elif sources := deleted.get(after.blob):
            yield Touch(number, "R", (Version(sources.pop(0).path, after.blob),), after)
        else:
            yield Touch(number, "A", (Version(after.path, "0" * len(after.blob)),), after)
    for blob, versions in deleted.items():
        for after in versions:
            yield Touch(number, "D", (Version(after.path, blob),), after)


def same_but_for_line_ends(git: Git, versions: Mapping[str, Version]) -> Iterator[tuple[str, Version]]:
    """The files that differ from their committed versions only in their line ends.

    Git's hashes can't tell, since it never turns a file's LF into the CRLF that was committed.
    """
    with git.reader() as read_object:
        for path, version in versions.items():
            with suppress(GitError, OSError):
                old, new = read_object(version.blob), (git.top / version.path).read_bytes()
                if old.replace(b"\r\n", b"\n") == new.replace(b"\r\n", b"\n"):
                    yield path, version
