"""Reads the settings in a vault's .obsidian folder."""

import json
import os
import re
import unicodedata
from collections.abc import Iterator
from contextlib import suppress
from typing import Any

from ..._model.files import relative_path
from ..._model.findings import Finding
from ..._repo.problems import UnreadableError
from ..._repo.text import decode, read_text
from ..privacy.notes import VaultChoices
from .folder_format import BaseSource

SETTINGS = ".obsidian"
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
        with suppress(OSError, UnreadableError, ValueError, AttributeError, RecursionError):
            if (self._folder / file).is_file():
                return json.loads(decode((self._folder / file).read_bytes())).get(key)
        return None

    def choices(self) -> VaultChoices:
        if not (self.is_obsidian or self._is_ignored):
            return VaultChoices()
        templates = _folders(self.get("templates.json", "folder"))
        templates += _folders(self.get("plugins/templater-obsidian/data.json", "templates_folder"))
        return VaultChoices(
            uses_publish=os.path.lexists(self._folder / "publish.json"),
            included=_folders(self.get("publish.json", "included")),
            excluded=_folders(self.get("publish.json", "excluded")),
            templates=templates or ("templates/",),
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


def _folders(setting: object) -> tuple[str, ...]:
    """The folders that a setting names, as ids start."""
    named = setting if isinstance(setting, list) else [setting]
    names = (name.strip("/").lower() for name in named if isinstance(name, str))
    return tuple(f"{unicodedata.normalize('NFC', name)}/" for name in names if name)
