"""Sorts notes into few enough lists for the navigation, and makes a notebook of them."""

import heapq
from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Sequence
from typing import TypeVar

from msgspec.structs import replace

from ..._model.notes import Group, Note, Notebook
from .documents import Entries, Entry
from .note_files import reading_order

T = TypeVar("T")

MAX_GROUPS = 12
LOOSE_NOTES = Group("notes", "Notes")

GroupPath = tuple[str, ...]
"""Names from the widest to the narrowest: folders, or a wing and its room."""
GroupEntries = tuple[Group, Sequence[Entry]]


def group_by_path(
    entries: Iterable[Entry], path_of: Callable[[Entry], GroupPath]
) -> dict[GroupPath, list[Entry]]:
    """Groups entries, sorted by path. Past `MAX_GROUPS` the smallest join their parents, subgroups first."""
    members: dict[GroupPath, list[Entry]] = defaultdict(list)
    for entry in entries:
        members[path_of(entry)].append(entry)
    waiting = [(len(path) == 1, len(group), path) for path, group in members.items() if path]
    heapq.heapify(waiting)
    while len(members) > MAX_GROUPS:
        _, size, path = heapq.heappop(waiting)
        if len(members.get(path, ())) == size:
            members[parent := path[:-1]] += members.pop(path)
            if parent:
                heapq.heappush(waiting, (len(parent) == 1, len(members[parent]), parent))
    return dict(sorted(members.items(), key=lambda pair: [name.casefold() for name in pair[0]]))


def title_of(path: GroupPath) -> str:
    return " / ".join(name[:1].upper() + name[1:].replace("-", " ") for name in path)


def lists_by_folder(entries: Iterable[Entry]) -> list[GroupEntries]:
    groups = group_by_path(entries, lambda entry: entry.folders).items()
    return [
        (Group("/".join(path), title_of(path)) if path else LOOSE_NOTES, members) for path, members in groups
    ]


def make_notebook(
    folder: str,
    read: Entries[T],
    listings: Collection[GroupEntries],
    order: Callable[[Note], tuple[int, str, str, str]] = reading_order,
) -> Notebook:
    """`listings` has the public entries: private ones must not shape the lists."""
    taken = {entry.note.route.casefold() for entry in read.public}
    groups: dict[str, Group] = {}
    notes = [entry.note for entry in read.results if entry.note.is_private]
    for group, members in listings:
        # A note keeps its address beside a folder of the same name.
        route = f"{group.route}/all" if group.route.casefold() in taken else group.route
        if members:
            groups.setdefault(route, replace(group, route=route))
        notes += (replace(entry.note, group=route) for entry in members)
    entries = filter(None, (read.index, *read.results))
    findings = (*read.private.findings, *(f for entry in entries for f in entry.fields.problems.findings))
    listed = tuple(sorted(notes, key=order))
    landing = read.index.note if read.index else None
    return Notebook(
        folder, landing, listed, tuple(groups.values()), findings, is_opt_in=read.private.is_opt_in
    )
