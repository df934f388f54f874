"""Says which files and folders of the past a reference may have meant, if it finds none today."""

import posixpath
from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator
from functools import cached_property
from typing import NamedTuple

from ..._model.files import FileSet
from ..._model.nodes import IMAGE_SUFFIXES
from .written import Reference

# Site generators let a link leave these out.
_PAGE_ENDINGS = (".md", ".mdx", ".markdown", ".rst", ".html", ".ipynb")
_MAX_NAMESAKES = 20


class Place(NamedTuple):
    """One reading of a reference. Paths start at the top of the repository."""

    path: str
    start: str
    """The folder from which the reference leads there."""
    ending: str = ""
    """What a link leaves out."""
    is_partial: bool = False
    """Whether the reference matches only the end of the path, which is weak evidence."""


class Places:
    """The files that a repository has, and those that it has lost."""

    def __init__(self, present: Collection[str], gone: Collection[str]) -> None:
        self._present = FileSet(present)
        self.gone = FileSet(gone)
        self._gone_by_name = _by_name(path for path in _with_folders(gone) if not self.exists(path))

    @cached_property
    def _present_by_name(self) -> dict[str, list[str]]:
        return _by_name(_with_folders(self._present.repository_paths))

    def exists(self, path: str) -> bool:
        """Whether a file or folder exists. Anything behind a symbolic link or in a submodule is taken to."""
        files = self._present.repository_paths
        return path in files or self._present.is_folder(path) or not files.isdisjoint(_folders_above(path))

    def may_be_dead(self, reference: Reference, page: str) -> bool:
        """Whether it is worth asking git. This runs for every reference, so the name is looked at first."""
        name = reference.name
        is_lost = any(name + ending in self._gone_by_name for ending in _endings(reference))
        if reference.kind != "link":
            return is_lost and not self.is_alive(reference, page) and bool(self.former(reference, page))
        if self.is_alive(reference, page):
            return False
        # The page may have moved away from the file. A link with no suffix may be the address of a page.
        is_to_file = reference.has_suffix or posixpath.basename(page).lower().startswith("readme")
        if is_to_file and not reference.path.startswith("/"):
            return is_lost or name in self._present_by_name
        return is_lost and bool(self.former(reference, page))

    def is_alive(self, reference: Reference, page: str) -> bool:
        """Whether any plausible reading of a reference leads to a file or folder."""
        places = list(exact_places(reference, page))
        if reference.kind == "link" and not reference.path.lower().endswith((".md", ".mdx")):
            # On a site, a page's address is a folder.
            places += exact_places(reference, f"{posixpath.splitext(page)[0]}/index.html")
        if any(self.exists(place.path) for place in places):
            return True
        if reference.kind == "link":
            # A site's root may be any folder.
            is_served = not reference.has_suffix or reference.path.lower().endswith(IMAGE_SUFFIXES)
            return reference.path.startswith("/") and is_served and self.has_namesake(reference)
        return is_bare(reference) and self.has_namesake(reference)

    def has_namesake(self, reference: Reference) -> bool:
        """Whether a path of today ends with it."""
        tail = posixpath.normpath(f"/{reference.path.lstrip('/')}")
        return any(
            f"/{path}".endswith(tail + ending)
            for ending in _endings(reference)
            for path in self._present_by_name.get(reference.name + ending, ())
        )

    def former(self, reference: Reference, page: str) -> list[Place]:
        """The lost paths that it may have meant, the likeliest first."""
        exact = [place for place in exact_places(reference, page) if self._is_gone(place.path)]
        is_folder = reference.path.endswith("/")
        if is_bare(reference) and not is_folder:
            exact = [place for place in exact if place.path in self.gone]
        if (
            reference.kind != "code"
            or not (reference.has_suffix or is_folder)
            or self.has_namesake(reference)
        ):
            return exact
        tail, known = f"/{reference.path.rstrip('/')}", {place.path for place in exact}
        namesakes = self._gone_by_name.get(reference.name, ())
        partial = [
            Place(path, path.removesuffix(tail), is_partial=True)
            for path in namesakes
            if path.endswith(tail) and path not in known and (path in self.gone) != is_folder
        ]
        if len(partial) > _MAX_NAMESAKES:
            return [] if is_bare(reference) else exact
        return exact + partial

    def _is_gone(self, path: str) -> bool:
        return (path in self.gone or self.gone.is_folder(path)) and not self.exists(path)


def exact_places(reference: Reference, page: str) -> Iterator[Place]:
    """Where it leads from each folder at which it may start."""
    typed = reference.path
    is_route = typed.startswith("/") and not reference.has_suffix
    if is_route and (reference.kind != "link" or "/" not in typed.strip("/")):
        return
    if typed.startswith("/") or reference.kind == "web link":
        starts = [""]
    elif reference.kind == "link":
        starts = [posixpath.dirname(page)]
    else:
        starts = [*_folders_above(page), ""]
    for start in starts:
        path = posixpath.normpath(posixpath.join(start, typed.lstrip("/")))
        if path.partition("/")[0] != "..":
            yield from (Place(path + ending, start, ending) for ending in _endings(reference))


def is_bare(reference: Reference) -> bool:
    """Whether it is a name with no folder before it."""
    return not reference.is_link and "/" not in reference.path.strip("/")


def respelled(reference: Reference, place: Place, page: str, new_path: str) -> str:
    """What a reference should say to lead to a new path, in the manner in which it is written."""
    typed = reference.path
    start = posixpath.dirname(page) if reference.kind == "link" else place.start
    if typed.startswith("/"):
        text = f"/{new_path}"
    elif reference.kind == "link" or typed.startswith("../"):
        text = posixpath.relpath(f"/{new_path}", f"/{start}")
    else:
        text = new_path.removeprefix(f"{start}/")
    if typed.startswith("./") and not text.startswith(("./", "../")):
        text = f"./{text}"
    if place.ending and text.endswith(_PAGE_ENDINGS):
        text = posixpath.splitext(text)[0]
    return f"{text}/" if typed.endswith("/") else text


def _endings(reference: Reference) -> tuple[str, ...]:
    return ("", *_PAGE_ENDINGS) if reference.kind == "link" and not reference.has_suffix else ("",)


def _folders_above(path: str) -> Iterator[str]:
    while path := path.rpartition("/")[0]:
        yield path


def _with_folders(paths: Collection[str]) -> set[str]:
    parents = {path.rpartition("/")[0] for path in paths}
    return {*paths, *(folder for parent in parents for folder in _folders_above(f"{parent}/"))}


def _by_name(paths: Iterable[str]) -> dict[str, list[str]]:
    found = defaultdict(list)
    for path in sorted(paths):
        found[path.rpartition("/")[2]].append(path)
    return dict(found)
