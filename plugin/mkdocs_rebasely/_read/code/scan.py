"""What one source file imports, exports and reads, whatever its language."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import Enum, auto
from typing import NamedTuple


class Use(Enum):
    """What a file needs an import for."""

    RUNTIME = auto()
    TYPES = auto()
    """For types only, or for nothing."""
    TESTS = auto()
    """Only for tests, in a language that keeps them in the same file as the code."""
    RE_EXPORT = auto()
    """To pass it on. Only the imported module can tell whether it is a value or a type."""


class Import(NamedTuple):
    module: str
    """As it is written. Only the language's resolver interprets it."""
    line: int
    use: Use
    name: str = ""
    """What is taken from the module, where resolving or re-exporting needs it; `*` for everything."""
    exported_as: str = ""


class Read(NamedTuple):
    """A read of a property of a Worker's environment, such as `env.DB`."""

    name: str
    """Empty where it is computed, as in `env[name]`."""
    line: int


@dataclass(frozen=True, slots=True)
class Scan:
    """All that parsing one file finds. It depends on nothing but the file's text and suffix."""

    imports: tuple[Import, ...] = ()
    reads: tuple[Read, ...] = ()
    exports: Mapping[str, int] = field(default_factory=dict)
    """The values that the file itself defines and exports, each with its line."""
    exported_types: frozenset[str] = frozenset()


class UnscannableError(Exception):
    """A file can't be parsed. The message completes "it ...", as in "is not text"."""
