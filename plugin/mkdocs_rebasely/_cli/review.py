"""The `review` command, which lists stale notes, shows what changed under one, or records a review."""

from collections.abc import Iterator, Sequence

from .._edit.review import plan_review
from .._model.files import relative_path
from .._model.findings import UsageError
from .._model.knowledge import Knowledge
from .._model.notes import Note
from .._model.scope import Scope
from .._model.suggestions import Vocabulary
from .._model.truncate import first_few, plural
from .._write.records import Record, review_record
from .._write.report import as_text, printable
from .editing import editing
from .output import echo, echo_json
from .settings import Settings

_MAX_NAMES = 8


def run_review(settings: Settings, names: Sequence[str], format_: str, *, is_ok: bool) -> None:
    if is_ok:
        _record(settings, names, format_)
        return
    knowledge = settings.load(Scope.NOTES | Scope.DIFFS)
    notes = _find_notes(names, knowledge) or _stale_notes(knowledge)
    for finding in (finding for base in knowledge.bases for finding in base.history.findings):
        echo(as_text(finding), err=True)
    records = [review_record(note, knowledge, with_diffs=bool(names)) for note in notes]
    if format_ == "json":
        echo_json({"notes": records})
        return
    for note, record in zip(notes, records, strict=True):
        command = knowledge.base_of[note].review_command(note)
        lines = _details(record, command) if names else [_summary(record)]
        for line in lines:
            echo(printable(line.expandtabs(4)))
    if not names:
        echo(
            "See what changed under a note with `mkdocs-rebasely review ID`."
            if notes
            else "No note is stale."
        )


def _find_notes(names: Sequence[str], knowledge: Knowledge) -> list[Note]:
    return list(dict.fromkeys(_find_note(name, knowledge) for name in names))


def _find_note(name: str, knowledge: Knowledge) -> Note:
    """The note with an id, or with a path as reports give it. Raises `UsageError`."""
    if note := knowledge.find(name):
        return note
    hint = Vocabulary(knowledge.resolver.names(None)).hint(name, "`mkdocs-rebasely kb list` gives the ids.")
    raise UsageError(f"`{name}` names no single note. {hint}")


def _stale_notes(knowledge: Knowledge) -> list[Note]:
    """The most changed first."""
    states = ((note, base.freshness(note)) for note, base in knowledge.base_of.items())
    sizes = {
        note: (sum(file.size for file in state.files if not file.minor_because), state.change_count)
        for note, state in states
        if state and state.state == "stale"
    }
    return sorted(sizes, key=sizes.__getitem__, reverse=True)


def _summary(record: Record) -> str:
    counting = [file for file in record["files"] if not file["minor_because"]]
    amounts = (
        plural(record["commits_behind"], "commit"),
        plural(len({file["path"] for file in counting}), "file"),
    )
    tokens = plural(sum(file["changed_tokens"] for file in counting), "changed token")
    return f"{record['id']}  {', '.join(amounts)}, {tokens}  {record['owner'] or ''}".rstrip()


def _details(record: Record, command: str) -> Iterator[str]:
    state = record["state"] or "describes no code"
    by = f" by {record['reviewed_by']}" if record["reviewed_by"] else ""
    yield f"{record['id']} ({state})  {record['path']}"
    if record["reviewed"]:
        yield f"Last reviewed on {record['reviewed']}{by}."
    for commit in record["changes"]:
        yield f"  {commit['sha'][:7]} {commit['day']} {commit['subject']}"
    if earlier := record["commits_behind"] - len(record["changes"]):
        yield f"  and {plural(earlier, 'earlier commit')}"
    if record["touched_names"]:
        names = first_few(record["touched_names"], _MAX_NAMES)
        yield f"The changed lines have these names from the note: {names}."
    for gone in record["vanished_names"]:
        now = f" It is now {gone['new_name']}." if gone["new_name"] else ""
        yield f"Line {gone['line']} of the note names {gone['name']}, which the code no longer has.{now}"
    for file in record["files"]:
        yield ""
        if file["minor_because"]:
            yield f"Minor ({file['minor_because']}): {file['path']}"
        else:
            diff = file["diff"] or f"{file['path']} was moved, or has no diff that can be shown."
            yield from diff.split("\n")
    if record["state"] == "stale":
        yield from ("", f"Update the note or, if it holds, run `{command} --ok`.")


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
    echo("Commit this. A review covers the code as it is in the commit that adds it.")
