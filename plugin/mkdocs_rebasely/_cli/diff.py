"""The `diff` command, which prints what the working tree changes against a revision."""

from msgspec.structs import replace

from .._model.findings import MAP_GAPS, Severity, UsageError
from .._model.scope import Scope
from .._write.changes.comment import changes_as_markdown
from .._write.changes.narration import changes_as_text
from .._write.changes.records import changes_as_json
from .output import echo, echo_json
from .settings import Settings


def run_diff(settings: Settings, revision: str, format_: str) -> int:
    if not revision.strip():
        raise UsageError("`--base` is empty. Name a branch, tag or commit, such as `--base origin/main`.")
    settings = replace(settings, options=replace(settings.options, compare_to=revision.strip()))
    knowledge = settings.load(Scope.CHECKS)
    found = settings.project.check(knowledge, Scope.CHANGES | Scope.MAP)
    findings = [each for each in found if each.rule == "rewritten-decision"]
    gaps = [each for each in found if each.rule in MAP_GAPS]
    if format_ == "json":
        echo_json(changes_as_json(knowledge.bases, findings, gaps))
    elif format_ == "markdown":
        # A comment is UTF-8 whatever the console's encoding is.
        echo(changes_as_markdown(knowledge.bases, findings, gaps).encode())
    else:
        echo(changes_as_text(knowledge.bases, findings, gaps))
    return int(any(each.severity is Severity.ERROR for each in findings))
