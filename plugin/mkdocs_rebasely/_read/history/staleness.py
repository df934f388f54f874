"""Refines the format's verdict by what the commits changed, for `stale_on`, symbols and `stale_since`."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

from msgspec import Struct
from msgspec.structs import replace

from ..._model.files import FileSet
from ..._model.history import Change, FileChange, Freshness
from ..._model.notes import Note
from ..._model.options import STALE_ON
from ..._model.patterns import Pattern, symbols_named
from ..site.config import CHECKED_SUFFIXES
from .described import DescribedCode
from .graph import as_bits
from .log import Log
from .revisions import Revision, net_revisions
from .verdicts import MAX_CHANGES, Verdict
from .weighing import Weigher, Weight

MAX_COMPARED_FILES = 200
"""How many files are compared for one note. A change to any further file counts without being read."""

Weighed = list[tuple[Revision, Weight]]


class Refiner(Struct, frozen=True):
    """Reads the changes under the notes of one base that the format calls stale."""

    log: Log
    files: FileSet
    weigher: Weigher
    level: str
    inherited: int
    """The commits of the revision that `stale_since` names, as bits."""
    keeps_diffs: bool

    def refine(self, note: Note, verdict: Verdict) -> Freshness:
        weighed = self._weigh(note, verdict, verdict.counted)
        counting = [revision for revision, weight in weighed if weight.counts(self.level)]
        is_refined = self.level != "any" or any(pattern.symbol for pattern in note.describes)
        files = tuple(self._file_changes(note, weighed))
        if is_refined and not counting:
            return replace(verdict.freshness_if_minor, since=verdict.freshness.since, files=files)
        freshness = self._with_commits(note, verdict.freshness, counting) if is_refined else verdict.freshness
        passing = (level for level in STALE_ON[1:] if not any(weight.counts(level) for _, weight in weighed))
        own_commits, inherited_commits = verdict.counted & ~self.inherited, verdict.counted & self.inherited
        is_inherited = (
            bool(inherited_commits)
            and not self._counts(note, verdict, own_commits)
            and self._counts(note, verdict, inherited_commits)
        )
        return replace(freshness, files=files, would_pass_under=next(passing, ""), is_inherited=is_inherited)

    def _counts(self, note: Note, verdict: Verdict, commits: int) -> bool:
        return any(weight.counts(self.level) for _, weight in self._weigh(note, verdict, commits))

    def _weigh(self, note: Note, verdict: Verdict, commits: int) -> Weighed:
        starts = {
            touch: self.weigher.version_of(touch.before[0].path, text)
            for touch, text in verdict.seen_parts.items()
        }
        revisions = net_revisions(self.log, commits, self._code(note).covers, verdict.seen, starts)
        weighed = []
        for count, revision in enumerate(revisions):
            symbols = self._symbols(note.describes, revision)
            if count >= MAX_COMPARED_FILES and not symbols:
                weighed.append((revision, Weight("significant", problem="is one of too many changed files")))
            elif weight := self.weigher.weigh(revision, symbols, note):
                weighed.append((revision, weight))
        return weighed

    def _code(self, note: Note) -> DescribedCode:
        return DescribedCode(self.log, self.files.prefix, note.describes, self.weigher.text)

    def _symbols(self, patterns: Sequence[Pattern], revision: Revision) -> tuple[str, ...]:
        return symbols_named(
            patterns, *(self.files.from_root(version.path) for version in (revision.old, revision.new))
        )

    def _file_changes(self, note: Note, weighed: Weighed) -> Iterator[FileChange]:
        for revision, weight in sorted(weighed, key=lambda pair: -pair[1].difference.changed):
            symbols = self._symbols(note.describes, revision)
            yield FileChange(
                path=self.files.from_root(revision.new.path),
                minor_because="" if weight.counts(self.level) else weight.reason,
                size=weight.difference.changed,
                names=weight.names,
                # What a Markdown file said before may have been private.
                lines=() if revision.old.path.lower().endswith(CHECKED_SUFFIXES) else weight.difference.lines,
                problem=weight.problem,
                diff=self.weigher.diff(revision, symbols, self.files.from_root) if self.keeps_diffs else "",
                former_path=self.files.from_root(revision.old.path),
                blobs=(revision.old.blob, revision.new.blob),
                is_only_moved=revision.old.path != revision.new.path
                and not (weight.difference.changed or weight.counts("significant")),
            )

    def _with_commits(self, note: Note, freshness: Freshness, counting: Sequence[Revision]) -> Freshness:
        """The freshness with only the commits behind the changes that count."""
        code = self._code(note)
        paths = defaultdict(set)
        for revision in counting:
            for touch in list(filter(code.is_changed_by, revision.touches)) or revision.touches:
                paths[touch.commit].add(self.files.from_root(touch.after.path))
        newest = sorted(paths, reverse=True)[:MAX_CHANGES]
        changes = tuple(
            Change(self.log.graph.commits[number], tuple(sorted(paths[number]))) for number in newest
        )
        until = self.log.graph.commits[self.log.graph.first_with(as_bits(paths))].sha
        return replace(freshness, changes=changes, change_count=len(paths), until=until)
