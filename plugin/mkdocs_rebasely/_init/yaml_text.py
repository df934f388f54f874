"""Text as a YAML value that every reader takes for that text."""

import math
import re

import yaml

_PLAIN = re.compile(r"\.?[^\W\d][\w ./*()+-]*(?<! )")


def scalar(text: str) -> str:
    """The text as YAML, quoted if need be. It is safe as a key, and within brackets or braces."""
    if _PLAIN.fullmatch(text) and yaml.safe_load(text) == text:
        return text
    return yaml.safe_dump(text, default_style='"', allow_unicode=True, width=math.inf).rstrip("\n")
