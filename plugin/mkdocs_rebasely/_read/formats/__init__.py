"""Finds a base, and says which reader its format takes. Every reader yields the same model."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from ..._model.base import Base
from ..._model.options import BaseOptions, Options
from ..memo import Memo
from ..rebasely import read_rebasely
from ..tree import Tree
from .adr import read_adr
from .based import read_based
from .discovery import locate
from .mage import read_mage, without_mage_state
from .notes import read_notes

_NOTEBOOK_READERS = {"mage": read_mage, "adr": read_adr, "notes": read_notes, "based": read_based}


def locate_bases(options: Options) -> list[BaseOptions]:
    """Every base of the site, each with its root, folder and format settled. Raises `UsageError`."""
    return [locate(base, options.folder) for base in options.bases]


def reader_for(base: BaseOptions) -> Callable[[Tree, Base, Memo], Base]:
    """`base` is one that `locate_bases` gave."""
    return partial(_read, base)


def _read(located: BaseOptions, tree: Tree, base: Base, memo: Memo) -> Base:
    base = replace(base, files=without_mage_state(tree))
    if located.format not in _NOTEBOOK_READERS:
        return read_rebasely(tree, base, memo)
    located = replace(located, folder=tree.follow(located.folder) or ".")
    return replace(base, notebook=_NOTEBOOK_READERS[located.format](tree, base, located, memo))
