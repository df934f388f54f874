"""Reports notes whose code has changed since they were last edited."""

from collections.abc import Iterator

from .._model.base import Base
from .._model.findings import Finding
from .._model.history import Change
from .._model.truncate import first_few

_MAX_COMMITS = 3
_MAX_PATHS = 3


def check_staleness(base: Base) -> Iterator[Finding]:
    yield from base.history.findings
    for note in base.notes_with_index:
        freshness = base.freshness(note)
        if freshness is None or freshness.state != "stale":
            continue
        count = freshness.change_count
        commits = [_describe(change) for change in freshness.changes[:_MAX_COMMITS]]
        if count > len(commits):
            commits.append(f"and {count - len(commits):,} more")
        message = (
            f"`{note.id}` is stale: {count:,} commit{'s' if count > 1 else ''} changed "
            f"{base.format.hints.described} since its last edit: {'; '.join(commits)}"
        )
        hint = (
            "Check the note against the code. "
            f"Then update it or, if it holds, set `{base.format.reviewed_key}` to today."
        )
        yield note.finding("stale", note.line_of("describes"), message, hint)


def _describe(change: Change) -> str:
    paths = first_few(change.paths, _MAX_PATHS)
    return f"{change.commit.sha[:7]} ({change.commit.day}) changed {paths}"
