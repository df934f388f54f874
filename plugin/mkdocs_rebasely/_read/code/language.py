"""What a language must provide for its code to be read."""

from collections.abc import Callable, Collection, Iterable
from dataclasses import dataclass
from typing import NamedTuple, Protocol

from .manifests import Manifests
from .scan import Import, Read, Scan


class Resolved(NamedTuple):
    """Where an import leads."""

    path: str
    """A file, or a folder that stands for all the code below it."""
    is_certain: bool = True


class Resolver(Protocol):
    """Finds what the imports of one language lead to. Paths are relative to the top of the repository."""

    def resolve(self, importer: str, imported: Import) -> Resolved | None:
        """The imported code, or None if it is not in the repository."""

    def manifests_of(self, importer: str) -> Iterable[str]:
        """Reads the settings files that decide how a file's imports resolve, and returns their paths."""


@dataclass(frozen=True, eq=False)
class Language:
    names: tuple[str, ...]
    """What messages call it and its dialects."""
    suffixes: tuple[str, ...]
    """In lower case, without the dot."""
    scan: Callable[[str, str], Scan]
    """Parses a file, given its text and suffix. Raises `UnscannableError`."""
    resolver: Callable[[Manifests], Resolver]
    is_test: Callable[[str], bool]
    """Knows the language's own names for tests. Those that all languages share need no mention."""
    manifest: str
    """The name of the file that makes a folder a package."""
    max_mib: int = 6
    declaration_suffixes: tuple[str, ...] = ()
    """Of files that hold only types, and so are not scanned."""
    possible_reads: Callable[[str, str, Collection[str]], tuple[Read, ...]] | None = None
    """Given a file's text and suffix, where it may read these bindings in a way that `scan` can't tell."""
