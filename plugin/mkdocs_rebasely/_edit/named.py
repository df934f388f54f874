"""Finds what a user wants to rename, and checks the new name."""

import posixpath
import re
import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from .._model.architecture import Component, Flow, View
from .._model.base import Base
from .._model.findings import UsageError
from .._model.knowledge import Knowledge
from .._model.notes import Note
from .._model.suggestions import Vocabulary
from .._read.formats.adr_discovery import DATED_NAME, NUMBERED_NAME
from .ids import kebab_case

_KIND = re.compile(r"(note|component|view|flow):")
# No link could name it, some file system would refuse it, or it would not be read as a note.
_UNFIT_NAME = re.compile(r'[/\\:*?"<>|#^`\[\]]|^(?:[._]|~\$|(?:index|readme)$)|\.$', re.IGNORECASE)


@dataclass(frozen=True, slots=True)
class Named:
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
    kind, name = _split(typed)
    everything = [each for base in knowledge.bases for each in _named_in(base) if kind in ("", each.kind)]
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


def checked_name(typed: str, old: Named) -> str:
    """The new name, with the number that a decision keeps. Raises `UsageError`."""
    subject, base = old.subject, old.base
    kind, name = _split(typed)
    name = name.removeprefix(f"{base.name}/")
    if kind not in ("", old.kind):
        raise UsageError(f"`{old.name}` is a {old.kind}, and can't become a {kind}.")
    if isinstance(subject, Note | Component) and subject.is_damaged:
        raise UsageError(f"`{old.name}` can't be read in full. Mend what `check` reports in {subject.path}.")
    is_unfit = old.kind != "component" and _UNFIT_NAME.search(name)
    needs_kebab_case = old.kind == "note" and base.format.has_fixed_layout and name != kebab_case(name)
    if is_unfit or needs_kebab_case or not (name and name.isprintable()):
        example = kebab_case(Path(name).stem if "/" in name else name)
        advice = f"Try `{example}`." if example not in ("", name) else "Choose another."
        raise UsageError(f"`{name}` can't be the name of a {old.kind}. {advice}")
    if isinstance(subject, Note) and subject.type == "decision":
        name = _with_number(name, old, subject)
    _refuse_taken(name, old)
    return name


def _split(typed: str) -> tuple[str, str]:
    name = unicodedata.normalize("NFC", typed.strip())
    return (kind[1], name[kind.end() :]) if (kind := _KIND.match(name)) else ("", name)


def _named_in(base: Base) -> Iterator[Named]:
    yield from (Named("note", posixpath.basename(each.id), base, each) for each in base.notes)
    yield from (Named("component", name, base, each) for name, each in base.components.items())
    if base.architecture:
        yield from (Named("view", each.name, base, each) for each in base.architecture.views)
        yield from (Named("flow", each.name, base, each) for each in base.architecture.flows)


def _with_number(name: str, old: Named, note: Note) -> str:
    pattern = DATED_NAME if DATED_NAME.match(old.name) else NUMBERED_NAME
    given, kept = pattern.match(name), pattern.match(old.name)
    if not (given and name[given.end() :]):
        return kept[0] + "-" * kept[0][-1].isdigit() + name if kept else name
    series = (
        each for each in old.base.notes if each.group == note.group and each.number and each is not note
    )
    if given[1] != note.number and (
        other := next((e for e in series if int(e.number) == int(given[1])), None)
    ):
        raise UsageError(f"{other.path} has the number {other.number}. Choose another, or give none.")
    return name


def _refuse_taken(name: str, old: Named) -> None:
    if name == old.name:
        raise UsageError(f"The {old.kind} is called `{name}` already.")
    for each in _named_in(old.base):
        if each.kind == old.kind and each.name.casefold() == name.casefold() and each != old:
            raise UsageError(
                f"{each.subject.path} already has a {old.kind} `{each.name}`. Choose another name."
            )
        if isinstance(each.subject, Flow) and old.kind == "component" and name in each.subject.actors:
            raise UsageError(f"`{name}` is an actor in {each.subject.path}. Choose another name.")
