"""Finds the decision records and vaults that a repository already keeps."""

import os
from collections.abc import Iterator
from contextlib import suppress
from pathlib import PurePosixPath

from msgspec import Struct

from .._model.findings import UsageError
from .._model.options import BaseOptions
from .._read.code.files.paths import ancestors
from .._read.formats import locate
from .._read.formats.adr_discovery import find_adr, package_folders
from .._read.formats.adr_search import record_folders
from .._read.formats.mage_discovery import find_mage
from .._repo.tree import WorkTree
from .draft import free_name

_VAULT_SETTINGS = (".obsidian", ".foam")


class OtherFolder(Struct, frozen=True):
    name: str
    """For its entry in `bases`."""
    format: str
    path: str
    """From the root."""
    content: str
    """What it holds, in words."""

    def overlaps(self, folder: str) -> bool:
        """Whether it holds the folder or lies in it."""
        paths = PurePosixPath(self.path), PurePosixPath(folder)
        return paths[0].is_relative_to(paths[1]) or paths[1].is_relative_to(paths[0])


def other_folders(tree: WorkTree) -> Iterator[OtherFolder]:
    vaults = list(_vaults(tree))
    yield from _records(tree, vaults)
    with suppress(UsageError):
        if locate(BaseOptions(format="based"), tree.root).root == tree.root:
            yield OtherFolder("wiki", "based", ".", "a wiki's pages")
    yield from vaults


def _records(tree: WorkTree, vaults: list[OtherFolder]) -> Iterator[OtherFolder]:
    """Those in the usual place, then any others that no base would read already."""
    usual = [place[1]] if (place := find_adr([tree.root])) else []
    # A vault or mage decides which of its notes are private, so a second base must not publish them.
    taken = [*usual, *package_folders(tree.root).values(), *(vault.path for vault in vaults)]
    with suppress(UsageError):
        taken += [place[1]] if (place := find_mage([tree.root])) else []
    found = (OtherFolder("", "adr", folder, "") for folder in record_folders(tree))
    further = [other.path for other in found if not any(map(other.overlaps, taken))]
    names: set[str] = set()
    for folder in (*usual, *further):
        names.add(name := free_name(names, "records", "records", f"records-{folder.partition('/')[0]}"))
        yield OtherFolder(name, "adr", folder, "decision records")


def _vaults(tree: WorkTree) -> Iterator[OtherFolder]:
    names: set[str] = set()
    notes = (path for path in tree.files.paths if path.lower().endswith(".md"))
    for folder in sorted({".", *(folder or "." for note in notes for folder in ancestors(note))}):
        # Git often ignores the settings, so they are looked for on the disk.
        if any(os.path.isdir(tree.root / folder / settings) for settings in _VAULT_SETTINGS):
            names.add(name := free_name(names, "notes", "notes"))
            yield OtherFolder(name, "notes", folder, "linked notes")
