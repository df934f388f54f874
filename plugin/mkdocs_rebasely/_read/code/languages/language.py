"""What a language must provide for its code to be read, and what it finds in a file."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Collection, Iterable, Mapping
from enum import Enum, auto
from pkgutil import resolve_name
from typing import TYPE_CHECKING, Any, NamedTuple

from msgspec import Struct
from tree_sitter import Node

from ..files.manifests import Manifests
from .customs import is_customary_auxiliary

if TYPE_CHECKING:
    from .names.records import Names


class Use(Enum):
    """What a file needs an import for."""

    RUNTIME = auto()
    NAMED = auto()
    """The code has its name, in a language where that takes no import of it."""
    TYPES = auto()
    """For types only, or for nothing."""
    TESTS = auto()
    """Only for tests, in a language that keeps them in the same file as the code."""
    RE_EXPORT = auto()
    """To pass it on. Only the imported module can tell whether it is a value or a type."""
    POSSIBLE = auto()
    """It names the code without importing it, as a worker's URL or Django's `include("a.urls")` does."""
    SUBMODULE = auto()
    """It declares the module as part of its own, as Rust's `mod a;` does."""
    TEST_SUBMODULE = auto()


class Import(NamedTuple):
    """One import in a source file."""

    module: str
    """As it is written. Only the language's resolver interprets it."""
    line: int
    use: Use
    name: str = ""
    """What is taken from the module, where resolving or re-exporting needs it; `*` for everything."""
    exported_as: str = ""
    scope: tuple[str, ...] = ()
    """The modules that it stands within, where one file can hold several."""


class Read(NamedTuple):
    """A read of a property of a Worker's environment, such as `env.DB`."""

    name: str
    """Empty where it is computed, as in `env[name]`."""
    line: int


class Scan(Struct, frozen=True):
    """All that parsing one file finds. It depends on nothing but the file's text and suffix."""

    imports: tuple[Import, ...] = ()
    reads: tuple[Read, ...] = ()
    exports: Mapping[str, int] = {}
    """The values that the file itself defines and exports, each with its line."""
    exported_types: frozenset[str] = frozenset()
    loopbacks: tuple[Read, ...] = ()
    """Where it takes an export of its own Worker, as in `ctx.exports.Room`."""
    names: "Names | None" = None
    """What it declares and mentions, in a language whose names are looked up."""
    error_line: int = 0
    """The line of its first syntax error, which may hide some of all this."""


class UnscannableError(Exception):
    """A file can't be parsed. The message completes "it ...", as in "is not text"."""


class Resolved(NamedTuple):
    """Where an import leads."""

    path: str
    """A file, or a folder that stands for all the code below it."""
    is_certain: bool = True
    files: tuple[str, ...] = ()
    """The files that the folder stands for, if that is not all of them, as with a package of Go."""


class ImplicitUse(NamedTuple):
    """Code that a file may use without importing it."""

    target: Resolved
    line: int
    reason: str
    """Why it needs no import, as in "in the same package"."""


Scanner = Callable[[str], Scan]
"""Gives the scan of a file, by its path from the top of the repository."""


class ImportResolver(ABC):
    """Finds what the imports of one language lead to. Paths are relative to the top of the repository."""

    @abstractmethod
    def resolve(self, importer: str, imported: Import) -> Resolved | None:
        """The imported code, or None if it is not in the repository."""

    def named_uses(self, importer: str) -> Iterable[tuple[Import, Resolved]]:
        """The code that a file uses by its name alone."""
        return ()

    def manifests_of(self, importer: str) -> Iterable[str]:
        """Reads the settings files that decide how a file's imports resolve, and returns their paths."""
        return ()

    def implicit_uses(self, importer: str, text: str) -> Iterable[ImplicitUse]:
        """The code that a file may use with no import."""
        return ()


def on_demand(name: str) -> Callable[..., Any]:
    """A function or class, such as `a.b:scan`, that is imported at its first call, to keep start-up short."""
    return lambda *arguments: resolve_name(name)(*arguments)


