"""The one way in which commands write, replace and delete the user's files."""

import errno
import os
import shutil
from collections.abc import Collection
from contextlib import ExitStack
from pathlib import Path
from tempfile import TemporaryDirectory

from .._edit.plan import EditPlan
from .._model.files import relative_path
from .._model.findings import UsageError

STAGING_PREFIX = ".rebasely-staging-"


def write_files(
    folder: Path, changes: Collection[tuple[str, bytes | None]], replaceable: Collection[str] = ()
) -> None:
    """Makes all the changes in their order, or undoes them and raises `UsageError`.

    A change is a path within `folder` and its new content, or None to delete the file. An existing file is
    touched only if its path is in `replaceable`, and keeps its mode. Each file arrives by a rename, so even a
    killed process leaves none half written.
    """
    file = folder
    try:
        folder.mkdir(parents=True, exist_ok=True)
        with TemporaryDirectory(prefix=STAGING_PREFIX, dir=folder) as staging, ExitStack() as undo:
            for number, (name, content) in enumerate(changes):
                file = folder / name
                if content is not None:
                    Path(staging, str(number)).write_bytes(content)
            for number, (name, _) in enumerate(changes):
                file = folder / name
                if os.path.lexists(file) and name not in replaceable:
                    raise FileExistsError(errno.EEXIST, "A file is already there")
                _apply(file, Path(staging, str(number)), undo)
            undo.pop_all()
    except OSError as error:
        raise UsageError(f"{file} can't be written: {error.strerror}. No file was changed.") from error


def write_plan(plan: EditPlan) -> None:
    """As `write_files`. Only the files that the plan has read may be replaced or deleted."""
    # Deleting comes first, since the file system may not tell a new name from the old one by its case.
    if changes := [*((path, None) for path in plan.deleted), *plan.changes.items()]:
        folder = Path(os.path.commonpath([path.parent for path, _ in changes]))
        named = [(relative_path(path, folder), content) for path, content in changes]
        write_files(folder, named, {relative_path(path, folder) for path in plan.before})


def _apply(file: Path, staged: Path, undo: ExitStack) -> None:
    """Moves the staged file into place or, if there is none, deletes the file."""
    for parent in reversed(file.parents):
        if not parent.is_dir():
            parent.mkdir()
            undo.callback(parent.rmdir)
    if os.path.lexists(file):
        backup = staged.with_suffix(".old")
        shutil.copy2(file, backup, follow_symlinks=False)
        undo.callback(backup.replace, file)
        if staged.exists():
            shutil.copymode(file, staged)
    else:
        undo.callback(file.unlink, missing_ok=True)
    if staged.exists():
        staged.replace(file)
    else:
        file.unlink()
