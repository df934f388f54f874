"""The lock by which the commands that write take turns."""

import os
import sys
from collections.abc import Iterable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from tempfile import gettempdir
from zlib import crc32

from .._write.report import printable
from .output import echo


@contextmanager
def locked(folders: Iterable[Path]) -> Iterator[None]:
    """Locks each folder, after any command that has locked it. A killed process loses its locks."""
    with ExitStack() as held:
        # In one order, so that two commands never wait for each other.
        for folder in sorted(set(folders)):
            if not _lock_folder(folder, held):
                _lock_temporary_file(folder, held)
        yield


def _lock_folder(folder: Path, held: ExitStack) -> bool:
    """Locks the folder itself, which holds for every user. Windows and some network drives can't."""
    if sys.platform != "win32":
        import fcntl

        with suppress(OSError):
            descriptor = os.open(folder, os.O_RDONLY)
            held.callback(os.close, descriptor)
            try:
                fcntl.flock(descriptor, fcntl.LOCK_EX | fcntl.LOCK_NB)
            except BlockingIOError:
                _say_waiting(folder)
                fcntl.flock(descriptor, fcntl.LOCK_EX)
            return True
    return False


def _lock_temporary_file(folder: Path, held: ExitStack) -> None:
    from filelock import FileLock, Timeout

    name = crc32(os.fsencode(os.path.normcase(folder)))
    lock = FileLock(Path(gettempdir(), f"mkdocs-rebasely-{name:08x}.turn"))
    try:
        held.enter_context(lock.acquire(blocking=False))
    except Timeout:
        _say_waiting(folder)
        held.enter_context(lock)


def _say_waiting(folder: Path) -> None:
    echo(printable(f"Waiting for another command that writes in {folder}."), err=True)
