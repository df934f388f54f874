"""Sums up what a set of commits did to each described file."""

import posixpath
from collections import Counter, defaultdict
from collections.abc import Callable, Container, Mapping
from typing import NamedTuple

from .graph import newest_first
from .log import Log, Touch, Version


class Revision(NamedTuple):
    """The net change to a file that an unbroken run of commits made."""

    old: Version
    new: Version
    touches: tuple[Touch, ...]


def net_revisions(
    log: Log,
    commits: int,
    is_described: Callable[[str], bool],
    seen: Container[Touch] = (),
    starts: Mapping[Touch, Version] = {},
) -> list[Revision]:
    """A revision for each described file, or several if other commits changed it in between.

    `starts` has the version from which a touch counts, if a part of it was seen.
    """
    by_end: dict[Version, tuple[Version, list[Touch]]] = {}
    for number in reversed(list(newest_first(commits))):
        for touch in _described(list(filter(log.is_own_work, log.by_commit[number])), is_described):
            if touch in seen:
                continue
            before = starts.get(touch, touch.before[0])
            by_end[touch.after] = by_end.pop(before, (before, []))
            by_end[touch.after][1].append(touch)
    return _with_moves([Revision(start, end, tuple(touches)) for end, (start, touches) in by_end.items()])


def _described(touches: list[Touch], is_described: Callable[[str], bool]) -> list[Touch]:
    """What one commit did to described files, and where it added one of them again under another folder."""
    described = [
        touch for touch in touches if is_described(touch.after.path) or is_described(touch.before[0].path)
    ]
    if deleted := {_name(touch.after) for touch in described if touch.status == "D"}:
        counts = Counter((touch.status, _name(touch.after)) for touch in touches)
        moved = {name for name in deleted if counts["A", name] == counts["D", name] == 1}
        added = (touch for touch in touches if touch.status == "A" and _name(touch.after) in moved)
        described += [touch for touch in added if not is_described(touch.after.path)]
    return described


def _name(version: Version) -> str:
    return posixpath.basename(version.path)


def _with_moves(revisions: list[Revision]) -> list[Revision]:
    """Joins a deleted and an added file of one name into a move. The log knows only unchanged moves."""
    by_name = defaultdict(list)
    for revision in revisions:
        if revision.old.exists != revision.new.exists:
            by_name[_name(revision.new)].append(revision)
    kept = dict.fromkeys(revisions)
    for pair in by_name.values():
        if len(pair) != 2:
            continue
        added, deleted = sorted(pair, key=lambda revision: revision.old.exists)
        if added.new.exists and deleted.old.exists:
            del kept[added], kept[deleted]
            kept[Revision(deleted.old, added.new, deleted.touches + added.touches)] = None
    return list(kept)
