"""What a source file might show, told from its text in a fraction of the time that parsing takes.

Clues only decide which files are parsed. They may name too much, but not too little.
"""

import re
from collections.abc import Iterable, Iterator

from .scan import Import, Use

ENVIRONMENT = ("env", "Env", "ENV", "indings")
"""One of these is part of every name and type that can stand for a Worker's environment."""

_GAP = r"[\s(=]*+(?:(?:/\*(?>[\s\S]{0,300}?\*/)|//.{0,300}+\n)[\s(]{0,300}+){0,5}+"
_SPECIFIER = _GAP + r"""["'`](?=([^"'`\n]{1,1000}+))"""
# One pattern for each word, as a search for a fixed start is many times faster.
_IMPORTS = [re.compile(word + _SPECIFIER) for word in ("from", "import", "require", "src")]
_TYPE_IMPORT = re.compile(r"""port type \{[\w\s,]*+\} from ["']""")
_PYTHON_IMPORT = re.compile(
    r"""[\n;:][ \t]*+(?:from[ \t]*+([\w.]++)[\s\\]*+)?import\b[ \t]*+
        (\((?:[\w\s,]|\#.*+)*+|(?:[\w \t.,*]|\\\n)*+)""",
    re.VERBOSE,
)
_PYTHON_LOAD = re.compile(r"""import(?:_module|__)\(\s*+["']([\w.]++)""")
_DOTTED_NAME = re.compile(r"[\w.]+|\*")


def possible_imports(path: str, text: str) -> set[Import]:
    if path.endswith(".py"):
        return set(_python_imports(text))
    of_types = {found.end() for found in _TYPE_IMPORT.finditer(text)}
    imports = (found for pattern in _IMPORTS for found in pattern.finditer(text))
    return {Import(found[1], 0, Use.TYPE if found.end() in of_types else Use.VALUE) for found in imports}


def possible_reads(text: str, names: Iterable[str]) -> list[str]:
    return mentioned(text, names) if any(clue in text for clue in ENVIRONMENT) else []


def mentioned(text: str, names: Iterable[str]) -> list[str]:
    return [name for name in names if name and name in text and _is_a_word(name, text)]


def quoted(text: str, names: Iterable[str]) -> list[str]:
    return [name for name in mentioned(text, names) if any(f"{q}{name}{q}" in text for q in "'\"`")]


def _is_a_word(name: str, text: str) -> bool:
    return bool(re.search(rf"{re.escape(name)}(?!\w)(?<!\w{re.escape(name)})", text))


def _python_imports(text: str) -> Iterator[Import]:
    yield from (Import(name, 0, Use.VALUE) for name in _PYTHON_LOAD.findall(text))
    for module, listed in _PYTHON_IMPORT.findall(f"\n{text}"):
        for name in _DOTTED_NAME.findall(listed):
            yield Import(module, 0, Use.VALUE, name) if module else Import(name, 0, Use.VALUE)
