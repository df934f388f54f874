"""Searches a whole repository for decision records that are in none of the usual folders."""

import os
import posixpath
import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import pairwise
from pathlib import Path

from ..._model.findings import UsageError
from ..._model.status import STATUSES
from ..._model.truncate import first_few
from ..._repo.git import is_repository, repository_top
from ..._repo.text import MARKDOWN_SUFFIXES, decode, files_ending
from ..._repo.tree import WorkTree
from ..code.files.paths import ancestors, folder_of
from .adr_discovery import DATED_NAME, NUMBERED_NAME, is_record_name
from .documents import INDEX_NAMES, has_markdown
from .folder_format import Place
from .obsidian_settings import SETTINGS
from .status.words import is_status_label, translated

_FOLDER_NAME = re.compile(r"(?:\w+[-_ ])*(?:m?adrs?|decisions|decision[-_ ]?(?:record|log)s?)", re.IGNORECASE)
_NOT_OWN = re.compile(
    r"(?:^|/)(?:node_modules|site-packages|vendor|third[-_]party|tests?|testdata|__\w+__"
    r"|(?:fixture|example|sample|template)s?)/",
    re.IGNORECASE,
)
# These mark a built site, an export, and a mage knowledge base, whose decisions have a format of their own.
_COPY_MARKS = ("/rebasely.json", "/.rebasely-export.json", "/mage/metadata.json")
_DECISION_HEADING = re.compile(
    r"^#+ [\W\d]*(?:decision(?: outcome)?\W*$|ADR\b)", re.IGNORECASE | re.MULTILINE
)
_SAMPLED_FILES, _SAMPLED_BYTES = 5, 8192


def find_unmarked_adr(root: Path, is_named: bool) -> Place | None:
    """Finds a folder of decision records that nothing marks as one. Raises `UsageError` if there are several.

    A folder that the user named is taken as it is, unless it is a repository's top, which holds other
    Markdown too. Otherwise the repository is searched.
    """
    if is_named and not is_repository(root):
        return (root, ".") if has_markdown(root) else None
    top = repository_top(root) or root
    for start in dict.fromkeys((root, top)):
        folders = [folder for folder in record_folders(WorkTree(start)) if not _is_in_vault(start, folder)]
        if len(folders) > 1:
            raise UsageError(
                f"There are decision records in several folders of {start}: {first_few(folders, 10)}. "
                "Set `root` to one of them, or list each in `bases`."
            )
        if folders:
            return start, folders[0]
    return None


def record_folders(tree: WorkTree) -> list[str]:
    """The outermost folders that their names or their files show to hold records."""
    marks = (path for path in tree.files.paths if f"/{path}".endswith(_COPY_MARKS))
    copies = tuple(f"{folder_of(path)}/" for path in marks)
    pages = [
        path
        for path in files_ending(tree.files, ".", MARKDOWN_SUFFIXES)
        if not (_NOT_OWN.search(path) or path.startswith(copies))
    ]
    by_folder: dict[str, list[str]] = defaultdict(list)
    for path in pages:
        by_folder[folder_of(path)].append(path)
    named, unnamed = set[str](), set[str]()
    for folder, paths in by_folder.items():
        homes = [home for home in ancestors(paths[0]) if _FOLDER_NAME.fullmatch(posixpath.basename(home))]
        if homes and any(_signs(tree, paths)):
            named.add(homes[-1])
        elif not homes and max(_signs(tree, [p for p in paths if is_record_name(_stem(p))]), default=0) > 1:
            unnamed.add(folder)
    found = named | unnamed | _shared_parent(unnamed, pages)
    return sorted(folder for folder in found if found.isdisjoint(ancestors(folder)))


def _is_in_vault(root: Path, folder: str) -> bool:
    """Whether a folder is in a vault below the root.

    A vault decides which of its notes are private, so its records are read as such only on request.
    """
    return any(os.path.isdir(root / home / SETTINGS) for home in (folder, *ancestors(folder)) if home != ".")


def _signs(tree: WorkTree, paths: Sequence[str]) -> Iterator[int]:
    """How many signs of a record each of the first files has: a serial number, a status, a heading."""
    for path in [path for path in paths if _stem(path).lower() not in INDEX_NAMES][:_SAMPLED_FILES]:
        text = ""
        with suppress(OSError):
            text = decode(tree.read(path, _SAMPLED_BYTES), errors="replace")
        # Chapters have shorter numbers, and posts have dates.
        number = None if DATED_NAME.match(_stem(path)) else NUMBERED_NAME.match(_stem(path))
        is_serial = bool(number and (len(number[1]) > 2 or number.start(1)))
        yield is_serial + _has_status(text) + bool(_DECISION_HEADING.search(text))


def _has_status(text: str) -> bool:
    """Whether it gives a status that a decision has. Posts and tasks are drafts too."""
    pairs = pairwise(re.findall(r"[^\W\d_]+", text.lower()))
    return any(
        is_status_label(label) and translated(word) in {*STATUSES, "approved"} - {"draft"}
        for label, word in pairs
    )


def _shared_parent(folders: set[str], pages: Sequence[str]) -> set[str]:
    """The folder above those of several topics or teams, if a third of its pages or more are in them."""
    if len(folders) < 2:
        return set()
    parent = posixpath.commonpath(list(folders)) or "."
    below = [path for path in pages if parent == "." or path.startswith(f"{parent}/")]
    return {parent} if 3 * sum(folder_of(path) in folders for path in below) >= len(below) else set()


def _stem(path: str) -> str:
    return posixpath.splitext(posixpath.basename(path))[0]