class Grammar(Struct, frozen=True):
    """A language's tree-sitter grammar, and the types of node that symbols and comparing code go by."""

    parse: Callable[[str, str], Node | None]
    """Given a file's text and suffix, the root of its tree. None, or `UnscannableError`, if it has none."""
    names_of: Callable[[Node], Iterable[str]]
    """The names that a definition gives: two for Go's `var a, b`. A name may hold dots."""
    definitions: Collection[str]
    """What defines a symbol. Definitions of one name, such as overloads, are the ranges of one symbol."""
    wrappers: Collection[str]
    """What may stand around a definition and belongs to it, such as `export` or a decorator."""
    bodies_of: Callable[[Node], Iterable[Node]]
    """The nodes whose children are a definition's members, such as the body of a class."""
    imports: Collection[str]
    annotations: Collection[str]
    extensions: Collection[str] = ()
    """The definitions that only add members to another, as Rust's `impl` does."""
    blocks: Collection[str] = ()
    """What may hold definitions without adding to their names or lines, such as `if` and its body."""
    aliases: Callable[[str], Iterable[str]] = lambda _name: ()
    """Other names for a symbol, given its full one. They yield to a definition of the same name."""


class Layout(Struct, frozen=True):
    """What a formatter may change in a language, besides spaces and comments. Whatever is left out counts."""

    lists: Collection[str] = ()
    """The types of node in which a comma after the last item means nothing."""
    members: Collection[str] = ()
    """Those in which any comma or semicolon only parts the members."""
    groups: Collection[str] = ()
    """Those whose parentheses say nothing that the tree doesn't."""
    ignored: Collection[str] = ()
    """The leaves that mean nothing, such as the quotes of a string."""
    string_starts: Collection[str] = ()
    """The leaves that hold a string's prefix with its quote."""
    has_optional_semicolons: bool = False
    statement_starts: Collection[str] = ()
    """The signs that start a new statement after a line break, where the grammar reads on regardless."""
    directive: str = ""
    """A regular expression that finds the comments which a compiler or the system obeys."""


class Language(Struct, frozen=True, eq=False):
    """All that the analysis needs to know about one language."""

    names: Mapping[str, str]
    """The name of the language or dialect for each suffix, which is in lower case and has no dot."""
    scan: Callable[[str, str], Scan]
    """Parses a file, given its text and suffix. Raises `UnscannableError`."""
    resolver: Callable[[Manifests, Scanner], ImportResolver]
    is_test: Callable[[str], bool]
    """Whether a file of this language is a test, by its name or its folder."""
    manifests: tuple[str, ...]
    """The names of the files that make a folder a package. One may be like `*.csproj`."""
    grammar: Grammar
    layout: Layout = Layout()
    wiring: str = ""
    """A regular expression for what a statement gains by being moved to another file, such as `export`."""
    is_auxiliary: Callable[[str], bool] = is_customary_auxiliary
    """Whether a file of this language is an example, a script, vendored code or a tool's settings."""
    is_never_built: Callable[[str], bool] = lambda _path: False
    """Whether the language's own tools pass over a file, so that it is no code of the repository."""
    has_lookup: bool = False
    """Whether a use is found only if the file that declares the name is read too."""
    declaration_suffixes: tuple[str, ...] = ()
    """The suffixes of files that hold only types."""
    possible_modules: Callable[[str, str], Collection[str] | None] = lambda _text, _suffix: None
    """Given a file's text and suffix, all the modules that it could need, if that takes no parsing."""
    possible_reads: Callable[[str, str, Collection[str]], tuple[Read, ...]] | None = None
    """Given a file's text and suffix, where it may read these bindings in a way that `scan` can't tell."""


def without_outer_type(name: str) -> list[str]:
    """`put` for `Box.put`, in a language where the file's name already says which type is meant."""
    return name.split(".", 1)[1:]
