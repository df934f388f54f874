"""Tells by their content which changes an author has seen, where ancestry does not."""

import re
from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence
from functools import cache, partial

from ..._model.history import Fingerprint, Review, SeenFile
from .described import DescribedCode
from .edits import Edits, is_conversion
from .fingerprints import MODULUS, file_key, fingerprint, short_blob
from .log import Touch, Version

MAX_EARLIER_CHANGES = 30
MAX_LATER_CHANGES = 5
"""How many changes to a file, before and after a review's commit, are searched for the reviewed change."""
SQUASH_TOLERANCE = 0.02
"""By how much a squashed file's size may differ from what its reviewer saw."""

_PEOPLE = re.compile(rb"^(?:author|committer) (.*>)", re.MULTILINE)


def is_squash(code: DescribedCode, review: Review, commit: int) -> bool:
    """Whether a review's commit may have been made from several, so that their order is lost."""
    graph = code.log.graph
    if not (sha := graph.commits[commit].sha):
        return False
    if review.commit not in [graph.commits[parent].sha for parent in graph.parents[commit]]:
        return True
    # A forge commits a squash in its own name, and git gives one a subject of its own.
    people = set(_PEOPLE.findall(code.log.commit_header(sha)))
    return len(people) > 1 or graph.commits[commit].subject.startswith("Squashed commit of")


class SeenByReview:
    """Finds the changes that one review covers."""

    def __init__(
        self,
        code: DescribedCode,
        review: Review,
        added: Collection[int],
        names: Collection[str],
        *,
        is_lenient: bool,
    ) -> None:
        """`added` has the commits that added the review. It is lenient if a minor change needs no review."""
        self._code, self._review, self._graph = code, review, code.log.graph
        self._added, self._is_lenient = added, is_lenient
        self._until_review = self._graph.ancestry(added or [self._graph.head])
        self._fingerprint = cache(partial(fingerprint, code, names=names))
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
        nearby = [*earlier[-MAX_EARLIER_CHANGES:], *later[:MAX_LATER_CHANGES]]
        first_end = max(min(len(earlier), MAX_EARLIER_CHANGES) - 1, 0)
        if file.fingerprint and (found := self._reapplied(nearby, first_end, file.fingerprint)):
            base, run = found
            return leading_to(base) - {base.commit} | {touch.commit for touch in run}
        return set()

    def _reapplied(
        self, touches: Sequence[Touch], first_end: int, seen: Fingerprint
    ) -> tuple[Touch, Sequence[Touch]] | None:
        """An unbroken run of touches that gives the reviewed file if it is applied to an older version.

        It comes with the touch that replaced that version.
        """
        for end in range(first_end, len(touches)):
            for start in range(end, -1, -1):
                run = touches[start : end + 1]
                is_loose = start == end and self._may_hide_minor_changes(run[0].commit)
                for base in reversed(touches[: start + 1]):
                    made = self._applied(base.before[0], run[0].before[0], run[-1].after)
                    if made and (made.lines == seen.lines or (is_loose and _is_close(made, seen))):
                        return base, run
                if not start or touches[start - 1].after != touches[start].before[0]:
                    break
        return None

    def _applied(self, base: Version, before: Version, after: Version) -> Fingerprint | None:
        """The fingerprint that a base would have with the change between two other versions."""
        start, old, new = map(self._fingerprint, (base, before, after))
        if not (start and old and new):
            return None
        return Fingerprint(
            (start.lines + new.lines - old.lines) % MODULUS,
            (start.essentials + new.essentials - old.essentials) % MODULUS,
            start.size + new.size - old.size,
        )

    def _may_hide_minor_changes(self, commit: int) -> bool:
        return self._is_lenient and commit in self._added and is_squash(self._code, self._review, commit)


def _is_close(made: Fingerprint, seen: Fingerprint) -> bool:
    return made.essentials == seen.essentials and abs(made.size - seen.size) <= SQUASH_TOLERANCE * seen.size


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
