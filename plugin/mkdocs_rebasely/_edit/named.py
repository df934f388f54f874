"""Finds the note, component, view or flow that a user wants to rename."""

import posixpath
import re
import unicodedata
from collections.abc import Iterator
from pathlib import Path

from msgspec import Struct

from .._model.architecture import Component, Flow, View
from .._model.base import Base
from .._model.findings import UsageError
from .._model.knowledge import Knowledge
from .._model.notes import Note
from .._model.suggestions import Vocabulary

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
    everything = [each for base in knowledge.bases for each in named_in(base) if kind in ("", each.kind)]
    found = [each for each in everything if f"/{each.full_name.partition(':')[2]}".endswith(f"/{name}")]
    exact = [each for each in found if each.full_name.partition(":")[2] == name]
    by_path = [each for each in everything if each.kind != "component" and each.file == Path(name).resolve()]
    match exact or found or by_path:
        case [one]:
            return one
        case []:
            hint = Vocabulary(each.name for each in everything).hint(name, "`kb list` gives the notes' ids.")
            raise UsageError(f"No {kind or 'note, component, view or flow'} is called `{name}`. {hint}")
        case several:
            choices = ", ".join(f"`{each.full_name}`" for each in several)
            raise UsageError(f"`{name}` names several things. Write one of {choices}.")


def split_kind(typed: str) -> tuple[str, str]:
    name = unicodedata.normalize("NFC", typed.strip())
    return (kind[1], name[kind.end() :]) if (kind := _KIND.match(name)) else ("", name)


def named_in(base: Base) -> Iterator[Named]:
    yield from (Named("note", posixpath.basename(each.id), base, each) for each in base.notes)
    yield from (Named("component", name, base, each) for name, each in base.components.items())
    if base.architecture:
        yield from (Named("view", each.name, base, each) for each in base.architecture.views)
        yield from (Named("flow", each.name, base, each) for each in base.architecture.flows)
