"""The names that one file declares and mentions."""

from enum import Enum, auto
from typing import NamedTuple

from msgspec import Struct


class Kind(Enum):
    """How other code reaches a declaration."""

    TYPE = auto()
    STATIC = auto()
    """A function or value that needs no instance: a static member, or one at the top of a Kotlin file."""
    MEMBER = auto()
    EXTENSION = auto()


class Declaration(NamedTuple):
    holder: str
    """The full name of its package, namespace or type."""
    name: str
    """That of a generic type of C# ends in its number of parameters, as in ``List`1``."""
    kind: Kind
    is_function: bool = False
    is_internal: bool = False
    """Whether only its own project can use it."""
    signature: str = ""
    """Its text up to its body."""
    is_package_private: bool = False


class Role(Enum):
    """What a name can mean where it stands."""

    TYPE = auto()
    ATTRIBUTE = auto()
    """A type of C# whose name may lack its `Attribute`."""
    VALUE = auto()
    """The start of an expression: a value, a function, or a type before one of its members."""
    PROPERTY = auto()
    """It follows a dot."""
    METHOD = auto()
    """It follows a dot, and is called."""
    REMARK = auto()
    """A name that nothing runs, such as a link in a comment."""


class Mention(NamedTuple):
    """A name in the code, with all that follows it after dots."""

    parts: tuple[str, ...]
    role: Role
    namespace: str
    """The package or namespace that it stands in."""
    within: str = ""
    """The full name of the innermost type around it that other files can see."""


class Directive(NamedTuple):
    """An import that lets a file use short names: a wildcard import, or a `using` of C#."""

    target: str
    line: int
    namespace: str = ""
    """The namespace that it stands in."""
    alias: str = ""
    is_global: bool = False


class Names(Struct):
    namespace: str = ""
    """The file's package, or its last namespace."""
    declarations: list[Declaration] = []
    mentions: dict[Mention, int] = {}
    """Each with its first line. Those that the file's own declarations or imports explain are left out."""
    directives: list[Directive] = []
    supertypes: dict[str, list[Mention]] = {}
    """What each type extends or implements, by the type's full name."""
    may_inherit: bool = False
    """Whether a type in it may have members that the file does not show."""


def qualified(holder: str, name: str) -> str:
    return f"{holder}.{name}" if holder else name
