"""Gives findings the levels that the user has set, and drops those that the user ignores."""

from collections.abc import Iterable

from msgspec.structs import replace

from .._model.base import Base
from .._model.findings import Finding, Severity
from .._model.options import Exemption, Options

_ORDER = list(Severity)


def apply_policy(findings: Iterable[Finding], bases: Iterable[Base], options: Options) -> tuple[Finding, ...]:
    """Applies the user's `checks` and `ignore`, and sorts what remains."""
    by_name = {base.name: base for base in bases}
    kept: dict[Finding, None] = {}
    for finding in findings:
        base = by_name.get(finding.base)
        most = base.format.max_levels.get(finding.rule, Severity.ERROR) if base else Severity.ERROR
        level = options.checks.get(finding.rule) or max(finding.severity, most, key=_ORDER.index)
        if finding.is_inherited:
            level = max(level, Severity.INFO, key=_ORDER.index)
        path = base.reported_path(finding.path) if base else finding.path
        finding = replace(finding, level=level, path=path)
        if level is not Severity.IGNORE and not any(_fits(entry, finding) for entry in options.ignore):
            kept[finding] = None
    return tuple(sorted(kept, key=Finding.report_order))


def _fits(exemption: Exemption, finding: Finding) -> bool:
    return (
        exemption.rule in ("", finding.rule)
        and exemption.subject in ("", finding.subject)
        and (exemption.path is None or exemption.path.matches(finding.path) != exemption.path.is_exclusion)
    )
