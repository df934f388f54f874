"""Makes users' names safe for addresses."""

import hashlib
import re

_SAFE_NAME = re.compile(r"\w(?:[\w.-]*[\w-])?")
_RESERVED_NAME = re.compile(
    r"index|readme|.*\.(md|html?)|(con|prn|aux|nul|com\d|lpt\d)(\..*)?", re.IGNORECASE
)
_MAX_NAME_LENGTH = 200


def slug(name: str) -> str:
    """A name as part of an address: itself if that is safe, or else its words and a hash of it."""
    is_short = len(name.encode()) <= _MAX_NAME_LENGTH
    if is_short and _SAFE_NAME.fullmatch(name) and not _RESERVED_NAME.fullmatch(name):
        return name
    return "-".join([*re.findall(r"\w+", name[:48].lower()), digest(name)])


def digest(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()[:6]


def note_addresses(prefix: str, base_name: str, route: str) -> list[str]:
    """Each way in which mkdocs.yml may name a note's page, the longest first."""
    names = (route or "index").split("/")
    endings = dict.fromkeys(f"kb/{'/'.join(parts)}.md" for parts in (names, map(slug, names)))
    folders = dict.fromkeys(((prefix, base_name), (prefix, ""), ("", base_name), ("", "")))
    return ["/".join(filter(None, (*folder, ending))) for folder in folders for ending in endings]
