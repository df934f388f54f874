"""The commands `check`, `kb check` and `arch check`, which print findings."""

from collections.abc import Sequence

from .._model.findings import Finding, Severity
from .._model.knowledge import Knowledge
from .._model.scope import Scope
from .._model.truncate import plural
from .._repo.git import repository_top
from .._write.records import Record
from .._write.report import as_annotation, as_json, as_text, tally, without_housekeeping
from .._write.rereading import rereading_record
from .output import echo, echo_json
from .settings import Settings


def run_check(settings: Settings, scope: Scope, format_: str, *, is_quiet: bool = False) -> int:
    knowledge = settings.load(scope)
    findings = settings.project.check(knowledge, scope)
    if not is_quiet:
        print_findings(findings, knowledge, settings, format_)
    return int(any(map(_fails_the_check, findings)))


def _fails_the_check(finding: Finding) -> bool:
    is_stale = finding.rule == "stale" and finding.severity is Severity.WARNING
    return finding.severity is Severity.ERROR or is_stale


def print_findings(
    findings: Sequence[Finding], knowledge: Knowledge, settings: Settings, format_: str = "text"
) -> None:
    if format_ == "json":
        echo_json({"findings": list(map(_finding_record, findings))})
        return
    # A CI runner expects paths from the top of the checkout.
    start = knowledge.root.relative_to(repository_top(knowledge.root) or knowledge.root)
    shown, rest = without_housekeeping(findings, settings.options.checks)
    for finding in shown:
        echo(as_annotation(finding, start) if format_ == "github" else as_text(finding))
    if rest:
        echo(rest)
    echo(f"Checked: {tally(findings)}.{_what_is_unknown(knowledge)}")


def _what_is_unknown(knowledge: Knowledge) -> str:
    """A sentence that keeps the summary from reading as an all-clear, where it is none."""
    count = sum(base.state(note) == "unknown" for note, base in knowledge.base_of.items())
    return f" The staleness of {plural(count, 'note')} could not be checked." if count else ""


def _finding_record(finding: Finding) -> Record:
    return as_json(finding) | (rereading_record(finding.rereading) if finding.rereading else {})
