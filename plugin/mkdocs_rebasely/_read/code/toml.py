"""TOML as wrangler reads it."""

import re
import tomllib
from contextlib import suppress
from typing import Any

from ..problems import UnreadableError, past_limit
from .jsonc import lookalike_hint

MAX_DEPTH = 50

_STRING = r'''"""(?:[^\\]|\\.)*?(?:"{3,5}|\\?\Z)|\'\'\'.*?(?:'{3,5}|\Z)|"(?:[^"\\\n]|\\.)*+"?|'[^'\n]*+'?'''
_STRING_OR_COMMENT = re.compile(rf"({_STRING})|#[^\n]*", re.DOTALL)
_TOKEN = re.compile(rf"{_STRING}|,(?:\s*+\}})?|[{{}}\n.=]", re.DOTALL)
_PLACE = re.compile(r" \(at (?:line (\d+), column (\d+)|end of document)\)$")


def parse_toml(text: str) -> dict[str, Any]:
    """Raises `UnreadableError`."""
    joined = _join_inline_tables(without_comments(text))
    try:
        return tomllib.loads(text)
    except RecursionError as error:
        raise past_limit("the nesting", "what Python can read", "Nest it less deeply.") from error
    except ValueError as error:
        with suppress(ValueError, RecursionError):
            return tomllib.loads(joined)
        place = _PLACE.search(str(error))
        line = int(place[1]) if place and place[1] else text.rstrip().count("\n") + 1
        problem = _PLACE.sub("", str(error))
        message = f"the file is not valid TOML: {problem[0].lower()}{problem[1:]}"
        hint = "NodeStyle for text without straight quotes, a missing bracket, or a key or table given twice."
        met = text.split("\n")[line - 1][int(place[2]) - 1 :][:1] if place and place[2] else ""
        raise UnreadableError(line, message, lookalike_hint(met) or hint) from error


def without_comments(text: str) -> str:
    return _STRING_OR_COMMENT.sub(lambda found: found[1] or "", text)


def _join_inline_tables(text: str) -> str:
    """TOML 1.1 lets an inline table span lines and end in a comma; tomllib reads 1.0.

    Also refuses a key of very many parts, on which tomllib is quadratic.
    """
    depth = dots = 0

    def rewrite(found: re.Match[str]) -> str:
        nonlocal depth, dots
        token = found[0]
        if token[0] in "\"'":
            return token
        dots = dots + 1 if token == "." else 0
        if dots > MAX_DEPTH:
            line = text.count("\n", 0, found.start()) + 1
            raise past_limit("the depth of this key", str(MAX_DEPTH), "Nest it less deeply.", line)
        depth += (token == "{") - token.endswith("}")
        return " " if token == "\n" and depth > 0 else token[-1]

    return _TOKEN.sub(rewrite, text)
