"""JSON as wrangler and TypeScript read it: with comments and trailing commas."""

import json
import re
import unicodedata
from typing import Any

from ..problems import UnreadableError, past_limit

_STRING = r'"(?:[^"\\\n]|\\.)*+"?'
_COMMENT = re.compile(rf"({_STRING})|//[^\n]*|/\*(?s:.*?)(?:\*/|(\Z))|[^\S \t\n]")
_TRAILING_COMMA = re.compile(rf"({_STRING}|[\[{{]\s*+,)|,(?=\s*+[\]}}])")
_SURROGATE = re.compile(r"(\\\\|\\u[dD][89abAB]\w\w\\u[dD][c-fC-F]\w\w)|\\u[dD][89a-fA-F]\w\w")


def parse_jsonc(text: str) -> dict[str, Any]:
    """Raises `UnreadableError`."""
    plain = _TRAILING_COMMA.sub(lambda found: found[1] or " ", without_comments(text))
    # Half of a surrogate pair is valid JSON, but can't be printed.
    plain = _SURROGATE.sub(lambda found: found[1] or r"\ufffd", plain)
    try:
        value = json.loads(plain, strict=False, parse_int=float) if plain.strip() else {}
    except json.JSONDecodeError as error:
        problem = error.msg.removesuffix(" at").removesuffix(" starting")
        message = f"the file is not valid JSON: {problem[0].lower()}{problem[1:]} at column {error.colno}"
        hint = "NodeStyle for a missing comma, bracket or straight double quote, here or on the line above."
        raise UnreadableError(
            error.lineno, message, lookalike_hint(plain[error.pos :][:1]) or hint
        ) from error
    except RecursionError as error:
        raise past_limit("the nesting", "what Python can read", "Nest it less deeply.") from error
    if not isinstance(value, dict):
        raise UnreadableError(
            1, "the file must hold one JSON object", "Put its settings between `{` and `}`."
        )
    return value


def without_comments(text: str) -> str:
    """Comments and unusual spaces become plain spaces, so that all else keeps its line and column."""

    def blank(found: re.Match[str]) -> str:
        if found[2] is not None:
            line = text.count("\n", 0, found.start()) + 1
            raise UnreadableError(line, "a comment starts here and never ends", "Close it with `*/`.")
        return found[1] or re.sub(r".", " ", found[0])

    return _COMMENT.sub(blank, text)


def lookalike_hint(character: str) -> str:
    """Names a character such as a curly quote or a no-break space, which is hard to spot."""
    name = unicodedata.name(character, "").lower() if not character.isascii() else ""
    return name and f"There is a {name} (U+{ord(character):04X}) here. Type it again as a plain character."


def texts(value: object) -> list[str]:
    """The strings of a setting that holds one or a list of them."""
    return [each for each in (value if isinstance(value, list) else [value]) if isinstance(each, str)]


def table(value: object) -> dict[str, Any]:
    return value if isinstance(value, dict) else {}
