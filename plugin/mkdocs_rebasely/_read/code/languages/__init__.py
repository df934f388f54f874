"""The table of languages, and what a file's name says about the code in it."""

import re
from collections.abc import Iterable

from ..files.paths import extension, is_installed
from .csharp import CSHARP
from .customs import is_customary_auxiliary, is_customary_test
from .go import GO
from .javascript import JAVASCRIPT
from .jvm import JAVA, KOTLIN
from .language import Language
from .python import PYTHON
from .rust import RUST

LANGUAGES = [JAVASCRIPT, PYTHON, GO, RUST, JAVA, KOTLIN, CSHARP]
_BY_SUFFIX = {suffix: language for language in LANGUAGES for suffix in language.names}

# Code that is reported as unscanned, unless a language above takes its suffix. Shell, SQL, styles and
# the like are left out: a few such files hide no connection.
OTHER_LANGUAGES = {
    **dict.fromkeys(("cc", "cpp", "cxx"), "C++"),
    **dict.fromkeys(("ex", "exs"), "Elixir"),
    **dict.fromkeys(("f90", "f95"), "Fortran"),
    **dict.fromkeys(("m", "mm"), "Objective-C or MATLAB"),
    "adb": "Ada",
    "c": "C",
    "clj": "Clojure",
    "cljs": "ClojureScript",
    "cob": "COBOL",
    "coffee": "CoffeeScript",
    "cr": "Crystal",
    "cu": "CUDA",
    "dart": "Dart",
    "elm": "Elm",
    "erl": "Erlang",
    "fs": "F#",
    "gd": "GDScript",
    "gleam": "Gleam",
    "groovy": "Groovy",
    "hs": "Haskell",
    "jl": "Julia",
    "lua": "Lua",
    "ml": "OCaml",
    "nim": "Nim",
    "pas": "Pascal",
    "php": "PHP",
    "pl": "Perl",
    "pm": "Perl",
    "pyx": "Cython",
    "r": "R",
    "rb": "Ruby",
    "res": "ReScript",
    "scala": "Scala",
    "sol": "Solidity",
    "swift": "Swift",
    "vb": "Visual Basic",
    "zig": "Zig",
}
_SHARED_SETTINGS = re.compile(r"(?:^|-)(?:eslint|prettier|typescript|tailwind|jest|vitest)-config|tsconfig")
# What a repository in any language keeps beside its product: folders at its top, and hidden files.
_BESIDE_PRODUCT = re.compile(
    r"^(?:docs?|site|bench(?:marks?)?|fuzz|patches|hack|script|(?:[^/]*[-_])?(?:scripts|tools|tests?)|e2e"
    r"|examples?|samples?|vendor|third[-_]party|build|dist|out|target|coverage)/|(?:^|/)\.(?!\./)"
)


def language_of(path: str) -> Language | None:
    return _BY_SUFFIX.get(extension(path))


def language_name(path: str) -> str:
    """What the language of a source file is called."""
    return (language.names if (language := language_of(path)) else OTHER_LANGUAGES)[extension(path)]


def is_declaration(path: str) -> bool:
    """Whether a file holds only types, as a `.d.ts` does."""
    return any(path.endswith(language.declaration_suffixes) for language in LANGUAGES)


def is_code(path: str) -> bool:
    """Whether a file is the repository's own source code, in a language that we read or not."""
    language = language_of(path)
    is_built = not language.is_never_built(path) if language else extension(path) in OTHER_LANGUAGES
    return is_built and not is_declaration(path) and not is_installed(path)


def is_test(path: str) -> bool:
    """Whether a file is a test, or belongs to one, by the convention of its own language."""
    return (language.is_test if (language := language_of(path)) else is_customary_test)(path)


def is_product_code(path: str) -> bool:
    """Whether a file is source code that belongs on a map: no test, example, script or tool's settings."""
    return is_code(path) and not is_test(path) and not is_auxiliary_code(path)


def is_auxiliary_code(path: str) -> bool:
    """Whether a file's place or name shows it to be an example, a script, a tool's settings or the like."""
    is_auxiliary = language.is_auxiliary if (language := language_of(path)) else is_customary_auxiliary
    return bool(_BESIDE_PRODUCT.search(path)) or is_auxiliary(path)


def is_shared_settings(package_name: str) -> bool:
    """Whether a package only holds the settings of a tool for the others."""
    return bool(_SHARED_SETTINGS.search(package_name.rpartition("/")[2]))


def package_folders(paths: Iterable[str]) -> set[str]:
    """The folders below the root that hold a manifest, such as package.json."""
    manifests = {name for language in LANGUAGES for name in language.manifests}
    return {
        folder
        for folder, _, name in (path.rpartition("/") for path in paths)
        if folder and (name in manifests or f"*.{name.rpartition('.')[2]}" in manifests)
    }
