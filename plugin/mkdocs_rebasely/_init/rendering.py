"""Fills in the templates of the files that `init` writes."""

import math
import re

import jinja2
import yaml

# YAML 1.2 reads `1e3` and `0o7` as numbers, though PyYAML does not. `\w` lacks the vowel signs of Hindi.
_PLAIN = re.compile(r"(?!\.?\d[\d.eE+-]*$|0o)\.?\w(?:[\w ./*()+#@$-]|[^\0-\xff])*(?<! )")


def render(name: str, /, **values: object) -> str:
    environment = jinja2.Environment(
        loader=jinja2.PackageLoader(__name__), trim_blocks=True, keep_trailing_newline=True
    )
    environment.filters["yaml"] = scalar
    return environment.get_template(f"{name}.jinja").render(values)


def scalar(text: str) -> str:
    """The text as YAML, quoted if need be. It is safe as a key, and within brackets or braces."""
    if _PLAIN.fullmatch(text) and text.isprintable() and yaml.safe_load(text) == text:
        return text
    return yaml.safe_dump(text, default_style='"', allow_unicode=True, width=math.inf).rstrip("\n")
