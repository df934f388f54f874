"""Compares two lists of lines, in time that grows about as their length does."""

import re
from collections import defaultdict
from collections.abc import Hashable, Sequence
from contextlib import suppress
from difflib import Match, SequenceMatcher
from itertools import count
from pathlib import Path
from tempfile import TemporaryDirectory

from ...._repo.git import Git, GitError

MAX_DIFFLIB_LINES = 500
"""Up to here difflib is quicker than starting git. Its time grows with the square of the length, or worse."""

_HUNK = re.compile(r"^@@ -(\d+)\S* \+(\d+).*\n((?:[-+ ].*\n)*)", re.MULTILINE)
# Each overrides a setting of the user's, which must not change the result.
_DIFF_OPTIONS = (
    "--text",
    "--no-color",
    "--no-ext-diff",
    "--no-textconv",
    "--no-indent-heuristic",
    "--diff-algorithm=myers",
    "--unified=0",
)


class LineMatcher(SequenceMatcher[Hashable]):
    """A `SequenceMatcher` that leaves long inputs to `git diff`."""

    def __init__(self, old: Sequence[Hashable], new: Sequence[Hashable]) -> None:
        super().__init__(None, old, new)
        self._old, self._new = old, new

    def get_matching_blocks(self) -> list[Match]:
        old, new = self._old, self._new
        if not old or not new or max(len(old), len(new)) <= MAX_DIFFLIB_LINES:
            return super().get_matching_blocks()
        removed, added = _changed_indexes(_git_diff(old, new))
        kept_in_old = (index for index in range(len(old)) if index not in removed)
        kept_in_new = (index for index in range(len(new)) if index not in added)
        blocks: list[Match] = []
        for old_index, new_index in zip(kept_in_old, kept_in_new, strict=False):
            # If git failed, this still gives a true diff, though a longer one.
            if old[old_index] != new[new_index]:
                continue
            if blocks and old_index - blocks[-1].a == new_index - blocks[-1].b == blocks[-1].size:
                blocks[-1] = Match(blocks[-1].a, blocks[-1].b, blocks[-1].size + 1)
            else:
                blocks.append(Match(old_index, new_index, 1))
        return [*blocks, Match(len(old), len(new), 0)]


def _git_diff(old: Sequence[Hashable], new: Sequence[Hashable]) -> str:
    """Git's patch between two files that have a number for each line, and equal numbers for equal lines."""
    numbers: dict[Hashable, int] = defaultdict(count().__next__)
    with TemporaryDirectory() as temporary:
        folder = Path(temporary)
        for name, lines in (("old", old), ("new", new), ("patch", ())):
            (folder / name).write_bytes(b"".join(b"%d\n" % numbers[line] for line in lines))
        with suppress(GitError):  # Git exits with 1 when the files differ.
            Git(folder).run(
                "diff", "--no-index", *_DIFF_OPTIONS, f"--output={folder / 'patch'}", "old", "new"
            )
        return (folder / "patch").read_text(encoding="utf-8", errors="replace")


def _changed_indexes(patch: str) -> tuple[set[int], set[int]]:
    """The indexes of the old lines that a patch removes, and of the new lines that it adds."""
    removed: set[int] = set()
    added: set[int] = set()
    for old_start, new_start, body in _HUNK.findall(patch):
        signs = [line[0] for line in body.splitlines()]
        old_signs = (sign for sign in signs if sign != "+")
        new_signs = (sign for sign in signs if sign != "-")
        removed.update(index for index, sign in enumerate(old_signs, int(old_start) - 1) if sign == "-")
        added.update(index for index, sign in enumerate(new_signs, int(new_start) - 1) if sign == "+")
    return removed, added
