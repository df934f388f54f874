"""How the tools of JavaScript complete a path."""

import posixpath
from collections.abc import Mapping, Set
from typing import TypeVar

T = TypeVar("T")

DECLARATION_SUFFIXES = (".d.ts", ".d.mts", ".d.cts")
_SCRIPTS = (".ts", ".tsx", ".js", ".jsx", ".mts", ".mjs", ".cts", ".cjs")
_IMPLIED = (*_SCRIPTS, ".d.ts", ".vue", ".svelte")
# In TypeScript, an import names the file that the compiler will write, not its source.
_WRITTEN_FROM = {
    ".js": (".ts", ".tsx", ".jsx", ".d.ts"),
    ".jsx": (".tsx",),
    ".mjs": (".mts", ".ts", ".d.mts"),
    ".cjs": (".cts", ".ts", ".d.cts"),
}


def find_module(files: Set[str], path: str) -> str | None:
    """The file that an import of this path means."""
    if path in files:
        return path
    stem, suffix = posixpath.splitext(path)
    index = "index" if path == "." else f"{path}/index"
    for start, ends in ((stem, _WRITTEN_FROM.get(suffix, ())), (path, _IMPLIED), (index, _IMPLIED)):
        for end in ends:
            if start + end in files:
                return start + end
    return None


def match_alias(aliases: Mapping[str, T], specifier: str) -> tuple[T, str] | None:
    """The value whose key fits best, and what the key's `*` stands for."""
    if specifier in aliases:
        return aliases[specifier], ""
    best: tuple[T, str] | None = None
    longest = -1
    for key, value in aliases.items():
        start, star, end = key.partition("*")
        rest = specifier[len(start) :]
        if star and len(start) > longest and specifier.startswith(start) and rest.endswith(end):
            best, longest = (value, rest.removesuffix(end)), len(start)
    return best
