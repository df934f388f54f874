"""The `diff` command, which prints what the working tree changes against a revision."""

from msgspec.structs import replace

from .._model.findings import MAP_GAPS, Severity, UsageError
from .._model.folding import with_pages_as_notes
from .._model.scope import Scope
from .._write.changes.comment import changes_as_markdown
from .._write.changes.narration import changes_as_text
from .._write.changes.records import changes_as_json
from .._write.report import as_text
from .output import echo, echo_json
from .settings import Settings


def run_diff(settings: Settings, revision: str, format_: str) -> int:
    if not revision.strip():
        raise UsageError("`--base` is empty. Name a branch, tag or commit, such as `--base origin/main`.")
    settings = replace(settings, options=replace(settings.options, compare_to=revision.strip()))
    everything = settings.load(Scope.CHECKS)
    knowledge = settings.project.public(everything, keeps_checked=True)
    found = settings.project.findings(everything, knowledge, Scope.CHANGES | Scope.MAP)
    findings = [finding for finding in found.public if finding.rule == "rewritten-decision"]
    gaps = [finding for finding in found.public if finding.rule in MAP_GAPS]
    # The output may become a pull request's comment.
    private = [finding for finding in found.private if finding.rule == "rewritten-decision"]
    errors = [finding for finding in private if finding.severity is Severity.ERROR]
    for error in errors:
        echo(as_text(error), err=True)
    knowledge = with_pages_as_notes(knowledge)
    if format_ == "json":
        echo_json(changes_as_json(knowledge, findings, gaps))
    elif format_ == "markdown":
        # A comment is UTF-8 whatever the console's encoding is.
        echo(changes_as_markdown(knowledge, findings, gaps).encode())
    else:
        echo(changes_as_text(knowledge, findings, gaps))
    return int(bool(errors) or any(finding.severity is Severity.ERROR for finding in findings))
