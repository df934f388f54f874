"""Finds a base, and says which reader its format takes. Every reader yields the same model."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from ..._model.base import Base
from ..._model.files import FileSet
from ..._model.options import BaseOptions, Options
from ..cache import BuildCache
from ..rebasely import read_rebasely
from ..tree import Tree
from .adr import read_adr
from .based import read_based
from .discovery import locate
from .mage import read_mage
from .notes import read_notes

_NOTEBOOK_READERS = {"mage": read_mage, "adr": read_adr, "notes": read_notes, "based": read_based}


def locate_bases(options: Options) -> list[BaseOptions]:
    """Every base of the site, each with its root, folder and format settled. Raises `UsageError`."""
    return [locate(base, options.folder) for base in options.bases]


def reader_for(base: BaseOptions) -> Callable[[Tree, Base, BuildCache], Base]:
    """`base` is one that `locate_bases` gave."""
    return partial(_read, base)


def _read(located: BaseOptions, tree: Tree, base: Base, cache: BuildCache) -> Base:
    base = replace(base, files=_without_private(tree, located))
    if located.format not in _NOTEBOOK_READERS:
        return read_rebasely(tree, base, cache)
    located = replace(located, folder=tree.follow(located.folder) or ".")
    return replace(base, notebook=_NOTEBOOK_READERS[located.format](tree, base, located, cache))


def _without_private(tree: Tree, located: BaseOptions) -> FileSet:
    """Less .mage/, which holds raw captures, and a memory that was not asked for. No link reaches them."""
    folders = ["/.mage/", *["/.memory/"] * (located.format == "based" and not located.memory)]

    def is_private(path: str) -> bool:
        return any(folder in f"/{path.lower()}" for folder in folders)

    files = tree.files
    if not any(map(is_private, files.repository_paths)):
        return files
    real = {path: files.from_top(tree.follow(files.from_root(path))) for path in files.repository_paths}
    return FileSet((path for path in real if not (is_private(path) or is_private(real[path]))), files.prefix)
