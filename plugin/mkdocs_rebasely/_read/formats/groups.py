"""Sorts notes into few enough lists for the navigation, and binds them as a notebook."""

import heapq
from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace

from ..._model.notes import Group, Note, Notebook
from ..note_files import reading_order
from .documents import Entry

MAX_GROUPS = 12
LOOSE_NOTES = Group("notes", "Notes")

Trail = tuple[str, ...]
"""Names from the widest to the narrowest: folders, or a wing and its room."""
Listing = tuple[Group, Sequence[Entry]]


def gather(entries: Iterable[Entry], trail_of: Callable[[Entry], Trail]) -> dict[Trail, list[Entry]]:
    """By trail, in order. While there are too many, the smallest joins its parent; top-level ones go last."""
    members: dict[Trail, list[Entry]] = defaultdict(list)
    for entry in entries:
        members[trail_of(entry)].append(entry)
    waiting = [(len(trail) == 1, len(each), trail) for trail, each in members.items() if trail]
    heapq.heapify(waiting)
    while len(members) > MAX_GROUPS:
        _, size, trail = heapq.heappop(waiting)
        if len(members.get(trail, ())) == size:
            members[parent := trail[:-1]] += members.pop(trail)
            if parent:
                heapq.heappush(waiting, (len(parent) == 1, len(members[parent]), parent))
    return dict(sorted(members.items(), key=lambda each: [name.casefold() for name in each[0]]))


def title_of(trail: Trail) -> str:
    return " / ".join(name[:1].upper() + name[1:].replace("-", " ") for name in trail)


def tagged_by_folder(entries: Sequence[Entry]) -> list[Listing]:
    """A list for each folder. Tags decide nothing here, so they only show in a note's header."""
    for entry in entries:
        entry.show("Tags", ", ".join(entry.tags))
    gathered = gather(entries, lambda entry: entry.folders)
    return [(Group("/".join(t), title_of(t)) if t else LOOSE_NOTES, each) for t, each in gathered.items()]


def bind(
    folder: str,
    index: Entry | None,
    listings: Sequence[Listing],
    order: Callable[[Note], tuple[int, str, str, str]] = reading_order,
) -> Notebook:
    entries = [entry for _, members in listings for entry in members]
    taken = {entry.note.route.casefold() for entry in entries}
    groups: dict[str, Group] = {}
    notes: list[Note] = []
    for group, members in listings:
        # A note keeps its address beside a folder of the same name.
        route = f"{group.route}/all" if group.route.casefold() in taken else group.route
        if members:
            groups.setdefault(route, replace(group, route=route))
        notes += (replace(entry.note, group=route) for entry in members)
    findings = (finding for entry in (index, *entries) if entry for finding in entry.problems.findings)
    listed = tuple(sorted(notes, key=order))
    return Notebook(folder, index.note if index else None, listed, tuple(groups.values()), tuple(findings))
