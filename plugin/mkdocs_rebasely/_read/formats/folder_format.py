"""The record that describes a folder format. `formats.FORMATS` lists them."""

from collections.abc import Callable, Sequence
from pathlib import Path

from msgspec import Struct
from msgspec.structs import replace

from ..._model.base import Base
from ..._model.format import FormatRules
from ..._model.notes import Notebook
from ..._model.options import BaseOptions
from ..._repo.cache import BuildCache
from ..._repo.tree import Tree

Place = tuple[Path, str]
"""A base's root, and the folder of its notes within that."""


class BaseSource(Struct, frozen=True):
    """What a format reads a base from."""

    tree: Tree
    base: Base
    """It is still empty, and its files leave out the format's private folders."""
    options: BaseOptions
    folder: str
    """The folder that `find` gave, with symbolic links followed."""
    cache: BuildCache

    def with_notes(self, notebook: Notebook) -> Base:
        return replace(self.base, notebook=notebook)


class Format(Struct, frozen=True):
    """All that is particular to one way of keeping notes in a folder."""

    rules: FormatRules
    find: Callable[[Sequence[Path]], Place | None]
    """Looks for a base in the given folders, the nearest first. It may raise `UsageError`."""
    read: Callable[[BaseSource], Base]
    """Fills in the base. It raises `UnreadableError` if the notes as a whole can't be read."""
    sought: str
    """What `find` looks for. It completes "There is no ..."."""
    advice: str
    """What to do when `find` finds nothing."""
    is_default: bool = False
    """It is looked for when the user names no format."""
    suggest: Callable[[Sequence[Path]], str] = lambda _: ""
    """Describes what seems to be such a base, for a user who named no format and has none of the defaults."""
    find_unmarked: Callable[[Path, bool], Place | None] = lambda *_: None
    """A laxer `find`, for a user who named the format. It takes a folder, and whether `root` named that."""
    is_plain_folder: bool = False
    """Nothing marks the root of such a base, so any folder above its notes can serve."""
    folders: Callable[[BaseOptions], Sequence[str]] = lambda located: (located.folder,)
    """The folders that it reads, from the root."""
    private_folders: Callable[[BaseOptions], Sequence[str]] = lambda _: ()
    """The names of folders that are neither read nor linked to, at any depth."""
