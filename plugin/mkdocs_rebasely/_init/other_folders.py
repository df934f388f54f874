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
    names = {"project", "records"}
    with suppress(UsageError):
        if (records := locate(BaseOptions(format="adr"), tree.root)).root == tree.root:
            yield OtherFolder("records", "adr", records.folder, "decision records")
    with suppress(UsageError):
        if locate(BaseOptions(format="based"), tree.root).root == tree.root:
            yield OtherFolder("wiki", "based", ".", "a wiki's pages")
    notes = (path for path in tree.files.paths if path.lower().endswith(".md"))
    for folder in sorted({".", *(folder or "." for note in notes for folder in ancestors(note))}):
        # Git often ignores the settings, so they are looked for on the disk.
        if any(os.path.isdir(tree.root / folder / settings) for settings in _VAULT_SETTINGS):
            names.add(name := free_name(names, "notes", "notes"))
            yield OtherFolder(name, "notes", folder, "linked notes")
