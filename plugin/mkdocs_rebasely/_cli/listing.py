"""The `kb list` command, which prints each note with its status and freshness."""

from .._model.scope import Scope
from .._model.truncate import plural
from .._write.records import Record, note_record
from .._write.report import as_text, printable
from .check import print_findings
from .output import echo, echo_json
from .settings import Settings

_COLUMNS = ("id", "type", "status", "state", "minor", "reviewed", "owner", "title")


def run_list(settings: Settings, format_: str) -> None:
    knowledge = settings.project.public(settings.load(Scope.NOTES))
    records = [note_record(note, base) for base in knowledge.bases for note in base.notes]
    if format_ == "json":
        echo_json({"notes": records})
    else:
        rows = [[column.upper() for column in _COLUMNS]]
        rows += ([printable(_cells(record)[key] or "-") for key in _COLUMNS] for record in records)
        widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
        for row in rows:
            echo("  ".join(cell.ljust(width) for cell, width in zip(row, widths, strict=True)).rstrip())
    findings = settings.project.check(knowledge, Scope.NOTES)
    if format_ == "github":
        print_findings(
            [finding for finding in findings if finding.rule == "stale"], knowledge, settings, format_
        )
    # These explain a row that is blank or `unknown`.
    for finding in findings:
        if finding.rule in ("history-unavailable", "unreadable", "limit"):
            echo(as_text(finding), err=True)


def _cells(record: Record) -> Record:
    minor = {change["path"] for change in record["minor_changes"]}
    reviewed = " by ".join(filter(None, (record["reviewed"], record["reviewed_by"])))
    return record | {"minor": plural(len(minor), "file") if minor else "", "reviewed": reviewed}
