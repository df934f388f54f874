"""Writes an export into a folder that may hold the user's own files too."""

import hashlib
import json
import os
import shutil
from collections.abc import Collection, Mapping
from contextlib import suppress
from pathlib import Path, PureWindowsPath

from .._model.findings import UsageError
from .files import STAGING_PREFIX, write_files

MANIFEST = ".rebasely-export.json"
MAX_NAMED_OBSTACLES = 20


class ExportFolder:
    """The folder of an export. A file in it is ours if the manifest lists it with the hash that it has."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self._listed = self._read_manifest()
        self.ours = {name: digest for name, digest in self._listed if self._digest(name) == digest}

    def update(self, files: Mapping[str, bytes], *, keep_outdated: bool) -> tuple[int, int]:
        """Makes all changes or none, and returns how many files it wrote and removed. Raises `UsageError`."""
        wanted = {name: _digest(name, content) for name, content in files.items()}
        pending = {name: wanted[name] for name in sorted(files) if self._digest(name) != wanted[name]}
        outdated = [] if keep_outdated else sorted(self.ours.keys() - files.keys())
        self._refuse_obstacles(pending, outdated)
        for left_by_killed_run in self.path.glob(f"{STAGING_PREFIX}*"):
            shutil.rmtree(left_by_killed_run, ignore_errors=True)
        changes = [
            # If this run is killed, the next one knows both the old and the new content as ours.
            (MANIFEST, _manifest(files=self.ours, pending=pending)),
            *((name, None) for name in outdated),
            *((name, files[name]) for name in pending),
            (MANIFEST, _manifest(files=self.ours | wanted if keep_outdated else wanted)),
        ]
        write_files(self.path, changes, replaceable={MANIFEST, *self.ours})
        for name in outdated:
            with suppress(OSError):
                for folder in Path(name).parents[:-1]:
                    (self.path / folder).rmdir()
        return len(pending), len(outdated)

    def _read_manifest(self) -> list[tuple[str, str]]:
        """The listed names with their hashes. After a killed run, a name may have two."""
        file = self.path / MANIFEST
        if not os.path.lexists(file):
            return []
        with suppress(ValueError, RecursionError):
            match json.loads(file.read_bytes()) if self._is_plain_file(MANIFEST) else None:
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

    def _digest(self, name: str) -> str:
        return _digest(name, (self.path / name).read_bytes()) if self._is_plain_file(name) else ""


def _manifest(**hashes: Mapping[str, str]) -> bytes:
    lists = {key: dict(sorted(each.items())) for key, each in hashes.items()}
    return f"{json.dumps({'version': 1, **lists}, indent=2)}\n".encode()


def _stays_inside(name: str) -> bool:
    # Windows' reading is the stricter: it knows drives, and both kinds of slash.
    path = PureWindowsPath(name)
    return bool(path.parts) and not path.anchor and ".." not in path.parts and "\0" not in name


def _digest(name: str, content: bytes) -> str:
    """The hash of a file. Line endings don't count in text, since git may convert them on checkout."""
    is_text = name.endswith((".md", ".svg"))
    return hashlib.sha256(content.replace(b"\r\n", b"\n") if is_text else content).hexdigest()
