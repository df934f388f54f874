"""Writes users' text as YAML."""

import math
import re

import yaml

# YAML 1.2 reads `1e3` and `0o7` as numbers, though PyYAML does not. `\w` lacks the vowel signs of Hindi.
_PLAIN = re.compile(r"(?!\.?\d[\d.eE+-]*$|0o)\.?\w(?:[\w ./*()+#@$-]|[^\0-\xff])*(?<! )")


def scalar(text: str) -> str:
    """The text as YAML, quoted if need be. It is safe as a key, and within brackets or braces."""
    if _PLAIN.fullmatch(text) and text.isprintable() and yaml.safe_load(text) == text:
        return text
    return yaml.safe_dump(text, default_style='"', allow_unicode=True, width=math.inf).rstrip("\n")
