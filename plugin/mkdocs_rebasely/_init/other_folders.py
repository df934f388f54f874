"""Finds the decision records and vaults that a repository already keeps."""

import posixpath
from collections.abc import Iterator
from contextlib import suppress

from msgspec import Struct

from .._model.findings import UsageError
from .._model.options import BaseOptions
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


def other_folders(tree: WorkTree) -> Iterator[OtherFolder]:
    names = {"project", "records"}
    with suppress(UsageError):
        if (records := locate(BaseOptions(format="adr"), tree.root)).root == tree.root:
            yield OtherFolder("records", "adr", records.folder, "decision records")
    with suppress(UsageError):
        if locate(BaseOptions(format="based"), tree.root).root == tree.root:
            yield OtherFolder("wiki", "based", ".", "a wiki's pages")
    parts = (path.split("/") for path in tree.files.paths)
    vaults = {
        posixpath.join(".", *each[: each.index(name)])
        for each in parts
        for name in _VAULT_SETTINGS
        if name in each[:-1]
    }
    for path in sorted(map(posixpath.normpath, vaults)):
        names.add(name := free_name(names, "notes", "notes"))
        yield OtherFolder(name, "notes", path, "linked notes")
