"""Text as a YAML value that every reader takes for that text."""

import math
import re

import yaml

_PLAIN = re.compile(r"\.?[^\W\d][\w ./*()+-]*(?<! )")


def scalar(text: str) -> str:
    """Safe as a key, and within brackets or braces."""
    if _PLAIN.fullmatch(text) and yaml.safe_load(text) == text:
        return text
    # JSON can hold half of a surrogate pair, and YAML can't.
    whole = text.encode(errors="replace").decode()
    return yaml.safe_dump(whole, default_style='"', allow_unicode=True, width=math.inf).rstrip("\n")
