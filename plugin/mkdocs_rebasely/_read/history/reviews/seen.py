"""Tells by their content which changes an author has seen, where ancestry does not."""

from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence
from functools import cache, partial

from ...._model.history import Fingerprint, Review, SeenFile
from ..described import DescribedCode
from ..edits import Edits, is_conversion
from ..log import Touch, Version
from .fingerprints import MODULUS, described_lines, file_key, short_blob, sum_of_pairs, syntax_hash, text_hash
from .hunks import Hunk, hunks_between, patched, without_some

MAX_EARLIER_CHANGES = 30
MAX_LATER_CHANGES = 5
"""How many changes to a file, before and after a review's commit, are searched for the reviewed change."""


class SeenByReview:
    """Finds the changes that one review covers."""

    def __init__(
        self, code: DescribedCode, review: Review, added: Collection[int], *, is_lenient: bool
    ) -> None:
        """`added` has the commits that added the review. `is_lenient` says that layout needs no review."""
        self.parts: dict[Touch, str] = {}
        """For a change that was seen in part, the file with only that part. `changes` fills it."""
        self._code, self._review, self._graph = code, review, code.log.graph
        self._added, self._is_lenient = added, is_lenient
        self._until_review = self._graph.ancestry(added or [self._graph.head])
        self._lines = cache(partial(described_lines, code))
        self._sum = cache(lambda version: sum_of_pairs(self._lines(version) or ()))
        self._files: dict[int, list[SeenFile]] = defaultdict(list)
        for file in review.files:
            self._files[file.key].append(file)

    def changes(self, path: str) -> set[int]:
        """The commits whose change to a file the reviewer saw."""
        names = self._code.log.names_of(path)
        touches = self._code.log.touches_of(names)
        earlier = [touch for touch in touches if self._until_review >> touch.commit & 1]
        later = [touch for touch in touches if not self._until_review >> touch.commit & 1]
        seen: set[int] = set()
        for name in names:
            versions = self._files.get(file_key(self._review.nonce, name), [])
            for version in versions:
                # The last is what was on disk, which may be committed after its review.
                seen |= self._leading_to(name, version, earlier, later if version is versions[-1] else [])
        return seen

    def _leading_to(self, path: str, file: SeenFile, earlier: list[Touch], later: list[Touch]) -> set[int]:
        """The commits that made a version that was seen, of those before the review and after it."""

        def makes_it(touch: Touch) -> bool:
            if touch.after.path == path:
                return file.blob == short_blob(touch.after)
            return not file.blob and touch.before[0].path == path

        def leading_to(touch: Touch) -> set[int]:
            commits = self._graph.ancestry([touch.commit])
            return {other.commit for other in (*earlier, *later) if commits >> other.commit & 1}

        exact = [touch for touch in earlier if makes_it(touch)][-1:]
        if not exact or exact != earlier[-1:]:
            exact = [touch for touch in later if makes_it(touch)][:1] or exact
        if exact:
            return leading_to(exact[0])
        if not (seen := file.fingerprint):
            return set()
        nearby = [*earlier[-MAX_EARLIER_CHANGES:], *later[:MAX_LATER_CHANGES]]
        first_end = max(min(len(earlier), MAX_EARLIER_CHANGES) - 1, 0)
        if found := self._reapplied(nearby, first_end, seen):
            base, run = found
            return leading_to(base) - {base.commit} | {touch.commit for touch in run}
        # The commit that has the review may have later changes too, as a squash does.
        if earlier and earlier[-1].commit in self._added:
            last = earlier[-1]
            if self._is_lenient and seen.syntax and seen.syntax == syntax_hash(self._code, last.after):
                return leading_to(last)
            if start := self._find_part(earlier[-MAX_EARLIER_CHANGES:], seen):
                return leading_to(start) - {start.commit}
        return set()

    def _reapplied(
        self, touches: Sequence[Touch], first_end: int, seen: Fingerprint
    ) -> tuple[Touch, Sequence[Touch]] | None:
        """An unbroken run of touches that gives the reviewed file if it is applied to an older version.

        It comes with the touch that replaced that version.
        """
        for end in range(first_end, len(touches)):
            for start in range(end, -1, -1):
                before, after = touches[start].before[0], touches[end].after
                for base in reversed(touches[: start + 1]):
                    if self._excess(base, before, after, seen) == 0 and self._gives(
                        seen, base, before, self._hunks(before, after)
                    ):
                        return base, touches[start : end + 1]
                if not start or touches[start - 1].after != before:
                    break
        return None

    def _find_part(self, touches: Sequence[Touch], seen: Fingerprint) -> Touch | None:
        """Finds the hunks of the last touch that were seen, and the touch that replaced what they were on."""
        before, after = touches[-1].before[0], touches[-1].after
        # The lines of a symbol make no file that the rest could be weighed against.
        if self._code.symbols(before.path, after.path) or (old := self._lines(before)) is None:
            return None
        bases = {self._excess(base, before, after, seen): base for base in touches}
        for hunks, excess in without_some(old, self._hunks(before, after), bases):
            if self._gives(seen, bases[excess], before, hunks):
                self.parts[touches[-1]] = "\n".join(patched(old, hunks))
                return bases[excess]
        return None

    def _excess(self, base: Touch, before: Version, after: Version, seen: Fingerprint) -> int | None:
        """By how much the reviewed sum is missed if a change is applied to what a touch replaced."""
        versions = base.before[0], before, after
        if any(self._lines(version) is None for version in versions):
            return None
        start, old, new = map(self._sum, versions)
        return (start + new - old - seen.pairs) % MODULUS

    def _gives(self, seen: Fingerprint, base: Touch, before: Version, hunks: Sequence[Hunk]) -> bool:
        """Whether hunks that were applied to one version give the reviewed text on what a touch replaced."""
        undone = self._hunks(before, base.before[0])
        return text_hash(patched(self._lines(before) or (), [*undone, *hunks])) == seen.text

    def _hunks(self, old: Version, new: Version) -> list[Hunk]:
        return hunks_between(self._lines(old) or (), self._lines(new) or ())


def seen_by_rewrites(code: DescribedCode, edits: Edits, unseen: Sequence[Touch]) -> Iterator[Touch]:
    """The changes that go with a commit that put an old text of the note back, or only converted it."""
    by_path: dict[str, list[Touch]] = defaultdict(list)
    for touch in unseen:
        so_far = by_path[touch.after.path]
        so_far.append(touch)
        if touch.commit in edits.reverts:
            undone = [index for index, old in enumerate(so_far) if old.before[0].blob == touch.after.blob]
            if undone:
                yield from so_far[undone[-1] :]
                continue
        # After an unseen change this one counts too, or the diff would stop short of the present code.
        if len(so_far) > 1:
            continue
        if touch.commit in edits.reverts or (
            touch.commit in edits.conversions and is_conversion(touch, code.text_of)
        ):
            yield so_far.pop()
