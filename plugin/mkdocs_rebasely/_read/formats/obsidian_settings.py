"""Reads the settings in a vault's .obsidian folder."""

import json
import posixpath
from contextlib import suppress
from typing import Any

from ..._repo.problems import UnreadableError
from ..._repo.text import read_text
from .folder_format import BaseSource

SETTINGS = ".obsidian"


def setting(source: BaseSource, file: str, key: str) -> Any:
    """One of Obsidian's settings, or None if it is not set or can't be read."""
    path = posixpath.normpath(f"{source.folder}/{SETTINGS}/{file}")
    with suppress(UnreadableError, ValueError, AttributeError, RecursionError):
        return json.loads(read_text(source.tree, path)).get(key) if path in source.tree.files else None
    return None


def template_folders(source: BaseSource) -> list[str]:
    """As ids start, in lower case."""
    named = (
        setting(source, "templates.json", "folder"),
        setting(source, "plugins/templater-obsidian/data.json", "templates_folder"),
    )
    folders = [f"{each.strip('/').lower()}/" for each in named if isinstance(each, str) and each]
    return folders or ["templates/"]
