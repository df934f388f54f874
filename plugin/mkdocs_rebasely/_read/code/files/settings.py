"""Parses settings as wrangler and TypeScript do: TOML 1.1, and JSON with comments and trailing commas."""

import json
import posixpath
import re
import unicodedata
from collections.abc import Iterable
from typing import Any

import tomli

from ...._repo.problems import UnreadableError, past_limit

Table = dict[str, Any]

MAX_KEY_DOTS = 50

STRING = r'"(?:[^"\\\n]|\\.)*+"?'
_JSON_COMMENT = re.compile(rf"({STRING})|//[^\n]*|/\*(?s:.*?)(?:\*/|(?P<unclosed>\Z))|[^\S \t\n]")
_TRAILING_COMMA = re.compile(rf"({STRING}|[\[{{]\s*+,)|,(?=\s*+[\]}}])")
TOML_STRING = rf""""{{3}}(?:[^\\]|\\.)*?(?:"{{3,5}}|\\?\Z)|'{{3}}.*?(?:'{{3,5}}|\Z)|{STRING}|'[^'\n]*+'?"""
_LONG_KEY = rf"""(?:\.(?:[\w \t-]|{STRING}|'[^'\n]*+')*+){{{MAX_KEY_DOTS + 1}}}"""
_TOML_COMMENT = re.compile(rf"({TOML_STRING})|#[^\n]*|(?P<long_key>{_LONG_KEY})", re.DOTALL)
_HINTS = {
    "JSON": "Look for a missing comma, bracket or straight double quote, here or on the line above.",
    "TOML": "Look for text without straight quotes, a missing bracket, or a key or table given twice.",
}


def parse_settings(text: str, path: str) -> Table:
    """The settings in a file's text, whose path tells the syntax. Raises `UnreadableError`."""
    plain, syntax = without_comments(text, path), _syntax(path)
    try:
        value = tomli.loads(text) if syntax == "TOML" else _parse_json(plain)
    except (json.JSONDecodeError, tomli.TOMLDecodeError) as error:
        problem = error.msg.removesuffix(" at").removesuffix(" starting")
        message = f"the file is not valid {syntax}: {problem[0].lower()}{problem[1:]} at column {error.colno}"
        line = min(error.lineno, text.rstrip().count("\n") + 1)
        hint = _character_hint(error.doc[error.pos : error.pos + 1]) or _HINTS[syntax]
        raise UnreadableError(line, message, hint) from error
    except (RecursionError, ValueError) as error:
        raise past_limit("a value's depth or length", "what Python can read", "Simplify it.") from error
    if not isinstance(value, dict):
        hint = "Put its settings between `{` and `}`."
        raise UnreadableError(1, "the file must hold one JSON object", hint)
    return value


def without_comments(text: str, path: str) -> str:
    """The text with spaces for its comments, so that all else keeps its line and column."""

    def blank(match: re.Match[str]) -> str:
        if not match.lastgroup:
            return match[1] or re.sub(r".", " ", match[0])
        line = text.count("\n", 0, match.start()) + 1
        if match.lastgroup == "unclosed":
            raise UnreadableError(line, "a comment starts here and never ends", "Close it with `*/`.")
        # tomli takes quadratic time over a key of very many parts.
        raise past_limit("the depth of this key", str(MAX_KEY_DOTS), "Nest it less deeply.", line)

    return (_TOML_COMMENT if _syntax(path) == "TOML" else _JSON_COMMENT).sub(blank, text)


def _syntax(path: str) -> str:
    return "TOML" if ".toml" in posixpath.basename(path).lower() else "JSON"


def _parse_json(text: str) -> object:
    text = _TRAILING_COMMA.sub(lambda match: match[1] or " ", text)
    value = json.loads(text, strict=False, parse_int=float) if text.strip() else {}
    # An escape such as `\ud800` is valid JSON, but no text that could be printed.
    return json.loads(json.dumps(value, ensure_ascii=False).encode(errors="replace"))


def _character_hint(character: str) -> str:
    """Names a character such as a curly quote or a no-break space, which is hard to spot."""
    name = unicodedata.name(character, "").lower() if not character.isascii() else ""
    return name and f"There is a {name} (U+{ord(character):04X}) here. Type it again as a plain character."


def texts(value: object) -> list[str]:
    """The strings of a setting that holds one or a list of them."""
    items = value if isinstance(value, list) else [value]
    return [item for item in items if isinstance(item, str)]


def tables(value: object) -> list[Table]:
    """The tables of a setting that holds one or a list of them."""
    items = value if isinstance(value, list) else [value]
    return [item for item in items if isinstance(item, dict)]


def entries_of(parents: Iterable[Table], key: str) -> list[Table]:
    """The tables under one key of several tables, such as a section in all environments."""
    return [entry for parent in parents for entry in tables(parent.get(key))]


def table(value: object) -> Table:
    """A setting that should be a table. It is empty if the setting is anything else."""
    return value if isinstance(value, dict) else {}
