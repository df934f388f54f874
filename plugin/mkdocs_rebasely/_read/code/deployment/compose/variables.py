"""Interpolates variables as the Compose specification defines it. Our own environment plays no part."""

import io
import re
from collections.abc import Iterable, Mapping
from contextlib import suppress

from dotenv.parser import parse_stream

from ....._repo.problems import UnreadableError
from ....._repo.text import read_text
from ....._repo.tree import Tree

MAX_LENGTH = 4096
"""Values are cut here, since variables that each repeat the one before would grow without bound."""
_TOKEN = re.compile(r"\$\$|\$([A-Za-z_]\w*)|\$\{([A-Za-z_]\w*)(?:\}|(:?[-?+]))|[^$}]+|.", re.DOTALL)


def interpolate(text: str, variables: Mapping[str, str]) -> str:
    """The text with its variables replaced. One with neither a value nor a default is empty."""
    result = ""
    # For each `${NAME:-` that is still open: the text before it, the name and the operator.
    unclosed: list[tuple[str, str, str]] = []
    for token in _TOKEN.finditer(text):
        if token[3]:
            unclosed.append((result, token[2], token[3]))
            result = ""
        elif token[0] == "}" and unclosed:
            before, name, operator = unclosed.pop()
            result = before + _choose(variables.get(name), operator, result)
        elif name := token[1] or token[2]:
            result += variables.get(name, "")
        else:
            result += "$" if token[0] == "$$" else token[0]
        result = result[:MAX_LENGTH]
    return "" if unclosed else result


def _choose(value: str | None, operator: str, operand: str) -> str:
    is_set = bool(value) if operator.startswith(":") else value is not None
    if operator.endswith("+"):
        return operand if is_set else ""
    return operand if operator.endswith("-") and not is_set else value or ""


def read_variables(tree: Tree, paths: Iterable[str], inherited: Mapping[str, str]) -> dict[str, str]:
    """The variables of .env files that git does not ignore. The last wins, but not over `inherited`."""
    variables = dict(inherited)
    for path in paths:
        with suppress(UnreadableError):
            for entry in parse_stream(io.StringIO(read_text(tree, path))):
                if entry.key and entry.value is not None and entry.key not in inherited:
                    is_literal = entry.original.string.partition("=")[2].lstrip().startswith("'")
                    variables[entry.key] = entry.value if is_literal else interpolate(entry.value, variables)
    return variables
