"""The one way in which commands write, replace and delete the user's files.

A command first saves what it is about to overwrite in a journal, and deletes that when it is done. If it
fails, it undoes its changes from the journal. If it is killed, the next command does.
"""

import hashlib
import os
import shutil
import stat
import sys
from collections.abc import Collection, Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path

from msgspec import DecodeError, Struct, msgpack

from .._edit.plan import Change, changed_meanwhile
from .._model.findings import UsageError
from .._write.report import printable
from .lock import locked
from .output import echo

STAGING = ".rebasely-staging"
_JOURNAL = f"{STAGING}/journal"


class _Step(Struct, frozen=True):
    """What it takes to undo a `Change`. Paths are as `_stored` gives them."""

    path: bytes
    old_path: bytes
    staged: bytes
    """Where the content is written before a rename puts it in place."""
    before: bytes | None
    after_digest: bytes | None
    access: tuple[int, int, int] | None
    """The file's mode, owner and group. A new file has none, and gets the usual ones."""
    new_folders: list[bytes]


class _Journal(Struct, frozen=True):
    command: str
    steps: list[_Step]


@contextmanager
def writing(home: Path, others: Iterable[Path] = (), command: str = "") -> Iterator[None]:
    """Locks some folders, and undoes what a killed command left half done in them.

    Read the files and call `write_files` within it, with the same `home` and `command`.
    """
    folders = {home, *others}
    missing = [folder for folder in (home, *home.parents) if not os.path.lexists(folder)]
    try:
        _make_folder(home)
        with locked(folder for folder in folders if folder.is_dir()):
            _recover(home, folders, command)
            yield
    finally:
        _remove_if_empty(missing)


def write_files(home: Path, changes: Sequence[Change], command: str = "") -> None:
    """Makes all the changes in their order, or none. Raises `UsageError`.

    The journal is kept in `home`. Each file arrives by a rename, so none is ever half written.
    """
    if not changes:
        return
    file, steps, started = home, [], 0
    try:
        (home / STAGING).mkdir()
        # The journal may hold private text, which must not be committed after a kill.
        (home / STAGING / ".gitignore").write_bytes(b"*\n")
        steps = [_step(home, change, number) for number, change in enumerate(changes)]
        _create(home / _JOURNAL, msgpack.encode(_Journal(command, steps)), (0o600, -1, -1))
        # All content is on the disk before the first change, so a full disk changes nothing.
        for change, step in zip(changes, steps, strict=True):
            file = change.path
            if change.after is not None:
                _create(_path(home, step.staged), change.after, step.access)
        for change, step in zip(changes, steps, strict=True):
            file = change.path
            _refuse_if_changed(change)
            started += 1
            _apply(change, _path(home, step.staged))
    except BaseException as error:
        _undo(home, steps, steps[:started])
        if isinstance(error, OSError):
            raise _not_writable(file, error) from error
        raise
    for change in changes:
        if change.after is None:
            _remove_if_empty(folder for folder in change.path.parents if home in folder.parents)
    shutil.rmtree(home / STAGING)


def _make_folder(folder: Path) -> None:
    try:
        folder.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise _not_writable(folder, error) from error


def _not_writable(path: Path, error: OSError) -> UsageError:
    return UsageError(f"{path} can't be written: {error.strerror}. No file was changed.")


def _step(home: Path, change: Change, number: int) -> _Step:
    new_folders = [folder for folder in change.path.parents if not os.path.isdir(folder)]
    folder = change.path.parents[len(new_folders)]
    # A rename can't cross from one disk to another.
    if folder.is_relative_to(home) and folder.stat().st_dev == home.stat().st_dev:
        folder = home / STAGING
    staged = folder / f"{STAGING}-{number}"
    access = None
    with suppress(FileNotFoundError, NotADirectoryError):
        status = (change.moved_from or change.path).stat()
        access = stat.S_IMODE(status.st_mode), status.st_uid, status.st_gid
    return _Step(
        _stored(home, change.path),
        _stored(home, change.old_path),
        _stored(home, staged),
        change.before,
        _digest(change.after),
        access,
        [_stored(home, folder) for folder in new_folders],
    )


def _refuse_if_changed(change: Change) -> None:
    if change.before is None and os.path.lexists(change.path):
        raise UsageError(f"{change.path} can't be written: A file is already there. No file was changed.")
    if _content(change.old_path) != change.before:
        raise changed_meanwhile(change.old_path)


