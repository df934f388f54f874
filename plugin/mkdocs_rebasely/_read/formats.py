"""Finds a base, and says which reader its format takes."""

from collections.abc import Callable
from dataclasses import replace
from pathlib import Path

from .._model.base import Base
from .._model.findings import UsageError
from .._model.options import BaseOptions, Options
from .memo import Memo
from .rebasely import FOLDER_NAMES, read_rebasely
from .tree import Tree, folders_upwards


def locate_bases(options: Options) -> list[BaseOptions]:
    """Every base of the site, each with its root and format settled. Raises `UsageError`."""
    return [_locate(base, options.folder) for base in options.bases]


def reader_for(base: BaseOptions) -> Callable[[Tree, Base, Memo], Base]:
    return read_rebasely


def _locate(base: BaseOptions, start: Path) -> BaseOptions:
    for folder in [base.root] if base.root else folders_upwards(start):
        if any((folder / name).is_dir() for name in FOLDER_NAMES):
            return replace(base, root=folder, format="rebasely")
    where = base.root or f"{start} or above it within the repository"
    raise UsageError(
        f"There is no .rebasely (or .duragit) folder in {where}. "
        "Run `mkdocs-rebasely init` to start one, or set `root` to the folder that holds it."
    )
