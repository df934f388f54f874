"""Settles where a base is, and in which format."""

import os
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

import yaml

from ..._model.findings import UsageError
from ..._model.options import BaseOptions
from ..git import repository_top
from ..problems import UnreadableError
from ..rebasely import FOLDER_NAMES
from ..text import MARKDOWN_SUFFIXES, decode
from ..tree import folders_upwards
from .adr import is_record_name
from .based import PAGES
from .mage_discovery import Place, find_mage, find_unmarked_mage

_ADR_FOLDERS = [
    f"{parent}{name}"
    for parent in ("doc/", "docs/", "doc/architecture/", "docs/architecture/", "architecture/", "")
    for name in ("adr", "adrs", "decisions", "decision-records", "architecture-decisions")
]
_ABSENT = {
    "rebasely": (
        ".rebasely (or .duragit) folder",
        "Run `mkdocs-rebasely init` to start one, or set `root` to the folder that holds it.",
    ),
    "mage": (
        "mage knowledge base",
        "Set `root` to a repository with mage/metadata.json, to a hub, or to one of a hub's projects.",
    ),
    "adr": (
        "folder of decision records",
        "Set `root` to the folder that holds them, like `docs/decisions`. If there is an .adr-dir or a "
        ".log4brains.yml, it is malformed or names no such folder.",
    ),
    "notes": ("Markdown file", "Set `root` to the folder that holds the notes."),
    "based": (f"base.md or {PAGES}", "Set `root` to the folder that holds them."),
}


def locate(base: BaseOptions, start: Path) -> BaseOptions:
    """`start` is the folder of mkdocs.yml. Raises `UsageError`."""
    if base.root and not base.root.is_dir():
        raise UsageError(
            f"`root` must name a folder, and {base.root} is none. It starts at that of mkdocs.yml."
        )
    root = base.root.parent if base.root and base.root.name in FOLDER_NAMES else base.root
    folders = [root] if root else folders_upwards(start)
    for format_ in [base.format] if base.format else ["rebasely", "mage"]:
        place = _FINDERS[format_](folders)
        if not place and base.format in _LAST_RESORTS:
            place = _LAST_RESORTS[base.format](folders[0], base.root is not None)
        if place:
            root, folder = _within_reach(*place, start) if format_ in ("adr", "notes") else place
            return replace(base, root=root, folder=folder, format=format_)
    what, advice = _ABSENT[base.format or "rebasely"]
    if not base.format and (
        other := next((each for each in ("based", "adr") if _FINDERS[each](folders)), "")
    ):
        setting = (
            f"in the `bases` entry of `{base.name}`"
            if base.name
            else "in mkdocs.yml (with `--root`, name that with `-f`)"
        )
        advice += f" To publish the {_ABSENT[other][0]} that is there, set `format: {other}` {setting}."
    elif not base.format and any((each / "mage/notes").is_dir() for each in folders):
        advice += " There is a mage/ whose metadata.json is missing or has no `schema`: set `format: mage`."
    where = base.root or f"{start} or above it within the repository"
    raise UsageError(f"There is no {what} in {where}. {advice}")


def _within_reach(root: Path, folder: str, start: Path) -> Place:
    """Without git nothing above the root is read, so links to code need it to be the site's folder."""
    if root.is_relative_to(start) and not repository_top(root):
        return start, (root / folder).relative_to(start).as_posix()
    return root, folder


def _find_rebasely(folders: Sequence[Path]) -> Place | None:
    return next(((each, ".") for each in folders if any((each / n).is_dir() for n in FOLDER_NAMES)), None)


def _find_based(folders: Sequence[Path]) -> Place | None:
    for folder in folders:
        if folder.match(PAGES):
            return folder.parent.parent, PAGES
        root = folder.parent if folder.name == ".wiki" else folder
        if (root / PAGES).is_dir() or (root / "base.md").is_file():
            return root, PAGES
    return None


def _find_adr(folders: Sequence[Path]) -> Place | None:
    for root in folders:
        for typed in (*_configured_adr_folders(root), *_ADR_FOLDERS):
            folder = Path(os.path.realpath(root / typed))
            if folder.is_relative_to(root) and _has_markdown(folder):
                return root, folder.relative_to(root).as_posix()
        if any(is_record_name(path.stem) for path in root.glob("*.md")):
            return root, "."
    return None


def _configured_adr_folders(root: Path) -> Iterator[str]:
    """What adr-tools and log4brains were told. A setting that can't be used leaves the usual folders."""
    readers: dict[str, Callable[[str], object]] = {
        ".adr-dir": str.strip,
        ".log4brains.yml": lambda text: yaml.safe_load(text)["project"]["adrFolder"],
    }
    for name, read in readers.items():
        with suppress(
            OSError, UnreadableError, yaml.YAMLError, ValueError, LookupError, TypeError, RecursionError
        ):
            typed = read(decode((root / name).read_bytes()))
            if isinstance(typed, str) and typed and typed.isprintable():
                yield typed.replace("\\", "/")


def _has_markdown(folder: Path) -> bool:
    return any(name.lower().endswith(MARKDOWN_SUFFIXES) for _, _, names in os.walk(folder) for name in names)


def _find_notes(folders: Sequence[Path]) -> Place | None:
    return (folders[0], ".") if _has_markdown(folders[0]) else None


def _unmarked_adr(root: Path, is_named: bool) -> Place | None:
    """Records need no numbers. The top of a repository holds other Markdown, though."""
    return _find_notes([root]) if is_named and not (root / ".git").exists() else None


_FINDERS: dict[str, Callable[[Sequence[Path]], Place | None]] = {
    "rebasely": _find_rebasely,
    "mage": find_mage,
    "adr": _find_adr,
    "notes": _find_notes,
    "based": _find_based,
}
# For a folder that only the user's `format` vouches for.
_LAST_RESORTS: dict[str, Callable[[Path, bool], Place | None]] = {
    "mage": lambda root, _: find_unmarked_mage(root),
    "adr": _unmarked_adr,
}
