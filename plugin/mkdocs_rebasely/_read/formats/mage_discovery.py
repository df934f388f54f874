"""Finds a mage knowledge base by its metadata.json: a code repository's first, then a hub's."""

import json
import os
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from ..._model.findings import UsageError
from ..._repo.git import repository_top
from ..._repo.tree import is_folder
from .folder_format import Place

_SCHEMAS = ("mage.v1", "mage.v2")
_MODES = ("in-repo", "hybrid", "external")


def find_mage(folders: Sequence[Path]) -> Place | None:
    """The nearest base in these folders. Raises `UsageError`."""
    for folder in folders:
        roots = (folder, folder.parent) if folder.name == "mage" else (folder,)
        for root in roots:
            metadata = _metadata(root / "mage")
            if metadata is not None and "projects" not in metadata:
                return _of_repository(root, metadata)
    for folder in folders:
        if folder.parent.name == "projects" and is_folder(folder) and _is_hub(folder.parent.parent):
            return folder.parent.parent, f"projects/{folder.name}"
        if _is_hub(folder):
            return folder, "."
    return None


def find_unmarked_mage(root: Path, _: bool) -> Place | None:
    """A base that has mage's folders but not its metadata.json."""
    for folder in (root / "mage", root):
        if any(is_folder(folder / name) for name in ("notes", "decisions", "work")):
            return (folder.parent, "mage") if folder.name == "mage" else (folder, ".")
    return None


def suggest_mage(folders: Sequence[Path]) -> str:
    is_there = any(os.path.isdir(folder / "mage/notes") for folder in folders)
    return "mage/ whose metadata.json is missing or has no `schema`" if is_there else ""


def _is_hub(folder: Path) -> bool:
    # Its projects/ proves nothing: git keeps no empty folder.
    return "projects" in (_metadata(folder) or ())


def _of_repository(root: Path, metadata: dict[str, Any]) -> Place:
    file = root / "mage/metadata.json"
    mode = str(metadata.get("mode") or "in-repo").strip().lower()
    if mode not in _MODES:
        raise UsageError(f"{file}: `{mode}` is not a mode. Choose from: {', '.join(_MODES)}.")
    if mode != "external":
        return root, "mage"
    project, hub_path = str(metadata.get("project") or ""), str(metadata.get("hub_path") or "")
    if project in ("", ".", "..") or any(character in project for character in "/\\:\0"):
        raise UsageError(f"{file}: `project` must be the name of a folder in the hub's projects/.")
    if hub_path and "\0" not in hub_path:
        hub = Path(os.path.realpath(root / hub_path.replace("\\", "/")))
        notes = Path(os.path.realpath(hub / "projects" / project))
        if (
            hub.is_relative_to(repository_top(root) or root)
            and notes.is_relative_to(hub)
            and is_folder(notes)
        ):
            home = root if hub.is_relative_to(root) else hub
            return home, notes.relative_to(home).as_posix()
    raise UsageError(
        f"{file} says that the notes are in a hub{f' at {hub_path}' if hub_path else ''}, and a hub outside "
        "the repository is read only where you name it. Check the hub out, then set "
        f"`root: <hub>/projects/{project}` in mkdocs.yml, or pass that folder as `--root`."
    )


def _metadata(folder: Path) -> dict[str, Any] | None:
    """The content of a folder's metadata.json, or None if that is absent or belongs to another tool."""
    file = folder / "metadata.json"
    try:
        content = file.read_bytes() if file.is_file() else b""
    except OSError:
        return None
    if b'"mage.' not in content.replace(b"\0", b"").lower():
        return None
    try:
        metadata = json.loads(content)
    except (ValueError, RecursionError) as error:
        raise UsageError(f"{file} is not valid JSON: {error}. Correct it, or restore it from git.") from error
    schema = str(metadata.get("schema")).strip().lower() if isinstance(metadata, dict) else ""
    if schema.startswith("mage.") and schema not in _SCHEMAS:
        raise UsageError(
            f"{file} has the schema `{schema}`, and only {' and '.join(_SCHEMAS)} are read. "
            "Look for a newer mkdocs-rebasely, or set `format: notes`."
        )
    return metadata if schema in _SCHEMAS else None
