"""What one source file imports, exports and reads, whatever its language."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import Enum, auto
from typing import NamedTuple


class Use(Enum):
    VALUE = auto()
    TYPE = auto()
    """Also an import that nothing uses."""
    EXPORT = auto()
    """Passed on, so that only the module it comes from knows whether it is a value."""


class Import(NamedTuple):
    specifier: str
    line: int
    use: Use
    name: str = ""
    """What a re-export or Python's `from` takes from the module; `*` for everything."""
    exported_as: str = ""


class Read(NamedTuple):
    """Of a property of a Worker's environment."""

    name: str
    """Empty where it is computed, as in `env[name]`."""
    line: int


@dataclass(frozen=True, slots=True)
class Scan:
    imports: tuple[Import, ...] = ()
    reads: tuple[Read, ...] = ()
    exports: Mapping[str, int] = field(default_factory=dict)
    """The values that the file itself defines and exports, each with its line."""
    exported_types: frozenset[str] = frozenset()


class Resolved(NamedTuple):
    """Where an import leads."""

    path: str
    """A file; or the folder of a package whose entry is not in the repository."""
    is_certain: bool = True


class UnscannableError(Exception):
    """The text completes "it ...", as in "is not text"."""
