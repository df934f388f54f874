"""Reads the settings in a vault's .obsidian folder."""

import json
import os
import re
import unicodedata
from collections.abc import Iterable, Iterator
from contextlib import suppress
from pathlib import Path, PurePosixPath
from typing import Any

from ..._model.files import relative_path
from ..._model.findings import Finding
from ..._repo.problems import UnreadableError
from ..._repo.text import decode, read_text
from ..privacy.notes import VaultChoices
from .folder_format import BaseSource

SETTINGS = ".obsidian"
_PUBLISH = f"{SETTINGS}/publish.json"
_IGNORE_RULE = re.compile(r"^[^#!\n]*\.obsidian[/*]* *$", re.MULTILINE)


class VaultSettings:
    """They are read from the disk: many vaults have git ignore them, and none of them is published."""

    def __init__(self, source: BaseSource) -> None:
        self._source = source
        self._folder = source.base.root / source.folder / SETTINGS
        self._path = relative_path(self._folder, source.base.root)
        self.is_obsidian = os.path.isdir(self._folder)
        self._is_ignored = not source.base.files.is_folder(self._path) and (
            self.is_obsidian or self._has_ignore_rule()
        )

    def get(self, file: str, key: str) -> Any:
        """One setting, or None if it is not set or can't be read."""
        return _setting(self._folder / file, key)

    def choices(self, ids: Iterable[str]) -> VaultChoices:
        """The settings of Obsidian Publish also count in a vault around the folder, or within it."""
        folder, top = self._folder.parent, self._source.base.top
        within = {folder / parent for id_ in ids for parent in PurePosixPath(id_).parents}
        around = (parent for parent in folder.parents if parent.is_relative_to(top))
        vaults = [vault for vault in (*around, *within) if os.path.lexists(vault / _PUBLISH)]
        templates = _folders(self.get("templates.json", "folder"))
        templates += _folders(self.get("plugins/templater-obsidian/data.json", "templates_folder"))
        return VaultChoices(
            uses_publish=bool(vaults),
            included=tuple(start for vault in vaults for start in _chosen(vault, "included", folder)),
            excluded=tuple(start for vault in vaults for start in _chosen(vault, "excluded", folder)),
            templates=templates or (("templates/",) if self.is_obsidian or self._is_ignored else ()),
        )

    def findings(self) -> Iterator[Finding]:
        if self._is_ignored:
            message = f"git ignores {SETTINGS}/, so a clone lacks the settings that say what is published"
            hint = (
                "Add app.json, and any templates.json and publish.json, with `git add --force`. Or set "
                "`publish`, name the templates in `exclude_docs`, and set `checks: {missing-note: info}`."
            )
            yield Finding("unsupported", self._path, 1, SETTINGS, message, hint)

    def _has_ignore_rule(self) -> bool:
        """Whether a .gitignore at or above the vault names the folder, which is all that a clone knows."""
        files = self._source.tree.files
        parts = files.from_top(self._path).split("/")[:-1]
        for depth in range(len(parts) + 1):
            with suppress(UnreadableError):
                path = files.from_root("/".join((*parts[:depth], ".gitignore")))
                if _IGNORE_RULE.search(read_text(self._source.tree, path)):
                    return True
        return False


def _setting(file: Path, key: str) -> Any:
    with suppress(OSError, UnreadableError, ValueError, AttributeError, RecursionError):
        if file.is_file():
            return json.loads(decode(file.read_bytes())).get(key)
    return None


def _chosen(vault: Path, key: str, folder: Path) -> Iterator[str]:
    """The folders that a vault's publish.json lists, as the ids of the notes in `folder` start."""
    (own,) = _folders(folder.as_posix()) or ("",)
    for start in _folders(
        [f"{vault.as_posix()}/{name}" for name in _folders(_setting(vault / _PUBLISH, key))]
    ):
        if start.startswith(own) or own.startswith(start):
            yield start[len(own) :]


def _folders(setting: object) -> tuple[str, ...]:
    """The folders that a setting names, as ids start."""
    named = setting if isinstance(setting, list) else [setting]
    names = (name.strip("/").lower() for name in named if isinstance(name, str))
    return tuple(f"{unicodedata.normalize('NFC', name)}/" for name in names if name)
