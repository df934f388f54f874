"""Reports the notes whose code has changed since they were last edited or reviewed."""

from collections.abc import Iterator

from msgspec.structs import replace

from .._model.base import Base
from .._model.findings import Finding
from .._model.history import Change
from .._model.knowledge import Knowledge
from .._model.rereading import Rereadings
from .._model.truncate import first_few, plural

MAX_COMMITS = 3
MAX_PATHS = 3
_INHERITED = " It is only a notice here, since it is older than the changes that are being checked."


def stale_notes(base: Base, knowledge: Knowledge) -> Iterator[Finding]:
    rereadings = Rereadings(knowledge)
    for note in base.notes_with_index:
        freshness = base.freshness(note)
        if freshness is None or freshness.state != "stale":
            continue
        count, command = freshness.change_count, base.review_command(note)
        commits = [_describe(change) for change in freshness.changes[:MAX_COMMITS]]
        if count > len(commits):
            commits.append(f"and {count - len(commits):,} more")
        message = (
            f"`{note.id}` is stale: {plural(count, 'commit')} changed "
            f"{base.format.hints.described} since its last edit: {'; '.join(commits)}"
        )
        hint = f"See the change with `{command}`. Then update the note or, if it holds, run `{command} --ok`."
        if level := freshness.would_pass_under:
            hint += f" The change is minor: `stale_on: {level}` in mkdocs.yml passes over such changes."
        if unread := next((file for file in freshness.files if file.problem), None):
            hint += f" Any change to {unread.path} counts, since it {unread.problem}."
        if freshness.is_inherited:
            hint += _INHERITED
        finding = note.finding("stale", note.line_of("describes"), message, hint)
        yield replace(finding, is_inherited=freshness.is_inherited, rereading=rereadings.of(note))


def vanished_names(base: Base) -> Iterator[Finding]:
    for note in base.notes_with_index:
        if not (freshness := base.freshness(note)):
            continue
        for vanished in freshness.vanished:
            commit = vanished.commit
            message = f"`{vanished.name}` is no longer in the code, since {commit.label}"
            hint = "Correct the note."
            if vanished.new_name:
                hint = f"It is now `{vanished.new_name}`. Write that in the note."
            if vanished.is_inherited:
                hint += _INHERITED
            finding = note.finding("vanished-name", vanished.line, message, hint)
            yield replace(finding, is_inherited=vanished.is_inherited)


def _describe(change: Change) -> str:
    paths = first_few(change.paths, MAX_PATHS)
    return f"{change.commit.label} changed {paths}"
