"""Checks the name that a user wants to give a note, component, view or flow."""

import os
import re
from pathlib import Path

from msgspec import Struct

from ..._model.architecture import Component, Flow
from ..._model.files import relative_path
from ..._model.findings import UsageError
from ..._model.notes import Note
from ..._read.formats.adr_discovery import DATED_NAME, NUMBERED_NAME
from ..._repo.git import is_repository
from ..._repo.text import MARKDOWN_SUFFIXES, YAML_SUFFIXES
from ..ids import kebab_case
from .named import Named, named_in, split_kind, without_suffix

# No link could name it, some file system would refuse it, or it would not be read as a note.
_UNFIT_NAME = re.compile(r'[/\\:*?"<>|#^`\[\]]|^(?:[._]|~\$|(?:index|readme)$)|\.$', re.IGNORECASE)
_UNFIT_FOLDER = re.compile(r'[\\:*?"<>|#^`\[\]]|^[. ]|[. ]$')
_MAX_NAME_BYTES = 240


class NewName(Struct, frozen=True):
    name: str
    id: str
    """The name with the folders before it, for a note whose id has folders."""
    file: Path


def checked_name(typed: str, old: Named, *, is_path: bool = False) -> NewName:
    """The new name, with the number that a decision keeps. Raises `UsageError`.

    With `is_path`, a folder in it starts at the current one, and otherwise at that of the notes.
    """
    subject, base = old.subject, old.base
    kind, name = split_kind(typed)
    name = name if is_path else name.removeprefix(f"{base.name}/" if base.name else "")
    if kind not in ("", old.kind):
        raise UsageError(f"`{old.name}` is a {old.kind}, and can't become a {kind}.")
    if isinstance(subject, Note | Component) and subject.is_damaged:
        raise UsageError(f"`{old.name}` can't be read in full. Mend what `check` reports in {subject.path}.")
    folder = old.file.parent
    if old.kind != "component":
        name = without_suffix(name, MARKDOWN_SUFFIXES if old.kind == "note" else YAML_SUFFIXES)
        folder, name = _folder_and_name(name, old, is_path=is_path)
    is_unfit = old.kind != "component" and (
        _UNFIT_NAME.search(name) or len(os.fsencode(name)) > _MAX_NAME_BYTES
    )
    needs_kebab_case = old.kind == "note" and base.format.has_fixed_layout and name != kebab_case(name)
    if is_unfit or needs_kebab_case or not (name and name.isprintable()):
        example = kebab_case(Path(name).stem if "/" in name else name)
        advice = f"Try `{example}`." if example not in ("", name) else "Choose another."
        raise UsageError(f"`{name}` can't be the name of a {old.kind}. {advice}")
    if isinstance(subject, Note) and subject.type == "decision":
        name = _with_number(name, old, subject)
        _refuse_taken_number(name, folder, old, subject)
    if name != old.name or folder == old.file.parent:
        _refuse_taken(name, old)
    if old.kind == "component":
        return NewName(name, name, old.file)
    file = folder / f"{name}{old.file.suffix}"
    has_folders = isinstance(subject, Note) and not base.format.has_fixed_layout
    return NewName(name, relative_path(folder / name, top_folder(old)) if has_folders else name, file)


def top_folder(old: Named) -> Path:
    return old.base.root / (old.base.notebook.folder if old.base.notebook else "")


def _folder_and_name(typed: str, old: Named, *, is_path: bool) -> tuple[Path, str]:
    """Splits what the user typed into a folder and a name.

    If the folder can't be used, the whole text is returned as the name, which is then refused.
    """
    start, slash, name = typed.replace(os.sep, "/").rpartition("/")
    if not slash:
        return old.file.parent, typed
    top = top_folder(old)
    folder = Path(os.path.realpath(start or "/") if is_path else os.path.normpath(top / start.lstrip("/")))
    if folder == old.file.parent:
        return folder, name or old.name
    is_movable = old.kind == "note" and not old.base.format.has_fixed_layout and typed.isprintable()
    is_inside = is_movable and folder.is_relative_to(top) and folder.resolve() == folder
    if not is_inside or any(map(_UNFIT_FOLDER.search, folder.relative_to(top).parts)):
        return old.file.parent, typed
    if nested := next(
        (up for up in (folder, *folder.parents) if top in up.parents and is_repository(up)), None
    ):
        raise UsageError(f"{nested} is another repository. Choose another folder.")
    return folder, name or old.name


def _with_number(name: str, old: Named, note: Note) -> str:
    pattern = DATED_NAME if DATED_NAME.match(old.name) else NUMBERED_NAME
    given, kept = pattern.match(name), pattern.match(old.name)
    if not (given and name[given.end() :]):
        return kept[0] + "-" * kept[0][-1].isdigit() + name if kept else name
    return name


def _refuse_taken_number(name: str, folder: Path, old: Named, note: Note) -> None:
    given = None if DATED_NAME.match(name) else NUMBERED_NAME.match(name)
    if not given or (given[1] == note.number and folder == old.file.parent):
        return
    for other in old.base.notes:
        is_in_series = old.base.format.has_fixed_layout or (old.base.root / other.path).parent == folder
        if is_in_series and other is not note and other.number and int(other.number) == int(given[1]):
            raise UsageError(f"{other.path} has the number {other.number}. Choose another.")


def _refuse_taken(name: str, old: Named) -> None:
    if name == old.name:
        raise UsageError(f"The {old.kind} is called `{name}` already.")
    for other in named_in(old.base):
        subject = other.subject
        if other.kind == old.kind and other != old:
            if other.name.casefold() == name.casefold():
                raise UsageError(
                    f"{subject.path} already has a {old.kind} `{other.name}`. Choose another name."
                )
            if isinstance(subject, Note) and name.casefold() in map(str.casefold, subject.aliases):
                raise UsageError(f"`{name}` is an alias of {subject.path}. Choose another name.")
        if isinstance(subject, Flow) and old.kind == "component" and name in subject.actors:
            raise UsageError(f"`{name}` is an actor in {subject.path}. Choose another name.")
