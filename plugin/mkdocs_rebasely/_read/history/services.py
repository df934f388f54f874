"""Asks git which components stood for a compose service that is gone."""

import posixpath
from collections.abc import Callable, Iterator
from contextlib import suppress

from ..._model.architecture import Architecture
from ..._model.code import CodeFacts
from ..._model.services import VanishedService, folded
from ..._repo.cache import BuildCache
from ..._repo.git import Git, GitError
from ..._repo.problems import Problems, UnreadableError
from ..._repo.text import decode
from ..._repo.tree import WorkTree
from ..code.deployment.compose.builds import image_name
from ..code.deployment.compose.definitions import Source
from ..code.deployment.compose.layout import home_of, is_compose_file
from ..code.deployment.compose.loader import definitions_in, includes_in, parse_compose, paths_in
from ..code.deployment.services import components_with_code
from ..code.files.paths import ancestors, folder_of, nested_bases
from .log import Log, cached_log

_Names = dict[str, str]
"""The service that each folded name of a component would stand for."""


def vanished_services(
    tree: WorkTree, architecture: Architecture, code: CodeFacts, cache: BuildCache
) -> tuple[VanishedService, ...]:
    """The services that components stood for, and that the compose files no longer have.

    Git is asked only if some component has no code, no binding and no service.
    """
    if code.compose_files is None or not tree.git:
        return ()
    explained = components_with_code(code.owners) | set(code.services.values())
    owning = {name for names in code.owners.values() for name in names}
    suspects = {
        folded(name): name
        for name, component in architecture.components.items()
        # A pattern that has lost its files is reported as such.
        if not (name in explained or component.binding or component.is_damaged)
        and (name in owning or not component.owns)
    }
    vanished = []
    with suppress(GitError):
        if suspects and (log := cached_log(tree, cache)) and _is_checked_out(tree, tree.git, log):
            with tree.git.reader() as read:
                for path, names, sha in _former_versions(tree, log, code.compose_files, read, cache):
                    for name in sorted(names.keys() & suspects.keys()):
                        if not _is_running(names[name], path, code):
                            vanished.append(VanishedService(suspects.pop(name), names[name], path, sha))
    return tuple(vanished)


def _is_checked_out(tree: WorkTree, git: Git, log: Log) -> bool:
    """Whether every compose file that is missing was deleted, and not left out by a sparse checkout."""
    missing = set(filter(is_compose_file, log.blobs.keys() - tree.files.repository_paths))
    return not missing or missing <= git.touched_since("HEAD")


def _is_running(name: str, path: str, code: CodeFacts) -> bool:
    """Whether the file still has the service, which another component stands for."""
    return any((service.name, service.path) == (name, path) for service in code.services)


def _former_versions(
    tree: WorkTree, log: Log, current: frozenset[str], read: Callable[[str], bytes], cache: BuildCache
) -> Iterator[tuple[str, _Names, str]]:
    """The names in each version of each compose file, the newest first, with the commit that replaced it."""
    former, bases = log.files.seen_from(tree.files.prefix), nested_bases(tree.files.paths)
    named = (path for path in former.paths if is_compose_file(path) and bases.isdisjoint(ancestors(path)))
    paths, versions = sorted({*named, *current}), []
    for path in paths:  # It grows by the files that former versions included.
        full = former.from_top(path)
        blobs = {log.blobs[full]: log.graph.head + 1} if full in log.blobs else {}
        for touch in sorted(log.by_path.get(full, ()), reverse=True):
            for before in touch.before:
                if before.path == full and before.blob.strip("0"):
                    blobs.setdefault(before.blob, touch.commit)
        for blob, commit in blobs.items():
            key = (_read_version, path, blob)
            names, included = cache.get(key, lambda: _read_version(path, read(blob)))  # noqa: B023 (called at once)
            paths += (other for other in included if other not in paths)
            versions.append((commit, path, names))
    for commit, path, names in sorted(versions, key=lambda version: (-version[0], len(version[1]))):
        yield path, names, log.graph.commits[commit].sha if commit <= log.graph.head else ""


def _read_version(path: str, content: bytes) -> tuple[_Names, list[str]]:
    """The names of a file's services, and the files that it includes."""
    try:
        document = parse_compose(decode(content), Problems(path, ""))
    except UnreadableError:
        return {}, []
    source, names = Source(path, folder_of(path), {}), _Names()
    projects = (
        source.text(document.values.get("name")),
        posixpath.basename(home_of(source.folder)),
        source.folder,
    )
    for name, definition in definitions_in(document, source).items():
        image = "" if ("build",) in definition.values else image_name(definition.text("image"))
        known_as = (image, definition.text("container_name"), *(project + name for project in projects), name)
        names |= {folded(text): name for text in known_as if text}
    return names, [path for entry in includes_in(document) for path in paths_in(entry.get("path"), source)]
