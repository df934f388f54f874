"""Checks the name that a user wants to give a note, component, view or flow."""

import re
from pathlib import Path

from .._model.architecture import Component, Flow
from .._model.findings import UsageError
from .._model.notes import Note
from .._read.formats.adr_discovery import DATED_NAME, NUMBERED_NAME
from .ids import kebab_case
from .named import Named, named_in, split_kind

# No link could name it, some file system would refuse it, or it would not be read as a note.
_UNFIT_NAME = re.compile(r'[/\\:*?"<>|#^`\[\]]|^(?:[._]|~\$|(?:index|readme)$)|\.$', re.IGNORECASE)


def checked_name(typed: str, old: Named) -> str:
    """The new name, with the number that a decision keeps. Raises `UsageError`."""
    subject, base = old.subject, old.base
    kind, name = split_kind(typed)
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
    for each in named_in(old.base):
        if each.kind == old.kind and each.name.casefold() == name.casefold() and each != old:
            raise UsageError(
                f"{each.subject.path} already has a {old.kind} `{each.name}`. Choose another name."
            )
        if isinstance(each.subject, Flow) and old.kind == "component" and name in each.subject.actors:
            raise UsageError(f"`{name}` is an actor in {each.subject.path}. Choose another name.")
