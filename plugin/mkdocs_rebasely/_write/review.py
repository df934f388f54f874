"""The text that the `review` command prints for a note."""

from collections.abc import Iterator

from .._model.passages import Rereading
from .._model.truncate import first_few, plural
from .records import Record
from .rereading import rereading_lines

_MAX_NAMES = 8


def review_summary(record: Record) -> str:
    counting = [file for file in record["files"] if not file["minor_because"]]
    amounts = (
        plural(record["commits_behind"], "commit"),
        plural(len({file["path"] for file in counting}), "file"),
    )
    tokens = plural(sum(file["changed_tokens"] for file in counting), "changed token")
    return f"{record['id']}  {', '.join(amounts)}, {tokens}  {record['owner'] or ''}".rstrip()


def review_lines(record: Record, rereading: Rereading, command: str) -> Iterator[str]:
    """What to read again, then the commits, then the diff. The lines are not yet safe to print."""
    state = record["state"] or "describes no code"
    by = f" by {record['reviewed_by']}" if record["reviewed_by"] else ""
    yield f"{record['id']} ({state})  {record['path']}"
    if record["reviewed"]:
        yield f"Last reviewed on {record['reviewed']}{by}."
    if record["state"] == "unknown":
        yield "Whether it is stale could not be checked. `mkdocs-rebasely check` says why."
    if record["state"] == "stale":
        yield from ("", *rereading_lines(rereading, most=None), "")
    for commit in record["changes"]:
        yield f"  {commit['sha'][:7] or '-------'} {commit['day']} {commit['subject']}"
    if earlier := record["commits_behind"] - len(record["changes"]):
        yield f"  and {plural(earlier, 'earlier commit')}"
    if record["touched_names"]:
        names = first_few(record["touched_names"], _MAX_NAMES)
        yield f"The change touches these names from the note: {names}."
    for gone in record["vanished_names"]:
        now = f" It is now {gone['new_name']}." if gone["new_name"] else ""
        yield f"Line {gone['line']} of the note names {gone['name']}, which the code no longer has.{now}"
    for file in record["files"]:
        yield ""
        if file["minor_because"]:
            yield f"Minor ({file['minor_because']}): {file['path']}"
            continue
        if reason := file["not_compared_because"]:
            yield f"Any change to {file['path']} counts, since {reason}."
        if file["diff"]:
            yield from file["diff"].split("\n")
        elif not reason:
            yield f"{file['path']} was moved, or has no diff that can be shown."
    if record["state"] == "stale":
        yield from ("", f"Update the note or, if it holds, run `{command} --ok`.")