def _apply(change: Change, staged: Path) -> None:
    if change.after is None:
        change.path.unlink()
        return
    change.path.parent.mkdir(parents=True, exist_ok=True)
    staged.replace(change.old_path)
    if str(change.old_path) != str(change.path):
        change.old_path.rename(change.path)


def _recover(home: Path, folders: Collection[Path], command: str) -> None:
    if not os.path.lexists(home / STAGING):
        return
    try:
        journal = msgpack.decode(_content(home / _JOURNAL) or b"", type=_Journal)
    except DecodeError:
        journal = _Journal("", [])  # It is missing or cut short, so there is nothing to undo.
    steps = [step for step in journal.steps if _is_confined(home, step, folders)]
    digests = [(step, _digest(_content(_path(home, step.path)))) for step in steps]
    done = [step for step, digest in digests if digest == step.after_digest]
    is_unfinished = any(
        digest != step.after_digest and (digest == _digest(step.before) or step.after_digest is None)
        for step, digest in digests
    )
    is_repeated = bool(command) and command == journal.command
    # A command that got to its end stands, unless it is run again, and so must find what it first found.
    must_undo = is_unfinished or (is_repeated and len(done) == len(steps))
    _undo(home, steps, steps if must_undo else [])
    if must_undo and done and journal.command and not is_repeated:
        echo(printable(f"`{journal.command}` was interrupted, and is now undone. Run it again."), err=True)


def _is_confined(home: Path, step: _Step, folders: Collection[Path]) -> bool:
    """Whether a step touches only the user's files in the folders. A journal may have come with a commit."""
    names = (step.path, step.old_path, step.staged, *step.new_folders)
    paths = [Path(os.path.realpath(_path(home, name))) for name in names if b"\0" not in name]
    is_staged = _path(home, step.staged).name.startswith(f"{STAGING}-")
    is_inside = (any(map(path.is_relative_to, folders)) and not is_in_git_folder(path) for path in paths)
    return is_staged and len(paths) == len(names) and all(is_inside)


def is_in_git_folder(path: Path) -> bool:
    return any(part.lower() == ".git" for part in path.parts)


def _undo(home: Path, steps: Sequence[_Step], started: Sequence[_Step]) -> None:
    """Takes back the steps that were started, and clears up. A file that was edited since is left alone."""
    for step in steps:
        _discard(_path(home, step.staged))
    for step in reversed(started):
        path, old_path, staged = (_path(home, name) for name in (step.path, step.old_path, step.staged))
        if _digest(_content(path)) == step.after_digest:
            if step.before is None:
                _discard(path)
            else:
                path.parent.mkdir(parents=True, exist_ok=True)
                _create(staged, step.before, step.access)
                staged.replace(path)
            if step.old_path != step.path:
                path.rename(old_path)
        _remove_if_empty(_path(home, folder) for folder in step.new_folders)
    if os.path.lexists(home / STAGING):
        shutil.rmtree(home / STAGING)


def _create(path: Path, content: bytes, access: tuple[int, int, int] | None) -> None:
    """Writes a new file. It has its permissions before it has its content."""
    with path.open("xb") as file:
        if access:
            mode, owner, group = access
            # Only root may give a file away, and some file systems have neither owners nor modes.
            if sys.platform != "win32":
                with suppress(OSError):
                    os.fchown(file.fileno(), owner if os.geteuid() == 0 else -1, group)
            with suppress(OSError):
                path.chmod(mode)
        file.write(content)


def _discard(path: Path) -> None:
    if os.path.lexists(path):
        if sys.platform == "win32":
            path.chmod(stat.S_IWRITE)  # It can't delete a read-only file.
        path.unlink()


def _remove_if_empty(folders: Iterable[Path]) -> None:
    for folder in folders:
        with suppress(OSError):
            folder.rmdir()


def _content(path: Path) -> bytes | None:
    return path.read_bytes() if os.path.isfile(path) else None


def _digest(content: bytes | None) -> bytes | None:
    return None if content is None else hashlib.sha256(content).digest()


def _stored(home: Path, path: Path) -> bytes:
    """A path as the journal has it: relative where possible, so that it holds if the folder is moved."""
    return bytes(path.relative_to(home) if path.is_relative_to(home) else path)


def _path(home: Path, stored: bytes) -> Path:
    return home / os.fsdecode(stored)
