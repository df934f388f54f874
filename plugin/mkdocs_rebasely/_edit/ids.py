"""Makes ids from titles in any script."""

import re
import unicodedata

_MAX_BYTES = 120


def kebab_case(text: str) -> str:
    """The words of a text in lower case, joined by hyphens. Those that would make it too long are dropped."""
    folded = unicodedata.normalize("NFC", re.sub("['’]", "", text).lower())
    spaced = "".join(char if unicodedata.category(char)[0] in "LMN" else " " for char in folded)
    whole = "-".join(spaced.split())
    start = f"{whole}-".encode()[: _MAX_BYTES + 1].decode(errors="ignore")
    return start.rpartition("-")[0] or start.rstrip("-")
