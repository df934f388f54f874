"""Finds a folder of decision records."""

import os
import posixpath
import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from pathlib import Path

import yaml

from ..._repo.problems import UnreadableError
from ..._repo.text import decode
from .documents import has_markdown
from .folder_format import Place

DATED_NAME = re.compile(r"((?:19|20)\d\d)-?(0\d|1[0-2])-?([0-3]\d)(?![^-_ ])", re.ASCII)
# Before the number may stand `ADR-`, `ABC-ADR-` or `ABC-ADR-Team-`.
NUMBERED_NAME = re.compile(
    r"(?:(?:[a-z][a-z0-9]*[-_])?[a-z]{0,2}dr[-_ ]?(?:[a-z]+[-_](?=\d{3}))?)?"
    r"([0-9]{1,9})(?:$|[-_ :]|\.(?!\d))",
    re.IGNORECASE,
)
_MALFORMED = (OSError, UnreadableError, yaml.YAMLError, ValueError, LookupError, TypeError, RecursionError)
_USUAL_FOLDERS = [
    f"{parent}{name}"
    for parent in ("doc/", "docs/", "doc/architecture/", "docs/architecture/", "architecture/", "")
    for name in (
        "adr",
        "adrs",
        "decisions",
        "decision-records",
        "architecture-decisions",
        "architecture-decision-records",
    )
]


def find_adr(folders: Sequence[Path]) -> Place | None:
    for root in folders:
        for typed in (*_configured_folders(root), *_USUAL_FOLDERS):
            folder = Path(os.path.realpath(root / typed))
            if folder.is_relative_to(root) and has_markdown(folder):
                return root, folder.relative_to(root).as_posix()
        if any(is_record_name(path.stem) for path in root.glob("*.md")):
            return root, "."
    return None


def package_folders(root: Path) -> dict[str, str]:
    """The further folders of records that log4brains' settings list, by the names of their packages."""
    with suppress(*_MALFORMED, AttributeError):
        packages = yaml.safe_load(decode((root / ".log4brains.yml").read_bytes()))["project"]["packages"]
        folders = {
            str(package["name"]): posixpath.normpath(package["adrFolder"].replace("\\", "/"))
            for package in packages
        }
        return {name: location for name, location in folders.items() if not location.startswith(("/", ".."))}
    return {}


def is_record_name(name: str) -> bool:
    # A bare number is more likely a page such as 404.md.
    return bool(DATED_NAME.match(name) or NUMBERED_NAME.match(name)) and not name.isdigit()


def _configured_folders(root: Path) -> Iterator[str]:
    """The folders that the settings of adr-tools and log4brains name. A malformed setting is skipped."""
    for name in (".adr-dir", ".log4brains.yml"):
        with suppress(*_MALFORMED):
            text = decode((root / name).read_bytes())
            typed = text.strip() if name == ".adr-dir" else yaml.safe_load(text)["project"]["adrFolder"]
            if isinstance(typed, str) and typed and typed.isprintable():
                yield typed.replace("\\", "/")
