"""The `review` command, which lists stale notes, shows what changed under one, or records a review."""

from collections.abc import Sequence

from .._edit.review import plan_review
from .._model.files import relative_path
from .._model.findings import UsageError
from .._model.knowledge import Knowledge
from .._model.lookup import find_note
from .._model.notes import Note
from .._model.rereading import Rereadings
from .._model.scope import Scope
from .._model.truncate import first_few
from .._write.records import review_record
from .._write.report import as_text, printable
from .._write.review import review_lines, review_summary
from .editing import editing
from .output import echo, echo_json
from .settings import Settings


def run_review(settings: Settings, names: Sequence[str], format_: str, *, is_ok: bool) -> None:
    if is_ok:
        _record(settings, names, format_)
        return
    knowledge = settings.load(Scope.NOTES | Scope.DIFFS)
    notes = _find_notes(names, knowledge) or _stale_notes(knowledge)
    for finding in (finding for base in knowledge.with_checked for finding in base.history.findings):
        echo(as_text(finding), err=True)
    rereadings = list(map(Rereadings(knowledge).of, notes))
    records = [
        review_record(note, knowledge, rereading, with_diffs=bool(names))
        for note, rereading in zip(notes, rereadings, strict=True)
    ]
    if format_ == "json":
        echo_json({"notes": records})
        return
    for note, record, rereading in zip(notes, records, rereadings, strict=True):
        command = knowledge.base_of[note].review_command(note)
        lines = review_lines(record, rereading, command) if names else [review_summary(record)]
        for line in lines:
            echo(printable(line.expandtabs(4)))
    if not names:
        echo(_closing_line(notes, knowledge, settings))


def _closing_line(stale: Sequence[Note], knowledge: Knowledge, settings: Settings) -> str:
    if stale:
        flag = " --uncommitted" if settings.options.uncommitted else ""
        return f"See what changed under a note with `mkdocs-rebasely review ID{flag}`."
    if unknown := [note.id for note, base in knowledge.base_of.items() if base.state(note) == "unknown"]:
        names = printable(first_few(unknown, 3))
        return f"Whether these are stale is unknown: {names}. `mkdocs-rebasely check` says why."
    return "No note is stale."


def _find_notes(names: Sequence[str], knowledge: Knowledge) -> list[Note]:
    advice = "`mkdocs-rebasely kb list` gives the ids."
    return list(dict.fromkeys(find_note(name, knowledge, advice) for name in names))


def _stale_notes(knowledge: Knowledge) -> list[Note]:
    """The most changed first."""
    states = ((note, base.freshness(note)) for note, base in knowledge.base_of.items())
    sizes = {
        note: (sum(file.size for file in state.files if not file.minor_because), state.change_count)
        for note, state in states
        if state and state.state == "stale"
    }
    return sorted(sizes, key=sizes.__getitem__, reverse=True)


def _record(settings: Settings, names: Sequence[str], format_: str) -> None:
    if not names:
        raise UsageError("Name the notes that you have checked, as in `mkdocs-rebasely review storage --ok`.")
    with editing(settings, Scope.NOTES | Scope.DIFFS, "review", *names, "--ok") as (knowledge, plan):
        for note in _find_notes(names, knowledge):
            plan_review(plan, knowledge.base_of[note], note)
    written = [relative_path(path, knowledge.root) for path in plan.written]
    removed = [relative_path(path, knowledge.root) for path in plan.deleted]
    if format_ == "json":
        echo_json({"written": written, "removed": removed})
        return
    for line in (*(f"Wrote {path}" for path in written), *(f"Removed {path}" for path in removed)):
        echo(printable(line))
    echo("Commit this. A review covers the code as it is now, so review again if you change it.")
