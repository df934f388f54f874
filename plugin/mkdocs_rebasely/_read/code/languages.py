"""What a file's name says about the code in it."""

import re

GRAMMARS = {
    **dict.fromkeys(("ts", "mts", "cts"), "typescript"),
    **dict.fromkeys(("js", "jsx", "mjs", "cjs"), "javascript"),
    "tsx": "tsx",
}
WITH_MARKUP = ("vue", "svelte", "astro")

# Shell, SQL, styles and the like are left out: a few such files hide no connection.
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

_DECLARATIONS = (".d.ts", ".d.mts", ".d.cts", ".pyi")
_TEST = re.compile(
    r"(?:^|/)(?:tests?|e2e|e2e-tests|cypress|fixtures|testdata|__(?:tests?|mocks|fixtures)__)/"
    r"|(?:[._-](?:test|spec)|\.(?:test-d|stories|bench|cy|e2e))\.\w+$"
    r"|(?:^|/)(?:test_[^/]*\.py|conftest\.py|tests?\.\w+|(?:vitest|jest)\.setup\.\w+|setupTests\.\w+)$"
)


def extension(path: str) -> str:
    _, dot, after = path.rpartition("/")[2].rpartition(".")
    return after.lower() if dot else ""


def is_declaration(path: str) -> bool:
    return path.endswith(_DECLARATIONS)


def is_installed(path: str) -> bool:
    """Others' code, where a repository has committed it or failed to ignore it."""
    return "node_modules/" in path or "site-packages/" in path


def is_readable_code(path: str) -> bool:
    is_known = (suffix := extension(path)) in GRAMMARS or suffix in WITH_MARKUP or suffix == "py"
    return is_known and not is_declaration(path) and not is_installed(path)


def is_test(path: str) -> bool:
    return bool(_TEST.search(path))
