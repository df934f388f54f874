"""Sums up what a set of commits did to each described file."""

import posixpath
from collections import Counter, defaultdict
from collections.abc import Callable
from typing import NamedTuple

from .graph import newest_first
from .log import Log, Touch, Version


class Revision(NamedTuple):
    """A file's way from one content to another, by an unbroken run of commits."""

    old: Version
    new: Version
    touches: tuple[Touch, ...]


def exists(version: Version) -> bool:
    return bool(version.blob.strip("0"))


def net_revisions(log: Log, commits: int, is_described: Callable[[str], bool]) -> list[Revision]:
    """One for each file, or more where other commits changed the file between some of these."""
    by_end: dict[Version, tuple[Version, list[Touch]]] = {}
    for number in reversed(list(newest_first(commits))):
        for touch in _described(list(filter(log.is_own_work, log.by_commit[number])), is_described):
            before = touch.before[0]
            by_end[touch.after] = by_end.pop(before, (before, []))
            by_end[touch.after][1].append(touch)
    return _with_moves([Revision(start, end, tuple(touches)) for end, (start, touches) in by_end.items()])


def _described(touches: list[Touch], is_described: Callable[[str], bool]) -> list[Touch]:
    """What one commit did to described files, and where it added one of them again under another folder."""
    found = [each for each in touches if is_described(each.after.path) or is_described(each.before[0].path)]
    if deleted := {_name(each.after) for each in found if each.status == "D"}:
        counts = Counter((each.status, _name(each.after)) for each in touches)
        moved = {name for name in deleted if counts["A", name] == counts["D", name] == 1}
        added = (each for each in touches if each.status == "A" and _name(each.after) in moved)
        found += [each for each in added if not is_described(each.after.path)]
    return found


def _name(version: Version) -> str:
    return posixpath.basename(version.path)


def _with_moves(revisions: list[Revision]) -> list[Revision]:
    """The log knows only moves with no change. A deleted and an added file of one name are a move too."""
    by_name = defaultdict(list)
    for each in revisions:
        if exists(each.old) != exists(each.new):
            by_name[_name(each.new)].append(each)
    kept = dict.fromkeys(revisions)
    for pair in (each for each in by_name.values() if len(each) == 2):
        added, deleted = sorted(pair, key=lambda each: exists(each.old))
        if exists(added.new) and exists(deleted.old):
            del kept[added], kept[deleted]
            kept[Revision(deleted.old, added.new, deleted.touches + added.touches)] = None
    return list(kept)
