"""Blanks out the comments of a file in any common language, by its marks alone.

It is for searching many files quickly. Whether a change is only to comments is for a parser to say.
"""

import posixpath
import re

_QUOTED = r""""(?:[^"\\\n]|\\.)*"|(?<!\w)'(?:[^'\\\n]|\\.)*'"""
_BLOCK = r"/\*[\s\S]*?(?:\*/|\Z)"
_SLASHES = rf"(?<![:\\])//.*|{_BLOCK}"
_HASH = r"(?<!\S)#.*"
_MARKUP = r"<!--[\s\S]*?(?:-->|\Z)"
_TRIPLE = r'''"""[\s\S]*?(?:"""|\Z)|\'\'\'[\s\S]*?(?:\'\'\'|\Z)'''
_DOCSTRING = rf"(?:\A|(?<=:\n)|(?<=\n\n))[ \t]*r?(?:{_TRIPLE})"

# The suffixes or names of a family of files, its comments, and the strings in which a mark is no comment.
_FAMILIES = (
    (
        "js jsx mjs cjs ts tsx mts cts go rs c h cc cpp hpp cs java kt kts scala swift dart groovy gradle "
        "proto prisma jsonc json5 scss less zig m mm sol",
        _SLASHES,
        rf"{_QUOTED}|`[^`]*`",
    ),
    ("py pyi", rf"#.*|{_DOCSTRING}", rf"{_TRIPLE}|{_QUOTED}"),
    (
        "yaml yml toml sh bash zsh rb pl r ex exs nix ps1 graphql gql env conf cfg ini properties cmake mk "
        "dockerfile makefile gitignore",
        _HASH,
        _QUOTED,
    ),
    ("php tf hcl", rf"{_SLASHES}|{_HASH}", _QUOTED),
    ("sql lua hs elm", rf"--.*|{_BLOCK}", _QUOTED),
    ("css", _BLOCK, _QUOTED),
    ("html htm xml svg vue svelte astro", rf"{_MARKUP}|(?<!\S)(?:{_SLASHES})", _QUOTED),
)
_PATTERNS = {
    suffix: f"(?P<comment>{comments})|{strings}"
    for suffixes, comments, strings in _FAMILIES
    for suffix in suffixes.split()
}


def without_comments(path: str, text: str) -> str:
    """The text with only the line breaks of its comments left. A file of an unknown kind has none."""
    pattern = _PATTERNS.get(posixpath.basename(path).rpartition(".")[2].lower())
    return re.sub(pattern, _blanked, text) if pattern else text


def _blanked(match: re.Match[str]) -> str:
    return match[0] if match["comment"] is None else " " + "\n" * match[0].count("\n")
