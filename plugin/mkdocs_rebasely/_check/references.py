"""Reports the links and paths that git shows to be dead."""

from collections.abc import Iterator

from .._model.base import Base
from .._model.findings import Finding, Severity
from .._model.references import DeadReference, by_finding


def dead_references(base: Base, level: Severity | None = None) -> Iterator[Finding]:
    for path, references in base.dead_references.items():
        for group in by_finding(references):
            first = group[0]
            message, hint = _wording(first, base)
            yield Finding("dead-reference", path, first.span.line, first.text, message, hint, level=level)


def _wording(reference: DeadReference, base: Base) -> tuple[str, str]:
    commit, new_path = reference.commit, base.reported_path(reference.new_path)
    when = commit.label if commit else "a change that is not committed yet"
    if not reference.replacement:
        look = f"`git show --stat {commit.sha[:7]}`" if commit else "`git status`"
        return f"`{reference.text}` is gone since {when}", f"Correct or remove it. {look} shows the change."
    hint = f"Write `{reference.replacement}`, as `mkdocs-rebasely check --fix` does."
    if reference.new_path == reference.old_path:
        return f"`{reference.text}` no longer leads to {new_path}, since the page moved in {when}", hint
    return f"`{reference.text}` is gone since {when}, and is now {new_path}", hint
