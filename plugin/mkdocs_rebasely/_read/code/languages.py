"""The table of languages, and what a file's name says about the code in it."""

from .javascript import JAVASCRIPT
from .language import Language
from .paths import extension, has_test_name, is_installed
from .python import PYTHON

LANGUAGES = [JAVASCRIPT, PYTHON]

# Code that is reported as unscanned, unless a language above takes its suffix. Shell, SQL, styles and
# the like are left out: a few such files hide no connection.
OTHER_LANGUAGES = {
    **dict.fromkeys(("cc", "cpp", "cxx"), "C++"),
    **dict.fromkeys(("ex", "exs"), "Elixir"),
    "c": "C",
    "clj": "Clojure",
    "coffee": "CoffeeScript",
    "cs": "C#",
    "dart": "Dart",
    "elm": "Elm",
    "erl": "Erlang",
    "fs": "F#",
    "gleam": "Gleam",
    "go": "Go",
    "groovy": "Groovy",
    "hs": "Haskell",
    "java": "Java",
    "jl": "Julia",
    "kt": "Kotlin",
    "lua": "Lua",
    "ml": "OCaml",
    "nim": "Nim",
    "php": "PHP",
    "pl": "Perl",
    "rb": "Ruby",
    "res": "ReScript",
    "rs": "Rust",
    "scala": "Scala",
    "swift": "Swift",
    "zig": "Zig",
}


def language_of(path: str) -> Language | None:
    suffix = extension(path)
    return next((each for each in LANGUAGES if suffix in each.suffixes), None)


def is_declaration(path: str) -> bool:
    """Whether a file holds only types, as a `.d.ts` does."""
    return any(path.endswith(each.declaration_suffixes) for each in LANGUAGES)


def is_code(path: str) -> bool:
    """Whether a file is the repository's own source code, in a language that we read or not."""
    is_known = language_of(path) or extension(path) in OTHER_LANGUAGES
    return bool(is_known) and not is_declaration(path) and not is_installed(path)


def is_test(path: str) -> bool:
    return has_test_name(path) or any(each.is_test(path) for each in LANGUAGES)
