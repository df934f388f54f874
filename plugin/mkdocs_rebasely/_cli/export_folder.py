"""Writes an export into a folder that may hold the user's own files too."""

import hashlib
import json
import os
import shutil
from collections.abc import Collection, Mapping
from contextlib import suppress
from pathlib import Path, PureWindowsPath

from .._edit.plan import Change
from .._model.findings import UsageError
from .files import STAGING, is_in_git_folder, write_files

MANIFEST = ".rebasely-export.json"
MAX_NAMED_OBSTACLES = 20


class ExportFolder:
    """The folder of an export. A file in it is ours if the manifest lists it with the hash that it has."""

    def __init__(self, path: Path) -> None:
        """Make it within `writing(path)`. Raises `UsageError`."""
        if is_in_git_folder(path):
            raise UsageError(f"{path} is git's own folder. Export to another.")
        self.path = path
        self._found: dict[str, bytes | None] = {}
        self._listed = self._read_manifest()
        self.ours = {name: digest for name, digest in self._listed if self._digest(name) == digest}

    def update(self, files: Mapping[str, bytes], *, kept: Collection[str]) -> tuple[int, int]:
        """Makes all changes or none, and returns how many files it wrote and removed. Raises `UsageError`.

        The files in `kept` stay, even if they are outdated.
        """
        wanted = {name: _digest(name, content) for name, content in files.items()}
        pending = [name for name in sorted(files) if self._digest(name) != wanted[name]]
        outdated = sorted(self.ours.keys() - {*files, *kept})
        self._refuse_obstacles(pending, outdated)
        for left_by_killed_run in self.path.glob(f"{STAGING}-*/"):
            shutil.rmtree(left_by_killed_run, ignore_errors=True)
        # Where the file system ignores letter case, a renamed file must go before it can come back.
        arriving = {name.casefold() for name in pending}
        steps = [
            *((name, None) for name in outdated if name.casefold() in arriving),
            *((name, files[name]) for name in pending),
            *((name, None) for name in outdated if name.casefold() not in arriving),
        ]
        changes = [
            Change(self.path / name, self._content(name) if name in self.ours else None, content)
            for name, content in steps
        ]
        manifest = _manifest({name: self.ours[name] for name in kept} | wanted)
        if manifest != self._content(MANIFEST):
            changes.append(Change(self.path / MANIFEST, self._content(MANIFEST), manifest))
        write_files(self.path, changes)
        return len(pending), len(outdated)

    def _read_manifest(self) -> list[tuple[str, str]]:
        """The listed names with their hashes. Version 1 allows a name a second one, under `pending`."""
        file = self.path / MANIFEST
        if not os.path.lexists(file):
            return []
        with suppress(ValueError, RecursionError):
            match json.loads(self._content(MANIFEST) or ""):
                case {"version": 1, "files": dict(files), **others}:
                    pending = others.get("pending")
                    listed = [*files.items(), *(pending.items() if isinstance(pending, dict) else ())]
                    return [(name, digest) for name, digest in listed if digest and _stays_inside(name)]
        raise UsageError(
            f"{file} is not the list of an export's files, so ours can't be told from yours. "
            "Restore or delete it, or export to an empty folder."
        )

    def _refuse_obstacles(self, pending: Collection[str], outdated: Collection[str]) -> None:
        # Where the file system ignores letter case, a renamed file stands in its own way.
        leaving = {name.casefold(): self.path / name for name in outdated}
        listed, obstacles = dict(self._listed), {}
        for name in pending:
            file, former = self.path / name, leaving.get(name.casefold())
            is_renamed = former and self._is_plain_file(name) and file.samefile(former)
            if blocked := self._blocked_folder(name):
                obstacles[blocked] = "is a symbolic link or a file, where a folder must go"
            elif os.path.lexists(file) and name not in self.ours and not is_renamed:
                obstacles[name] = (
                    "was changed since the export" if name in listed else "is not from an export"
                )
        if obstacles:
            lines = [f"{name} {reason}" for name, reason in obstacles.items()]
            if len(lines) > MAX_NAMED_OBSTACLES:
                lines[MAX_NAMED_OBSTACLES:] = [f"and {len(lines) - MAX_NAMED_OBSTACLES} more"]
            raise UsageError(
                f"Nothing was written to {self.path}: {'; '.join(lines)}. "
                "Move or delete what is in the way, or export to another folder."
            )

    def _blocked_folder(self, name: str) -> str:
        """The first parent of the file that exists as something other than a real folder, or ""."""
        for parent in reversed(Path(name).parents[:-1]):
            folder = self.path / parent
            if os.path.lexists(folder) and (not folder.is_dir() or folder.resolve() != folder):
                return parent.as_posix()
        return ""

    def _is_plain_file(self, name: str) -> bool:
        file = self.path / name
        return not self._blocked_folder(name) and not file.is_symlink() and file.is_file()

    def _content(self, name: str) -> bytes | None:
        """A file as it was first read, which is what the writer compares it with."""
        if name not in self._found:
            self._found[name] = (self.path / name).read_bytes() if self._is_plain_file(name) else None
        return self._found[name]

    def _digest(self, name: str) -> str:
        content = self._content(name)
        return "" if content is None else _digest(name, content)


def _manifest(hashes: Mapping[str, str]) -> bytes:
    return f"{json.dumps({'version': 1, 'files': dict(sorted(hashes.items()))}, indent=2)}\n".encode()


def _stays_inside(name: str) -> bool:
    # Windows' reading is the stricter: it knows drives, and both kinds of slash.
    path = PureWindowsPath(name)
    return bool(path.parts) and not path.anchor and ".." not in path.parts and "\0" not in name


def _digest(name: str, content: bytes) -> str:
    """The hash of a file. Line endings don't count in text, since git may convert them on checkout."""
    is_text = name.endswith((".md", ".svg"))
    return hashlib.sha256(content.replace(b"\r\n", b"\n") if is_text else content).hexdigest()
