"""Paths within a repository, whose outermost folder is `.`."""

import posixpath
import re
from collections.abc import Collection, Iterable, Iterator

_BASE_FOLDER = re.compile(r"(.+)/\.(?:rebasely|duragit)/")


def join(folder: str, path: str) -> str:
    return posixpath.normpath(posixpath.join(folder, path.replace("\\", "/")))


def folder_of(path: str) -> str:
    return path.rpartition("/")[0] or "."


def ancestors(path: str) -> Iterator[str]:
    """The folders that hold a path, the nearest first."""
    while path != ".":
        path = folder_of(path)
        yield path


def nearest(paths: Iterable[str], to: str) -> str:
    """The first of the paths that share the most folders with another, or `""` if none is given."""
    return max(paths, key=lambda path: len(posixpath.commonpath([path, to])), default="")


def extension(path: str) -> str:
    _, dot, after = path.rpartition("/")[2].rpartition(".")
    return after.lower() if dot else ""


def in_folder(path: str, names: Collection[str], *, outside: Collection[str] = ()) -> bool:
    """Whether a file is below a folder with one of the names, with none of `outside` above that."""
    for folder in path.split("/")[:-1]:
        if folder in names or folder in outside:
            return folder in names
    return False


def is_installed(path: str) -> bool:
    """Whether a file is a dependency that the repository has committed or failed to ignore."""
    return "node_modules/" in path or "site-packages/" in path


def nested_bases(paths: Iterable[str]) -> set[str]:
    """The folders below the root that have a knowledge base of their own."""
    return {match[1] for path in paths if "/." in path and (match := _BASE_FOLDER.match(path))}
