"""Finds the note, component, view or flow that a user wants to rename."""

import os
import posixpath
import re
import unicodedata
from collections.abc import Iterator
from pathlib import Path

from msgspec import Struct

from ..._model.architecture import Component, Flow, View
from ..._model.base import Base
from ..._model.findings import UsageError
from ..._model.knowledge import Knowledge
from ..._model.notes import Note
from ..._model.suggestions import Vocabulary
from ..._repo.git import Git
from ..._repo.text import MARKDOWN_SUFFIXES, YAML_SUFFIXES

_KIND = re.compile(r"(note|component|view|flow):")


class Named(Struct, frozen=True):
    kind: str
    name: str
    """For a note, the last part of its id."""
    base: Base
    subject: Note | Component | View | Flow

    @property
    def file(self) -> Path:
        return self.base.root / self.subject.path

    @property
    def full_name(self) -> str:
        own = self.subject.id if isinstance(self.subject, Note) else self.name
        return f"{self.kind}:{self.base.qualified(own)}"


def find_named(typed: str, knowledge: Knowledge) -> Named:
    """The one thing with a name, which may start with its kind and its base. Raises `UsageError`."""
    kind, name = split_kind(typed)
    everything = [named for base in knowledge.bases for named in named_in(base) if kind in ("", named.kind)]
    files = (named for named in everything if named.kind != "component")
    by_path = [named for named in files if named.file == Path(os.path.realpath(name.replace("\0", "")))]
    match _with_name(everything, name) or by_path or _with_name(everything, without_suffix(name)):
        case [one]:
            return one
        case []:
            hint = Vocabulary(named.name for named in everything).hint(
                name, "`kb list` gives the notes' ids."
            )
            raise UsageError(f"No {kind or 'note, component, view or flow'} is called `{name}`. {hint}")
        case several:
            choices = ", ".join(f"`{named.full_name}`" for named in several)
            raise UsageError(f"`{name}` names several things. Write one of {choices}.")


def is_renamed_already(old_typed: str, new_typed: str, knowledge: Knowledge) -> bool:
    """Whether git shows a file renamed from the one name to the other, and nothing uses the old one."""
    old, new = (Path(without_suffix(split_kind(typed)[1])).name for typed in (old_typed, new_typed))
    bodies = [note.body for note in knowledge.base_of] + [page.body for page in knowledge.site_pages]
    in_use = [link.target for body in bodies for link in body.links]
    in_use += (alias for note in knowledge.base_of for alias in note.aliases)
    if any(posixpath.basename(without_suffix(name)).casefold() == old.casefold() for name in in_use):
        return False
    for base in knowledge.bases:
        names = {named.name for named in named_in(base)}
        if new in names and old not in names:
            git = Git(base.top)
            deleted = git.answer("ls-files", "-z", "--deleted").split("\0")
            added = git.answer("ls-files", "-z", "--others", "--exclude-standard").split("\0")
            return old in map(_stem, deleted) and new in map(_stem, added)
    return False


def _stem(path: str) -> str:
    return unicodedata.normalize("NFC", Path(path).stem)


def _with_name(everything: list[Named], name: str) -> list[Named]:
    """The things with exactly this name or, if there are none, those whose name ends in `/name`."""
    found = [named for named in everything if f"/{named.full_name.partition(':')[2]}".endswith(f"/{name}")]
    return [named for named in found if named.full_name.partition(":")[2] == name] or found


def without_suffix(name: str, suffixes: tuple[str, ...] = (*MARKDOWN_SUFFIXES, *YAML_SUFFIXES)) -> str:
    return name.rpartition(".")[0] if name.lower().endswith(suffixes) else name


def split_kind(typed: str) -> tuple[str, str]:
    name = unicodedata.normalize("NFC", typed.strip())
    return (kind[1], name[kind.end() :]) if (kind := _KIND.match(name)) else ("", name)


def named_in(base: Base) -> Iterator[Named]:
    yield from (Named("note", posixpath.basename(note.id), base, note) for note in base.notes)
    yield from (Named("component", name, base, component) for name, component in base.components.items())
    if base.architecture:
        yield from (Named("view", view.name, base, view) for view in base.architecture.views)
        yield from (Named("flow", flow.name, base, flow) for flow in base.architecture.flows)
