"""Tells what became of each step of a flow."""

from collections import Counter
from collections.abc import Hashable, Sequence

from ..architecture import Step
from ..changes import StepChange, StepMark

# No number of looser matches outweighs one step that stays as it is.
# Keeping its number only breaks ties, as when two steps swap round a third.
_SAME, _SAME_LABEL, _SAME_ENDS, _SAME_NUMBER = 1_000_000, 300, 200, 1


def diff_steps(old: Sequence[Step], new: Sequence[Step]) -> tuple[StepChange, ...]:
    """Each step with what became of it. The time is quadratic, but the format allows only 60 steps."""
    in_order = _align(old, new)
    origins = dict(in_order)
    # Out of order, the same participants alone don't make it the same step.
    for key in (_content, _label):
        taken = set(origins.values())
        unpaired = [index for index in range(len(old)) if index not in taken]
        for index, step in enumerate(new):
            origin = next((old_index for old_index in unpaired if key(old[old_index]) == key(step)), None)
            if index not in origins and origin is not None:
                origins[index] = origin
                unpaired.remove(origin)

    removed = sorted(set(range(len(old))) - set(origins.values()))
    changes = []
    for index in range(len(new) + 1):
        next_kept = min((origin for at, origin in in_order.items() if at >= index), default=len(old))
        while removed and removed[0] < next_kept:
            gone = removed.pop(0)
            changes.append(StepChange(old[gone], None, "removed", gone + 1, None))
        if index in origins:
            before, after = old[origins[index]], new[index]
            mark = _mark(before, after, is_in_order=index in in_order)
            changes.append(StepChange(before, after, mark, origins[index] + 1, index + 1))
        elif index < len(new):
            changes.append(StepChange(None, new[index], "added", None, index + 1))
    return tuple(changes)


def _align(old: Sequence[Step], new: Sequence[Step]) -> dict[int, int]:
    """The best pairs that keep their order, as old indexes by new ones."""
    surplus = Counter(map(_content, old))
    surplus.subtract(map(_content, new))

    def likeness(i: int, j: int) -> int:
        before, after = old[i], new[j]
        if _content(before) == _content(after):
            return _SAME + _SAME_NUMBER * (i == j)
        # A step that is still there as often as before has moved at most.
        if surplus[_content(before)] <= 0 or surplus[_content(after)] >= 0:
            return 0
        if before.label == after.label:
            return _SAME_LABEL
        return _SAME_ENDS if (before.source, before.target) == (after.source, after.target) else 0

    best = [[0] * (len(new) + 1) for _ in range(len(old) + 1)]
    for i in reversed(range(len(old))):
        for j in reversed(range(len(new))):
            best[i][j] = max(best[i + 1][j], best[i][j + 1], best[i + 1][j + 1] + likeness(i, j))
    pairs, i, j = {}, 0, 0
    while i < len(old) and j < len(new):
        if (score := likeness(i, j)) and best[i][j] == best[i + 1][j + 1] + score:
            pairs[j] = i
            i, j = i + 1, j + 1
        elif best[i][j] == best[i + 1][j]:
            i += 1
        else:
            j += 1
    return pairs


def _mark(before: Step, after: Step, *, is_in_order: bool) -> StepMark:
    if _content(before) == _content(after):
        return "unchanged" if is_in_order else "moved"
    return "rerouted" if before.label == after.label else "relabelled"


def _content(step: Step) -> Hashable:
    return step.source, step.target, step.label


def _label(step: Step) -> Hashable:
    return step.label
