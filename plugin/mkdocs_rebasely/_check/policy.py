"""Applies the user's `checks` and `ignore` to findings."""

from collections.abc import Iterable
from dataclasses import replace

from .._model.findings import Finding, Severity
from .._model.knowledge import Knowledge
from .._model.options import Exemption, Options

_ORDER = list(Severity)


def apply_policy(findings: Iterable[Finding], knowledge: Knowledge, options: Options) -> tuple[Finding, ...]:
    bases = {base.name: base for base in knowledge.bases}
    kept: dict[Finding, None] = {}
    for finding in findings:
        base = bases.get(finding.base)
        most = base.format.max_levels.get(finding.rule, Severity.ERROR) if base else Severity.ERROR
        level = options.checks.get(finding.rule) or max(finding.severity, most, key=_ORDER.index)
        finding = replace(
            finding, level=level, path=base.reported_path(finding.path) if base else finding.path
        )
        if level is not Severity.IGNORE and not any(_fits(each, finding) for each in options.ignore):
            kept[finding] = None
    return tuple(
        sorted(kept, key=lambda each: (_ORDER.index(each.severity), each.path, each.line, each.rule))
    )


def _fits(exemption: Exemption, finding: Finding) -> bool:
    return (
        exemption.rule in ("", finding.rule)
        and exemption.subject in ("", finding.subject)
        and (exemption.path is None or exemption.path.matches(finding.path) != exemption.path.is_exclusion)
    )
