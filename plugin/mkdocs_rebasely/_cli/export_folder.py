"""Writes an export into a folder that may hold the user's own files too."""

import hashlib
import json
import os
from collections.abc import Collection, Mapping
from contextlib import suppress
from pathlib import Path, PureWindowsPath

from .._model.findings import UsageError

MANIFEST = ".rebasely-export.json"
_NAMED_OBSTACLES = 20


class ExportFolder:
    """A file is ours if the manifest lists it with the hash that it still has. Raises `OSError`."""

    def __init__(self, path: Path) -> None:
        """Raises `UsageError`."""
        self.path = path.resolve()
        self._listed = self._read_manifest()
        self.ours = {name: digest for name, digest in self._listed.items() if self._digest(name) == digest}

    def update(self, files: Mapping[str, bytes]) -> tuple[int, int]:
        """How many files it wrote and removed. Raises `UsageError` before it has touched any."""
        wanted = {name: _digest(name, content) for name, content in files.items()}
        pending = [name for name in sorted(files) if self._digest(name) != wanted[name]]
        outdated = sorted(self.ours.keys() - files.keys())
        self._refuse_obstacles(pending, outdated)
        # An interrupted run may have written a file that it lists with an older hash.
        self.ours |= {name: wanted[name] for name in (wanted.keys() & self._listed.keys()) - set(pending)}
        self.path.mkdir(parents=True, exist_ok=True)
        try:
            for name in outdated:
                self._remove(name)
            for name in pending:
                self._write(name, files[name])
                self.ours[name] = wanted[name]
        finally:
            manifest = {"version": 1, "files": dict(sorted(self.ours.items()))}
            self._write(MANIFEST, f"{json.dumps(manifest, indent=2)}\n".encode())
        return len(pending), len(outdated)

    def _read_manifest(self) -> dict[str, str]:
        file = self.path / MANIFEST
        if not os.path.lexists(file):
            return {}
        with suppress(ValueError, RecursionError):
            match json.loads(file.read_bytes()) if self._is_plain_file(MANIFEST) else None:
                case {"version": 1, "files": dict(files)}:
                    return {name: digest for name, digest in files.items() if digest and _stays_inside(name)}
        raise UsageError(
            f"{file} is not the list of an export's files, so ours can't be told from yours. "
            "Restore it, or export to an empty folder."
        )

    def _refuse_obstacles(self, pending: Collection[str], outdated: Collection[str]) -> None:
        # Where the file system ignores letter case, a renamed file stands in its own way.
        leaving = {name.casefold(): self.path / name for name in outdated}
        obstacles = {}
        for name in pending:
            file, former = self.path / name, leaving.get(name.casefold())
            is_renamed = former and self._is_plain_file(name) and file.samefile(former)
            if blocked := self._blocked_folder(name):
                obstacles[blocked] = "is a symbolic link or a file, where a folder must go"
            elif os.path.lexists(file) and name not in self.ours and not is_renamed:
                was_ours = name in self._listed
                obstacles[name] = "was changed since the export" if was_ours else "is not from an export"
        if obstacles:
            lines = [f"{name} {reason}" for name, reason in obstacles.items()]
            more = f"; and {len(lines) - _NAMED_OBSTACLES} more" if len(lines) > _NAMED_OBSTACLES else ""
            raise UsageError(
                f"Nothing was written to {self.path}: {'; '.join(lines[:_NAMED_OBSTACLES])}{more}. "
                "Move or delete what is in the way, or export to another folder."
            )

    def _blocked_folder(self, name: str) -> str:
        """The first folder on the way to a file that is there, but is no real folder."""
        parts = name.split("/")
        for depth in range(1, len(parts)):
            folder = self.path.joinpath(*parts[:depth])
            if os.path.lexists(folder) and (not folder.is_dir() or folder.resolve() != folder):
                return "/".join(parts[:depth])
        return ""

    def _is_plain_file(self, name: str) -> bool:
        file = self.path / name
        return not self._blocked_folder(name) and not file.is_symlink() and file.is_file()

    def _digest(self, name: str) -> str:
        return _digest(name, (self.path / name).read_bytes()) if self._is_plain_file(name) else ""

    def _write(self, name: str, content: bytes) -> None:
        file = self.path / name
        file.parent.mkdir(parents=True, exist_ok=True)
        # A new file, so that nothing is written through a hard link.
        file.unlink(missing_ok=True)
        with file.open("xb") as stream:
            stream.write(content)

    def _remove(self, name: str) -> None:
        (self.path / name).unlink()
        del self.ours[name]
        with suppress(OSError):
            for folder in Path(name).parents[:-1]:
                (self.path / folder).rmdir()


def _stays_inside(name: str) -> bool:
    # Windows' reading is the stricter: it knows drives, and both kinds of slash.
    path = PureWindowsPath(name)
    return bool(path.parts) and not path.anchor and ".." not in path.parts and "\0" not in name


def _digest(name: str, content: bytes) -> str:
    """A checkout that turns line ends edits nothing."""
    is_text = name.endswith((".md", ".svg"))
    return hashlib.sha256(content.replace(b"\r\n", b"\n") if is_text else content).hexdigest()
